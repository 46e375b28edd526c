"""A whole game in one workbook: out and back, typed by hand, and mistyped."""

from io import BytesIO

import pytest
from django.contrib.auth.models import Permission
from django.core.files.uploadedfile import SimpleUploadedFile
from openpyxl import load_workbook

from armybuilder.accounts.models import User
from catalog.models import Game
from catalog.rules.errors import InputError
from catalog.spreadsheets.export import export_units
from catalog.spreadsheets.merge import import_units
from tests.catalog.workbooks import assert_copy_is_whole, content_of, imported, workbook
from tests.helpers import GAMES, SC, army, stat, words
from tests.sixth_game import SIXTH

pytestmark = pytest.mark.django_db
IMPORT_PAGE = "/admin/catalog/game/import/"
FEN = {
    "game": [["setting", "value"], ["Title", "Fen Raiders"], ["currency ", "eels"], ["usual limit", "100, 200"]],
    "Stat columns": [["Name", "For weapons", "Totaled"], ["Pace"], ["Fame", None, "X"], ["Reach", True]],
    "UNITS": [
        ["Unit", "Faction", "Eels", "Figures", "cost per figure", "Groups", "Pace", "Fame", "Keywords"],
        ["Chief", "Reed", 20, None, None, "Finery", 5, 3, "Chief"],
        ["Wader", "Reed", None, "2-6", "4 eels", "arms", 4, 1],
        ["Wader", "Mire", 0, "2 or more", 5, "Arms", 3, 1],
        ["Heron", "Reed, Mire", 30],
    ],
    "Groups": [["Name", "Min", "Max"], ["Arms", 0, "any"], ["Finery", None, 2]],
    "Equipment": [["Name", "Text"], ["Net", "Tangles."]],
    "Option": [
        ["Name", "Group", "Cost", "per figure", "Reach", "When"],
        ["Spear", "Arms", 2, "Y", 2],
        ["Net", "Arms", 1, "TRUE", None, "If the unit has a Spear and the roster has unit Chief"],
        ["Spear", "Finery", 1],
    ],
    "Limits": [
        ["Counting", "At least", "at most", "Unit", "Option", "For every", "When", "Notes"],
        ["Models", 1, 12, None, None, None, None, "from page 4"],
        ["eels", None, "40 %", "Herons"],
        ["Fame", None, 20],
        [None, None, 2, None, "spear", None, "faction is not Mire"],
        [None, None, 2, None, "Spear (Arms)"],
        [None, None, 2, "Wader (Reed)", None, "1 keyword Chief"],
    ],
    "Effects": [
        ["Change", "Stat", "Value", "When"],
        ["add", "pace", "−1", "unit has Spear and Net"],
        ["MULTIPLY", "Cost", "0,5", "unit is Heron; roster is Mire"],
    ],
}


@pytest.mark.parametrize("slug", [*GAMES, SIXTH])
def test_a_workbook_holds_all_of_a_game_but_its_scenarios(sixth, slug):
    assert_copy_is_whole(slug)


def test_words_for_a_blank_make_no_faction_or_keyword_and_text_in_a_total_is_pointed_out():
    rows = [["Eel", "Any", 1], ["Frog", "all factions", 1], ["Newt", "–", 1], ["Toad", "Reed & Mire", 1]]
    rows.append(["Otter", "Reed", 1, None, None, None, 4, "5+", "-"])
    remarks = []
    imported(workbook(**FEN | {"UNITS": FEN["UNITS"] + rows}), remarks)
    content = content_of("fen-raiders")
    assert [row["name"] for row in content["faction"] + content["keyword"]] == ["Reed", "Mire", "Chief"]
    assert [(unit["faction"], unit["factions"]) for unit in content["unit"][4:8]] == [
        *[(None, [])] * 3,
        (None, ["reed", "mire"]),
    ]
    assert "Fame is totalled, and “5+” for Otter will count as 0." in remarks


