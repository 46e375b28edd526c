"""Parts of a Ruleset in words, for a game's pages and its printed sheets alike."""

import random
from collections.abc import Iterator
from dataclasses import replace

from catalog.engines.authored import sentences as say
from catalog.engines.authored.conditions import option_sentence, phrases
from catalog.engines.authored.effects import changes_cost
from catalog.engines.authored.evaluate import evaluate, set_force_choices
from catalog.engines.authored.limits import limit_sentences
from catalog.engines.authored.profiles import plain_profile
from catalog.engines.authored.ruleset import Effect, Ruleset, options_within
from catalog.rules.dice import ways_to_roll
from catalog.rules.errors import InputError
from catalog.rules.force import Profile
from catalog.rules.game_parts import Faction, Rule
from catalog.rules.names import times
from catalog.rules.numbers import grouped, price
from catalog.rules.sentences import all_of, any_of
from catalog.rules.starts import Start
from catalog.rules.terms import Scenario, Side


def rulings(ruleset: Ruleset, scenario: Scenario | None = None) -> tuple[Rule, ...]:
    """All of a game's rulings, or whatever sections belong on one scenario's sheet."""
    wanted = (s for s in ruleset.sections if (s.scenario == scenario.key if scenario else s.is_ruling))
    return tuple(Rule(section.name, section.text) for section in wanted)


def stat_meanings(ruleset: Ruleset) -> tuple[Rule, ...]:
    """With the effects that are always in play, which no ability or option tells a player of."""
    meanings = []
    for column in ruleset.columns:
        changes = [
            _effect_sentence(each, ruleset) for each in ruleset.effects if each.column == column and not each.grants
        ]
        meaning = f"{column.meaning}." if changes and column.meaning[-1:].isalnum() else column.meaning
        if text := " ".join(filter(None, [meaning, *changes])):
            meanings.append(Rule(column.name, text))
    return tuple(meanings)


def _effect_sentence(effect: Effect, ruleset: Ruleset) -> str:
    names = sorted(ruleset.units[key].name for key in effect.units)
    names += sorted(say.KEYWORD_UNITS(keyword=ruleset.keywords[key]) for key in effect.keywords)
    change, units, conditions = _change(effect), all_of(names), phrases(effect.conditions)
    if units and conditions:
        return str(say.EFFECT_FOR_IF(change=change, units=units, conditions=conditions))
    if conditions:
        return str(say.EFFECT_IF(change=change, conditions=conditions))
    return str(say.EFFECT_FOR(change=change, units=units) if units else say.EFFECT(change=change))


def _change(effect: Effect) -> str:
    stat, value = effect.column.name if effect.column else say.COST(), effect.value
    if effect.operation != "add":
        return (say.STAT_IS if effect.operation == "set" else say.STAT_TIMES)(stat=stat, value=value)
    if value.startswith("-"):
        return say.STAT_LESS(stat=stat, value=value[1:])
    return say.STAT_MORE(stat=stat, value=value.lstrip("+"))


def weapons(ruleset: Ruleset) -> tuple[tuple[Profile, str], ...]:
    wanted = any(section.lists_weapons for section in ruleset.sections)
    return tuple((plain_profile(line), text) for line, text in ruleset.weapons) if wanted else ()


def _restrictions(ruleset: Ruleset) -> Iterator[str]:
    for unit in ruleset.units.values():
        if unit.factions:
            yield say.ONLY_THESE_FACTIONS(factions=any_of([each.name for each in unit.factions]), unit=unit.name)
    groups = [*ruleset.roster_groups, *(group for unit in ruleset.units.values() for group in unit.groups)]
    for option in options_within(groups):
        if option.conditions:
            yield option_sentence(option.name, option.conditions)
    for effect in ruleset.effects:
        if changes_cost(effect):
            yield _effect_sentence(effect, ruleset)


