"""What a form, a file or a pasted list can and cannot do with another player's game."""

from io import BytesIO

import pytest
from django.test import Client
from openpyxl import load_workbook

from armybuilder.exchange.lists import read_list
from armybuilder.workshop import operations
from catalog import models as m
from catalog.content.fixture import write_fixture
from catalog.content.importer import export_game
from catalog.content.tables import read_content
from catalog.playtests import GameScope
from catalog.rules.errors import InputError
from tests.helpers import SC, form_values, listing, words
from tests.workshop.people import EDIT, act, full_content, own_game, page_of, player, row, upload

pytestmark = [pytest.mark.django_db, pytest.mark.database_free]
NOT_THEIRS = ("slug", "extends", "draft", "is_listed", "in_workshop", "owner", "withdrawn_at", "taken_down_at")


@pytest.fixture
def bob():
    return player("bob")


@pytest.fixture
def mine(bob):
    return own_game(bob, "Uplands")


@pytest.fixture
def theirs():
    """No test here may change it."""
    game = own_game(player("ann"))
    before = read_content(game), standing(game)
    yield game
    assert (read_content(game), standing(game)) == before


def standing(game):
    return list(m.Game.objects.filter(pk=game.pk).values_list(*NOT_THEIRS, "editors"))


def test_the_settings_page_sets_nothing_that_is_the_sites(bob, mine, theirs):
    before, values = standing(mine), form_values(bob.get(page_of(mine)), "title")
    assert not values.keys() & {*NOT_THEIRS, "editors"}
    forged = dict.fromkeys(("slug", "extends"), SC) | dict.fromkeys(("editors", "owner"), theirs.owner_id)
    saved = bob.post(page_of(mine), values | forged | {"title": "Highlands", "is_listed": "on", "draft": ""})
    assert saved.url == f"/workshop/games/{mine.slug}/" and standing(mine) == before
    bob.user.refresh_from_db()
    assert read_content(mine)["game"][0]["title"] == "Highlands" and not bob.user.is_staff


def test_no_field_of_any_page_takes_a_row_of_another_game(bob, mine, theirs):
    tried = 0
    for model, key in ((m.Unit, "mortar"), (m.Option, "boots"), (m.Limit, "rifles"), (m.Effect, "boots")):
        path = page_of(row(mine, model, key))
        page = bob.get(path)
        values = form_values(page, "seen")
        for name, field in page.context["adminform"].form.fields.items():
            if hasattr(field, "queryset"):
                foreign = field.queryset.model.objects.filter(game=theirs).first()
                form = bob.post(path, values | {name: foreign.pk}).context["adminform"].form
                assert form.has_error(name, "invalid_choice"), name
                tried += 1
    assert tried > 20


def test_an_inline_row_of_another_game_is_neither_changed_nor_deleted(bob, mine, theirs):
    path, foreign = page_of(row(mine, m.Unit, "mortar")), row(theirs, m.Profile, "dug-in")
    forged = {"profiles-0-id": foreign.pk, "profiles-0-name": "Taken"}
    assert "profiles-0-id" in form_values(bob.get(path), "seen")
    add = f"{EDIT}unit/add/?game={mine.pk}"
    for more in ({}, {"profiles-0-DELETE": "on"}, {"profiles-0-unit": foreign.unit_id}):
        assert bob.post(path, form_values(bob.get(path), "seen") | forged | more).status_code in (200, 302)
        counts = {"profiles-TOTAL_FORMS": 1, "profiles-INITIAL_FORMS": 1, "name": f"New {len(more)}"}
        assert bob.post(add, form_values(bob.get(add), "seen") | forged | counts | more).status_code in (200, 302)


def test_a_new_row_goes_into_no_game_of_anothers_however_that_is_named(bob, mine, theirs):
    path = f"{EDIT}keyword/add/"
    for query, more in (
        ("", {"_game": theirs.pk}),
        (f"?game={mine.pk}", {"_game": theirs.pk}),
        (f"?_changelist_filters=game%3D{theirs.pk}", {}),
        (f"?game={theirs.pk}&_popup=1&_to_field=id", {"_popup": 1}),
    ):
        assert "Add keyword to which game? Uplands" in words(bob.post(path + query, {"name": "Stray", **more}))
    popup = bob.post(f"{path}?game={mine.pk}&_popup=1", {"name": "Stray", "game": theirs.pk, "_popup": 1})
    assert "popup_response" in popup.text and m.Keyword.objects.get(name="Stray").game == mine


def test_actions_and_costs_in_a_list_pass_over_anothers_rows(bob, mine, theirs):
    for model, action in (
        *((m.Unit, "delete_selected"), (m.Unit, "duplicate")),
        *((m.ReferenceCard, "duplicate"), (m.Equipment, "make_option_group")),
    ):
        path, foreign = f"{EDIT}{model._meta.model_name}/?game={mine.pk}", model.objects.filter(game=theirs).last()
        done = bob.post(path, {"action": action, "_selected_action": foreign.pk, "post": "yes"}, follow=True)
        assert done.status_code == 200 and "Quagmire" not in done.text
        own = {"action": action, "_selected_action": model.objects.filter(game=mine).last().pk, "post": "yes"}
        assert bob.post(path, own).url.startswith(EDIT)
    foreign = row(theirs, m.Unit, "wagon")
    costs = {"form-TOTAL_FORMS": 1, "form-INITIAL_FORMS": 1, "form-0-cost": 1, "initial-form-0-cost": 0, "_save": 1}
    for pk in (foreign.pk, 987654):
        assert "deleted this row" in words(bob.post(f"{EDIT}unit/?game={mine.pk}", costs | {"form-0-id": pk}))


