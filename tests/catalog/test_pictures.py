"""Units' pictures on their way in and out."""

import random
from io import BytesIO
from pathlib import Path

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from catalog import models as m
from catalog.artwork.pictures import make_picture
from catalog.content.importer import export_game
from tests.catalog.admin_pages import IMPORT
from tests.helpers import ANTS

pytestmark = pytest.mark.django_db


def saved(image, kind="PNG", **options):
    out = BytesIO()
    image.save(out, kind, **options)
    return out.getvalue()


@pytest.mark.parametrize(
    ("mode", "colour", "kind", "options", "expected"),
    [
        ("I;16", 0x4000, "PNG", {}, (64, 64, 64)),
        ("I;16", 0x4000, "PNG", {"transparency": 0x4000}, (255, 255, 255)),
        ("CMYK", (255, 0, 0, 0), "JPEG", {}, (0, 255, 255)),
        ("P", (200, 0, 0), "GIF", {}, (200, 0, 0)),
        ("P", (200, 0, 0), "PNG", {"transparency": 0}, (255, 255, 255)),
        ("LA", (0, 128), "PNG", {}, (127, 127, 127)),
        ("1", 0, "PNG", {}, (0, 0, 0)),
        ("RGB", (0, 0, 200), "JPEG", {"icc_profile": b"damaged"}, (0, 0, 200)),
    ],
)
def test_a_picture_keeps_its_colours(mode, colour, kind, options, expected):
    picture = make_picture(saved(Image.new(mode, (1900, 40), colour), kind, **options))
    assert Image.open(BytesIO(picture.data)).getpixel((450, 9)) == pytest.approx(expected, abs=4)


@pytest.mark.database_free
def test_sixty_grainy_pictures_import_again(run, boss):
    game, grain = m.Game.objects.get(slug=ANTS), random.Random(1)
    for number in range(60):
        noise = Image.frombytes("L", (640, 640), grain.randbytes(640 * 640))
        picture = make_picture(saved(noise, "JPEG", quality=90))
        picture.save()
        m.Unit.objects.create(game=game, name=f"Drone {number}", picture=picture)
    run("export_game", ANTS, "-o", "out.yaml")
    data = Path("out.yaml").read_bytes()
    assert len(data) > 20 * 2**20 and run("import_game", "out.yaml").out == "No changes.\n"
    game.delete()
    m.Picture.objects.all().delete()
    shown = boss.post(IMPORT, {"file": SimpleUploadedFile("out.yaml", data)}).context
    assert boss.post(IMPORT, {name: shown[name] for name in ("agreed", "carried")}).status_code == 302
    assert export_game(m.Game.objects.get(slug=ANTS)).encode() == data
