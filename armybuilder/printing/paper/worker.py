"""A print worker: reads pickled requests from its parent on standard input, and answers on standard output."""

import contextlib
import gc
import importlib
import logging
import os
import pickle
import signal
import sys
import traceback
from typing import Any, BinaryIO

from django.apps import apps
from django.conf import settings
from django.utils import translation

from armybuilder.printing.paper.catalogues import Catalogues
from armybuilder.printing.paper.job import Deck, Job, Progress, Snapshot
from armybuilder.printing.paper.pieces import Piece, SheetPiece, Work, pieces_of
from catalog.apps import follow_djangos_language


class _Reporter(logging.Handler):
    """Passes WeasyPrint's warnings and its progress, page by page, to the parent."""

    def __init__(self, out: BinaryIO) -> None:
        super().__init__()
        self.out, self.stage, self.pages = out, 0, 0
        self.stages: list[tuple[str, int]] = []  # what each is called, and about how many pages it has
        self.warned: set[str] = set()

    def send(self, kind: str, value: Any) -> None:
        pickle.dump((kind, value), self.out)
        self.out.flush()

    def starting(self, stage: int, pages: int = 0) -> None:
        self.stage, self.pages = stage, pages
        if self.stages:
            title, expected = self.stages[stage]
            done = (stage + 0.85 * min(1, pages / expected)) / len(self.stages)
            self.send("progress", Progress(round(done, 3), title))

    def emit(self, record: logging.LogRecord) -> None:
        if record.levelno >= logging.WARNING:
            if record.getMessage() not in self.warned:
                self.warned.add(record.getMessage())
                self.send("warning", record.getMessage())
        elif "Creating layout - Page" in str(record.msg):
            self.starting(self.stage, self.pages + 1)


def main(niceness: int = 0) -> None:
    # Libraries print to standard output, which must carry nothing but answers.
    reporter = _Reporter(os.fdopen(os.dup(1), "wb"))
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(niceness)
    settings.configure(LANGUAGE_CODE="en")
    apps.populate([])  # or Django translates nothing
    follow_djangos_language()
    try:
        layout = importlib.import_module("armybuilder.printing.paper.layout")
        document = importlib.import_module("armybuilder.printing.paper.document")
    except OSError as error:
        reporter.send("no-libraries", str(error))
        sys.stdin.buffer.read()
        return
    logging.getLogger("weasyprint").addHandler(reporter)
    logging.getLogger("weasyprint.progress").setLevel(logging.INFO)
    gc.freeze()
    gc.set_threshold(50_000, 10, 10)  # layout makes many objects that all live until the job ends
    with contextlib.suppress(EOFError, BrokenPipeError):
        loaded = Catalogues()
        while True:
            catalogues, request = pickle.load(sys.stdin.buffer)
            if catalogues != loaded:
                (loaded := catalogues).load()
            _answer(request, layout, document, reporter)


def _answer(request: Job | Work | Snapshot, layout: Any, document: Any, reporter: _Reporter) -> None:
    try:
        if isinstance(request, Snapshot):
            reporter.send("done", document.take_snapshot(request))
        else:
            with translation.override(request.language):
                work = request if isinstance(request, Work) else Work(dict(enumerate(pieces_of(request))), job=request)
                reporter.send("done", _do(work, layout, document, reporter))
    except Exception:
        reporter.send("failed", traceback.format_exc())
    gc.collect()


def _do(work: Work, layout: Any, document: Any, reporter: _Reporter) -> bytes:
    # Two players with one set force have the same sheets and cards.
    places: dict[str, list[int]] = {}
    for place, piece in work.missing.items():
        places.setdefault(repr(piece), []).append(place)
    twins = {same[0]: same for same in places.values()}
    batches, printed = layout.batches({place: work.missing[place] for place in twins}), dict(work.kept)
    reporter.stages, reporter.warned = [_stage([*batch.values()]) for batch in batches], set()
    for stage, batch in enumerate(batches):
        reporter.starting(stage)
        for first, pdf in layout.lay_out_batch(batch).items():
            for place in twins[first]:
                printed[place] = pdf
                reporter.send("piece", (place, pdf))
    finish = document.pictures_of_cards if work.as_pictures else document.put_together
    return bytes(finish(work.job, printed)) if work.job else b""


def _stage(batch: list[Piece]) -> tuple[str, int]:
    return (batch[0].sheet.title, 2) if isinstance(batch[0], SheetPiece) else (Deck.title, len(batch) + 1)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
