"""A sheet's piece goes in; its PDF comes out, whose `End` says how many millimetres down its last page it goes."""

from typing import Any

from django.utils.translation import gettext, ngettext

from armybuilder.printing.paper import renderer
from armybuilder.printing.paper.display_faces import display_width
from armybuilder.printing.paper.drawing.paging import Margins
from armybuilder.printing.paper.pieces import SheetPiece
from armybuilder.printing.paper.ruler import ruler_width
from armybuilder.printing.paper.sheets.drawn import draw_sheet
from armybuilder.printing.paper.sheets.plans import DrawnSheet, Footer, MissionSheet, ReferenceSheet, Sheet
from armybuilder.printing.paper.text.spans import BOLD, Style
from armybuilder.printing.paper.text.wrapping import whole_words
from catalog.rules.themes import USUAL_THEME

TOP_MM, SIDE_MM, BOTTOM_MM = 11, 12, 17  # a page's margins
_OPEN_TRACK_TURNS = 15
_MM_PER_PX = 25.4 / 96
_STRAY_MM = 40  # less than this on a last page is not worth its paper
_FIGURE_PT, _FIGURE_MM, _GRID_PT, _SCORES_MM = 14, 44, 9, 146  # as in static/print/sheets.css
_TITLE_SIZES, _TITLE_ROOM_MM = (20, 17, 14), 118


def lay_out_sheet(piece: SheetPiece) -> bytes:
    if isinstance(piece.sheet, DrawnSheet):
        return draw_sheet(piece.sheet, piece.job, Margins(TOP_MM, SIDE_MM, BOTTOM_MM, _STRAY_MM))
    document = _document(piece)
    if _has_stray_end(document):
        document = _without_stray_end(piece, document)
    document.metadata.custom = {"End": str(_end(document))}
    return bytes(document.write_pdf(custom_metadata=True))


def _end(document: Any) -> float:
    return round(float(document.pages[-1].anchors["end"][3]) * _MM_PER_PX, 1)


def _has_stray_end(document: Any) -> bool:
    return len(document.pages) > 1 and _end(document) < TOP_MM + _STRAY_MM


def _without_stray_end(piece: SheetPiece, usual: Any) -> Any:
    """Set closer, if that saves the page. If not, the page before hands on enough to make it a real one."""
    closer = _document(piece, is_close=True)
    if len(closer.pages) < len(usual.pages):
        return closer
    return _document(piece, short_page=len(usual.pages) - 1)


def _document(piece: SheetPiece, *, is_close: bool = False, short_page: int = 0) -> Any:
    job, sheet, theme = piece.job, piece.sheet, piece.job.options.theme or USUAL_THEME
    assert not isinstance(sheet, DrawnSheet)
    fitting = (pt for pt in _TITLE_SIZES if display_width(sheet.title, pt, theme) <= _TITLE_ROOM_MM)
    context = {
        "job": job,
        "sheet": sheet,
        "faction": job.faction,
        "title_pt": next(fitting, _TITLE_SIZES[-1]),
        "margins": {"top": TOP_MM, "side": SIDE_MM, "bottom": BOTTOM_MM, "stray": _STRAY_MM},
        "is_close": is_close,
        "short_page": short_page,
        **_extras(sheet, theme),
    }
    return renderer.lay_out_html(renderer.html_of(sheet.template, context), "sheets", dict(job.pictures), theme)


def _length_of(sheet: MissionSheet) -> str:
    if not sheet.turns:
        return gettext("No last turn")
    return ngettext("%(count)s turn", "%(count)s turns", sheet.turns) % {"count": sheet.turns}


def _label(text: str, style: Style, room: float) -> dict[str, str | float]:
    return {"text": text, "pt": whole_words((text, style), room)[1].pt}


def _extras(sheet: Sheet | Footer, theme: str) -> dict[str, Any]:
    if isinstance(sheet, MissionSheet):
        words = len(" ".join((sheet.summary, sheet.setup, sheet.special_rules, sheet.victory)))
        return {
            "turns": range(1, (sheet.turns or _OPEN_TRACK_TURNS) + 1),
            "roomy": words < 700 and not sheet.set_forces,
            "length": _label(_length_of(sheet), Style(_FIGURE_PT, theme), _FIGURE_MM),
            "winner": _label(gettext("Winner"), Style(_GRID_PT, BOLD), _SCORES_MM / (len(sheet.scores) + 1)),
        }
    if isinstance(sheet, ReferenceSheet):
        return {"roomy": sum(len(section.text) for section, _ in sheet.sections) < 2000 and len(sheet.weapons) < 8}
    return {"ruler_width": ruler_width()}
