from io import BytesIO

import pytest
from django.contrib import admin
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from PIL import Image

from armybuilder.accounts.models import User
from catalog import models as m
from catalog.content.diff import changes
from catalog.content.importer import export_game
from catalog.content.tables import read_content
from tests.catalog.admin_pages import confirm, page_of, revisions, save, tool
from tests.helpers import (
    ANTS,
    GAMES,
    GRUNT,
    JSON,
    SC,
    SST,
    TI,
    army,
    change_unit,
    codes,
    force_at,
    form_values,
    imported,
    png,
    words,
)
from tests.sixth_game import SIXTH

pytestmark = pytest.mark.django_db
ROW_MODELS = [model for model in admin.site._registry if issubclass(model, m.GameRow)]


@pytest.mark.parametrize("slug", [SIXTH, *(pytest.param(slug, marks=pytest.mark.database_free) for slug in GAMES)])
def test_every_page_opens_and_saving_it_untouched_changes_nothing(boss, sixth, slug):
    game = m.Game.objects.get(slug=slug)
    for model in (m.Game, *ROW_MODELS):
        root = f"/admin/catalog/{model._meta.model_name}/"
        rows = [game] if model is m.Game else model.objects.filter(game=game)[:2]
        for row in rows:
            assert save(boss, f"{root}{row.pk}/change/").status_code == 302, row
        others = [root, f"{root}add/", f"{root}add/?game={game.pk}", *(f"{root}{row.pk}/history/" for row in rows)]
        for path in others if slug == SIXTH else ():
            assert boss.get(path, follow=True).status_code == 200, path
    assert changes(game.revisions.last().content, read_content(game)) == []


def test_a_save_with_its_parts_is_one_revision(boss):
    extra_line = {"profiles-TOTAL_FORMS": 1, "profiles-0-name": "Stimmed", "profiles-0-stat_at": "10"}
    save(boss, page_of(m.Unit, "marine"), cost="15", stat_at="9", unique="on", **extra_line)
    save(boss, page_of(m.Unit, "ghost"), unique="on")
    force = army(SC, "Marine", "Ghost").force
    assert (force.total, force.legal, revisions()) == (39, True, 3)
    assert [profile.stats[0].value for profile in force.units[0].profiles] == ["9", "10"]
    assert codes(army(SC, "2x Marine").force) == ["unique"]
    assert "by boss" in words(boss.get(tool("revisions/")))


def test_unique_works_in_a_game_that_never_had_it(boss):
    save(boss, page_of(m.Unit, "cruiser", TI), unique="on")
    assert codes(army(TI, "2x Cruiser").force) == ["unique"]


@pytest.mark.parametrize(
    ("model", "key", "game", "changes", "field", "reason"),
    [
        (m.Unit, "marine", SC, {"cost": "-1"}, "cost", "negative"),
        (m.Unit, "marine", SC, {"name": "ghost"}, "name", "already"),
        (m.Unit, "marine", SC, {"new_picture": SimpleUploadedFile("a.png", b"text")}, "new_picture", "not a picture"),
        (m.Unit, "warrior-unit", GRUNT, {"least_size": 5, "most_size": 2}, "least_size", "above the most"),
        (m.Unit, "mechaant", ANTS, {"groups": []}, "__all__", "set force"),
        (m.OptionGroup, "large-weapon", SST, {"least": 3}, "least", "above the most"),
        (m.Scenario, "invasion", SC, {"features-0-size": 49}, "size", "off the table"),
        (m.Scenario, "invasion", SC, {"depth": 10}, "size", "off the table"),
        (m.Scenario, "meltdown", SST, {"force_lines": "Troper"}, "force_lines", "Trooper"),
        (m.Effect, "xrd-move", TI, {"value": "lots"}, "value", "number"),
        (m.Limit, "scout", TI, {"amount": "1.5"}, "amount", "whole number"),
        (m.Game, SC, SC, {"sizes": "big"}, "sizes", "not a limit"),
    ],
)
def test_a_mistake_is_refused_at_its_field(boss, model, key, game, changes, field, reason):
    context = save(boss, page_of(model, key, game), **changes).context
    forms = [
        context["adminform"].form,
        *(form for inline in context["inline_admin_formsets"] for form in inline.formset),
    ]
    assert any(reason in error for form in forms for error in form.errors.get(field, ()))
    assert revisions(game) == 1


