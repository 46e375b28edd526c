"""Each data set's guess and names, kept beside the packed files. One that is missing is made again from them."""

import pickle
import threading
import zlib
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import asdict
from typing import Any

from cachetools import LRUCache, cached
from django.core.cache import caches
from django.utils.translation import gettext as _

from catalog.datasets import packed_files
from catalog.datasets.studies import NAMES_VERSION, Study, in_order, names_in
from catalog.engines.community.documents import Document
from catalog.engines.community.evidence import guess_for
from catalog.engines.community.packing import PackedDocument
from catalog.models import DataSet, Game
from catalog.presentations.names import GameNames
from catalog.rosterfile.guessing import GUESS_VERSION
from catalog.rules.presentation import Presentation, presentation_from

_CACHE = "packed-files"
_GUESS, _NAMES = f"guess-{GUESS_VERSION}", f"names-{NAMES_VERSION}"
# Many players may ask for a missing one at once, and one of them makes it.
_making_lock = threading.Lock()


@cached(LRUCache(64), lock=threading.Lock())
def guess_of(data_set_id: str) -> Presentation:
    return presentation_from(_kept(_GUESS, data_set_id, guess_for))


def names_of(data_set_id: str) -> GameNames:
    return GameNames(**_kept(_NAMES, data_set_id, names_in))


def study_anew(say: Callable[[str], None]) -> None:
    """After an upgrade, so that no player waits for it."""
    for title, data_set_id in Game.objects.exclude(data_set=None).values_list("title", "data_set_id"):
        if not _read(_GUESS, data_set_id):
            say(_("Reading the files of %(game)s.") % {"game": title})
            _kept(_GUESS, data_set_id, guess_for)


def keep(data_set_id: str, study: Study) -> None:
    _write(_GUESS, data_set_id, asdict(study.guess))
    _write(_NAMES, data_set_id, asdict(study.names))


def drop(data_set_ids: Iterable[str]) -> None:
    with suppress(OSError):
        caches[_CACHE].delete_many([f"{kind}-{key}" for key in data_set_ids for kind in (_GUESS, _NAMES)])


def _kept(kind: str, data_set_id: str, make: Callable[[list[Document]], Presentation | GameNames]) -> dict[str, Any]:
    if values := _read(kind, data_set_id):
        return values
    with _making_lock:
        if not (values := _read(kind, data_set_id)):
            files = DataSet.objects.values_list("listing", flat=True).get(pk=data_set_id)["files"]
            values = asdict(make(in_order(PackedDocument(packed_files.read(each)) for each in files.values())))
            _write(kind, data_set_id, values)
    return values


def _read(kind: str, data_set_id: str) -> dict[str, Any]:
    with suppress(OSError, zlib.error, pickle.UnpicklingError):  # as after a power cut
        return dict(caches[_CACHE].get(f"{kind}-{data_set_id}", {}))
    return {}


def _write(kind: str, data_set_id: str, values: dict[str, Any]) -> None:
    """It is only a saving, so a full disk fails nothing."""
    with suppress(OSError):
        caches[_CACHE].set(f"{kind}-{data_set_id}", values)
