"""Everything that is wrong with a roster, each in a sentence in the game's own names that says what to do."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from math import ceil

from catalog.engines.community.attachments import attachment_faults
from catalog.engines.community.bounds import (
    Bound,
    binding_categories,
    bounds_of,
    broken_bounds,
    has_slot,
    slots_of,
    walk_options,
)
from catalog.engines.community.changes import changed_number, changed_text
from catalog.engines.community.naming import plain_name, subject_of
from catalog.engines.community.nodes import CATEGORY, FORCE, GROUP, SELECTION, Node, category_view
from catalog.engines.community.options import entries_in
from catalog.engines.community.queries import LIMIT, Amount
from catalog.engines.community.remedies import Remedy, ids_read_by, remedies_for_hidden, remedies_for_limit
from catalog.engines.community.setup_lines import is_compulsory_setting
from catalog.engines.community.trees import Tree
from catalog.engines.community.values import applied, costs_of, is_hidden
from catalog.engines.community.vocabulary import COUNTS, MESSAGE_FIELDS
from catalog.rules.names import listed
from catalog.rules.numbers import ZERO, grouped, price

HIDDEN = "hidden"
_REMEDIES_NAMED = 5


@dataclass(frozen=True)
class Fault:
    """`node` is where it can be mended. `source` is the id of the constraint or currency, or `hidden`."""

    code: str
    message: str
    node: Node
    source: str = ""
    severity: str = "error"


def totals_of(tree: Tree) -> dict[str, Decimal]:
    memo = tree.shared.memo
    if "totals" not in memo:
        totals: dict[str, Decimal] = {}
        for node in (*tree.root.all_forces(), *tree.root.selections()):
            for currency, cost in costs_of(node).items():
                if cost or currency not in totals:
                    totals[currency] = totals.get(currency, ZERO) + cost
        memo["totals"] = totals
    return dict(memo["totals"])


def faults_of(tree: Tree) -> list[Fault]:
    """Set-up that is still to be chosen comes first, and what turns on that choice waits for it."""
    faults = _distinct(every_fault(tree))
    unset = [fault for fault in faults if fault.code == "too-few" and is_compulsory_setting(fault.node.top)]
    undecided = {key for fault in unset for key in _answers_to(fault.node)}
    return unset + [fault for fault in faults if fault not in unset and not _turns_on(fault, undecided)]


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


def every_fault(tree: Tree) -> list[Fault]:
    """One for each broken constraint, even where two read alike."""
    found = [*_over_limits(tree), *_unknown_choices(tree), *_faction_doubts(tree)]
    broken: dict[tuple[str, Node, str], Bound] = {}
    for node, is_wanted in _checked_nodes(tree, found):
        for bound in broken_bounds(node, only_least=node.kind == SELECTION and not node.count):
            if is_wanted or bound.constraint.is_most:
                # A view is made afresh for each look, so its parent stands for it.
                scope = bound.scope.parent if bound.scope.kind in (GROUP, CATEGORY) else bound.scope
                broken[bound.constraint.id, scope or bound.scope, bound.counted + bound.scope.key] = bound
        may_speak = node.option.speaks or tree.shared.reached_fields
        if may_speak and (node.count or (node.kind != SELECTION and is_wanted)):
            found += _messages(node)
        if (is_wanted or node.count) and node.option.all_doubts:
            found += _doubts(node)
    found += map(_fault_of, broken.values())
    found += (Fault(code, message, node, severity=level) for code, message, node, level in attachment_faults(tree))
    return found


def _faction_doubts(tree: Tree) -> Iterator[Fault]:
    books = {force.book: force for force in tree.root.all_forces()}
    if len(books) > 1:
        factions = listed([book.name for book in books])
        message = f"The game's data may not check whether {factions} can be in one army. Check it by hand."
        yield Fault("not-checked", message, list(books.values())[-1], severity="warning")
    for book, force in books.items():
        if book.absent:
            message = f"{book.name} needs files that this game lacks ({', '.join(book.absent)}). Check it by hand."
            yield Fault("not-checked", message, force, severity="warning")
        for what in dict.fromkeys([*book.doubts, *(what for info in book.infos for what in info.all_doubts)]):
            message = f"{book.name} has a rule that we could not apply ({what}). Check it by hand."
            yield Fault("not-checked", message, force, severity="warning")


def _distinct(faults: list[Fault]) -> list[Fault]:
    """Two constraints can ask the same of a player, who needs to read it once."""
    return list({(fault.message, _line_of(fault)): fault for fault in faults}.values())


def _line_of(fault: Fault) -> Node:
    top = fault.node.top
    return top if top.kind == SELECTION and top.count else top.force


def _checked_nodes(tree: Tree, found: list[Fault]) -> Iterator[tuple[Node, bool]]:
    """Each node that has rules to check, with whether its least is asked for. A hidden one's is not."""
    for force in tree.root.all_forces():
        yield force, True
        slots = slots_of(force)
        for category in (*slots.values(), *(each for each in binding_categories(force) if each.id not in slots)):
            if category.constraints or category.modifiers or category.doubts:
                view = category_view(force, category)
                yield view, category.id not in slots or not is_hidden(view)
        for parent in (force, *force.selections(has_child_forces=False)):
            out_of_reach: set[Node] = set()
            for node, hidden in walk_options(parent, only_lacking=True):
                out_of_reach.update(node.children if hidden else ())
                yield node, not hidden
            for child in parent.children:
                hidden = child in out_of_reach or is_hidden(child)
                yield child, not hidden
                found += _off_step(child)
                if hidden:
                    found.append(Fault("not-allowed", _not_allowed(child), child, HIDDEN))
                elif parent is force and not has_slot(child):
                    who, what = subject_of(force), plain_name(child)
                    message = f"{who} has no place for {what}. Move it to another force, or remove it."
                    found.append(Fault("not-allowed", message, child))


