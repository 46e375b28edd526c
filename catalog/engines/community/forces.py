"""A roster's tree goes in; the Force that pages, exports and printouts read comes out."""

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from decimal import Decimal
from functools import lru_cache, partial
from urllib.parse import quote

from catalog.engines.community.bounds import is_on_offer, offered, slots_of
from catalog.engines.community.checks import Fault, totals_of
from catalog.engines.community.kept_lines import KeptLines
from catalog.engines.community.manifest import Manifest
from catalog.engines.community.naming import detachments_under
from catalog.engines.community.nodes import CATEGORY, SELECTION, Node
from catalog.engines.community.options import Option, Place
from catalog.engines.community.purchases import bought_on
from catalog.engines.community.setup_lines import is_compulsory_setting
from catalog.engines.community.trees import Tree
from catalog.engines.community.units import faction_of, presentation_in, units_of
from catalog.engines.community.values import costs_of, counting, name_of
from catalog.engines.community.writing import saved_force
from catalog.rosterfile import fields as bs
from catalog.rosterfile.forces import with_links
from catalog.rosterfile.units import army_rules
from catalog.rules import sentences as shared
from catalog.rules.force import Detachment, Finding, Force, ForceUnit
from catalog.rules.hosts import last_host
from catalog.rules.numbers import ZERO
from catalog.rules.overlay import with_changes
from catalog.rules.presentation import Presentation
from catalog.rules.protocol import anchor_of


def shown_currencies(tree: Tree) -> dict[str, str]:
    """By id, with trimmed names. Hidden ones serve the data's own conditions."""
    wanted = {tree.book.main_currency, *tree.shared.limits}
    holders = tree.root.forces or [tree.root]
    return {
        key: " ".join(currency.name.split())
        for key, currency in tree.book.currencies.items()
        if key in wanted or any(_is_shown(currency, holder) for holder in holders)
    }


def _is_shown(currency: Option, force: Node) -> bool:
    """A currency is nowhere in the tree, so whatever scope its modifiers name, they mean the currency itself."""
    is_shown = not currency.is_hidden
    for modifier in (*currency.modifiers.get("hidden", ()), *currency.relative_modifiers):
        if modifier.field == "hidden" and counting.times(modifier.gates, force):
            is_shown = not modifier.is_true
    return is_shown


def tidy_name(node: Node) -> str:
    return bs.name_of({"name": name_of(node)})


def detachments_in(tree: Tree) -> dict[Node, Detachment]:
    return detachments_under(tree.root)


def force_of(
    tree: Tree, manifest: Manifest, edition: Hashable, faults: Sequence[Fault], kept: KeptLines | None = None
) -> Force:
    currencies, totals, main = shown_currencies(tree), totals_of(tree), tree.book.main_currency
    detachments, faction = detachments_in(tree), faction_of(tree.book.id, tree.book.name)
    presentation = presentation_in(tree.book, manifest.presentation)
    nodes = lines_in(tree)
    units = _units(nodes, currencies, detachments, presentation, kept)
    findings = [_finding(tree, fault) for fault in faults]
    army = (
        unit for unit in units if unit.is_unit and (unit.profiles or not is_compulsory_setting(tree.lines[unit.line]))
    )
    if not any(army) and not any(fault.severity == "error" for fault in faults):
        findings.append(Finding("empty", shared.EMPTY()))
    forces = list(tree.root.all_forces())
    priced = (_force_as_unit(force, main, detachments) for force in forces if costs_of(force).get(main))
    rules = army_rules([saved_force(force, with_contents=False) for force in forces], faction, presentation)
    limits = tree.shared.limits
    force = Force(
        name=tree.given.name,
        game=manifest.slug,
        game_title=manifest.title,
        revision=str(manifest.revision),
        units=(*units, *priced, *rules),
        notes=tree.given.notes,
        faction=faction,
        currency=currencies.get(main, ""),
        total=totals.get(main, ZERO) if main else None,
        limit=limits.get(main),
        costs=tuple((name, totals.get(key, ZERO)) for key, name in currencies.items()),
        findings=tuple(sorted(findings, key=lambda finding: finding.severity != "error")),
        forces=tuple(detachments.values()),
        limits=tuple((currencies[key], limit) for key, limit in limits.items() if key != main and key in currencies),
        datasheets=True,
        theme=manifest.theme,
        presentation=presentation,
    )
    return with_changes(force, {index: node.changes for index, node in enumerate(nodes) if node.changes})


