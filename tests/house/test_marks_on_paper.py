"""House rules on cards and sheets."""

from dataclasses import replace

import pytest

from armybuilder.printing.output import pdf_of
from armybuilder.printing.paper.job import Options
from armybuilder.printing.plan import kinds_for, plan
from armybuilder.printing.plan_house_rules import house_rules_of
from armybuilder.printing.subjects import Subject, roster_subject
from catalog.house.changing import changed_unit
from catalog.house.dressing import Dresser
from catalog.house.shapes import Shape
from catalog.rules import presentation as use
from catalog.rules.force import Stat
from catalog.rules.house_lines import HouseLine, OwnRule, StatChange
from tests.house.marked import LUCK, house_army, plain_army, usual_figures
from tests.pdfs import assert_legible, cards_of, printed, squeezed, text_of
from tests.printing.armies import host, job_for, line, pikes, reeve

pytestmark = [pytest.mark.django_db, pytest.mark.database_free]
both_kinds = pytest.mark.parametrize("kind", ["authored", "community"])
LABELS = ("Houserule", "Houseunit", "FromBogBeasts")


def changed(unit, **house):
    return changed_unit(unit, HouseLine(**house), Dresser(host(unit), (), Shape))[0]


@both_kinds
def test_a_changed_card_has_the_usual_figures_and_its_twin_has_none(kind):
    army = house_army(kind)
    cards = cards_of(printed("cards", army, size="tarot", ink_saver=True))
    [twin] = [card.text for card in cards if "#2" in card.text]
    own = "".join(card.text for card in cards if "#1" in card.text)
    assert all(f"was{usual}" in own for usual in usual_figures(army))
    assert all(squeezed(said) in own for said in ("Axe (house rule)", f"Lucky (house rule): {LUCK}"))
    assert not any(said in twin for said in ("was", "Houserule", "Lucky"))
    assert [sum(label in card.text for card in cards) for label in LABELS] == [1, 1, 1]


@both_kinds
@pytest.mark.parametrize(("size", "theme", "letters"), [("poker", "fantasy", 60), ("index", "historical", 13)])
def test_long_values_and_titles_are_printed_whole(kind, size, theme, letters):
    value = "W" * letters
    force, title = house_army(kind, value).force, "From " + "Marsh" * 20
    units = tuple(replace(unit, house_mark=title) if unit.line == 901 else unit for unit in force.units)
    cards = cards_of(pdf_of(plan("cards", Subject((replace(force, units=units),)), Options(size=size, theme=theme))))
    for card in cards:
        assert_legible(card, 2)
    assert all(any(squeezed(said) in card.text for card in cards) for said in (value, title))


@both_kinds
def test_every_printout_says_that_there_are_house_rules_and_only_then(kind):
    subject = roster_subject(house_army(kind))
    assert all(plan(each, subject, Options()).caption.endswith("house rules") for each in kinds_for(subject))
    assert "house" not in plan("pack", roster_subject(plain_army("authored")), Options()).caption


@both_kinds
@pytest.mark.parametrize("sheet", ["roster", "summary"])
def test_a_sheet_says_which_house_rules_there_are(kind, sheet):
    army = house_army(kind)
    text, (wounds, _, cost) = text_of(printed(sheet, army)), usual_figures(army)
    said = (army.force.verdict, f"77, was {wounds}", f"55 pts, was {cost}", "Gains Axe and Lucky", *LABELS[1:])
    assert [each for each in said if squeezed(each) not in text] == []


@pytest.mark.parametrize("sheet", ["tokens", "odds"])
def test_tokens_and_odds_star_the_units_with_house_rules(sheet):
    text = text_of(printed(sheet, house_army("authored")))
    assert "Marine*" in text
    assert squeezed("* marks a unit with house rules") in text


def test_a_rule_that_every_unit_has_gained_stays_on_their_cards():
    units = [changed(replace(pikes(n), name=f"Pikes {n}"), rules=(OwnRule("Lucky", LUCK),)) for n in (1, 2, 3)]
    (deck,) = job_for("cards", host(*units)).parts
    holders = [card.unit.name for card in deck.cards if LUCK in [rule.text for rule in card.unit.rules]]
    assert holders == ["Pikes 1", "Pikes 2", "Pikes 3"]


@pytest.mark.parametrize(("kind", "style"), [("cards", ""), ("roster", ""), ("roster", use.TEAM), ("summary", "")])
def test_a_change_outlasts_the_merging_of_alike_lines_and_shows_in_a_badge(kind, style):
    lines = line("Pikeman", use.STATS, M="4"), line("Corporal", use.STATS, M="5"), line("Fifer", use.STATS, M="4")
    unit = replace(pikes(1), profiles=lines, badges=(Stat("Ward", "6+"),))
    unit = changed(unit, stats=(StatChange("Corporal", "M", "4"), StatChange("Pikeman", "Ward", "3+")))
    assert house_rules_of(host(unit))[0].text == "House rule · Corporal: M 4, was 5 · Ward 3+, was 6+"
    job = job_for(kind, host(unit, style=style))
    tables_alone = job.parts if kind == "cards" else (replace(job.parts[0], house_rules=()),)
    text = text_of(pdf_of(replace(job, parts=tables_alone)))
    assert "was5" in text
    assert "was6+" in text or "usually6+" in text


def test_a_joined_card_says_whose_house_rules_they_are():
    leader = changed(reeve(2, joins=1), rules=(OwnRule("Lucky", LUCK),))
    text = text_of(pdf_of(job_for("cards", host(pikes(1), leader), joined=True)))
    assert squeezed(f"{leader.name}: House rule") in text
    assert "Lucky(houserule)" in text


def test_the_sheets_set_up_does_not_stand_under_house_rules():
    text = text_of(printed("roster", house_army("community")))
    assert text.index("Houserules") < text.index("Theroster") < text.index("BattleSize")