def roster_rules(ruleset: Ruleset) -> tuple[str, ...]:
    rules = list(dict.fromkeys([*limit_sentences(ruleset.limits, ruleset.currency), *_restrictions(ruleset)]))
    if ruleset.one_faction and len(ruleset.factions) > 1:
        rules.insert(0, say.ONE_FACTION_A_ROSTER())
    if ruleset.sizes:
        limits = any_of([grouped(size) for size in ruleset.sizes])
        rules.insert(0, say.USUAL_LIMITS(limits=limits, currency=ruleset.currency))
    return tuple(map(str, rules))


def scenario_table(ruleset: Ruleset) -> tuple[tuple[str, str], ...]:
    rolled = sorted(
        (s for s in ruleset.scenarios.values() if s.rolls and ruleset.scenario_dice), key=lambda s: s.rolls[0]
    )
    return tuple((f"{s.rolls[0]}–{s.rolls[-1]}" if len(s.rolls) > 1 else str(s.rolls[0]), s.name) for s in rolled)


def point_limits(ruleset: Ruleset, scenario: Scenario) -> tuple[str, ...]:
    limits = [(f"{side.name}: ", side.limit or scenario.limit) for side in scenario.sides] or [("", scenario.limit)]
    return tuple(who + price(limit, ruleset.currency) for who, limit in limits if limit and ruleset.currency)


def set_forces(ruleset: Ruleset, scenario: Scenario) -> tuple[tuple[str, tuple[str, ...]], ...]:
    """Each set force's heading and lines."""
    found = []
    for side in list(scenario.sides) if any(side.set_force for side in scenario.sides) else [None]:
        force = evaluate(ruleset, set_force_choices(scenario, side))
        lines = tuple(times(u.count, u.title) + (f": {u.loadout}" if u.loadout else "") for u in force.units)
        if lines:
            found.append((f"{side.name}: {force.size}" if side else str(say.EACH_SIDE(size=force.size)), lines))
    return tuple(found)


def _faction_starts(ruleset: Ruleset, scenario: Scenario | None, side: Side | None) -> Iterator[Start]:
    mission = f"{scenario.key if scenario else ''}/{side.key if side else ''}"
    for faction in ruleset.factions.values() if ruleset.one_faction and ruleset.factions else [Faction()]:
        detail = say.AS_SIDE(side=side.name) if side else faction.summary
        yield Start(faction.name or say.NEW_ROSTER(), detail, faction, f"{faction.key}/{mission}")


def _set_force_start(ruleset: Ruleset, scenario: Scenario, side: Side | None) -> Start:
    force = evaluate(ruleset, set_force_choices(scenario, side))
    label = force.side if force.side and len(ruleset.scenarios) == 1 else force.mission
    return Start(label, say.SET_FORCE(size=force.size), force.faction, f"/{scenario.key}/{side.key if side else ''}")


def scenario_starts(ruleset: Ruleset, scenario: Scenario) -> list[Start]:
    found: list[Start] = []
    for side in scenario.sides or (None,):
        if scenario.force_of(side):
            found.append(_set_force_start(ruleset, scenario, side))
        else:
            found += _faction_starts(ruleset, scenario, side)
    return found


def starts(ruleset: Ruleset) -> list[Start]:
    """Each set force, then each faction that is not already there under its own name."""
    sides = ((scenario, side) for scenario in ruleset.scenarios.values() for side in scenario.sides or (None,))
    ready = [_set_force_start(ruleset, scenario, side) for scenario, side in sides if scenario.force_of(side)]
    free = [start for start in _faction_starts(ruleset, None, None) if all(start.label != r.label for r in ready)]
    return ready + ([replace(start, detail=say.OWN_TEAM()) for start in free] if ready else free)


def roll_scenario(ruleset: Ruleset) -> tuple[int, Scenario]:
    """A total that the table leaves out is rolled again."""
    ways = ways_to_roll(ruleset.scenario_dice) if ruleset.scenario_dice else {}
    table = {total: scenario for scenario in ruleset.scenarios.values() for total in scenario.rolls if total in ways}
    if not table:
        raise InputError(say.NO_SCENARIO_TABLE(game=ruleset.title))
    total = random.choices(list(table), [ways[total] for total in table])[0]
    return total, table[total]
