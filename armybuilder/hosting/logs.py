"""Log lines with the secret parts of addresses blanked: a link is enough to read a roster or reset a password."""

import logging
import re

_SECRET_PATH = re.compile(r"(/(?:s|shared|events|account/setup|account/reset/[^/\s]+)/)[^/\s?'\"]+")
_PASSWORD_IN_URL = re.compile(r"(://[^/\s:@]+:)[^@\s]+@")


class SecretlessFormatter(logging.Formatter):
    def __init__(self) -> None:
        super().__init__("{asctime} {levelname} [{process}] {name}: {message}", style="{")

    def format(self, record: logging.LogRecord) -> str:
        return _PASSWORD_IN_URL.sub(r"\1…@", _SECRET_PATH.sub(r"\1…", super().format(record)))
