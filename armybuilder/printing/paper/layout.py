"""Pieces go in; a small PDF of each comes out."""

import gc
from collections.abc import Hashable, Iterator, Mapping, Sequence
from io import BytesIO
from typing import Any

import pikepdf

from armybuilder.printing.paper import renderer
from armybuilder.printing.paper.canvas import SMALL_CAPITALS, STAMP_CHARACTERS
from armybuilder.printing.paper.cards.faces import (
    BODY_TOP_MM,
    SAFE_MM,
    SMALLEST_SHEET_MM,
    STAMP_MM,
    Face,
    Format,
    lay_out,
)
from armybuilder.printing.paper.cards.lettering import header_runs, is_written_directly, stat_runs
from armybuilder.printing.paper.cards.themes import palette_of
from armybuilder.printing.paper.datasheets.drawing import snippet_runs
from armybuilder.printing.paper.fonts import USUAL_CHARACTERS
from armybuilder.printing.paper.job import Job, Options
from armybuilder.printing.paper.pieces import CardPiece, Piece, SheetPiece, Trimmings
from armybuilder.printing.paper.ruler import ruler_width
from armybuilder.printing.paper.sheets.layout import lay_out_sheet
from catalog.rules.game_parts import Faction

RULER_MM = (84.0, 4.0)
_MM_PER_PX = 25.4 / 96
_CARDS_AT_ONCE = 20  # a card's boxes take about a megabyte until it is written

Batch = dict[int, Piece]


def ruler_size() -> tuple[float, float]:
    return max(RULER_MM[0], ruler_width()), RULER_MM[1]


def batches(pieces: Mapping[int, Piece]) -> list[Batch]:
    """Cards that are set alike go together, since a document costs as much to start as a card. The rest go alone."""
    found: list[Batch] = []
    filling: dict[tuple[Format, bool], Batch] = {}
    for place, piece in pieces.items():
        setting = (piece.format, piece.ink_saver) if isinstance(piece, CardPiece) else None
        batch = filling.get(setting) if setting else None
        if batch is None or len(batch) == _CARDS_AT_ONCE:
            found.append(batch := {})
            if setting:
                filling[setting] = batch
        batch[place] = piece
    return found


def lay_out_batch(batch: Batch) -> dict[int, bytes]:
    first = next(iter(batch.values()))
    if isinstance(first, SheetPiece):
        return dict.fromkeys(batch, lay_out_sheet(first))
    if isinstance(first, Trimmings):
        context = cards_context(first.job, first.format, [], first.backs)
        document = renderer.lay_out_html(renderer.html_of("cards", context), "cards", theme=first.format.theme)
        return dict.fromkeys(batch, document.write_pdf())
    printed = dict(zip(batch, _cards([each for each in batch.values() if isinstance(each, CardPiece)]), strict=True))
    if len(batch) == _CARDS_AT_ONCE:
        gc.collect()  # boxes refer to each other, and workers seldom collect
    return printed


def _lettered(face: Face, fmt: Format, ink_saver: bool) -> dict[str, Any]:
    colours = palette_of(fmt.theme, face.unit.faction.colour, ink_saver=ink_saver)
    layers = [header_runs(face, fmt, colours), list(stat_runs(face, colours))]
    return {
        "face": face,
        "layers": layers,
        "is_laid_out": not is_written_directly(face, fmt, colours),
        "snippets": snippet_runs(face.pages, fmt, colours),
    }


def cards_context(job: Job, fmt: Format, faces: Sequence[Face], backs: Sequence[Faction]) -> dict[str, Any]:
    factions, saver = dict.fromkeys([*(face.unit.faction for face in faces), *backs]), job.options.ink_saver
    return {
        "job": job,
        "format": fmt,
        "faces": faces,
        "cards": [_lettered(face, fmt, saver) for face in faces],
        "palettes": [(faction, palette_of(fmt.theme, faction.colour, ink_saver=saver)) for faction in factions],
        "on_ground": palette_of(fmt.theme, Faction().colour, ink_saver=saver).on_ground,
        "body_top": BODY_TOP_MM,
        "body_foot": round(fmt.height - fmt.body_end, 2),
        "backs": backs,
        "back_height": SMALLEST_SHEET_MM if fmt.size == "sheet" else fmt.height,
        "caption_width": fmt.width - 2 * SAFE_MM - STAMP_MM,
        "stamp_characters": STAMP_CHARACTERS,
        # Every piece ends with a page of these, so that nearly all embed the very same fonts, and a deck keeps one.
        "usual_characters": USUAL_CHARACTERS,
        "small_capitals": SMALL_CAPITALS,
        "ruler": ruler_size(),
    }


def _saved(pdf: pikepdf.Pdf) -> bytes:
    out = BytesIO()
    pdf.save(out, deterministic_id=True)
    return out.getvalue()


def _cards(pieces: Sequence[CardPiece]) -> Iterator[bytes]:
    """Datasheets that need the same few symbols laid out share a PDF, which has no pages if they need none."""
    fmt, ink_saver = pieces[0].format, pieces[0].ink_saver
    needs: list[Hashable] = []
    faces: dict[Hashable, Face] = {}
    for place, piece in enumerate(pieces):
        face = lay_out(piece.card, fmt)
        lettered = _lettered(face, fmt, ink_saver)
        needs.append(tuple(lettered["snippets"]) if face.pages and not lettered["is_laid_out"] else place)
        faces.setdefault(needs[-1], face)
    faces.pop((), None)
    printed = dict(zip(faces, _laid_out(list(faces.values()), fmt, ink_saver), strict=True)) if faces else {}
    return (printed.get(each) or _saved(pikepdf.new()) for each in needs)


def _laid_out(faces: Sequence[Face], fmt: Format, ink_saver: bool) -> Iterator[bytes]:
    """Each PDF has the pages of print/card.html. Its `End` is where the card's body ends, in millimetres."""
    job = Job("", "", "", Faction(), Options(ink_saver=ink_saver), ())
    html = renderer.html_of("cards", cards_context(job, fmt, faces, ()))
    document = renderer.lay_out_html(html, "cards", theme=fmt.theme)
    starts: dict[str, int] = {}
    ends: dict[str, float] = {}
    for number, page in enumerate(document.pages):
        for anchor, (_, _, _, bottom) in page.anchors.items():
            starts.setdefault(anchor, number)
            ends[anchor] = bottom * _MM_PER_PX
    edges = [*(starts.get(f"card-{n}", starts.get(f"body-{n}", 0)) for n in range(len(faces))), len(document.pages) - 1]
    with pikepdf.open(BytesIO(document.write_pdf())) as whole:
        for number in range(len(faces)):
            own = pikepdf.new()
            own.pages.extend([*whole.pages[edges[number] : edges[number + 1]], whole.pages[-1]])
            own.docinfo["/End"] = str(ends.get(f"body-{number}", 0))
            yield _saved(own)
