"""Spend what is left, in a community game: a bounded search among candidates, each step proved on the whole roster."""

from __future__ import annotations

import time
from bisect import bisect_right
from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from typing import Any

from catalog.engines.community import sentences as say
from catalog.engines.community.additions import Addition, Made, make, read_addition
from catalog.engines.community.bounds import bounds_of
from catalog.engines.community.checks import Fault, every_fault, totals_of
from catalog.engines.community.fill_candidates import MODELS, OPTION, UNIT, Candidate, candidates_for
from catalog.engines.community.look import CommunityLook
from catalog.engines.community.trees import Tree
from catalog.rules.abilities import Suggestion, SuggestionPart, Suggestions
from catalog.rules.choices import Choices
from catalog.rules.errors import Conflict, InputError
from catalog.rules.messages import english
from catalog.rules.numbers import ZERO, as_json, show
from catalog.rules.protocol import Ids
from catalog.rules.sentences import all_of, amount_in, copies, in_turn

SUGGESTIONS, MOST_PARTS = 8, 4
# A trial takes time in step with the roster, so a large one gets fewer. The clock only stops what no count foresaw.
_SELECTIONS_IN_ALL_TRIALS, _SELECTIONS_LIKE_A_FORCE, _FEWEST_TRIALS, _MOST_TRIALS = 10_000, 60, 8, 90
_MOST_SECONDS = 5
_KINDS = (UNIT, MODELS, OPTION)
_PARTS_BY_ROUND = (1, 3, 2, 1, MOST_PARTS, 1, 2, 1)  # each round looks for one suggestion that starts with each kind
_FAILURES_A_SUGGESTION, _MOST_ALIKE = 4, 3


@dataclass(frozen=True)
class _State:
    """The roster after some additions. `faults` says how far each is from being mended."""

    choices: Choices
    lines_made: int
    total: Decimal
    faults: dict[Hashable, Decimal]
    steps: tuple[_Step, ...] = ()

    def is_no_worse_than(self, before: _State) -> bool:
        return all(fault in before.faults and gap <= before.faults[fault] for fault, gap in self.faults.items())


@dataclass(frozen=True)
class _Step:
    addition: Addition
    made: Made
    price: Decimal


def _state_of(tree: Tree, lines_made: int) -> _State:
    totals, faults = totals_of(tree), dict[Hashable, Decimal]()
    for fault in every_fault(tree):
        # A new leader is always told to join a unit, which is the player's to choose.
        if (fault.code, fault.severity) != ("too-few", "warning"):
            node = fault.node
            wording = "" if fault.source and fault.code != "game-rule" else english(fault.message)
            place = node.force.id, node.top.id, node.parent.id if node.parent else 0, node.key
            faults[fault.code, fault.source, wording, place] = _gap(fault, tree, totals)
    return _State(tree.given, lines_made, totals.get(tree.book.main_currency, ZERO), faults)


def _gap(fault: Fault, tree: Tree, totals: dict[str, Decimal]) -> Decimal:
    if fault.code == "over-limit":
        return totals[fault.source] - tree.shared.limits[fault.source]
    gaps = (bound.excess for bound in bounds_of(fault.node) if bound.constraint.id == fault.source)
    return Decimal(max(gaps, default=1))


def _after(tree: Tree, state: _State, addition: Addition, version: int) -> _State:
    """It is judged on a tree that is grown afresh, as the builder's next page will be."""
    made = make(tree.system, state.choices, addition, Ids(state.lines_made, version))
    after = _state_of(Tree(tree.system, made.choices), made.lines_made)
    return replace(after, steps=(*state.steps, _Step(addition, made, after.total - state.total)))


