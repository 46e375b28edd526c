"""What a game's presentation changes in a print: its usual parts and size, its tokens and its roster sheet."""

from dataclasses import replace
from decimal import Decimal

import pytest

from armybuilder.printing.forms import PrintForm
from armybuilder.printing.models import PrintPreferences
from armybuilder.printing.output import pdf_of
from armybuilder.printing.paper.sheets.roster_boxes import ranks_of
from armybuilder.printing.paper.tokens.faces import is_dark
from armybuilder.printing.paper.tokens.fitting import fit
from armybuilder.printing.plan import kinds_for
from armybuilder.printing.subjects import Subject
from catalog.rules.force import ForceUnit
from catalog.rules.game_parts import Rule
from tests.helpers import SC, imported, stored
from tests.pdfs import assert_legible, pages_of, text_of
from tests.printing.armies import host, job_for, line, pikes, reeve, stars
from tests.printing.print_page import sent

pytestmark = [pytest.mark.django_db, pytest.mark.database_free]


def pack(force, **options):
    return [part.title for part in job_for("pack", force, **options).parts]


def form_for(force, **data):
    subject = Subject((force,))
    return PrintForm({"kind": "pack", "paper": "a4", **data}, kinds_for(subject), {}, is_foreign=True, subject=subject)


@pytest.mark.parametrize(
    ("said", "parts"),
    [
        ({"style": "skirmish"}, ["Roster sheet", "Cards", "Tokens"]),
        ({"style": "army"}, ["Roster sheet", "Cards"]),
        ({"style": "regiments"}, ["Roster sheet", "Cards"]),
        ({"style": "army", "parts": ("tokens", "summary", "odds")}, ["Summary", "Tokens"]),
        ({"style": "army", "parts": ("odds",)}, ["Roster sheet", "Cards"]),
    ],
)
def test_the_usual_pack_suits_the_game(said, parts):
    assert pack(host(pikes(1), **said)) == parts


def test_a_players_own_parts_and_size_win():
    force = host(pikes(1), style="army", parts=("summary",), card_size="tarot")
    assert pack(force, parts=("cards", "tokens")) == ["Cards", "Tokens"]
    assert [job_for("cards", force, size=size).options.size for size in ("", "index")] == ["tarot", "index"]


def test_the_page_sends_every_part_when_all_are_ticked_though_the_usual_pack_has_fewer():
    every = ["summary", "roster", "cards", "tokens"]
    form = form_for(host(pikes(1), style="army"), parts=every)
    assert form.is_valid() and form.options().parts == tuple(every)


def test_joined_datasheets_are_offered_only_where_a_unit_has_a_leader():
    assert "joined" not in form_for(host(reeve(1), pikes(2))).fields
    form = form_for(host(reeve(1, joins=2), pikes(2)), parts=["cards"], joined="on")
    assert form.is_valid() and form.options().joined


def test_an_armys_tokens_are_light_with_a_colour_for_each_squad():
    force = host(reeve(1), pikes(2, models=3), pikes(3, models=3), style="army")
    tokens = [fit(counter) for counter in job_for("tokens", force).parts[0].counters]
    assert len(tokens) == 7 and len({token.colours for token in tokens}) == 3
    assert not any(is_dark(token, ink_saver=False) for token in tokens)
    for_units = job_for("tokens", force, unit_tokens=True).parts[0].counters
    assert [(each.name, each.number) for each in for_units] == [("Reeve", "1"), ("Pikes", "2"), ("Pikes", "3")]


@pytest.mark.parametrize(
    ("unit", "boxes"),
    [
        (pikes(1, models=12), [5, 5, 2]),
        (pikes(1, models=24), [10, 10, 4]),
        (pikes(1, models=6, wounds="3"), [15, 3]),
        (pikes(1, models=1, wounds="-"), [15, 15]),
        (reeve(1), []),
    ],
)
def test_a_regiment_has_its_boxes_in_ranks(unit, boxes):
    (row,) = job_for("roster", host(unit, style="regiments")).parts[0].rows
    assert [sum(map(len, rank)) for regiment in ranks_of(row, 93) for rank in regiment.ranks] == boxes


