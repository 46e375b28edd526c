"""Counts of candidates that cost exactly a given number of steps and keep every limit.

A bitset says which sums the candidates from each position on can reach. A depth-first search follows it, and
remembers dead ends by what is left to spend and by the state of each limit that later candidates can still change.
"""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal

Counts = tuple[tuple[int, int], ...]
_State = tuple[tuple[Decimal, int], ...]
_MAX_STEPS = 60_000
_LOOKS_PER_STEP = 100  # a look at one candidate, count or gauge is far cheaper than a step
_BITS_PER_STEP = 20_000
_MAX_KINDS = 300
_SETTLED = (Decimal(-1), -1)


class OutOfSteps(Exception):
    """The search is too large to finish."""


@dataclass(frozen=True)
class Gauge:
    """One limit as the search sees it: an amount, the count that it is measured against, and the test of both."""

    start: tuple[Decimal, int]
    holds: Callable[[Decimal, int], bool]
    only_worsens: bool


@dataclass(frozen=True)
class FillCandidate:
    cost: int
    most: int
    moves: Mapping[int, tuple[Decimal, int]]  # what one copy adds to each gauge, by the gauge's position


class FillSearch:
    def __init__(self, candidates: Sequence[FillCandidate], gauges: Sequence[Gauge], budget: int) -> None:
        self.candidates, self.gauges = candidates, gauges
        self.steps = self._looks = 0
        self.dead_ends: set[tuple[int, int, _State]] = set()
        self.last_mover = [-1] * len(gauges)
        for position, candidate in enumerate(candidates):
            for gauge in candidate.moves:
                self.last_mover[gauge] = position
        # As bytes, since testing one bit of a long integer copies it.
        self.reachable = [b"\1"] * (len(candidates) + 1)
        sums, mask = 1, (1 << budget + 1) - 1
        for position in reversed(range(len(candidates))):
            candidate = candidates[position]
            left, batch = min(candidate.most, budget // (candidate.cost or budget + 1)), 1
            while left:
                batch = min(batch, left)
                sums |= (sums << candidate.cost * batch) & mask
                left, batch = left - batch, batch * 2
            self.reachable[position] = sums.to_bytes(sums.bit_length() // 8 + 1, "little")
            self.steps += sums.bit_length() // _BITS_PER_STEP

    def totals(self) -> Iterator[int]:
        """The sums worth trying, highest first."""
        sums = self.reachable[0]
        for byte in re.finditer(rb"[^\0]", sums[::-1]):
            lowest = (len(sums) - byte.end()) * 8
            for total in reversed(range(lowest, lowest + 8)):
                if self._reaches(0, total):
                    self._step()
                    yield total

    def _reaches(self, position: int, total: int) -> bool:
        self._look(1)
        sums = self.reachable[position]
        return total // 8 < len(sums) and bool(sums[total // 8] >> total % 8 & 1)

    def solutions(self, total: int, lead: int | None = None) -> Iterator[Counts]:
        """Every answer; or, with `lead`, those whose first candidate is that one."""
        return self._extend(lead or 0, total, tuple(gauge.start for gauge in self.gauges), 0, lead is not None)

    def _step(self) -> None:
        self.steps += 1 + len(self.gauges) // 8
        if self.steps > _MAX_STEPS:
            raise OutOfSteps

    def _look(self, looks: int) -> None:
        steps, self._looks = divmod(self._looks + looks, _LOOKS_PER_STEP)
        self.steps += steps
        if self.steps > _MAX_STEPS:
            raise OutOfSteps

    def _extend(self, start: int, left: int, state: _State, kinds: int, only_first: bool = False) -> Iterator[Counts]:
        if kinds > _MAX_KINDS:
            raise OutOfSteps
        if not left and not only_first and self._settle(len(self.candidates), state) is not None:
            yield ()
            return
        for position in range(start, start + 1 if only_first else len(self.candidates)):
            if self.candidates[position].cost > left:
                self._look(1)
                continue
            if not self._reaches(position, left) or (settled := self._settle(position, state)) is None:
                return
            if (position, left, settled) in self.dead_ends:
                continue
            found = False
            for answer in self._take(position, left, settled, kinds):
                found = True
                yield answer
            if not found:
                self.dead_ends.add((position, left, settled))

    def _take(self, position: int, left: int, state: _State, kinds: int) -> Iterator[Counts]:
        candidate = self.candidates[position]
        most = min(candidate.most, left // candidate.cost) if candidate.cost else candidate.most
        # Of something free, the fewest that will do; of anything else, the most first, for short answers.
        for count in range(most, 0, -1) if candidate.cost else range(1, most + 1):
            rest = left - count * candidate.cost
            if not self._reaches(position + 1, rest):
                continue
            self._step()
            moved = self._moved(state, candidate, count)
            if moved is not None:
                for answer in self._extend(position + 1, rest, moved, kinds + 1):
                    yield ((position, count), *answer)

    def _moved(self, state: _State, candidate: FillCandidate, count: int) -> _State | None:
        moved = list(state)
        for index, (amount, per) in candidate.moves.items():
            moved[index] = (state[index][0] + amount * count, state[index][1] + per * count)
            if self.gauges[index].only_worsens and not self.gauges[index].holds(*moved[index]):
                return None
        return tuple(moved)

    def _settle(self, position: int, state: _State) -> _State | None:
        """Close each gauge that nothing from `position` on can move. None if one of them is broken."""
        self._look(len(state))
        settled = list(state)
        for index, reading in enumerate(state):
            if self.last_mover[index] < position and reading is not _SETTLED:
                if not self.gauges[index].holds(*reading):
                    return None
                settled[index] = _SETTLED
        return tuple(settled)
