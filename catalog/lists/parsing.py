"""A typed line and a game's Vocabulary go in; Items come out. This is the one grammar of every kind of game.

    2x Squad "Red" (5 models) (90 pts): Sergeant [Sword], no Banner # a note

Whatever the game has as a name is that name, before any of it is taken for notation.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from catalog.lists import sentences as say
from catalog.lists.chat import is_mistyped_note, resembles_a_unit, without_numbering
from catalog.lists.grammar import (
    DROPPED,
    MAX_LINE_LENGTH,
    QUALIFIED,
    bracketed,
    readings_of,
    spans_of_pieces,
    split_options,
    without_bullet,
)
from catalog.lists.items import Item, Vocabulary
from catalog.lists.trimmings import Quoted, bare_price, cut_bare_price, cut_price, cut_size
from catalog.rules.errors import MAX_NESTING, InputError
from catalog.rules.numbers import with_thousands

_BOLD = re.compile(r"^(?:(?:[-•*]|\d{1,4}[.)]) )?\*\*([^*]+)\*\*")
_WITH = re.compile(r" (?:with |w/ ?)", re.IGNORECASE)
_AND = re.compile(r"^ ?and | (?:and|plus|[&+/]) ", re.IGNORECASE)
_AND_AFTER_BRACKET = re.compile(r"(\][^,;\[\]]*?) (?:and|plus|[&+/]) ", re.IGNORECASE)
_QUOTE_SIGN = re.compile("['‘’„«]")
_LONGEST_HEAD = 400  # characters of a unit's count, name, size and price, within which its options must start
_MOST_UNKNOWN = 20  # parts of a line, past which the rest of it is one unknown part
_ONE_SLIP = 90  # how alike, in 100, a long name is to itself with a letter wrong


def parse_line(line: str, names: Vocabulary, currency: str) -> list[list[Item]]:
    """The ways to read a line of units, the likeliest first. There are two where `#1` may be a number or a note."""
    text = _prepared(line, names)
    noted = _in_either_quotes(text, currency, lambda parser: parser.units(names))
    unnumbered = "#" in text and without_numbering(text, lambda rest: resembles_a_unit(rest, names))
    if not unnumbered:
        return [noted]
    is_note = _are_understood(noted) and not is_mistyped_note(noted[-1], names)
    try:
        numbered = _in_either_quotes(unnumbered, currency, lambda parser: parser.units(names))
    except InputError:
        return [noted]
    if not is_note:
        return [numbered]
    return [numbered, noted] if _are_understood(numbered) else [noted]


def parse_one(line: str, names: Vocabulary, currency: str) -> Item:
    """A line that holds just one thing, as each that we write does."""
    return _in_either_quotes(_prepared(line, names), currency, lambda parser: parser.one(names))[0]


def refuse_too_long(line: str) -> None:
    if len(line) > MAX_LINE_LENGTH:
        raise InputError(say.TOO_LONG(most=with_thousands(MAX_LINE_LENGTH)))


def _prepared(line: str, names: Vocabulary) -> str:
    refuse_too_long(line)
    text = " ".join(line.split())
    is_hash_a_name = text.startswith("#") and names.name_for(text).startswith("#")
    return names.spellings.shield(text if is_hash_a_name else _unmarked(text))


def _unmarked(text: str) -> str:
    return without_bullet(_BOLD.sub(r"\1", text))


def _are_understood(items: Sequence[Item]) -> bool:
    return all(item.is_understood for item in items)


def _in_either_quotes(text: str, currency: str, parse: Callable[["_Parser"], list[Item]]) -> list[Item]:
    """Single quotes hold a nickname, unless they are part of the game's names."""
    loose, strict = Quoted(text), Quoted(text, any_quotes=False)
    items = parse(_Parser(loose, currency))
    if loose.rest != strict.rest:
        with suppress(InputError):
            literal = parse(_Parser(strict, currency))
            has_quotes = any(_QUOTE_SIGN.search(each.known) for item in literal for each in item.walk())
            if _are_understood(literal) and (has_quotes or not _are_understood(items)):
                return literal
    return items


