"""The shapes of the API's answers, and how each is made from the engine's own."""

from typing import Any

from ninja import Field, Schema

from catalog.registry import Ruleset, rules_for
from catalog.rules import force, protocol, terms
from catalog.rules.abilities import Listed, ListedGroup
from catalog.rules.numbers import as_json

Number = int | float | None
_MOST_OPTIONS_WITH_REPEATS = 2_000


class Problem(Schema):
    detail: str
    problems: list[str] = []


class Named(Schema):
    key: str
    name: str


class Game(Schema):
    slug: str
    title: str
    revision: int
    summary: str
    credits: str
    currency: str = Field(description="Empty for a game with no points.")
    sizes: list[Number]
    factions: list[Named]


class Profile(Schema):
    name: str
    stats: dict[str, str]


class Rule(Schema):
    name: str
    text: str


class Option(Named):
    cost: Number
    groups: list["OptionGroup"]


class OptionGroup(Named):
    least: int
    most: int | None
    options: list[Option]
    repeated: bool = Field(
        default=False,
        exclude_if=lambda repeated: not repeated,
        description=f"Only in a unit whose options, written out in full, would pass {_MOST_OPTIONS_WITH_REPEATS:,}. "
        "`options` is then empty: see the first group with this key in the same unit.",
    )


class Unit(Schema):
    key: str
    name: str
    nickname: str
    count: int
    figures: int
    faction: str
    cost: Number = Field(description="Of one copy, with its options.")
    keywords: list[str]
    options: list[str]
    profiles: list[Profile]
    weapons: list[Profile]
    rules: list[Rule]


class CatalogUnit(Unit):
    least_cost: Number = Field(
        None, description="The least that it can be fielded for, where a compulsory choice adds to its cost."
    )
    groups: list[OptionGroup] = Field(
        description="Empty in a community game, where a unit's options depend on the rest of its roster."
    )


class Side(Named):
    limit: Number


class Scenario(Named):
    summary: str
    setup: str
    special_rules: str
    victory: str
    turns: int | None
    limit: Number
    sides: list[Side]
    set_forces: dict[str, list[str]]


class Sentence(Schema):
    code: str
    values: dict[str, Any] = Field(
        description="Each is a text, a whole number, an object with a decimal `amount`, a phrase with a `code` and "
        "`values` of its own, or a list of these."
    )


class Finding(Schema):
    code: str
    severity: str
    message: str
    sentences: list[Sentence] = Field([], description="What the message is made of.")


class Pack(Schema):
    pack: str = Field(description="Its short name.")
    title: str
    revision: int


class HouseUnit(Schema):
    name: str
    kind: str = Field(description="`changed` for one of the game's, `own` for the player's, or `pack`.")
    pack: str
    house: dict[str, Any] = Field(description="Its price, stats, weapons and rules, as a list's JSON has them.")


class HouseRules(Schema):
    packs: list[Pack]
    units: list[HouseUnit]


class Report(Schema):
    name: str
    game: str
    legal: bool | None = Field(description="Null for another builder's roster.")
    total: Number
    limit: Number
    costs: dict[str, Number]
    findings: list[Finding]
    house_rules: HouseRules | None = Field(
        default=None,
        exclude_if=lambda house_rules: house_rules is None,
        description="Only in a list that has them. `legal` and `total` then hold with them.",
    )


class CountedUnit(Schema):
    name: str
    count: int
    cost: Number = Field(description="Of one copy, as `models` and `wounds` are.")
    models: int
    wounds: Number = Field(description="Null where no unit in the list has any.")
    keywords: list[str]
    stat_lines: list[str]


class FullReport(Report):
    units: list[CountedUnit] = Field(description="Settings, such as the size of battle, are left out.")
    remarks: list[str] = Field(description="On how the list was read.")


class SharedRoster(Report):
    revision: str
    newer_data_exists: bool
    units: list[Unit]
    text: str | None = Field(description="The list as text; null for another builder's roster.")


def game_of(game: Ruleset | protocol.Rules) -> Game:
    plain = {name: getattr(game, name) for name in ("slug", "title", "revision", "summary", "credits", "currency")}
    factions = [Named(key=faction.key, name=faction.name) for faction in game.factions.values()]
    return Game(**plain, sizes=[as_json(size) for size in game.sizes], factions=factions)


def _profiles(profiles: tuple[force.Profile, ...]) -> list[Profile]:
    return [Profile(name=each.name, stats={stat.name: stat.value for stat in each.stats}) for each in profiles]


def unit_of(unit: force.ForceUnit) -> Unit:
    return Unit(
        **{name: getattr(unit, name) for name in ("key", "name", "nickname", "count", "figures", "keywords")},
        faction=unit.faction.name,
        cost=as_json(unit.cost),
        options=[str(pick) for pick in unit.picks],
        profiles=_profiles(unit.profiles),
        weapons=_profiles(unit.weapons),
        rules=[Rule(name=rule.name, text=rule.text) for rule in unit.rules],
    )


def _count_written_out(entry: Listed, counts: dict[ListedGroup, int]) -> int:
    for group in entry.groups:
        if group not in counts:
            counts[group] = sum(1 + _count_written_out(option, counts) for option in group.options)
    return sum(counts[group] for group in entry.groups)


def groups_of(entry: Listed, game: Ruleset | protocol.Rules) -> list[OptionGroup]:
    """Options can share groups at every depth. Where the repeats would be too many, each group is written once."""
    may_repeat = _count_written_out(entry, {}) <= _MOST_OPTIONS_WITH_REPEATS
    written: set[ListedGroup] = set()

    def option_of(option: Listed) -> Option:
        cost = as_json(option.cost) if game.currency else None
        return Option(key=option.key, name=option.name, cost=cost, groups=list(map(group_of, option.groups)))

    def group_of(group: ListedGroup) -> OptionGroup:
        repeated = group in written and not may_repeat
        written.add(group)
        options = [] if repeated else list(map(option_of, group.options))
        return OptionGroup(
            key=group.key, name=group.name, least=group.least, most=group.most, options=options, repeated=repeated
        )

    return list(map(group_of, entry.groups))


def scenario_of(scenario: terms.Scenario, game: Ruleset | protocol.Rules) -> Scenario:
    texts = ("key", "name", "summary", "setup", "special_rules", "victory", "turns")
    scenarios = rules_for(game).scenarios
    set_forces = scenarios.briefing(scenario).set_forces if scenarios else ()
    return Scenario(
        **{name: getattr(scenario, name) for name in texts},
        limit=as_json(scenario.limit),
        sides=[Side(key=side.key, name=side.name, limit=as_json(side.limit)) for side in scenario.sides],
        set_forces={heading: list(lines) for heading, lines in set_forces},
    )
