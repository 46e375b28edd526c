"""The site's name, logo, welcome and leading games."""

from io import BytesIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import OperationalError, connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from PIL import Image

from armybuilder.accounts.models import User
from armybuilder.club.models import Site, the_site
from armybuilder.hosting.errors import server_error
from catalog.models import Game
from tests.club.setting import IDENTITY, NEW_PAGE, SIGN_UP, invite, red_logo, set_identity, write_page
from tests.community.loading import load_game, moss_wars
from tests.helpers import GRUNT, JSON, SC, words

pytestmark = pytest.mark.django_db
NAME, ESCAPED = "Dice & <Daggers>", "Dice &amp; &lt;Daggers&gt;"


def test_with_nothing_set_the_site_is_army_builder(client):
    assert "· Army Builder</title>" in client.get("/").text
    manifest = client.get("/manifest.webmanifest").json()
    assert manifest["name"] == "Army Builder" and manifest["icons"][0]["src"].startswith("/static/play/icon-192.png")


def test_the_name_shows_everywhere_as_text(boss, client, settings, mailoutbox):
    set_identity(boss, name=NAME.replace(" & ", " &\n"))
    assert f"· {ESCAPED}</title>" in client.get("/rosters/").text
    for page in (client.get("/"), client.get("/nowhere/"), boss.get("/admin/"), client.get("/admin/login/")):
        assert f"<span>{ESCAPED}</span>" in page.text and "Army Builder" not in page.text
    assert client.get("/manifest.webmanifest").json()["short_name"] == NAME
    settings.SENDS_EMAIL = True
    User.objects.create_user("o'neil", "one@example.org", "a password")
    client.post("/account/reset/", {"email": "one@example.org"})
    assert mailoutbox[0].subject == f"Reset your {NAME} password"
    assert mailoutbox[0].body.startswith(f"Somebody asked to reset the {NAME} password of o'neil. If it was you")


def test_a_logo_becomes_every_icon_and_can_be_removed(boss, client):
    set_identity(boss, logo=red_logo())
    set_identity(boss, name="Saved again, with no file")
    icons = client.get("/manifest.webmanifest").json()["icons"]
    for icon in icons:
        image = Image.open(BytesIO(client.get(icon["src"]).content))
        assert "{}x{}".format(*image.size) == icon["sizes"]
        assert image.getpixel((image.width // 2, image.width // 2)) == (255, 0, 0)
    logo = f"/pictures/site/{the_site().logo_hash}.png"
    assert f'<img src="{logo}"' in client.get("/").text and "immutable" in client.get(logo)["Cache-Control"]
    assert client.get(icons[0]["src"].replace("/192.", "/9000.")).status_code == 404
    set_identity(boss, remove_logo="on")
    assert client.get(logo).status_code == 404 and "site/icon.svg" in client.get("/").text


def test_what_is_no_picture_is_refused_and_the_typing_kept(boss):
    page = set_identity(boss, {"en": "Hello all"}, name="Kept", logo=SimpleUploadedFile("logo.svg", b"<svg/>"))
    assert "not a picture that we can read" in page.text and 'value="Kept"' in page.text and "Hello all" in page.text
    assert the_site().name == ""


def test_a_second_administrator_is_warned_before_replacing_the_first(boss):
    set_identity(boss, name="First")
    page = set_identity(boss, name="Second", seen=0)
    assert "Somebody saved this meanwhile" in page.text and 'value="Second"' in page.text
    assert the_site().name == "First"
    set_identity(boss, name="Second", seen=page.context["form"]["seen"].value())
    assert the_site().name == "Second"


@pytest.mark.parametrize(
    ("accepted", "cookie", "expected"),
    [("en-GB", "", "Hello"), ("nl,en;q=0.8", "", "Hoi"), ("ja", "", "Servus"), ("nl", "en", "Hello")],
)
def test_a_reader_gets_their_welcome_or_else_the_first(boss, client, accepted, cookie, expected):
    set_identity(boss, {"de": "**Servus**", "en": "**Hello**", "nl": "**Hoi**"})
    if cookie:
        client.cookies["language"] = cookie
    assert f"<strong>{expected}</strong>" in client.get("/", headers={"Accept-Language": accepted}).text


def test_the_chosen_games_lead_in_order_while_players_may_see_them(boss, client):
    def featured():
        return [game.slug for game, _ in client.get("/").context["featured"]]

    moss = load_game(moss_wars())
    set_identity(boss, first=moss.slug, second=GRUNT, third=moss.slug, fifth=SC)
    assert featured() == [moss.slug, GRUNT, SC] and words(client.get("/")).count("Moss Wars") == 1
    Game.objects.filter(slug=GRUNT).update(draft=True)
    assert boss.post(f"/admin/catalog/game/{moss.pk}/delete/", {"post": "yes"}).status_code == 302
    assert featured() == [SC]
    assert [place.value() for place in boss.get(IDENTITY).context["form"].places()][:3] == [GRUNT, SC, None]


def test_a_page_costs_one_query_and_a_tap_none(boss, client):
    def club_queries(ask):
        with CaptureQueriesContext(connection) as queries:
            assert ask().status_code == 200
        return sum("club_" in query["sql"] for query in queries)

    set_identity(boss, {"en": "Hello"}, name=NAME, first=SC)
    for title in ("Privacy", "Contact"):
        write_page(boss, ("en", title, "Text"))
    builder = client.post(f"/games/{SC}/start/", {"start": "terran//"}).url
    assert [club_queries(lambda path=path: client.get(path)) for path in ("/", builder)] == [1, 1]
    assert club_queries(lambda: client.post(f"{builder}edit/", {"do": "add marine"}, headers=JSON)) == 0


def test_error_pages_keep_the_name_and_footer_with_no_database(boss, client, rf):
    def broken(*_):
        raise OperationalError("gone")

    set_identity(boss, name=NAME)
    write_page(boss, ("en", "Contact", "Text"))
    client.get("/")
    with connection.execute_wrapper(broken):
        for page in (server_error(rf.get("/")), client.get("/offline/")):
            assert ESCAPED in page.text and 'href="/pages/contact/"' in page.text


def test_only_a_superuser_may_change_the_site(client):
    editor = Client()
    editor.force_login(User.objects.create_user("editor", is_staff=True), "django.contrib.auth.backends.ModelBackend")
    others = ("pages/", "pages/1/", "pages/1/delete/", "invitations/1/withdraw/", "first-steps/hide/")
    for path in (IDENTITY, NEW_PAGE, SIGN_UP, *(IDENTITY + other for other in others)):
        assert (editor.get(path).status_code, editor.post(path).status_code) == (403, 403)
        assert client.post(path).url.startswith("/admin/login/")
    assert not Site.objects.exists() and "Set up your site" not in editor.get("/admin/").text


def test_first_steps_are_ticked_off_and_then_go(boss):
    steps = (
        lambda: set_identity(boss, name=NAME),
        lambda: load_game(moss_wars()),
        lambda: write_page(boss, ("de", "Datenschutz", "Text"), is_privacy_notice="on"),
        lambda: invite(boss).delete(),
    )
    for done, step in enumerate(steps):
        page = boss.get("/admin/").text
        assert "Set up your site" in page and page.count('<li class="done">') == done
        step()
    assert "Set up your site" not in boss.get("/admin/").text


def test_first_steps_can_be_hidden(boss):
    assert "Set up your site" not in boss.post("/admin/site/first-steps/hide/", follow=True).text