def _off_step(node: Node) -> Iterator[Fault]:
    """Steps may count from nothing, or from the least."""
    if (step := node.option.step) == 1:
        return
    assert node.parent
    count = sum(twin.count for twin in node.parent.children if twin.key == node.key)
    leasts = (bound.limit for bound in bounds_of(node, only_least=True) if bound.counts_its_owner)
    if all((count - start) % step for start in (ZERO, *leasts)):
        message = (
            f"{subject_of(node.parent)} takes {plain_name(node)} {step} at a time, and has {count}. Change the number."
        )
        yield Fault("not-allowed", message, node)


def _not_allowed(node: Node) -> str:
    assert node.parent
    who, what = subject_of(node.parent), plain_name(node)
    otherwise = f"{who} cannot take {what} as the roster now stands. Remove it."
    return _with_remedies(who, what, remedies_for_hidden(node)) or otherwise


def _with_remedies(who: str, what: str, remedies: list[Remedy]) -> str:
    if wanted := [each.name for each in remedies if each.is_to_add][:_REMEDIES_NAMED]:
        return f"{who} may have {what} only with {listed(wanted, 'or')}. Add that, or remove {what}."
    if unwanted := [each.name for each in remedies][:_REMEDIES_NAMED]:
        return f"{who} cannot have {what} together with {listed(unwanted)}. Remove one of them."
    return ""


def _over_limits(tree: Tree) -> Iterator[Fault]:
    totals = totals_of(tree) if tree.shared.limits else {}
    for currency, limit in tree.shared.limits.items():
        if totals.get(currency, ZERO) > limit >= 0:
            over = price(totals[currency] - limit, tree.book.name_of(currency))
            message = f"{over} over the limit of {grouped(limit)}. Remove something, or raise the limit."
            yield Fault("over-limit", message, tree.root, currency)


def _unknown_choices(tree: Tree) -> Iterator[Fault]:
    for force in tree.lost_forces:
        message = f"The force {force.label or force.key} is not in this revision of the game. Remove it."
        yield Fault("unknown-choice", message, tree.root)
    for holder, selection in tree.lost():
        whose = f" of {subject_of(holder)}" if holder.kind == SELECTION else ""
        message = f"{selection.label or selection.key}{whose} is not in this revision of the game. Remove it."
        yield Fault("unknown-choice", message, holder)


