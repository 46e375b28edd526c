"""A roster and what it has left go in; out come the things that it could probably add, each with a likely price.

These are only estimates, made within one line or from the list of offers. `filling.py` proves those that it uses.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from decimal import Decimal
from itertools import islice
from math import floor

from catalog.engines.community.additions import (
    MOST_COPIES,
    Addition,
    largest_stack,
    make_choices,
)
from catalog.engines.community.bounds import Bound, bounds_of, is_on_offer, offered, slots_of, span_of
from catalog.engines.community.checks import every_fault
from catalog.engines.community.editing import Editor
from catalog.engines.community.look import CommunityLook, is_setup
from catalog.engines.community.nodes import SELECTION, Node, category_view, probe
from catalog.engines.community.options import Option, Place
from catalog.engines.community.remedies import ids_read_by
from catalog.engines.community.stacking import stands_in_stacks
from catalog.engines.community.trees import place_in
from catalog.engines.community.values import cost_with_options, is_hidden
from catalog.rules.choices import Choices
from catalog.rules.errors import InputError
from catalog.rules.unit_search import Search

UNIT, MODELS, OPTION = "unit", "models", "option"
_MOST_FORCES, _MOST_LINES = 10, 40
_OPTIONS_READ, _ESTIMATES = 8000, 700  # shared among a roster's lines
_OPTIONS_OF_A_PRICE, _BOXES_OPENED, _CONTENTS_READ = 3, 2, 40
_MOST_OF_A_UNIT, _SMALL_UNITS_IN_A_ROSTER, _FEW = 3, 15, 5


@dataclass(frozen=True)
class Candidate:
    """`subject` is what a player would call the same idea, whatever its number and whoever takes it."""

    addition: Addition
    price: Decimal
    kind: str
    subject: Hashable
    may_mend: bool = False
    replaces: bool = False


def candidates_for(look_at: Callable[[Choices], CommunityLook], choices: Choices, left: Decimal) -> list[Candidate]:
    look = look_at(choices)
    editor = Editor(look.tree.system, choices)
    market = _Market(look, left)
    found: list[Candidate] = []
    for force in islice(look.tree.forces.values(), _MOST_FORCES):
        found += market.units(look, force, force.id)
    bought = [unit.line for unit in look.force.units if unit.line and not is_setup(unit)][:_MOST_LINES]
    for line in bought:
        with suppress(InputError):  # options with no end, which the builder refuses too
            found += _Outfitter(editor, editor.tree.lines[line], market, len(bought)).candidates()
    for force in _forces_to_repeat(look):
        with suppress(InputError):
            other = Editor(look.tree.system, choices)
            new = other.add_force(force.key, force.book.id, other.tree.forces[force.parent.id if force.parent else 0])
            with_it = look_at(other.choices())
            found += market.units(with_it, with_it.tree.forces[new.id], force.id)
    return found


def _forces_to_repeat(look: CommunityLook) -> list[Node]:
    """One of each kind of inner force that the roster has and has room for more of, such as a regiment."""
    inner = {force.key: force for force in look.tree.forces.values() if force.parent is not look.tree.root}
    return [force for force in inner.values() if _room_for([force]) > 0][:2]


def _room_for(nodes: Iterable[Node]) -> int:
    rooms = (span_of(node)[1] for node in nodes)
    return min((MOST_COPIES, *(floor(room) for room in rooms if room is not None)))


def _is_of_number(bound: Bound) -> bool:
    return bound.constraint.query.field == "selections" and not bound.constraint.query.is_percent


class _Market:
    """What the roster may still spend under each heading, and what it lacks."""

    def __init__(self, look: CommunityLook, left: Decimal) -> None:
        self._left, self._limit = left, look.force.limit or left
        self._caps: dict[tuple[Node, str], list[Bound]] = {}
        lacking = [each.node for each in every_fault(look.tree) if each.code == "too-few" and each.severity == "error"]
        self._lacking = {(node.top.id, node.option.id) for node in lacking}

    def is_lacking(self, node: Node) -> bool:
        """Whether it, its group or one of its categories is what a finding asks for."""
        line = node.top.id
        tags = {node.option.id, *node.categories, *(group.option.id for group in node.place.groups)}
        return any((holder, tag) in self._lacking for tag in tags for holder in (0, line))

    def _caps_on(self, line: Node) -> Iterator[Bound]:
        force = line.force
        for key, category in line.categories.items():
            if (force, key) not in self._caps:
                bounds = bounds_of(category_view(force, slots_of(force).get(key, category)))
                self._caps[force, key] = [each for each in bounds if each.constraint.is_most and each.counted == key]
            yield from self._caps[force, key]

    def budget_for(self, line: Node) -> Decimal:
        main = line.book.main_currency
        caps = (cap for cap in self._caps_on(line) if cap.constraint.query.field == main)
        # A share of the roster's total grows as it is spent, which only a trial can tell.
        return min((self._left, *(Decimal(-cap.excess) for cap in caps if not cap.constraint.query.is_percent)))

    def units(self, look: CommunityLook, force: Node, holder: int) -> Iterator[Candidate]:
        """The usual ones that the builder offers there. `force` is a new one like `holder` if its line differs."""
        is_new = force.id != holder
        force_caps = [bound for bound in bounds_of(force) if bound.constraint.is_most]
        for offer in look.offers(look.find(Search(force=force.id)).keys, force.id):
            price, place = offer.unit.least_cost or offer.unit.cost, place_in(force, offer.unit.key)
            if offer.is_full or offer.shelf or not place or not price or not 0 < price <= self._left:
                continue
            node = offered(force, place)
            caps = (*self._caps_on(node), *(cap for cap in force_caps if cap.counted in node.tags))
            slots = (floor(-cap.excess) for cap in caps if _is_of_number(cap))
            is_small = price * _SMALL_UNITS_IN_A_ROSTER <= self._limit
            most = _MOST_OF_A_UNIT if is_small and stands_in_stacks(node) and not is_new else 1
            affordable = int(self.budget_for(node) // price)
            for count in range(1, min(most, affordable, _room_for([node]), *slots) + 1):
                addition = Addition(holder, (place.key,), count=count, in_new_force=is_new)
                yield Candidate(addition, price * count, UNIT, place.option.name, self.is_lacking(node))


@dataclass(frozen=True)
class _Opening:
    """An option that could be picked, under a pick that the roster has and then inside any `boxes`."""

    parent: Node
    place: Place
    pick: int
    boxes: tuple[str, ...] = ()

    def addition(self, count: int) -> Addition:
        return Addition(self.parent.top.id, (*self.boxes, self.place.key), self.pick, count)


class _Outfitter:
    """What could be added within one line. Each thing is put into the tree, priced, and taken out again."""

    def __init__(self, editor: Editor, line: Node, market: _Market, lines: int) -> None:
        self._editor, self._line, self._market = editor, line, market
        self._main, self._budget, self._cost = line.book.main_currency, market.budget_for(line), cost_with_options(line)
        self._reads_left, self._estimates_left = _OPTIONS_READ // lines, _ESTIMATES // lines
        self._prices = Counter[Decimal]()
        modifiers = (each for node in (line, *line.selections()) for each in node.option.modifiers.get(self._main, ()))
        self._repricing = ids_read_by(modifiers)

    def candidates(self) -> list[Candidate]:
        if self._budget <= 0:
            return []
        picks = [(self._line, 0), *((pick, pick.id) for pick in self._line.selections())]
        openings = [_Opening(parent, place, pick) for parent, pick in picks for place in self._shown(parent)]
        found, most_models = [], 0
        for each in sorted(self._priced(openings), key=lambda each: (each.price, -each.addition.count)):
            # Where a squad is priced by its size, nobody wants one model for the price of ten.
            if each.kind != MODELS or each.addition.count >= most_models:
                found.append(each)
                most_models = each.addition.count if each.kind == MODELS else most_models
        return found

    def _shown(self, parent: Node) -> Iterator[Place]:
        """The nearest first, since large lists lie deep."""
        waiting = list(parent.option.places())
        for place in waiting:
            self._reads_left -= 1
            if self._reads_left < 0:
                return
            if not place.option.is_group:
                yield place
            elif not is_hidden(probe(parent, place)):
                waiting += place.members()

    def _priced(self, openings: list[_Opening]) -> Iterator[Candidate]:
        for opening in sorted(openings, key=self._turn):
            parent, place = opening.parent, opening.place
            if self._estimates_left <= 0:
                return
            if stack := largest_stack(parent, place):
                yield from self._more(opening, stack) if self._is_worth_growing(stack) else ()
            elif self._is_worth_trying(opening) and is_on_offer(offered(parent, place)):
                yield from self._new(opening)

    def _listed_price(self, opening: _Opening) -> Decimal:
        return opening.place.option.costs.get(self._main, Decimal(0)) * opening.parent.number

    def _turn(self, opening: _Opening) -> tuple[bool, bool, Decimal]:
        """What the line has already, then what may change its price, and then the dearest."""
        option = opening.place.option
        is_read = not self._repricing.isdisjoint((option.id, option.link_id))
        return not largest_stack(opening.parent, opening.place), not is_read, -self._listed_price(opening)

    def _is_worth_growing(self, stack: Node) -> bool:
        """Where models are priced by the squad, it is the rank and file that grow."""
        assert stack.parent
        is_most = stack.count == max(each.count for each in stack.parent.children)
        if stack.option.type == "model" or stack.count > 1:
            return is_most or cost_with_options(stack) > 0
        return _comes_in_numbers(stack) and cost_with_options(stack) > 0

    def _is_worth_trying(self, opening: _Opening) -> bool:
        option, price = opening.place.option, self._listed_price(opening)
        if price > 0:
            is_alone = not any(child.place.groups == opening.place.groups for child in opening.parent.children)
            return self._prices[price] < _OPTIONS_OF_A_PRICE and (price <= self._budget or not is_alone)
        is_read = not self._repricing.isdisjoint((option.id, option.link_id))
        return is_read or any(self._main in each.priced_in or each.type == "model" for each in _contents(option))

    def _price(self) -> Decimal:
        self._estimates_left -= 1
        return cost_with_options(self._line) - self._cost

    def _candidate(self, opening: _Opening, node: Node, count: int, price: Decimal, replaces: bool) -> Candidate:
        is_models = node.option.type == "model" and not replaces
        subject = (MODELS, self._line.key) if is_models else node.option.name
        kind = MODELS if is_models else OPTION
        return Candidate(opening.addition(count), price, kind, subject, self._market.is_lacking(node), replaces)

    def _more(self, opening: _Opening, stack: Node, counted: int = 0) -> list[Candidate]:
        """The most that each price buys. `counted` is how many of the stack are themselves new."""
        groups = [probe(opening.parent, group) for group in opening.place.groups]
        room, step, had = _room_for([stack, *groups]), stack.option.step, stack.count
        by_price: dict[Decimal, int] = {}
        # A squad grows to twice its size at most, though its data may set no end.
        doubling = max(_FEW, sum(each.count for each in opening.parent.children))
        for count in range(step, min(room, doubling, MOST_COPIES - counted) + 1, step):
            self._editor.set_count(stack, had + count)
            price = cost_with_options(self._line) - self._cost
            if price > self._budget or _breaks_a_cap(stack):
                break
            by_price[price] = counted + count
        self._editor.set_count(stack, had)
        self._estimates_left -= len(by_price) // 4  # a number costs less to change than an option to add
        return [self._candidate(opening, stack, count, price, False) for price, count in by_price.items() if price > 0]

    def _new(self, opening: _Opening) -> list[Candidate]:
        parent, place = opening.parent, opening.place
        full = [view for group in place.groups if _room_for([view := probe(parent, group)]) < 1]
        old = full[-1].children[0] if full and len(full[-1].children) == 1 else None
        if _room_for([offered(parent, place)]) < 1 or (full and (opening.boxes or not old or not _can_go(old))):
            return []
        count = min(MOST_COPIES, int(span_of(offered(parent, place))[0]) or place.option.step)
        refund = cost_with_options(old) if old else 0
        node = self._editor.add(parent, place.key, count)
        make_choices(self._editor, node)
        price, found = self._price() - refund, []
        if 0 < price <= self._budget and (old or not _breaks_a_cap(node)):
            self._prices[price] += 1
            found.append(self._candidate(opening, node, count, price, bool(old)))
            if not old and _comes_in_numbers(node):
                found += self._more(opening, node, count)
        elif not price and not old and len(opening.boxes) < _BOXES_OPENED:
            boxes = (*opening.boxes, place.key)
            found += self._priced([_Opening(node, inner, opening.pick, boxes) for inner in self._shown(node)])
        self._editor.set_count(node, 0)
        return found


def _comes_in_numbers(pick: Node) -> bool:
    """Data often sets no most on gear, though nobody wants five helmets."""
    return pick.option.type == "model" or _room_for([pick]) < MOST_COPIES


def _contents(option: Option) -> Iterator[Option]:
    """Itself and the nearest of what it can hold."""
    waiting = [option]
    for each in waiting:
        yield each
        waiting += each.members[: _CONTENTS_READ - len(waiting)]


def _breaks_a_cap(pick: Node) -> bool:
    holders = [each for each in pick.upwards() if each.kind == SELECTION]
    groups = [probe(each.parent, group) for each in holders if each.parent for group in each.place.groups]
    return any(b.constraint.is_most and b.excess > 0 for node in (*holders, *groups) for b in bounds_of(node))


def _can_go(pick: Node) -> bool:
    """Whether it can make way for a dearer one, with nothing lost that the player chose or wrote inside it."""
    inside = pick.selections()
    is_written_on = any(each.nickname or each.note for each in (pick, *inside))
    return pick.count == 1 and not is_written_on and all(_is_compulsory(each) for each in inside)


def _is_compulsory(pick: Node) -> bool:
    return any(bound.excess == 0 for bound in bounds_of(pick, only_least=True))