def test_options_cannot_contain_themselves_or_come_from_another_game(boss, sixth):
    ranks, large = (m.OptionGroup.objects.get(key=key).pk for key in ("ranks", "large-weapon"))
    assert "contain themselves" in words(save(boss, page_of(m.Option, "sword", SIXTH), groups=[ranks]))
    assert "valid choice" in words(save(boss, page_of(m.Option, "sword", SIXTH), groups=[large]))


@pytest.mark.parametrize(
    ("key", "game", "reason"), [("trooper", SST, "set force"), ("starbase", TI, "take 4 off the cost")]
)
def test_a_unit_that_something_needs_is_not_deleted(boss, key, game, reason):
    response = boss.post(page_of(m.Unit, key, game).replace("change", "delete"), {"post": "yes"}, follow=True)
    assert "cannot be deleted yet" in words(response)
    assert reason in words(response) and "successfully" not in words(response)
    assert m.Unit.objects.filter(key=key).exists()


def test_deleting_from_a_rows_own_page_stays_within_its_game(boss):
    deleted = boss.post(page_of(m.Unit, "ghost").replace("change", "delete"), {"post": "yes"})
    assert deleted.url == f"/admin/catalog/unit/?game={m.Game.objects.get(slug=SC).pk}"


def test_two_editors_do_not_silently_overwrite_each_other(boss):
    url = page_of(m.Unit, "marine")
    stale = boss.get(url)
    save(boss, url, cost="15")
    warned = save(boss, url, stale, stat_at="9")
    assert "Somebody else saved this" in words(warned) and "cost 15 → 13" in words(warned)
    assert army(SC, "Marine").force.total == 15
    assert save(boss, url, warned).status_code == 302


def test_a_conflict_names_the_rows_that_saving_again_would_undo(boss, sixth):
    url = page_of(m.OptionGroup, "arms", SIXTH)
    stale = boss.get(url)
    m.Option.objects.filter(game__slug=SIXTH, key="rifle").update(cost=3)
    assert "Rifle: cost 3 → 2.5" in words(save(boss, url, stale, most="2"))


@pytest.mark.parametrize(("setting", "label"), [("draft", "draft"), ("hold_edits", "hold edits back")])
def test_a_stale_settings_page_releases_nothing(boss, setting, label):
    url = page_of(m.Game, SC)
    stale = boss.get(url)
    save(boss, url, **{setting: "on"})
    assert f"Set {label}: no" in words(save(boss, url, stale, summary="New"))
    assert getattr(m.Game.objects.get(slug=SC), setting)


def test_putting_back_warns_of_held_edits(boss):
    save(boss, page_of(m.Game, SC), hold_edits="on")
    assert "gone for good" not in words(boss.get(tool("revisions/1/")))
    save(boss, page_of(m.Unit, "marine"), cost="1")
    assert "gone for good" in words(boss.get(tool("revisions/1/")))


def test_a_drafts_edits_reach_only_its_editors_rosters(boss, client):
    players, editors = imported(client, SC, "Marine"), imported(boss, SC, "Marine")
    save(boss, page_of(m.Game, SC), draft="on")
    save(boss, page_of(m.Unit, "marine"), cost="15")
    assert "Newer data" in words(boss.get(editors)) and "Newer data" not in words(client.get(players))
    client.post(f"{players}revisions/2/")
    assert force_at(players).total == 13
    save(boss, page_of(m.Game, SC), draft="")
    assert "Newer data" in words(client.get(players))


