"""One unit as a line of text, read and written: `2x Squad "Red" (5 figures): Sergeant [Sword], no Banner # note`."""

import re
from collections.abc import Callable

from catalog.engines.authored import sentences as say
from catalog.engines.authored.resolving import Resolver, replaced_by
from catalog.engines.authored.ruleset import Pickable, Ruleset
from catalog.engines.authored.tree import Node
from catalog.engines.authored.vocabulary import EntryNames
from catalog.lists.doubts import understood
from catalog.lists.grammar import BULLET
from catalog.lists.outcomes import LineReport
from catalog.lists.parsing import parse_one
from catalog.rules.choices import Selection
from catalog.rules.messages import english

# Stands in for punctuation inside a name, which matching ignores and this notation would misread.
_SYNTAX = re.compile(r'[:,;#~\[\]"“”„«»]')


def read_line(ruleset: Ruleset, line: str, faction: str = "", *, with_defaults: bool = True) -> Selection:
    """`faction` settles a name that several factions use. Without defaults, the unit has only what the line gives."""
    names, report = EntryNames(ruleset, faction), LineReport()
    (item,) = understood([parse_one(line, names, ruleset.currency)], names, report)
    return Resolver(ruleset, faction, report, with_defaults).unit(item)


def distinct_name(ruleset: Ruleset, entry: Pickable, faction: str = "") -> str:
    """The entry's name, with a qualifier if by itself it could be read as another's."""
    names = EntryNames(ruleset, faction)
    is_clear = len(names.called(entry.name)) < 2 or (faction and names.likeliest(entry.name) == [entry])
    return entry.name if is_clear else names.qualified(entry)


def write_line(ruleset: Ruleset, node: Node, faction: str = "", word: Callable[[str], str] = english) -> str:
    """With `str` as `word`, it is in the reader's language, and only to be shown."""
    entry, selection = node.entry, node.selection
    text = _counted(selection.count, _plain(distinct_name(ruleset, entry, faction)))
    if selection.nickname:
        text += ' "' + selection.nickname.replace('"', '""') + '"'
    if entry.is_squad or selection.size != entry.usual_size:
        text += f" ({word(say.FIGURES(count=selection.size))})"
    if options := _write_options(ruleset, node, word):
        text += f": {options}"
    return f"{text} # {selection.note}" if selection.note else text


def _write_options(ruleset: Ruleset, node: Node, word: Callable[[str], str]) -> str:
    parts = []
    for child in node.children:
        inner = _write_options(ruleset, child, word)
        parts.append(_counted(child.count, _plain(child.entry.name)) + (f" [{inner}]" if inner else ""))
    replaced = replaced_by(node.entry, [child.selection for child in node.children])
    lacking = (default.key for default in node.entry.defaults if default.key not in replaced)
    parts += (word(say.WITHOUT(name=_plain(node.entry.options[key].name))) for key in lacking)
    text = ", ".join(parts)
    # Two names with a comma between could be a third one.
    is_clear = len(parts) < 2 or EntryNames(ruleset, parent=node.entry).spellings.shield(text) == text
    return text if is_clear else "; ".join(parts)


def _counted(count: int, name: str) -> str:
    return f"{count}x {name}" if count > 1 or BULLET.match(name) else name


def _plain(name: str) -> str:
    return " ".join(_SYNTAX.sub(" ", name).split())
