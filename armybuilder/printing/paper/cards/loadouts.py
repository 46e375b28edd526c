"""A unit's picks go in; they come out told once and briefly, with no brackets inside brackets."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from django.utils.translation import gettext

from catalog.rules.figures import figure_names, member_names
from catalog.rules.force import ForceUnit, Pick
from catalog.rules.names import COUNT_WORDS, fold, times
from catalog.rules.sentences import all_of

_A_MOUTHFUL = 200  # letters
_JOINING_WORDS = {"and", "with", "w", "x", *COUNT_WORDS}
_Member = tuple[str, int, Counter[Pick]]  # its name, how many there are, and what each carries


def _words(name: str) -> set[str]:
    return {word.removesuffix("s") for word in re.findall(r"[^\W\d]+", name.casefold())} - _JOINING_WORDS


def unwrapped(picks: Sequence[Pick]) -> tuple[Pick, ...]:
    """Gear whose name only lists what is in it, as "Sword and shield" does, gives way to that."""
    found: list[Pick] = []
    for pick in picks:
        inner, own = unwrapped(pick.picks), _words(pick.name)
        if own and not pick.is_model and own <= _words(" ".join(each.name for each in inner)):
            found += (replace(each, count=each.count * pick.count) for each in inner)
        else:
            found.append(replace(pick, picks=inner))
    return tuple(found)


def _models(picks: Sequence[Pick], copies: int, *, with_carriers: bool) -> Iterator[tuple[Pick, int]]:
    for pick in picks:
        inner = list(_models(pick.picks, copies * pick.count, with_carriers=with_carriers))
        if pick.is_model and (with_carriers or not inner):
            yield pick, copies * pick.count
        yield from inner


def _gear(picks: Sequence[Pick], models: set[Pick], copies: int = 1) -> Counter[Pick]:
    """Each piece with what was picked for it, short of these models and what they carry."""
    gear = Counter[Pick]()
    for pick in (each for each in picks if each not in models):
        if member_names(pick.picks):
            gear += _gear(pick.picks, models, copies * pick.count)
        else:
            gear[replace(pick, count=1)] += copies * pick.count
    return gear


def members_and_gear(unit: ForceUnit) -> tuple[list[_Member], Counter[Pick]]:
    """Its members, and the gear that is none of theirs. A model that brings others along may be a member too."""
    picks = unwrapped(unit.picks)
    with_carriers = len(member_names(picks)) != (unit.usual_figures or unit.figures)
    counted = list(_models(picks, 1, with_carriers=with_carriers))
    models = {pick for pick, _ in counted}
    return [(pick.name, count, _gear(pick.picks, models)) for pick, count in counted], _gear(picks, models)


def _all_in(picks: Sequence[Pick], copies: int = 1) -> Iterator[str]:
    for pick in picks:
        yield times(copies * pick.count, pick.name)
        yield from _all_in(pick.picks, copies * pick.count)


def piece_in_words(piece: Pick, *, in_brackets: bool = False) -> str:
    if not (inner := list(_all_in(piece.picks))):
        return piece.name
    return with_gear(piece.name, str(all_of(inner))) if in_brackets else f"{piece.name} ({', '.join(inner)})"


def with_gear(name: str, gear: str) -> str:
    return gettext("%(name)s with %(gear)s") % {"name": name, "gear": gear}


def _listed(gear: Counter[Pick], *, in_brackets: bool = False) -> str:
    return ", ".join(times(count, piece_in_words(piece, in_brackets=in_brackets)) for piece, count in gear.items())


def brief_loadout(unit: ForceUnit) -> str:
    """What every member carries is said once. A single piece of gear that has a profile or a rule is not said again."""
    described = {fold(part.name) for part in unit.weapons} | {fold(rule.name) for rule in unit.rules}
    members, own = members_and_gear(unit)
    if len(members) == 1 and members[0][:2] == (unit.name, 1):
        own += members.pop()[2]
    if members or unit.figures == 1:
        own = Counter({p: count for p, count in own.items() if count > 1 or p.picks or fold(p.name) not in described})
    size = str(unit.size_in_words) if unit.figures > 1 else ""
    if not members:
        return ", ".join(filter(None, (size, _listed(own))))
    unlisted = (unit.usual_figures or unit.figures) - sum(count for _, count, _ in members)
    if unlisted == 1 and unit.profiles and figure_names(unit)[:1] == [unit.name]:  # a hero with his dog
        members, own = [(unit.name, 1, own), *members], Counter()
    one_by_one, in_all = _member_by_member(members, own), _added_up(members, own)
    told = in_all if len(one_by_one) > max(_A_MOUTHFUL, len(in_all)) else one_by_one
    return f"{size}: {told}" if size and unlisted > 0 and not unit.profiles else told


def _member_by_member(members: Sequence[_Member], own: Counter[Pick]) -> str:
    common = members[0][2].copy() if len(members) > 1 else Counter[Pick]()
    for _, _, gear in members:
        common &= gear
    alike = Counter[tuple[str, str]]()
    for name, count, gear in members:
        alike[name, _listed(gear - common, in_brackets=True)] += count
    told = ", ".join(times(count, name) + (f" ({gear})" if gear else "") for (name, gear), count in alike.items())
    further = (
        # Translators: what every model of a unit carries.
        (gettext("Each: %(gear)s"), _listed(common)),
        # Translators: what a unit has beside its models' gear.
        (gettext("Also: %(gear)s"), _listed(own)),
    )
    return ". ".join([told, *(sentence % {"gear": gear} for sentence, gear in further if gear)])


def _added_up(members: Sequence[_Member], own: Counter[Pick]) -> str:
    """The members, and then each piece of gear once, with how many there are."""
    who, carried = Counter[str](), own.copy()
    for name, count, gear in members:
        who[name] += count
        carried.update({piece: each * count for piece, each in gear.items()})
    told = ", ".join(times(count, name) for name, count in who.items())
    if not carried:
        return told
    return gettext("%(models)s. In all: %(gear)s") % {"models": told, "gear": _listed(carried)}
