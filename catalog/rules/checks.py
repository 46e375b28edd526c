"""Everything that is wrong with a roster, each in a sentence that says how to mend it."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from decimal import Decimal

from catalog.rules.choices import Selection
from catalog.rules.force import Finding
from catalog.rules.limits import bound, holds, limit_sentence, tally
from catalog.rules.names import listed, times
from catalog.rules.numbers import price, show
from catalog.rules.ruleset import UNIQUE_LIMIT, Entry, Faction, Group, Limit, Ruleset, Scenario, Side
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


def check_side(scenario: Scenario | None, side: Side | None) -> Iterator[Finding]:
    if scenario and scenario.sides and not side:
        sides = listed([side.name for side in scenario.sides], "or")
        message = f"Choose a side for {scenario.name} ({sides}): until then, no side's limit or rules apply."
        yield Finding("no-side", message, severity="warning")


def check_options(ruleset: Ruleset, nodes: Sequence[Node]) -> Iterator[Finding]:
    yield from _check_groups("The roster", "", ruleset.roster_groups, nodes)
    for top in sorted(nodes, key=lambda node: node.entry.position):
        yield from _on_line(top, _check_size(top.entry, top.selection.size))
        for node, _ in top.walk():
            owner = node.entry.name if node is top else f"{node.entry.name} in {top.entry.name}"
            yield from _on_line(top, _check_groups(owner, top.entry.key, node.entry.groups, node.children))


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
        chosen = sorted((node for node in picked if node.entry in group.options), key=lambda n: n.entry.position)
        count = sum(node.count for node in chosen)
        if group.most is not None and count > group.most:
            names = listed([times(node.count, node.entry.name) for node in chosen])
            message = f"{owner} may take at most {group.most} from {group.name}, and has {names}."
            yield Finding("too-many", f"{message} Remove {count - group.most}.", key or chosen[0].entry.key)
        if count < group.least:
            message = f"{owner} needs at least {group.least} from {group.name}."
            yield Finding("too-few", f"{message} Add {group.least - count}.", key)


def check_limits(ruleset: Ruleset, nodes: Sequence[Node]) -> Iterator[Finding]:
    everything = [pair for node in nodes for pair in node.walk(node.count)]
    for limit in ruleset.limits:
        if not limit.within_unit:
            yield from _check_limit(ruleset, limit, everything, None)
    for node in sorted(nodes, key=lambda node: node.entry.position):
        yield from check_unit_limits(ruleset, node)


def check_unit_limits(ruleset: Ruleset, unit: Node) -> Iterator[Finding]:
    for limit in ruleset.limits:
        # A least cannot be asked of a unit that has no way to take the thing.
        if limit.within_unit and (limit.is_most or unit.entry.can_take(limit.target)):
            yield from _on_line(unit, _check_limit(ruleset, limit, list(unit.walk()), unit.entry))


def _check_limit(ruleset: Ruleset, limit: Limit, nodes: list[tuple[Node, int]], unit: Entry | None) -> list[Finding]:
    found = tally(limit, nodes)
    amounts = [(limit.target.name, "" if limit.target.is_keyword else limit.target.key, found.total)]
    if limit.each:
        entries = sorted(found.by_entry, key=lambda entry: entry.position)
        amounts = [(entry.name, entry.key, found.by_entry[entry]) for entry in entries]
    findings = []
    for name, key, amount in amounts:
        if holds(limit, amount, found.per):
            continue
        gap = abs(amount - bound(limit, found.per))
        if limit.key == UNIQUE_LIMIT:
            message = f"{name} is {limit.target.name}, so a roster takes only one. Remove {show(gap)}."
            findings.append(Finding("unique", message, key))
            continue
        has = f"{unit.name if unit else 'The roster'} has {show(amount)}"
        has += f" for {found.per}× {limit.per.name}" if limit.per else ""
        what = f"{price(gap, ruleset.currency)} of {name}" if limit.of_cost else f"{show(gap)}× {name}"
        message = f"{limit_sentence(limit, ruleset.currency)} {has}: {'remove' if limit.is_most else 'add'} {what}."
        findings.append(Finding("too-many" if limit.is_most else "too-few", message, unit.key if unit else key))
    return findings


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
