"""A Job goes in; one PDF with a bookmark for each of its parts comes out."""

from collections.abc import Callable, Mapping
from io import BytesIO
from itertools import islice

import pikepdf
import pypdfium2

from armybuilder.printing.paper.binding import bind
from armybuilder.printing.paper.deck import impose_deck
from armybuilder.printing.paper.ganging import gang_up
from armybuilder.printing.paper.job import Deck, Job, Snapshot
from armybuilder.printing.paper.layout import batches, lay_out_batch
from armybuilder.printing.paper.pieces import pieces_of


def print_job(job: Job, starting: Callable[[int], None]) -> bytes:
    """With nothing kept. `starting` hears the number of each part as work on it begins."""
    part_of = [
        n for n, part in enumerate(job.parts) for _ in range(len(part.cards) + 1 if isinstance(part, Deck) else 1)
    ]
    printed: dict[int, bytes] = {}
    for batch in batches(dict(enumerate(pieces_of(job)))):
        starting(part_of[min(*batch, len(part_of) - 1)])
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
    footer = next(remaining, None)
    if job.options.print_shop and len({tuple(page.mediabox) for part in parts for page in part.pages}) > 1:
        # A print shop takes one size of page in a file.
        pairs = zip(job.parts, parts, strict=True)
        paper_sized = [gang_up(pages, job.options) if isinstance(part, Deck) else pages for part, pages in pairs]
    else:
        paper_sized = parts
    pdf = bind(job, paper_sized, footer)
    pdf.docinfo["/Title"] = job.title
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
