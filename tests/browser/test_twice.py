"""Every form, tapped twice while its first answer is still on the way. And two browsers that both type and Save."""

import threading

import pytest
from django.core.signals import request_started
from playwright.sync_api import expect

from armybuilder.accounts import first_admin
from armybuilder.accounts.models import User
from armybuilder.rosters.models import Roster
from catalog.content.importer import export_game
from catalog.models import Effect, Game, Unit
from tests.helpers import PASSWORD, SC, change_unit, force_at, listing

pytestmark = pytest.mark.database_free
_PATIENCE = 60
_ONCE_IT_HAS_ARRIVED = "/static/first-tap-has-arrived"
_TAP_TWICE = "(control, signal) => { control.click(); fetch(signal).then(() => control.click()) }"


@pytest.fixture
def twice():
    """The first post is held until the second arrives. Checks that both did, and that the page has no complaint."""
    posts, arrivals = [], threading.Condition()

    def hold(environ, **_):
        with arrivals:
            if environ["PATH_INFO"] == _ONCE_IT_HAS_ARRIVED:
                arrivals.wait_for(lambda: posts, _PATIENCE)
            elif environ["REQUEST_METHOD"] == "POST" and "preview" not in environ["PATH_INFO"]:
                posts.append(environ["PATH_INFO"])
                arrivals.notify_all()
                arrivals.wait_for(lambda: len(posts) > 1, _PATIENCE)

    def twice(control, complaints=0):
        page = control.page
        control.wait_for(state="attached")
        page.wait_for_load_state()
        posts.clear()
        request_started.connect(hold)
        try:
            with page.expect_event("load"):
                control.evaluate(_TAP_TWICE, _ONCE_IT_HAS_ARRIVED)
        finally:
            request_started.disconnect(hold)
        assert len(posts) == 2
        shown = page.locator(".notice.error, .alert, .errornote, .messagelist :is(.error, .warning)")
        expect(shown).to_have_count(complaints)

    return twice


def button(page, name):
    return page.get_by_role("button", name=name, exact=True).first


def fill(page, **values):
    for name, value in values.items():
        page.locator(f"[name='{name}']").first.fill(value)


def path_of(page):
    return "/rosters/" + page.url.split("/")[4] + "/"


def test_a_players_forms(visit, twice):
    page = visit(1280)
    twice(page.get_by_role("button", name="Terran"))
    path = path_of(page)
    button(page, "Add Marine").dblclick()
    page.get_by_role("link", name="Spend what is left").click()
    page.wait_for_url("**/fill/")
    twice(page.locator(".start").first)
    assert (Roster.objects.count(), force_at(path).units[0].count >= 2, force_at(path).total) == (1, True, 100)

    change_unit("marine", cost=12)
    page.goto(f"{path}revisions/2/")
    twice(button(page, "Use revision 2"))
    page.goto(f"{path}share/")
    twice(button(page, "Make a link"))
    page.goto(page.locator("#link").input_value())
    twice(button(page, "Copy to my rosters"))
    page.locator("#settings > summary").click()
    twice(button(page, "Delete roster"))
    expect(page.locator(".notice")).to_have_count(1)
    twice(button(page, "Restore"))
    expect(page.locator("h1")).to_have_text("Terran roster v2")
    page.goto("/import/")
    fill(page, text=listing(SC, "Ghost"))
    twice(button(page, "Import"))
    twice(button(page, "Dark"))
    assert Roster.objects.filter(deleted_at=None).count() == 3


def test_an_accounts_forms(visit, twice):
    page = visit()
    page.get_by_role("button", name="Terran").click()
    page.wait_for_url("**/rosters/*/")
    page.goto("/account/sign-up/")
    fill(page, username="ash", password1=PASSWORD, password2=PASSWORD)
    twice(button(page, "Sign up"))
    expect(page.get_by_role("link", name="Terran roster")).to_have_count(1)
    page.goto("/account/")
    fill(page, email="ash@example.org", password=PASSWORD)
    twice(page.locator("form:has([name=email]) button"))
    page.goto("/account/password/")
    fill(page, old_password=PASSWORD, new_password1=PASSWORD * 2, new_password2=PASSWORD * 2)
    twice(button(page, "Change it"))
    page.goto("/account/")
    twice(button(page, "Sign out"))
    page.goto("/account/sign-in/?next=/account/delete/")
    fill(page, username="ash", password=PASSWORD * 2)
    twice(button(page, "Sign in"))
    fill(page, password=PASSWORD * 2)
    twice(button(page, "Delete everything"))
    expect(page.locator(".notice")).to_contain_text("are deleted")
    assert not User.objects.exists()


