"""A roster's house rules in words and as data, for what can show them but not hold them, or cannot even do that."""

from collections.abc import Iterator
from typing import Any

from django.utils.translation import gettext, gettext_noop

from armybuilder.exchange.house.json_part import packs_in
from catalog.house.keys import OWN_UNIT, pack_of
from catalog.rules.choices import Choices
from catalog.rules.force import Force, ForceUnit, Profile
from catalog.rules.house_lines import house_to_json
from catalog.rules.numbers import ZERO, grouped, price
from catalog.rules.sentences import all_of

_NAMES_TOLD = 8
CANNOT_HOLD = gettext_noop("This export cannot hold house rules.")


def house_facts(unit: ForceUnit) -> list[str]:
    """What house rules make of one unit, a phrase for each thing. All of an own unit is theirs."""
    return list(_facts(unit)) if unit.house_mark else []


def _facts(unit: ForceUnit) -> Iterator[str]:
    is_own = unit.key == OWN_UNIT
    if unit.usual_cost is not None and unit.usual_cost != unit.cost:
        amounts = {"price": grouped(unit.cost or ZERO), "usual": grouped(unit.usual_cost)}
        yield gettext("Price %(price)s, usually %(usual)s") % amounts
    badges = [Profile(unit.name, unit.badges)] if unit.badges else []
    for profile in (*unit.profiles, *badges, *unit.weapons):
        if is_own or profile.is_added:
            yield _whole(profile)
            continue
        for stat in (each for each in profile.stats if each.is_changed):
            changed = {"name": profile.name, "column": stat.name, "value": stat.value, "usual": stat.usual}
            yield gettext("%(column)s of %(name)s %(value)s, usually %(usual)s") % changed
    for rule in (each for each in unit.rules if is_own or each.is_added):
        yield f"{rule.name}: {' '.join(rule.text.split())}" if rule.text else rule.name
    if is_own and unit.keywords:
        yield ", ".join(unit.keywords)


def _whole(profile: Profile) -> str:
    figures = ", ".join(f"{stat.name} {stat.value}" for stat in profile.stats if stat.value not in ("", "-"))
    return f"{profile.name}: {figures}" if figures else profile.name


def left_out(force: Force, choices: Choices, plain: Force) -> str:
    """For a format that has only `plain`, which is the roster with no house rules. Empty if that loses nothing."""
    marked = [unit for unit in force.units if unit.house_mark]
    added = [unit.name for unit in marked if unit.key == OWN_UNIT or pack_of(unit.key)[0]]
    changed = [unit.name for unit in marked if unit.name not in added]
    told = []
    if added:
        told.append(gettext("It leaves out %(names)s.") % {"names": _some(added)})
    if changed:
        told.append(gettext("It has %(names)s without your changes.") % {"names": _some(changed)})
    if choices.packs:
        names = _some([use.title or use.slug for use in choices.packs])
        told.append(gettext("It does not say that the roster uses %(names)s.") % {"names": names})
    if force.total is not None and plain.total is not None and force.total != plain.total:
        totals = {"plain": price(plain.total, force.currency), "total": price(force.total, force.currency)}
        told.append(gettext("So it comes to %(plain)s, and the roster itself to %(total)s.") % totals)
    return " ".join([gettext(CANNOT_HOLD), *told]) if told else ""


def _some(names: list[str]) -> str:
    names = list(dict.fromkeys(names))
    return str(all_of([*names[:_NAMES_TOLD], "…"] if len(names) > _NAMES_TOLD else names))


def reported(force: Force, choices: Choices) -> dict[str, Any]:
    """For `validate --json` and the API. A roster with none has no such key."""
    if not force.has_house_rules:
        return {}
    houses = {each.line: each.changes.house for each in choices.selections}
    units = []
    for unit in (each for each in force.units if each.house_mark):
        slug, house = pack_of(unit.key)[0], houses.get(unit.line)
        kind = "pack" if slug else "own" if unit.key == OWN_UNIT else "changed"
        units.append({"name": unit.name, "kind": kind, "pack": slug, "house": house_to_json(house) if house else {}})
    return {"house_rules": {"packs": packs_in(choices), "units": units}}
