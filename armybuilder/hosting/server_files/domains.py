"""What was typed for a domain goes in; a name that can have a certificate comes out, or why it cannot."""

import ipaddress
import re
import unicodedata

from catalog.rules.errors import InputError

_LABEL = r"[a-z0-9](?:[a-z0-9-]{0,61}[a-z0-9])?"
_LONGEST = 253
_EXAMPLE = "lists.example.org"


def checked_domain(given: str) -> str:
    name = given.lower().removesuffix(".")
    if fault := _fault_of(name):
        raise InputError(f"Cannot use {given[:_LONGEST]!r} as the domain. {fault}")
    return name


def _fault_of(name: str) -> str:
    if any(letter.isspace() or not letter.isprintable() for letter in name):
        return f"It has a space, a line break or a hidden character. Give one name, such as {_EXAMPLE}."
    if _is_address(name):
        return f"It is an IP address, and the certificate needs a name that points there, such as {_EXAMPLE}."
    if "/" in name:
        host = re.split("[/:?#]", name.split("://")[-1])[0]
        return f"Give the name alone, with no https:// and no path, such as {_or_example(host)}."
    if ":" in name:
        return f"Leave out the port, since https is served on 443: {_or_example(name.partition(':')[0])}."
    if not name.isascii():
        return f"Give it in the xn-- form that your registrar shows, such as {_or_example(_in_ascii(name))}."
    if "." not in name:
        return f"Give the whole public name, such as {_EXAMPLE}."
    if not _is_name(name):
        return f"A name has only letters, digits and inner hyphens, with dots between, such as {_EXAMPLE}."
    return ""


def _is_name(name: str) -> bool:
    return len(name) <= _LONGEST and bool(re.fullmatch(rf"(?:{_LABEL}\.)+(?=[a-z]){_LABEL}", name))


def _or_example(guess: str) -> str:
    return guess if _is_name(guess) else _EXAMPLE


def _is_address(name: str) -> bool:
    try:
        ipaddress.ip_address(name.strip("[]"))
    except ValueError:
        return False
    return True


def _in_ascii(name: str) -> str:
    """Not by Python's `idna` codec, which turns ß into ss, and so names another domain."""
    labels = unicodedata.normalize("NFKC", name).split(".")
    return ".".join(label if label.isascii() else f"xn--{label.encode('punycode').decode()}" for label in labels)
