from dataclasses import replace

import pytest

from armybuilder.printing.output import pdf_of
from catalog.rules.errors import InputError
from catalog.rules.force import ForceUnit, Pick
from tests.helpers import SC, army, listing
from tests.pdfs import assert_legible, pages_of, printed, squeezed, text_of
from tests.printing.armies import PIKE, SLING, host, job_for, line, pikes, reeve

pytestmark = [pytest.mark.django_db, pytest.mark.database_free]


def summary_of(*units):
    return job_for("summary", host(*units)).parts[0]


def legible_pages(*units):
    pages = pages_of(pdf_of(job_for("summary", host(*units))))
    for page in pages:
        assert_legible(page, 8)
        assert min(char["size"] for char in page.chars) >= 6.99
    return pages


def test_alike_units_stand_once_and_a_leader_with_its_unit():
    sheet = summary_of(reeve(1, joins=3), pikes(2), pikes(3), pikes(4, nickname="Eels"))
    assert [[unit.name for unit in group] for group in sheet.groups] == [["2× Pikes"], ["Reeve", "Pikes"]]
    assert sheet.groups[0][0].facts == "“Eels” · Each: 10 models, 60 pts"


def test_a_leader_whose_unit_has_gone_stands_alone():
    assert [len(group) for group in summary_of(reeve(1, joins=9), pikes(2)).groups] == [1, 1]


def test_it_tells_models_and_wounds_as_the_player_corrected_them():
    ((unit,),) = summary_of(pikes(1, models=4, wounds_each=3)).groups
    assert unit.facts == "4 models, 12 wounds, 60 pts"


def test_weapons_are_counted_their_prose_is_a_footnote_and_rules_are_named_once():
    sheet = summary_of(pikes(1), pikes(2, models=5))
    unit = sheet.groups[0][0]
    assert [weapon.name for weapon in unit.weapons] == ["10× Sling", "10× Pike\xa0†"]
    assert [note.text for note in sheet.footnotes] == [PIKE.stats[-1].value]
    assert (unit.rule_names, unit.details) == (("Steady",), ("Size: 25x25",))


def test_gear_with_no_stats_is_named_before_the_rules():
    picks = (Pick("Pikeman", 10, (Pick("Pike"), Pick("Shield")), is_model=True), Pick("Drummer"))
    ((unit,),) = summary_of(pikes(1, picks=picks)).groups
    assert unit.rule_names == ("10× Shield", "Drummer", "Steady")


def test_where_the_game_gives_no_order_ranged_weapons_come_first():
    ((unit,),) = summary_of(pikes(1, weapons=(replace(PIKE, use=""), replace(SLING, use="")))).groups
    assert unit.weapons[0].name == "10× Sling"


def test_a_large_army_fits_one_page_with_its_badges_and_settings():
    tide = ForceUnit("Tide", is_unit=False, picks=(Pick("Ebb"),))
    (page,) = legible_pages(tide, reeve(1), *(pikes(n, name=f"Company {n}") for n in range(2, 22)))
    assert all(words in page.text for words in ("Tide:Ebb", "Ward", 'Reeve5"325+', 'Sling18"4+1Lobbed'))
    assert page.text.count("Company") == 20


def test_a_huge_army_flows_on_and_loses_nothing():
    arsenal = tuple(line(f"Dart {n}.", "weapon", Range='6"', Harm="1") for n in range(150))
    wide = line("Hulk", "stats", **{f"Measure {n}": "2D6+10" for n in range(30)})
    units = (
        pikes(1, weapons=arsenal),
        pikes(2, profiles=(wide,)),
        *(pikes(n, name=f"Band {n}.") for n in range(3, 40)),
    )
    pages = legible_pages(*units)
    text = "".join(page.text for page in pages)
    assert len(pages) > 2 and text.count("2D6+10") == 30
    assert all(squeezed(each.name) in text for each in (*units, *arsenal))


def test_an_authored_games_summary_has_the_figures_that_a_scenario_changed():
    text = text_of(printed("summary", army(SC, "Scenario: Annihilation!", "3x Marine")))
    assert all(words in text for words in ("3×Marine", "40was20", 'C14GaussRifle24"', "Stimpack"))


def test_an_empty_roster_has_no_summary():
    with pytest.raises(InputError, match="empty"):
        summary_of()


def test_the_api_prints_it(client):
    answer = client.post("/api/v1/print?kind=summary", listing(SC, "Marine"), content_type="text/plain")
    assert "C14GaussRifle" in text_of(answer.content)
