"""A community game behind the `ListBuilder` protocol."""

import threading
from collections.abc import Collection
from dataclasses import replace
from decimal import Decimal
from math import ceil

from cachetools import LRUCache, cached

from catalog.engines.community.lists.building import Building, as_new, usual_force
from catalog.engines.community.lists.listed.equipping import Outfitter
from catalog.engines.community.lists.listed.lexicon import CommunityLexicon, roots_of
from catalog.engines.community.lists.listed.placing import Placing
from catalog.engines.community.lists.listed.reach import Reach
from catalog.engines.community.nodes import Node
from catalog.engines.community.rules import CommunityRules
from catalog.engines.community.sizes import priced_size
from catalog.engines.community.stacking import can_stack
from catalog.engines.community.trees import Tree
from catalog.engines.community.units import presentation_in
from catalog.engines.community.values import cost_of, cost_with_options, is_hidden
from catalog.lists.apps import sentences as say
from catalog.lists.apps.listed import Carried, ListedArmy, ListedForce, ListedUnit
from catalog.lists.apps.report import Report, shortened
from catalog.lists.apps.vocabulary import Vocabulary
from catalog.rules.choices import Choices
from catalog.rules.errors import MAX_MODELS, InputError
from catalog.rules.numbers import ZERO

_FACTIONS_KEPT = 1000
_STEPS_TO_THE_USUAL_LIMIT = 8
_PRICE_DRIFT = Decimal("0.25")  # how far a price may have moved, for a name that is only near to be trusted


@cached(LRUCache(_FACTIONS_KEPT), key=lambda rules, faction: (rules.edition, faction), lock=threading.Lock())
def _unit_keys(rules: CommunityRules, faction: str) -> frozenset[str]:
    with rules.system.scratch_copy() as system:
        book = system.book(faction)
        return frozenset(Vocabulary.of(place.option.name for place in roots_of(book)).spellings if book else ())


class CommunityListBuilder:
    def __init__(self, rules: CommunityRules) -> None:
        self._rules, self._reach = rules, Reach()
        self._lexicons: dict[str, CommunityLexicon] = {}

    def unit_keys(self, faction: str) -> Collection[str]:
        return _unit_keys(self._rules, faction)

    def lexicon(self, faction: str) -> CommunityLexicon:
        if faction not in self._lexicons:
            book = self._rules.system.book(faction)
            assert book, "each of a game's factions has a file"
            self._lexicons[faction] = CommunityLexicon(self._rules, book, self._reach)
        return self._lexicons[faction]

    def build(self, army: ListedArmy, report: Report) -> Choices:
        return _Build(self, self._rules, self._reach, army, report).choices()

    def outline(self, choices: Choices) -> dict[int, Carried]:
        tree = Tree(self._rules.system, choices)
        forces = {key: Carried(" ".join(force.option.name.split())) for key, force in tree.forces.items()}
        return forces | {key: _carried(line) for key, line in tree.lines.items()}


def _carried(node: Node) -> Carried:
    option = node.option
    return Carried(
        name=" ".join(option.name.split()),
        count=node.count,
        parts=tuple(map(_carried, node.children)),
        is_model=option.type == "model",
        only_holds=bool(node.children) and not (option.priced_in or option.infos),
        is_hidden=is_hidden(node),
        groups=tuple(group.option.name for group in node.place.groups),
        cost=cost_with_options(node) if option.priced_in else ZERO,
        nickname=node.nickname,
        note=node.note,
    )


