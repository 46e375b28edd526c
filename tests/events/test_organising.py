"""Making an event, its deadline, its table, CSV and PDF, and its end."""

import csv
import logging
import zoneinfo
from datetime import UTC, datetime, timedelta
from decimal import Decimal
from io import BytesIO, StringIO
from unittest.mock import Mock

import pikepdf
import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from armybuilder.events.models import Entry, Event
from armybuilder.events.views import organising
from armybuilder.hosting.backups import restore_backup, write_backup
from armybuilder.hosting.logs import SecretlessFormatter
from armybuilder.hosting.middleware import Unavailable
from armybuilder.rosters import pruning
from armybuilder.rosters.models import Roster
from catalog.models import Game, Revision
from tests.community.loading import load_game, moss_wars
from tests.events.club import Club, an_organiser, fields, signed_in
from tests.helpers import PASSWORD, SC, change_unit, form_values, words
from tests.pdfs import squeezed, text_of

pytestmark = pytest.mark.django_db
NAMES = ["=1+1", "@home", "Ada", "<b>Bo</b>", 'Cy, "the Axe"', "Dóra", "Жанна", "Zed"]


@pytest.fixture
def spring(monkeypatch):
    monkeypatch.setattr(timezone, "now", lambda: datetime(2031, 3, 1, 12, tzinfo=UTC))


def queries_of(client, path):
    with CaptureQueriesContext(connection) as queries:
        assert client.get(path).status_code == 200
    return len(queries)


@pytest.mark.database_free
def test_eight_guests_submit_and_the_organiser_has_the_table_the_csv_and_the_pdf():
    club = Club()
    club.enter(NAMES[0], "Name: -Horde", "Limit: 300", "19x Marine", client=Client())
    with_one = queries_of(club.organiser, club.path)
    for name in NAMES[1:]:
        club.enter(name, "2x Zealot", client=Client())
    assert queries_of(club.organiser, club.path) == with_one
    table = {player: rest for player, *rest in club.table()}
    assert table.pop("=1+1") == ["Terran", "247 / 100 pts", "Not legal", "147 pts over the limit of 100."]
    assert table == {name: ["Protoss", "20 / 100 pts", "Legal", ""] for name in NAMES[1:]}

    sheet = club.organiser.get(f"{club.path}entries.csv").content
    rows = {row["Player"]: row for row in csv.DictReader(StringIO(sheet.decode("utf-8-sig")))}
    assert sheet.startswith(b"\xef\xbb\xbf") and rows.keys() == {"'=1+1", "'@home", *NAMES[2:]}
    assert [rows["'=1+1"][name] for name in ("Roster", "Total", "Verdict")] == ["'-Horde", "247", "Not legal"]

    pdf = club.organiser.get(f"{club.path}lists.pdf").content
    text = squeezed(text_of(pdf))
    assert all(squeezed(name) in text for name in [*NAMES, "147 pts over the limit", "Frost Cup"])
    with pikepdf.open(BytesIO(pdf)) as opened, opened.open_outline() as outline:
        assert [item.title for item in outline.root] == [row[0] for row in club.table()]
        pages = [opened.pages.index(pikepdf.Page(item.destination[0])) for item in outline.root]
        assert len(opened.pages) <= 3 and pages == sorted(pages)


def test_lists_too_long_for_one_print_are_made_brief_and_then_come_in_parts(settings, monkeypatch):
    club, jobs = Club(), []
    monkeypatch.setattr(organising, "pdf_of", lambda job: jobs.append(job) or b"")
    assert "nothing to print" in words(club.organiser.get(f"{club.path}lists.pdf"))
    for name in ("Cy", "Ada", "Bo"):
        club.enter(name, "7x Marine")
    for settings.PRINT_SECONDS in (120, 1.2):
        club.organiser.get(f"{club.path}lists.pdf")
    assert [[bool(sheet.glossary) for sheet in job.parts] for job in jobs] == [[True] * 3, [False] * 3]
    settings.PRINT_SECONDS = 0.8
    assert "in 2 parts" in words(club.organiser.get(f"{club.path}lists.pdf"))
    assert "PDF 1: Ada to Bo" in words(club.organiser.get(club.path))
    assert [club.organiser.get(f"{club.path}lists-{n}.pdf").status_code for n in range(4)] == [400, 200, 200, 400]
    assert [[sheet.title for sheet in job.parts] for job in jobs[2:]] == [["Ada", "Bo"], ["Cy"]]


