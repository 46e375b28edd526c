"""The .ros that we write, as other programs read it."""

from dataclasses import replace
from xml.etree.ElementTree import fromstring

import pytest

from catalog.engines.community.trees import Tree
from catalog.engines.community.writing import as_xml, saved_roster
from catalog.rules.choices import Selection
from tests.community import builders as b
from tests.community.rosters import afresh, start

pytestmark = pytest.mark.database_free


def written(tree):
    return fromstring(as_xml(saved_roster(tree, "Test")))


def test_each_selection_says_where_it_is_from():
    editor, army = start(b.model("Scout", b.group("Weapon", b.least(1), b.entry("Bow"))))
    editor.add(army, "scout")
    assert [each.get("from") for each in written(afresh(editor)).findall(".//{*}selection")] == ["entry", "group"]


def test_a_priced_force_has_no_costs_of_its_own_and_the_file_adds_up():
    editor, _ = start(b.force("Band", b.cost(200)), b.model("Scout", b.cost(10)))
    editor.add(editor.add_force("band", "side"), "scout")
    roster = written(afresh(editor))
    assert roster.findall(".//{*}force/{*}costs") == []
    values = [cost.get("value") for at in (".", ".//{*}selection") for cost in roster.findall(at + "/{*}costs/*")]
    assert values == ["210", "210"]


def test_the_file_names_what_the_game_lacks():
    editor, _ = start(b.model("Scout"))
    choices = replace(editor.choices(), notes="Mine", selections=(Selection("gone", 2, label="Old Guard", line=5),))
    notes = written(Tree(editor.tree.system, choices)).findtext("{*}customNotes")
    assert notes == "Mine\nLeft out, since the game no longer has it: 2× Old Guard"
