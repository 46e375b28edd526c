"""The data's own rules for how a column's values are written, such as with an inch mark after them."""

import re
from contextlib import suppress
from functools import lru_cache

from catalog.engines.community.books import Book
from catalog.engines.community.documents import listed_in

# A pattern from a file could take any time over a long text. Those that need formatting are figures.
_LONGEST_VALUE, _LONGEST_PATTERN = 12, 60
_JAVASCRIPT_GROUP = re.compile(r"\$(&|\d)")


class _Formats:
    """By the id of the column: each pattern, with its replacement."""

    def __init__(self, book: Book) -> None:
        self.memory_size = 0
        self.rules: dict[str, list[tuple[str, str]]] = {}
        types = (kind for document in book.documents for kind in listed_in(document.root, "profileTypes"))
        for column in (column for kind in types for column in listed_in(kind, "characteristicTypes")):
            for rule in listed_in(column, "formatRules"):
                pattern, replacement = rule.get("match", ""), rule.get("replace", "")
                if rule.get("type", "regex") == "regex" and max(len(pattern), len(replacement)) <= _LONGEST_PATTERN:
                    self.rules.setdefault(column.get("id", ""), []).append((pattern, replacement))


def formatted(book: Book, column: str, value: str) -> str:
    for pattern, replacement in book.kept(_Formats).rules.get(column, ()):
        if len(value) <= _LONGEST_VALUE:
            value = _replaced(pattern, replacement, value.strip())
    return value


@lru_cache(maxsize=1024)
def _replaced(pattern: str, replacement: str, value: str) -> str:
    """They are written for JavaScript. One that Python cannot read is passed over."""
    literal = replacement.replace("\\", r"\\")
    template = _JAVASCRIPT_GROUP.sub(lambda found: rf"\g<{found[1].replace('&', '0')}>", literal)
    with suppress(re.error, IndexError, OverflowError):
        return re.sub(pattern, template, value, count=1)
    return value