class _Search:
    def __init__(self, tree: Tree, limit: Decimal, candidates: list[Candidate]) -> None:
        self._tree, self._limit, self._candidates = tree, limit, candidates
        self.start = _state_of(tree, 0)
        size = 1 + len(tree.root.selections()) + _SELECTIONS_LIKE_A_FORCE * len(tree.forces)
        self._trials_left = max(_FEWEST_TRIALS, min(_SELECTIONS_IN_ALL_TRIALS // size, _MOST_TRIALS))
        self._deadline = time.thread_time() + _MOST_SECONDS
        self._uses, self._failures = Counter[Hashable](), Counter[Addition]()
        self._tried: dict[tuple[Addition, ...], _State | None] = {}

    def run(self) -> list[_State]:
        found: dict[frozenset[Addition], tuple[_State, list[Candidate]]] = {}
        for parts in _PARTS_BY_ROUND:
            for kind in _KINDS:
                state, taken = self._suggestion(kind, parts)
                if taken:
                    found[frozenset(each.addition for each in taken)] = state, taken
        return self._varied(sorted(found.values(), key=lambda pair: self._rank(pair[0])))

    def _varied(self, ranked: list[tuple[_State, list[Candidate]]]) -> list[_State]:
        """Where there are too many, out go the poor fits, then repeats of a main idea, then repeats of a kind."""
        halfway = (self.start.total + max((state.total for state, _ in ranked), default=ZERO)) / 2
        seen, flaws = Counter[Hashable](), []
        for state, taken in ranked:
            idea, kinds = max(taken, key=lambda each: each.price).subject, frozenset(each.kind for each in taken)
            flaws.append((state.total < halfway and not self.mended(state), seen[idea], seen[kinds] >= _MOST_ALIKE))
            seen.update((idea, kinds))
        kept = sorted(range(len(ranked)), key=flaws.__getitem__)[:SUGGESTIONS]
        return [ranked[place][0] for place in sorted(kept)]

    def mended(self, state: _State) -> int:
        return len(self.start.faults) - len(state.faults)

    def _rank(self, state: _State) -> tuple[int, bool, Decimal, int]:
        """What mends a fault comes first, then what goes part of the way, and otherwise the best fit."""
        return -self.mended(state), state.faults == self.start.faults, -state.total, len(state.steps)

    def _suggestion(self, kind: str, parts: int) -> tuple[_State, list[Candidate]]:
        state, taken, failures = self.start, list[Candidate](), 0
        while len(taken) < parts and failures < _FAILURES_A_SUGGESTION:
            candidate = self._next(state, taken, kind, parts - len(taken))
            if candidate is None or self._trials_left <= 0 or time.thread_time() > self._deadline:
                break
            if after := self._proved(state, candidate):
                state = after
                taken.append(candidate)
            else:
                failures += 1
        self._uses.update((each.subject, parts == 1) for each in taken)
        return state, taken

    def _next(self, state: _State, taken: list[Candidate], kind: str, parts_left: int) -> Candidate | None:
        """The first part is always an idea that no like suggestion has. Later ones are there for the fit."""
        left, so_far = self._limit - state.total, tuple(step.addition for step in state.steps)
        fitting = [each for each in self._candidates if each.price <= left and not any(_clash(each, t) for t in taken)]
        prices = sorted({ZERO, *(each.price for each in fitting)})
        is_single = parts_left == 1 and not taken
        if taken:
            fitting = [each for each in fitting if self._tried.get((*so_far, each.addition), state)]
        else:
            fresh = (each for each in fitting if each.kind == kind and not self._uses[each.subject, is_single])
            fitting = [each for each in fresh if is_single or each.price < left]
        is_unmended = bool(state.faults) and not self.mended(state)

        def rank(each: Candidate) -> tuple[Any, ...]:
            gap = left - each.price
            if parts_left == 2:
                gap -= prices[bisect_right(prices, gap) - 1]
            is_wanted = is_unmended and each.may_mend
            uses = self._uses[each.subject, True] + self._uses[each.subject, False]
            return not is_wanted, gap, uses, each.replaces, -each.price, each.addition.count

        return min(fitting, key=rank, default=None)

    def _proved(self, state: _State, candidate: Candidate) -> _State | None:
        additions = (*(step.addition for step in state.steps), candidate.addition)
        if additions not in self._tried:
            self._trials_left -= 1
            self._tried[additions] = self._trial(state, candidate)
        return self._tried[additions]

    def _trial(self, state: _State, candidate: Candidate) -> _State | None:
        try:
            after = _after(self._tree, state, candidate.addition, 0)
        except InputError:
            after = state
        if state.total < after.total <= self._limit and after.is_no_worse_than(state):
            return after
        # What fails alone, or twice with others, is not tried again in that number or a larger one.
        self._failures[candidate.addition] += 1
        if not state.steps or self._failures[candidate.addition] > 1:
            self._candidates = [each for each in self._candidates if not _is_as_much(each, candidate)]
        return None


def _clash(one: Candidate, other: Candidate) -> bool:
    """Two changes to one line may undo or reprice each other, unless both only add gear."""
    if one.subject == other.subject:
        return True
    is_on_one_line = one.addition.holder == other.addition.holder and UNIT not in (one.kind, other.kind)
    return is_on_one_line and (MODELS in (one.kind, other.kind) or one.replaces or other.replaces)


def _is_as_much(one: Candidate, other: Candidate) -> bool:
    count = other.addition.count
    is_alike = one.subject == other.subject and replace(one.addition, count=count) == other.addition
    return is_alike and one.addition.count >= count


def _room_in_size_of_battle(tree: Tree) -> Iterator[Decimal]:
    """The data may cap a roster's only force below the player's own limit."""
    for bound in bounds_of(tree.root.forces[0]) if len(tree.root.forces) == 1 else ():
        query = bound.constraint.query
        is_of_all = query.field == tree.book.main_currency and not query.child and not query.is_percent
        if bound.constraint.is_most and is_of_all:
            yield Decimal(-bound.excess)


class CommunityFilling:
    def __init__(self, look_at: Callable[[Choices], CommunityLook], settle: Callable[[Choices, Ids], Choices]) -> None:
        self._look_at, self._settle = look_at, settle

    def suggest(self, choices: Choices) -> Suggestions:
        look = self._look_at(choices)
        limit, left = look.force.limit, look.force.left
        if limit is None or left is None:
            return Suggestions((), say.NO_LIMIT_TO_FILL(), "")
        if left <= 0:
            return Suggestions((), say.NOTHING_LEFT(), "")
        spare = min((left, *_room_in_size_of_battle(look.tree)))
        search = _Search(look.tree, limit - left + spare, candidates_for(self._look_at, choices, spare))
        finished = (self._suggestion(state, search.mended(state) > 0) for state in search.run())
        found = tuple(filter(None, finished))
        if not found:
            has_errors = any(each.severity == "error" and each.code != "empty" for each in look.force.findings)
            return Suggestions((), say.MEND_IT_FIRST() if has_errors else say.NOTHING_FOUND(), "")
        capped = [say.CAPPED(amount=amount_in(spare, look.force.currency))] if spare < left else []
        return Suggestions(found, "", in_turn(*capped, say.NOT_EXACT()))

    def _suggestion(self, state: _State, mends: bool) -> Suggestion | None:
        try:
            if self._settle(state.choices, Ids(state.lines_made)) != state.choices:
                return None
        except InputError:  # the roster would be too large
            return None
        steps = sorted(state.steps, key=lambda step: -step.price)
        return Suggestion(
            total=state.total,
            lines=[_title(step.made) for step in steps],
            units=[_as_json(step) for step in steps],
            parts=tuple(SuggestionPart(_title(s.made), _remarks(s.made), s.price) for s in steps),
            codes=(show(state.total), *(step.addition.code for step in state.steps)),
            mends=mends,
        )

    def take(self, choices: Choices, codes: Sequence[str], ids: Ids) -> tuple[Choices, str]:
        """It is proved again, since the roster or the game's data may have changed since it was suggested."""
        if not 2 <= len(codes) <= 1 + MOST_PARTS:
            raise InputError(say.NOT_A_SUGGESTION())
        total, additions = codes[0], [read_addition(code) for code in codes[1:]]
        tree = self._look_at(choices).tree
        state = start = _state_of(tree, ids.lines_made)
        for addition in additions:
            state = _after(tree, state, addition, ids.version)
        if show(state.total) != total or not state.is_no_worse_than(start):
            raise Conflict(say.SUGGESTION_OUTDATED())
        ids.lines_made = state.lines_made
        return state.choices, all_of([_title(step.made) for step in state.steps])


def _title(made: Made) -> str:
    what = copies(made.count, made.name)
    return say.FOR_UNIT(what=what, unit=made.unit) if made.unit else what


def _remarks(made: Made) -> tuple[str, ...]:
    replaced = say.IN_PLACE_OF(name=made.replaced) if made.replaced else ""
    chosen = say.CHOSEN_FOR_YOU(names=all_of(made.chosen)) if made.chosen else ""
    in_all = say.IN_ALL(number=made.in_all) if made.in_all else ""
    return tuple(filter(None, (made.force, replaced, in_all, chosen)))


def _as_json(step: _Step) -> dict[str, Any]:
    made = step.made
    more = {"for": made.unit, "replaces": made.replaced, "chosen": list(made.chosen), "where": made.force}
    given = {name: value for name, value in more.items() if value}
    return {"name": made.name, "count": made.count, "cost": as_json(step.price), **given}
