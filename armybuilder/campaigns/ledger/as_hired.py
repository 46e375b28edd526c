"""A roster goes in; which stats the game's own advances and injuries have changed comes out.

An engine gives only the changed figure. So the roster is looked at once more, without those options.
"""

from collections.abc import Collection
from dataclasses import replace

from armybuilder.campaigns.ledger.stock import Stock
from catalog.rules.campaign_terms import ADVANCE, INJURY
from catalog.rules.choices import Choices, Selection
from catalog.rules.force import ForceUnit, Stat
from catalog.rules.items import item_key
from catalog.rules.protocol import Rules


def units_as_hired(rules: Rules, choices: Choices, stock: Stock) -> dict[int, ForceUnit]:
    """By line, those that have such an option."""
    gained = {line: {each.key for each in (*has.of_kind(ADVANCE), *has.of_kind(INJURY))} for line, has in stock.items()}
    if not any(gained.values()):
        return {}
    selections = tuple(_without(each, gained.get(each.line, ())) for each in choices.selections)
    units = rules.look(replace(choices, selections=selections)).force.units
    return {unit.line: unit for unit in units if gained.get(unit.line)}


def _without(selection: Selection, keys: Collection[str]) -> Selection:
    kept = (_without(option, keys) for option in selection.options if item_key(option) not in keys)
    return replace(selection, options=tuple(kept)) if keys else selection


def with_usual_stats(unit: ForceUnit, hired: ForceUnit) -> ForceUnit:
    before = {line.name: line.stats for line in hired.profiles}
    profiles = tuple(replace(line, stats=_beside(line.stats, before.get(line.name, ()))) for line in unit.profiles)
    return replace(unit, profiles=profiles, badges=_beside(unit.badges, hired.badges))


def _beside(stats: tuple[Stat, ...], before: tuple[Stat, ...]) -> tuple[Stat, ...]:
    by_name = {stat.name: stat for stat in before}

    def marked(stat: Stat) -> Stat:
        old = by_name.get(stat.name, stat)
        return stat if old.value == stat.value else replace(stat, usual=old.usual or old.value, is_changed=True)

    return tuple(map(marked, stats))
