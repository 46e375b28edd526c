"""One unit as a line of text, read and written: `2x Squad "Red" (5 figures): Sergeant [Sword], no Banner # note`."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from decimal import Decimal

from catalog.engines.authored.ruleset import Pickable, Ruleset
from catalog.engines.authored.tree import Node, resolve
from catalog.lists.grammar import (
    BULLET,
    MAX_LINE_LENGTH,
    SQUAD_SIZE,
    names_in,
    readings_of,
    refuse_a_bare_number,
    split_options,
    without_bullet,
)
from catalog.rules.choices import Selection, in_order
from catalog.rules.errors import MAX_MODELS, MAX_NAME_LENGTH, MAX_NESTING, MAX_NOTE_LENGTH, InputError
from catalog.rules.names import NameIndex, fold, listed

_NICKNAME = re.compile(r'"((?:[^"]|"")*)"|[“„«]([^“”»]*)[”“»"]|(?<= )[\'‘]([^\'’]+)[\'’](?!\w)')
_SIZE = re.compile(rf"\( ?{SQUAD_SIZE} ?\)", re.IGNORECASE)
_DROPPED = re.compile(r"(?:no|without) (.+)", re.IGNORECASE)
_NUMBER = r"\d{1,9}(?:[.,]\d\d?)?"
_BARE_PRICE = re.compile(rf"(.+?)(?: ?[(\[] ?({_NUMBER}) ?[)\]]| ?[-–—=@] ?({_NUMBER}))")
_WITH = re.compile(r" (?:with |w/ ?)", re.IGNORECASE)
# Stands in for punctuation inside a name, which matching ignores and this notation would misread.
_SYNTAX = re.compile(r'[:,;#~\[\]"“”„«»]')


def read_line(ruleset: Ruleset, line: str, faction: str = "", *, with_defaults: bool = True) -> Selection:
    """`faction` settles a name that several factions use. Without defaults, the unit has only what the line gives."""
    if len(line) > MAX_LINE_LENGTH:
        raise InputError(f"a line holds at most {MAX_LINE_LENGTH:,} characters.")
    text = re.sub(r"^([-•*] )?\*\*([^*]+)\*\*", r"\2", " ".join(line.split()))
    if not (text.startswith("#") and ruleset.names.matches(text)):
        text = without_bullet(text)
    text, nickname, note = _take_nickname_and_note(shield_names(ruleset, text))
    size = _SIZE.search(text)
    head, options = _head_and_options(ruleset, _without_price(_SIZE.sub(" ", text), ruleset))
    entry, count = _find_unit(ruleset, _without_price(head, ruleset), faction)
    if size and not 1 <= int(size[1]) <= MAX_MODELS:
        raise InputError(f"a squad has 1 to {MAX_MODELS:,} figures, not {size[1]}.")
    chosen = _read_options(ruleset, entry, options, 1, with_defaults)
    selection = Selection(entry.key, count, int(size[1]) if size else entry.usual_size, nickname, note, chosen)
    if with_defaults:
        return selection
    # Such a line counts a unit's members as its figures, and says nothing of a single figure.
    has_members = any(child.figures for child in resolve(chosen, entry.options))
    return replace(selection, size=entry.usual_size if has_members else selection.size if size else 1)


def _is_name(index: NameIndex[Pickable], text: str) -> bool:
    return any(index.matches(name) for name, _ in readings_of(text))


def _head_and_options(ruleset: Ruleset, text: str) -> tuple[str, str]:
    """Options follow a colon or `with`, or stand in brackets, unless that is part of a name, a qualifier or a price."""
    head, colon, options = text.partition(":")
    if colon:
        return (f"{head} ({options.strip()})", "") if re.fullmatch(_NUMBER, options.strip()) else (head, options)
    priced = _BARE_PRICE.fullmatch(text)
    if _is_name(ruleset.names, text) or (priced and _is_name(ruleset.names, priced[1])):
        return text, ""
    for word in reversed(list(_WITH.finditer(text[:200]))):
        if any(map(ruleset.names.matches, names_in(text[: word.start()]))) and text.count("(", 0, word.start()) < 2:
            return text[: word.start()], text[word.end() :]
    found = re.fullmatch(r"([^(\[]+)[(\[](.+)[)\]]", priced[1] if priced else text)
    if found and not _qualified_by(ruleset, found[1], found[2]):
        return found[1], found[2]
    word_at = _WITH.search(text)
    return (text[: word_at.start()], text[word_at.end() :]) if word_at else (text, "")


def shield_names(ruleset: Ruleset, text: str) -> str:
    """Let a name such as `Kane, the Elder` be typed with its punctuation."""
    if not _SYNTAX.search(text):
        return text
    names = {entry.name for top in ruleset.pickable.values() for entry in (top, *top.options.values())}
    for name in sorted((name for name in names if _SYNTAX.search(name)), key=len, reverse=True):
        found = re.search(re.escape(name), text, re.IGNORECASE)
        if found and not re.search(r'["“#]', text[: found.start()]):
            text = text[: found.start()] + _plain(name) + text[found.end() :]
    return text


def _take_nickname_and_note(text: str) -> tuple[str, str, str]:
    quoted, nickname = _NICKNAME.search(text), ""
    if quoted and "#" not in text[: quoted.start()]:
        nickname = (quoted[2] or quoted[3] or "" if quoted[1] is None else quoted[1].replace('""', '"')).strip()
        text = f"{text[: quoted.start()]} {text[quoted.end() :]}"
    text, _, note = text.partition("#")
    if len(nickname) > MAX_NAME_LENGTH or len(note.strip()) > MAX_NOTE_LENGTH:
        raise InputError(f"a nickname holds {MAX_NAME_LENGTH} characters at most, and a note {MAX_NOTE_LENGTH:,}.")
    return text, nickname, note.strip()


def _without_price(text: str, ruleset: Ruleset) -> str:
    words = "|".join(["pts?", "points?", "p", re.escape(ruleset.currency or "pt") + "?"])
    amount = rf"\d[\d.,]{{0,12}} ?(?:{words})\.?(?: each)?"
    text = " ".join(text.split())
    return re.sub(rf"(?:[(\[] ?{amount} ?[)\]]|(?: ?[-–—=,])? {amount})$", "", text, flags=re.IGNORECASE).strip()


def _find(ruleset: Ruleset, index: NameIndex[Pickable], text: str, what: str) -> tuple[list[Pickable], int]:
    text = text.strip()
    priced = None if _is_name(index, text) else _BARE_PRICE.fullmatch(text)
    readings = list(readings_of(priced[1] if priced else text))
    for name, count in readings:
        if found := index.matches(name):
            if not 1 <= count <= MAX_MODELS:
                limit = f"a roster holds at most {MAX_MODELS:,} models"
                raise InputError(f"a count is 1 or more, and {limit}: {count} cannot be used.")
            if priced and name == priced[1]:
                _refuse_a_count_as_price(ruleset, found, priced[2] or priced[3])
            return found, count
    refuse_a_bare_number(text, lambda name: bool(index.matches(name)))
    raise index.unknown(readings[min(1, len(readings) - 1)][0], what)


def _refuse_a_count_as_price(ruleset: Ruleset, entries: Sequence[Pickable], number: str) -> None:
    """`Pikeman (3)` is no price for a Pikeman, and guessing that it is a count could be wrong too."""
    least = min(entry.cost + entry.cost_per_figure * entry.least_size for entry in entries)
    if not ruleset.currency or Decimal(number.replace(",", ".")) < least * 3 / 4:
        name = entries[0].name
        raise InputError(f"{number} is not the price of {name}. If it is how many, write “{number}x {name}”.")


def _qualifiers(ruleset: Ruleset, entry: Pickable) -> list[str]:
    """What may follow a shared name in brackets: a unit's faction, or the group of a pick for the whole roster."""
    groups = [group.name for group in ruleset.roster_groups if entry in group.options]
    return groups or ([entry.faction.name, *entry.faction.other_names, "unit"] if entry.faction else ["unit"])


