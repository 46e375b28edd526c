"""Everything that is wrong with a roster, each in a sentence in the game's own names that says what to do."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from decimal import Decimal
from math import ceil
from typing import NamedTuple

from catalog.engines.community import sentences as say
from catalog.engines.community.attachments import attachment_faults
from catalog.engines.community.bounds import (
    Bound,
    binding_categories,
    bounds_of,
    broken_bounds,
    category_bounds,
    has_slot,
    offered,
    slots_of,
    walk_options,
)
from catalog.engines.community.changes import changed_text
from catalog.engines.community.constraint_wording import (
    as_figure,
    sentence_for,
    with_remedies,
)
from catalog.engines.community.naming import plain_name, subject_of
from catalog.engines.community.nodes import CATEGORY, GROUP, SELECTION, Node
from catalog.engines.community.options import Place, entries_in
from catalog.engines.community.queries import LIMIT
from catalog.engines.community.remedies import (
    category_lacking,
    ids_read_by,
    remedies_for_hidden,
)
from catalog.engines.community.setup_lines import is_compulsory_setting
from catalog.engines.community.trees import Tree
from catalog.engines.community.values import applied, costs_of, is_hidden
from catalog.engines.community.vocabulary import COUNTS, MESSAGE_FIELDS
from catalog.rules import sentences as shared
from catalog.rules.messages import Message
from catalog.rules.numbers import ZERO, grouped_in_english
from catalog.rules.sentences import all_of, in_turn

HIDDEN = "hidden"


@dataclass(frozen=True)
class Fault:
    """`node` is where it can be mended. `source` is the id of the constraint or currency, or `hidden`."""

    code: str
    message: str
    node: Node
    source: str = ""
    severity: str = "error"


class _Suspect(NamedTuple):
    """A pick, by its position, or else a group or an unpicked option. `parent` is a position in its line, from 0."""

    parent: int
    member: int | Place
    is_out: bool


class Suspects(NamedTuple):
    """Where the checks find something: in a line itself, and in what it carries. It holds no node."""

    itself: bool
    inside: tuple[_Suspect, ...]


_SuspectsOf = Callable[[Node], Suspects | None]


def _none_known(line: Node) -> None:
    return None


def line_costs(line: Node) -> dict[str, Decimal]:
    """With all that it carries."""
    return _summed(map(costs_of, (line, *line.selections())))


def totals_of(tree: Tree, costs_on: Callable[[Node], dict[str, Decimal]] = line_costs) -> dict[str, Decimal]:
    memo = tree.shared.memo
    if "totals" not in memo:
        lines = tree.root.selections(is_deep=False)
        memo["totals"] = _summed([*map(costs_of, tree.root.all_forces()), *map(costs_on, lines)])
    return dict(memo["totals"])


def _summed(prices: Iterable[dict[str, Decimal]]) -> dict[str, Decimal]:
    totals: dict[str, Decimal] = {}
    for costs in prices:
        for currency, cost in costs.items():
            if cost or currency not in totals:
                totals[currency] = totals.get(currency, ZERO) + cost
    return totals


def faults_of(tree: Tree, suspects_of: _SuspectsOf = _none_known) -> list[Fault]:
    """Set-up that is still to be chosen comes first, and what turns on that choice waits for it."""
    faults = _distinct(every_fault(tree, suspects_of))
    unset = [fault for fault in faults if fault.code == "too-few" and is_compulsory_setting(fault.node.top)]
    undecided = {key for fault in unset for key in _answers_to(fault.node)}
    rest = [fault for fault in faults if fault not in unset and not _turns_on(fault, undecided)]
    return unset + sorted(rest, key=_waits_for_other_units)


def _waits_for_other_units(fault: Fault) -> bool:
    """Adding a missing leader may mend it, so that is said first."""
    return isinstance(fault.message, Message) and fault.message.template is say.ONLY_AS


def _answers_to(question: Node) -> set[str]:
    """The ids of the options that would settle it."""
    places = question.place.members() if question.kind == GROUP else question.option.places()
    return {key for place in entries_in(places) for key in (place.option.id, place.option.link_id) if key}


def _turns_on(fault: Fault, undecided: set[str]) -> bool:
    if not undecided or not fault.source:
        return False
    options = [fault.node.option, *(group.option for group in fault.node.place.groups)]
    modifiers = (modifier for option in options for modifier in option.modifiers.get(fault.source, ()))
    return not undecided.isdisjoint(ids_read_by(modifiers))


def every_fault(tree: Tree, suspects_of: _SuspectsOf = _none_known) -> list[Fault]:
    """One for each broken constraint, even where two read alike. Of a line, only its suspects are checked, if known."""
    found = [*_over_limits(tree), *_unknown_choices(tree), *_faction_doubts(tree)]
    broken: dict[tuple[str, Node, str], Bound] = {}
    for force in tree.root.all_forces():
        for bound in _check_force(force, suspects_of, found):
            # A view is made afresh for each look, so its parent stands for it.
            scope = bound.scope.parent if bound.scope.kind in (GROUP, CATEGORY) else bound.scope
            broken[bound.constraint.id, scope or bound.scope, bound.counted + bound.scope.key] = bound
    found += map(_fault_of, broken.values())
    found += (Fault(code, message, node, severity=level) for code, message, node, level in attachment_faults(tree))
    return found


def suspects_in(line: Node) -> Suspects:
    inside = []
    for position, parent in enumerate((line, *line.selections())):
        for node, is_out in _members(parent):
            if _is_suspect(node, is_out):
                inside.append(_Suspect(position, parent.children.index(node) if node.count else node.place, is_out))
    # A line's step is checked together with the lines beside it.
    return Suspects(line.option.step != 1 or _is_suspect(line, is_out=False), tuple(inside))


def _is_suspect(node: Node, is_out: bool) -> bool:
    if node.count and (is_out or is_hidden(node)):
        return True
    found: list[Fault] = []
    return bool(_check_member(node, is_out, found) or found)


def _faction_doubts(tree: Tree) -> Iterator[Fault]:
    books = {force.book: force for force in tree.root.all_forces()}
    if len(books) > 1:
        factions = all_of([book.name for book in books])
        yield _not_checked(say.ALLIES_NOT_CHECKED(factions=factions), list(books.values())[-1])
    for book, force in books.items():
        if book.absent:
            yield _not_checked(say.FILES_LACKING(faction=book.name, files=tuple(book.absent)), force)
        for what in dict.fromkeys([*book.doubts, *(what for info in book.infos for what in info.all_doubts)]):
            yield _not_checked(say.RULE_NOT_APPLIED(name=book.name, rule=what), force)


def _not_checked(reason: str, node: Node) -> Fault:
    return Fault("not-checked", in_turn(reason, say.CHECK_BY_HAND()), node, severity="warning")


def _distinct(faults: list[Fault]) -> list[Fault]:
    """Two constraints can ask the same of a player, who needs to read it once."""
    return list({(fault.message, _line_of(fault)): fault for fault in faults}.values())


def _line_of(fault: Fault) -> Node:
    top = fault.node.top
    return top if top.kind == SELECTION and top.count else top.force


def _check_force(force: Node, suspects_of: _SuspectsOf, found: list[Fault]) -> list[Bound]:
    """Each of these checks gives the bounds that are broken, and adds its other faults to `found`."""
    broken, slots = _check(force, broken_bounds(force), found), slots_of(force)
    for category in (*slots.values(), *(each for each in binding_categories(force) if each.id not in slots)):
        if category.constraints or category.modifiers or category.doubts:
            view, bounds = category_bounds(force, category)
            bounds = [bound for bound in bounds if bound.excess > 0]
            broken += _check(view, bounds, found, is_wanted=category.id not in slots or not is_hidden(view))
    suspects = {line: suspects_of(line) for line in force.children}
    for node, is_out in _members(force):
        known = suspects.get(node)
        if known is None or known.itself or is_out:
            broken += _check_member(node, is_out, found)
    for line, known in suspects.items():
        for node, is_out in _contents(line, known):
            broken += _check_member(node, is_out, found)
    return broken


def _contents(line: Node, known: Suspects | None) -> Iterator[tuple[Node, bool]]:
    if known is None:
        for parent in (line, *line.selections()):
            yield from _members(parent)
    elif known.inside:
        parents = (line, *line.selections())
        for position, member, is_out in known.inside:
            parent = parents[position]
            yield parent.children[member] if isinstance(member, int) else offered(parent, member), is_out


def _members(parent: Node) -> Iterator[tuple[Node, bool]]:
    """Its groups and lacking options, each with whether it is hidden, then its picks, with whether their group is."""
    out_of_reach: set[Node] = set()
    for node, hidden in walk_options(parent, only_lacking=True):
        out_of_reach.update(node.children if hidden else ())
        yield node, hidden
    for child in parent.children:
        yield child, child in out_of_reach


def _check_member(node: Node, is_out: bool, found: list[Fault]) -> list[Bound]:
    if not node.count:
        return _check(node, broken_bounds(node, only_least=node.kind == SELECTION), found, is_wanted=not is_out)
    hidden = is_out or is_hidden(node)
    broken = _check(node, broken_bounds(node), found, is_wanted=not hidden)
    found += _off_step(node)
    if hidden:
        found.append(Fault("not-allowed", _not_allowed(node), node, HIDDEN))
    elif node.parent is node.force and not has_slot(node):
        found.append(Fault("not-allowed", say.NO_PLACE(who=subject_of(node.force), what=plain_name(node)), node))
    return broken


def _check(node: Node, broken: list[Bound], found: list[Fault], *, is_wanted: bool = True) -> list[Bound]:
    """A hidden node is not wanted, so its least is not asked for."""
    may_speak = node.option.speaks or node.shared.reached_fields
    if may_speak and (node.count or (node.kind != SELECTION and is_wanted)):
        found += _messages(node)
    if (is_wanted or node.count) and node.option.all_doubts:
        found += _doubts(node)
    return broken if is_wanted else [bound for bound in broken if bound.constraint.is_most]


def _off_step(node: Node) -> Iterator[Fault]:
    """Steps may count from nothing, or from the least."""
    if (step := node.option.step) == 1:
        return
    assert node.parent
    count = sum(twin.count for twin in node.parent.children if twin.key == node.key)
    leasts = (bound.limit for bound in bounds_of(node, only_least=True) if bound.counts_its_owner)
    if all((count - start) % step for start in (ZERO, *leasts)):
        message = say.OFF_STEP(who=subject_of(node.parent), what=plain_name(node), step=step, has=count)
        yield Fault("not-allowed", message, node)


def _not_allowed(node: Node) -> str:
    assert node.parent
    who, what = subject_of(node.parent), plain_name(node)
    if lifted := with_remedies(who, what, remedies_for_hidden(node)):
        return lifted
    if category := category_lacking(node):
        return say.ONLY_AS(who=who, what=what, category=category)
    return say.NOT_NOW(who=who, what=what)


def _over_limits(tree: Tree) -> Iterator[Fault]:
    totals = totals_of(tree) if tree.shared.limits else {}
    for currency, limit in tree.shared.limits.items():
        if totals.get(currency, ZERO) > limit >= 0:
            message = shared.over_the_limit(totals[currency], limit, tree.book.name_of(currency))
            yield Fault("over-limit", message, tree.root, currency)


def _unknown_choices(tree: Tree) -> Iterator[Fault]:
    for force in tree.lost_forces:
        message = say.LOST_FORCE(name=force.label or force.key)
        yield Fault("unknown-choice", in_turn(message, say.REMOVE_IT()), tree.root)
    for holder, selection in tree.lost():
        name, is_option = selection.label or selection.key, holder.kind == SELECTION
        message = say.LOST_OPTION(name=name, unit=subject_of(holder)) if is_option else say.LOST_LINE(name=name)
        yield Fault("unknown-choice", in_turn(message, say.REMOVE_IT()), holder)


def _doubts(node: Node) -> Iterator[Fault]:
    for what in node.option.doubts if node.kind in (GROUP, CATEGORY) else node.option.all_doubts:
        yield _not_checked(say.RULE_NOT_APPLIED(name=plain_name(node), rule=what), node)


def _messages(node: Node) -> Iterator[Fault]:
    """Findings in the data's own words."""
    for field in MESSAGE_FIELDS:
        if field not in node.option.modifiers and field not in node.shared.reached_fields:
            continue
        changes = applied(node, field)
        added = [modifier.value for modifier, _ in changes if modifier.operation == "add"]
        built = changed_text("", (pair for pair in changes if pair[0].operation != "add"))
        for text in filter(None, dict.fromkeys([*added, built])):
            words = _filled(text, node, {"this": plain_name(node)})
            if node.top.kind == SELECTION and plain_name(node.top) not in words:
                message = say.OWN_WORDS_OF_UNIT(unit=subject_of(node.top), text=words)
            else:
                message = say.OWN_WORDS(text=words)
            yield Fault("game-rule", message, node, field, "error" if field == "error" else "warning")


