"""Uploaded pictures: checked, downscaled to what a card can show, and stored under their hash."""

import hashlib
from collections.abc import Iterable
from contextlib import suppress
from io import BytesIO

from PIL import Image, ImageCms, ImageOps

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
    refuse_large(len(upload))
    try:
        with Image.open(BytesIO(upload), formats=_FORMATS) as source:
            if source.width * source.height > _MAX_PIXELS:
                raise InputError(f"A picture can have at most {_MAX_PIXELS // 10**6} megapixels.")
            small = _in_smooth_tones(source)
            small.thumbnail((MAX_SIDE, MAX_SIDE))
            upright = _in_screen_colours(ImageOps.exif_transpose(small))
    except _UNREADABLE as error:
        raise InputError("This is not a picture that we can read. Upload a JPEG, PNG, WebP or GIF.") from error
    flat = Image.new("RGB", upright.size, "white")
    flat.paste(upright, mask=upright)
    data = _as_jpeg(flat)
    return Picture(hash=hashlib.sha256(data).hexdigest(), data=data)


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