def test_costs_in_the_list_spare_another_editors_change(boss):
    url = f"/admin/catalog/unit/?game={m.Game.objects.get(slug=SC).pk}&q=terran"
    stale = form_values(boss.get(url), "form-0-cost")
    change_unit("marine", cost=15)
    assert "Somebody else" in words(boss.post(url, {**stale, "form-1-cost": "16", "_save": "1"}))
    boss.post(url, {**stale, "form-0-cost": "10", "form-2-cost": "20", "_save": "1"})
    assert ([unit.cost for unit in army(SC, "SCV", "Marine", "Marauder").force.units], revisions()) == ([10, 15, 20], 3)


def test_the_list_filters_by_keyword(boss):
    shown = (
        boss.get(f"/admin/catalog/unit/?keyword={m.Keyword.objects.get(key='vehicle').pk}").context["cl"].result_list
    )
    assert [unit.name for unit in shown] == ["Hellion", "Siege Tank", "Thor"]


def test_limits_and_effects_read_as_sentences(boss):
    assert "At least 1 Control Unit for every 2× Assault Drone (rounded up)." in words(
        boss.get("/admin/catalog/limit/")
    )
    assert "As Defender in Invasion!, multiply DM by 2 for every unit." in words(boss.get("/admin/catalog/effect/"))


def test_the_card_preview_shows_unsaved_changes_and_saves_nothing(boss):
    def preview(**changes):
        return boss.post("/print/unit-preview.png", {**values, **changes}, headers=JSON)

    values = form_values(boss.get(page_of(m.Unit, "marine")), "_game")
    with_picture = preview(new_picture=SimpleUploadedFile("a.png", png(colour="red")))
    assert Image.open(BytesIO(with_picture.content)).getpixel((320, 260))[0] > 240
    assert preview()["X-Cards"] == "1" and preview(cost="99").content != preview().content
    assert (
        int(preview(abilities=list(m.Ability.objects.filter(game__slug=SC).values_list("pk", flat=True)))["X-Cards"])
        > 1
    )
    assert "negative" in preview(cost="-1").json()["detail"]
    assert (revisions(), m.Picture.objects.count()) == (1, 0)
    assert Client().post("/print/unit-preview.png", values).status_code == 302


def test_a_picture_is_downscaled_and_served(boss):
    save(boss, page_of(m.Unit, "scv"), new_picture=SimpleUploadedFile("a.png", png()))
    name = army(SC, "SCV").force.units[0].picture
    assert Image.open(BytesIO(Client().get(f"/pictures/{name}.jpg").content)).size == (900, 506)


def test_duplicating_a_unit(boss, sixth):
    boss.post(
        "/admin/catalog/unit/",
        {"action": "duplicate", "_selected_action": m.Unit.objects.get(key="mortar").pk, "index": 0},
    )
    assert [profile.name for profile in army(SIXTH, "Mortar (copy)").force.units[0].profiles] == [
        "Mortar (copy)",
        "Dug in",
    ]


def test_a_copied_game_is_a_draft_of_its_own(boss, client):
    boss.post(tool("copy/"), {"title": "House", "slug": "house", "draft": "on"})
    change_unit("marine", "house", cost=1)
    assert army(SC, "Marine").force.total == 13 and "House" not in words(client.get("/"))
    assert [who.get("/games/house/").status_code for who in (client, boss)] == [404, 200]
    assert client.post("/games/house/start/").status_code == client.get("/api/v1/games/house").status_code == 404


def test_putting_back_a_unit_and_a_game(boss):
    original = export_game(m.Game.objects.get(slug=SC))
    change_unit("ghost", cost=30)
    for model, key in ((m.Unit, "marine"), (m.Equipment, "c-14-gauss-rifle")):
        boss.post(page_of(model, key).replace("change", "delete"), {"post": "yes"})
    assert "Bring back Marine" in words(boss.get(tool("revisions/")))
    confirm(boss, tool("revisions/3/?before&unit=marine"))
    force = army(SC, "Marine", "Ghost").force
    assert (force.total, force.units[0].weapons[0].name) == (43, "C 14 Gauss Rifle")
    confirm(boss, tool("revisions/1/"))
    assert export_game(m.Game.objects.get(slug=SC)) == original


