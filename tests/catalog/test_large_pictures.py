"""Pictures with many pixels: those that are taken, and those that are refused from their header alone."""

import struct
import zlib
from io import BytesIO

import pytest
from filelock import FileLock
from PIL import ExifTags, Image

from catalog.artwork import shrinking
from catalog.artwork.pictures import card_sized_jpeg, make_emblem, make_picture
from catalog.rules.errors import InputError
from tests.helpers import png

pytestmark = pytest.mark.database_free


def saved(image, kind, **options):
    out = BytesIO()
    image.save(out, kind, **options)
    return out.getvalue()


def jpeg_that_claims(width, height, **options):
    data = saved(Image.new("RGB", (33, 17)), "JPEG", **options)
    return data.replace(struct.pack(">BHH", 8, 17, 33), struct.pack(">BHH", 8, height, width))


def with_a_scan_for_each_colour(jpeg):
    start = jpeg.index(b"\xff\xda")
    return jpeg[:start] + b"\xff\xda\x00\x08\x01\x01\x00\x00\x3f\x00" + jpeg[start + 14 :]


def png_that_claims(width, height):
    data = png((1, 1))
    header = b"IHDR" + struct.pack(">II", width, height) + data[24:29]
    return data[:12] + header + struct.pack(">I", zlib.crc32(header)) + data[33:]


def webp_that_claims(width, height):
    data = saved(Image.new("RGB", (1, 1)), "WEBP")
    return data[:26] + struct.pack("<HH", width, height) + data[30:]


def test_a_phones_largest_photo_is_taken():
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    photo = Image.new("L", (9248, 6936), 255)
    photo.paste(0, (0, 0, 4624, 6936))
    small = Image.open(BytesIO(card_sized_jpeg(saved(photo, "JPEG", exif=exif)))).convert("L")
    assert small.size == (675, 900)
    assert (small.getpixel((300, 440)), small.getpixel((300, 460))) == pytest.approx((0, 255), abs=4)


def test_strips_leave_no_seam():
    slope = Image.linear_gradient("L").resize((1001, 3701))
    small = Image.open(BytesIO(card_sized_jpeg(saved(slope, "PNG")))).convert("L")
    assert [small.getpixel((100, y)) for y in range(900)] == pytest.approx([y * 255 / 899 for y in range(900)], abs=3)


@pytest.mark.parametrize(
    ("upload", "said"),
    [
        (webp_that_claims(7000, 9000), "7000 × 9000 pixels, and a WebP can have at most 13 megapixels"),
        (png_that_claims(9000, 7000), "a PNG can have at most 50 megapixels"),
        (png_that_claims(1, 40_000_000), "at most 65,535 pixels wide or high"),
        (jpeg_that_claims(12_000, 9000), "a JPEG can have at most 80 megapixels"),
        (jpeg_that_claims(16_320, 12_240), "far more than 80 megapixels"),
        (jpeg_that_claims(9000, 7000, progressive=True, subsampling=0), "of its kind can have at most 33 megapixels"),
        (with_a_scan_for_each_colour(jpeg_that_claims(9000, 7000, subsampling=0)), "at most 33 megapixels"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_too_many_pixels_are_refused_with_the_limit(upload, said):
    with pytest.raises(InputError, match=said):
        card_sized_jpeg(upload)


@pytest.mark.parametrize("make", [card_sized_jpeg, make_picture, make_emblem])
def test_every_upload_waits_for_the_one_before(make, settings, monkeypatch):
    monkeypatch.setattr(shrinking, "_WAIT_SECONDS", 0.01)
    with FileLock(settings.HOME / "pictures.lock"), pytest.raises(InputError, match="busy with other pictures"):
        make(png((9, 9)))
    assert make(png((9, 9)))


def test_a_picture_that_takes_too_long_is_stopped(monkeypatch):
    monkeypatch.setattr(shrinking, "_UNPACKING_SECONDS", 0.001)
    with pytest.raises(InputError, match="too long to unpack"):
        card_sized_jpeg(png())