class _Parser:
    """Each `text` is a part of the line's `rest`."""

    def __init__(self, line: Quoted, currency: str) -> None:
        self._line, self._currency = line, currency

    def one(self, names: Vocabulary) -> list[Item]:
        return self._with_note([self._unit(self._line.rest, names)])

    def units(self, names: Vocabulary) -> list[Item]:
        whole = self._unit(self._line.rest, names)
        texts = [] if whole.is_understood else self._texts_of_units(names.spellings.shield(self._line.rest), names)
        return self._with_note([self._unit(_unmarked(text), names) for text in texts] or [whole])

    def _with_note(self, units: list[Item]) -> list[Item]:
        return [*units[:-1], replace(units[-1], note=self._line.note or units[-1].note)]

    def _texts_of_units(self, text: str, names: Vocabulary) -> list[str]:
        """`3 pikemen with a flag and drum, 1 cannon`. What can be an option of the unit before it is one."""
        spans: list[tuple[int, int]] = []
        last, takes_options, unknown = Item(""), False, 0
        for start, end in spans_of_pieces(text):
            if unknown > _MOST_UNKNOWN:
                spans[-1] = (spans[-1][0], len(text))
                break
            piece = text[start:end].strip()
            unit = self._unit(_unmarked(piece), names)
            is_option = takes_options and self._is_option_of(last, piece, names)
            unknown += not (is_option or unit.known)
            if is_option or (takes_options and not unit.known and not _is_mistyped_unit(unit, last, names)):
                spans[-1] = (spans[-1][0], end)
                continue
            spans.append((start, end))
            last, takes_options = unit, ":" in piece or bool(_WITH.search(piece) and (unit.options or not unit.known))
        return [text[start:end].strip() for start, end in spans]

    def _is_option_of(self, unit: Item, text: str, names: Vocabulary) -> bool:
        return bool(unit.known) and _are_understood(self._options(text, names.within(unit.name), 1))

    def _unit(self, text: str, names: Vocabulary) -> Item:
        unit = self._head_and_options(text, names)
        if not unit.known or unit.is_understood:
            return unit
        # The comma of a closing `1,500 pts` parts no options.
        rest, price = cut_price(text, self._currency)
        if price and (shorter := self._head_and_options(rest, names)).is_understood:
            return replace(shorter, price=shorter.price or replace(price, ends_options=True))
        # `Captain with Jump Pak` is a name with a slip in it, rather than a Captain with such an option.
        whole = self._head(text, names)
        is_slip = ":" not in text and names.spellings.like(whole.name, _ONE_SLIP) not in ("", unit.known)
        return whole if is_slip and not whole.known else unit

    def _head_and_options(self, text: str, names: Vocabulary) -> Item:
        typed, heads = self._line.words_in(text), []
        for head, options, is_bracketed in _cuts(text):
            unit = self._head(head, names)
            if not unit.known:
                heads.append(unit)
                continue
            if is_bracketed and unit.price:  # a number after the options is no count
                unit = replace(unit, price=replace(unit.price, is_bare=False))
            return self._with_options(unit, options, names, 1)
        mistyped = (each for each in heads if names.spellings.like(each.name))
        return replace(next(mistyped, min(heads, key=lambda each: len(each.name) or len(text))), typed=typed)

    def _head(self, text: str, names: Vocabulary) -> Item:
        """A name with all that may stand around it, but for options."""
        words = self._line.words_in(text)
        nickname, note = self._line.names_in(text)
        typed = Item(words, words=words, typed=words, nickname=nickname, note=note)
        item = self._named(typed, names)
        dropped = None if item.known else DROPPED.fullmatch(words)
        if dropped:
            return self._named(replace(typed, name=dropped[1], words=dropped[1], is_dropped=True), names)
        return item

    def _named(self, typed: Item, names: Vocabulary) -> Item:
        unknown = typed
        for item in self._trimmed(typed):
            for name, count, words in _counts_in(item.words):
                if known := names.name_for(name):
                    return replace(item, name=name, count=count, words=words, known=known)
            # The end of an unknown `T-34` is no price.
            if not typed.words.removeprefix(item.words).startswith(tuple("-–—")):
                unknown = item
        name, count = list(readings_of(unknown.words))[:2][-1]
        return replace(unknown, name=name, count=count)

    def _trimmed(self, item: Item) -> Iterator[Item]:
        """As it stands, and then with more and more of it taken for a size or a price."""
        yield item
        words, price = cut_price(item.words, self._currency)
        if price:
            yield replace(item, words=words, price=price)
        words, size = cut_size(item.words)
        if size is not None:
            item = replace(item, words=words, size=size)
            yield item
        for _ in range(2):  # as in `(13 pts each) = 39 pts`
            words, price = cut_price(item.words, self._currency)
            if price:
                item = replace(item, words=words, price=item.price or price)
                yield item
        words, price = cut_bare_price(item.words)
        if price:
            yield replace(item, words=words, price=price)
            yield replace(item, words=cut_price(words, self._currency)[0], price=price)

    def _with_options(self, item: Item, text: str, names: Vocabulary, depth: int) -> Item:
        if not text.strip():
            return item
        inner, words = names.within(item.name), self._line.words_in(text)
        price, (rest, size) = bare_price(words), cut_size(f"({words})")
        if (price or not rest) and not inner.name_for(words):  # `Pikeman: 12`, or `Pikemen: 12 models`
            nickname = item.nickname or self._line.names_in(text)[0]
            typed = f"{item.typed}: {words}" if depth == 1 else f"{item.typed} [{words}]"
            return replace(item, typed=typed, price=price or item.price, size=size or item.size, nickname=nickname)
        return _gathered(item, self._options(text, inner, depth), is_unit=depth == 1)

    def _options(self, text: str, names: Vocabulary, depth: int) -> list[Item]:
        if depth > MAX_NESTING:
            raise InputError(say.TOO_DEEP(most=MAX_NESTING))
        options: list[Item] = []
        parts = split_options(_AND_AFTER_BRACKET.sub(r"\1, ", names.spellings.shield(text)))
        unknown = 0
        for head, inner in parts:
            if unknown > _MOST_UNKNOWN:
                rest = self._line.words_in(", ".join([head, *(each for each, _ in parts)]))
                return [*options, Item(rest, words=rest, typed=rest)]
            *others, last = self._heads(head, names)
            if last.known:
                last = self._with_options(last, inner, names, depth + 1)
            elif inner and not last.name:  # only brackets, which may hold a price
                last = self._head(f"({inner})", names)
            options += [*others, last]
            unknown += sum(not each.known for each in (*others, last))
        return options

    def _heads(self, text: str, names: Vocabulary) -> list[Item]:
        """`Sword and Shield` is two options, unless it is one's name, or nearly."""
        whole = self._head(text, names)
        words = [] if whole.known else [word for word in _AND.split(text) if word]
        if not words or words == [text] or len(words) > 2 * _MOST_UNKNOWN:
            return [whole]
        parts: list[Item] = []
        while words:
            runs = (self._head(" and ".join(words[:length]), names) for length in (3, 2) if length <= len(words))
            part = next((run for run in runs if run.known), None) or self._head(words[0], names)
            parts.append(part)
            del words[: 1 + len(_AND.findall(part.typed))]
        is_slip = not _are_understood(parts) and names.spellings.like(whole.name, _ONE_SLIP)
        return [whole] if is_slip else parts


