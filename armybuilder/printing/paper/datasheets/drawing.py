"""A set page goes in, and is drawn on its card. Only text of unusual characters has been laid out by WeasyPrint."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import pikepdf

from armybuilder.printing.paper.canvas import Canvas, Letters
from armybuilder.printing.paper.cards.faces import BODY_TOP_MM, TEXT_INSET_MM, Format
from armybuilder.printing.paper.cards.frames import small_box
from armybuilder.printing.paper.cards.lettering import TextRun
from armybuilder.printing.paper.cards.positions import Box
from armybuilder.printing.paper.cards.themes import WHITE, Palette
from armybuilder.printing.paper.datasheets.flow import SetPage
from armybuilder.printing.paper.datasheets.strips import Patch, Run
from armybuilder.printing.paper.fonts import is_usual
from armybuilder.printing.paper.text.spans import INK, Span
from catalog.artwork.colours import mix

_ASIDE = "#454c57"
_SNIPPET = Box(2, 2, 0, 8)  # where such text stands on its own page


def _inks(colours: Palette) -> dict[str, str]:
    on_badge = INK if colours.saves_ink else WHITE
    return {
        INK: INK,
        "aside": _ASIDE,
        "accent": colours.accent,
        "cell_label": colours.cell_label,
        "cell_figure": colours.cell_figure,
        "changed_label": INK,
        "changed_figure": INK,
        "badge_label": on_badge,
        "badge_figure": on_badge,
    }


def _text_run(run: Run, box: Box, inks: Mapping[str, str]) -> TextRun:
    style = run.style
    typeface = style.face + " small-caps" * style.small_caps
    return TextRun(run.text, box, style.pt, typeface, inks[style.colour], is_slanted=style.italic)


def snippets_of(pages: Sequence[SetPage]) -> list[Span]:
    """Each different run that cannot be written directly."""
    return list(dict.fromkeys((run.text, run.style) for page in pages for run in page.runs if not is_usual(run.text)))


def snippet_runs(pages: Sequence[SetPage], fmt: Format, colours: Palette) -> list[TextRun]:
    box, inks = replace(_SNIPPET, width=fmt.room), _inks(colours)
    return [_text_run(Run(text, style, 0, 0), box, inks) for text, style in snippets_of(pages)]


def draw_page(
    canvas: Canvas,
    page: SetPage,
    fmt: Format,
    colours: Palette,
    letters: Letters,
    laid_out: Mapping[Span, pikepdf.Object],
) -> None:
    for patch in page.patches:
        _draw_patch(canvas, patch, fmt.theme, colours)
    inks = _inks(colours)
    for run in page.runs:
        x, middle = TEXT_INSET_MM + run.x, BODY_TOP_MM + run.middle
        if (run.text, run.style) in laid_out:
            canvas.place(laid_out[run.text, run.style], x - _SNIPPET.x, middle - _SNIPPET.centre[1] + fmt.height)
        else:
            style = run.style._replace(colour=inks[run.style.colour])
            canvas.text([(run.text, style)], Box(x, middle, 0, 0), letters)


def _draw_patch(canvas: Canvas, patch: Patch, theme: str, colours: Palette) -> None:
    box = Box(TEXT_INSET_MM + patch.x, BODY_TOP_MM + patch.y, patch.width, patch.height)
    outline = Box(0, 0, round(box.width, 2), round(box.height, 2))
    if patch.kind == "cell":
        canvas.tile(box, small_box(theme, outline, 0.9), colours.cell, colours.cell_line, 0.16)
    elif patch.kind == "badge":
        canvas.tile(
            box, small_box(theme, outline, 1.6), WHITE if colours.saves_ink else colours.accent, colours.accent, 0.4
        )
    elif patch.kind == "changed":
        canvas.tile(box, small_box(theme, outline, 0.6), colours.changed, INK, 0.35)
    elif patch.kind == "hairline":
        canvas.fill(box, mix(colours.paper, colours.accent, 0.25))
    else:
        canvas.fill(box, colours.tint if patch.kind == "band" else colours.accent)
