"""Uploaded pictures: checked, downscaled to what a card can show, and stored under their hash."""

import hashlib
from collections.abc import Iterable
from io import BytesIO

from django.utils.translation import gettext
from PIL import Image

from catalog.artwork.emblem_pictures import EMBLEM_SIDE, as_emblem
from catalog.artwork.shrinking import shrunk
from catalog.artwork.unpacking import UNREADABLE
from catalog.models import Picture
from catalog.rules.errors import InputError
from catalog.text import refuse_large

MAX_SIDE = 900
_USUAL_BYTES = 300_000


def make_picture(upload: bytes) -> Picture:
    """An unsaved Picture. Re-encoding drops whatever else the file carried, such as where a photo was taken."""
    return _stored(card_sized_jpeg(upload))


def make_emblem(upload: bytes) -> Picture:
    return _stored(as_emblem(_opened(upload)))


def _stored(data: bytes) -> Picture:
    return Picture(hash=hashlib.sha256(data).hexdigest(), data=data)


def card_sized_jpeg(upload: bytes) -> bytes:
    upright = _opened(upload)
    flat = Image.new("RGB", upright.size, "white")
    flat.paste(upright, mask=upright)
    return _as_jpeg(flat)


def _opened(upload: bytes) -> Image.Image:
    refuse_large(len(upload))
    return shrunk(upload, MAX_SIDE)


def _as_jpeg(image: Image.Image) -> bytes:
    """A grainy picture gives up some quality, so that a game file with dozens stays small enough to upload."""
    for quality in (85, 70, 55, 40, 25):
        out = BytesIO()
        image.save(out, "JPEG", quality=quality)
        if out.tell() <= _USUAL_BYTES:
            break
    return out.getvalue()


def check_picture(name: str, data: bytes | None) -> Picture:
    """A picture from a game file, which must be one that `make_picture` or `make_emblem` could have made."""
    if data is None or hashlib.sha256(data).hexdigest() != name:
        refusal = gettext("The picture %(name)s is missing from the file, or does not match its hash.")
        raise InputError(refusal % {"name": name[:12]})
    try:
        with Image.open(BytesIO(data), formats=["JPEG", "PNG"]) as image:
            if max(image.size) > (MAX_SIDE if image.format != "PNG" else EMBLEM_SIDE):
                raise ValueError(image.size)
            image.load()
    except UNREADABLE as error:
        refusal = gettext(
            "The picture %(name)s is not a JPEG of at most %(side)s pixels a side, or an emblem's PNG of %(emblem)s."
        )
        raise InputError(refusal % {"name": name[:12], "side": MAX_SIDE, "emblem": EMBLEM_SIDE}) from error
    return Picture(hash=name, data=data)


def media_type_of(data: bytes) -> str:
    return "image/png" if data.startswith(b"\x89PNG") else "image/jpeg"


def pictures_named(names: Iterable[str]) -> dict[str, bytes]:
    rows = Picture.objects.filter(hash__in=set(names) - {""}).values_list("hash", "data")
    return {name: bytes(data) for name, data in rows}
