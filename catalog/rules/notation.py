"""One unit as a line of text, read and written: `2x Squad "Red" (5 figures): Sergeant [Sword], no Banner # note`."""

import re
from collections.abc import Iterator, Sequence

from catalog.rules.choices import Selection, in_order
from catalog.rules.errors import MAX_MODELS, MAX_NAME_LENGTH, MAX_NESTING, MAX_NOTE_LENGTH, InputError
from catalog.rules.names import NameIndex, listed
from catalog.rules.ruleset import Entry, Ruleset
from catalog.rules.tree import Node

MAX_LINE_LENGTH = 10_000
_BULLET = re.compile(r"^(?:[-*+>](?!\d)|[•◦·‣▪●○■□–—]|\d{1,4}[.)](?=\s)|\[[ xX]?\]|\s)+")
_COUNTS = (
    re.compile(r"(?P<count>-?\d+) ?[x×*х] (?P<name>.+)", re.IGNORECASE),
    re.compile(r"(?P<count>-?\d+) (?P<name>.+)"),
    re.compile(r"(?P<count>-?\d+) ?[x×*](?P<name>.+)", re.IGNORECASE),
    re.compile(r"[x×](?P<count>\d+) (?P<name>.+)", re.IGNORECASE),
    re.compile(r"(?P<name>.+?) ?\(?[x×*] ?(?P<count>\d+)\)?", re.IGNORECASE),
    re.compile(r"(?P<name>.+?) \(?(?P<count>\d+) ?[x×]\)?", re.IGNORECASE),
)
_NICKNAME = re.compile(r'"((?:[^"]|"")*)"|[“„«]([^“”»]*)[”“»"]|(?<= )[\'‘]([^\'’]+)[\'’](?!\w)')
_SIZE = re.compile(r"\( ?(\d{1,9}) ?(?:figures?|figs?|models?) ?\)", re.IGNORECASE)
_DROPPED = re.compile(r"(?:no|without) (.+)", re.IGNORECASE)
# Stands in for punctuation inside a name, which matching ignores and this notation would misread.
_SYNTAX = re.compile(r'[:,;#\[\]"“”„«»]')


def read_line(ruleset: Ruleset, line: str, faction: str = "") -> Selection:
    """`faction` settles a name that several factions use."""
    if len(line) > MAX_LINE_LENGTH:
        raise InputError(f"a line holds at most {MAX_LINE_LENGTH:,} characters.")
    text = re.sub(r"^([-•*] )?\*\*([^*]+)\*\*", r"\2", " ".join(line.split()))
    text = _BULLET.sub("", text) or text
    if _SYNTAX.search(text):
        text = _shield_names(ruleset, text)
    text, nickname, note = _take_nickname_and_note(text)
    size = _SIZE.search(text)
    text = _without_price(_SIZE.sub(" ", text), ruleset)
    head, _, options = _with_colon(ruleset, text).partition(":")
    entry, count = _find_unit(ruleset, _without_price(head, ruleset), faction)
    if size and not 1 <= int(size[1]) <= MAX_MODELS:
        raise InputError(f"a squad has 1 to {MAX_MODELS:,} figures, not {size[1]}.")
    figures = int(size[1]) if size else entry.usual_size
    return Selection(entry.key, count, figures, nickname, note, _read_options(ruleset, entry, options, 1))


def _with_colon(ruleset: Ruleset, text: str) -> str:
    """`Unit (an option)` and `Unit [an option]` mean `Unit: an option`, unless that is a name or a faction."""
    found = re.fullmatch(r"([^:(\[]+)[(\[](.+)[)\]]", text)
    if not found or any(ruleset.names.matches(name) for name, _ in _readings(text)):
        return text
    return text if NameIndex(ruleset.factions.values()).matches(found[2]) else f"{found[1]}:{found[2]}"


def _shield_names(ruleset: Ruleset, text: str) -> str:
    """Let a name such as `Kane, the Elder` be typed with its punctuation."""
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


def _readings(text: str) -> Iterator[tuple[str, int]]:
    """The whole as a name first, since a name may start with a figure, then each way of giving a count."""
    yield text, 1
    for pattern in _COUNTS:
        if (match := pattern.fullmatch(text)) and len(match["count"]) < 100:
            yield match["name"], int(match["count"])


