"""A process that unpacks one uploaded picture: the file comes on standard input, and a pickled answer goes out.

A file of a few kilobytes can unpack to gigabytes. So its header decides whether it is unpacked at all, and no whole
copy is made of it. This imports little, so that it starts quickly.
"""

import pickle
import sys
from contextlib import suppress
from io import BytesIO
from math import ceil

from PIL import Image, ImageCms, ImageOps
from PIL.JpegImagePlugin import JpegImageFile
from PIL.WebPImagePlugin import WebPImageFile

UNREADABLE = (OSError, ValueError, SyntaxError, EOFError, Image.DecompressionBombError)
# Each takes about 200 MB at most. Pillow holds a pixel in 4 bytes, and a WebP four times over.
# A JPEG is unpacked at a fraction of its size.
MOST_MEGAPIXELS = {"JPEG": 80, "PNG": 50, "GIF": 50, "WebP": 13}
LONGEST_SIDE = 65_535  # a row, and the list of rows, take memory too
_MOST_MEGABYTES = 200
_STRIP_PIXELS = 500_000
_START_OF_SCAN = b"\xff\xda"

Refusal = dict[str, str | int]  # its cause, and the figures that explain it


def unpacked(upload: bytes, side: int) -> Image.Image | Refusal:
    """Upright, in RGBA, and at most `side` pixels each way."""
    try:
        with Image.open(BytesIO(upload), formats=list(MOST_MEGAPIXELS)) as source:
            if refusal := _refusal_of(source, upload):
                return refusal
            small = _roughly_shrunk(source, 2 * side)
        small.thumbnail((side, side))
        upright = _in_screen_colours(ImageOps.exif_transpose(small))
        upright.info = {}
        return upright
    except Image.DecompressionBombError:
        return {"cause": "far too large", "most": max(MOST_MEGAPIXELS.values())}
    except UNREADABLE:
        return {"cause": "unreadable"}


def _refusal_of(source: Image.Image, upload: bytes) -> Refusal | None:
    if max(source.size) > LONGEST_SIDE:
        return {"cause": "too long", "most": LONGEST_SIDE}
    if isinstance(source, JpegImageFile):  # which a phone's, with a second picture inside, is too
        kind, cause, most = "JPEG", "too large a JPEG", MOST_MEGAPIXELS["JPEG"]
        if _has_several_scans(source, upload):
            cause, most = "progressive", min(most, int(_MOST_MEGABYTES / _bytes_a_pixel(source)))
    else:
        kind = "WebP" if isinstance(source, WebPImageFile) else str(source.format)
        cause, most = "too large", MOST_MEGAPIXELS[kind]
    if source.width * source.height <= most * 10**6:
        return None
    return {"cause": cause, "width": source.width, "height": source.height, "format": kind, "most": most}


def _has_several_scans(jpeg: JpegImageFile, upload: bytes) -> bool:
    """Such a file is held whole at any scale. Pillow has just read the first scan's header, which lists colours."""
    assert jpeg.fp
    header_of_all_colours = 8 + 2 * jpeg.layers
    has_all_colours = upload.startswith(_START_OF_SCAN, jpeg.fp.tell() - header_of_all_colours)
    return bool(jpeg.info.get("progressive")) or not has_all_colours


def _bytes_a_pixel(jpeg: JpegImageFile) -> float:
    """Two for each sample. Most JPEGs have fewer samples of colour than of brightness."""
    samples = [max(1, across * down) for _, across, down, _ in jpeg.layer]
    return 2 * sum(samples) / max(samples)


def _roughly_shrunk(source: Image.Image, side: int) -> Image.Image:
    """By a whole factor, a strip at a time."""
    scale = min(1, side / max(source.size))
    source.draft(None, (ceil(source.width * scale), ceil(source.height * scale)))
    factor = ceil(max(source.size) / side)
    size = ceil(source.width / factor), ceil(source.height / factor)
    small = Image.new(_in_smooth_tones(source.crop((0, 0, 1, 1))).mode, size)
    rows = factor * ceil(_STRIP_PIXELS / (source.width * factor))
    for top in range(0, source.height, rows):
        strip = source.crop((0, top, source.width, min(top + rows, source.height)))
        small.paste(_in_smooth_tones(strip).reduce(factor), (0, top // factor))
    small.info = {name: value for name, value in source.info.items() if name != "transparency"}
    return small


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


if __name__ == "__main__":
    pickle.dump(unpacked(sys.stdin.buffer.read(), int(sys.argv[1])), sys.stdout.buffer)
