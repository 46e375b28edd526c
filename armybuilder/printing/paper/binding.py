"""A job's laid-out parts go in; one PDF comes out, in which small parts share a page and each has a bookmark.

What is to be cut out never shares a page, or in duplex a sheet of paper, with what is to be read.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from math import inf

import pikepdf

from armybuilder.printing.paper.fonts import MM_PER_PT
from armybuilder.printing.paper.job import PAPERS_MM, Deck, Job
from armybuilder.printing.paper.shared_fonts import SharedFonts
from armybuilder.printing.paper.sheets.layout import BOTTOM_MM, TOP_MM
from armybuilder.printing.paper.sheets.plans import RosterSheet, Sheet, TokenSheet

_GAP_MM = 6.0
_BELOW_CARDS_MM = 3.0  # more, to clear their cutting marks


@dataclass
class _Page:
    """Each of its `layers` is a laid-out page, and how far down it is moved. `used` is how far down they reach."""

    layers: list[tuple[pikepdf.Page, float]] = field(default_factory=list)
    parts: list[Deck | Sheet] = field(default_factory=list)
    used: float = 0

    @property
    def is_cut(self) -> bool:
        return any(map(_is_cut, self.parts))

    @property
    def has_cards(self) -> bool:
        return any(isinstance(part, Deck) for part in self.parts)


def _is_cut(part: Deck | Sheet) -> bool:
    return isinstance(part, Deck | TokenSheet)


def bind(job: Job, parts: Sequence[pikepdf.Pdf], footer: pikepdf.Pdf | None) -> pikepdf.Pdf:
    """`parts` has the pages of each of the job's parts."""
    pages: list[_Page] = []
    starts = [_add(job, pages, part, laid_out) for part, laid_out in zip(job.parts, parts, strict=True)]
    pdf = parts[0]  # a deck by itself is whole as it is
    if footer or len(parts) > 1:
        pdf = pikepdf.new()
        fonts = SharedFonts(pdf)
        footer_form = fonts.forms_of([footer.pages[0]])[0] if footer else None
        for page in pages:
            _draw(job, fonts, page, footer_form)
    with pdf.open_outline() as outline:
        outline.root[:] = [
            pikepdf.OutlineItem(str(part.title), start) for part, start in zip(job.parts, starts, strict=True)
        ]
    return pdf


def _add(job: Job, pages: list[_Page], part: Deck | Sheet, laid_out: pikepdf.Pdf) -> int:
    """Answers with the number of the page on which the part starts."""
    end = 0 if isinstance(part, Deck) else float(str(laid_out.docinfo["/End"]))
    own = list(laid_out.pages)
    # Tokens are cut apart, so their last few may go anywhere. A sheet to be read moves only whole.
    if not isinstance(part, Deck) and (len(own) == 1 or isinstance(part, TokenSheet)):
        shared = _share(job, pages, part, own[-1], end)
        if shared is not None and len(own) == 1:
            return shared
        if shared is not None:
            own, end = own[:-1], inf
    # A roster sheet is one player's own, so it starts a sheet of paper too.
    if job.options.backs and len(pages) % 2 and (_is_cut(part) or pages[-1].is_cut or isinstance(part, RosterSheet)):
        pages.append(_Page())
    start = len(pages)
    for number, each in enumerate(own, 1):
        is_last = number == len(own)
        used = _end_of_cards(job, each) if isinstance(part, Deck) else end if is_last else inf
        pages.append(_Page([(each, 0)], [part], used))
        if job.options.backs and isinstance(part, TokenSheet) and not is_last:
            pages.append(_Page())
    return start


def _share(job: Job, pages: list[_Page], part: Sheet, layer: pikepdf.Page, end: float) -> int | None:
    """Puts it on a page that has room, if any has, and answers with that page's number.

    That is the first such page, but for tokens the last, so that they lie together.
    """
    numbered = list(enumerate(pages))[-1 if _runs_on(part) else 0 :]
    for number, page in reversed(numbered) if isinstance(part, TokenSheet) else numbered:
        drop = page.used + _GAP_MM - TOP_MM
        if _may_share(page, part) and drop + end <= PAPERS_MM[job.options.paper][1] - BOTTOM_MM:
            page.layers.append((layer, drop))
            page.parts.append(part)
            page.used = drop + end
            return number
    return None


def _runs_on(part: Sheet) -> bool:
    """Such sheets are read as one document, so they keep their order."""
    return isinstance(part, RosterSheet) and part.runs_on


def _may_share(page: _Page, part: Sheet) -> bool:
    """Two rosters are for two players, and two missions for two games."""
    is_second_of_its_kind = not _runs_on(part) and any(type(other) is type(part) for other in page.parts)
    return bool(page.parts) and page.is_cut == _is_cut(part) and not is_second_of_its_kind


def _end_of_cards(job: Job, page: pikepdf.Page) -> float:
    """The foot of the lowest cutting line. Pages with backs or bleed are kept to themselves."""
    if job.options.backs or job.options.print_shop or len(job.parts) == 1:
        return inf
    feet = [float(str(rectangle.operands[1])) for rectangle in pikepdf.parse_content_stream(page, "re")]
    return PAPERS_MM[job.options.paper][1] - min(feet, default=0) * MM_PER_PT + _BELOW_CARDS_MM


def _draw(job: Job, fonts: SharedFonts, page: _Page, footer: pikepdf.Object | None) -> None:
    """A page of cards has a ruler and captions of its own, and so needs no footer."""
    pdf, layers = fonts.pdf, page.layers
    if page.has_cards:
        pdf.pages.append(layers[0][0])
        drawn, layers = pdf.pages[-1], layers[1:]
    else:
        width, height = PAPERS_MM[job.options.paper]
        drawn = pdf.add_blank_page(page_size=(width / MM_PER_PT, height / MM_PER_PT))
    forms = [(fonts.forms_of([layer])[0], drop) for layer, drop in layers]
    if footer is not None and layers and not page.has_cards:
        forms.append((footer, 0))
    for number, (form, drop) in enumerate(forms):
        name = drawn.add_resource(form, pikepdf.Name.XObject, pikepdf.Name(f"/Part{number}"))
        drawn.contents_add(f"\nq 1 0 0 1 0 {-drop / MM_PER_PT:.3f} cm {name} Do Q".encode())
