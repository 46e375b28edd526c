import re
import zipfile
from io import BytesIO

import pytest
from django.test import Client

from armybuilder.accounts import first_admin
from armybuilder.accounts.models import User
from armybuilder.exchange.lists import read_list
from armybuilder.rosters.models import ImportedFile, Roster
from tests.exchange.samples import as_xml, roster
from tests.helpers import PASSWORD, SC, force_at, imported, words

pytestmark = pytest.mark.django_db
NEW = {"username": "player", "email": "player@example.org", "password1": PASSWORD, "password2": PASSWORD}


def sign_in(client, name="player", password=PASSWORD, **more):
    return client.post("/account/sign-in/", {"username": name, "password": password}, **more)


def test_a_guests_rosters_outlive_the_browser_and_join_the_account(client):
    first, other = imported(client, SC, "Marine"), Client()
    assert client.get("/").cookies["guest"]["max-age"] > 365 * 24 * 3600
    second = imported(other, SC, "Ghost")
    client.post("/account/sign-up/", NEW)
    sign_in(other, "Player@Example.org")
    assert [who.get(path).status_code for who in (client, other) for path in (first, second)] == [200] * 4
    client.post("/account/sign-out/")
    assert client.get(first).status_code == 404


def test_a_name_or_address_is_taken_in_any_case(client):
    client.post("/account/sign-up/", NEW)
    for clash in ({"username": "PLAYER", "email": ""}, {"username": "other", "email": "PLAYER@example.org"}):
        assert Client().post("/account/sign-up/", {**NEW, **clash}).status_code == 200
    assert User.objects.count() == 1


def test_changing_and_resetting_a_password(client, settings, mailoutbox):
    client.post("/account/sign-up/", NEW)
    client.post(
        "/account/password/",
        {"old_password": PASSWORD, "new_password1": "second-pass-1", "new_password2": "second-pass-1"},
    )
    assert sign_in(Client(), password="second-pass-1").status_code == 302
    assert "not been set up to send e-mail" in words(Client().get("/account/reset/"))
    settings.SENDS_EMAIL, forgetful = True, Client()
    forgetful.post("/account/reset/", {"email": NEW["email"]})
    link = re.search(r"http://testserver(\S+)", mailoutbox[0].body)[1]
    forgetful.post(forgetful.get(link).url, {"new_password1": "third-pass-1", "new_password2": "third-pass-1"})
    assert sign_in(Client(), password="third-pass-1").status_code == 302
    assert "has been used" in words(Client().get(link))


def test_downloading_everything_then_deleting_the_account(client):
    client.post("/account/sign-up/", NEW)
    path = imported(client, SC, "Name: A/B", "Marine")
    client.post("/import/", {"text": as_xml(roster()).decode()})
    archive = zipfile.ZipFile(BytesIO(client.get("/rosters.zip").content))
    forces = [read_list(archive.read(name)).force for name in archive.namelist()]
    assert forces == [force_at(path)] * 2 + [read_list(as_xml(roster())).force] * 2
    assert "not your password" in words(client.post("/account/delete/", {"password": "wrong"}))
    client.post("/account/delete/", {"password": PASSWORD})
    assert not (User.objects.exists() or Roster.objects.exists() or ImportedFile.objects.exists())


def test_wrong_passwords_lock_one_name_at_one_address(client):
    for name in ("player", "friend"):
        User.objects.create_user(name, password=PASSWORD)
    for _ in range(8):
        sign_in(client, "Player", "wrong")
    assert sign_in(client).status_code == 429
    assert sign_in(Client(), "friend").status_code == 302
    assert sign_in(Client(), REMOTE_ADDR="127.0.0.2").status_code == 302


def test_a_locked_out_player_is_shown_the_ways_in(client, settings, mailoutbox):
    User.objects.create_user("player", "player@example.org", PASSWORD)
    sign_in_page = "/account/sign-in/?next=/import/"
    for _ in range(8):
        locked = client.post(sign_in_page, {"username": "player", "password": "wrong"})
    assert locked.status_code == 429 and f'href="{sign_in_page}"' in locked.text and "reset" not in locked.text
    settings.SENDS_EMAIL = True
    assert 'href="/account/reset/"' in sign_in(client).text
    client.post("/account/reset/", {"email": "player@example.org"})
    link = client.get(re.search(r"/account/reset/\S+", mailoutbox[0].body)[0]).url
    client.post(link, {"new_password1": PASSWORD * 2, "new_password2": PASSWORD * 2})
    assert client.get("/account/").status_code == 200


def test_wrong_passwords_by_name_and_by_address_count_together(client):
    User.objects.create_user("player", "player@example.org", PASSWORD)
    assert sign_in(client, "nobody@example.org", "wrong").status_code == 200
    for typed in ("player", "Player@example.org") * 4:
        sign_in(client, typed, "wrong")
    assert sign_in(client).status_code == 429


def test_the_first_administrators_link_works_once(client):
    link = first_admin.link_path()
    assert client.post("/account/setup/guess/", NEW).status_code == 404
    assert client.post(link, NEW).url == "/admin/" and User.objects.get().is_superuser
    assert Client().post(link, {**NEW, "username": "second", "email": ""}).status_code == 404
