"""How two rosters' units are matched, and what is said of each pair."""

from dataclasses import replace
from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from armybuilder.rosters.differences import differences
from armybuilder.rosters.matching import match_units
from catalog.rules.force import Detachment, Force, ForceUnit, Pick, Profile, Stat
from catalog.rules.game_parts import Rule

pytestmark = pytest.mark.database_free


def unit(name, *gear, cost=10, **more):
    picks = tuple(Pick(each) if isinstance(each, str) else each for each in gear)
    return ForceUnit(name, more.pop("key", name), cost=Decimal(cost), picks=picks, **more)


def force(*units, **more):
    total = sum(each.total for each in units)
    return Force("", "fen", "Fen", "1", units, **{"currency": "pts", "total": total, **more})


def changes(firsts, seconds, **more):
    found = differences(force(*firsts, **more), force(*seconds, **more))
    assert not found.added and not found.dropped
    return [(row.changes, row.first.only, row.second.only) for row in found.changed]


def test_order_and_stacking_are_no_difference():
    first = force(unit("Eel", "Net", "Hook", count=2), unit("Otter"))
    assert differences(first, force(unit("Otter"), unit("Eel", "Hook", "Net"), unit("Eel", "Net", "Hook"))).are_none


def test_added_dropped_and_more():
    found = differences(force(unit("Eel", count=3), unit("Otter")), force(unit("Heron", cost=25), unit("Eel", count=5)))
    rows = [*found.dropped, *found.added, *found.changed]
    assert [(row.unit.name, row.changes, row.gain) for row in rows] == [
        ("Otter", (), "−10"),
        ("Heron", (), "+25"),
        ("Eel", ("More",), "+20"),
    ]
    assert found.gain == "+35"


def test_each_unit_is_paired_with_the_one_most_like_it():
    firsts = [unit("Eel", "Net", "Hook", "Drum", line=1), unit("Eel", "Bow", "Cloak", line=2), unit("Eel", line=3)]
    seconds = [unit("Eel", line=1), unit("Eel", "Bow", "Boots", line=2), unit("Eel", "Net", "Hook", line=3)]
    assert changes(firsts, seconds) == [
        (("Equipped otherwise",), ("Drum",), ()),
        (("Equipped otherwise",), ("Cloak",), ("Boots",)),
    ]


def test_a_larger_squad_is_resized_and_not_equipped_otherwise():
    def squad(size, *gear):
        return unit("Squad", Pick("Eel", size, (Pick("Net", 2),), is_model=True), *gear, figures=size, cost=size)

    assert changes([squad(5)], [squad(10)]) == [(("Resized",), (), ())]
    assert changes([squad(5, "Drum")], [squad(10, "Drum", "Drum")]) == [
        (("Resized", "Equipped otherwise"), ("Drum",), ("2× Drum",))
    ]


def test_gear_that_another_model_carries():
    first = unit("Pair", Pick("Chief", picks=(Pick("Net"),)), "Scout")
    second = unit("Pair", "Chief", Pick("Scout", picks=(Pick("Net"),)))
    assert changes([first], [second]) == [(("Equipped otherwise",), ("Chief: Net",), ("Scout: Net",))]


def test_a_revision_renames_reprices_and_rewrites_a_unit():
    old = unit("Eel", profiles=(Profile("Eel", (Stat("M", "4"),)),), rules=(Rule("Slip", "Once."), Rule("Bite", "")))
    new = replace(old, name="Moray", cost=Decimal(12), rules=(Rule("Slip", "Twice."),))
    new = replace(new, profiles=(Profile("Moray", (Stat("M", "5"),)),), weapons=(Profile("Sting", ()),))
    assert changes([old], [new]) == [
        (
            ("Another price", "Other stats", "Other rules", "Renamed"),
            ("M 4", "Bite", "Eel"),
            ("M 5", "Sting", "Reworded: Slip", "Moray"),
        )
    ]


def test_a_leader_with_another_unit_or_in_another_force():
    hosts = [unit("Eels", line=1), unit("Otters", line=2)]
    first, second = (unit("Chief", joins=line, detachment=place) for line, place in ((1, "Van"), (2, "Rear")))
    assert changes([*hosts, first], [*hosts, second], forces=(Detachment("Van"), Detachment("Rear"))) == [
        (("Attached otherwise", "Moved"), ("Attached to Eels", "In Van"), ("Attached to Otters", "In Rear"))
    ]


def test_two_games_share_neither_keys_nor_prices():
    other = replace(force(unit("Tank", key="a", cost=90), currency="gold"), game="moor")
    found = differences(force(unit("Eel", key="a")), other)
    assert (len(found.dropped), len(found.added), found.gain) == (1, 1, "")


def test_very_many_lines_of_one_unit_are_still_all_paired():
    firsts, seconds = ([unit("Eel", f"{gear} {number}") for number in range(60)] for gear in ("Net", "Hook"))
    assert len(changes(firsts, seconds)) == 60


UNITS = st.lists(
    st.builds(unit, st.sampled_from("AB"), st.sampled_from("xyz"), cost=st.integers(1, 2), count=st.integers(1, 3))
)


@given(UNITS, UNITS)
def test_every_copy_of_every_unit_is_in_just_one_pair(firsts, seconds):
    def copies(units):
        return sorted((each.name, each.loadout, each.cost) for each in units if each for _ in range(each.count))

    pairs = match_units(firsts, seconds, by_key=True)
    assert copies(pair.first for pair in pairs) == copies(firsts)
    assert copies(pair.second for pair in pairs) == copies(seconds)
