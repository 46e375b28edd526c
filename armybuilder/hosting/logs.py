"""Log lines with the secret parts of addresses blanked: a link is enough to read a roster or reset a password."""

import logging
import re

_SECRET_PATH = re.compile(
    r"(/(?:s|shared|events|campaigns|workshop/join|account/setup|account/invitation|account/reset/[^/\s]+)/)[^/\s?'\"]+"
)
_SECRET_SHORT_NAME = re.compile(r"(/(?:games|packs|new)/[\w-]*-)[a-z2-9]{16}\b")
_PASSWORD_IN_URL = re.compile(r"(://[^/\s:@]+:)[^@\s]+@")


class SecretlessFormatter(logging.Formatter):
    def __init__(self) -> None:
        super().__init__("{asctime} {levelname} [{process}] {name}: {message}", style="{")

    def format(self, record: logging.LogRecord) -> str:
        line = _SECRET_SHORT_NAME.sub(r"\1…", _SECRET_PATH.sub(r"\1…", super().format(record)))
        return _PASSWORD_IN_URL.sub(r"\1…@", line)
