"""A Job goes in; one PDF with a bookmark for each of its parts comes out."""

from collections.abc import Callable
from io import BytesIO
from typing import Any

import pikepdf
import pypdfium2
import segno

from armybuilder.printing.paper import renderer
from armybuilder.printing.paper.counters import fit
from armybuilder.printing.paper.deck import print_deck
from armybuilder.printing.paper.job import (
    Deck,
    Job,
    MissionSheet,
    ReferenceSheet,
    RosterSheet,
    Sheet,
    Snapshot,
    TokenSheet,
)

_OPEN_TRACK_TURNS = 15


def print_job(job: Job, starting: Callable[[int], None]) -> bytes:
    """`starting` hears the number of each part as work on it begins."""
    parts = []
    for number, part in enumerate(job.parts):
        starting(number)
        parts.append(print_deck(job, part) if isinstance(part, Deck) else _print_sheet(job, part))
    pdf, bookmarks = parts[0], [(job.parts[0].title, 0)]
    for part, printed in zip(job.parts[1:], parts[1:], strict=True):
        # In duplex, cards must start on a fresh sheet, and nothing may print on the back of a token.
        if job.options.backs and len(pdf.pages) % 2:
            _add_blank(pdf)
        bookmarks.append((part.title, len(pdf.pages)))
        pdf.pages.extend(printed.pages)
    with pdf.open_outline() as outline:
        outline.root[:] = [pikepdf.OutlineItem(title, page) for title, page in bookmarks]
    pdf.docinfo["/Title"] = job.title
    pdf.Root.ViewerPreferences = pikepdf.Dictionary(PrintScaling=pikepdf.Name("/None"))
    if job.options.backs:
        pdf.Root.ViewerPreferences.Duplex = pikepdf.Name.DuplexFlipLongEdge
    out = BytesIO()
    pdf.save(out, deterministic_id=True, object_stream_mode=pikepdf.ObjectStreamMode.generate)
    return out.getvalue()


def _add_blank(pdf: pikepdf.Pdf) -> None:
    box = pikepdf.Rectangle(pdf.pages[-1].mediabox)
    pdf.add_blank_page(page_size=(box.width, box.height))


def _print_sheet(job: Job, sheet: Sheet) -> pikepdf.Pdf:
    faction = sheet.force.faction if isinstance(sheet, RosterSheet) else job.faction
    html = renderer.html_of(sheet.template, {"job": job, "sheet": sheet, "faction": faction, **_extras(sheet)})
    return pikepdf.open(BytesIO(renderer.lay_out_html(html, "sheets").write_pdf()))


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


def take_snapshot(snapshot: Snapshot) -> bytes:
    document, out = pypdfium2.PdfDocument(snapshot.pdf), BytesIO()
    try:
        page = document[snapshot.page]
        page.render(scale=snapshot.width / page.get_width()).to_pil().save(out, "PNG", compress_level=3)
    finally:
        document.close()
    return out.getvalue()
