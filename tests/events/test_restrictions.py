"""An event's day of play, its cap on players, and the words that it forbids."""

from datetime import timedelta

import pytest
from lxml import html

from armybuilder.events import bans
from catalog.rules.errors import InputError
from catalog.rules.force import ForceUnit, Pick
from tests.events.club import Club, fields
from tests.helpers import words
from tests.printing.armies import host

pytestmark = [pytest.mark.django_db, pytest.mark.database_free]


def found(typed, *units):
    findings = bans.findings_in(host(*units), bans.read_bans(typed))
    return [(finding.message.code, finding.values["word"]) for finding in findings]


@pytest.mark.parametrize(
    ("unit", "code"),
    [
        (ForceUnit("Old Heron [LEGENDS]"), "name"),
        (ForceUnit("Heron", keywords=("Era: Légends",)), "keyword"),
        (ForceUnit("Heron", picks=(Pick("Rider", picks=(Pick("Lance (legends)"),)),)), "option"),
        (ForceUnit("Doctrine", is_unit=False, picks=(Pick("Living Legends"),)), "option"),
        (ForceUnit("Legendsmith", nickname="Legends", note="Legends", keywords=("Legend",)), None),
        (ForceUnit("Show/Hide Options", is_unit=False, picks=(Pick("Legends are visible"),)), None),
    ],
)
def test_where_a_word_counts(unit, code):
    assert found("Legends", unit) == ([(f"event.{code}-forbidden", "Legends")] if code else [])


def test_several_words_count_only_together():
    units = ForceUnit("Heron", keywords=("Epic", "Hero")), ForceUnit("Epic-Hero"), ForceUnit("Старый Герой")
    assert [word for _, word in found("epic hero, герой", *units)] == ["epic hero", "герой"]


def test_bans_are_read_by_lines_or_commas_and_each_once():
    assert bans.read_bans(" Legends ,\r\n\r\n[legends]\nEpic  Hero,") == ["Legends", "Epic Hero"]


@pytest.mark.parametrize(
    ("typed", "cause"), [("[]", "no letter"), ("x" * 61, "over 60"), (",".join(map(str, range(31))), "at most 30")]
)
def test_a_ban_that_cannot_be_kept_is_refused(typed, cause):
    with pytest.raises(InputError, match=cause):
        bans.read_bans(typed)


def test_a_ban_is_shown_to_players_and_checks_the_lists_again(client):
    club = Club()
    club.enter("Wren", 'Marine "Ghost"')
    club.enter("Pike", 'Ghost "Nova"', client=client)
    club.edit(forbidden="ghost, <i>")
    assert [row[3:] for row in club.table()] == [
        ["Not legal", "Ghost “Nova” may not be taken: this event forbids “ghost”."],
        ["Legal", ""],
    ]
    for path in (club.path, client.roster):
        assert "Not allowed: <strong>ghost, &lt;i&gt;</strong>." in client.get(path).text
    assert "this event forbids “ghost”" in words(client.get(club.submit_path(client.roster)))
    club.edit(forbidden="")
    assert [row[3] for row in club.table()] == ["Legal", "Legal"]


def test_a_day_or_cap_that_cannot_be_is_refused_and_kept_in_the_form():
    club, due = Club(), fields()["day"]
    for player in "ABC":
        club.enter(player, "Marine")
    for name, value, cause in (
        ("played_on", due - timedelta(days=1), "before the lists are due"),
        ("played_on", due + timedelta(days=400), "Check the year"),
        ("most_players", 1, "equal to 2"),
        ("most_players", 257, "equal to 256"),
        ("most_players", 2, "3 players are in already"),
    ):
        response = club.organiser.post(f"{club.path}edit/", fields(**{name: value}))
        page = html.fromstring(response.text)
        assert cause in words(response) and not page.xpath(f"//details[not(@open)]//*[@name='{name}']")
        assert page.xpath(f"//input[@name='{name}']/@value") == [str(value)]
    club.edit(played_on=due, most_players=3)
    assert (club.event.played_on, club.event.most_players, club.event.terms_version) == (due, 3, 0)


def form_on_page(club):
    (form,) = html.fromstring(club.organiser.get(f"{club.path}edit/").text).xpath("//form[.//*[@name='seen']]")
    return dict(form.form_values())


def test_an_older_page_changes_none_of_them_and_two_pages_merge():
    day = fields()["day"] + timedelta(days=1)
    club = Club(played_on=day, most_players=8, forbidden="Ghost")
    first, second, third = (form_on_page(club) for _ in range(3))
    club.edit(title="Thaw Cup", seen=" ".join(first["seen"].split()[:6]))
    assert (club.event.played_on, club.event.most_players, club.event.forbidden) == (day, 8, ["Ghost"])
    club.organiser.post(f"{club.path}edit/", first | {"most_players": "", "played_on": ""})
    club.organiser.post(f"{club.path}edit/", second | {"forbidden": "Ghost\r\nReaper"})
    clash = club.organiser.post(f"{club.path}edit/", third | {"forbidden": "Medic"})
    assert "edited on another page" in words(clash)
    event = club.event
    assert (event.title, event.played_on, event.most_players) == ("Thaw Cup", None, 256)
    assert event.forbidden == ["Ghost", "Reaper"]
