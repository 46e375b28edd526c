from io import BytesIO

import pikepdf
import pytest
from PIL import Image

from armybuilder.printing.output import pdf_of
from armybuilder.printing.paper.job import Options
from armybuilder.printing.plan import plan
from armybuilder.printing.subjects import Subject
from catalog.rules.force import Force, ForceUnit, Profile, Stat

pytestmark = [pytest.mark.django_db, pytest.mark.database_free]
HEAD, BASE = (255, 0, 0), (0, 0, 255)


def miniature(width, height):
    photo, out = Image.new("RGB", (width, height), "white"), BytesIO()
    photo.paste(HEAD, (0, 0, width, height // 20))
    photo.paste(BASE, (0, height - height // 20, width, height))
    photo.save(out, "JPEG")
    return out.getvalue()


@pytest.mark.parametrize(("shape", "size"), [((600, 900), "poker"), ((900, 800), "sheet"), ((500, 900), "tarot")])
def test_a_miniature_keeps_its_head_and_its_base(shape, size):
    heron = ForceUnit("Heron", picture="heron", profiles=(Profile("Heron", (Stat("Wade", "4"),)),))
    subject = Subject((Force("", "fen", "Fen", "1", (heron,)),), photos=(("heron", miniature(*shape)),))
    with pikepdf.open(BytesIO(pdf_of(plan("cards", subject, Options(size=size))))) as pdf:
        streams = [each for each in pdf.objects if isinstance(each, pikepdf.Stream)]
        (photo,) = (Image.open(BytesIO(each.read_raw_bytes())) for each in streams if "/Width" in each)
    middle = [photo.getpixel((photo.width // 2, y)) for y in range(photo.height)]
    for colour in (HEAD, BASE):
        assert sum(pixel == pytest.approx(colour, abs=40) for pixel in middle) > photo.height / 40
