"""The packed form of each data file, kept under the home. One that is missing is made again from the database."""

import pickle
import zlib
from collections.abc import Iterable
from contextlib import suppress

from django.core.cache import caches

from catalog.engines.community.documents import read_document
from catalog.engines.community.packing import PACKING_VERSION, Packed, pack
from catalog.models import DataFile

_CACHE = "packed-files"


def read(file_hash: str) -> Packed:
    with suppress(OSError, zlib.error, pickle.UnpicklingError):  # as after a power cut
        if values := caches[_CACHE].get(file_hash, version=PACKING_VERSION):
            return Packed(*values)
    text = zlib.decompress(DataFile.objects.values_list("data", flat=True).get(pk=file_hash))
    packed = pack(read_document(text))
    keep(file_hash, packed)
    return packed


def keep(file_hash: str, packed: Packed) -> None:
    """It is only a saving, so a full disk fails nothing."""
    with suppress(OSError):
        caches[_CACHE].set(file_hash, tuple(packed), version=PACKING_VERSION)


def drop(file_hashes: Iterable[str]) -> None:
    with suppress(OSError):
        caches[_CACHE].delete_many(list(file_hashes), version=PACKING_VERSION)
