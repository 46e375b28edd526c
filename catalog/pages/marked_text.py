"""A rule's or a stat's text goes in; HTML comes out, in which only our own tags are markup."""

from collections.abc import Iterable
from functools import lru_cache

from django.utils.html import escape, format_html, format_html_join
from django.utils.safestring import SafeString

from catalog.rules.markup import Paragraph, Row, Run, Table, blocks_of

_LETTERS_ACROSS = 46  # of a table, on a phone


def joined(parts: Iterable[str], separator: str = "") -> SafeString:
    return format_html_join(separator, "{}", ((part,) for part in parts))


@lru_cache(maxsize=2048)
def block_text(text: str, marked: str = "", lead: str = "") -> SafeString:
    """Paragraphs and tables. `lead` stands in bold before the first words."""
    blocks = list(blocks_of(text, marked))
    first = blocks.pop(0) if blocks and isinstance(blocks[0], Paragraph) else None
    opening = [format_html('<b class="lead-in">{}</b>', lead)] if lead else []
    opening += [_runs(first)] if isinstance(first, Paragraph) else []
    rest = (_table(block) if isinstance(block, Table) else _paragraph(_runs(block)) for block in blocks)
    return joined([_paragraph(joined(opening, " ")) if opening else "", *rest])


def inline_text(text: str, marked: str = "") -> SafeString:
    """For a place that can hold no paragraph. A table gives a line to each row."""
    blocks = blocks_of(text, marked)
    return joined((block.text if isinstance(block, Table) else _runs(block) for block in blocks), "\n")


def _paragraph(inside: SafeString) -> SafeString:
    return format_html('<p class="lines">{}</p>', inside)


def _runs(paragraph: Paragraph) -> SafeString:
    return joined(map(_run, paragraph.runs))


def _run(run: Run) -> SafeString:
    html = escape(run.text)
    if run.small_caps:
        html = format_html('<span class="caps">{}</span>', html)
    if run.italic:
        html = format_html("<em>{}</em>", html)
    return format_html("<strong>{}</strong>", html) if run.bold else html


def _table(table: Table) -> SafeString:
    if table.head and _least_width(table) > _LETTERS_ACROSS:
        return joined(_record(table.head, row) for row in table.rows)
    head = [_row("<th>{}</th>", table.head)] if table.head else []
    rows = [_row("<td>{}</td>", row) for row in table.rows]
    return format_html('<table class="in-text">{}</table>', joined([*head, *rows]))


def _least_width(table: Table) -> int:
    """In letters: the longest word of each column, and a space."""
    columns = zip(table.head, *table.rows, strict=True)
    return sum(1 + max((len(word) for cell in cells for word in cell.text.split()), default=0) for cells in columns)


def _row(cell: str, row: Row) -> SafeString:
    return format_html("<tr>{}</tr>", format_html_join("", cell, ((_runs(each),) for each in row)))


def _record(head: Row, row: Row) -> SafeString:
    """A row of a table that is too wide, with each value after its column's name."""
    pairs = ((name.text, _runs(value)) for name, value in zip(head, row, strict=True))
    return format_html('<p class="record">{}</p>', format_html_join(" ", "<span><small>{}</small> {}</span>", pairs))