def _doubts(node: Node) -> Iterator[Fault]:
    for what in node.option.doubts if node.kind in (GROUP, CATEGORY) else node.option.all_doubts:
        message = f"{plain_name(node)} has a rule that we could not apply ({what}). Check it by hand."
        yield Fault("not-checked", message, node, severity="warning")


def _messages(node: Node) -> Iterator[Fault]:
    """Findings in the data's own words."""
    for field in MESSAGE_FIELDS:
        if field not in node.option.modifiers and field not in node.shared.reached_fields:
            continue
        changes = applied(node, field)
        added = [modifier.value for modifier, _ in changes if modifier.operation == "add"]
        built = changed_text("", (pair for pair in changes if pair[0].operation != "add"))
        for text in filter(None, dict.fromkeys([*added, built])):
            message = _filled(text, node, {"this": plain_name(node)})
            if node.top.kind == SELECTION and plain_name(node.top) not in message:
                message = f"{subject_of(node.top)}: {message}"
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
        words |= {"field": currency or query.field, **{name: _figure(value) for name, value in figures.items()}}
        message = _filled(constraint.message, owner, words)
    else:
        message = _sentence(bound, currency, _figure(gap))
    return Fault("too-many" if constraint.is_most else "too-few", message, owner, constraint.id)


def _figure(value: Amount) -> str:
    return grouped(round(Decimal(value), 2))


def _sentence(bound: Bound, currency: str, gap: str) -> str:
    owner, query = bound.owner, bound.constraint.query
    who, limit, found = subject_of(bound.scope), _figure(bound.limit), _figure(bound.found)
    if query.child and query.child != "any":
        what = owner.book.name_of(query.child) or query.child
    elif bound.counted == "any" and owner.kind in (SELECTION, FORCE):
        what = ""
    elif owner.kind == GROUP:
        what = f"from {plain_name(owner)}"
    else:
        what = plain_name(owner)
    if currency:
        what = f"{currency} {what if what.startswith('from ') else what and f'of {what}'}".strip()
        gap = f"{gap} {currency}"
    if owner.kind == FORCE and query.field == "selections" and what == plain_name(owner):
        what = f"selections in {what}"
    if query.is_percent:
        what = f"{what or 'selections'} ({_figure(changed_number(query.value, applied(owner, bound.constraint.id)))}%)"
    if owner.kind == GROUP and plain_name(owner) == who and not currency and not query.child:
        what = "choice" if bound.limit == 1 else "choices"
    if query.field == "associations":
        what = f"attached {what if query.child not in ('', 'any') else 'units'}"
    what = what or ("forces" if query.field == "forces" else "selections")
    if bound.constraint.is_most:
        is_barred = not bound.limit and bound.counts_its_owner and owner.kind != FORCE
        if is_barred and (lifted := _with_remedies(who, plain_name(owner), remedies_for_limit(bound))):
            return lifted
        allowed = f"may have at most {limit} {what}" if bound.limit else f"may have {_none_of(what)}"
        return f"{who} {allowed}, and has {found}. Remove {gap}."
    if owner.kind == GROUP and not currency and not bound.found and bound.limit == 1:
        return _choice_wanted(owner, bound.scope)
    return f"{who} needs at least {limit} {what}{f', and has {found}' if bound.found else ''}. Add {gap}."


def _choice_wanted(group: Node, holder: Node) -> str:
    name = plain_name(group)
    if name in plain_name(group.top) and is_compulsory_setting(group.top):
        is_only_one = sum(line.option.name == group.top.option.name for line in _lines_beside(group)) < 2
        return f"Choose your {name}." if is_only_one else f"Choose the {name} of {subject_of(group.force)}."
    # An option that only wraps a group of its own name says nothing of where it is.
    who = subject_of(holder.top if plain_name(holder) == name else holder)
    return f"{who} needs a choice from {name}. Pick one."


def _lines_beside(node: Node) -> list[Node]:
    return list(node.upwards())[-1].selections(is_deep=False)


def _none_of(what: str) -> str:
    return f"nothing {what}" if what.startswith("from ") else f"no {what}"