def test_an_authors_forms(visit, twice):
    page, game = visit(1280), Game.objects.get(slug=SC)
    tools, effects = f"/admin/catalog/game/{game.pk}/", Effect.objects.count()
    marine = Unit.objects.get(game=game, key="marine")
    original = export_game(game).encode()

    def confirm(name):
        twice(button(page, name))
        expect(page.locator(".messagelist .success")).to_have_count(1)

    def upload(url, name, data, warnings=0):
        page.goto(url)
        page.locator("[type=file]").set_input_files({"name": name, "mimeType": "text/plain", "buffer": data})
        twice(page.locator("#content [type=submit]"), warnings)
        confirm("Make these changes")

    page.goto(first_admin.link_path())
    fill(page, username="author", password1=PASSWORD, password2=PASSWORD)
    twice(button(page, "Create"))
    page.goto(f"/admin/catalog/effect/add/?game={game.pk}")
    page.locator("[name=scenario]").select_option(index=1)
    fill(page, value="1")
    confirm("Save")
    assert Effect.objects.count() == effects + 1
    page.goto(f"/admin/catalog/unit/{marine.pk}/change/")
    fill(page, cost="14")
    confirm("Save")
    page.goto(f"/admin/catalog/unit/{marine.pk}/delete/")
    confirm("Yes, I’m sure")
    page.goto(f"{tools}revisions/3/?unit=marine")
    confirm("Put it back")
    upload(f"{tools}import-units/", "units.csv", b"Name,Cost\nMarine,15\n")
    Game.objects.filter(pk=game.pk).update(hold_edits=True)
    upload("/admin/catalog/game/import/", "game.yaml", original, warnings=1)  # that it undoes later edits
    page.goto(f"{tools}release/")
    confirm("Release")
    page.goto(f"{tools}copy/")
    twice(page.locator("#content [type=submit]"))
    assert (game.revisions.count(), export_game(game).encode(), Game.objects.count()) == (7, original, 6)


def test_a_double_click_in_the_builder_means_one_unless_it_is_a_step(visit):
    page = visit(1280)
    page.get_by_role("button", name="Terran").click()
    button(page, "Add Marine").dblclick()
    button(page, "Add Ghost").click()
    page.locator(".opener").first.click()
    button(page, "Change just one").dblclick()
    expect(page.locator(".line")).to_have_count(3)
    button(page, "Remove").dblclick()
    expect(page.locator("#total")).to_contain_text("37 / 100 pts")
    page.get_by_role("link", name="Share").click()
    page.wait_for_url("**/share/")
    assert Roster.objects.get().version == 5


@pytest.mark.parametrize(("choice", "kept"), [("Keep mine", "Rush the ramp"), ("Keep theirs", "Hold the left")])
def test_two_browsers_type_and_save(visit, choice, kept):
    first = visit()
    first.get_by_role("button", name="Terran").click()
    first.wait_for_url("**/rosters/*/")
    second = visit(320, storage_state={"cookies": [c for c in first.context.cookies() if c["name"] == "guest"]})
    second.goto(first.url)
    for page, text in ((first, "Hold the left"), (second, "Rush the ramp")):
        page.locator("#settings > summary").click()
        page.get_by_label("Notes").fill(text)
    for page in (first, second):
        with page.expect_response("**/details/*"):
            button(page, "Save").click()
    for _ in range(2):
        expect(second.locator(".clash blockquote")).to_have_text(["Rush the ramp", "Hold the left"])
        assert force_at(path_of(first)).notes == "Hold the left"
        assert second.evaluate("document.documentElement.scrollWidth") == 320
        second.reload()
    button(second, choice).click()
    expect(second.locator(".clash")).to_have_count(0)
    assert force_at(path_of(first)).notes == kept


def test_text_typed_offline_outlives_its_field_and_goes_with_discard(visit):
    page = visit(1280)
    page.get_by_role("button", name="Terran").click()
    for name in ("Marine", "Ghost"):
        button(page, f"Add {name}").click()
    page.locator("#line-1 .opener").click()
    page.get_by_text("Name, note and order").click()
    page.context.set_offline(True)
    page.get_by_label("Nickname").fill("Jim")
    page.locator("#line-2 .opener").click()
    expect(page.locator("#failure")).to_contain_text("Not saved yet: 1 change")
    page.context.set_offline(False)
    expect(page.locator("#line-1")).to_contain_text("Jim")

    page.locator("#settings > summary").click()
    page.route("**/details/*", lambda route: route.abort())
    page.get_by_label("Name", exact=True).fill("Never mind")
    page.keyboard.press("Enter")
    button(page, "Discard").click()
    page.unroute("**/details/*")
    expect(page.get_by_label("Name", exact=True)).to_have_value("")
    page.reload()
    assert force_at(path_of(page)).name == ""