def _is_mistyped_unit(item: Item, before: Item, names: Vocabulary) -> bool:
    """Rather than a mistyped option of the unit `before` it."""
    is_like_an_option = before.known and names.within(before.name).spellings.like(item.name)
    return bool(names.spellings.like(item.name)) and not is_like_an_option


def _cuts(text: str) -> Iterator[tuple[str, str, bool]]:
    """Each way to part a unit from its options, and whether those are in brackets. Else they follow `:` or `with`."""
    head, colon, options = text.partition(":")
    yield head, options, False
    if colon:
        return
    for word in reversed(list(_WITH.finditer(text[:_LONGEST_HEAD]))[:4]):
        yield text[: word.start()], text[word.end() :], False
    for start, end in list(bracketed(text))[:4]:
        yield f"{text[:start]} {text[end + 1 :]}", text[start + 1 : end], True


def _counts_in(words: str) -> Iterator[tuple[str, int, str]]:
    """Each name and count that the words could be, and words that give just those."""
    for name, count in readings_of(words):
        yield name, count, words
    if qualified := QUALIFIED.fullmatch(words):  # `Scout x2 (Sol)`
        for bare, count in list(readings_of(qualified[1]))[1:]:
            name = f"{bare} ({qualified[2]})"
            yield name, count, f"{count}x {name}"


def _gathered(item: Item, typed: Sequence[Item], *, is_unit: bool) -> Item:
    """What is said among its options of the thing itself goes to it: a size, or a price or nickname with no name."""
    options = [each for each in typed if each.name]
    nameless = [each for each in typed if not each.name]
    size = next((each.size for each in (item, *typed) if each.size is not None), None)
    nickname = next((each.nickname for each in (item, *nameless) if each.nickname), "")
    price = next((each.price for each in (item, *nameless) if each.price), None)
    prices = [each.price for each in options if each.price]
    if is_unit and not price and len(prices) == 1 and options[-1].price:
        price = replace(prices[0], ends_options=True)
    return replace(item, size=size, nickname=nickname, price=price, options=tuple(options))