def test_a_faction_that_is_really_called_any_is_found_however_it_is_typed():
    imported(workbook(**FEN | {"Factions": [["Name"], ["Any"]], "UNITS": [*FEN["UNITS"], ["Eel", "ANY", 1]]}))
    assert content_of("fen-raiders")["unit"][-1]["faction"] == "any"


def test_a_game_as_people_type_it():
    remarks = []
    found = imported(workbook(**FEN), remarks)
    assert [change.removeprefix("Added limit ") for change in found if "Added limit" in change] == [
        "At least 1 model.",
        "At most 12 models.",
        "At most 40% of the limit on Heron.",
        "At most 20 Fame.",
        "At most 2 Spear, if the roster is not Mire.",
        "At most 2 Spear. It means Spear (Arms).",
        "At most 2 Wader for every Chief. It means Wader (Reed).",
    ]
    content = content_of("fen-raiders")
    assert [limit["any_list"] for limit in content["limit"] if limit["option"]] == [True, False]
    assert [option["equipment"] for option in content["option"]] == [["spear"], ["net"], ["spear"]]
    force = army("fen-raiders", "Faction: Reed", "Chief: Spear", "Wader (3 figures): Spear, Net", "Heron").force
    assert (force.total, force.legal) == (21 + 3 * 7 + 30, True)
    assert [stat(force.units[1], name).value for name in ("Pace", "Reach")] == ["3", "2"]
    assert army("fen-raiders", "Faction: Mire", "Heron").force.total == 15
    assert len(remarks) == 1 and "Notes" in remarks[0]
    assert imported(workbook(**FEN)) == imported(export_units(content, "xlsx")) == []
    assert_copy_is_whole("fen-raiders")


def test_a_rule_with_no_key_is_known_by_what_it_says():
    imported(workbook(**FEN))
    remarks, limits = [], [["Counting", "At most"], ["models", 14]]
    found = imported(workbook(Game=FEN["game"], Limits=limits), remarks)
    assert found == ["Changed limit At most 14 models.: amount 12 → 14"]
    assert len(remarks) == 6 and "At most 20 Fame." in remarks[2]


def test_a_workbook_of_units_alone_keeps_the_rest():
    imported(workbook(**FEN))
    data = workbook(Units=[["Name", "Faction", "Cost"], ["Heron", None, 31], ["Wader", "Reed", 0]])
    found = import_units(Game.objects.get(slug="fen-raiders"), data, remark=print)
    assert list(map(str, found)) == ["Changed unit Heron: cost 30 → 31"]


def test_awkward_names_come_back():
    sheets = {
        "Game": FEN["game"],
        "Stat columns": [["Name", "For weapons"], ["Figures"], ["When"], ["When", "yes"], ["Group", "yes"]],
        "Units": [["Name", "Cost", "Figures", "Figures (not the stat)"], ["Salt; and Pepper", 1, 7, "1 to 3"]],
        "Groups": [["Name"], ["Arms"]],
        "Equipment": [["Name"], ["Net"]],
        "Options": [["Name", "Group", "Cost", "Equipment"], ["Net", "Arms", 1, "(none)"]],
        "Limits": [["At most", "Unit"], [1, "Salt; and Pepper"]],
        "Effects": [["Change", "Stat", "Value"], ["Set", "When (weapon)", "+1"]],
    }
    imported(workbook(**sheets))
    content = content_of("fen-raiders")
    unit, option = content["unit"][0], content["option"][0]
    assert (unit["stats"], unit["most_size"], option["equipment"]) == ({"figures": "7"}, 3, [])
    assert_copy_is_whole("fen-raiders")


