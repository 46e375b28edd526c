"""Our text and JSON, and the commands that read them."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from armybuilder.exchange import exports
from armybuilder.exchange.lists import read_list
from catalog.rules.errors import InputError
from tests.helpers import ANTS, GRUNT, SC, SST, TI, army, codes, listing
from tests.sixth_game import SIXTH

pytestmark = [pytest.mark.django_db, pytest.mark.database_free]
CLEAN = listing(SC, "Name: Café #1", "3x Marine", 'Siege Tank "Zoë"')


@pytest.mark.parametrize(
    "line",
    [
        *("3 Marines", "Marine x3", "3× Marine", "3X MARINE", "  - 3 x marine", "• 3x Marine (39 pts)", "3xMarine"),
        *(
            "1. 3x Marine",
            "Marine (x3)",
            "3x Marine [39 points]",
            "3x\xa0Marine\u200b",
            "* 3x Marine - 39 pts",
            "- **3x Marine**",
            "3x Marine\nTotal: 39 pts",
        ),
    ],
)
def test_ways_to_type_a_line(line):
    assert army(SC, line).force == army(SC, "3x Marine").force


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "utf-16-le", "cp1252"])
@pytest.mark.parametrize("ending", ["\r\n", "\r"])
def test_ways_to_save_a_file(encoding, ending):
    force = read_list(CLEAN.replace("\n", ending).encode(encoding)).force
    assert force == read_list(CLEAN.encode()).force
    assert (force.name, force.units[1].nickname) == ("Café #1", "Zoë")


def test_names_are_forgiving():
    force = army("StarCraft: Tactical Miniatures Combat", "scenario : invasion", "SIDE: defender", "siege-tank").force
    assert (force.limit, force.units[0].name) == (115, "Siege Tank")
    assert army(SST, "Trooper: heavy mg, chainsaw").force.units[0].loadout == "Heavy Machinegun, Circular Saw"


@pytest.mark.parametrize("line", ["Trooper 'Ace' (Railgun, Shock Stick)", "Trooper ‘Ace’: Railgun and Shock Stick"])
def test_ways_to_type_options(line):
    assert army(SST, line).force == army(SST, 'Trooper "Ace": Railgun, Shock Stick').force


def test_a_scenario_with_no_lines_means_its_set_force():
    assert army(SST, "Scenario: Under Siege").force.models == 19
    assert [unit.name for unit in army(ANTS, "Side: Spider").force.units] == ["CyberSpider"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (listing(SC, "", "Marnie", "2x Gost"), ["Line 3", "Marine", "Line 4", "Ghost"]),
        (listing("starcraf", "Marine"), ["Line 1", SC]),
        ("Nobody we know", ["Game:"]),
        ("", ["empty"]),
        (listing(SC, "Limit: -5"), ["Line 2", "above 0"]),
        (listing(SC, "Limit: lots"), ["Line 2", "not a number"]),
        (listing(SC, "Marine", "Limit: 200"), ["Line 3", "before the units"]),
        (listing(SC, "Scenario: Invasion!", "Side: Middle"), ["Line 3", "Attacker"]),
        (listing(SC, "0x Marine"), ["Line 2", "1 or more"]),
        (listing(SC, "1001x Marine"), ["Line 2", "at most 1,000 models: 1001 cannot be used"]),
        (listing(SC, "1000x Marine", "Ghost"), ["at most 1,000 models, and this would be 1,001"]),
        (listing(GRUNT, "2x Warrior Unit (501 figures)"), ["at most 1,000 models, and this would be 1,002"]),
        (listing(SC, *["Larva"] * 2001), ["at most 1,000 models, and this has more lines"]),
        (listing(SC, "Marine # " + "a" * 10_000), ["Line 2", "at most 10,000 characters"]),
        (listing(SC, f'Marine "{"a" * 81}"'), ["Line 2", "nickname holds 80 characters"]),
        (listing(SC, "Name: " + "a" * 81), ["Line 2", "at most 80 characters"]),
        (listing(SST, "Trooper: Railgnu"), ["Line 2", "Railgun"]),
        (listing(SST, "Trooper: Railgun [Pistol"), ["never closed"]),
        (listing(SC, "Format: 2"), ["format 1"]),
        (b"\x89PNG\r\n\x1a\n\x00", ["picture"]),
    ],
)
def test_unusable_input_names_the_line_and_cause(run, text, expected):
    result = run("validate", "list.txt", text=text)
    assert (result.status, result.out) == (2, "")
    assert [part for part in expected if part not in result.err] == []


def test_a_thousand_models_and_ten_megabytes_are_allowed():
    assert army(SC, "1000x Larva").force.models == 1000
    padded = CLEAN.encode().ljust(10 * 2**20)
    assert read_list(padded).force.total == 91
    with pytest.raises(InputError, match="at most 10 MB, and this one is larger"):
        read_list(padded + b" ")


def test_validate(run):
    result = run("validate", "list.txt", "--json", text=listing(SC, "Name: Raiders", "8x Marine"))
    report = json.loads(result.out)
    assert result.status == 1
    assert report.pop("findings")[0]["code"] == "over-limit"
    (unit,) = report.pop("units")
    assert (unit["count"], unit["cost"], unit["models"], report.pop("remarks")) == (8, 13, 1, [])
    assert report == {"name": "Raiders", "game": SC, "legal": False, "total": 104, "limit": 100, "costs": {"pts": 104}}
    result = run("validate", "list.txt", "--json", text=listing(SST, "Trooper"))
    assert (result.status, json.loads(result.out)["total"], json.loads(result.out)["limit"]) == (0, None, None)
    assert run("validate", "missing.txt").status == 2


def test_fill_and_odds_commands(run):
    suggestions = json.loads(run("fill", "list.txt", "--json", text=listing(SC, "3x Marine")).out)
    assert {suggestion["total"] for suggestion in suggestions} == {100}
    assert set(suggestions[0]["add"][0]) == {"name", "count"}
    assert "Nothing fits" in run("fill", "list.txt", text=listing(SC, "7x Marine")).out

    def cell(*arguments):
        answer = json.loads(run("odds", *arguments, "--json").out)
        return answer["needs"], answer["chance"]

    assert cell(SC, "marine", "zealot", "--cover") == (11, 0.5)
    assert cell(SC, "Medivac", "Larva") == (None, 0)
    assert cell(ANTS, "MechaAnt", "CyberSpider", "--attack", "Clamp") == (10, 6 / 36)
    assert run("odds", TI, "Scout", "Scout").status == 2


@pytest.mark.parametrize("to", ["text", "json", "markdown"])
@pytest.mark.parametrize(
    "lines",
    [
        (
            SC,
            "Name: A # B",
            "Notes: one",
            "Notes:",
            "Notes: two",
            "Scenario: Invasion!",
            "Side: Defender",
            "Limit: 150.5",
            'Ghost "No ""va"" #1" # hi',
        ),
        (SST, "2x Trooper: Flamer, no Pistol", "Team Leader: no Morita, no Shock Stick"),
        (SST, "Scenario: Meltdown", "Units: none"),
        (GRUNT, "2x Assault Drone (8 figures)"),
        (TI, "Starbase: Scientist", "XRD Transporters", "Fighters"),
        (SIXTH, "Squad: Sergeant [Sword, Boots], 3x Guard [Rifle], Guard"),
    ],
)
def test_what_convert_writes_reads_back_the_same(run, sixth, lines, to):
    written = run("convert", "list.txt", "--to", to, text=listing(*lines)).out
    back, original = read_list(written.encode()), army(*lines)
    if to == "markdown":  # which has no empty lines in its notes
        original = army(*(line for line in lines if line != "Notes:"))
    assert (back.choices, back.force, back.remarks) == (original.choices, original.force, ())


def test_markdown_carries_every_choice_as_text():
    text = exports.as_markdown(army(SST, "Name: *A*", '2x Trooper "<b>": Flamer, no Pistol # first [in]'))
    assert "## \\*A\\*" in text
    assert "- **2× Trooper “\\<b\\>”**: Flamer · first \\[in\\]" in text


@pytest.mark.parametrize(
    ("title", "name"),
    [('../a/b\r\n"c', "a-b-c.pdf"), ("???", "roster.pdf"), ("CON", "CON-roster.pdf"), ("Я" * 200, "Я" * 60 + ".pdf")],
)
def test_any_title_makes_a_file_name(title, name):
    assert exports.file_name(title, ".pdf") == name


def test_the_sixth_game_validates(sixth):
    assert codes(army(SIXTH, "Squad", "Mortar").force) == ["too-many"]


PIECES = [
    "Game: ",
    SST,
    SC,
    "\n",
    "Trooper",
    "Marine",
    ":",
    ",",
    "[",
    "]",
    '"',
    "#",
    "3x ",
    "-",
    "(",
    " figures)",
    "9" * 30,
]
PIECES += ["Limit: ", "Side: ", "Scenario: ", "no ", "Pistol", "1e9", "²", "٣", "{", "<", "\x00", " ", "."]


@settings(max_examples=500)
@given(st.one_of(st.binary(), st.lists(st.sampled_from(PIECES)).map(lambda p: listing(SST, "".join(p)).encode())))
def test_any_text_ends_in_a_force_or_a_refusal(data):
    try:
        result = read_list(data)
    except InputError as error:
        assert len(str(error)) > 15
    else:
        assert read_list(exports.as_text(result).encode()).force == result.force
