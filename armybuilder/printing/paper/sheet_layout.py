"""A sheet's piece goes in; its PDF comes out."""

from typing import Any

import segno

from armybuilder.printing.paper import renderer
from armybuilder.printing.paper.counters import fit
from armybuilder.printing.paper.job import MissionSheet, ReferenceSheet, RosterSheet, Sheet, TokenSheet
from armybuilder.printing.paper.pieces import SheetPiece
from catalog.rules.themes import USUAL_THEME

_OPEN_TRACK_TURNS = 15


def lay_out_sheet(piece: SheetPiece) -> bytes:
    job, sheet = piece.job, piece.sheet
    faction = sheet.force.faction if isinstance(sheet, RosterSheet) else job.faction
    html = renderer.html_of(sheet.template, {"job": job, "sheet": sheet, "faction": faction, **_extras(sheet)})
    return bytes(
        renderer.lay_out_html(html, "sheets", dict(job.pictures), job.options.theme or USUAL_THEME).write_pdf()
    )


def _extras(sheet: Sheet) -> dict[str, Any]:
    if isinstance(sheet, TokenSheet):
        return {"tokens": [fit(counter) for counter in sheet.counters]}
    if isinstance(sheet, RosterSheet) and sheet.share_url:
        return {"qr": segno.make_qr(sheet.share_url).svg_inline(omitsize=True, border=2)}
    if isinstance(sheet, MissionSheet):
        words = len(" ".join((sheet.summary, sheet.setup, sheet.special_rules, sheet.victory)))
        return {
            "turns": range(1, (sheet.turns or _OPEN_TRACK_TURNS) + 1),
            "roomy": words < 700 and not sheet.set_forces,
        }
    if isinstance(sheet, ReferenceSheet):
        return {"roomy": sum(len(section.text) for section, _ in sheet.sections) < 2000 and len(sheet.weapons) < 8}
    return {}