@pytest.mark.parametrize("query", ["game__owner__password__startswith=m", "name__regex=.", "game__title=Quagmire"])
def test_a_list_takes_only_its_own_filters(bob, mine, query):
    assert bob.get(f"{EDIT}unit/?game={mine.pk}&{query}").status_code == 400


def test_filters_searches_and_previews_show_nothing_of_another_game(bob, mine, theirs):
    for query in (f"faction={row(theirs, m.Faction, 'watch').pk}", "q=Quagmire"):
        assert bob.get(f"{EDIT}unit/?game={mine.pk}&{query}").context["cl"].result_count == 0
    values = form_values(bob.get(page_of(row(mine, m.Unit, "wagon"))), "seen")
    assert bob.post(f"{EDIT}game/unit-preview.png", values)["Content-Type"] == "image/png"
    forged = values | {"_row": row(theirs, m.Unit, "wagon").pk, "_game": theirs.pk}
    assert bob.post(f"{EDIT}game/unit-preview.png", forged).status_code == 404
    assert bob.post("/print/unit-preview.png", forged).status_code == 302
    editors = {"app_label": "catalog", "model_name": "game", "field_name": "editors"}
    assert bob.get("/workshop/edit/autocomplete/", editors).url == "/workshop/"


@pytest.mark.parametrize("whose", ["theirs", "the site's"])
def test_a_game_file_goes_into_the_game_that_it_is_imported_into(bob, mine, theirs, whose):
    content, before, games = full_content("Stolen"), standing(mine), m.Game.objects.count()
    content["game"][0].update(slug=theirs.slug if whose == "theirs" else SC, extends=SC)
    assert upload(bob, page_of(mine, "import"), write_fixture(content, {}).encode()).status_code == 302
    assert m.Game.objects.get(title="Stolen") == mine
    assert standing(mine) == before and m.Game.objects.count() == games
    restore = page_of(mine, "revisions/2")
    bob.post(restore, form_values(bob.get(restore), "agreed"))
    assert read_content(mine)["game"][0]["title"] == "Uplands" and standing(mine) == before


def test_a_game_file_cannot_carry_the_sites_settings(bob, mine):
    forged = export_game(mine).replace("    title:", "    is_listed: true\n    title:", 1)
    assert "a game file has no such field" in words(upload(bob, page_of(mine, "import"), forged.encode()))


def test_a_workbook_neither_renames_nor_opens_a_game(bob, mine, theirs):
    before = standing(mine)
    for changes in ({mine.slug: theirs.slug, "pts": "gold"}, {"yes": "no", "crowns": "gold"}):
        book, out = load_workbook(BytesIO(bob.get(f"{EDIT}game/{mine.pk}/export.xlsx").content)), BytesIO()
        for cell in book["Game"]["B"]:
            cell.value = changes.get(cell.value, cell.value)
        book.save(out)
        upload(bob, page_of(mine, "import-units"), out.getvalue())
        assert standing(mine) == before
    assert read_content(mine)["game"][0]["currency"] == "gold"


def test_staff_cannot_overwrite_a_players_game_by_its_file(boss, theirs):
    taken = export_game(theirs).replace("Mortar", "Taken").encode()
    assert "may not edit" in words(upload(boss, "/admin/catalog/game/import/", taken))


def outcome(text, user=None):
    try:
        return read_list(text, reach=GameScope(user)).force.game
    except InputError as error:
        return str(error)


def test_an_unlisted_game_changes_how_no_list_is_read(bob):
    title = m.Game.objects.get(slug=SC).title
    texts = [listing(title, "Marine"), listing("Quagmire", "Mortar"), listing("quagmir", "Mortar"), "Mortar\nWagon"]
    before = [outcome(text) for text in texts]
    games = [own_game(bob, name, is_open) for name in (title, "Quagmire") for is_open in (False, True)]
    for user in (None, bob.user, player("cal").user):
        assert [outcome(text, user) for text in texts] == before and before[0] == SC
    private, linked = games[2:]
    assert outcome(listing(linked.slug, "Mortar")) == linked.slug
    assert outcome(listing(private.slug, "Mortar"), bob.user) == private.slug
    assert outcome(listing(private.slug, "Mortar")).replace(private.slug, "") == (
        outcome(listing("quagmire-aaaaaaaaaaaaaaaa", "Mortar")).replace("quagmire-aaaaaaaaaaaaaaaa", "")
    )
    assert linked.slug not in outcome(listing(linked.slug[:-1], "Mortar"))


def test_a_list_cannot_be_for_a_pack(bob):
    pack = own_game(bob, is_open=True, extends=SC)
    assert "There is no game called" in outcome(listing(pack.slug, "Mortar"), bob.user)


def test_only_an_administrator_lists_a_game_and_until_then_no_index_has_it(bob, boss):
    game, other = own_game(bob, is_open=True), player("cal")
    indexes = ("/", "/?q=watch", "/import/", "/events/new/", "/api/v1/games", "/workshop/new-pack/")
    assert not [path for path in indexes if "quagmire" in other.get(path).text.lower()]
    assert act(bob, game, "list").status_code == 400
    assert bob.post("/admin/players-games/", {"do": f"list {game.slug}"}).url.startswith("/admin/login/")
    boss.post("/admin/players-games/", {"do": f"list {game.slug}"})
    assert all(game.slug in other.get(path).text for path in indexes[:5])
    assert "X-Robots-Tag" not in Client().get(f"/games/{game.slug}/")
    act(bob, game, "private")
    act(bob, game, "open")
    assert not game.is_listed


def test_a_listed_game_cannot_take_the_title_of_one_of_the_sites(bob):
    operations.set_listed(own_game(bob, m.Game.objects.get(slug=SC).title, is_open=True), is_listed=True)
    assert outcome(listing(m.Game.objects.get(slug=SC).title, "Marine")) == SC
