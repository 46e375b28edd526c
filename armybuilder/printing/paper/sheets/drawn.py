"""The piece of a roster sheet, a summary, odds or tokens goes in; its PDF comes out, drawn directly."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache

from django.utils.translation import gettext

from armybuilder.printing.paper.drawing.bands import Band
from armybuilder.printing.paper.drawing.banner import banner_of
from armybuilder.printing.paper.drawing.marks import LEAST_PT, Look
from armybuilder.printing.paper.drawing.paging import Margins, Page, paged
from armybuilder.printing.paper.drawing.writing import pdf_of
from armybuilder.printing.paper.job import PAPERS_MM, Job
from armybuilder.printing.paper.sheets.odds_bands import odds_bands
from armybuilder.printing.paper.sheets.plans import DrawnSheet, OddsSheet, RosterSheet, SummarySheet, TokenSheet
from armybuilder.printing.paper.sheets.roster_bands import roster_bands
from armybuilder.printing.paper.sheets.summary_bands import summary_bands
from armybuilder.printing.paper.text.spans import styled
from armybuilder.printing.paper.tokens.bands import token_bands
from catalog.artwork.colours import deep, pale
from catalog.rules.themes import USUAL_THEME

_SUMMARY_SIZES = (10, 9, 8.5, 8, 7.5, LEAST_PT)
_FLOWING_PT = 8  # of a summary that two pages cannot hold

_Pager = Callable[[Sequence[Band], int], list[Page]]


def draw_sheet(sheet: DrawnSheet, job: Job, margins: Margins) -> bytes:
    job = replace(job, options=replace(job.options, theme=job.options.theme or USUAL_THEME))
    width, height = PAPERS_MM[job.options.paper]
    faction = job.faction if isinstance(sheet, TokenSheet | OddsSheet) else sheet.force.faction
    colours = deep(faction.colour), pale(faction.colour)
    look = Look(width - 2 * margins.side, job.options.theme, *colours, job.options.ink_saver)
    banner = banner_of(_titles(sheet, job), faction, job, look, margins)

    def pages_of(bands: Sequence[Band], short_page: int) -> list[Page]:
        return paged(bands, banner.end, height, margins, short_page)

    if isinstance(sheet, TokenSheet):
        pages = pages_of(token_bands(sheet.counters, ink_saver=look.ink_saver), 0)
    else:
        if isinstance(sheet, SummarySheet):
            pages = _summary_pages(sheet, look, pages_of)
        else:
            pages = _pages_to_read(sheet, look, pages_of, margins)
        _number(pages, look, height - margins.bottom + 3)
    pages[0].bands.insert(0, (0, banner.top, banner.words))
    return pdf_of(pages, banner.frame, job, margins.side)


def _titles(sheet: DrawnSheet, job: Job) -> tuple[str, str, str]:
    if isinstance(sheet, TokenSheet):
        advice = gettext("Print at actual size, and check the ruler below")
        return sheet.title, " · ".join(filter(None, [job.game_title, advice, sheet.legend])), ""
    if isinstance(sheet, OddsSheet):
        against = gettext("Against %(enemy)s") % {"enemy": sheet.against}
        return sheet.title, " · ".join(filter(None, [job.game_title, against, sheet.legend])), ""
    return sheet.force.title, sheet.force.byline, "" if sheet.is_catalog else sheet.size


def _bands(sheet: RosterSheet | OddsSheet, look: Look) -> list[Band]:
    return roster_bands(sheet, look) if isinstance(sheet, RosterSheet) else odds_bands(sheet, look)


def _pages_to_read(sheet: RosterSheet | OddsSheet, look: Look, pages_of: _Pager, margins: Margins) -> list[Page]:
    """A nearly empty last page is saved by setting closer. Failing that, the page before hands more on to it."""
    bands = _bands(sheet, look)
    pages = pages_of(bands, 0)
    if len(pages) == 1 or pages[-1].end >= margins.top + 1.5 * margins.stray:
        return pages
    closer = pages_of(_bands(sheet, replace(look, is_close=True)), 0)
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


def _number(pages: Sequence[Page], look: Look, top: float) -> None:
    for number, page in enumerate(pages[1:], 2):
        band = Band()
        band.write([styled(f"{number}/{len(pages)}", LEAST_PT)], 0, 0, look.room, "right")
        page.bands.append((0, top, band))
