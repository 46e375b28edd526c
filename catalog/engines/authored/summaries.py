"""Parts of a Ruleset in words, for a game's pages and its printed sheets alike."""

import random
from collections.abc import Iterator
from dataclasses import replace

from catalog.engines.authored.conditions import option_sentence, when
from catalog.engines.authored.effects import changes_cost
from catalog.engines.authored.evaluate import evaluate, set_force_choices
from catalog.engines.authored.limits import limit_sentences
from catalog.engines.authored.profiles import plain_profile
from catalog.engines.authored.ruleset import Effect, Ruleset, options_within
from catalog.rules.dice import ways_to_roll
from catalog.rules.errors import InputError
from catalog.rules.force import Profile
from catalog.rules.game_parts import Faction, Rule
from catalog.rules.messages import english
from catalog.rules.names import listed, times
from catalog.rules.numbers import grouped, price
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
    stat, value = effect.column.name if effect.column else "Cost", effect.value
    change = {
        "set": f"{stat} is {value}",
        "add": f"{stat} is {value[1:]} less" if value.startswith("-") else f"{stat} is {value.lstrip('+')} more",
        "multiply": f"{stat} is multiplied by {value}",
    }[effect.operation]
    names = sorted(ruleset.units[key].name for key in effect.units)
    names += sorted(f"{ruleset.keywords[key]} units" for key in effect.keywords)
    return f"{change}{f' for {listed(names)}' if names else ''}{when(effect.conditions)}."


def weapons(ruleset: Ruleset) -> tuple[tuple[Profile, str], ...]:
    wanted = any(section.lists_weapons for section in ruleset.sections)
    return tuple((plain_profile(line), text) for line, text in ruleset.weapons) if wanted else ()


def _restrictions(ruleset: Ruleset) -> Iterator[str]:
    for unit in ruleset.units.values():
        if unit.factions:
            yield f"Only {listed([each.name for each in unit.factions], 'or')} may take {unit.name}."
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
        rules.insert(0, "One faction a roster.")
    if ruleset.sizes:
        rules.insert(
            0, f"The usual limit is {listed([grouped(size) for size in ruleset.sizes], 'or')} {ruleset.currency}."
        )
    return tuple(rules)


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
            found.append((f"{side.name if side else 'Each side'}: {english(force.size)}", lines))
    return tuple(found)


def _faction_starts(ruleset: Ruleset, scenario: Scenario | None, side: Side | None) -> Iterator[Start]:
    mission = f"{scenario.key if scenario else ''}/{side.key if side else ''}"
    for faction in ruleset.factions.values() if ruleset.one_faction and ruleset.factions else [Faction()]:
        detail = f"as {side.name}" if side else faction.summary
        yield Start(faction.name or "New roster", detail, faction, f"{faction.key}/{mission}")


def scenario_starts(ruleset: Ruleset, scenario: Scenario) -> list[Start]:
    found: list[Start] = []
    for side in scenario.sides or (None,):
        if not scenario.force_of(side):
            found += _faction_starts(ruleset, scenario, side)
            continue
        force = evaluate(ruleset, set_force_choices(scenario, side))
        label = force.side if force.side and len(ruleset.scenarios) == 1 else force.mission
        found.append(
            Start(
                label, f"Set force, {english(force.size)}", force.faction, f"/{scenario.key}/{side.key if side else ''}"
            )
        )
    return found


def starts(ruleset: Ruleset) -> list[Start]:
    """Each set force, then each faction that is not already there under its own name."""
    with_forces = [s for s in ruleset.scenarios.values() if s.set_force or any(side.set_force for side in s.sides)]
    ready = [start for scenario in with_forces for start in scenario_starts(ruleset, scenario)]
    free = [start for start in _faction_starts(ruleset, None, None) if all(start.label != r.label for r in ready)]
    return ready + ([replace(start, detail="Your own team") for start in free] if ready else free)


def roll_scenario(ruleset: Ruleset) -> tuple[int, Scenario]:
    """A total that the table leaves out is rolled again."""
    ways = ways_to_roll(ruleset.scenario_dice) if ruleset.scenario_dice else {}
    table = {total: scenario for scenario in ruleset.scenarios.values() for total in scenario.rolls if total in ways}
    if not table:
        raise InputError(f"{ruleset.title} has no random scenario table.")
    total = random.choices(list(table), [ways[total] for total in table])[0]
    return total, table[total]
