"""Plain texts go in; a Job comes out, of a table such as a round's pairings, or of result slips to cut apart.

No game's revision stands behind these, so their footer names the event and the sheet.
"""

from collections.abc import Iterable, Sequence

from django.utils.translation import gettext

from armybuilder.printing.languages import in_words
from armybuilder.printing.paper.job import Job, Options
from armybuilder.printing.paper.sheets.event_plans import Slip, SlipSheet, SlipSide, TableColumn, TableSheet
from catalog.rules.game_parts import Faction

__all__ = ["Slip", "SlipSide", "TableColumn", "slips_job", "table_job"]


def table_job(
    *,
    event: str,
    title: str,
    columns: Sequence[TableColumn],
    rows: Iterable[Sequence[str]],
    options: Options,
    stage: str = "",
    game_title: str = "",
    note: str = "",
) -> Job:
    """`event` may be a campaign's name. `stage` is such as "Round 2", and `note` stands under the table.

    Each row has a text for each column. Of the `options`, the paper, the theme and ink saver count.
    """
    cells = tuple(tuple(str(cell) for cell, _ in zip(row, columns, strict=True)) for row in rows)
    byline = _dotted(event, game_title)
    return _job(
        event, str(stage), TableSheet(str(title), byline, str(stage), tuple(columns), cells, str(note)), options
    )


def slips_job(*, event: str, stage: str, slips: Iterable[Slip], options: Options) -> Job:
    """`stage` is such as "Round 2". A slip whose sides have no names is one to fill in by hand."""
    return _job(event, str(stage), SlipSheet(gettext("Result slips"), event, str(stage), tuple(slips)), options)


def _job(event: str, stage: str, sheet: TableSheet | SlipSheet, options: Options) -> Job:
    name = _dotted(sheet.title, stage)
    return in_words(Job(_dotted(event, name), event, name, Faction(), options, (sheet,)))


def _dotted(*names: str) -> str:
    return " · ".join(filter(None, names))
