from dataclasses import replace
from decimal import Decimal

import pytest

from armybuilder.printing.output import pdf_of
from armybuilder.printing.paper.job import Options
from armybuilder.printing.paper.sheets.roster_tables import armoury_of, sections_of
from armybuilder.printing.plan import plan
from armybuilder.printing.subjects import Subject, roster_subject
from catalog.content.importer import import_content
from catalog.rules.force import Detachment, Force, ForceUnit, Pick, Profile, Stat
from catalog.rules.game_parts import Rule
from catalog.rules.themes import THEMES
from tests.community import small_game
from tests.community.loading import load_game
from tests.helpers import SC, TI, army
from tests.pdfs import assert_legible, in_order, pages_of, printed, text_of
from tests.sixth_game import SIXTH, sixth_game

pytestmark = [pytest.mark.django_db, pytest.mark.database_free]


def profile(name, heading="Unit", **stats):
    return Profile(name, tuple(Stat(*stat) for stat in stats.items()), heading)


HARPOON = profile(
    "Harpoon", "Weapon", Range='12"', Hits="2", Harm="D3", Ability="Drags its prey two paces nearer. " * 9
)
CREW = ForceUnit(
    "Punt Crew",
    figures=4,
    cost=Decimal(40),
    role="Boats",
    detachment="Fleet",
    picks=(
        Pick("Skipper", picks=(Pick("Harpoon", picks=(Pick("Barbs"),)), Pick("Lamp")), is_model=True),
        Pick("Poler", 3, is_model=True),
    ),
    profiles=(profile("Skipper", M='5"', W="3", Luck="2"), profile("Poler", M='5"', W="1", Luck="4")),
    weapons=(HARPOON,),
    rules=(Rule("Sinks", "Roll a die for each passenger."),),
)
BARGE = ForceUnit(
    "Barge",
    count=2,
    cost=Decimal(75),
    role="Boats",
    detachment="Convoy",
    profiles=(profile("Barge", M='3"', W="12", Luck="1"),),
    rules=(Rule("Sinks", "Leave a wreck."),),
)
SETTINGS = (
    ForceUnit("Show/Hide Options", is_unit=False, picks=(Pick("Old boats are visible"),), detachment="Fleet"),
    ForceUnit("Banner", is_unit=False, detachment="Fleet"),
    ForceUnit("Tide", is_unit=False, picks=(Pick("Ebb"),), detachment="Fleet"),
)
FORCES = (Detachment("Fleet"), Detachment("Convoy", depth=1))
FLEET = Force("Fleet", "fen", "Fen", "1", (*SETTINGS, CREW, BARGE), currency="pts", checked=False, forces=FORCES)


def sheet_of(kind="roster", force=FLEET, **options):
    return plan(kind, Subject((force,)), Options(**options)).parts[0]


def boxes(entry):
    runs = ((strip.label, run) for strip in entry.strips for _, own in strip.tracks for run in own)
    return [(label, " ".join(run.labels)) for label, run in runs]


def test_units_stand_under_their_forces_and_headings_with_subtotals():
    fleet, convoy = sections_of(sheet_of(), 186)
    assert (fleet.subtotal, convoy.subtotal) == ("190 pts", "150 pts")
    assert [(table.heading, table.subtotal) for table in fleet.tables] == [("Boats", "40 pts")]
    assert fleet.tables[0].columns == convoy.tables[0].columns
    assert [(row.unit.name, row.loadout) for row in fleet.settings] == [("Tide", "Ebb")]


def test_every_member_of_a_squad_has_boxes_from_the_chosen_column():
    def crew(**options):
        return boxes(sections_of(sheet_of(**options), 186)[0].tables[0].entries[0])

    assert crew() == [("#1.1 Skipper", "3 2 1"), ("#1", "2 3 4")]
    assert crew(wounds="Luck")[:3] == [("#1.1 Skipper", "2 1"), ("#1.2 Poler", "4 3 2 1"), ("#1.3", "4 3 2 1")]


def test_an_authored_games_units_share_one_table():
    (section,) = sections_of(sheet_of(force=army(TI, "Scout", "Dreadnought").force), 186)
    (table,) = section.tables
    assert [column.name for column in table.columns] == ["Battle", "Move", "Capacity", "Sustain Damage"]
    assert [stat.value for stat, _ in table.entries[1].own_line.cells] == ["2@5", "1", "-", "1"]


def test_nested_picks_are_told_in_words():
    assert sheet_of().rows[1].loadout == "3× Poler\nSkipper: Harpoon with Barbs; Lamp"


