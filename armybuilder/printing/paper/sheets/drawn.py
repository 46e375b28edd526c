"""The piece of a sheet that is new each time, such as a roster's, goes in; its PDF comes out, drawn directly."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache, partial

from django.utils.translation import gettext

from armybuilder.printing.paper.drawing.bands import Band
from armybuilder.printing.paper.drawing.banner import banner_of
from armybuilder.printing.paper.drawing.marks import LEAST_PT, Look
from armybuilder.printing.paper.drawing.paging import Margins, Page, paged
from armybuilder.printing.paper.drawing.writing import pdf_of
from armybuilder.printing.paper.job import PAPERS_MM, Job
from armybuilder.printing.paper.sheets.event_plans import SlipSheet, TableSheet
from armybuilder.printing.paper.sheets.odds_bands import odds_bands
from armybuilder.printing.paper.sheets.plans import DrawnSheet, OddsSheet, RosterSheet, SummarySheet, TokenSheet
from armybuilder.printing.paper.sheets.record_bands import record_bands
from armybuilder.printing.paper.sheets.record_plans import RecordSheet
from armybuilder.printing.paper.sheets.roster_bands import roster_bands
from armybuilder.printing.paper.sheets.slip_bands import slip_bands
from armybuilder.printing.paper.sheets.summary_bands import summary_bands
from armybuilder.printing.paper.sheets.table_bands import fits_across, table_bands
from armybuilder.printing.paper.text.spans import styled
from armybuilder.printing.paper.tokens.bands import token_bands
from catalog.artwork.colours import deep, pale
from catalog.rules.themes import USUAL_THEME

_SUMMARY_SIZES = (10, 9, 8.5, 8, 7.5, LEAST_PT)
_FLOWING_PT = 8  # of a summary that two pages cannot hold
_TABLE_SIZES = (16, 14, 12, 11, 10, 9)
_LONG_TABLE_PT = 11  # of one that a page cannot hold
_FEWEST_RECRUITS, _MOST_RECRUITS = 2, 12

_Pager = Callable[[Sequence[Band], int], list[Page]]


def draw_sheet(sheet: DrawnSheet, job: Job, margins: Margins) -> bytes:
    job = replace(job, options=replace(job.options, theme=job.options.theme or USUAL_THEME))
    width, height = PAPERS_MM[job.options.paper]
    faction = sheet.force.faction if isinstance(sheet, RosterSheet | SummarySheet) else job.faction
    colours = deep(faction.colour), pale(faction.colour)
    look = Look(width - 2 * margins.side, job.options.theme, *colours, job.options.ink_saver)
    if isinstance(sheet, SlipSheet):  # each slip has its own title, so the sheet has no banner
        slips = slip_bands(sheet, look, height - margins.top - margins.bottom)
        return pdf_of(paged(slips, margins.top, height, margins), None, job, margins.side)
    banner = banner_of(_titles(sheet, job), faction, job, look, margins)

    def pages_of(bands: Sequence[Band], short_page: int) -> list[Page]:
        return paged(bands, banner.end, height, margins, short_page)

    if isinstance(sheet, TokenSheet):
        pages = pages_of(token_bands(sheet.counters, ink_saver=look.ink_saver), 0)
    else:
        if isinstance(sheet, SummarySheet):
            pages = _summary_pages(sheet, look, pages_of)
        elif isinstance(sheet, RecordSheet):
            pages = _record_pages(sheet, look, pages_of)
        elif isinstance(sheet, TableSheet):
            pages = _table_pages(sheet, look, pages_of, margins)
        else:
            pages = _pages_to_read(partial(_bands, sheet), look, pages_of, margins)
        _number(pages, look, height - margins.bottom + 3)
    pages[0].bands.insert(0, (0, banner.top, banner.words))
    return pdf_of(pages, banner.frame, job, margins.side)


def _titles(sheet: DrawnSheet, job: Job) -> tuple[str, str, str]:
    assert not isinstance(sheet, SlipSheet)
    if isinstance(sheet, RecordSheet):
        return sheet.roster, sheet.byline, sheet.title
    if isinstance(sheet, TableSheet):
        return sheet.title, sheet.byline, sheet.stage
    if isinstance(sheet, TokenSheet):
        advice = gettext("Print at actual size, and check the ruler below")
        return sheet.title, " · ".join(filter(None, [job.game_title, advice, sheet.legend])), ""
    if isinstance(sheet, OddsSheet):
        against = gettext("Against %(enemy)s") % {"enemy": sheet.against}
        return sheet.title, " · ".join(filter(None, [job.game_title, against, sheet.legend])), ""
    return str(sheet.force.title), sheet.force.byline, "" if sheet.is_catalog else sheet.size


def _bands(sheet: RosterSheet | OddsSheet, look: Look) -> list[Band]:
    return roster_bands(sheet, look) if isinstance(sheet, RosterSheet) else odds_bands(sheet, look)


def _pages_to_read(
    bands_in: Callable[[Look], list[Band]], look: Look, pages_of: _Pager, margins: Margins
) -> list[Page]:
    """A nearly empty last page is saved by setting closer. Failing that, the page before hands more on to it."""
    bands = bands_in(look)
    pages = pages_of(bands, 0)
    if len(pages) == 1 or pages[-1].end >= margins.top + 1.5 * margins.stray:
        return pages
    closer = pages_of(bands_in(replace(look, is_close=True)), 0)
    if len(closer) < len(pages):
        return closer
    return pages_of(bands, len(pages) - 1) if pages[-1].end < margins.top + margins.stray else pages


def _summary_pages(sheet: SummarySheet, look: Look, pages_of: _Pager) -> list[Page]:
    """In the largest type that keeps it to one page, or else to two."""

    @cache
    def pages_at(pt: float) -> list[Page]:
        return pages_of(summary_bands(sheet, replace(look, is_close=pt < _FLOWING_PT), pt), 0)

    fewest = len(pages_at(LEAST_PT))
    if fewest > 2:
        return pages_at(_FLOWING_PT)
    return next(pages for pages in map(pages_at, _SUMMARY_SIZES) if len(pages) <= fewest)


def _table_pages(sheet: TableSheet, look: Look, pages_of: _Pager, margins: Margins) -> list[Page]:
    """It is read on a wall, so it takes the largest type that keeps it to one page."""
    sizes = [pt for pt in _TABLE_SIZES if fits_across(sheet, look, pt)] or [_TABLE_SIZES[-1]]
    usual = min(_LONG_TABLE_PT, sizes[0])
    for pt in (pt for pt in sizes if pt > usual):
        if len(pages := pages_of(table_bands(sheet, look, pt), 0)) == 1:
            return pages
    return _pages_to_read(partial(table_bands, sheet, pt=usual), look, pages_of, margins)


def _record_pages(sheet: RecordSheet, look: Look, pages_of: _Pager) -> list[Page]:
    """Set closer if that saves a page. Blank rows for recruits fill the last."""

    def pages_in(own: Look) -> list[Page]:
        bands, recruit = record_bands(sheet, own)
        tries = [pages_of([*bands, *[recruit] * count], 0) for count in range(_FEWEST_RECRUITS, _MOST_RECRUITS + 1)]
        return next(pages for pages in reversed(tries) if len(pages) == len(tries[0]))

    return min(pages_in(look), pages_in(replace(look, is_close=True)), key=len)


def _number(pages: Sequence[Page], look: Look, top: float) -> None:
    for number, page in enumerate(pages[1:], 2):
        band = Band()
        band.write([styled(f"{number}/{len(pages)}", LEAST_PT)], 0, 0, look.room, "right")
        page.bands.append((0, top, band))
