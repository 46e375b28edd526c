"""A list and what the review page posted with it go in; the list as corrected comes out, with what is settled.

The server keeps nothing between taps. A name or a typed line changes the text. Leaving something out does not, since
the wargear below a unit that was taken out of the text would pass to the unit above.
"""

import hashlib
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from django.http import QueryDict

from catalog.lists.apps.rows import MOST_CHARACTERS
from catalog.lists.outcomes import Doubt, LineOutcome, needs_asking
from catalog.rules.names import fold
from catalog.text import visible

_NUMBERED = re.compile(r"^(\d{1,9}):(.*)$", re.MULTILINE)
_TYPED_FIELD = re.compile(r"line-(\d{1,9})")


@dataclass(frozen=True)
class Answers:
    """`left_out` has doubts by their keys. `seen` and `changed` have the numbers of lines."""

    content: bytes | str
    is_from_the_page: bool = False
    left_out: frozenset[str] = frozenset()
    seen: frozenset[int] = frozenset()  # as passed over, and left so
    changed: frozenset[int] = frozenset()
    goes_on: bool = False

    @property
    def data(self) -> bytes:
        return self.content.encode(errors="replace") if isinstance(self.content, str) else self.content

    @property
    def allowance(self) -> str:
        """The rate limit that reading it counts towards. A player is allowed many more checks than imports."""
        return "check" if self.is_from_the_page else "import"

    @property
    def can_be_asked_about(self) -> bool:
        """The page holds the text several times over."""
        return len(self.content) <= MOST_CHARACTERS

    def open_doubts(self, outcome: LineOutcome) -> list[Doubt]:
        return [doubt for doubt in outcome.doubts if key_of(doubt, outcome.number) not in self.left_out]

    def leave_a_question(self, outcomes: Sequence[LineOutcome]) -> bool:
        if self.goes_on:  # but not past a line that was typed with the same tap, and is still not understood
            return needs_asking(each for each in outcomes if each.number in self.changed)
        return self.can_be_asked_about and needs_asking(each for each in outcomes if not self._is_settled(each))

    def _is_settled(self, outcome: LineOutcome) -> bool:
        if outcome.doubts:
            return not self.open_doubts(outcome)
        return outcome.number in self.seen


def key_of(doubt: Doubt, number: int) -> str:
    """The same words in several lines are one doubt."""
    parts = (fold(doubt.words) or number, doubt.problem, doubt.nearest)
    return hashlib.sha256(ascii(parts).encode()).hexdigest()[:12]


def as_a_value(lines: Iterable[tuple[int, str]]) -> str:
    """For a button that puts these lines into the text."""
    return "\n".join(f"{number}:{line}" for number, line in lines)


def answers_in(post: QueryDict, text: str) -> Answers:
    if "left_out" not in post or not text.strip():
        return Answers(text)
    lines = visible(text).split("\n")
    tapped = [(int(number), line) for number, line in _NUMBERED.findall(visible(post.get("use", "")))]
    corrections = {
        number: line.strip()
        for number, line in (*_typed(post), *tapped)
        if 0 < number <= len(lines) and line.strip() != lines[number - 1].strip()
    }
    for number, line in corrections.items():
        old = lines[number - 1]
        lines[number - 1] = old.removesuffix(old.lstrip()) + line  # its indentation may say whose wargear it is
    seen = {int(number) for number in re.findall(r"\d{1,9}", post.get("seen", ""))}
    return Answers(
        "\n".join(lines),
        is_from_the_page=True,
        left_out=frozenset([*post.get("left_out", "").split(), *post.getlist("leave_out")]),
        # Whoever corrects one line that was passed over may want to correct the others.
        seen=frozenset(() if seen & corrections.keys() else seen),
        changed=frozenset(corrections),
        goes_on="go_on" in post,
    )


def _typed(post: QueryDict) -> Iterator[tuple[int, str]]:
    """A line with two doubts has two fields."""
    for name, values in post.lists():
        if found := _TYPED_FIELD.fullmatch(name):
            yield from ((int(found[1]), visible(value).replace("\n", " ")) for value in values)
