"""Items that a game does not know go in; refusals come out, each with what might be written instead."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from decimal import Decimal

from catalog.lists import sentences as say
from catalog.lists.chat import mentions_in
from catalog.lists.grammar import plain
from catalog.lists.items import Item, Vocabulary
from catalog.lists.json_fields import checked_names
from catalog.lists.outcomes import LineReport
from catalog.rules.errors import MAX_MODELS, InputError, UnknownName
from catalog.rules.numbers import show, with_thousands
from catalog.rules.sentences import any_of, in_turn


def understood(items: Iterable[Item], names: Vocabulary, report: LineReport) -> list[Item]:
    """Those that the game knows, each with just the options that it knows. The rest are doubted."""
    kept = []
    for item in items:
        with report.doubting():
            if not item.known:
                raise _refusal(item, names)
            checked_names(item.nickname, item.note)
            if item.size is not None and not 1 <= item.size <= MAX_MODELS:
                raise InputError(say.BAD_SIZE(most=with_thousands(MAX_MODELS), size=item.size))
            options = understood(item.options, names.within(item.name), report) if item.options else ()
            kept.append(replace(item, options=tuple(options)))
    return kept


def offering(cause: str, words: str, nearest: Sequence[str], advice: str = "") -> UnknownName:
    """With one of `nearest` in place of `words`, the line may be read."""
    advice = advice or (say.DID_YOU_MEAN(names=any_of(nearest)) if nearest else "")
    return UnknownName(str(in_turn(cause, advice) if advice else cause), words, tuple(nearest), str(cause))


def _refusal(item: Item, names: Vocabulary) -> UnknownName:
    if counted := _with_count_first(item, names):
        cause = say.UNCLEAR_NUMBER(words=item.words[:100])
        return offering(cause, item.words, [counted], say.IF_A_COUNT(counted=counted))
    for words in (item.words, item.typed):
        mentions = list(mentions_in(words, names.spellings))
        if mentions and (mentions[-1].place or item.is_dropped):
            counted = ", ".join(f"{each.count}x {plain(each.name)}" for each in mentions)
            return offering(say.AMONG_TALK(words=words[:100]), words, [counted], say.IF_MEANT(counted=counted))
    return names.unknown(item.name)


def _with_count_first(item: Item, names: Vocabulary) -> str:
    """`Pikeman 3` may be three of them, the third, or a price. It is none of those if a name like it has a number."""
    name, _, number = item.words.rpartition(" ")
    is_number_last = item.name == item.words and name and number.isdecimal() and len(number) < 10
    if not is_number_last or names.spellings.like(item.words)[-1:].isdecimal():
        return ""
    known = names.name_for(name) or names.spellings.like(name)
    return known and f"{number}x {plain(known)}"


def refuse_a_count_as_price(item: Item, least: Decimal | None, *, is_squad: bool = False) -> None:
    """`Pikeman (3)` is no price for a Pikeman, and guessing that it is a count could be wrong too.

    `least` is the least that one costs, or None where no number would be its price.
    """
    number = item.possible_count
    if number is None or item.is_dropped or (least is not None and number >= least * 3 / 4):
        return
    name = plain(item.known)
    counted = f"{show(number)}x {name}"
    ways = [counted, *([f"{name} ({show(number)} models)"] if is_squad else [])]
    is_count = number >= 1 and number == int(number)
    cause = say.NOT_ITS_PRICE(number=number, name=name)
    raise (
        offering(cause, item.typed, ways, say.IF_A_COUNT(counted=counted))
        if is_count
        else offering(cause, item.typed, [name])
    )
