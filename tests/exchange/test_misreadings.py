"""Ordinary lists that could be taken for something else: each is read rightly, or refused by its cause."""

import pytest

from armybuilder.exchange import exports
from armybuilder.exchange.lists import read_list
from catalog.rules.errors import InputError
from tests.helpers import SC, SST, army

pytestmark = [pytest.mark.django_db, pytest.mark.database_free]


@pytest.mark.parametrize(
    ("game", "line", "clean"),
    [
        (SC, "Marine #1, Marine #2, Ghost", "Marine, Marine, Ghost"),
        (SC, "#1 Marine, #2 Ghost", "Marine, Ghost"),
        (SC, "Marine #1 and Ghost #1 # hides", "Marine, Ghost # hides"),
        (SST, "Trooper #1: Flamer", "Trooper: Flamer"),
        (SST, "Trooper #1 with flamer, Trooper #2", "Trooper: Flamer, Trooper"),
    ],
)
def test_a_hash_may_number_a_unit(game, line, clean):
    assert army(game, line).force == army(game, clean).force


@pytest.mark.parametrize("note", ["#1", "#1 fan, and proud", "# 1, Ghost", "# see #2, Ghost"])
def test_any_other_hash_starts_a_note(note):
    read = army(SC, f"Marine {note}")
    assert [unit.note for unit in read.force.units] == [note[1:].strip()]
    assert read_list(exports.as_text(read)).force == read.force


@pytest.mark.parametrize(
    "note",
    ["1: guards the stairs", "2 (the old metal one)", "3 with the red base", "4 x2 damage", "1, #2 and #3 go left"],
)
@pytest.mark.parametrize(("game", "unit"), [(SC, "Ghost"), (SST, "Trooper: Flamer")])
def test_a_note_may_start_as_numbering_does(game, unit, note):
    assert army(game, f"{unit} #{note}").force == army(game, f"{unit} # {note}").force


def test_a_note_that_might_have_been_options_is_pointed_out():
    assert army(SST, "Trooper #1: Bazooka").remarks == (
        "Line 2 has the note “1: Bazooka”, which names no option of Trooper.",
    )
    assert army(SST, "Trooper # 1: Bazooka").remarks == army(SC, "Ghost #1: hides").remarks == ()


@pytest.mark.parametrize("line", ["Trooper #1: Flamre", "Trooper #1 with Flamer, Bazooka", "Trooper #1 (Shotgn)"])
def test_a_mistyped_option_after_a_number_is_refused(line):
    with pytest.raises(InputError, match="no option of Trooper"):
        army(SST, line)


@pytest.mark.parametrize(
    "comment", ["# 3 Ghosts", "# 150 pts", "#1 aim is the relay", "# 1. Troops", "Total: 26*2", "Total: 2.6.0"]
)
def test_a_comment_may_start_with_a_number(comment):
    read = army(SC, comment, "Name: Raiders", "2x Marine")
    assert read.force == army(SC, "Name: Raiders", "2x Marine").force
    assert [remark[:18] for remark in read.remarks] == ["Passed over line 2"]


def test_a_total_out_of_nothing_sets_no_limit():
    assert army(SC, "2x Marine", "Total: 26/0").force == army(SC, "2x Marine").force


def test_lines_that_are_numbered_in_turn_are_no_comments():
    assert army(SC, "# 1 Marine", "# 2 Ghost").force == army(SC, "Marine", "Ghost").force
    with pytest.raises(InputError, match="Line 3: There is no unit called “Wyvern”"):
        army(SC, "#1 Marine", "#2 Wyvern")


def test_a_lone_numbered_line_is_read_and_pointed_out():
    read = army(SC, "Marine", "#3 Ghosts")
    assert len(read.force.units) == 2 and read.remarks[0].startswith("Line 3 was read as a unit.")


def test_a_mistyped_unit_after_a_number_is_refused():
    with pytest.raises(InputError, match="Did you mean Marine"):
        army(SC, "Marine #1, Marnie #2")
    with pytest.raises(InputError, match="no unit called “Wyvern”"):
        army(SC, "Marine #1, Wyvern #2")


@pytest.mark.parametrize(
    "line", ["3 Marnies with stim packs", "- three marnies w/ stims", "3 Marines holding the left flank"]
)
def test_a_count_and_nearly_a_unit_is_not_talk(line):
    with pytest.raises(InputError, match="Line 1: "):
        read_list(f"{line}\n1 Ghost\n1 Medivac")


@pytest.mark.parametrize("line", ["2 games with Bo on Friday", "a marine list for you all"])
def test_talk_may_start_with_a_count(line):
    assert f"Passed over line 1: “{line}”." in read_list(f"{line}\n1 Ghost\n1 Medivac").remarks


@pytest.mark.parametrize(
    ("text", "limit", "remark"),
    [
        ("Marine\n13 pts\nGhost\n24 pts\nMedivac\n20 pts", 100, "prices on lines 2, 4 and 6"),
        ("13 pts\nMarine\n24 pts\nGhost", 100, "prices on lines 1 and 3"),
        ("Marine\n13 pts\nGhost", 100, "price on line 2"),
        ("150 pts\nMarine\n13 pts\nGhost\n24 pts\n40 pts", 150, "a total of 40 pts, but the list comes to 37 pts"),
        ("Points: 150\nMarine\n13 pts\nGhost\n24 pts", 150, "Took 150 pts on line 1"),
        ("Terran\n150 pts\nMarine\nGhost\n37 pts", 150, "Took 150 pts on line 2"),
        ("Marine\nGhost\n150 pts", 150, "Took 150 pts on line 3"),
    ],
)
def test_a_units_price_is_not_the_limit(text, limit, remark):
    read = read_list(text)
    assert read.force.limit == limit
    assert remark in " ".join(read.remarks)


@pytest.mark.parametrize(
    "text",
    [
        "3 Marines\n~~Ghost~~\nMedivac",
        "3 Marines\n- ~Ghost~ 24 pts\nMedivac",
        "3 Marines\n#2 2x ~~Ghost~~\nMedivac",
        "3 Marines, ~~Ghost~~, Medivac",
        "~~2~~ 3 Marines\n~~Ghost~~ Medivac",
    ],
)
def test_what_is_struck_out_is_left_out(text):
    read = read_list(text)
    assert read.force == army(SC, "3x Marine", "Medivac").force
    assert "Left out “Ghost” on line" in " ".join(read.remarks)


@pytest.mark.parametrize("write", [exports.as_text, exports.as_markdown])
def test_tildes_in_names_and_notes_read_back(write):
    read = read_list(f'Name: ~~Old~~ New\nGame: {SC}\nGhost "~Nova~" # ~~left~~ right')
    assert (read.force.name, read.force.units[0].nickname, read.remarks) == ("~~Old~~ New", "~Nova~", ())
    assert read_list(write(read)).force.units == read.force.units


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ("Marine 3\nGhost 1", "Line 1: .*write “3x Marine”"),
        ("Medivac (2)", "write “2x Medivac”"),
        ("Medivac: Wings", "no option of Medivac"),
        ("~~Ghost~~", "struck out"),
        ("Wyvern 3\nBasilisk 1", "no game here has these units"),
    ],
)
def test_a_list_of_which_no_line_reads_is_refused_by_its_cause(text, problem):
    with pytest.raises(InputError, match=problem):
        read_list(text)
