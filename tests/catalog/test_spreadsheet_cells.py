"""Cells as spreadsheet programs save them, and what an import locks."""

import zipfile
from decimal import Decimal
from io import BytesIO

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from openpyxl import Workbook

from catalog.models import Game, Unit
from catalog.rules.errors import InputError
from catalog.spreadsheets.merge import import_units
from catalog.spreadsheets.number_formats import shown
from catalog.spreadsheets.reading import read_sheets
from tests.helpers import SC, change_unit

pytestmark = [pytest.mark.django_db, pytest.mark.database_free]


def imported(data, **options):
    remarks = []
    data = data.encode() if isinstance(data, str) else data
    import_units(Game.objects.get(slug=SC), data, remark=remarks.append, **options)
    return remarks


def unit(name):
    return Unit.objects.get(game__slug=SC, name=name)


def book(rows, merge=(), formats=None, swap=(b"", b"")):
    made, plain, out = Workbook(), BytesIO(), BytesIO()
    for row in rows:
        made.active.append(row)
    for area in merge:
        made.active.merge_cells(area)
    for cell, number_format in (formats or {}).items():
        made.active[cell].number_format = number_format
    made.save(plain)
    with zipfile.ZipFile(plain) as source, zipfile.ZipFile(out, "w") as target:
        for name in source.namelist():
            target.writestr(name, source.read(name).replace(*swap))
    return out.getvalue()


def test_a_guessed_encoding_is_named():
    rows = "Name,Faction,Cost\nŁucznik książęcy,Terran,7"
    assert imported(rows, dry_run=True) == []
    assert "Windows-1250" in imported(rows.encode("cp1250"))[0] and unit("Łucznik książęcy").cost == 7


def test_a_merged_cell_holds_for_all_that_it_covers():
    rows = [
        ["Name", "Faction", "Cost", "Fighting"],
        [None, None, None, "AT", "DF"],
        ["The swarm"],
        ["Biter", "Zerg", 4, 6],
        ["Spitter", None, 5, 7, 8],
        ["Drifter", None, 6],
    ]
    remarks = imported(book(rows, merge=["A1:A2", "B1:B2", "C1:C2", "D1:E1", "A3:E3", "B4:B5", "D4:E4"]))
    assert [unit(name).faction_id for name in ("Biter", "Spitter", "Drifter")] == [unit("Drone").faction_id] * 2 + [
        None
    ]
    assert unit("Biter").stats == {"at": "6", "df": "6"}
    assert len(remarks) == 1 and "row 3, “The swarm”" in remarks[0]


def test_escaped_characters_are_read():
    rows = [["Name", "Text"], ["Rally", "Stand._x000D_\nFight._x000A_Win _x005F_x0041_."]]
    assert read_sheets(book(rows))[0].rows[0][1][1] == "Stand.\nFight.\nWin _x0041_."


@pytest.mark.parametrize(
    ("number", "number_format", "text"),
    [
        ("4", '0"+"', "4+"),
        ("4", r"0\+", "4+"),
        ("6", '"D"General', "D6"),
        ("26", '0"D"0', "2D6"),
        ("40", '0"%"', "40%"),
        ("40", r"0\%", "40%"),
        ("0.125", "0%", "12.5%"),
        ("2", "+0;-0;0", "+2"),
        ("-2", "+0;[Red]-0;0", "-2"),
        ("-2", '0" mm"', "-2 mm"),
        ("0", '0;-0;"none"', "none"),
        ("2.25", '0.0" kg"', "2.3 kg"),
        ("2500", '0.0,"k"', "2.5k"),
        ("1.5", r"#\ ?/?", "1 1/2"),
        ("9", '[>6]"far";0', "far"),
        ("1200.25", "#,##0_);(#,##0)", "1200.25"),
    ],
)
def test_a_number_is_what_its_format_shows(number, number_format, text):
    assert shown(Decimal(number), number_format) == text


def test_a_stat_keeps_its_formats_text_and_a_cost_does_not():
    formats = {"B2": "[$€-407] #,##0.00", "C2": '0"+"', "D2": r"0\""}
    imported(book([["Name", "Cost", "AT", "Move"], ["Marine", 1250, 3, 7]], formats=formats))
    assert (unit("Marine").cost, unit("Marine").stats["at"], unit("Marine").stats["move"]) == (1250, "3+", "7")


