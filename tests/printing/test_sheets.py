from collections import Counter
from dataclasses import replace
from io import BytesIO
from pathlib import Path

import pdfplumber
import pikepdf
import pytest
from lxml import html

from armybuilder.printing.output import pdf_of
from armybuilder.printing.paper.cards.faces import card_format
from armybuilder.printing.paper.cards.positions import arrange
from armybuilder.printing.paper.job import Options
from armybuilder.printing.plan import KINDS, plan
from armybuilder.printing.plan_game import mission_sheet
from armybuilder.printing.subjects import roster_subject
from catalog.registry import rules_for
from catalog.rules.choices import Choices
from tests.helpers import ANTS, GAMES, GRUNT, SC, SST, TI, army, bundled, change_unit, imported, listing
from tests.pdfs import MM, assert_legible, pages_of, printed, squeezed, text_of
from tests.printing.subjects import units_of
from tests.sixth_game import SIXTH

pytestmark = [pytest.mark.django_db, pytest.mark.database_free]
both_papers = pytest.mark.parametrize("paper", ["a4", "letter"])


def from_catalog(kind, game, paper="a4", **choices):
    """Letter goes with ink saver throughout this file, so that its tests share what has been laid out."""
    options = Options(paper, ink_saver=paper == "letter")
    return pdf_of(plan(kind, units_of(bundled(game), Choices(**choices)), options))


def titles(roster):
    return [part.title for part in plan("pack", roster_subject(roster), Options()).parts]


def bookmarks(pdf):
    with pikepdf.open(BytesIO(pdf)) as opened, opened.open_outline() as outline:
        return [item.title for item in outline.root]


@both_papers
@pytest.mark.parametrize("game", [SC, SST, ANTS])
def test_each_mission_is_one_whole_page(game, paper):
    pages = pages_of(from_catalog("mission", game, paper))
    for page, scenario in zip(pages, bundled(game).scenarios.values(), strict=True):
        assert_legible(page, 8)
        lines = "\n".join((scenario.name, scenario.setup, scenario.special_rules, scenario.victory)).splitlines()
        wanted = [*(line.removeprefix("- ") for line in lines), "Turn track", "Score", "revision 1"]
        assert [line for line in wanted if squeezed(line) not in page.text] == []


def test_the_map_is_to_scale():
    with pdfplumber.open(BytesIO(from_catalog("mission", SC, scenario="invasion"))) as pdf:
        outlined = [rect for rect in pdf.pages[0].rects if rect["stroke"] and rect["width"] * MM > 60]
        assert sorted({round(48 * rect["height"] / rect["width"], 1) for rect in outlined}) == [6, 15, 48]


def test_a_mission_lists_both_set_forces():
    text = text_of(printed("mission", army(ANTS, "Side: Ants")))
    assert "2×MechaAnt:Bounce" in text and "Spider:1model" in text


@both_papers
@pytest.mark.parametrize("game", GAMES)
def test_the_reference_is_two_pages_at_most(game, paper):
    pages = pages_of(from_catalog("reference", game, paper))
    assert len(pages) <= 2
    text = "".join(page.text for page in pages)
    assert "non-commercialfanaid" in text
    assert [section.name for section in bundled(game).sections if squeezed(section.name) not in text] == []
    for page in pages:
        assert_legible(page, 8)


@both_papers
@pytest.mark.parametrize(
    "lines",
    [
        [*(unit.name for unit in bundled(SC).units_of("zerg")), "23x Larva"],
        [unit.name for unit in bundled(SC).units_of("protoss") if unit.name != "Sentry"],
        [f'Larva "Grub number {n}"' for n in range(75)],
    ],
)
def test_a_300_point_roster_sheet_is_two_pages_at_most(lines, paper):
    roster = army(SC, "Limit: 300", *lines)
    pages = pages_of(printed("roster", roster, paper=paper))
    assert roster.force.legal and roster.force.total >= 298
    assert len(pages) <= 2
    assert f"#{roster.force.models}" in "".join(page.text for page in pages)
    for page in pages:
        assert_legible(page, 8)


