"""Attaching a character to a unit where the data has no association for it."""

import json
from dataclasses import replace

import pytest

from armybuilder.exchange.lists import read_list
from catalog.rules.hosts import Hosts, hosts_for
from tests.community.barrow_kings import Barrow, pairs
from tests.helpers import force_at, stored

pytestmark = [pytest.mark.django_db, pytest.mark.database_free]
GUARD, ARCHERS = "Barrow Guard", "Bone Archers"


@pytest.fixture
def page(client):
    return Barrow(client, "king", "seer", "barrow-guard", "bone-archers", "chariot")


def test_the_units_that_its_rules_name_come_first_and_fellow_characters_last(page):
    page.open("King")
    assert page.words(f"joins-{page.line('King')}").startswith(
        "Attach to Bone Archers 5 models Units that its rules do not name Barrow Guard 5 models Chariot Seer"
    )
    assert hosts_for(replace(page.units("King")[0], may_lead=False), page.force) == Hosts()
    assert page.do("join", "Chariot", GUARD).status_code == 409


def test_it_changes_no_price_or_finding_though_a_condition_counts_attachments(page):
    before = page.force
    page.do("join", "King", GUARD)
    page.do("join", "Seer", GUARD)
    assert pairs(page.force) == [("King", GUARD), ("Seer", GUARD)]
    assert (page.force.total, page.force.findings) == (before.total, before.findings)
    assert "Led by King +70 Led by Seer +70" in page.words(f"line-{page.line(GUARD)}")


def test_a_pair_is_split_off_its_stacks_and_stays_one_of_each(page):
    page.tap("add king")
    page.tap("add chariot")
    page.do("join", "King", "Chariot")
    for name in ("King", "Chariot"):
        page.tap(f"add {name.lower()}")
        page.do("more", name)
        page.do("duplicate", name)
        assert [unit.count for unit in page.units(name) if unit.attachments] == [1]
        assert sum(unit.count for unit in page.units(name)) == 5
    assert pairs(page.force) == [("King", "Chariot")]


def test_nobody_both_leads_and_is_led(page):
    page.do("join", "Seer", "King")
    assert [page.do("join", "King", host).status_code for host in ("Seer", GUARD, "King")] == [409] * 3
    assert pairs(page.force) == [("Seer", "King")]


@pytest.mark.parametrize(
    ("kings", "seers", "found"),
    [("Seer", "Chariot", [("King", "Chariot"), ("Seer", "Chariot")]), ("Seer", "King", []), ("King", "King", [])],
)
def test_a_typed_chain_ends_at_its_unit_and_a_ring_attaches_nobody(page, kings, seers, found):
    lines = f"King\nJoins: {kings}\nSeer\nJoins: {seers}\nChariot"
    assert pairs(read_list(f"Game: lantern-war\nFaction: Barrow Kings\n{lines}").force) == found


def test_removing_the_unit_detaches_its_leader_and_undo_brings_both_back(page):
    page.do("join", "King", GUARD)
    page.do("remove", GUARD)
    assert "joins" not in json.dumps(stored(page.path).choices)
    page.tap("undo")
    assert pairs(page.force) == [("King", GUARD)]


def test_it_survives_a_copy_text_json_and_a_saved_roster(page, client):
    page.do("join", "King", ARCHERS)
    forces = [force_at(client.post(f"{page.path}copy/").url)]
    for ending, rebuild in (("txt", False), ("json", False), ("rosz", False), ("rosz", True)):
        forces.append(read_list(client.get(f"{page.path}list.{ending}").content, rebuild=rebuild).force)
    assert list(map(pairs, forces)) == [[("King", ARCHERS)]] * 5
    assert forces[-1].findings == page.force.findings


def test_taking_one_away_spares_the_unit_that_is_led(page):
    page.tap("add barrow-guard")
    page.tap(f"join {page.line('King')} {page.units(GUARD)[1].line}")
    assert page.tap(f"take barrow-guard {stored(page.path).choices['forces'][0]['line']}").status_code == 200
    assert (len(page.units(GUARD)), pairs(page.force)) == (1, [("King", GUARD)])