def _qualified_by(ruleset: Ruleset, name: str, qualifier: str) -> list[Pickable]:
    found = next(filter(None, (ruleset.names.matches(each) for each, _ in readings_of(name.strip()))), [])
    exact = [entry for entry in found if fold(qualifier) in map(fold, _qualifiers(ruleset, entry))]
    factions = NameIndex(ruleset.factions.values()).matches(qualifier)
    return exact or (_likeliest(ruleset, found, factions[0].key) if factions else [])


def _likeliest(ruleset: Ruleset, found: list[Pickable], faction: str) -> list[Pickable]:
    """Of those that share a name: the faction's own, or else a unit that any faction may take, or else a pick."""
    own = [entry for entry in found if entry.faction and entry.faction.key == faction]
    anyones = [entry for entry in found if not entry.faction]
    return own or [entry for entry in anyones if entry.key in ruleset.units] or anyones or found


def _find_unit(ruleset: Ruleset, text: str, faction: str) -> tuple[Pickable, int]:
    qualified = re.fullmatch(r"(.+?) ?\(([^()]+)\)( ?[-–—=(\[][\d., ]+[)\]]?)?", text)
    meant = _qualified_by(ruleset, qualified[1], qualified[2]) if qualified else []
    if qualified and meant and not _is_name(ruleset.names, text):
        found, count = _find(ruleset, NameIndex(meant), qualified[1] + (qualified[3] or ""), "unit")
    else:
        found, count = _find(ruleset, ruleset.names, text, "unit")
    likeliest = _likeliest(ruleset, found, faction)
    if len(likeliest) > 1:
        spelled = listed([_qualified(ruleset, entry) for entry in found], "or")
        raise InputError(f"“{text}” could be {spelled}. Write one of those, or give a Faction.")
    return likeliest[0], count