def _filled(text: str, node: Node, words: dict[str, str]) -> str:
    def word(found: re.Match[str]) -> str:
        return words.get(found[1], node.book.name_of(found[1]) or found[0])

    return " ".join(re.sub(r"\{([^{}]{1,80})\}", word, text).replace("**", "").replace("^^", "").split())


def _fault_of(bound: Bound) -> Fault:
    constraint, owner = bound.constraint, bound.owner
    query = constraint.query
    currency = "" if query.field in COUNTS else owner.book.name_of(query.field.removeprefix(LIMIT))
    gap = bound.excess if currency else ceil(bound.excess)
    if constraint.message:
        figures = {"current": bound.found, "value": query.value, "total": bound.limit, "difference": gap}
        words = {
            "of": plain_name(owner),
            "this": plain_name(owner),
            "scope": subject_of(bound.scope),
            "%": "%" * query.is_percent,
        }
        words["field"] = currency or query.field
        # The sentence is the data's own, and is kept for readers of every language.
        words |= {name: grouped_in_english(as_figure(value)) for name, value in figures.items()}
        message: str = say.OWN_WORDS(text=_filled(constraint.message, owner, words))
    else:
        message = sentence_for(bound, currency, as_figure(gap))
    return Fault("too-many" if constraint.is_most else "too-few", message, owner, constraint.id)