def test_a_formula_whose_result_is_empty_is_a_blank():
    imported(book([["Name", "AT"], ["Marine", '=IF(1,"",2)']], swap=(b'<c r="B2"', b'<c r="B2" t="str"')))
    assert "at" not in unit("Marine").stats


def test_a_workbook_made_from_our_csv_loses_its_apostrophes():
    imported(book([["Name", "AT"], ["Marine", "'+2"]]))
    assert unit("Marine").stats["at"] == "+2"


@pytest.mark.parametrize("ending", ["csv", "xlsx"])
def test_our_csv_comes_back_from_a_program_that_opened_it_as_windows_1252(ending):
    rows = [["ï»¿Name", "Cost"], ["Å\uf181owca â€“ CittÃ\xa0", "3"], ["Épéiste", "4"]]
    imported(book(rows) if ending == "xlsx" else "\n".join(map(",".join, rows)))
    assert (unit("Łowca – Città").cost, unit("Épéiste").cost) == (3, 4)


def test_a_cost_may_be_saved_with_a_currency_sign():
    imported('Name,Cost\nMarine,"$2,100.00"\nGhost,"7,50 €"')
    assert (unit("Marine").cost, unit("Ghost").cost) == (2100, 7.5)


@pytest.mark.parametrize("rest", ["\nGhost,9,4\n", '\nGhost,9,4"\nSCV,3,2', ""])
def test_an_open_quote_is_an_error_where_it_opens(rest):
    with pytest.raises(InputError, match="Row 3, column C: the quote before “5”"):
        imported(f'Name,Cost,Move\nThor,50,4"\nMarine,12,"5{rest}')


def test_a_quoted_cell_may_hold_lines_and_commas():
    imported('Name,Cost,Notes\nMarine,12,"Cheap.\nFast, keen, and brave."\n"Night\nHawk",9,')
    assert (unit("Marine").cost, unit("Night Hawk").cost) == (12, 9)


@pytest.mark.parametrize("rows", ["Name,Worth\nMarine,1\nOutrider,8", "Name,Faction,Cost\nOutrider,Terran"])
def test_a_new_unit_needs_a_cost(rows):
    with pytest.raises(InputError, match=r"new units need a cost, and none is given for Outrider\."):
        imported(rows)


@pytest.mark.parametrize(
    "stat", ["04-Mar", "Mar-04", "04. Mrz", "3/4/2026", "03/04/26", "2026-03-04", "03:01:00 AM", "#DIV/0!", "Err:502"]
)
def test_a_stat_that_was_mangled_on_its_way_to_csv_is_refused(stat):
    with pytest.raises(InputError, match=r"Row 2, column AT: .*(date|error)"):
        imported(f"Name,AT\nMarine,{stat}")


@pytest.mark.parametrize(
    ("typed", "stored"),
    [*((text, text) for text in ("3/4", "6/12/18", "1-3", "2:1", "2 marks")), ("2 400", "2400"), ("2\xa0400", "2400")],
)
def test_other_stats_are_read(typed, stored):
    imported(f"Name,AT\nMarine,{typed}")
    assert unit("Marine").stats["at"] == stored


def test_a_dry_run_only_reads():
    with CaptureQueriesContext(connection) as queries:
        imported("Name,Cost\nMarine,12", dry_run=True)
    assert {query["sql"].split()[0] for query in queries} == {"SELECT"}
    assert not any("UPDATE" in query["sql"] for query in queries)


def test_rows_are_merged_outside_a_transaction_and_an_edit_made_meanwhile_stays():
    depths = [len(connection.atomic_blocks)]

    def edit_meanwhile(_):
        depths.append(len(connection.atomic_blocks))
        change_unit("ghost", cost=31)

    import_units(Game.objects.get(slug=SC), b"Name,Cost,Painted\nMarine,12,yes", remark=edit_meanwhile)
    assert depths == [depths[0]] * 2
    assert (unit("Marine").cost, unit("Ghost").cost) == (12, 31)