def test_every_error_names_its_cell():
    mistyped = {
        "game": [*FEN["game"], ["Curency", "eels"], ["One faction a roster", "perhaps"]],
        "UNITS": [*FEN["UNITS"], ["Otter", "Reed", 5, "few"], ["Pike", "Reed", 5, "5-2"]],
        "Option": [*FEN["Option"], ["Sling", "Arms", 1, None, None, "unit has Speer"], ["Net", "Finery", -1]],
        "Limits": [*FEN["Limits"], ["modles", 1], ["models"], [None, 1, None, "Wader"], ["Pace", 3]],
        "Effects": [*FEN["Effects"], ["Add", "Pace", "lots"], ["Set", "Pase", 1, "on Tuesdays"]],
    }
    mistyped["Option"].append(["Spear ", "Armz", 1, None, 3])
    with pytest.raises(InputError) as refused:
        imported(workbook(**FEN | mistyped))
    expected = [
        ("Game sheet, row 5, column Setting", "Currency"),
        ("Game sheet, row 6, column Value", "yes or no"),
        ("Option sheet, row 6, column Cost", "negative"),
        ("Option sheet, row 7, column Group", "Arms"),
        ("Option sheet, row 7, column Reach", "row 2"),
        ("UNITS sheet, row 6, column Figures", "1 to 5"),
        ("Limits sheet, row 8, column Counting", "models"),
        ("Limits sheet, row 9, column at most", "needs a number"),
        ("Limits sheet, row 10, column Unit", "Wader (Reed) or Wader (Mire)"),
        ("Effects sheet, row 5, column Stat", "Pace"),
        ("Effects sheet, row 5, column When", "not a condition"),
        ("Option sheet, row 5, column When", "Spear"),
        ("UNITS sheet, row 7, column Figures", "above the most"),
        ("Limits sheet, row 11, column Counting", "not totalled"),
        ("Effects sheet, row 4, column Value", "Give a number"),
    ]
    for problem, (place, cause) in zip(refused.value.problems, expected, strict=True):
        assert problem.startswith(place) and cause in problem
    assert not Game.objects.filter(slug="fen-raiders").exists()


def test_the_template_explains_itself_and_its_examples_stay_out(boss):
    book, out = load_workbook(BytesIO(boss.get(f"{IMPORT_PAGE}?template").content)), BytesIO()
    assert book.active.title == "Read me" and book["Units"]["A2"].value == "e.g. Militia"
    assert all(cell.comment for cell in book["Limits"][1])
    lists = {rule.formula1 for rule in book["Options"].data_validations.dataValidation}
    assert {'"yes,no"', "'Option groups'!$A$2:$A$10001"} <= lists
    book.save(out)
    assert import_units(Game.objects.get(slug=SC), out.getvalue(), remark=print) == []
    with pytest.raises(InputError, match="row 2, column Value: give the game a title"):
        imported(out.getvalue())
    book["Game"]["B2"], book["Game"]["B7"], out = "Bare", "yes", BytesIO()
    book.save(out)
    assert imported(out.getvalue())[0] == "Added game Bare" and Game.objects.get(slug="bare").draft
    assert [table for table, rows in content_of("bare").items() if rows] == ["game"]


def test_another_games_workbook_leaves_the_title_and_slug():
    game, remarks = Game.objects.create(slug="mine", title="Mine"), []
    import_units(game, workbook(Game=[*FEN["game"], ["Slug", "fen"]]), remark=remarks.append)
    game.refresh_from_db()
    assert (game.slug, game.title, game.currency) == ("mine", "Mine", "eels") and "keeps its own" in remarks[0]


def test_an_author_may_add_a_game_and_not_change_anothers(client):
    author = User.objects.create_user("author", is_staff=True)
    author.user_permissions.add(Permission.objects.get(codename="add_game"))
    client.force_login(author, "django.contrib.auth.backends.ModelBackend")

    def said(**sheets):
        return words(client.post(IMPORT_PAGE, {"file": SimpleUploadedFile("a.xlsx", workbook(**sheets))}))

    assert "may not edit" in said(Game=[["Setting", "Value"], ["Slug", SC]])
    assert "no Game sheet" in said(Units=FEN["UNITS"])
    assert "Fen Raiders" in said(**FEN)