def test_a_print_that_runs_out_of_time_says_to_try_again(monkeypatch):
    club = Club()
    club.enter("Wren", "Marine")
    monkeypatch.setattr(organising, "pdf_of", Mock(side_effect=Unavailable("That took too long.")))
    answer = club.organiser.get(f"{club.path}lists.pdf")
    assert answer.status_code == 503 and "That took too long. The sheets that were finished are kept" in words(answer)


@pytest.mark.database_free
@pytest.mark.parametrize(
    "day, time, zone, moment, shown",
    [
        ("2031-03-08", "19:00", "America/New_York", "2031-03-09 00:00", "Sat 8 Mar 2031, 19:00 New York time"),
        ("2031-03-10", "19:00", "America/New_York", "2031-03-10 23:00", "Mon 10 Mar 2031, 19:00 New York time"),
        ("2031-10-26", "02:30", "Europe/Oslo", "2031-10-26 00:30", "Sun 26 Oct 2031, 02:30 Oslo time"),
        ("2031-03-01", "12:01", "UTC", "2031-03-01 12:01", "Sat 1 Mar 2031, 12:01 UTC"),
    ],
)
def test_a_deadline_is_in_the_organisers_zone(spring, client, day, time, zone, moment, shown):
    club = Club(day=day, time=time, time_zone=zone)
    assert f"{club.event.deadline:%Y-%m-%d %H:%M}" == moment and shown in words(client.get(club.path))


@pytest.fixture
def no_system_zones():
    zoneinfo.reset_tzpath([])
    zoneinfo.ZoneInfo.clear_cache()
    yield
    zoneinfo.reset_tzpath()


@pytest.mark.database_free
def test_a_zones_older_name_works_on_a_host_that_lacks_it(spring, no_system_zones):
    club = Club(day="2031-03-08", time_zone="Asia/Katmandu")
    assert (f"{club.event.deadline:%H:%M}", club.event.time_zone) == ("13:15", "Asia/Kathmandu")
    Event.objects.update(time_zone="Asia/Katmandu")
    assert club.event.due == "Sat 8 Mar 2031, 19:00 Katmandu time"
    assert form_values(club.organiser.get(f"{club.path}edit/"), "title")["time_zone"] == ["Asia/Kathmandu"]


@pytest.mark.database_free
def test_unusable_terms_are_refused_with_nothing_lost(spring):
    organiser = an_organiser()
    for change, said in [
        ({"day": "2031-03-01", "time": "12:30"}, "it is 13:00 on 01 March 2031 there"),
        ({"day": "0001-01-01", "time": "00:00"}, "That has passed"),
        ({"day": "9999-12-31"}, "at most 2 years away"),
        ({"day": "2031-03-30", "time": "02:30"}, "The clocks go forward"),
        ({"time_zone": "Mars/Tharsis"}, "Select a valid choice"),
        ({"limit": "lots"}, "is not a number"),
        ({"limit": "0"}, "A limit is above 0"),
        ({"scenario": "picnic"}, "Select a valid choice"),
        ({"title": "\u200b"}, "Give the event a name"),
    ]:
        page = words(organiser.post(f"/events/new/{SC}/", fields(notes="Bring dice", **change)))
        assert said in page and "Bring dice" in page and not Event.objects.exists(), change


@pytest.mark.parametrize("limit", ["1,150,000", "99999999.99", "100,000,000"])
def test_a_limit_of_many_figures_is_kept_whole(limit):
    club, plain = Club(limit=limit), limit.replace(",", "")
    club.enter("Wren", "Marine")
    assert club.event.limit == Decimal(plain) and club.table()[0][2].replace(",", "") == f"13 / {plain} pts"
    assert f'13,{plain},"pts"' in club.organiser.get(f"{club.path}entries.csv").text
    club.organiser.post(f"{club.path}edit/", form_values(club.organiser.get(f"{club.path}edit/"), "title"))
    assert (club.event.limit, club.event.terms_version) == (Decimal(plain), 0)


def test_a_game_with_no_usual_limit_needs_one():
    answer = an_organiser().post(f"/events/new/{load_game(moss_wars()).slug}/", fields(limit=""))
    assert "Say how many pts" in words(answer)


def test_a_past_event_can_be_renamed_and_opened_again():
    club = Club()
    Event.objects.update(deadline=datetime(2020, 10, 25, 0, 30, tzinfo=UTC))
    sent = form_values(club.organiser.get(f"{club.path}edit/"), "title")
    club.organiser.post(f"{club.path}edit/", {**sent, "title": "Thaw Cup"})
    assert (club.event.title, club.event.is_open, club.event.terms_version) == ("Thaw Cup", False, 0)
    club.organiser.post(f"{club.path}edit/", fields())
    assert club.event.is_open