def lines_in(tree: Tree) -> list[Node]:
    """Force by force, under the force's own order of headings."""
    found = []
    for force in tree.root.all_forces():
        ranks = {slot: rank for rank, slot in enumerate(slots_of(force))}
        found += sorted(force.children, key=lambda node, ranks=ranks: ranks.get(node.primary, len(ranks)))  # type: ignore[misc]
    return found


def _unit(line: Node, currencies: dict[str, str], presentation: Presentation) -> ForceUnit:
    (unit,) = units_of([line], currencies, presentation)
    return replace(unit, count=line.count, bought=bought_on(line, unit))


@dataclass(frozen=True)
class _Itself:
    """A unit as a key, by its identity: it is slow to hash, and alike units may be worded differently."""

    identity: int
    unit: ForceUnit = field(compare=False)


@lru_cache(maxsize=512)
def _placed(kept: _Itself, line: int, detachment: str) -> ForceUnit:
    return replace(kept.unit, line=line, detachment=detachment)


def _units(
    nodes: Sequence[Node],
    currencies: dict[str, str],
    named: dict[Node, Detachment],
    presentation: Presentation,
    kept: KeptLines | None,
) -> list[ForceUnit]:
    units = []
    for node in nodes:
        work = partial(_unit, node, currencies, presentation)
        unit = kept.result_or_work(node, "unit", work) if kept else work()
        units.append(_placed(_Itself(id(unit), unit), node.id, named[node.force].name if named else ""))
    if not any(node.joins for node in nodes):
        return units
    places = {node.id: place for place, node in enumerate(nodes)}
    joins = {node.id: node.joins for node in nodes if node.joins in places}
    hosts = {node.id: node.joins_by_rule or last_host(node.id, joins) for node in nodes}
    links = {line: host for line, host in hosts.items() if host in places and host != line}
    attached = with_links(units, [(places[line], places[host]) for line, host in links.items()])
    return [replace(unit, line=n.id, joins=links.get(n.id, 0)) for unit, n in zip(attached, nodes, strict=True)]


def _force_as_unit(force: Node, main: str, named: dict[Node, Detachment]) -> ForceUnit:
    """A force's own price has a line, so that the lines add up to the total."""
    cost: Decimal = costs_of(force)[main]
    faction, detachment = faction_of(force.book.id, force.book.name), named[force].name if named else ""
    return ForceUnit(tidy_name(force), figures=0, cost=cost, faction=faction, is_unit=False, detachment=detachment)


def path_of(node: Node) -> str:
    """What a tap calls it: a pick's id, or for what is not picked, its parent's id and its key."""
    if node.count:
        return "0" if node.top is node else str(node.id)
    assert node.parent
    return f"{path_of(node.parent)}/{quote(node.key, safe=':')}"


def anchor_for(node: Node) -> str:
    """It stays the same when an option or its wrapper is picked or dropped, so that the focus stays too."""
    steps = []
    while node.parent and node.parent.kind == SELECTION:
        twins = [each for each in node.parent.children if each.key == node.key]
        steps.append((node.key, node.id if node in twins[1:] else 0))
        node = node.parent
    return anchor_of(node.id, node.key, steps)


def _finding(tree: Tree, fault: Fault) -> Finding:
    node = fault.node
    if fault.code == "too-few" and node.kind == CATEGORY:
        node = next(_ways_into(node, tree), node)
    elif fault.code == "too-many" and node.kind == CATEGORY:
        node = next((each for each in reversed(list(tree.root.selections())) if node.option.id in each.tags), node)
    top = node.top
    finding = Finding(fault.code, fault.message, severity=fault.severity, force=node.force.id)
    if top.kind == SELECTION and top.count:
        return replace(finding, entry=top.key, line=top.id, place="" if node is top else anchor_for(node))
    if node.kind == CATEGORY:
        return replace(finding, place=anchor_of(node.force.id, node.option.name.strip()))
    return replace(finding, entry=node.key if node.kind == SELECTION else "")


def _ways_into(category: Node, tree: Tree) -> Iterator[Node]:
    """The options of units in the roster that would give it this category, as making one the warlord does."""
    for line in tree.lines.values():
        for member in line.option.members:
            if any(each.id == category.option.id for each in member.categories):
                node = offered(line, Place(member, member.key))
                if is_on_offer(node):
                    yield node
