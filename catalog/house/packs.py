"""One pack on one roster: its units as they stand in the game, and what its own limits say of them."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property

from catalog.house import sentences as say
from catalog.house.dressing import Dresser
from catalog.house.keys import lines_of_pack, pack_key
from catalog.rules.choices import Choices
from catalog.rules.force import Finding, ForceUnit
from catalog.rules.game_parts import Faction
from catalog.rules.names import fold
from catalog.rules.protocol import Look, Rules
from catalog.rules.unit_search import Offer, Search

# These are about a whole roster, of which the pack sees only its own part.
_NOT_THE_PACKS = ("empty", "over-limit", "mixed-factions", "no-side")


def own_choices(choices: Choices, slug: str) -> Choices:
    return Choices(limit=choices.limit, selections=lines_of_pack(choices, slug))


def _short(faction: Faction) -> str:
    return fold(faction.name.rpartition(" - ")[2])


class PackLook:
    """A pack's faction that has the name of one of the game's keeps its units for that one. Any other is for all."""

    def __init__(self, rules: Rules, game: Rules, choices: Choices, dresser: Dresser) -> None:
        self.rules, self._game, self._dresser = rules, game, dresser
        self._choices = replace(own_choices(choices, rules.slug), limit=dresser.force.limit)

    @cached_property
    def look(self) -> Look:
        return self.rules.look(self._choices)

    @cached_property
    def _barred(self) -> set[str]:
        """The keys of its factions that are other factions of the game."""
        own = self._dresser.force.faction
        others = {_short(each) for each in self._game.factions.values()} - {_short(own)}
        is_bound = self._game.one_faction and own.key
        return {key for key, faction in self.rules.factions.items() if is_bound and _short(faction) in others}

    def _in_game(self, unit: ForceUnit) -> ForceUnit:
        force = self._dresser.force
        return replace(
            self._dresser.pack_unit(unit),
            key=pack_key(self.rules.slug, unit.key),
            cost=None if force.total is None else unit.cost,
            faction=force.faction if force.faction.key else unit.faction,
            house_mark=say.FROM_PACK(pack=self.rules.title),
        )

    def units(self) -> list[ForceUnit]:
        return list(map(self._in_game, self.look.force.units))

    def findings(self) -> Iterator[Finding]:
        pack = self.rules.title
        for finding in self.look.force.findings:
            if finding.code not in _NOT_THE_PACKS:
                entry = finding.entry and pack_key(self.rules.slug, finding.entry)
                yield replace(finding, message=say.IN_PACK(pack=pack, problem=finding.message), entry=entry)
        for unit in self.look.force.units:
            if unit.faction.key in self._barred:
                message = say.OTHER_FACTION(pack=pack, name=unit.title, faction=unit.faction.name)
                yield Finding("not-allowed", message, pack_key(self.rules.slug, unit.key), line=unit.line)

    def find(self, search: Search) -> list[str]:
        """The keys of its own, for `offers`."""
        keys = self.look.find(Search(search.query, sort=search.sort)).keys
        if not self._barred:
            return list(keys)
        return [offer.unit.key for offer in self.look.offers(keys) if offer.unit.faction.key not in self._barred]

    def offers(self, keys: Sequence[str]) -> list[Offer]:
        return list(map(self._offered, self.look.offers(keys)))

    def extra_offers(self) -> list[Offer]:
        return list(map(self._offered, self.look.extra_offers()))

    def _offered(self, offer: Offer) -> Offer:
        unit = self._in_game(offer.unit)
        return replace(offer, unit=unit, remark=str(unit.house_mark))
