"""A Job goes in; one PDF with a bookmark for each of its parts comes out."""

from collections.abc import Mapping, Sequence
from io import BytesIO
from itertools import islice
from typing import Any

import pikepdf
import pypdfium2

from armybuilder.printing.paper.binding import bind
from armybuilder.printing.paper.cards.archive import archive_of
from armybuilder.printing.paper.cards.deck import impose_deck
from armybuilder.printing.paper.cards.ganging import gang_up
from armybuilder.printing.paper.job import Deck, Job, Snapshot


class _Opened(Sequence[pikepdf.Pdf]):
    """Pieces that are opened only as they are asked for, since an open one takes ten times the memory."""

    def __init__(self, pieces: Sequence[bytes]) -> None:
        self.pieces = pieces

    def __len__(self) -> int:
        return len(self.pieces)

    def __getitem__(self, place: Any) -> Any:
        found = self.pieces[place]
        return _Opened(found) if isinstance(place, slice) else pikepdf.open(BytesIO(found))


def _parts(job: Job, printed: Mapping[int, bytes]) -> list[pikepdf.Pdf]:
    """The pages of each of the job's parts, and then any footer."""
    remaining = (printed[place] for place in sorted(printed))
    parts = [
        impose_deck(job, part, _Opened(list(islice(remaining, len(part.cards) + 1))))
        if isinstance(part, Deck)
        else pikepdf.open(BytesIO(next(remaining)))
        for part in job.parts
    ]
    return [*parts, *_Opened(list(remaining))]


def pictures_of_cards(job: Job, printed: Mapping[int, bytes]) -> bytes:
    """A zip, for a job that is one deck with a card to a page."""
    (deck,), (pages,) = job.parts, _parts(job, printed)
    assert isinstance(deck, Deck)
    return archive_of(deck, pages, has_backs=job.options.backs)


def put_together(job: Job, printed: Mapping[int, bytes]) -> bytes:
    """`printed` has the PDF of each of the job's pieces, by its place."""
    parts = _parts(job, printed)
    footer = parts.pop() if len(parts) > len(job.parts) else None
    if job.options.print_shop and len({tuple(page.mediabox) for part in parts for page in part.pages}) > 1:
        # A print shop takes one size of page in a file.
        pairs = zip(job.parts, parts, strict=True)
        paper_sized = [gang_up(pages, job.options) if isinstance(part, Deck) else pages for part, pages in pairs]
    else:
        paper_sized = parts
    pdf = bind(job, paper_sized, footer)
    pdf.docinfo["/Title"], pdf.Root.Lang = job.title, job.language
    pdf.Root.ViewerPreferences = pikepdf.Dictionary(PrintScaling=pikepdf.Name("/None"))
    if job.options.backs:
        pdf.Root.ViewerPreferences.Duplex = pikepdf.Name.DuplexFlipLongEdge
    out = BytesIO()
    pdf.save(out, deterministic_id=True, object_stream_mode=pikepdf.ObjectStreamMode.generate)
    return out.getvalue()


def take_snapshot(snapshot: Snapshot) -> bytes:
    document, out = pypdfium2.PdfDocument(snapshot.pdf), BytesIO()
    try:
        page = document[snapshot.page]
        page.render(scale=snapshot.width / page.get_width()).to_pil().save(out, "PNG", compress_level=3)
    finally:
        document.close()
    return out.getvalue()