class _Build:
    def __init__(
        self, builder: CommunityListBuilder, rules: CommunityRules, reach: Reach, army: ListedArmy, report: Report
    ) -> None:
        self._builder, self._rules, self._army, self._report = builder, rules, army, report
        self._building = building = Building(rules, army.faction)
        self._placing = Placing(building, usual_force(rules, army.faction))
        presentation = presentation_in(building.tree.book, rules.manifest.presentation)
        self._outfitter = Outfitter(building.editor, reach, presentation, report)
        self._forces: list[tuple[ListedForce, Node]] = []
        self._copies = 0

    def choices(self) -> Choices:
        building, entries = self._building, self._first_force_first()
        has_bullets = any(unit.bullet for unit in self._army.units)
        for entry in entries:
            if isinstance(entry, ListedUnit):
                self._add_unit(entry, leads_bullets=has_bullets and not entry.bullet)
            else:
                self._add_force(entry)
        self._placing.current_force()  # which a list of no units has too
        named = set(self._outfitter.picked)
        for pick in (pick for pick in self._outfitter.picked if pick.number):
            building.editor.give_way_to(pick, keep=named)
        self._settle()
        for listed, force in self._forces:
            listed.cost = cost_of(force, building.tree.book.main_currency)
        return self._with_limits()

    def _first_force_first(self) -> list[ListedUnit | ListedForce]:
        """An app may name a setting above the kind of force that it is chosen in."""
        entries = self._army.entries
        for place, entry in enumerate(entries):
            if isinstance(entry, ListedForce) and self._placing.may_be_outermost(entry):
                return [entry, *entries[:place], *entries[place + 1 :]]
            if isinstance(entry, ListedUnit) and not entry.is_setting:
                break
        return entries

    def _add_force(self, listed: ListedForce) -> None:
        if not listed.key:
            self._placing.end_inner_force()
        elif force := self._placing.start_force(listed):
            force.nickname, force.note = listed.nickname, listed.note
            self._forces.append((listed, force))
        else:
            self._report.doubt(listed.number, say.NO_FORCE(name=listed.words))

    def _add_unit(self, listed: ListedUnit, *, leads_bullets: bool) -> None:
        building = self._building
        lexicon = self._builder.lexicon(self._placing.current_force().book.id)
        if listed.key not in lexicon.units:  # the force that it was listed in could not be made
            self._report.doubt(listed.number, say.NO_FORCE(name=listed.words))
            return
        force, place = self._placing.place(listed, lexicon.places_of(listed.key), leads_bullets=leads_bullets)
        unit = building.add(force, place, 1)
        unit.nickname, unit.note = listed.nickname, listed.note
        copies = (listed.count or 1) if listed.exact else self._outfitter.equip(unit, listed)
        self._copies += copies * (not listed.is_setting)
        if self._copies > MAX_MODELS:
            raise InputError(say.TOO_MANY(number=listed.number, most=MAX_MODELS))
        if listed.is_loose and not self._is_borne_out(listed, unit, copies):
            problem = say.NO_SUCH_UNIT(faction=force.book.name, words=shortened(listed.words))
            self._report.unread(listed.number)
            self._report.doubt(listed.number, problem, listed.words, lexicon.units.nearest(listed.words))
            building.drop([unit])
        elif can_stack(unit):
            building.editor.set_count(unit, copies)
            listed.lines = [unit.id]
        else:
            listed.lines = [unit.id, *(building.editor.duplicate(unit).id for _ in range(copies - 1))]

    def _is_borne_out(self, listed: ListedUnit, unit: Node, copies: int) -> bool:
        """A name that is only near a unit's is taken for it if its price is near too."""
        ours, stated = cost_with_options(unit) * copies, listed.price or ZERO
        is_near = abs(ours - stated) <= stated * _PRICE_DRIFT
        if is_near:
            remark = say.TAKEN_AS(number=listed.number, words=listed.words, name=unit.option.name.strip())
            self._report.remark(listed.number, remark)
        return is_near

    def _settle(self) -> None:
        """The data may add lines that follow from others. A list gains none that costs points."""
        building = self._building
        building.drop_unnamed_purchases()
        before = set(building.tree.lines)
        building.editor.settle()
        added = [line for key, line in building.tree.lines.items() if key not in before]
        building.drop(line for line in added if cost_with_options(line) > 0)

    def _with_limits(self) -> Choices:
        """A list that names no size of battle is for the smallest that holds its limit, or else its total."""
        army, tree = self._army, self._building.tree
        limits = self._building.usual_limits()
        usual = limits.pop(tree.book.main_currency, None)
        headers = Choices(faction=army.faction, limit=army.limit or usual, limits=tuple(limits.items()))
        choices = as_new(headers, self._building.editor.choices())
        size = priced_size(tree)
        is_chosen = any(unit.is_setting and self._names_a_size(unit, size) for unit in army.units)
        if is_chosen:
            return choices
        total = army.total or sum((cost_with_options(line) for line in tree.lines.values()), ZERO)
        sized = as_new(choices, self._rules.sized(replace(choices, limit=army.limit or total or size)))
        limit = army.limit or priced_size(Tree(tree.system, replace(sized, limit=None)))
        return replace(sized, limit=limit or self._limit_near(total, usual))

    def _limit_near(self, total: Decimal, usual: Decimal | None) -> Decimal | None:
        """The game's usual limit would misjudge the shares of points in a list for a smaller or larger game."""
        if not usual or not total or self._army.has_no_limit:
            return usual
        step = usual / _STEPS_TO_THE_USUAL_LIMIT
        limit = ceil(total / step) * step
        if limit != usual:
            self._report.remark(self._army.total_number, say.LIMIT_ASSUMED(limit=limit))
        return limit

    def _names_a_size(self, listed: ListedUnit, size: Decimal | None) -> bool:
        names = (
            self._builder.lexicon(self._army.faction).settings.spellings.get(part.key, "") for part in listed.parts
        )
        return size is not None and any(str(int(size)) in name.replace(",", "") for name in names)
