"""Everything that is wrong with a roster, each in a sentence that says how to mend it."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal

from catalog.engines.authored import sentences as say
from catalog.engines.authored.conditions import is_met, option_sentence
from catalog.engines.authored.limits import (
    Tally,
    applies_to,
    bound,
    everything_in,
    holds,
    in_force,
    limit_sentence,
    measure_of,
    tally,
)
from catalog.engines.authored.line_names import LineNames, title_of
from catalog.engines.authored.remedies import Remedy, cheapest, lifting, mending_entry, remedy_for
from catalog.engines.authored.ruleset import UNIQUE_LIMIT, Group, Limit, Pickable, Ruleset, Target
from catalog.engines.authored.tree import Node, resolve
from catalog.rules import sentences as shared
from catalog.rules.choices import Selection
from catalog.rules.force import Finding
from catalog.rules.game_parts import Faction
from catalog.rules.sentences import all_of, any_of, copies, in_turn
from catalog.rules.terms import Scenario, Side

_THE_ROSTER = shared.THE_ROSTER()


@dataclass(frozen=True)
class _Place:
    """Where a limit is checked: in a whole roster, or in one `unit` of it."""

    roster: Sequence[Node]
    faction: str
    unit: Node | None = None
    name: str = _THE_ROSTER


def check_points(total: Decimal | None, limit: Decimal | None, currency: str) -> Iterator[Finding]:
    if total is not None and limit is not None and total > limit:
        yield Finding("over-limit", shared.over_the_limit(total, limit, currency))


def check_factions(faction: Faction, nodes: Sequence[Node]) -> Iterator[Finding]:
    strangers = {node.entry for node in nodes if node.entry.faction not in (None, faction)}
    if ordered := sorted(strangers, key=lambda entry: entry.position):
        names = [say.UNIT_OF_FACTION(unit=each.name, faction=each.faction.name) for each in ordered if each.faction]
        message = say.ONE_FACTION(faction=faction.name, units=all_of(names))
        yield Finding("mixed-factions", message, ordered[0].key)


def check_allowed(ruleset: Ruleset, faction: Faction, nodes: Sequence[Node]) -> Iterator[Finding]:
    """Units that only some factions may take. Where factions mix, any one of those in the roster will do."""
    mixed = () if ruleset.one_faction else (node.entry.faction.key for node in nodes if node.entry.faction)
    present = {faction.key, *mixed}
    limited = sorted({node.entry for node in nodes if node.entry.factions}, key=lambda entry: entry.position)
    if limited and not faction.key:  # such units alone make a roster of a faction that may take the first
        present = {each.key for each in limited[0].factions}
    for entry in limited:
        if not any(map(entry.is_for, present)):
            allowed = any_of([each.name for each in entry.factions])
            yield Finding("not-allowed", say.ONLY_FACTIONS(factions=allowed, unit=entry.name), entry.key)


def check_side(scenario: Scenario | None, side: Side | None) -> Iterator[Finding]:
    if scenario and scenario.sides and not side:
        message = say.CHOOSE_SIDE(scenario=scenario.name, sides=any_of([side.name for side in scenario.sides]))
        yield Finding("no-side", message, severity="warning")


def check_options(ruleset: Ruleset, nodes: Sequence[Node], faction: str = "") -> Iterator[Finding]:
    yield from _check_groups(_THE_ROSTER, "", ruleset.roster_groups, nodes)
    names = LineNames(nodes)
    for top in sorted(nodes, key=lambda node: node.entry.position):
        name = names.of(top)
        yield from _on_line(top, _check_size(top, name))
        for node, _ in top.walk():
            if groups := node.entry.groups:
                is_top = node.entry.name == top.entry.name
                owner = name if is_top else shared.OPTION_IN_UNIT(option=node.entry.name, unit=name)
                yield from _on_line(top, _check_groups(owner, top.entry.key, groups, node.children))
            if unmet := [condition for condition in node.entry.conditions if not is_met(condition, top)]:
                remedy = remedy_for(ruleset, unmet, top, nodes, faction)
                is_within = all(condition.of == "unit" for condition in unmet)
                advice = _option_advice(node.entry.name, "" if node is top else name, remedy, is_within=is_within)
                message = in_turn(option_sentence(node.entry.name, unmet), advice)
                yield Finding("not-allowed", message, top.entry.key, line=top.selection.line)


def _option_advice(option: str, unit: str, remedy: Remedy | None, *, is_within: bool) -> str:
    """`unit` is blank for what stands on a line of its own. `is_within` says that the remedy lies in that unit."""
    if unit and remedy and is_within and len(remedy.remove) == 1 and not remedy.add:
        return say.REMOVE_EITHER_FROM(option=option, other=remedy.remove[0], unit=unit)
    if remedy and not remedy.remove:
        add = all_of(remedy.add)
        if unit:
            return say.REMOVE_FROM_OR_ADD(option=option, unit=unit, add=add)
        return say.REMOVE_OR_ADD(option=option, add=add)
    advice = say.REMOVE_FROM(option=option, unit=unit) if unit else say.REMOVE(option=option)
    return in_turn(advice, _instead(remedy)) if remedy else advice


def _instead(remedy: Remedy) -> str:
    add, remove = all_of(remedy.add), all_of(remedy.remove)
    if add and remove:
        return say.OR_ADD_AND_REMOVE(add=add, remove=remove)
    return say.OR_ADD(add=add) if add else say.OR_REMOVE(remove=remove)


def _on_line(unit: Node, findings: Iterable[Finding]) -> Iterator[Finding]:
    return (replace(finding, line=unit.selection.line) for finding in findings)


def with_lines(findings: Iterable[Finding], nodes: Sequence[Node]) -> tuple[Finding, ...]:
    """Each finding once a line. One about the whole roster points at the last line that has what it names."""
    placed = {}
    for finding in findings:
        if finding.entry and not finding.line:
            holders = (top for top in reversed(nodes) if any(n.entry.key == finding.entry for n, _ in top.walk()))
            finding = replace(finding, line=next((top.selection.line for top in holders), 0))
        placed[finding, finding.line] = finding
    return tuple(placed.values())


def _check_size(unit: Node, name: str) -> Iterator[Finding]:
    entry, size = unit.entry, unit.selection.size
    if entry.most_size is not None and size > entry.most_size:
        message = say.TOO_MANY_FIGURES(unit=title_of(unit), count=size, most=entry.most_size)
        yield Finding("too-many", in_turn(message, shared.REMOVE_SOME(gap=size - entry.most_size)), entry.key)
    if size < entry.least_size:
        message = say.TOO_FEW_FIGURES(unit=name, count=entry.least_size)
        yield Finding("too-few", in_turn(message, shared.ADD_SOME(gap=entry.least_size - size)), entry.key)


def _check_groups(owner: str, key: str, groups: Iterable[Group], picked: Sequence[Node]) -> Iterator[Finding]:
    for group in groups:
        chosen: Counter[Pickable] = Counter()
        for node in sorted((node for node in picked if node.entry in group.options), key=lambda n: n.entry.position):
            chosen[node.entry] += node.count
        count = chosen.total()
        if group.most is not None and count > group.most:
            names = all_of([copies(taken, option.name) for option, taken in chosen.items()])
            message = say.GROUP_MOST(who=owner, most=group.most, group=group.name, options=names)
            advice = shared.REMOVE_SOME(gap=count - group.most)
            yield Finding("too-many", in_turn(message, advice), key or next(iter(chosen)).key)
        for option, taken in chosen.items():
            if option.most_count and (extra := taken - option.most_count) > 0:
                message = say.OPTION_MOST(who=owner, most=option.most_count, option=option.name)
                yield Finding("too-many", in_turn(message, shared.REMOVE_SOME(gap=extra)), key or option.key)
        if count < group.least:
            message = say.GROUP_LEAST(who=owner, least=group.least, group=group.name)
            yield Finding("too-few", in_turn(message, shared.ADD_SOME(gap=group.least - count)), key)


def check_limits(
    ruleset: Ruleset, nodes: Sequence[Node], limits: Sequence[Limit] | None = None, faction: str = ""
) -> Iterator[Finding]:
    """`limits` are those in force. By default, all that depend on nothing about the roster."""
    limits, everything = in_force(ruleset, frozenset(), None) if limits is None else limits, everything_in(nodes)
    for limit in limits:
        if not limit.within_unit:
            yield from _check_limit(ruleset, limit, everything, _Place(nodes, faction))
    names = LineNames(nodes)
    by_unit = []
    for node in nodes if any(limit.within_unit for limit in limits) else ():
        place = _Place(nodes, faction, node, names.of(node))
        by_unit.append((node.entry.position, list(_check_within(ruleset, node, limits, place))))
    for _, findings in sorted(by_unit, key=lambda pair: (pair[0], [finding.message for finding in pair[1]])):
        yield from findings


def check_unit_limits(ruleset: Ruleset, unit: Node, limits: Sequence[Limit] | None = None) -> Iterator[Finding]:
    limits = in_force(ruleset, unit.met, None) if limits is None else limits
    return _check_within(ruleset, unit, limits, _Place([unit], "", unit, unit.entry.name))


def _check_within(ruleset: Ruleset, unit: Node, limits: Sequence[Limit], place: _Place) -> Iterator[Finding]:
    for limit in limits:
        if limit.within_unit and applies_to(limit, unit) and (limit.is_most or _can_meet(unit.entry, limit.target)):
            yield from _on_line(unit, _check_limit(ruleset, limit, list(unit.walk()), place))


def _can_meet(entry: Pickable, target: Target) -> bool:
    """A least cannot be asked of a unit that has no way to take the thing."""
    return entry.is_unit if target.is_everything else entry.can_take(target)


def _check_limit(ruleset: Ruleset, limit: Limit, nodes: list[tuple[Node, int]], place: _Place) -> list[Finding]:
    found, target = tally(limit, nodes), limit.target
    unit, faction = place.unit.entry if place.unit else None, place.faction
    amounts: Sequence[tuple[Pickable | None, Decimal]] = [(None, found.total)]
    if limit.each:
        amounts = sorted(found.by_entry.items(), key=lambda pair: pair[0].position)
    findings = []
    for entry, amount in amounts:
        if holds(limit, amount, found.per):
            continue
        gap = abs(amount - bound(limit, found.per))
        if entry and limit.key == UNIQUE_LIMIT:
            message = in_turn(say.UNIQUE(unit=entry.name, keyword=target.name), shared.REMOVE_SOME(gap=gap))
            findings.append(Finding("unique", message, entry.key))
            continue
        mender = entry or mending_entry(ruleset, limit, found, unit, faction)
        name = entry.name if entry else target.name
        advice = _advice(ruleset, limit, gap, name, mender if mender and mender.name != name else None)
        is_ratio = limit.is_most and not unit and limit.per and not limit.per.is_everything
        if is_ratio and limit.per and (raiser := cheapest(ruleset, limit.per, faction)):
            advice = say.ADVISE_OR_ADDING(advice=advice, name=raiser.name)
        breaking = _lines_counted(limit, place) if limit.is_most and limit.conditions else []
        remedy = None if limit.amount else _lifting(ruleset, limit, breaking, place)
        if limit.requirement:
            holder = place.name if unit and not target.matches(unit) else ""
            what_to_do = _option_advice(name, holder, remedy, is_within=False)
        else:
            standing = _standing(ruleset, limit, found, amount, place)
            what_to_do = say.STANDING_AND_ADVICE(standing=standing, advice=advice)
            if remedy:
                what_to_do = in_turn(what_to_do, _instead(remedy))
        message = in_turn(limit_sentence(limit, ruleset.currency), what_to_do)
        key = unit.key if unit else mender.key if mender else "" if target.is_keyword else target.key
        # A condition on the unit may let off a later line of the same kind.
        holders = (top for top in reversed(breaking) if any(node.entry.key == key for node, _ in top.walk()))
        line = next((top.selection.line for top in holders), 0)
        findings.append(Finding("too-many" if limit.is_most else "too-few", message, key, line=line))
    return findings


def _lines_counted(limit: Limit, place: _Place) -> list[Node]:
    return [line for line in ([place.unit] if place.unit else place.roster) if tally(limit, line.walk()).total]


def _lifting(ruleset: Ruleset, limit: Limit, breaking: Sequence[Node], place: _Place) -> Remedy | None:
    """What would end a limit that allows none. It has to do for every line that breaks the limit."""
    remedies = {lifting(ruleset, limit, line, place.roster, place.faction) for line in breaking}
    return remedies.pop() if len(remedies) == 1 else None


def _standing(ruleset: Ruleset, limit: Limit, found: Tally, amount: Decimal, place: _Place) -> str:
    if limit.share is not None:
        allowed = measure_of(limit, bound(limit, found.per), ruleset.currency)
        if place.unit:
            return say.SHARE_IN_UNIT(allowed=allowed, unit=place.name, has=amount)
        return say.SHARE_IN_ROSTER(allowed=allowed, has=amount)
    if not limit.per:
        return say.HAS(who=place.name, has=amount)
    if limit.per.is_everything:
        return say.HAS_FOR(who=place.name, has=amount, per=found.per)
    return say.HAS_FOR_NAMED(who=place.name, has=amount, per=found.per, name=limit.per.name)


def _advice(ruleset: Ruleset, limit: Limit, gap: Decimal, name: str, example: Pickable | None) -> str:
    measure = measure_of(limit, gap, ruleset.currency)
    if limit.of_models and limit.target.is_gear:
        return (say.ADVISE_REMOVING_GEAR if limit.is_most else say.ADVISE_ADDING_GEAR)(gear=name, models=measure)
    if limit.target.is_everything and not limit.each:
        what = measure
    elif limit.of_cost or limit.of_models or limit.column:
        what = say.AMOUNT_OF(amount=measure, name=name)
    else:
        what = shared.COPIES(count=gap, name=name)
    if example:
        return (say.ADVISE_REMOVING_SUCH if limit.is_most else say.ADVISE_ADDING_SUCH)(what=what, example=example.name)
    return (say.ADVISE_REMOVING if limit.is_most else say.ADVISE_ADDING)(what=what)


def check_set_force(
    ruleset: Ruleset, mission: str, set_force: Sequence[Selection], nodes: Sequence[Node]
) -> Iterator[Finding]:
    wanted, present = _loadouts(resolve(set_force, ruleset.pickable)), _loadouts(nodes)
    add, remove = _counted(wanted - present), _counted(present - wanted)
    if add and remove:
        yield Finding("not-the-set-force", say.SET_FORCE_DIFFERS(mission=mission, add=add, remove=remove))
    elif add:
        yield Finding("not-the-set-force", say.SET_FORCE_LACKS(mission=mission, add=add))
    elif remove:
        yield Finding("not-the-set-force", say.SET_FORCE_EXCEEDS(mission=mission, remove=remove))


def _counted(loadouts: Counter[str]) -> str:
    return all_of([copies(count, name) for name, count in sorted(loadouts.items())])


def _loadouts(nodes: Iterable[Node]) -> Counter[str]:
    counts: Counter[str] = Counter()
    for node in nodes:
        size = [say.SQUAD_SIZE(count=node.selection.size)] if node.entry.is_squad else []
        details = (*size, *map(str, node.picks))
        counts[say.DETAILED(name=node.entry.name, details=details) if details else node.entry.name] += node.count
    return counts
