"""Everything that is wrong with a roster, each in a sentence that says how to mend it."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from decimal import Decimal

from catalog.rules.choices import Selection
from catalog.rules.conditions import is_met, option_sentence
from catalog.rules.force import Finding
from catalog.rules.limits import (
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
from catalog.rules.mending import cheapest, meeting_entry, mending_entry
from catalog.rules.names import listed, times
from catalog.rules.numbers import price, show
from catalog.rules.ruleset import UNIQUE_LIMIT, Entry, Faction, Group, Limit, Ruleset, Scenario, Side, Target
from catalog.rules.tree import Node, resolve


def check_points(total: Decimal | None, limit: Decimal | None, currency: str) -> Iterator[Finding]:
    if total is not None and limit is not None and total > limit:
        over = f"{price(total - limit, currency)} over the limit of {show(limit)}."
        yield Finding("over-limit", f"{over} Remove something, or raise the limit.")


def check_factions(faction: Faction, nodes: Sequence[Node]) -> Iterator[Finding]:
    strangers = {node.entry for node in nodes if node.entry.faction not in (None, faction)}
    if ordered := sorted(strangers, key=lambda entry: entry.position):
        names = listed([f"{entry.name} ({entry.faction.name})" for entry in ordered if entry.faction])
        message = f"A roster takes one faction, and this one is {faction.name}. Remove {names}."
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
            allowed = listed([each.name for each in entry.factions], "or")
            yield Finding("not-allowed", f"Only {allowed} may take {entry.name}. Remove it.", entry.key)


def check_side(scenario: Scenario | None, side: Side | None) -> Iterator[Finding]:
    if scenario and scenario.sides and not side:
        sides = listed([side.name for side in scenario.sides], "or")
        message = f"Choose a side for {scenario.name} ({sides}): until then, no side's limit or rules apply."
        yield Finding("no-side", message, severity="warning")


def check_options(ruleset: Ruleset, nodes: Sequence[Node], faction: str = "") -> Iterator[Finding]:
    yield from _check_groups("The roster", "", ruleset.roster_groups, nodes)
    for top in sorted(nodes, key=lambda node: node.entry.position):
        yield from _on_line(top, _check_size(top.entry, top.selection.size))
        for node, _ in top.walk():
            owner = node.entry.name if node is top else f"{node.entry.name} in {top.entry.name}"
            yield from _on_line(top, _check_groups(owner, top.entry.key, node.entry.groups, node.children))
            yield from _on_line(top, _check_option(ruleset, node, top, faction))


def _check_option(ruleset: Ruleset, node: Node, unit: Node, faction: str) -> Iterator[Finding]:
    entry, whose = node.entry, "" if node is unit else f" from {unit.entry.name}"
    if unmet := [condition for condition in entry.conditions if not is_met(condition, unit)]:
        others = [each.target.name for each in unmet if not each.is_wanted and each.of != "faction"]
        lacking = [each for each in unmet if each.is_wanted and each.of != "faction"]
        needed = [(meeting_entry(ruleset, each, unit.entry, faction) or each.target).name for each in lacking]
        advice = f"Remove {listed([entry.name, *others], 'or')}{whose}" + (
            f", or add {listed(needed)}" if needed else ""
        )
        yield Finding("not-allowed", f"{option_sentence(entry.name, unmet)} {advice}.", unit.entry.key)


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


def _check_size(entry: Entry, size: int) -> Iterator[Finding]:
    if entry.most_size is not None and size > entry.most_size:
        message = f"{entry.name} has {size} figures and takes at most {entry.most_size}."
        yield Finding("too-many", f"{message} Remove {size - entry.most_size}.", entry.key)
    if size < entry.least_size:
        message = f"{entry.name} needs at least {entry.least_size} figures."
        yield Finding("too-few", f"{message} Add {entry.least_size - size}.", entry.key)


def _check_groups(owner: str, key: str, groups: Iterable[Group], picked: Sequence[Node]) -> Iterator[Finding]:
    for group in groups:
        chosen: Counter[Entry] = Counter()
        for node in sorted((node for node in picked if node.entry in group.options), key=lambda n: n.entry.position):
            chosen[node.entry] += node.count
        count = chosen.total()
        if group.most is not None and count > group.most:
            names = listed([times(taken, option.name) for option, taken in chosen.items()])
            message = f"{owner} may take at most {group.most} from {group.name}, and has {names}."
            yield Finding("too-many", f"{message} Remove {count - group.most}.", key or next(iter(chosen)).key)
        for option, taken in chosen.items():
            if option.most_count and (extra := taken - option.most_count) > 0:
                message = f"{owner} may take at most {option.most_count} {option.name}. Remove {extra}."
                yield Finding("too-many", message, key or option.key)
        if count < group.least:
            message = f"{owner} needs at least {group.least} from {group.name}."
            yield Finding("too-few", f"{message} Add {group.least - count}.", key)


def check_limits(
    ruleset: Ruleset, nodes: Sequence[Node], limits: Sequence[Limit] | None = None, faction: str = ""
) -> Iterator[Finding]:
    """`limits` are those in force. By default, all that depend on nothing about the roster."""
    limits, everything = in_force(ruleset, frozenset(), None) if limits is None else limits, everything_in(nodes)
    for limit in limits:
        if not limit.within_unit:
            yield from _check_limit(ruleset, limit, everything, None, faction)
    by_unit = [(node.entry.position, list(check_unit_limits(ruleset, node, limits))) for node in nodes]
    for _, findings in sorted(by_unit, key=lambda pair: (pair[0], [finding.message for finding in pair[1]])):
        yield from findings


def check_unit_limits(ruleset: Ruleset, unit: Node, limits: Sequence[Limit] | None = None) -> Iterator[Finding]:
    for limit in in_force(ruleset, unit.met, None) if limits is None else limits:
        if limit.within_unit and applies_to(limit, unit) and (limit.is_most or _can_meet(unit.entry, limit.target)):
            yield from _on_line(unit, _check_limit(ruleset, limit, list(unit.walk()), unit.entry))


def _can_meet(entry: Entry, target: Target) -> bool:
    """A least cannot be asked of a unit that has no way to take the thing."""
    return entry.is_unit if target.is_everything else entry.can_take(target)


def _check_limit(
    ruleset: Ruleset, limit: Limit, nodes: list[tuple[Node, int]], unit: Entry | None, faction: str = ""
) -> list[Finding]:
    found, target = tally(limit, nodes), limit.target
    amounts: Sequence[tuple[Entry | None, Decimal]] = [(None, found.total)]
    if limit.each:
        amounts = sorted(found.by_entry.items(), key=lambda pair: pair[0].position)
    findings = []
    for entry, amount in amounts:
        if holds(limit, amount, found.per):
            continue
        gap = abs(amount - bound(limit, found.per))
        if entry and limit.key == UNIQUE_LIMIT:
            message = f"{entry.name} is {target.name}, so a roster takes only one. Remove {show(gap)}."
            findings.append(Finding("unique", message, entry.key))
            continue
        mender = entry or mending_entry(ruleset, limit, found, unit, faction)
        name = entry.name if entry else target.name
        advice = _advice(ruleset, limit, gap, name, mender if mender and mender.name != name else None)
        if limit.per and limit.is_most and not unit and not limit.per.is_everything:
            advice += f", or add {(cheapest(ruleset, limit.per, faction) or limit.per).name}"
        message = (
            f"{limit_sentence(limit, ruleset.currency)} {_standing(ruleset, limit, found, amount, unit)}: {advice}."
        )
        key = unit.key if unit else mender.key if mender else "" if target.is_keyword else target.key
        findings.append(Finding("too-many" if limit.is_most else "too-few", message, key))
    return findings


def _standing(ruleset: Ruleset, limit: Limit, found: Tally, amount: Decimal, unit: Entry | None) -> str:
    has = f"{unit.name if unit else 'The roster'} has {show(amount)}"
    if limit.share is not None:
        return f"That is {measure_of(limit, bound(limit, found.per), ruleset.currency)}, and {has[0].lower()}{has[1:]}"
    if limit.per:
        return f"{has} for {found.per}" + ("" if limit.per.is_everything else f"× {limit.per.name}")
    return has


def _advice(ruleset: Ruleset, limit: Limit, gap: Decimal, name: str, example: Entry | None) -> str:
    if limit.target.is_everything and not limit.each:
        what = measure_of(limit, gap, ruleset.currency)
    elif limit.of_cost or limit.of_models or limit.column:
        what = f"{measure_of(limit, gap, ruleset.currency)} of {name}"
    else:
        what = f"{show(gap)}× {name}"
    return f"{'remove' if limit.is_most else 'add'} {what}" + (f", such as {example.name}" if example else "")


def check_set_force(
    ruleset: Ruleset, mission: str, set_force: Sequence[Selection], nodes: Sequence[Node]
) -> Iterator[Finding]:
    wanted, present = _loadouts(resolve(set_force, ruleset.pickable)), _loadouts(nodes)
    steps = [
        f"{verb} {listed([times(count, name) for name, count in sorted(difference.items())])}"
        for verb, difference in (("add", wanted - present), ("remove", present - wanted))
        if difference
    ]
    if steps:
        yield Finding("not-the-set-force", f"This is not the set force for {mission}: {'; '.join(steps)}.")


def _loadouts(nodes: Iterable[Node]) -> Counter[str]:
    counts: Counter[str] = Counter()
    for node in nodes:
        size = [f"{node.selection.size} figures"] if node.entry.is_squad else []
        details = ", ".join([*size, *map(str, node.picks)])
        counts[f"{node.entry.name} ({details})" if details else node.entry.name] += node.count
    return counts
