"""One pack on one roster: its units as they stand in the game, and what its own limits say of them."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property

from catalog.house import sentences as say
from catalog.house.dressing import Dresser
from catalog.house.factions import is_named_by, namesake
from catalog.house.keys import lines_of_pack, pack_key
from catalog.house.searching import listed_units
from catalog.rules.choices import Choices
from catalog.rules.counters import Counter
from catalog.rules.force import Finding, ForceUnit
from catalog.rules.game_parts import Faction
from catalog.rules.names import fold
from catalog.rules.protocol import Look, Rules
from catalog.rules.sentences import any_of
from catalog.rules.unit_search import Found, Offer, Search

# These are about a whole roster, of which the pack sees only its own part.
_NOT_THE_PACKS = ("empty", "over-limit", "mixed-factions", "no-side")


def own_choices(choices: Choices, slug: str) -> Choices:
    return Choices(limit=choices.limit, selections=lines_of_pack(choices, slug))


class PackLook:
    def __init__(self, rules: Rules, game: Rules, choices: Choices, dresser: Dresser) -> None:
        self.rules, self._game, self._dresser = rules, game, dresser
        self._choices = replace(own_choices(choices, rules.slug), limit=dresser.force.limit)
        self._faction_keys = {each.line: each.catalogue for each in choices.forces}

    @cached_property
    def look(self) -> Look:
        """Its conditions and limits may ask for the roster's faction."""
        own = (key for key, each in self.rules.factions.items() if is_named_by(self._dresser.force.faction, each))
        return self.rules.look(replace(self._choices, faction=next(own, "")))

    @cached_property
    def _namesakes(self) -> dict[str, Faction]:
        """The game's factions, by the keys of its own."""
        found = ((key, namesake(each, self._game.factions)) for key, each in self.rules.factions.items())
        return {key: faction for key, faction in found if faction}

    def _kept_from(self, faction: Faction | None, key: str) -> Sequence[Faction]:
        """The factions that the unit is for, if that one of the game's may not take it."""
        kept_for = self.rules.unit_list.factions_of(key) if self.rules.unit_list and faction else ()
        may_take = (each.key not in self._namesakes or (faction and is_named_by(faction, each)) for each in kept_for)
        return () if any(may_take) else kept_for

    def _in_game(self, unit: ForceUnit) -> ForceUnit:
        own = self._dresser.force.faction
        is_rosters = own.key and (self._game.one_faction or self._game.has_forces or not unit.faction.key)
        return replace(
            self._dresser.pack_unit(unit),
            key=pack_key(self.rules.slug, unit.key),
            faction=own if is_rosters else self._namesakes.get(unit.faction.key, unit.faction),
            house_mark=say.FROM_PACK(pack=self.rules.title),
        )

    def units(self) -> list[ForceUnit]:
        return list(map(self._in_game, self.look.force.units)) if self._choices.selections else []

    def findings(self) -> Iterator[Finding]:
        """A pack that is on for its cards alone asks nothing of the roster."""
        if not self._choices.selections:
            return
        pack, barred = self.rules.title, list(self._for_other_factions())
        told = {each.entry for each in barred}
        for finding in self.look.force.findings:
            entry = finding.entry and pack_key(self.rules.slug, finding.entry)
            if finding.code not in _NOT_THE_PACKS and not (finding.code == "not-allowed" and entry in told):
                yield replace(finding, message=say.IN_PACK(pack=pack, problem=finding.message), entry=entry)
        yield from barred

    def _for_other_factions(self) -> Iterator[Finding]:
        """Where a roster has forces, each is of its own faction."""
        rosters = self._dresser.force.faction.key if self._game.one_faction else ""
        forces = {each.line: each.force for each in self._choices.selections}
        for unit in self.look.force.units:
            faction = self._game.factions.get(self._faction_keys.get(forces[unit.line], rosters))
            if kept_for := self._kept_from(faction, unit.key):
                names = any_of([each.name for each in kept_for])
                message = say.OTHER_FACTION(pack=self.rules.title, name=unit.title, faction=names)
                yield Finding("not-allowed", message, pack_key(self.rules.slug, unit.key), line=unit.line)

    def counters(self) -> list[Counter]:
        """Those of its own limits, once the roster has something of it."""
        if not self._choices.selections:
            return []
        (section,) = self.look.sections()
        counters = (*(each.counter for each in section.headings), *section.counters)
        shown = (each for each in counters if str(each) and (each.count or not each.is_met))
        return [replace(each, name=say.IN_PACK(pack=self.rules.title, problem=each.name)) for each in shown]

    def find(self, search: Search, games: Found) -> dict[str, ForceUnit]:
        """Its units as they come, by their keys in the roster, under the filters that the game's search took."""
        faction, keyword = self._game.factions.get(games.faction), fold(games.keywords.get(search.keyword, ""))
        listed = listed_units(self.rules)
        keys = (key for key in self.look.find(Search(search.query)).keys if not self._kept_from(faction, key))
        wanted = (key for key in keys if not keyword or keyword in map(fold, listed[key].keywords))
        return {pack_key(self.rules.slug, key): listed[key] for key in wanted}

    def offers(self, keys: Sequence[str]) -> list[Offer]:
        return list(map(self._offered, self.look.offers(keys))) if keys else []

    def extra_offers(self) -> list[Offer]:
        return list(map(self._offered, self.look.extra_offers()))

    def _offered(self, offer: Offer) -> Offer:
        unit = self._in_game(offer.unit)
        heading = self._dresser.heading(offer.unit.role) if unit.is_unit else offer.heading
        return replace(offer, unit=unit, heading=heading, remark=str(unit.house_mark))
