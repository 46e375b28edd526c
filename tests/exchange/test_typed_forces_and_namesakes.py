"""What a typed list for a community game leaves to be worked out: its kind of force, and which namesake it means."""

import pytest

from armybuilder.exchange.text_reading import Reading
from catalog.engines.community.lists.exchange import CommunityExchange
from catalog.lists.text_layout import split
from tests.community import builders as b
from tests.community.rosters import rules_with

pytestmark = pytest.mark.database_free


def reading(text, lenient=False):
    forces = (
        b.force("Small", b.most(995, "roster", field="pts")),
        b.force("Allies"),
        b.force("Large", b.least(1000, "roster", field="pts")),
    )
    game = b.system_file("Game", b.currency("pts"), b.category("Rank"), b.category("Officer"), *forces)
    plain = b.model("Sergeant", b.cost(10), b.entry("Sword"), id="plain")
    leader = b.model("Sergeant", b.cost(11), b.entry("Sword", id="his-sword"), b.entry("Leader"), id="in-charge")
    units = plain, leader, b.model("Drummer", b.association("Leads", "plain"))
    rules = rules_with(system=b.system_of([game, b.catalogue_file("Side", "game", *units)]))
    return Reading(rules, CommunityExchange(rules).line_reader(), split(f"Faction: Side\n{text}"), lenient=lenient)


@pytest.mark.parametrize(
    ("lines", "force"),
    [("", "small"), ("Limit: 750", "small"), ("Limit: 2000", "large"), ("Limit: 2000\nForce: Small", "small")],
)
def test_a_list_that_names_no_force_gets_one_that_holds_its_limit(lines, force):
    assert [each.key for each in reading(f"{lines}\nSergeant").choices.forces] == [force]


@pytest.mark.parametrize(
    ("line", "key"), [("Sergeant: Sword", "plain"), ("Sergeant: Sword, Leader", "in-charge"), ("Sergeant", "plain")]
)
def test_of_namesakes_the_one_with_the_options_named_is_meant(line, key):
    assert [each.key for each in reading(line).choices.selections] == [key]


@pytest.mark.parametrize(
    ("text", "doubted"),
    [("Sergeant\nDrummer\nJoins: Sargeant\nDrummer", [4]), ("Sergeant\nDrummer\nDrumer\nJoins: Sergeant", [4, 5])],
)
def test_a_doubtful_attachment_is_told_on_its_own_line_and_joins_nobody(text, doubted):
    found = reading(text, lenient=True)
    assert [each.number for each in found.outcomes if each.doubts] == doubted
    assert (found.is_whole, any(each.joins for each in found.choices.selections)) == (True, False)
