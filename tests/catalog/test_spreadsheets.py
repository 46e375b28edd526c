import datetime
from io import BytesIO
from pathlib import Path

import pytest
from openpyxl import load_workbook

from catalog.content.tables import read_content
from catalog.models import Game, Revision, Unit
from catalog.revisions import publish
from catalog.rules.errors import InputError
from catalog.spreadsheets.export import export_units
from catalog.spreadsheets.merge import import_units
from catalog.spreadsheets.reading import read_sheets
from tests.catalog.workbooks import workbook
from tests.helpers import GAMES, SC, army, change_unit, stat
from tests.sixth_game import SIXTH

pytestmark = [pytest.mark.django_db, pytest.mark.database_free]
CHANGE = ["Changed unit Marine: cost 13 → 15; AT 8 → 8.5"]


def changes(data, slug=SC, **options):
    data = data.encode() if isinstance(data, str) else data
    return [str(change) for change in import_units(Game.objects.get(slug=slug), data, remark=print, **options)]


@pytest.mark.parametrize("ending", ["csv", "xlsx"])
@pytest.mark.parametrize("slug", [*GAMES, SIXTH])
def test_export_then_import_changes_nothing(run, sixth, slug, ending):
    assert run("export_units", slug, "-o", f"out.{ending}").status == 0
    assert run("import_units", slug, f"out.{ending}").out == "No changes.\n"


def test_the_columns_are_as_published(run):
    run("export_units", SC, "-o", "out.csv")
    header, _, marine = Path("out.csv").read_text("utf-8-sig").splitlines()[:3]
    assert header == "Name,Faction,Cost,AT,DF,DM,HP,Move,Double Time,Keywords,Equipment,Abilities,Key"
    assert marine == "Marine,Terran,13,8,14,20,20,6,12,,C 14 Gauss Rifle; Stimpack,Assault!,marine"


@pytest.mark.parametrize(
    "data",
    [
        "Name,Cost,AT\nMarine,15,8.5",
        "```csv\nName,Cost,AT\nMarine,1.5E+01,8.5\n```\n",
        "name;COST;at\r\nMarine;15,0;8,5\r\n",
        "AT\tKey\tCost\n8.50\tmarine\t15 pts\n".encode("utf-16"),
        "\ufeffMy army, second go\n\n Name , Faction,Cost (pts),AT,\n,,,,\n marine , terran, 15.0 ,8.5,\n\n",
        'sep=;\nCafé units\nName;Points;AT;Move\nMarine;15;8.5;6"'.encode("cp1252"),
        workbook(Mine=[["Title"], [], [None, "Name", "Cost", "AT"], [None, "Marine", 15.0, 8.5]]),
    ],
    ids=range(7),
)
def test_files_as_people_save_them(data):
    assert changes(data, dry_run=True) == CHANGE and army(SC, "Marine").force.total == 13
    assert changes(data) == CHANGE and army(SC, "Marine").force.total == 15
    assert (Unit.objects.filter(game__slug=SC).count(), Revision.objects.filter(game__slug=SC).count()) == (39, 2)


def test_a_key_renames_and_a_new_row_adds():
    found = changes(
        "Name,Faction,Cost,Keywords,Equipment,Key\nGrunt,Terran,13,,Stimpack,marine\nRaynor,Terran,40,Unique,,\nNova,Terran,9,unique,,"
    )
    assert found[0].startswith("Changed unit Grunt: name Marine → Grunt") and found[1].startswith("Added unit Raynor")
    assert [army(SC, *lines).force.legal for lines in (["Raynor", "Nova"], ["2x Raynor"])] == [True, False]


