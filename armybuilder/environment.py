"""Settings from the environment, parsed strictly: a bad one stops start-up, and is named."""

import os
import re
import secrets
import warnings
from email.utils import parseaddr
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import environ
from django.core.exceptions import ImproperlyConfigured
from filelock import FileLock
from platformdirs import user_data_path

_FLAGS = {"1": True, "true": True, "yes": True, "on": True, "0": False, "false": False, "no": False, "off": False}


def text(name: str, default: str = "") -> str:
    return os.environ.get(name, "").strip() or default


def _bad(name: str, wanted: str, *, secret: bool = False) -> ImproperlyConfigured:
    return ImproperlyConfigured(f"{name} must be {wanted}" + ("." if secret else f", not “{text(name)}”."))


def flag(name: str) -> bool:
    if (value := text(name, "0").lower()) not in _FLAGS:
        raise _bad(name, "true or false")
    return _FLAGS[value]


def number(name: str, default: int, least: int = 1) -> int:
    value = text(name, str(default))
    if not re.fullmatch(r"[0-9]{1,9}", value) or int(value) < least:
        raise _bad(name, f"a whole number, {least} or more")
    return int(value)


def choice(name: str, *choices: str) -> str:
    if (value := text(name, choices[0]).upper()) not in choices:
        raise _bad(name, f"one of {', '.join(choices)}")
    return value


def hosts(name: str) -> list[str]:
    found = text(name).replace(",", " ").split()
    if not all(re.fullmatch(r"\*|\.?[\w.-]+|\[[0-9a-fA-F:]+\]", host) for host in found):
        raise _bad(name, "host names with commas between, without a scheme or port")
    return found


def site_url(name: str) -> str:
    url = text(name).rstrip("/")
    parts = re.fullmatch(r"https?://(?:[\w.-]+|\[[0-9a-fA-F:]+\])(?::(?P<port>[0-9]{1,9}))?", url)
    if url and not parts:
        raise _bad(name, "an address with no path, such as https://lists.example.org")
    if parts and parts["port"] and not 1 <= int(parts["port"]) <= 65535:
        raise _bad(name, "an address with a port from 1 to 65535")
    return url


def base_url(name: str, default: str) -> str:
    url = text(name, default).rstrip("/")
    if not re.fullmatch(r"https?://(?:[\w.-]+|\[[0-9a-fA-F:]+\])(?::[0-9]{1,5})?(?:/[\w.~%-]+)*", url, re.ASCII):
        raise _bad(name, f"an address such as {default}")
    return url


def sender(name: str, default: str) -> str:
    if text(name) and not re.fullmatch(r"[^@\s]+@[^@\s]+", parseaddr(text(name))[1]):
        raise _bad(name, "an e-mail address")
    return text(name, default)


def home(name: str) -> Path:
    path = Path(text(name) or user_data_path("armybuilder", appauthor=False)).expanduser().resolve()
    try:
        path.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise ImproperlyConfigured(f"{name}: cannot use the folder {path}: {error.strerror}.") from error
    if not os.access(path, os.W_OK):
        raise ImproperlyConfigured(f"{name}: cannot write to the folder {path}.")
    return path


def secret_key(name: str, folder: Path) -> str:
    if given := text(name):
        if len(given) < 50 or len(set(given)) < 5:
            raise _bad(name, "at least 50 random characters", secret=True)
        return given
    path = folder / "secret-key"
    with FileLock(folder / "secret-key.lock"):
        if not path.exists() or not path.stat().st_size:
            path.touch(mode=0o600)
            path.write_text(secrets.token_urlsafe(48))
        return path.read_text().strip()


def _from_url(name: str, parse: Any, schemes: tuple[str, ...], example: str) -> dict[str, Any]:
    try:
        parts = urlsplit(text(name))
        if parts.scheme not in schemes or parts.port == 0 or (parts.scheme.startswith("smtp") and not parts.hostname):
            raise ValueError(parts.scheme)
        with warnings.catch_warnings(action="error"):
            return dict(parse(text(name)))
    except (ValueError, Warning, ImproperlyConfigured):
        raise _bad(
            name, f"an address such as {example}, with signs in the password percent-encoded", secret=True
        ) from None


def database(name: str, folder: Path) -> dict[str, Any]:
    config: dict[str, Any] = {"ENGINE": "django.db.backends.sqlite3", "NAME": str(folder / "armybuilder.sqlite3")}
    if text(name):
        example = "postgres://user:password@host/database"
        config = _from_url(name, environ.Env.db_url_config, ("postgres", "postgresql", "sqlite"), example)
        if not config.get("NAME"):
            raise _bad(name, f"an address that names a database, such as {example}", secret=True)
    if "sqlite" in config["ENGINE"]:
        # IMMEDIATE makes writers queue, where a deferred transaction would fail on meeting another.
        pragmas = "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL"
        config["OPTIONS"] = {"transaction_mode": "IMMEDIATE", "timeout": 30, "init_command": pragmas}
    else:
        config["OPTIONS"] = {"connect_timeout": 5, **config.get("OPTIONS", {})}
    return {"CONN_MAX_AGE": 600, "CONN_HEALTH_CHECKS": True, **config}


def email(name: str) -> dict[str, Any]:
    schemes, example = ("smtp", "smtp+tls", "smtp+ssl"), "smtp+tls://user:password@host:587"
    return _from_url(name, environ.Env.email_url_config, schemes, example) if text(name) else {}
