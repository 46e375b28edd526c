"""The top of a drawn sheet. Its frame is that of every other sheet, laid out once for each faction and theme."""

from dataclasses import dataclass
from functools import lru_cache

from armybuilder.printing.paper import renderer
from armybuilder.printing.paper.display_faces import display_width
from armybuilder.printing.paper.drawing.bands import Band, line_height
from armybuilder.printing.paper.drawing.marks import WHITE, Look
from armybuilder.printing.paper.drawing.paging import Margins
from armybuilder.printing.paper.job import Job
from armybuilder.printing.paper.text.spans import INK, REGULAR, styled
from catalog.rules.game_parts import Faction

_MM_PER_PX = 25.4 / 96
_LEFT_MM, _RIGHT_MM, _FIGURE_MM = 17.5, 4, 44  # as in static/print/sheets.css
_TITLE_SIZES = (20, 17, 14)
_MOST_LETTERS = 400


@dataclass(frozen=True)
class Banner:
    """`words` lie `top` down the page, over the one page of `frame`. The sheet's own bands start at `end`."""

    frame: bytes
    words: Band
    top: float
    end: float


def banner_of(titles: tuple[str, str, str], faction: Faction, job: Job, look: Look, margins: Margins) -> Banner:
    """`titles` are the title, the line under it, and the figure at the right."""
    title, subtitle, figure = (text if len(text) <= _MOST_LETTERS else text[:_MOST_LETTERS] + "…" for text in titles)
    colour = INK if look.ink_saver else look.deep if look.theme == "historical" else WHITE
    right = look.room - _RIGHT_MM - _FIGURE_MM
    room = right - 2 - _LEFT_MM
    pt = next((pt for pt in _TITLE_SIZES if display_width(title, pt, look.theme) <= room), _TITLE_SIZES[-1])
    words = Band()
    words.label(styled(figure, 14, look.theme, colour), right, 2.2, _FIGURE_MM, "right")
    under = words.write([styled(title, pt, look.theme, colour)], _LEFT_MM, 0, room, pitch=line_height(pt, 1.08))
    words.write([styled(subtitle, 8.5, REGULAR, colour)], _LEFT_MM, under + 0.3, room)
    bare = Job("", "", "", faction, job.options, (), job.pictures if faction.emblem_picture else ())
    frame, top, end = _frame(bare, round(words.height, 1), margins)
    return Banner(frame, words, top, end)


@lru_cache(maxsize=64)
def _frame(job: Job, height: float, margins: Margins) -> tuple[bytes, float, float]:
    context = {"job": job, "faction": job.faction, "margins": margins, "height": height, "title_pt": _TITLE_SIZES[0]}
    html = renderer.html_of("banner", context)
    document = renderer.lay_out_html(html, "sheets", dict(job.pictures), job.options.theme)
    anchors = document.pages[0].anchors
    return bytes(document.write_pdf()), anchors["titles"][1] * _MM_PER_PX, anchors["end"][3] * _MM_PER_PX
