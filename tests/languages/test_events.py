"""An event's dates follow the language, and its files do not."""

from datetime import UTC, datetime

import pytest
from django.urls import reverse
from django.utils import translation

from armybuilder.events import terms
from armybuilder.events.models import Entry, Event
from catalog.rules.choices import Choices
from catalog.rules.sentences import OPTION_IN_UNIT
from tests.events.club import Club
from tests.languages import pseudo
from tests.languages.pseudo import speak

pytestmark = [pytest.mark.django_db, pytest.mark.database_free]


def test_its_files_are_the_same_in_any_language(tmp_path):
    club = Club(limit="10")
    club.enter("Wren", "Marine")
    token = Event.objects.get().token
    addresses = [reverse(f"events:{name}", args=[token]) for name in ("table", "texts")]
    in_english = [club.organiser.get(address).content for address in addresses]
    assert all(b"3 pts over the limit" in content for content in in_english)
    with pseudo.offered(tmp_path):
        assert [speak(club.organiser).get(address).content for address in addresses] == in_english


def test_its_deadline_follows_the_language():
    event = Event(time_zone="Europe/Berlin", deadline=datetime(2027, 3, 2, 18, 30, tzinfo=UTC))
    assert event.due == "Tue 2 Mar 2027, 19:30 Berlin time"
    with translation.override("de"):
        assert "Mär" in event.due and "19:30" in event.due


def test_what_an_entry_left_out_keeps_its_code(tmp_path):
    Club().enter("Wren", "Marine")
    lacking = ("Ghost", OPTION_IN_UNIT(option="Flamer", unit="Marine"))
    Entry.objects.update(left_out=terms.stored_left_out(terms.Submission(Choices(), lacking)))
    with pseudo.offered(tmp_path), translation.override(pseudo.CODE):
        assert list(map(str, terms.submitted(Entry.objects.get()).left_out)) == ["Ghost", "‹Flamer in Marine›"]