def test_held_edits_are_released_together(boss, client):
    save(boss, page_of(m.Game, SC), hold_edits="on")
    helper = Client()
    helper.force_login(User.objects.create_superuser("helper"), "django.contrib.auth.backends.ModelBackend")
    for editor, key in ((boss, "marine"), (helper, "ghost")):
        save(editor, page_of(m.Unit, key), cost="1")
    assert (army(SC, "Marine", "Ghost").force.total, revisions()) == (37, 1)
    confirm(boss, tool("release/"), note="Winter prices")
    assert (army(SC, "Marine", "Ghost").force.total, revisions()) == (2, 2)
    assert "Winter prices" in words(client.get(f"/games/{SC}/changes/"))
    assert m.Game.objects.get(slug=SC).current.author == "boss, helper"


def test_an_import_is_shown_first_and_again_if_the_game_moved_on(boss):
    url = tool("import-units/")
    shown = boss.post(url, {"file": SimpleUploadedFile("a.csv", b"Name,Cost\nMarine,15")})
    assert "Cost: 13 → 15" in words(shown) and revisions() == 1
    change_unit("marine", cost=14)
    again = confirm(boss, url, shown)
    assert "Cost: 14 → 15" in words(again)
    confirm(boss, url, again)
    assert army(SC, "Marine").force.total == 15


def test_an_editor_reaches_only_their_games(boss):
    user, editor = User.objects.create_user("editor"), Client()
    save(boss, page_of(m.Game, TI), editors=[user.pk])
    editor.force_login(user, "django.contrib.auth.backends.ModelBackend")
    assert "StarCraft" not in words(editor.get("/admin/")) + words(editor.get("/admin/catalog/unit/"))
    assert save(editor, page_of(m.Unit, "scout", TI), cost="2").status_code == 302 and revisions(TI) == 2
    marine = page_of(m.Unit, "marine")
    theirs = form_values(boss.get(marine), "_game")
    for url in (marine, "/admin/catalog/unit/add/", marine.replace("change", "delete")):
        editor.post(url, {**theirs, "name": "Mine", "post": "yes"})
    for name in ("revisions/", "revisions/1/", "release/", "export.csv", "import-units/", "copy/"):
        assert editor.get(tool(name)).status_code == 404
    assert editor.post("/print/unit-preview.png", theirs).status_code == 404
    upload = SimpleUploadedFile("a.yaml", boss.get(tool("export.yaml")).content)
    assert "may not edit" in words(editor.post("/admin/catalog/game/import/", {"file": upload}))
    assert editor.get("/admin/catalog/game/add/").status_code == 403 and revisions() == 1


def test_dropping_a_column_takes_a_second_word(boss):
    url, drop = page_of(m.Game, SC), {"column_set-4-DELETE": "on"}
    assert "39 values of Move" in words(save(boss, url, **drop)) and revisions() == 1
    save(boss, url, **drop, accept_losses="on")
    assert "Move" not in [stat.name for stat in army(SC, "Marine").force.units[0].profiles[0].stats]


def test_deleting_shows_what_it_touches(boss):
    shown = words(boss.get(page_of(m.Equipment, "stimpack").replace("change", "delete")))
    assert "Changed unit Marauder" in shown and m.Equipment.objects.filter(key="stimpack").exists()
    assert "Clamp cannot be deleted" in words(
        save(boss, page_of(m.OptionGroup, "special-attack", ANTS), **{"options-0-DELETE": "on"})
    )


def test_a_set_force_that_is_not_legal_is_pointed_out(boss):
    save(boss, page_of(m.Scenario, "standard-game"), force_lines="8x Marine")
    assert "The set force for Standard Game is not legal" in words(boss.get("/admin/"))


def test_a_drafts_history_stays_private(boss, client):
    save(boss, page_of(m.Game, SC), draft="on")
    for name in ("Scribble", "Grunt"):
        save(boss, page_of(m.Unit, "marine"), name=name)
    save(boss, page_of(m.Game, SC), draft="")
    shown = words(client.get(f"/games/{SC}/changes/"))
    assert "Marine → Grunt" in shown and "Scribble" not in shown
