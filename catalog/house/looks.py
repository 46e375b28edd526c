"""A roster with house rules behind the `Look` protocol."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property

from catalog.house import sentences as say
from catalog.house.attaching import house_joins, with_attachments, with_house_hosts, with_may_lead
from catalog.house.changing import changed_unit
from catalog.house.dressing import Dresser
from catalog.house.forces import with_house_units
from catalog.house.keys import OWN_UNIT, is_house_key, pack_of
from catalog.house.options import with_house_options
from catalog.house.own_units import own_unit
from catalog.house.packs import PackLook
from catalog.house.searching import Hit, listed_units, merged
from catalog.rules.choices import Choices, Selection
from catalog.rules.counters import Counter
from catalog.rules.force import Finding, Force, ForceUnit
from catalog.rules.items import Item
from catalog.rules.names import fold
from catalog.rules.numbers import ZERO
from catalog.rules.overlay import with_changes
from catalog.rules.protocol import OTHERS, ForceKind, ForceSection, Heading, Line, Look, OpenUnit, Rules
from catalog.rules.shown_options import OptionGroup
from catalog.rules.unit_search import Armoury, Found, Offer, Search


class HouseLook:
    """`games` is the engine's look at the roster less its house lines. `packs` are by slug."""

    def __init__(
        self, game: Rules, choices: Choices, games: Look, packs: Mapping[str, PackLook], dresser: Dresser
    ) -> None:
        self._game, self._choices, self._games, self._packs, self._dresser = game, choices, games, packs, dresser
        self._house_lines = {each.line: each for each in choices.selections if is_house_key(each.key)}
        self._places = {each.line: place for place, each in enumerate(choices.selections)}

    def _force_of(self, chosen: Selection) -> ForceSection:
        sections = self._games.sections()
        return next((each for each in sections if each.line == chosen.force), sections[0])

    @cached_property
    def _added(self) -> dict[int, ForceUnit]:
        """By line, and in the player's order. What is absent cannot be opened."""
        units = {unit.line: unit for pack in self._packs.values() for unit in pack.units()}
        own = (each for each in self._house_lines.values() if each.changes.house and each.changes.house.unit)
        units |= {each.line: own_unit(each, self._dresser) for each in own}
        units = {line: with_may_lead(unit, self._games.force) for line, unit in units.items()}
        has_forces = bool(self._games.force.forces)
        return {
            line: replace(units[line], detachment=self._force_of(chosen).name if has_forces else "")
            for line, chosen in self._house_lines.items()
            if line in units
        }

    @cached_property
    def force(self) -> Force:
        games = self._games.force
        units = {unit.line: unit for unit in games.units if unit.line} | self._added
        findings = [finding for pack in self._packs.values() for finding in pack.findings()]
        findings += self._lost()
        changed = {}
        for chosen in self._choices.selections:
            if chosen.changes.house and chosen.key != OWN_UNIT and chosen.line in units:
                changed[chosen.line], warnings = changed_unit(units[chosen.line], chosen.changes.house, self._dresser)
                findings += warnings
        added = [changed.pop(line, unit) for line, unit in self._added.items()]
        force = with_house_units(games, changed, added, findings, self._places)
        return self._corrected(with_attachments(force, house_joins(self._choices)))

    def _corrected(self, force: Force) -> Force:
        """A datasheet's models and wounds may be corrected. The game has done that for its own units."""
        lines = {line: each.changes for line, each in self._house_lines.items() if each.changes.corrections}
        changes = {place: lines[unit.line] for place, unit in enumerate(force.units) if unit.line in lines}
        return with_changes(force, changes) if force.has_datasheets else force

    def _lost(self) -> Iterator[Finding]:
        titles = {use.slug: use.title for use in self._choices.packs}
        for line, chosen in self._house_lines.items():
            if line not in self._added:
                slug, name = pack_of(chosen.key)[0], _label_of(chosen)
                pack = titles.get(slug) or say.A_PACK()
                if slug in self._packs:
                    yield Finding("unknown-choice", say.UNIT_GONE(pack=pack, name=name), chosen.key, line=line)
                else:
                    yield Finding("unknown-choice", say.PACK_GONE(pack=pack, name=name), chosen.key, line=line)

    def sections(self) -> tuple[ForceSection, ...]:
        return self._sections

    @cached_property
    def _sections(self) -> tuple[ForceSection, ...]:
        units = {unit.line: unit for unit in self.force.units if unit.line}
        sections = [self._section(section, units) for section in self._games.sections()]
        if counters := [counter for pack in self._packs.values() for counter in pack.counters()]:
            sections[0] = replace(sections[0], counters=(*sections[0].counters, *counters))
        return tuple(sections)

    def _section(self, section: ForceSection, units: Mapping[int, ForceUnit]) -> ForceSection:
        headings = [
            replace(each, lines=tuple(replace(line, unit=units.get(line.unit.line, line.unit)) for line in each.lines))
            for each in section.headings
        ]
        for chosen in self._house_lines.values():
            if self._force_of(chosen).line == section.line:
                _put_under_its_heading(
                    self._line(chosen, units), headings, self._dresser.shape().headings, self._places
                )
        more = sum((each.subtotal or ZERO for each in headings), ZERO)
        more -= sum((each.subtotal or ZERO for each in section.headings), ZERO)
        return replace(section, headings=tuple(headings), total=None if section.total is None else section.total + more)

    def _line(self, chosen: Selection, units: Mapping[int, ForceUnit]) -> Line:
        if chosen.line not in units:
            return Line(ForceUnit(_label_of(chosen), count=chosen.count, is_unit=False, line=chosen.line), is_lost=True)
        slug, key = pack_of(chosen.key)
        listed = self._packs[slug].rules.unit_list if slug else None
        return Line(units[chosen.line], has_options=bool(listed and listed.by_key[key].groups))

    def usual_force(self, wanted: int = 0) -> int:
        return self._games.usual_force(wanted)

    def find(self, search: Search) -> Found:
        found = self._games.find(search)
        more = {key: unit for pack in self._packs.values() for key, unit in pack.find(search, found).items()}
        if not more or found.shelf or (not search.query and self._awaits_its_leader(search.force)):
            return found
        headings = {role: self._dresser.heading(role) for role in {unit.role for unit in more.values()}}
        packs = [Hit(key, headings[unit.role], unit) for key, unit in more.items()]
        return replace(found, keys=merged(self._hits(found, search.force), packs, search.sort, self._dresser.columns))

    def _awaits_its_leader(self, force: int) -> bool:
        """An inner force, such as a regiment, whose one leader comes first and must be the game's own."""
        into = self.usual_force(force)
        inner = (each for each in self._games.sections() if each.line == into and each.depth)
        counters = (heading.counter for section in inner for heading in section.headings)
        return any(each.least == each.most == 1 and not each.count for each in counters)

    def _hits(self, found: Found, force: int) -> list[Hit]:
        """A community game keeps its offers, and an authored one prices them afresh for each roster."""
        if listed := listed_units(self._game):
            others = self._dresser.heading("")
            return [Hit(key, listed[key].role or others, listed[key]) for key in found.keys]
        return [Hit(each.unit.key, each.heading, each.unit) for each in self._games.offers(found.keys, force)]

    def offers(self, keys: Sequence[str], force: int = 0) -> tuple[Offer, ...]:
        found = list(self._games.offers([key for key in keys if not is_house_key(key)], force))
        for slug, pack in self._packs.items():
            own = [key for of, key in map(pack_of, keys) if of == slug]
            found += (self._counted_in(offer, force) for offer in pack.offers(own))
        by_key = {offer.unit.key: offer for offer in found}
        return tuple(by_key[key] for key in keys if key in by_key)

    def _counted_in(self, offer: Offer, force: int) -> Offer:
        """With the copies that are in that force."""
        into = self.usual_force(force)
        lines = (each for each in self._house_lines.values() if (each.key, each.force) == (offer.unit.key, into))
        return replace(offer, count=sum(each.count for each in lines))

    def armoury(self, key: str, force: int = 0) -> Armoury:
        slug, own = pack_of(key)
        if slug not in self._packs:
            return self._games.armoury(key, force)
        found = self._packs[slug].look.armoury(own)
        dressed = self._dresser.pack_unit(ForceUnit("", weapons=tuple(weapon for weapon, _ in found.weapons)))
        return replace(found, weapons=tuple(zip(dressed.weapons, (price for _, price in found.weapons), strict=True)))

    def extra_offers(self) -> tuple[Offer, ...]:
        return (*self._games.extra_offers(), *(each for pack in self._packs.values() for each in pack.extra_offers()))

    def open_unit(self, line: int) -> OpenUnit:
        opened = self._opened(line)
        if house := next((each.changes.house for each in self._choices.selections if each.line == line), None):
            opened = with_house_options(opened, house, self._dresser)
        return with_house_hosts(opened, line, house_joins(self._choices), self.force)

    def _opened(self, line: int) -> OpenUnit:
        chosen = self._house_lines.get(line)
        if chosen is None:
            return self._games.open_unit(line)
        slug = pack_of(chosen.key)[0]
        opened = self._packs[slug].look.open_unit(line) if slug and line in self._added else OpenUnit(())
        others = (each for each in self._games.sections() if each is not self._force_of(chosen) and not each.is_lost)
        return replace(opened, can_move_to=tuple(each.line for each in others if each.line))

    def items(self, line: int) -> tuple[Item, ...]:
        """A house price is for the whole unit, so the line itself bears it."""
        unit, currency = self.force.unit_on(line), self.force.currency
        chosen = next((each for each in self._choices.selections if each.line == line), None)
        if unit is None or chosen is None:
            return ()
        own, *picks = self._items_as_given(chosen, unit)
        if chosen.changes.house and chosen.changes.house.price is not None and unit.total is not None:
            own, *picks = (
                replace(each, costs=tuple(cost for cost in each.costs if cost[0] != currency)) for each in (own, *picks)
            )
            own = replace(own, costs=((currency, unit.total), *own.costs))
        return own, *picks

    def _items_as_given(self, chosen: Selection, unit: ForceUnit) -> Sequence[Item]:
        """A pack's prices are in the game's currency, whatever it calls its own."""
        if not is_house_key(chosen.key):
            return self._games.items(chosen.line)
        if not (slug := pack_of(chosen.key)[0]):
            return [Item(chosen.key, unit.name, unit.count)]
        currency, items = self.force.currency, self._packs[slug].look.items(chosen.line)
        return [replace(each, costs=tuple((currency, cost) for _, cost in each.costs if currency)) for each in items]

    def questions(self) -> tuple[tuple[int, OptionGroup], ...]:
        return self._games.questions()

    def force_kinds(self, faction: str = "") -> tuple[ForceKind, ...]:
        return self._games.force_kinds(faction)


def _label_of(chosen: Selection) -> str:
    return chosen.label or pack_of(chosen.key)[1] or chosen.key


def _put_under_its_heading(line: Line, headings: list[Heading], order: Sequence[str], ranks: Mapping[int, int]) -> None:
    """A heading that is not shown yet takes its place in the game's `order`. `ranks` are the player's, by line."""
    name = line.unit.role or (OTHERS if any(each.counter.name for each in headings) else "")
    for place, heading in enumerate(headings):
        if fold(heading.counter.name) == fold(name) and not heading.is_setup:
            lines = list(heading.lines)
            below = (at for at, each in enumerate(lines) if ranks.get(each.unit.line, 0) > ranks[line.unit.line])
            lines.insert(next(below, len(lines)), line)
            headings[place] = replace(heading, lines=tuple(lines))
            return
    later = order[order.index(name) + 1 :] if name in order else ()
    places = (place for place, heading in enumerate(headings) if heading.counter.name in later)
    headings.insert(next(places, len(headings)), Heading(Counter(name, 0), (line,)))
