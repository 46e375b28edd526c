"""A unit's picks go in; they come out told once and briefly, with no brackets inside brackets."""

from collections import Counter
from collections.abc import Sequence

from catalog.rules.force import ForceUnit, Pick
from catalog.rules.names import fold, times

_A_MOUTHFUL = 200  # letters
_Member = tuple[str, int, Counter[str]]  # its name, how many there are, and what each carries


def _members(picks: Sequence[Pick], copies: int = 1) -> list[tuple[Pick, int]]:
    """The innermost models, each with how many there are in all."""
    found = []
    for pick in picks:
        inner = _members(pick.picks, copies * pick.count)
        found += inner or [(pick, copies * pick.count)] * pick.is_model
    return found


def _gear(picks: Sequence[Pick], copies: int = 1) -> Counter[str]:
    """All that is picked, at any depth, short of members and what they carry."""
    gear = Counter[str]()
    for pick in picks:
        if _members(pick.picks):
            gear += _gear(pick.picks, copies * pick.count)
        elif not pick.is_model:
            gear[pick.name] += copies * pick.count
            gear += _gear(pick.picks, copies * pick.count)
    return gear


def _listed(gear: Counter[str]) -> str:
    return ", ".join(times(count, name) for name, count in gear.items())


def brief_loadout(unit: ForceUnit) -> str:
    """What every member carries is said once. A single piece of gear that has a profile or a rule is not said again."""
    described = {fold(part.name) for part in unit.weapons} | {fold(rule.name) for rule in unit.rules}
    members = [(pick.name, count, _gear(pick.picks)) for pick, count in _members(unit.picks)]
    own = _gear(unit.picks)
    if len(members) == 1 and members[0][:2] == (unit.name, 1):
        own += members.pop()[2]
    if members or unit.figures == 1:
        own = Counter({name: count for name, count in own.items() if count > 1 or fold(name) not in described})
    if not members:
        return ", ".join(filter(None, (f"{unit.figures} figures" if unit.figures > 1 else "", _listed(own))))
    one_by_one, in_all = _member_by_member(members, own), _added_up(members, own)
    return in_all if len(one_by_one) > max(_A_MOUTHFUL, len(in_all)) else one_by_one


def _member_by_member(members: Sequence[_Member], own: Counter[str]) -> str:
    common = members[0][2].copy() if len(members) > 1 else Counter[str]()
    for _, _, gear in members:
        common &= gear
    alike = Counter[tuple[str, str]]()
    for name, count, gear in members:
        alike[name, _listed(gear - common)] += count
    told = ", ".join(times(count, name) + (f" ({gear})" if gear else "") for (name, gear), count in alike.items())
    further = (("Each", _listed(common)), ("Also", _listed(own)))
    return ". ".join([told, *(f"{lead}: {gear}" for lead, gear in further if gear)])


def _added_up(members: Sequence[_Member], own: Counter[str]) -> str:
    """The members, and then each piece of gear once, with how many there are."""
    who, carried = Counter[str](), own.copy()
    for name, count, gear in members:
        who[name] += count
        carried.update({piece: each * count for piece, each in gear.items()})
    return f"{_listed(who)}. In all: {_listed(carried)}" if carried else _listed(who)
