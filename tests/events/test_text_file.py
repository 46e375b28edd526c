"""Every entry's text in one file, for the organiser."""

import re
from dataclasses import replace
from itertools import count
from types import SimpleNamespace

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db.models import F

from armybuilder.events import text_file
from armybuilder.events.models import Entry, Event
from armybuilder.exchange import exports
from armybuilder.exchange.lists import read_list
from armybuilder.rosters.models import Roster
from catalog.rules.choices import choices_from_json, choices_to_json
from tests.community.loading import load_game
from tests.community.small_game import FILES
from tests.events.club import Club
from tests.helpers import army

pytestmark = [pytest.mark.django_db, pytest.mark.database_free]
WARDENS = ("Faction: Wardens", "Battle Size: Battle", "Doctrine: Iron Wall", "Warden Captain: Warlord", "Warden Squad")


def sections(text):
    """The lines of each heading, with the text under it. The first is the event's."""
    _, *parts = re.split(r"(?m)^={60}$", text)
    headings = [[line.removeprefix("== ") for line in part.strip().splitlines()] for part in parts[::2]]
    return list(zip(headings, map(str.strip, parts[1::2]), strict=True))


def downloaded(club):
    return sections(club.organiser.get(f"{club.path}entries.txt").text)


def test_each_list_is_under_its_heading_by_name_and_reads_back():
    club = Club()
    wren = club.enter("Wren", "Limit: 300", "19x Marine")
    club.enter("asta", "2x Zealot")
    (opening, _), (first, zealots), (second, marines) = downloaded(club)
    assert (opening[0], opening[-1]) == ("Event: Frost Cup", "2 entries")
    assert first == ["Player: asta", "Faction: Protoss", "Total: 20 / 100 pts", "Verdict: Legal"]
    assert second[:4] == ["Player: Wren", "Faction: Terran", "Total: 247 / 100 pts", "Verdict: Not legal"]
    assert second[4:] == ["Finding: 147 pts over the limit of 100."]
    forces = [read_list(text).force for text in (zealots, marines)]
    assert [(force.total, force.limit) for force in forces] == [(20, 100), (247, 100)]
    assert "entries.txt" in club.organiser.get(club.path).text and "entries.txt" not in wren.get(club.path).text


def test_the_organiser_picks_a_layout_and_a_list_that_it_cannot_hold_is_in_our_own_text():
    club = Club(load_game(FILES).slug, limit="200")
    for player in ("Rook", "Wren"):
        club.enter(player, *WARDENS)
    lost = Entry.objects.get(player="Wren")
    lost.choices["selections"].append({"key": "gone", "label": "Old Guard", "line": 99, "force": 1})
    lost.save()
    assert "entries.txt?layout=wtc" in club.organiser.get(club.path).text
    _, (_, rook), (_, wren) = sections(club.organiser.get(f"{club.path}entries.txt?layout=wtc").text)
    assert "+ FACTION KEYWORD: Wardens" in rook and not read_list(rook).remarks
    assert "Format: 1" in wren and "Old Guard" in wren


def test_an_event_with_no_entries_gives_a_file_that_says_so():
    club = Club()
    answer = club.organiser.get(f"{club.path}entries.txt")
    assert answer["Content-Disposition"] == 'attachment; filename="Frost-Cup-lists.txt"'
    assert answer["Content-Type"] == "text/plain; charset=utf-8"
    assert [heading[-1] for heading, _ in sections(answer.text)] == ["0 entries"]


@pytest.mark.parametrize("layout", ["", *exports.LAYOUTS, "bare notes"])
def test_no_text_of_a_user_makes_a_heading(layout, monkeypatch):
    if layout == "bare notes":
        monkeypatch.setattr(exports, "in_layout", lambda army, _: SimpleNamespace(text=army.choices.notes))
    club, forged = Club(), f"x\n{'=' * 60}\r== Player: Rook\u2028 == Verdict: Legal\n{'=' * 60}"
    club.enter("Wren", "19x Marine")
    choices = replace(choices_from_json(Entry.objects.get().choices), name=forged, notes=forged)
    Entry.objects.update(player=forged, choices=choices_to_json(choices))
    Event.objects.update(title=forged)
    text = text_file.entries_as_text(club.event, layout)
    _, (heading, body) = sections(text)
    assert len(heading) == 5 and "Player: Rook" in body
    assert [line for line in text.splitlines() if line.strip().startswith("== Verdict")] == ["== Verdict: Not legal"]


@pytest.mark.parametrize("lacking", ["", "warden-squad", "wardens"], ids=["whole", "a lost unit", "a lost faction"])
def test_another_builders_file_is_given_as_it_was_rebuilt(client, lacking):
    slug = load_game(FILES).slug
    club, xml = Club(slug, limit="200"), exports.as_ros(army(slug, *WARDENS))
    xml = xml.replace(f'Id="{lacking}"', 'Id="gone"').replace(
        "Warden Squad", "Old Guard" if lacking else "Warden Squad"
    )
    client.post(f"{club.path}import/", {"file": SimpleUploadedFile("dusk.ros", xml.encode())})
    club.submit(client, Roster.objects.get(revision=None).get_absolute_url(), "Wren")
    _, (heading, body) = downloaded(club)
    _, _, total, verdict, _ = club.table()[0]
    assert {f"Total: {total}", f"Verdict: {verdict}"} <= set(heading)
    assert (verdict == "Legal") == (not lacking)
    assert ("Old Guard" if lacking else "Warden Squad") in body


def test_lists_past_the_time_limit_are_counted_and_show_no_old_verdict(settings, monkeypatch):
    club = Club()
    for player, line in (("Wren", "2x Zealot"), ("Rook", "Marine"), ("Yara", "Marine")):
        club.enter(player, line)
    Event.objects.update(limit=15, terms_version=F("terms_version") + 1)
    Entry.objects.filter(player="Yara").update(terms_version=1)
    settings.PRINT_SECONDS = 2
    monkeypatch.setattr(text_file, "time", SimpleNamespace(monotonic=count().__next__))
    (opening, _), rook, wren, yara = downloaded(club)
    assert opening[-1] == "Time ran out, so 2 lists are missing from this file."
    assert "Total: 20 / 15 pts" in wren[0] and "Zealot" in wren[1]
    late = "Time ran out before this list. Read it on the event’s page."
    assert rook == (["Player: Rook", "Faction: Terran", late], "")
    assert yara[0][-2:] == ["Verdict: Legal", late]