def test_two_rules_of_one_name_are_told_apart():
    raft = replace(BARGE, name="Raft")
    sheet = sheet_of(force=replace(FLEET, units=(CREW, BARGE, raft)))
    assert [rule.name for rule in sheet.glossary] == ["Sinks (Barge)", "Sinks (Punt Crew)"]
    assert [row.rule_names for row in sheet.rows] == [("Sinks",), ("Sinks",), ("Sinks (Barge)",)]


def test_a_weapons_long_ability_stays_with_it():
    (table,) = armoury_of(sheet_of(), 186)
    assert [column.name for column in table.columns] == ["Range", "Hits", "Harm"]
    assert table.lines[0].rest.startswith("Ability: Drags its prey")


def test_it_leaves_rules_and_weapons_to_the_datasheets_only_where_they_all_come_along():
    in_a_pack = sheet_of("pack")
    assert (in_a_pack.glossary, in_a_pack.armoury) == ((), ())
    assert sheet_of("pack", parts=("roster", "tokens")) == sheet_of("pack", only=("Barge",)) == sheet_of()


def test_it_says_which_figures_a_scenario_has_changed():
    text = text_of(printed("roster", army(SC, "Scenario: Annihilation!", "Marine")))
    assert "Changedstats:Astatinaframe(DM" in text and "40was20" in text


@pytest.mark.parametrize("theme", THEMES)
def test_it_is_legible_in_every_theme_whatever_it_holds(theme):
    wide = profile("Leviathan", **{f"Measurement {n}": "2D6+10" for n in range(24)}, W="45")
    odd = ForceUnit("Жук" * 26, nickname="W" * 80, cost=Decimal(999_999), role="Great " * 30, profiles=(wide,))
    force = replace(FLEET, name="The Most Worshipful Company of Watermen and Lightermen", units=(CREW, BARGE, odd))
    pages = pages_of(pdf_of(plan("roster", Subject((force,)), Options(theme=theme, ink_saver=theme == "fantasy"))))
    for page in pages:
        assert_legible(page, 8)
        assert min(char["size"] for char in page.chars) >= 6.99
    text = "".join(page.text for page in pages)
    assert text.count("2D6+10") == 24
    assert all(in_order(words, text) for words in (force.name, odd.name, odd.nickname, odd.role, "Leave a wreck."))


def test_a_model_with_nothing_to_count_has_one_box():
    (section,) = sections_of(sheet_of(force=army(TI, "2x Scout").force), 186)
    assert boxes(section.tables[0].entries[0]) == [("#1", " "), ("#2", " ")]


def test_a_units_stat_lines_stay_on_its_page_and_each_on_one_line():
    def beast(n):
        states = {"whole": "9", "hurt": "8", "dying": "7"}
        stats = {state: dict.fromkeys("ABCDEFGHI", value) for state, value in states.items()}
        lines = tuple(profile(f"Great Marsh Wyrm {n} when {state}", **stats[state]) for state in states)
        return ForceUnit(f"Beast {n}:", cost=Decimal(5), profiles=lines)

    force = replace(FLEET, units=tuple(map(beast, range(16))), forces=())
    pages = pages_of(pdf_of(plan("roster", Subject((force,)), Options())))
    assert len(pages) == 2
    for n in range(16):
        (page,) = (page for page in pages if f"Beast{n}:" in page.text)
        assert f"Wyrm{n}whendying777777777#{n + 1}" in page.text
    for page in pages:
        assert len({round(char["top"]) for char in page.chars if char["text"] in "Gw"}) <= page.text.count("Great") + 4


def headings_of(listed):
    sheet = plan("roster", roster_subject(listed), Options()).parts[0]
    return [table.heading for section in sections_of(sheet, 186) for table in section.tables if table.heading]


def test_headings_come_in_their_authors_order():
    game = sixth_game()
    for keyword in game["keyword"]:
        keyword["is_heading"] = True
    import_content(game)
    assert headings_of(army(SIXTH, "Mob", "Warden", "Mortar")) == ["Engine", "Unique", "Units"]
    assert headings_of(army(SIXTH, "Mortar", "Mob", "Warden")) == ["Engine", "Unique", "Units"]


def test_a_community_games_headings_come_in_its_forces_order():
    game = load_game(small_game.FILES).slug
    assert headings_of(army(game, "Faction: Wardens", "Warden Squad", "Warden Captain")) == ["Commander", "Troops"]
