"""Pictures and game files on their way in and out, and the lock that none of that may hold."""

import random
import resource
from io import BytesIO
from pathlib import Path

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test.utils import CaptureQueriesContext
from PIL import Image

from armybuilder.files import write_whole
from catalog import models as m
from catalog.artwork.pictures import make_picture
from catalog.content.importer import GameMovedOnError, apply_import, export_game
from catalog.content.planning import plan_import
from catalog.content.tables import read_content
from tests.catalog.admin_pages import page_of, tool
from tests.helpers import ANTS, SC, army, change_unit, words

pytestmark = [pytest.mark.django_db, pytest.mark.database_free]
IMPORT = "/admin/catalog/game/import/"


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


def test_a_drafts_file_shows_players_nothing(run, client):
    m.Game.objects.filter(slug=SC).update(draft=True)
    text = export_game(m.Game.objects.get(slug=SC)).replace("Marine\n    cost: '13'", "Marine\n    cost: '1'")
    m.Game.objects.filter(slug=SC).update(draft=False)
    assert "hold edits back no → yes" in run("import_game", "list.txt", text=text).out
    assert (army(SC, "Marine").force.total, m.Unit.objects.get(key="marine").cost) == (13, 1)
    m.Game.objects.get(slug=SC).delete()
    assert "draft no → yes" in run("import_game", "list.txt").out
    assert client.get(f"/games/{SC}/").status_code == 404 and m.Game.objects.get(slug=SC).current.is_draft


def test_a_full_disk_leaves_the_old_file(tmp_path):
    out, usual = tmp_path / "game.yaml", resource.getrlimit(resource.RLIMIT_FSIZE)
    out.write_text("good")
    resource.setrlimit(resource.RLIMIT_FSIZE, (1000, usual[1]))
    try:
        with pytest.raises(OSError, match=r"game\.yaml"):
            write_whole(out, b"x" * 2000)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, usual)
    assert (out.read_text(), list(tmp_path.iterdir())) == ("good", [out])


def test_an_import_undoes_no_edit_made_since_its_plan():
    content = read_content(m.Game.objects.get(slug=SC))
    content["game"][0]["summary"] = "New"
    plan = plan_import(content)
    change_unit("marine", cost=15)
    with pytest.raises(GameMovedOnError):
        apply_import(plan)
    assert m.Unit.objects.get(key="marine").cost == 15


def test_previews_open_no_transaction(boss):
    data = export_game(m.Game.objects.get(slug=SC)).encode()
    change_unit("marine", cost=15)
    pages = [tool(name) for name in ("revisions/", "revisions/1/", "release/", "copy/", "export.yaml")]
    chosen = {"action": "delete_selected", "index": 0, "_selected_action": m.Unit.objects.get(key="marine").pk}
    with CaptureQueriesContext(connection) as queries:
        for url in (*pages, page_of(m.Unit, "marine").replace("change", "delete")):
            assert boss.get(url).status_code == 200
        assert "15 → 13" in words(boss.post(IMPORT, {"file": SimpleUploadedFile("a.yaml", data)}))
        assert "Removed unit Marine" in words(boss.post("/admin/catalog/unit/", chosen))
        assert [query["sql"] for query in queries if query["sql"].startswith("SAVEPOINT")] == []
