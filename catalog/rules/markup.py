"""A text with a community's Markdown goes in. Paragraphs and tables of plain runs come out, for a page or a card.

Only emphasis, `^^small caps^^`, headings and tables are read. Links, HTML, code and lists stay as they were typed.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import groupby
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.rules_inline import StateInline
    from markdown_it.token import Token

LONGEST_READ = 20_000  # characters. A longer text is shown as it was typed.
_MOST_CELLS = 2_000
_SMALL_CAPS = "^^"
_UNDERLINING = re.compile(r"</?(ins|u)>")
_TABLE_RULE = re.compile(r"\| ?:?--")
_BLANK_LINE = re.compile(r"\n\s*\n")
_FIGURE = re.compile(r"[-+]?\d")


@dataclass(frozen=True)
class Run:
    """Plain text, to be escaped like any other. A line break in it is one to show."""

    text: str
    bold: bool = False
    italic: bool = False
    small_caps: bool = False


@dataclass(frozen=True)
class Paragraph:
    runs: tuple[Run, ...]

    @property
    def text(self) -> str:
        return "".join(run.text for run in self.runs)


Row = tuple[Paragraph, ...]


@dataclass(frozen=True)
class Table:
    """All rows are equally long. `head` is empty where the columns have no names."""

    head: Row
    rows: tuple[Row, ...]

    @property
    def text(self) -> str:
        return "\n".join(" | ".join(cell.text for cell in row) for row in (self.head, *self.rows) if row)


Block = Paragraph | Table


def blocks_of(text: str, marked: str = "") -> tuple[Block, ...]:
    """Takes a Rule's `text` and `marked`, or a Stat's `value` and `marked`. Of a plain text, only a table is read."""
    marked = marked or (text if _TABLE_RULE.search(text) else "")
    if marked and len(marked) <= LONGEST_READ:
        return _read(marked)
    return tuple(Paragraph((Run(part),)) for part in _BLANK_LINE.split((text or marked).strip()) if part)


@lru_cache(maxsize=2048)
def _read(marked: str) -> tuple[Block, ...]:
    lines = marked.splitlines()
    most_cells = len(lines) * max(line.count("|") for line in lines)
    has_tables = 0 < most_cells <= _MOST_CELLS
    tokens = _parser(tables=has_tables).parse("\n".join(_with_even_tables(lines)) if has_tables else marked)
    # Markdown drops the cells that a row has beyond its table's width.
    kept = "".join(token.content for token in tokens)
    if _letters(kept) < _letters(marked):
        tokens = _parser(tables=False).parse(marked)
    return tuple(_blocks(tokens))


def _with_even_tables(lines: Sequence[str]) -> Iterator[str]:
    """Each table is made as wide as its widest row, and ends with its last row, as its author meant."""
    for is_table, group in groupby(lines, key=lambda line: line.strip().startswith("|") and line.strip().endswith("|")):
        rows = list(group)
        if is_table and len(rows) > 1 and _TABLE_RULE.match(rows[1].strip()):
            width = max(row.count("|") for row in rows) - 1
            rows[:2] = rows[0].strip() + "|" * (width + 1 - rows[0].count("|")), "|--" * width
            rows.append("")
        yield from rows


def _letters(text: str) -> int:
    return sum(map(str.isalnum, text))


@cache
def _parser(*, tables: bool) -> MarkdownIt:
    # Imported here, so that a process that meets no Markdown does not wait for it.
    from markdown_it import MarkdownIt

    parser = MarkdownIt("zero").enable(["heading", "emphasis", *(["table"] if tables else [])])
    parser.inline.ruler.at("emphasis", _emphasis)
    parser.inline.ruler.push("small_caps", _small_caps)
    parser.inline.ruler.push("underlining", _underlining)
    return parser


def _emphasis(state: StateInline, silent: bool) -> bool:
    """As the data means it: `**` pairs up whatever stands beside it, and a `*` that ends a word is a footnote."""
    from markdown_it.rules_inline import emphasis

    before = state.src[state.pos - 1] if state.pos else " "
    is_second = state.src.count("**", 0, state.pos) % 2 == 1
    known = len(state.delimiters)
    if not emphasis.tokenize(state, silent):
        return False
    for mark in state.delimiters[known:]:
        if chr(mark.marker) != "*":
            continue
        if mark.length > 1:
            mark.open, mark.close = True, is_second
        elif not (before.isspace() or before in "([^“‘"):
            mark.open = False
    return True


def _small_caps(state: StateInline, silent: bool) -> bool:
    """Each mark switches them on or off, since the data does not always close its marks in the order it opened them."""
    if not state.src.startswith(_SMALL_CAPS, state.pos):
        return False
    if not silent:
        state.push("small_caps", "", 0)
    state.pos += len(_SMALL_CAPS)
    return True


def _underlining(state: StateInline, silent: bool) -> bool:
    """Markdown has none, so the data borrows HTML's. The words stay, and the tags go."""
    tag = _UNDERLINING.match(state.src, state.pos)
    if tag:
        state.pos = tag.end()
    return bool(tag)


def _blocks(tokens: Sequence[Token]) -> Iterator[Block]:
    rows: list[list[Paragraph]] = []
    for place, token in enumerate(tokens):
        if token.type == "tr_open":
            rows.append([])
        elif token.type == "table_close":
            yield _table([tuple(row) for row in rows])
            rows = []
        elif token.type == "inline":
            paragraph = _paragraph(token.children or [], is_heading=tokens[place - 1].type == "heading_open")
            if rows:
                rows[-1].append(paragraph)
            elif paragraph.runs:
                yield paragraph


def _table(rows: list[Row]) -> Table:
    head, *body = rows
    if any(cell.runs for cell in head):
        return Table(head, tuple(body))
    # Some data leaves the head blank, and names the columns in the first row.
    if len(body) > 1 and not any(_FIGURE.match(cell.text) for cell in body[0]):
        return Table(body[0], tuple(body[1:]))
    return Table((), tuple(body))


def _paragraph(tokens: Sequence[Token], *, is_heading: bool) -> Paragraph:
    runs = []
    bold, italic, small_caps = int(is_heading), 0, False
    switches_left = sum(token.type == "small_caps" for token in tokens)
    for token in tokens:
        if token.tag == "strong":
            bold += token.nesting
        elif token.tag == "em":
            italic += token.nesting
        elif token.type == "small_caps":
            switches_left -= 1
            small_caps = not small_caps and switches_left > 0
        elif token.content:
            runs.append(Run(token.content, bold > 0, italic > 0, small_caps))
    return Paragraph(tuple(runs))