def test_the_roster_sheet_warns_first_and_explains_each_rule_once():
    text = text_of(printed("roster", army(SC, "6x Marine", "Marauder")))
    assert text.index("Notlegal") < text.index("1ptsoverthelimit") < text.index("6×Marine")
    assert text.count("Insteadofattacking,itmayheal") == 1


def test_a_printout_names_its_revision():
    before = printed("cards", army(SC, "Marine"))
    change_unit("marine", cost=15)
    assert "revision1" in text_of(before) and "revision2" in text_of(printed("cards", army(SC, "Marine")))


def diameters(pdf):
    with pdfplumber.open(BytesIO(pdf)) as opened:
        curves = (curve for page in opened.pages for curve in page.curves)
        return {round(c["width"] * MM, 1) for c in curves if abs(c["width"] - c["height"]) < 0.1}


def test_tokens_and_templates_are_true_size():
    pdf = printed("tokens", army(SC, "2x Zealot", "High Templar"))
    assert {25, 101.6} <= diameters(pdf)
    assert "Zealot1Zealot2HighTemplar3PsionicStorm" in text_of(pdf) and "Explode" not in text_of(pdf)
    assert "AssaultDrone2.3" in text_of(printed("tokens", army(GRUNT, "Control Unit", "Assault Drone (3 figures)")))
    assert "KingTanker" in text_of(printed("tokens", army(SST, "Scenario: The Beast's Lair")))


def test_two_sides_with_one_set_force_get_tokens_of_two_colours():
    subject = units_of(bundled(SST), Choices(scenario="deathmatch"))
    (sheet,) = plan("tokens", subject, Options()).parts
    assert list(Counter(token.faction.colour for token in sheet.counters if token.faction).values()) == [8, 8]


def test_a_bare_scenario_still_has_two_players_and_its_rule():
    ruleset = bundled(SC)
    scenario = ruleset.scenarios["annihilation"]
    sheet = mission_sheet(
        rules_for(ruleset).scenarios, replace(scenario, special_rules="", features=scenario.features[:1])
    )
    assert (sheet.players, sheet.special_rules) == (("Player A", "Player B"), scenario.card_rule)


def test_the_odds_table(run):
    Path("enemy.txt").write_text(listing(SC, "Zealot"))
    run("print", "odds", "list.txt", "--against", "enemy.txt", "-o", "out.pdf", text=listing(SC, "Marine", "Medivac"))
    text = text_of(Path("out.pdf").read_bytes())
    assert "Zealot(14)675%1150%" in text and "leaveout" in text and "Medivac" not in text
    run("print", "odds", "list.txt", "--against", "terran", "-o", "out.pdf", text=listing(SC, "Larva"))
    assert "SiegeTank(20)205%–nohit" in text_of(Path("out.pdf").read_bytes())


def test_alike_odds_share_a_row_or_a_column():
    (sheet,) = plan("odds", roster_subject(army(SC, "Marine", "Siege Tank", "Marauder")), Options()).parts
    (table,) = sheet.tables
    assert table.attackers == ("Marine (8), Marauder (8)", "Siege Tank (11)")
    assert ("Marauder, Marine, Thor", "14", (("6", "75%"), ("10", "55%"), ("3", "90%"), ("7", "70%"))) in table.rows
    assert "Zealot" in [name for name, _, _ in table.rows]  # as hard to hit in the open, but not in cover


def test_a_pack_holds_what_applies(sixth):
    common = ["Roster sheet", "Cards", "Rules reference", "Tokens"]
    assert titles(army(TI, "Scout")) == common
    assert bookmarks(printed("pack", army(SC, "Marine"))) == [*common[:2], "Standard Game", *common[2:], "Odds"]
    assert "Night March" in titles(army(SIXTH, "Scenario: Night March", "Squad"))


