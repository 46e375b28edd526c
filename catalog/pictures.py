"""Uploaded pictures: checked, downscaled to what a card can show, and stored under their hash."""

import hashlib
from collections.abc import Iterable
from io import BytesIO

from PIL import Image, ImageOps

from catalog.models import Picture
from catalog.rules.errors import InputError
from catalog.text import refuse_large

MAX_SIDE = 900
_MAX_PIXELS = 64_000_000
_FORMATS = ["JPEG", "PNG", "WEBP", "GIF"]
_UNREADABLE = (OSError, ValueError, SyntaxError, EOFError, Image.DecompressionBombError)


def make_picture(upload: bytes) -> Picture:
    """An unsaved Picture. Re-encoding drops whatever else the file carried, such as where a photo was taken."""
    refuse_large(len(upload))
    try:
        with Image.open(BytesIO(upload), formats=_FORMATS) as source:
            if source.width * source.height > _MAX_PIXELS:
                raise InputError(f"A picture can have at most {_MAX_PIXELS // 10**6} megapixels.")
            source.thumbnail((MAX_SIDE, MAX_SIDE))
            upright = ImageOps.exif_transpose(source).convert("RGBA")
    except _UNREADABLE as error:
        raise InputError("This is not a picture that we can read. Upload a JPEG, PNG, WebP or GIF.") from error
    flat, out = Image.new("RGB", upright.size, "white"), BytesIO()
    flat.paste(upright, mask=upright)
    flat.save(out, "JPEG", quality=85)
    return Picture(hash=hashlib.sha256(out.getvalue()).hexdigest(), data=out.getvalue())


def check_picture(name: str, data: bytes | None) -> Picture:
    """A picture from a game file, which must be one that `make_picture` could have made."""
    if data is None or hashlib.sha256(data).hexdigest() != name:
        raise InputError(f"The picture {name[:12]} is missing from the file, or does not match its hash.")
    try:
        with Image.open(BytesIO(data), formats=["JPEG"]) as image:
            if max(image.size) > MAX_SIDE:
                raise ValueError(image.size)
            image.load()
    except _UNREADABLE as error:
        raise InputError(f"The picture {name[:12]} is not a JPEG of at most {MAX_SIDE} pixels a side.") from error
    return Picture(hash=name, data=data)


def pictures_named(names: Iterable[str]) -> dict[str, bytes]:
    rows = Picture.objects.filter(hash__in=set(names) - {""}).values_list("hash", "data")
    return {name: bytes(data) for name, data in rows}
