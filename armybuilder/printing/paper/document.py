"""A Job goes in; one PDF with a bookmark for each of its parts comes out."""

from collections.abc import Callable, Mapping
from io import BytesIO
from itertools import islice

import pikepdf
import pypdfium2

from armybuilder.printing.paper.deck import impose_deck
from armybuilder.printing.paper.job import Deck, Job, Snapshot, TokenSheet
from armybuilder.printing.paper.layout import batches, lay_out_batch
from armybuilder.printing.paper.pieces import pieces_of


def print_job(job: Job, starting: Callable[[int], None]) -> bytes:
    """With nothing kept. `starting` hears the number of each part as work on it begins."""
    part_of = [
        n for n, part in enumerate(job.parts) for _ in range(len(part.cards) + 1 if isinstance(part, Deck) else 1)
    ]
    printed: dict[int, bytes] = {}
    for batch in batches(dict(enumerate(pieces_of(job)))):
        starting(part_of[min(batch)])
        printed.update(lay_out_batch(batch))
    return put_together(job, printed)


def put_together(job: Job, printed: Mapping[int, bytes]) -> bytes:
    """`printed` has the PDF of each of the job's pieces, by its place."""
    pieces = [pikepdf.open(BytesIO(printed[place])) for place in sorted(printed)]
    remaining = iter(pieces)
    parts = [
        impose_deck(job, part, list(islice(remaining, len(part.cards) + 1)))
        if isinstance(part, Deck)
        else next(remaining)
        for part in job.parts
    ]
    for part, pages in zip(job.parts, parts, strict=True):
        if job.options.backs and isinstance(part, TokenSheet):
            _keep_backs_blank(pages)
    pdf, bookmarks = parts[0], [(job.parts[0].title, 0)]
    for part, pages in zip(job.parts[1:], parts[1:], strict=True):
        # In duplex, each part starts on a fresh sheet.
        if job.options.backs and len(pdf.pages) % 2:
            _add_blank(pdf)
        bookmarks.append((part.title, len(pdf.pages)))
        pdf.pages.extend(pages.pages)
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


def _keep_backs_blank(pdf: pikepdf.Pdf) -> None:
    """Cutting tokens out would destroy whatever was printed behind them."""
    for place in range(len(pdf.pages) - 1, 0, -1):
        _add_blank(pdf)
        blank = pdf.pages[-1]
        del pdf.pages[-1]
        pdf.pages.insert(place, blank)


def take_snapshot(snapshot: Snapshot) -> bytes:
    document, out = pypdfium2.PdfDocument(snapshot.pdf), BytesIO()
    try:
        page = document[snapshot.page]
        page.render(scale=snapshot.width / page.get_width()).to_pil().save(out, "PNG", compress_level=3)
    finally:
        document.close()
    return out.getvalue()
