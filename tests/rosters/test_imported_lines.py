"""Attaching and correcting the units of another builder's roster."""

import zipfile
from dataclasses import replace
from io import BytesIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from armybuilder.events.models import Entry
from armybuilder.events.terms import checked, submitted
from armybuilder.exchange import exports
from armybuilder.exchange.lists import ArmyList
from armybuilder.rosters.models import Roster
from tests.community.barrow_kings import Barrow, counts, pairs
from tests.events.club import Club
from tests.helpers import force_at, form_values, stored, words

pytestmark = [pytest.mark.django_db, pytest.mark.database_free]
GUARD = "Barrow Guard"
AS_SET = ([("King", GUARD)], [(GUARD, 3, 2)])


def upload(client, name, data):
    return client.post("/import/", {"file": SimpleUploadedFile(name, data)})


def place(path, name):
    return [unit.name for unit in force_at(path).units].index(name) + 1


def address(path, name):
    return f"{path}imported-lines/{place(path, name)}/"


def correct(client, path, name, **typed):
    values = form_values(client.get(address(path, name)), "models")
    return client.post(address(path, name), {**values, **typed}, follow=True)


def join(client, path, name, host):
    tapped = f"join {place(path, name)} {host and place(path, host)}"
    return client.post(address(path, name), {"do": tapped}, follow=True)


def state(force):
    return pairs(force), counts(force)


@pytest.fixture
def saved(client):
    page = Barrow(client, "king", "seer", "barrow-guard")
    data = client.get(f"{page.path}list.rosz").content
    Roster.objects.all().delete()
    return data


@pytest.fixture
def path(client, saved):
    path = upload(client, "kings.rosz", saved).url.partition("?")[0]
    join(client, path, "King", GUARD)
    correct(client, path, GUARD, models="3", wounds="2")
    return path


def test_they_are_this_rosters_own_and_leave_the_file_alone(client, path, saved):
    assert state(force_at(path)) == AS_SET and bytes(stored(path).file.data) == saved
    page = client.get(path)
    assert "Corrected to 3 models" in words(page) and address(path, "King") in page.text
    assert state(force_at(upload(Client(), "kings.rosz", saved).url.partition("?")[0])) == ([], [])
    join(client, path, "King", 0)
    client.post(address(path, GUARD), {"do": "uncorrect 1"})
    assert state(force_at(path)) == ([], [])


def test_bad_input_and_another_devices_change_are_refused(client, path):
    assert "from 1 to 999" in words(correct(client, path, GUARD, wounds="1000"))
    assert "another device" in words(correct(client, path, GUARD, models="4", shown='{"models": ""}'))
    assert "cannot join" in words(join(client, path, "Seer", "King"))
    assert [client.get(f"{path}imported-lines/{line}/").status_code for line in (0, 99)] == [404, 404]
    assert Client().post(address(path, GUARD), {"do": "uncorrect 1"}).status_code == 404
    assert state(force_at(path)) == AS_SET


def test_a_link_holder_sees_them_and_cannot_change_them(client, path):
    client.post(f"{path}share/", {"shared": "yes"})
    page = Client().get(f"/shared/{stored(path).share_token}/")
    assert "Led by King" in words(page) and "imported-lines" not in page.text


@pytest.mark.parametrize("action", ["copy", "rebuild"])
def test_they_go_with_a_copy(client, path, action):
    assert state(force_at(client.post(f"{path}{action}/").url.partition("?")[0])) == AS_SET


def test_an_events_entry_has_them(client, path):
    Club("lantern-war", limit="500").submit(client, path, "Ada")
    entry = Entry.objects.get()
    assert state(checked(entry.event, submitted(entry))) == AS_SET
    assert "Corrected to 3 models" in words(client.get(entry.get_absolute_url()))


def test_our_json_of_it_has_them_and_a_correction_can_still_be_changed(client, path):
    again = upload(client, "kings.json", client.get(f"{path}list.json").content).url.partition("?")[0]
    assert state(force_at(again)) == AS_SET
    correct(client, again, GUARD, models="")
    assert counts(force_at(again)) == [(GUARD, 5, 2)]


def test_they_come_back_from_download_all(client, path):
    upload(Client(), "my-rosters.zip", client.get("/rosters.zip").content)
    assert state(force_at(Roster.objects.latest("pk").get_absolute_url())) == AS_SET
    assert Roster.objects.count() == 2


@pytest.mark.parametrize("lines", ["{", "[1]", "[{}]", '[{"line": 99}]', '[{"line": 2, "joins": 2}]'])
def test_a_damaged_record_of_them_is_left_out_and_named(saved, lines):
    out, client = BytesIO(), Client()
    with zipfile.ZipFile(out, "w") as archive:
        archive.writestr("1-Kings.original.rosz", saved)
        archive.writestr("1-Kings.json", "{}")
        archive.writestr("1-Kings.extras/lines.json", lines)
    answer = upload(client, "my-rosters.zip", out.getvalue())
    assert "lines.json was left out" in words(client.get(answer.url))
    assert Roster.objects.get().choices["selections"] == []


def test_its_page_names_no_currency_that_it_does_not_use(client):
    costs = '<cost name="Favour" typeId="f" value="0"/><cost name="pts" typeId="p" value="190"/>'
    roster = f'<roster gameSystemName="Lantern War"><costs>{costs}</costs></roster>'
    path = upload(client, "kings.ros", roster.encode()).url
    assert "The file states 190 pts." in words(client.get(path))


def test_markdown_gives_each_heading_once(path):
    force = force_at(path)
    king, seer, guard = (force.units[place(path, name) - 1] for name in ("King", "Seer", GUARD))
    text = exports.as_markdown(ArmyList(replace(force, units=(king, guard, seer))))
    assert [line for line in text.splitlines() if line.startswith("###")] == ["### Commander", "### Troops"]
