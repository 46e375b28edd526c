"""A broken constraint goes in; a sentence in the game's own names comes out, which says what to do."""

from decimal import Decimal

from catalog.engines.community import sentences as say
from catalog.engines.community.bounds import Bound, bounds_of
from catalog.engines.community.changes import changed_number
from catalog.engines.community.naming import plain_name, subject_of
from catalog.engines.community.nodes import FORCE, GROUP, SELECTION, Node
from catalog.engines.community.queries import Amount
from catalog.engines.community.remedies import Remedy, alternatives_to, remedies_for_limit
from catalog.engines.community.setup_lines import is_compulsory_setting
from catalog.engines.community.values import applied
from catalog.rules import sentences as shared
from catalog.rules.sentences import all_of, amount_in, any_of, in_turn

_REMEDIES_NAMED = 5


def with_remedies(who: str, what: str, remedies: list[Remedy]) -> str:
    if wanted := [each.name for each in remedies if each.is_to_add][:_REMEDIES_NAMED]:
        return say.ONLY_WITH(who=who, what=what, wanted=any_of(wanted))
    if unwanted := [each.name for each in remedies][:_REMEDIES_NAMED]:
        return say.NOT_TOGETHER(who=who, what=what, unwanted=all_of(unwanted))
    return ""


def as_figure(value: Amount) -> Decimal:
    return round(Decimal(value), 2)


def sentence_for(bound: Bound, currency: str, gap: Decimal) -> str:
    owner, who = bound.owner, subject_of(bound.scope)
    if bound.constraint.is_most:
        is_barred = not bound.limit and bound.counts_its_owner and owner.kind != FORCE
        if is_barred and (lifted := with_remedies(who, plain_name(owner), remedies_for_limit(bound))):
            return lifted
        return in_turn(_too_many(bound, who, currency), shared.REMOVE_SOME(gap=amount_in(gap, currency)))
    if owner.kind == GROUP and not currency and not bound.found and bound.limit == 1:
        return _choice_wanted(owner, bound.scope)
    if owner.kind == SELECTION and bound.counts_its_owner and (most := _most_below(bound)):
        return say.CONTRADICTION(who=who, what=plain_name(owner), least=as_figure(bound.limit), most=as_figure(most))
    return in_turn(_too_few(bound, who, currency), shared.ADD_SOME(gap=amount_in(gap, currency)))


def _most_below(least: Bound) -> Decimal | None:
    """A most on the same thing that no choice can raise, and that the least is above."""
    for other in bounds_of(least.owner):
        is_fixed = other.constraint.is_most and other.constraint.id not in least.owner.option.modifiers
        if is_fixed and other.counts_its_owner and other.scope is least.scope and other.limit < least.limit:
            return other.limit
    return None


def _too_many(bound: Bound, who: str, currency: str) -> str:
    what, is_group = _counted(bound, who, currency)
    limit, has = as_figure(bound.limit), as_figure(bound.found)
    if bound.limit:
        return (say.MOST_FROM if is_group else say.MOST)(who=who, limit=limit, what=what, has=has)
    return (say.NONE_FROM if is_group else say.NONE)(who=who, what=what, has=has)


def _too_few(bound: Bound, who: str, currency: str) -> str:
    what, is_group = _counted(bound, who, currency)
    limit, has = as_figure(bound.limit), as_figure(bound.found)
    if bound.limit == 1 and bound.counts_its_owner and not is_group and (others := alternatives_to(bound)):
        # In one order, so that the two halves of such a rule are said once.
        what = any_of(sorted({what, *others}))
    if bound.found:
        return (say.LEAST_FROM_AND_HAS if is_group else say.LEAST_AND_HAS)(who=who, limit=limit, what=what, has=has)
    return (say.LEAST_FROM if is_group else say.LEAST)(who=who, limit=limit, what=what)


def _counted(bound: Bound, who: str, currency: str) -> tuple[str, bool]:
    """What a constraint counts, and whether that is a group to take from."""
    owner, query, count = bound.owner, bound.constraint.query, as_figure(bound.limit)
    names_child = query.child not in ("", "any")
    if query.field == "associations" and not names_child:
        return say.ATTACHED_UNITS(count=count), False
    if owner.kind == GROUP and plain_name(owner) == who and not currency and not query.child:
        return say.CHOICES(count=count), False
    is_group = owner.kind == GROUP and not names_child
    if names_child:
        what = owner.book.name_of(query.child) or query.child
    else:
        what = "" if bound.counted == "any" and owner.kind in (SELECTION, FORCE) else plain_name(owner)
    if currency and is_group:
        what, is_group = say.CURRENCY_FROM(currency=currency, group=what), False
    elif currency:
        what = say.CURRENCY_OF(currency=currency, name=what) if what else currency
    elif owner.kind == FORCE and query.field == "selections" and what == plain_name(owner):
        what = say.SELECTIONS_IN(count=count, force=what)
    if query.is_percent:
        share = as_figure(changed_number(query.value, applied(owner, bound.constraint.id)))
        what = say.WITH_SHARE(what=what or say.SELECTIONS(count=count), share=share)
    if query.field == "associations":
        what = say.ATTACHED(count=count, what=what)
    return what or (say.FORCES if query.field == "forces" else say.SELECTIONS)(count=count), is_group


def _choice_wanted(group: Node, holder: Node) -> str:
    name = plain_name(group)
    if name in plain_name(group.top) and is_compulsory_setting(group.top):
        is_only_one = sum(line.option.name == group.top.option.name for line in _lines_beside(group)) < 2
        if is_only_one:
            return say.CHOOSE_YOUR(setting=name)
        return say.CHOOSE_FOR_FORCE(setting=name, force=subject_of(group.force))
    # An option that only wraps a group of its own name says nothing of where it is.
    who = subject_of(holder.top if plain_name(holder) == name else holder)
    return say.CHOICE_WANTED(who=who, group=name)


def _lines_beside(node: Node) -> list[Node]:
    return list(node.upwards())[-1].selections(is_deep=False)
