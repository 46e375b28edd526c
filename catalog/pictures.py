"""Uploaded pictures: checked, downscaled to what a card can show, and stored under their hash."""

import hashlib
from collections.abc import Iterable
from contextlib import suppress
from io import BytesIO

from PIL import Image, ImageCms, ImageOps

from catalog.emblem_pictures import EMBLEM_SIDE, as_emblem
from catalog.models import Picture
from catalog.rules.errors import InputError
from catalog.text import refuse_large

MAX_SIDE = 900
_USUAL_BYTES = 300_000
_MAX_PIXELS = 64_000_000
_FORMATS = ["JPEG", "PNG", "WEBP", "GIF"]
_UNREADABLE = (OSError, ValueError, SyntaxError, EOFError, Image.DecompressionBombError)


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
    try:
        with Image.open(BytesIO(upload), formats=_FORMATS) as source:
            if source.width * source.height > _MAX_PIXELS:
                raise InputError(f"A picture can have at most {_MAX_PIXELS // 10**6} megapixels.")
            small = _in_smooth_tones(source)
            small.thumbnail((MAX_SIDE, MAX_SIDE))
            return _in_screen_colours(ImageOps.exif_transpose(small))
    except _UNREADABLE as error:
        raise InputError("This is not a picture that we can read. Upload a JPEG, PNG, WebP or GIF.") from error


def _in_smooth_tones(image: Image.Image) -> Image.Image:
    """Pillow clips 16-bit greys to white, scales palettes jaggedly, and blurs away a colour that means “clear”."""
    clear = image.info.get("transparency")
    if image.mode.startswith("I"):
        levels, wide = range(2**16), image.convert("I")
        grey = wide.point([level >> 8 for level in levels], "L")
        grey.putalpha(wide.point([0 if level == clear else 255 for level in levels], "L"))
        grey.info.pop("transparency", None)
        return grey
    if image.mode == "P" or clear is not None:
        return image.convert("RGBA")
    return image.convert("L") if image.mode == "1" else image


def _in_screen_colours(image: Image.Image) -> Image.Image:
    """A print shop's or a phone's picture says in a profile what its numbers mean. A damaged one is passed over."""
    if (profile := image.info.get("icc_profile")) and image.mode in ("CMYK", "RGB", "RGBA"):
        mode = "RGBA" if image.mode == "RGBA" else "RGB"
        with suppress(ImageCms.PyCMSError):
            screen = ImageCms.createProfile("sRGB")
            image = ImageCms.profileToProfile(image, BytesIO(profile), screen, outputMode=mode) or image
    return image.convert("RGBA")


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
        raise InputError(f"The picture {name[:12]} is missing from the file, or does not match its hash.")
    try:
        with Image.open(BytesIO(data), formats=["JPEG", "PNG"]) as image:
            if max(image.size) > (MAX_SIDE if image.format != "PNG" else EMBLEM_SIDE):
                raise ValueError(image.size)
            image.load()
    except _UNREADABLE as error:
        allowed = f"a JPEG of at most {MAX_SIDE} pixels a side, or an emblem's PNG of {EMBLEM_SIDE}"
        raise InputError(f"The picture {name[:12]} is not {allowed}.") from error
    return Picture(hash=name, data=data)


def media_type_of(data: bytes) -> str:
    return "image/png" if data.startswith(b"\x89PNG") else "image/jpeg"


def pictures_named(names: Iterable[str]) -> dict[str, bytes]:
    rows = Picture.objects.filter(hash__in=set(names) - {""}).values_list("hash", "data")
    return {name: bytes(data) for name, data in rows}
