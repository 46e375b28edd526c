"""A real site in a throwaway home on loopback, and a player who talks to it over HTTP."""

import contextlib
import http.client
import json
import os
import re
import secrets
import signal
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import urlencode

import psycopg

ROOT = Path(__file__).parent.parent
_FORM = "application/x-www-form-urlencoded"


class Site:
    """On SQLite it runs under `serve`; on PostgreSQL, under gunicorn as the manual describes."""

    def __init__(self, home: str, database_url: str, settings: str) -> None:
        inherited = {name: value for name, value in os.environ.items() if not name.startswith("ARMYBUILDER_")}
        self.environment = {**inherited, "ARMYBUILDER_HOME": home, "DATABASE_URL": database_url}
        self.environment.update(DJANGO_SETTINGS_MODULE=settings, ARMYBUILDER_RATE_FACTOR="1000")
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self.port = probe.getsockname()[1]
        self.process: subprocess.Popen[bytes] | None = None

    def python(self, *arguments: str) -> str:
        line = [sys.executable, *arguments]
        done = subprocess.run(line, env=self.environment, cwd=ROOT, capture_output=True, text=True)
        if done.returncode:
            raise RuntimeError(done.stderr)
        return done.stdout

    def start(self) -> None:
        line = ["manage.py", "serve", "--port", str(self.port)]
        if self.environment["DATABASE_URL"]:
            line = ["-m", "gunicorn", "armybuilder.wsgi", "-b", f"127.0.0.1:{self.port}", "--log-level", "error"]
            line += ["--workers", "2", "--threads", "16"]
        self.process = subprocess.Popen(
            [sys.executable, *line], env=self.environment, cwd=ROOT, stdout=subprocess.DEVNULL, start_new_session=True
        )
        for _ in range(600):
            with contextlib.suppress(OSError, http.client.HTTPException):
                Player(self).get("/health")
                return
            time.sleep(0.1)
        raise RuntimeError("The site did not start.")

    def peak_megabytes(self) -> float:
        """Of the server's own process, since it started."""
        assert self.process
        return int(re.findall(r"VmHWM:\s*(\d+)", Path(f"/proc/{self.process.pid}/status").read_text())[0]) / 1024

    def kill(self) -> None:
        """The server and its workers, with no chance to tidy up."""
        if self.process:
            os.killpg(self.process.pid, signal.SIGKILL)
            self.process.wait()
            self.process = None


@contextlib.contextmanager
def running_site(database: str = "SQLite", settings: str = "scripts.benchmarks.settings") -> Iterator[Site]:
    url = ""
    if database == "PostgreSQL":
        server, name = os.environ["DATABASE_URL"], f"bench_{secrets.token_hex(4)}"
        with psycopg.connect(server, autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        url = f"{server.rpartition('/')[0]}/{name}"
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home:
        site = Site(home, url, settings)
        site.python("manage.py", "prepare")
        try:
            site.start()
            yield site
        finally:
            site.kill()


class Refused(Exception):
    """The site answered with an error."""


class Player:
    def __init__(self, site: Site) -> None:
        self.connection = http.client.HTTPConnection("127.0.0.1", site.port, timeout=130)
        self.cookies = {"csrftoken": secrets.token_hex(16), "guest": secrets.token_urlsafe(32)}
        self.location, self.last_used = "", 0.0

    def _ask(self, method: str, path: str, body: str | bytes | None, accept: str, content_type: str = _FORM) -> bytes:
        if time.monotonic() - self.last_used > 1.5:  # gunicorn closes a connection that has idled for 2 s
            self.connection.close()
        headers = {"Accept": accept, "X-CSRFToken": self.cookies["csrftoken"]}
        headers["Cookie"] = "; ".join(f"{name}={value}" for name, value in self.cookies.items())
        headers["Content-Type"] = content_type
        self.last_used = 0.0
        self.connection.request(method, path, body, headers)
        response = self.connection.getresponse()
        data, self.location, self.last_used = response.read(), response.getheader("Location", ""), time.monotonic()
        if response.status >= 400:
            raise Refused(f"{response.status} for {path}")
        return data

    def get(self, path: str, accept: str = "text/html") -> bytes:
        return self._ask("GET", path, None, accept)

    def post(self, path: str, accept: str = "application/json", **fields: str) -> bytes:
        return self._ask("POST", path, urlencode(fields), accept)

    def upload(self, path: str, name: str, data: bytes) -> bytes:
        boundary = secrets.token_hex(16)
        head = f'--{boundary}\r\nContent-Disposition: form-data; name="file"; filename="{name}"\r\n\r\n'
        body = head.encode() + data + f"\r\n--{boundary}--\r\n".encode()
        return self._ask("POST", path, body, "text/html", f"multipart/form-data; boundary={boundary}")

    def roster(self, game: str, *lines: str) -> str:
        """Imports a list, and returns its path."""
        self.post("/import/", "text/html", text="\n".join([f"Game: {game}", *lines]))
        return self.location.partition("?")[0]

    def tap(self, path: str, value: str) -> None:
        self.post(f"{path}edit/", do=value, tap=secrets.token_hex(6))

    def models(self, path: str) -> int:
        return sum(unit["count"] for unit in json.loads(self.get(f"{path}list.json"))["units"])
