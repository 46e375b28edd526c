"""New terms reach a large event's lists and rosters once each, and no request waits for all of them."""

import threading
from datetime import timedelta
from unittest.mock import Mock

import pytest
from django.test import Client
from django.utils import timezone

from armybuilder.events import catching_up, following, operations, terms
from armybuilder.events.models import Event
from armybuilder.rosters.access import Keeper
from catalog.rules.choices import Choices
from tests.events.club import Club
from tests.helpers import force_at, words

pytestmark = pytest.mark.django_db
NAMES = ("Ada", "Bo", "Cy", "Di")


@pytest.fixture(autouse=True)
def one_task_a_request(monkeypatch):
    monkeypatch.setattr(catching_up, "_REQUEST_SECONDS", 0)


@pytest.fixture
def club():
    club = Club()
    club.rosters = [club.enter(name, "Limit: 100", "9x Marine").roster for name in NAMES]
    club.switch("publish")
    return club


@pytest.fixture
def checks(club, monkeypatch):
    monkeypatch.setattr(terms, "checked", Mock(wraps=terms.checked))
    return terms.checked


def read_until_done(club):
    """In a test's transaction no thread starts, so the readers do it all."""
    for _ in range(4 * len(NAMES)):
        Client().get(club.path)


def limits(club):
    return [force_at(roster).limit for roster in club.rosters]


def test_readers_leave_the_work_to_whoever_has_claimed_it_until_the_claim_runs_out(club, checks):
    club.edit(limit="120")
    Event.objects.update(claimed_until=timezone.now() + timedelta(minutes=1))
    page = words(club.organiser.get(club.path))
    assert "3 lists are still to be checked" in page and "not legal" not in page and "All legal" not in page
    assert sorted(row[2:] for row in club.table(Client())) == [["", "Checking…", ""]] * 3 + [
        ["117 / 120 pts", "Legal", ""]
    ]
    assert checks.call_count == 1

    Event.objects.update(claimed_until=timezone.now() - timedelta(seconds=1))
    read_until_done(club)
    assert "All legal" in words(club.organiser.get(club.path)) and limits(club) == [120] * 4
    assert checks.call_count == 4


def test_a_download_has_no_old_verdict(club):
    club.edit(limit="120")
    assert club.organiser.get(f"{club.path}entries.csv").text.count('117,120,"pts","Legal"') == 4


@pytest.mark.django_db(transaction=True)
def test_a_thread_finishes_what_the_request_left(club, checks):
    club.edit(limit="120")
    for thread in threading.enumerate():
        if thread.name == "catch-up":
            thread.join()
    assert limits(club) == [120] * 4 and checks.call_count == 4
    assert [row[3] for row in club.table()] == ["Legal"] * 4 and checks.call_count == 4


def test_rosters_follow_a_second_change_that_comes_before_or_while_they_move(club, monkeypatch):
    club.edit(limit="120")
    move = following.edit_roster

    def move_during_a_change(roster, edit):
        operations.change_event(club.event, changes={"limit": 150})
        move(roster, edit=edit)

    monkeypatch.setattr(following, "edit_roster", move_during_a_change)
    read_until_done(club)
    assert limits(club) == [150] * 4 and {row[2] for row in club.table()} == {"117 / 150 pts"}


def test_a_roster_that_is_started_as_the_terms_change_follows_too():
    club = Club()
    earlier = club.event
    club.edit(limit="120")
    roster = operations.start_roster(earlier, keeper=Keeper(guest="wren"), choices=Choices(faction="zerg"))
    club.organiser.get(club.path)
    assert force_at(roster.get_absolute_url()).limit == 120