def _find(index: NameIndex[Entry], text: str, what: str) -> tuple[list[Entry], int]:
    readings = list(_readings(text.strip()))
    for name, count in readings:
        if found := index.matches(name):
            if not 1 <= count <= MAX_MODELS:
                limit = f"a roster holds at most {MAX_MODELS:,} models"
                raise InputError(f"a count is 1 or more, and {limit}: {count} cannot be used.")
            return found, count
    raise index.unknown(readings[min(1, len(readings) - 1)][0], what)


def _find_unit(ruleset: Ruleset, text: str, faction: str) -> tuple[Entry, int]:
    qualified = re.fullmatch(r"(.+?) ?\(([^()]+)\)", text)
    named = qualified and NameIndex(ruleset.factions.values()).matches(qualified[2])
    if qualified and named and not any(ruleset.names.matches(name) for name, _ in _readings(text)):
        text, faction = qualified[1], named[0].key
    found, count = _find(ruleset.names, text, "unit")
    if len(found) > 1:
        own = [entry for entry in found if entry.faction and entry.faction.key == faction]
        own = own or [entry for entry in found if not entry.faction]
        if len(own) != 1:
            spelled = listed([_qualified(entry) for entry in found], "or")
            raise InputError(f"“{text}” could be {spelled}. Write one of those, or give a Faction.")
        found = own
    return found[0], count


def _split_options(text: str) -> Iterator[tuple[str, str]]:
    """Each option with the text inside its brackets."""
    depth, head, inner = 0, "", ""
    for char in text + ",":
        depth -= char == "]"
        if depth < 0:
            raise InputError("a “]” has no “[” before it.")
        if depth:
            inner += char
        elif char in ",;":
            if head.strip() or inner:
                yield head.strip(), inner
            head = inner = ""
        elif char not in "[]":
            head += char
        depth += char == "["
    if depth:
        raise InputError("a “[” is never closed with “]”.")


def _without_ands(options: Iterator[tuple[str, str]], index: NameIndex[Entry]) -> Iterator[tuple[str, str]]:
    for head, inner in options:
        is_one_name = any(index.matches(name) for name, _ in _readings(head.removeprefix("no ")))
        *first, last = [head] if is_one_name else re.split(r" (?:and|&|\+) ", head.removeprefix("and "))
        yield from ((each, "") for each in first)
        yield last, inner


def _read_options(ruleset: Ruleset, parent: Entry, text: str, depth: int) -> tuple[Selection, ...]:
    if depth > MAX_NESTING:
        raise InputError(f"options nest at most {MAX_NESTING} deep.")
    if not text.strip():
        return parent.defaults
    index, what = NameIndex(parent.options.values()), f"option of {parent.name}"
    named: list[Selection] = []
    dropped: set[str] = set()
    for head, inner in _without_ands(_split_options(text), index):
        without = _DROPPED.fullmatch(head)
        if without and not index.matches(head):
            dropped.add(index.find(without[1], what).key)
            continue
        found, count = _find(index, _without_price(head, ruleset), what)
        named.append(Selection(found[0].key, count, options=_read_options(ruleset, found[0], inner, depth + 1)))
    dropped |= _replaced(parent, named)
    return in_order([*named, *(default for default in parent.defaults if default.key not in dropped)])


def _replaced(parent: Entry, named: Sequence[Selection]) -> set[str]:
    """Naming an option replaces the defaults of its whole group."""
    keys = {selection.key for selection in named}
    touched = (group for group in parent.groups if any(option.key in keys for option in group.options))
    return {option.key for group in touched for option in group.options}


def write_line(ruleset: Ruleset, node: Node, faction: str = "") -> str:
    entry, selection = node.entry, node.selection
    shared = len(ruleset.names.matches(entry.name)) > 1 and entry.faction and entry.faction.key != faction
    text = _counted(selection.count, _plain(_qualified(entry) if shared else entry.name))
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
    return f"{count}x {name}" if count > 1 or _BULLET.match(name) else name


def _plain(name: str) -> str:
    return " ".join(_SYNTAX.sub(" ", name).split())


def _qualified(entry: Entry) -> str:
    return f"{entry.name} ({entry.faction.name})" if entry.faction else entry.name