def _without_ands(options: Iterator[tuple[str, str]], index: NameIndex[Pickable]) -> Iterator[tuple[str, str]]:
    for head, inner in options:
        is_one_name = _is_name(index, head.removeprefix("no "))
        *first, last = [head] if is_one_name else re.split(r" (?:and|&|\+) ", head.removeprefix("and "))
        yield from ((each, "") for each in first)
        yield last, inner


def _read_options(
    ruleset: Ruleset, parent: Pickable, text: str, depth: int, with_defaults: bool
) -> tuple[Selection, ...]:
    if depth > MAX_NESTING:
        raise InputError(f"options nest at most {MAX_NESTING} deep.")
    defaults = parent.defaults if with_defaults else ()
    if not text.strip():
        return defaults
    index, what = NameIndex(parent.options.values()), f"option of {parent.name}"
    named: list[Selection] = []
    dropped: set[str] = set()
    for head, inner in _without_ands(split_options(text), index):
        without = _DROPPED.fullmatch(head)
        if without and not index.matches(head):
            dropped.add(index.find(without[1], what).key)
            continue
        if re.fullmatch(_NUMBER, inner.strip()):
            head, inner = f"{head} ({inner.strip()})", ""
        found, count = _find(ruleset, index, _without_price(head, ruleset), what)
        options = _read_options(ruleset, found[0], inner, depth + 1, with_defaults)
        named.append(Selection(found[0].key, count, options=options))
    dropped |= _replaced(parent, named)
    return in_order([*named, *(default for default in defaults if default.key not in dropped)])


def _replaced(parent: Pickable, named: Sequence[Selection]) -> set[str]:
    """Naming an option replaces the defaults of its whole group."""
    keys = {selection.key for selection in named}
    touched = (group for group in parent.groups if any(option.key in keys for option in group.options))
    return {option.key for group in touched for option in group.options}


def distinct_name(ruleset: Ruleset, entry: Pickable, faction: str = "") -> str:
    """The entry's name, with a qualifier if by itself it could be read as another's."""
    sharing = ruleset.names.matches(entry.name)
    is_clear = len(sharing) < 2 or (faction and _likeliest(ruleset, sharing, faction) == [entry])
    return entry.name if is_clear else _qualified(ruleset, entry)


def write_line(ruleset: Ruleset, node: Node, faction: str = "") -> str:
    entry, selection = node.entry, node.selection
    text = _counted(selection.count, _plain(distinct_name(ruleset, entry, faction)))
    if selection.nickname:
        text += ' "' + selection.nickname.replace('"', '""') + '"'
    if entry.is_squad or selection.size != entry.usual_size:
        text += f" ({selection.size} figure{'' if selection.size == 1 else 's'})"
    if options := _write_options(node):
        text += f": {options}"
    return f"{text} # {selection.note}" if selection.note else text


def _write_options(node: Node) -> str:
    parts = []
    for child in node.children:
        inner = _write_options(child)
        parts.append(_counted(child.count, _plain(child.entry.name)) + (f" [{inner}]" if inner else ""))
    replaced = _replaced(node.entry, [child.selection for child in node.children])
    lacking = (default.key for default in node.entry.defaults if default.key not in replaced)
    return ", ".join([*parts, *(f"no {_plain(node.entry.options[key].name)}" for key in lacking)])


def _counted(count: int, name: str) -> str:
    return f"{count}x {name}" if count > 1 or BULLET.match(name) else name


def _plain(name: str) -> str:
    return " ".join(_SYNTAX.sub(" ", name).split())


def _qualified(ruleset: Ruleset, entry: Pickable) -> str:
    qualifier = re.sub("[()]", "", _qualifiers(ruleset, entry)[0])
    return f"{entry.name} ({qualifier})"
