"""Import asks about the lines that it did not understand."""

import hashlib
from dataclasses import replace
from decimal import Decimal

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from armybuilder.exchange.lists import read_list
from armybuilder.hosting import rates
from armybuilder.rosters.access import army_of
from armybuilder.rosters.models import Roster
from armybuilder.rosters.review.answers import Answers
from armybuilder.rosters.review.pastes import MOST_ASKED, PasteReview
from armybuilder.rosters.review.words import place_of
from catalog.lists.apps.sentences import TOTAL
from catalog.lists.outcomes import Doubt, Fate, LineOutcome, Repricing
from tests.community.loading import load_game
from tests.community.small_game import FILES
from tests.exchange.reviewing import asked, press, remarks, rows, sent_by
from tests.exchange.twin_game import add_twin_game
from tests.helpers import SC, listing, words

pytestmark = [pytest.mark.django_db, pytest.mark.database_free]
TWO_DOUBTS = listing(SC, "2x Marine", "2x Ghots", "Medivak")

FROM_AN_APP = """Dusk (180 points)

Wardens
Skirmish (500 points)
Night Watch

CHARACTERS

Warden Captain (75 points)
  • Warlord

{other} (20 points)
  • 1x {gear}
"""


def paste(client, text):
    return client.post("/import/", {"text": text}, follow=True)


def units():
    return [(unit.count, unit.name) for unit in army_of(Roster.objects.get()).force.units]


def test_the_total_comes_first_then_the_doubts_then_every_line(client):
    page = paste(client, TWO_DOUBTS)
    parts = ["Terran", "26 / 100 pts Not settled yet", "2 things to settle", "Your list, line by line"]
    assert sorted(parts, key=words(page).index) == parts
    assert [row.fate for row in page.context["review"].rows] == ["read", "read", "doubtful", "doubtful"]
    assert rows(page)[2].startswith("3 2x Ghots In doubt")
    assert not Roster.objects.exists()


def test_a_tap_settles_each_doubt_and_the_last_makes_the_roster(client):
    page = press(paste(client, TWO_DOUBTS), "Ghost")
    assert asked(page) == [4] and "Line 3 is now “2x Ghost”" in words(page)
    page = press(page, "Medivac")
    assert units() == [(2, "Marine"), (2, "Ghost"), (1, "Medivac")]
    assert page.redirect_chain and remarks(page) == []


def test_what_is_left_out_is_not_asked_again_and_is_named_afterwards(client):
    page = press(paste(client, TWO_DOUBTS), "Leave it out")
    assert asked(page) == [4] and "Left out" in rows(page)[2]
    (remark,) = remarks(press(page, "Medivac"))
    assert "Ghots" in remark and units() == [(2, "Marine"), (1, "Medivac")]


def test_one_button_goes_on_without_all_that_is_left(client):
    assert len(remarks(press(paste(client, TWO_DOUBTS), "Go on without them"))) == 2
    assert units() == [(2, "Marine")]


def test_a_typed_line_goes_with_any_tap_and_is_asked_about_if_it_is_still_wrong(client):
    page = press(paste(client, TWO_DOUBTS), "Go on without them", typed={3: "3x Reeper"})
    assert asked(page) == [3, 4]
    press(page, "Medivac", typed={3: "3x Reaper"})
    assert units() == [(2, "Marine"), (3, "Reaper"), (1, "Medivac")]


def test_the_same_words_in_several_lines_are_one_question(client):
    press(paste(client, listing(SC, "Ghots", "Marine", "2x Ghots")), "Ghost")
    assert sum(count for count, name in units() if name == "Ghost") == 3


def test_talk_that_was_shown_costs_no_further_tap(client):
    page = paste(client, "Morning!\n" + listing(SC, "Ghots"))
    assert "1 line passed over" in words(page)
    assert "Morning!" in remarks(press(page, "Ghost"))[0] and units() == [(1, "Ghost")]


def test_correcting_one_line_of_talk_leaves_time_to_correct_the_next(client):
    page = press(paste(client, "Morning!\nEvening!\n2x Marine"), "Read again", typed={2: "Ghost"})
    assert not Roster.objects.exists()
    press(page, "Go on without it")
    assert units() == [(1, "Ghost"), (2, "Marine")]


@pytest.mark.parametrize(
    "content",
    [
        "\n\n```text\r\n2x Marine\r\n\r\n2x GHO\u200bTS\r\n```\r\n",
        "2x Marine\r\u2028\x0c2x Ghots",
        "```\n2x Marine\n2x Ghots\n```".encode("utf-16"),
        "Name: Légère équipée\r\n2x Marine\r\n2x Ghots".encode("cp1252"),
    ],
)
def test_the_right_line_is_changed_whatever_the_text_came_in(client, content):
    field = {"text": content} if isinstance(content, str) else {"file": SimpleUploadedFile("list.txt", content)}
    press(client.post("/import/", field), "Ghost")
    assert units() == [(2, "Marine"), (2, "Ghost")]


@pytest.mark.parametrize(
    ("doubted", "line", "marked"),
    [
        ("tau  gun drone", "2x T’au Gun-Drone (20)", "2x <T’au Gun-Drone> (20)"),
        ("Bolt", "Guard: Bolter, Bolt pistol, 2x Bolt", "Guard: Bolter, Bolt pistol, 2x <Bolt>"),
        ("gard (on foot)", "Gard(on foot) (80)", "<Gard(on foot)> (80)"),
        ("Ghots", "2xGhots", "2x<Ghots>"),
        ("???", "2x ???", "2x <???>"),
    ],
)
def test_doubted_words_are_found_in_their_line(doubted, line, marked):
    start, end = place_of(doubted, line)
    assert f"{line[:start]}<{line[start:end]}>{line[end:]}" == marked