def test_a_roster_sheet_has_badges_and_extra_tracks_and_no_table_of_details():
    job = job_for("roster", host(reeve(1), pikes(2), style="regiments"))
    assert [table[0].heading for table in job.parts[0].armoury] == ["Missiles", "Blades"]
    text = text_of(pdf_of(job))
    assert all(words in text for words in ("ReeveWard5+", "W321Luck21", "Size:25x25", "#212345678910"))


def test_a_team_has_a_numbered_row_for_each_player_and_its_purchases_below():
    stats = (line("Runner", "stats", Pace="7", Skills="Dodge", Price="70"),)
    rules = (Rule("Dodge (Active)", "Roll again."),)
    runner = ForceUnit("Runner", count=2, cost=Decimal(70), profiles=stats, rules=rules)
    mascot = ForceUnit("Mascot", is_unit=False, cost=Decimal(25), role="Staff")
    force = host(mascot, runner, replace(runner, count=1, nickname="Swift"), style="team")
    (page,) = pages_of(pdf_of(job_for("roster", force)))
    assert_legible(page, 8)
    rows = "#NamePositionPaceSkillspts1Runner7Dodge702Runner7Dodge703SwiftRunner7Dodge70456Staff25ptsMascot25pts"
    assert rows in page.text


def test_an_imported_roster_lists_no_currency_that_is_0():
    force = replace(host(pikes(1)), checked=False, costs=(("pts", Decimal(60)), ("Favour", Decimal(0))))
    checking = job_for("roster", force).parts[0].checking
    assert "60 pts" in checking and "Favour" not in checking


def test_a_roster_remembers_joined_datasheets_while_no_leader_is_attached(client):
    path = imported(client, SC, "Marine")
    PrintPreferences.objects.create(roster=stored(path), options={"joined": True})
    sent(client, client.get(f"{path}print/"), "progress", kind="summary", ink_saver="on")
    assert PrintPreferences.objects.get().options == {"joined": True, "ink_saver": True, "size": "poker"}


def test_players_who_are_hired_together_have_a_row_each_and_one_price():
    [page] = pages_of(pdf_of(job_for("roster", host(stars(1), style="team"))))
    assert "1.1HobHirelings5Shove2501.2NobHirelings7Duck234" in page.text
    assert_legible(page, 4)


def test_a_setting_that_costs_a_further_currency_stands_above_the_units():
    creed = ForceUnit("Creed", is_unit=False, rules=(Rule("Zeal", "Onward."),), other_costs=(("Faith", Decimal(3)),))
    [page] = pages_of(pdf_of(job_for("roster", host(pikes(1), creed))))
    assert page.text.index("Creed:Zeal(3Faith)") < page.text.index("Pikes")


@pytest.mark.parametrize("kind", ["pack", "roster", "summary", "cards"])
def test_no_stat_line_is_dropped_whatever_its_columns(kind):
    lines = (
        line("Pikeman", "stats", M="41", W="1"),
        line("Reeve", "stats", "Hero", M="52", W="3", Grit="63"),
        line("Cart", "part", "Wagon", Hull="74", Load="85"),
    )
    first_page = pages_of(pdf_of(job_for(kind, host(pikes(1, profiles=lines)))))[0].text
    assert all(figure in first_page for figure in ("41", "52", "63", "74", "85"))


def test_a_hero_stands_in_the_table_of_the_followers_that_come_before_him():
    lines = (line("Pikeman", "stats", M="4"), line("Reeve", "stats", "Hero", M="5", Grit="6"))
    (row,) = job_for("pack", host(pikes(1, profiles=lines))).parts[0].rows
    assert [[stat.value for stat in each.stats] for each in row.profiles] == [["4", "-"], ["5", "6"]]
