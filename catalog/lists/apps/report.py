"""What becomes of each row, gathered as a list is read."""

from collections import Counter
from dataclasses import replace
from decimal import Decimal

from catalog.lists.apps import sentences as say
from catalog.lists.outcomes import Doubt, Fate, LineOutcome, Repricing
from catalog.lists.sentences import PASSED_OVER, REPRICED
from catalog.rules.errors import InputError
from catalog.rules.messages import Message

MOST_DOUBTS = 200


class Report:
    def __init__(self) -> None:
        self._outcomes: dict[int, LineOutcome] = {}
        self._remarks: list[tuple[int, str]] = []
        self._doubts = 0

    @property
    def outcomes(self) -> tuple[LineOutcome, ...]:
        return tuple(self._outcomes[number] for number in sorted(self._outcomes))

    @property
    def remarks(self) -> list[str]:
        return [remark for _, remark in sorted(self._remarks, key=lambda each: each[0])]

    @property
    def remarked(self) -> frozenset[int]:
        """The rows that have a remark on more than their price."""
        counts = Counter(number for number, _ in self._remarks)
        return frozenset(number for number, count in counts.items() if count > len(self._of(number).repricings))

    def _of(self, number: int) -> LineOutcome:
        return self._outcomes.get(number) or LineOutcome(number, Fate.READ)

    def read(self, number: int, name: str) -> None:
        outcome = self._of(number)
        self._outcomes[number] = replace(outcome, read_as=", ".join(filter(None, [outcome.read_as, str(name)])))

    def pass_over(self, number: int, text: str) -> None:
        self._outcomes[number] = LineOutcome(number, Fate.PASSED_OVER)
        self.remark(number, PASSED_OVER(number=number, text=shortened(text)))

    def doubt(self, number: int, problem: str, words: str = "", nearest: tuple[str, ...] = ()) -> None:
        self._doubts += 1
        if self._doubts > MOST_DOUBTS:
            raise InputError(say.TOO_MANY_DOUBTS(most=MOST_DOUBTS), say.ON_LINE(number=number, problem=problem))
        outcome = self._of(number)
        doubts = (*outcome.doubts, Doubt(problem, words, nearest))
        self._outcomes[number] = replace(outcome, fate=Fate.DOUBTFUL, doubts=doubts)

    def unread(self, number: int) -> None:
        """Takes back what a row was read as."""
        self._outcomes[number] = replace(self._of(number), read_as="")

    def remark(self, number: int, remark: Message) -> None:
        self._remarks.append((number, remark))

    def reprice(self, number: int, name: str, stated: Decimal, ours: Decimal, remark: Message | None = None) -> None:
        outcome = self._of(number)
        self._outcomes[number] = replace(outcome, repricings=(*outcome.repricings, Repricing(name, stated, ours)))
        self.remark(number, remark or REPRICED(number=number, name=name, ours=ours, stated=stated))


def shortened(text: str) -> str:
    return text if len(text) <= 60 else f"{text[:60]}…"
