"""Options as somebody typed them go in; they come out checked, spelled as the game does, and with its defaults."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from django.utils.translation import gettext

from armybuilder.printing.paper.job import SIZES, Options
from catalog.rules.errors import InputError
from catalog.rules.figures import countable_columns
from catalog.rules.force import Force
from catalog.rules.names import fold, nearest, spellings
from catalog.rules.printouts import PACK_PARTS
from catalog.rules.themes import THEMES

REFERENCE_CARDS = "reference-cards"
# A presentation does not name reference cards: a roster that has any wants them.
_AFTER_CARDS = PACK_PARTS.index("cards") + 1
PARTS = (*PACK_PARTS[:_AFTER_CARDS], REFERENCE_CARDS, *PACK_PARTS[_AFTER_CARDS:])
MOST_BLANKS = 90


def unit_names(forces: Iterable[Force]) -> list[str]:
    """Each name, which stands for all that bear it, and after it those of them that have a nickname."""
    titles: dict[str, list[str]] = {}
    for unit in (unit for force in forces for unit in force.units if unit.is_unit):
        titles.setdefault(unit.name, [unit.name]).append(unit.title)
    return list(dict.fromkeys(title for own in titles.values() for title in own))


def usual_size(force: Force) -> str:
    """Of its cards. With none, they take the size that suits their content."""
    if force.presentation.card_size in SIZES:
        return force.presentation.card_size
    return "" if force.has_datasheets else "poker"


def settled(options: Options, kind: str, forces: Sequence[Force]) -> Options:
    force = forces[0]
    parts = _parts(options.parts)
    if parts and kind != "pack":
        raise InputError(gettext("Only a pack has parts to choose, and this prints “%(kind)s”.") % {"kind": kind})
    has_cards = kind == "cards" or (kind == "pack" and "cards" in (parts or force.presentation.parts or PARTS))
    if options.only and not has_cards:
        raise InputError(gettext("One unit's cards need a print that has cards: “cards”, or a pack with that part."))
    if options.blanks and not has_cards:
        raise InputError(gettext("Blank cards need a print that has cards: “cards”, or a pack with that part."))
    if not 0 <= options.blanks <= MOST_BLANKS:
        raise InputError(gettext("The number of blank cards must be from 0 to %(most)s.") % {"most": MOST_BLANKS})
    return replace(
        options,
        size=options.size or usual_size(force),
        theme=_theme(options.theme) if options.theme else force.theme,
        wounds=_wounds(options.wounds, force) if options.wounds else "",
        parts=parts,
        only=_units(options.only, forces),
    )


def _one_of(typed: str, names: Iterable[str], refusal: str) -> str:
    known = list(names)
    if typed in known:
        return typed
    by_fold: Mapping[str, str] = {fold(name): name for name in known}
    for spelling in spellings(fold(typed)):
        if spelling in by_fold:
            return by_fold[spelling]
    shown = typed if len(typed) <= 100 else typed[:100] + "…"
    raise InputError(f"{refusal % {'name': shown}} {nearest(typed, known)}")


def _theme(typed: str) -> str:
    return _one_of(typed, THEMES, gettext("There is no theme called “%(name)s”."))


def _parts(typed: Iterable[str]) -> tuple[str, ...]:
    """Each may be a list with commas. A pack keeps its own order."""
    names = (name.strip() for each in typed for name in each.split(","))
    chosen = {_one_of(name, PARTS, gettext("There is no part called “%(name)s”.")) for name in names if name}
    return tuple(part for part in PARTS if part in chosen)


def _wounds(typed: str, force: Force) -> str:
    if not force.has_datasheets:
        refusal = gettext("%(game)s has its own boxes to tick, so it has no wounds column to choose.")
        raise InputError(refusal % {"game": force.game_title})
    return _one_of(typed, countable_columns(force), gettext("There is no column of whole numbers called “%(name)s”."))


def _units(typed: Iterable[str], forces: Sequence[Force]) -> tuple[str, ...]:
    """A nickname will do, and so will an option that has a card of its own."""
    units = [unit for force in forces for unit in force.units if unit.is_unit or unit.rules or unit.weapons]
    names = dict.fromkeys(name for unit in units for name in (unit.name, unit.nickname, unit.title) if name)
    refusal = gettext("There is no unit in this list called “%(name)s”.")
    return tuple(dict.fromkeys(_one_of(name, names, refusal) for name in typed))