def test_one_sides_pack_is_a_whole_print_and_play():
    assert titles(army(ANTS, "Side: Spider"))[:3] == ["Roster sheet", "Roster sheet", "Cards"]
    text = text_of(printed("pack", army(ANTS, "Side: Spider"), parts=("roster", "tokens", "odds")))
    assert "CyberSpider1MechaAnt·Clamp1MechaAnt·Bounce2MechaAnt·Bounce3AntSprawl4" in text
    assert "At2:Oneattackaround" in text and "15/36" in text and "10/36" in text


def test_a_scenario_chosen_on_the_games_print_page_has_all_that_both_players_need(client):
    (form,) = html.fromstring(client.get(f"/games/{SST}/print/?scenario=under-siege").text).xpath("//form[@id='print']")
    assert (form.fields["scenario"], form.inputs["scenario"].value_options[:2]) == ("Under Siege", ["", "Deathmatch"])
    job = plan("pack", units_of(bundled(SST), Choices(scenario="under-siege")), Options())
    assert [part.title for part in job.parts[:3]] == ["Roster sheet", "Roster sheet", "Cards"]
    tokens = next(part for part in job.parts if part.title == "Tokens").counters
    models = Counter(token.faction.colour for token in tokens if token.faction)
    assert list(models.values()) == [19, 19]
    assert sum(int(stamp[1:]) if stamp[0] == "×" else 1 for _, stamp in job.parts[2].copies) == 38


def test_a_two_player_pack_is_named_for_its_scenario():
    assert plan("pack", units_of(bundled(ANTS), Choices()), Options()).title == "MechaAnts vs CyberSpider"
    assert plan("pack", units_of(bundled(SST), Choices(scenario="deathmatch")), Options()).title == "Deathmatch"


def test_rosters_of_one_name_are_told_apart_as_enemies(client):
    path, _, _ = (imported(client, SC, "Marine") for _ in range(3))
    labels = [label for _, label in client.get(f"{path}print/").context["order"].form.fields["against"].choices]
    assert len(set(labels)) == len(labels) == 7


def test_duplex_cards_start_on_a_fresh_sheet():
    pages = pages_of(printed("pack", army(SC, "Marine"), backs=True))
    assert pages[1].text == "" and "Marine" in pages[2].text and pages[3].text.startswith("Terran")


def test_in_duplex_nothing_prints_behind_tokens():
    pages = pages_of(printed("tokens", army(SC, "70x Larva"), backs=True))
    assert ["Larva" in page.text for page in pages] == [True, False, True]


def test_a_datasheets_second_part_never_comes_before_its_first():
    fmt = card_format("sheet", "a4", "")
    pages = arrange([100, fmt.height, 50, 60], fmt, Options(), continuing={2})
    assert [[place for place, _ in page.slots] for page in pages] == [[0, 3], [1], [2]]


@pytest.mark.parametrize("game", [SST, GRUNT, ANTS, TI])
@pytest.mark.parametrize("kind", KINDS)
def test_every_kind_prints_or_says_why_not(run, game, kind):
    result = run("print", kind, "--game", game, "--ink-saver", "--paper", "letter", "-o", "out.pdf")
    lacks_it = {"odds": game != ANTS, "mission": game in (GRUNT, TI), "reference-cards": True}
    if lacks_it.get(kind):
        assert result.status == 2 and "no " in result.err and not Path("out.pdf").exists()
    else:
        pages = pages_of(Path("out.pdf").read_bytes())
        assert all(squeezed(bundled(game).title) in page.text and page.size == (215.9, 279.4) for page in pages)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["-o", "out.pdf"], "either"),
        (["list.txt", "-o", "nowhere/out.pdf"], "folder does not exist"),
        (["list.txt", "-o", "list.txt"], "the list itself"),
        (["--game", SC, "--faction", "Teran", "-o", "out.pdf"], "Terran"),
        (["list.txt", "-o", "out.pdf"], "empty"),
    ],
)
def test_print_refuses_clearly(run, arguments, message):
    result = run("print", "cards", *arguments, text=listing(SC))
    assert result.status == 2 and message in result.err