def test_every_error_comes_at_once_and_nothing_changes():
    rows = [
        "Name,Faction,Cost,Equipment,Keywrods",
        "Ghost,Terran,99,,",
        "Marine,Teran,-1,Stimpak,",
        'Thor,Terran,"1,500",,',
        "Ghost,Terran,,,",
    ]
    with pytest.raises(InputError) as refused:
        changes("\n".join([*rows, "SCV,Terran,13,5,,extra"]))
    expected = [
        ("Row 1, column Keywrods", "no such column"),
        ("Row 3, column Faction", "Terran"),
        ("Row 3, column Cost", "negative"),
        ("Row 3, column Equipment", "Stimpack"),
        ("Row 4, column Cost", "ambiguous"),
        ("Row 5, column Cost", "blank"),
        ("Row 5, column Name", "row 2"),
        ("Row 6, column F", "no heading"),
    ]
    for problem, (place, cause) in zip(refused.value.problems, expected, strict=True):
        assert problem.startswith(place) and cause in problem
    assert Unit.objects.get(key="ghost").cost == 24


@pytest.mark.parametrize(
    ("cell", "message"), [(datetime.date(2026, 2, 1), "date"), ("=1+1", "no saved result"), ("#REF!", "error")]
)
def test_a_cell_that_the_spreadsheet_mangled_is_refused(cell, message):
    with pytest.raises(InputError, match=f"Units sheet, row 2, column AT: .*{message}"):
        changes(workbook(Units=[["Name", "AT"], ["Marine", cell]]))


@pytest.mark.parametrize("name", ["=1+1", "+a", "-b", "@c", "'=d", "'e", "007", "#REF!", "# 1"])
def test_exported_text_is_no_formula_and_comes_back(name):
    change_unit("marine", name=name, stats={"at": name})
    content = read_content(Game.objects.get(slug=SC))
    csv, xlsx = export_units(content, "csv"), export_units(content, "xlsx")
    assert csv.splitlines()[2][:1] not in b"=+-@"
    assert load_workbook(BytesIO(xlsx))["Units"]["A3"].data_type == "s"
    assert changes(csv) == changes(xlsx) == []


def test_a_whole_game_can_be_typed_into_the_template():
    game = Game.objects.create(slug="typed", title="Typed", currency="pts")
    publish(game)
    template = load_workbook(BytesIO(export_units(read_content(game), "xlsx")))
    headers = {sheet.title: [cell.value for cell in sheet[1]] for sheet in template}
    filled = workbook(
        Units=[["Move", *headers["Units"]], [8, "Knight", "Realm", 12, "Unique", "Lance", "Charge"]],
        Equipment=[[*headers["Equipment"], "Reach"], ["Lance", None, None, 2]],
        Abilities=[headers["Abilities"], ["Charge", "Hits hard."]],
    )
    changes(filled, "typed")
    force = army("typed", "2x Knight").force
    assert (force.total, force.faction.name, force.findings[0].code) == (24, "Realm", "unique")
    assert [stat(force.units[0], name).value for name in ("Move", "Reach")] == ["8", "2"]


def test_ten_thousand_rows_and_no_more():
    rows = "Name\n" + "".join(f"Unit {n}\n" for n in range(10_000))
    assert len(read_sheets(rows.encode())[0].rows) == 10_000
    with pytest.raises(InputError, match="10,000 rows"):
        read_sheets(f"{rows}One more\n".encode())


def test_every_sheet_of_units_is_read():
    sheets = {
        "Terran": [["Unit", "Cost"], ["Marine", 1]],
        "Zerg": [["Name", "Cost"], ["Drone", 2]],
        "Notes": [["Hello"]],
    }
    assert changes(workbook(**sheets)) == ["Changed unit Marine: cost 13 → 1", "Changed unit Drone: cost 5 → 2"]


def test_what_is_passed_over_is_named(run):
    result = run("import_units", SC, "list.txt", text="Name,Cost,Painted?\nMarine,15,yes\nTotal,15,")
    assert result.out == "Changed unit Marine: cost 13 → 15\n1 change made.\n"
    assert "column Painted?" in result.err and "row 3" in result.err


def test_likely_slips_are_remarked_on(run):
    done = run("import_units", SC, "list.txt", "--dry-run", text="Name,Faction,Cost,Range,Unique\nMarine,,13,9,yes")
    said = done.out + done.err
    assert all(part in said for part in ("a stat of weapons", "the Keywords column", "a second Marine"))
