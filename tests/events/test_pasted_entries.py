"""A pasted entry is asked about as any paste is, on the event's terms."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from armybuilder.rosters.models import Roster
from tests.events.club import Club
from tests.exchange.reviewing import asked, press, remarks
from tests.helpers import SST, change_unit, listing, words

pytestmark = [pytest.mark.django_db, pytest.mark.database_free]


@pytest.mark.parametrize("is_a_file", [False, True])
def test_the_page_has_the_events_prices_and_limit_and_leads_to_submitting(client, is_a_file):
    club, text = Club(limit="150"), "Limit: 300\n2x Marine\nGhots\nMedivak"
    change_unit("marine", cost=1)
    field = {"file": SimpleUploadedFile("list.txt", text.encode())} if is_a_file else {"text": text}
    page = client.post(f"{club.path}import/", field)
    assert "26 / 150 pts" in words(page) and "Frost Cup" in words(page) and not Roster.objects.exists()
    page = press(press(page, "Ghost"), "Leave it out")
    assert "50 / 150 pts" in words(page) and "/submit/" in page.redirect_chain[0][0]
    assert "Medivak" in remarks(page)[0] and Roster.objects.get().revision == club.event.revision


def test_a_list_for_a_newer_revision_is_asked_only_about_what_that_lacks(client):
    club = Club()
    change_unit("ghost", name="Spectre", cost=1)
    page = client.post(f"{club.path}import/", {"text": "Marine\n2x Spectre\nMedivak"})
    assert asked(page) == [3] and "61 / 100 pts" in words(page)


def test_a_list_for_another_game_is_refused_before_any_question(client):
    page = client.post(f"{Club().path}import/", {"text": listing(SST, "Trooper", "Troper")})
    assert "this event is played with" in words(page) and "Troper\n</textarea>" in page.text


def test_an_event_that_was_locked_meanwhile_takes_no_answer(client):
    club = Club()
    page = client.post(f"{club.path}import/", {"text": "Marine\nGhots"})
    club.switch("lock")
    assert press(page, "Ghost").redirect_chain == [(club.path, 302)] and not Roster.objects.exists()