def test_edits_from_two_pages_are_both_kept_unless_they_clash():
    club = Club(notes="Bring dice.\nAnd a ruler.")
    path = f"{club.path}edit/"
    stale = form_values(club.organiser.get(path), "seen")
    for _ in range(2):
        assert club.organiser.post(path, stale | {"limit": "150", "time": "20:00", "notes": "Dice"}).status_code == 302
        stale.pop("csrfmiddlewaretoken", None)  # as from another tab
    assert club.organiser.post(path, stale | {"title": "Thaw Cup"}).status_code == 302
    event = club.event
    assert (event.title, event.limit, event.notes, "20:00" in event.due) == ("Thaw Cup", 150, "Dice", True)
    asked = club.organiser.post(path, stale | {"limit": "120"})
    assert "is now: Thaw Cup · 150 pts" in words(asked) and club.event.limit == 150
    club.organiser.post(path, form_values(asked, "seen"))
    assert (club.event.title, club.event.limit) == ("Thaw Cup", 120)


@pytest.mark.parametrize("wanted, reached", [("/events/new/", "/events/new/"), ("//example.org/", "/rosters/")])
def test_signing_up_leads_on_to_the_event_that_was_to_be_made(client, wanted, reached):
    sent = {"username": "odile", "password1": PASSWORD, "password2": PASSWORD}
    assert client.post(f"/account/sign-up/?next={wanted}", sent).url == reached
    assert "sign-up/?next=/events/new/" in signed_in("rook").get("/account/sign-in/?next=/events/new/").text


def test_deleting_says_what_goes_and_leaves_the_rosters():
    club = Club()
    wren = club.enter("Wren", "Marine")
    assert "with its 1 submitted list," in words(club.organiser.get(f"{club.path}delete/"))
    club.organiser.post(f"{club.path}delete/")
    assert not Entry.objects.exists() and "Frost Cup" not in words(wren.get(wren.roster))


def test_an_administrator_can_delete_an_event_and_cannot_read_its_lists(boss):
    club = Club()
    assert boss.get(club.enter("Wren", "Marine").entry).status_code == 404
    assert f"{club.path}delete/" in boss.get(club.path).text
    boss.post(f"{club.path}delete/")
    assert not Event.objects.exists()


def test_a_game_with_an_event_cannot_be_deleted(boss):
    club = Club()
    answer = boss.post(f"/admin/catalog/game/{club.event.revision.game_id}/delete/", {"post": "yes"})
    assert "or events use this game" in words(answer) and Game.objects.filter(slug=SC).exists()


def test_prune_keeps_an_events_revision_until_the_event_is_long_over(run, monkeypatch):
    club = Club()
    club.enter("Wren", "Marine")
    change_unit("marine", cost=1)
    monkeypatch.setattr(pruning, "REVISIONS_KEPT", 1)
    Revision.objects.update(created_at=timezone.now() - timedelta(days=800))
    Roster.objects.update(opened_at=timezone.now() - timedelta(days=800))
    club.pass_the_deadline(days=364)
    assert "Deleted 1 abandoned guest" in run("prune").out and club.table()[0][2] == "13 / 100 pts"
    club.pass_the_deadline(days=366)
    said = run("prune", "--dry-run").out
    assert "Would delete 1 events" in said and "Would delete 1 unused revisions" in said and Entry.objects.exists()
    run("prune")
    assert not Event.objects.exists() and Revision.objects.filter(game__slug=SC).count() == 1


@pytest.mark.django_db(transaction=True)
def test_an_event_comes_back_from_a_backup(tmp_path):
    club = Club(limit="99.5")
    wren, before = club.enter("Wren", "8x Marine"), club.table()
    write_backup(tmp_path / "all.zip")
    Event.objects.all().delete()
    restore_backup(tmp_path / "all.zip", overwrite=True)
    assert club.table(signed_in("odile")) == before and "104 / 99.5 pts" in words(wren.get(wren.entry))


@pytest.mark.database_free
def test_an_events_link_stays_out_of_the_log():
    record = logging.makeLogRecord({"msg": "Not Found: /events/0123456789abcdef/edit/"})
    assert SecretlessFormatter().format(record).endswith("/events/…/edit/")
