"""Game files on their way in and out, and the lock that none of that may hold."""

import resource

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test.utils import CaptureQueriesContext

from armybuilder.files import write_whole
from catalog import models as m
from catalog.content.importer import GameMovedOnError, apply_import, export_game
from catalog.content.planning import plan_import
from catalog.content.tables import read_content
from tests.catalog.admin_pages import IMPORT, page_of, tool
from tests.helpers import SC, army, change_unit, words

pytestmark = [pytest.mark.django_db, pytest.mark.database_free]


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
