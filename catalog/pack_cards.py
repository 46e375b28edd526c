"""A pack by itself goes in; its units come out as they will look in its game, with what its author should mend."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from django.utils.translation import gettext

from catalog.datasets.presenting import presentation_of
from catalog.house.dressing import Dresser
from catalog.house.factions import namesake
from catalog.house.rules import HouseRules
from catalog.house.searching import listed_units
from catalog.house.shapes import Shape, interleaved
from catalog.models import Game, Revision
from catalog.registry import rules_of
from catalog.revisions import current_revision, with_current
from catalog.rules.force import Force
from catalog.rules.game_parts import Faction
from catalog.rules.names import fold
from catalog.rules.protocol import Rules

_FACTIONS_TRIED = 3


@dataclass(frozen=True)
class _Extended:
    revision: Revision
    rules: HouseRules
    faction: Faction | None  # the first that the pack names


def _game_of(pack: Rules) -> _Extended | None:
    """None for a game, and for a pack whose game is gone."""
    extends = Game.objects.filter(slug=pack.slug).values("extends")
    game = with_current(Game.objects.filter(slug__in=extends)).first()
    if game is None:
        return None
    revision = current_revision(game)
    rules = rules_of(revision)
    named = (namesake(each, rules.factions) for each in pack.factions.values())
    return _Extended(revision, rules, next(filter(None, named), None))


def shape_for(rules: HouseRules, faction: Faction | None) -> Shape:
    """A community game's is a faction's. With none given, it is the fullest of a few, with all of their headings."""
    if faction or not (rules.opens_by_faction and rules.factions):
        return rules.shape(faction.key if faction else "")
    keys = list(rules.factions)
    spread = (keys[len(keys) * place // (_FACTIONS_TRIED + 1)] for place in range(1, _FACTIONS_TRIED + 1))
    shapes = sorted(map(rules.shape, spread), key=lambda each: (not each.stats, not each.weapons, -len(each.headings)))
    return replace(shapes[0], headings=interleaved(each.headings for each in shapes))


def as_in_its_game(pack: Rules, force: Force) -> Force:
    """`force` has units of `pack` alone, such as its deck. A game's own comes back as it is."""
    if (game := _game_of(pack)) is None:
        return force
    rules = game.rules
    force = replace(
        force,
        currency=rules.currency,
        theme=rules.theme,
        datasheets=rules.has_datasheets,
        presentation=presentation_of(game.revision),
    )
    columns = rules.reference.columns if rules.reference else ()
    dresser = Dresser(force, columns, lambda: shape_for(rules, game.faction))
    factions = {key: namesake(each, rules.factions) or each for key, each in pack.factions.items()}
    units = (replace(dresser.pack_unit(u), faction=factions.get(u.faction.key, u.faction)) for u in force.units)
    return replace(force, units=tuple(units), faction=factions.get(force.faction.key, force.faction))


def pack_cautions(pack: Rules) -> Iterator[str]:
    """Where it differs from its game. It may still be saved and used."""
    if (game := _game_of(pack)) is None:
        return
    shape, title = shape_for(game.rules, game.faction), game.rules.title
    for column in pack.reference.columns if pack.reference else ():
        if column.name not in shape.columns(for_weapons=column.for_weapons):
            message = gettext("%(game)s has no stat column “%(name)s”, so cards show it after the game’s own.")
            yield message % {"game": title, "name": column.name}
    headings, is_by_faction = set(map(fold, shape.headings)), game.rules.opens_by_faction
    for name in dict.fromkeys(unit.role for unit in listed_units(pack).values()):
        if name and fold(name) not in headings:
            message = gettext("We found no heading “%(name)s” in %(game)s, so those units may stand by themselves.")
            yield message % {"game": game.faction.name if game.faction and is_by_faction else title, "name": name}
    for faction in pack.factions.values():
        if game.rules.factions and not namesake(faction, game.rules.factions):
            message = gettext("%(game)s has no faction “%(name)s”, so any roster may take its units.")
            yield message % {"game": title, "name": faction.name}
    if pack.currency and not game.rules.currency:
        yield gettext("%(game)s has no points, so this pack’s costs do not count.") % {"game": title}
    elif pack.currency != game.rules.currency:
        message = gettext("%(game)s counts costs in %(currency)s, and takes this pack’s costs as that.")
        yield message % {"game": title, "currency": game.rules.currency}
    if pack.scenarios:
        yield gettext("A roster plays its game’s scenarios, so this pack’s are not used.")