def review_of(text, *outcomes):
    return PasteReview(replace(read_list(listing(SC, "2x Marine")), outcomes=outcomes), Answers(text))


def test_a_name_is_not_offered_where_it_has_no_place_and_a_flood_of_doubts_waits():
    doubts = tuple(Doubt("Unknown.", f"gone{number}", ("Ghost",)) for number in range(MOST_ASKED + 2))
    review = review_of("2x Marine", LineOutcome(1, Fate.DOUBTFUL, doubts=doubts))
    assert (len(review.questions), review.unasked, review.questions[0].names) == (MOST_ASKED, 2, [])


def test_both_prices_are_shown_and_the_lists_own_total_is_told_apart():
    total, unit = Repricing(TOTAL(), Decimal(30), Decimal(26)), Repricing("Marine", Decimal(15), Decimal(13))
    outcomes = LineOutcome(1, Fate.READ, repricings=(unit,)), LineOutcome(2, Fate.READ, repricings=(total,))
    review = review_of("Marine (15)\nTotal: 30", *outcomes)
    assert review.rows[0].notes == ("Marine: 13 pts here, 15 pts in the list.",)
    assert (review.stated_total, [each.values["number"] for each in review.repriced]) == (30, [1])


def test_a_total_that_comes_as_a_remark_stands_above_the_doubts(client):
    text = words(paste(client, TWO_DOUBTS + "Total: 95"))
    assert text.index("95 pts") < text.index("things to settle")


def test_an_apps_list_with_other_prices_goes_straight_in_with_its_total_first(client):
    load_game(FILES)
    page = paste(client, FROM_AN_APP.format(other="Beacon Wagon", gear="Ram"))
    assert page.redirect_chain and "180" in remarks(page)[0]
    assert any("Warden Captain costs 80 here, and 75" in remark for remark in remarks(page))


def test_the_wargear_of_a_unit_that_is_left_out_goes_to_no_other(client):
    load_game(FILES)
    page = paste(client, FROM_AN_APP.format(other="Quartermaster", gear="Great Maul"))
    assert "The list itself says 180 pts." in words(page) and words(page).count("Warden Captain costs") == 1
    while not page.redirect_chain:
        page = press(page, "Leave it out")
    (captain,) = (unit for unit in army_of(Roster.objects.get()).force.units if unit.is_unit)
    assert "Great Maul" not in captain.loadout


def test_the_chosen_game_lasts_through_the_page(client):
    add_twin_game()
    assert paste(client, "2x Marine\nGhots\nMedivak").context["question"]
    page = client.post("/import/", {"text": "2x Marine\nGhots\nMedivak", "game": "twin"})
    press(press(page, "Ghost"), "Medivac")
    assert Roster.objects.get().revision.game.slug == "twin"


def test_a_text_that_is_refused_whole_stays_in_its_box_as_corrected(client):
    page = press(paste(client, "Morning!\n2x Marine\nGhots"), "Ghost", typed={1: "Game: chess"})
    assert page.status_code == 400 and "Game: chess\n2x Marine\nGhost</textarea>" in page.text


def test_a_text_of_too_many_lines_is_refused_and_a_very_wide_one_is_not_asked_about(client):
    page = paste(client, listing(SC, "Marine") + "\n" * 20_000)
    assert page.status_code == 400 and "at most 20,000 lines" in words(page)
    page = paste(client, listing(SC, "Ghots", "## " + "note " * 40_000))
    assert page.status_code == 400 and "Ghots" in str(page.context["form"].errors)


def test_the_last_tap_sent_twice_makes_one_roster(client):
    sent = sent_by(paste(client, listing(SC, "Ghots")), "Ghost")
    assert client.post(*sent).url == client.post(*sent).url
    assert Roster.objects.count() == 1


def test_taps_do_not_use_up_imports_but_each_roster_does(client, monkeypatch, settings):
    settings.RATE_FACTOR = 1
    monkeypatch.setitem(rates.ALLOWANCES, "import", ("imports", 2, 2))
    monkeypatch.setattr(rates, "WINDOW_SECONDS", 10**9)
    page = first = paste(client, listing(SC, "Marine", *(f"Ghost{letter}x" for letter in "abcdefghij")))
    for _ in range(10):
        page = press(page, "Ghost")
    assert Roster.objects.count() == 1
    assert press(first, "Go on without them").status_code == 429


def test_a_players_text_stays_text(client):
    page = paste(client, listing(SC, "Marine", '"><script>x</script></textarea>'))
    assert "<script>x" not in page.text and page.text.count("</textarea>") == 1


def test_a_post_that_names_no_line_changes_nothing(client):
    fields = {"text": TWO_DOUBTS, "left_out": "x", "use": "0:Ghost\n99:Ghost\nGhost", "line-77": "Ghost", "seen": "?"}
    assert asked(client.post("/import/", fields)) == [3, 4]


def test_more_remarks_than_a_cookie_holds_are_counted(client):
    struck = [f"~~{hashlib.sha256(bytes(number)).hexdigest()[:50]}~~" for number in range(80)]
    *shown, last = remarks(press(paste(client, listing(SC, "Ghots", *struck)), "Ghost"))
    assert len(shown) > 10 and last == f"There are {80 - len(shown)} more remarks."
