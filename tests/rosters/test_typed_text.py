"""Names and notes from two devices, and forms of which a part is refused."""

import pytest
from django.test import Client

from tests.helpers import SC, force_at, form_values, imported, stored, tap, words
from tests.rosters.live_page import LivePage

pytestmark = pytest.mark.django_db


@pytest.fixture
def pages(client):
    path, desk = imported(client, SC, "Marine"), Client()
    desk.cookies.load({"guest": client.cookies["guest"].value})
    return path, LivePage(client, path, open=1), LivePage(desk, path, open=1)


def keep(page, whose):
    return page.tap(page.page.xpath(f"//button[text()='Keep {whose}']")[0].get("value"))


@pytest.mark.parametrize(("chooser", "whose", "kept"), [(2, "mine", "B"), (2, "theirs", "A"), (1, "mine", "A")])
def test_both_texts_stay_until_one_is_chosen(pages, chooser, whose, kept):
    path, phone, desk = pages
    phone.type("line-form-1", note="A")
    assert desk.type("line-form-1", note="B", nickname="Jim").json()["waiting"] == ["note"]
    desk.send(*desk.last_request)
    assert (force_at(path).units[0].note, force_at(path).units[0].nickname) == ("A", "Jim")
    assert words(desk.client.get(path)).count("changed the note of Marine") == 1
    pages[chooser].look()
    keep(pages[chooser], whose)
    assert force_at(path).units[0].note == kept and "rivals" not in stored(path).choices


def test_a_choice_is_between_the_texts_that_were_shown(pages):
    _, phone, desk = pages
    phone.type("details", notes="A")
    desk.type("details", notes="B")
    phone.type("details", notes="C")
    assert keep(desk, "mine").status_code == 409
    assert [text.text for text in desk.page.iter("blockquote")] == ["B", "C"]


def test_a_refused_limit_stops_nothing_else(client, pages):
    path, phone, _ = pages
    answer = phone.type("details", limit="lots", name="Raiders").json()
    assert (answer["refused"], answer["detail"]) == (["limit"], "Limit: “lots” is not a number.")
    refused = client.post(f"{path}details/", {**form_values(client.get(path), "notes"), "limit": "0", "notes": "Hold"})
    assert form_values(refused, "notes")["limit"] == ["0"]
    assert (force_at(path).name, force_at(path).notes, force_at(path).limit) == ("Raiders", "Hold", 100)


def test_text_for_a_removed_line_is_given_back(client, pages):
    path, _, desk = pages
    tap(client, path, "remove 1")
    assert "You typed “Hold the left”" in desk.type("line-form-1", note="Hold the left").json()["detail"]
