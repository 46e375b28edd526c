"""A stratagem, a spell or an objective: the names that it asks of a roster, and the parts of its text."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from catalog.rules.names import fold, split_list

# Up to three words and a colon, which may be in bold already.
_LABEL = re.compile(r"(\*\*|)([^\W\d_][\w'’-]{0,19}(?: [\w'’-]{1,14}){0,2})(?::\1(?=\s|$)|\1:(?=\s|$)|\1：)\s*")
_LABEL_WITHIN_A_LINE = re.compile(r"(?<=[.!?]) +(?=(?:\*\*)?[A-Z]{4,20}:)")
_BETWEEN_PASSAGES = re.compile(r"(?<!\|)\n+|\n(?!\|)")
_MOST_PASSAGES = 40  # each is read by itself, which takes time. The last holds all further lines.
_BULLET = re.compile(r"[-*•■▪●] +")
_NAME_PARTS = re.compile(r" - |: ")
_TRIMMINGS = re.compile(r"^\d+\. | ?[(\[][^()\[\]]*[)\]]$")  # a number before a name, and brackets after it


@dataclass(frozen=True)
class Passage:
    """A paragraph, an item of a list or a table. `text` may have Markdown, and `label` is such as "When"."""

    text: str
    label: str = ""
    is_item: bool = False


@dataclass(frozen=True)
class ReferenceCard:
    name: str
    cost: str = ""
    kind: str = ""
    text: str = ""
    only_with: str = ""

    @property
    def conditions(self) -> tuple[str, ...]:
        """A roster needs any one of these."""
        return split_list(self.only_with)

    @property
    def passages(self) -> list[Passage]:
        return list(_passages(self.text))


def _passages(text: str) -> Iterator[Passage]:
    """Each line is one, but for the rows of a table."""
    for part in _BETWEEN_PASSAGES.split(_LABEL_WITHIN_A_LINE.sub("\n", text), _MOST_PASSAGES - 1):
        line = part.strip()
        if bullet := _BULLET.match(line):
            yield Passage(line[bullet.end() :], is_item=True)
        elif label := _LABEL.match(line):
            yield Passage(line[label.end() :], label[2])
        elif line:
            yield Passage(line)


def ways_to_name(names: Iterable[str]) -> set[str]:
    """Folded. Community data has long names, such as "North - Herons [Old]", and each part of one will do."""
    found = set()
    for name in set(names):
        parts = [name, *_NAME_PARTS.split(name)]
        found |= {fold(way) for part in parts for way in (part, _TRIMMINGS.sub("", part))}
    return found - {""}


def by_kind(cards: Iterable[ReferenceCard]) -> list[tuple[str, list[ReferenceCard]]]:
    """Kinds come in their author's order, each as it was first spelled. Cards of no kind are last."""
    groups: dict[str, list[ReferenceCard]] = {}
    for card in sorted(cards, key=lambda card: not card.kind):
        groups.setdefault(fold(card.kind), []).append(card)
    return [(group[0].kind, group) for group in groups.values()]
