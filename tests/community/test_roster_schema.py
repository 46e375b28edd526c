"""The .ros that we write keeps to the 2.03 schema, but for three named extensions."""

import random
from dataclasses import replace
from xml.etree.ElementTree import fromstring

import pytest

from armybuilder.exchange import exports
from armybuilder.exchange.lists import own_list, read_list
from catalog.engines.community.editing import Editor
from catalog.engines.community.lists.exchange import CommunityExchange
from catalog.engines.community.writing import as_xml, saved_roster
from catalog.rules.choices import Choices
from catalog.rules.protocol import Ids, Intent
from tests.community import builders as b
from tests.community.loading import load_game
from tests.community.random_games import random_game
from tests.community.roster_schema import EXTENSIONS, SCHEMA, breaches
from tests.community.rosters import afresh, start
from tests.community.small_game import FILES
from tests.helpers import army

pytestmark = pytest.mark.database_free
WARDENS = (
    "Name: Dusk <&> Dawn",
    "Faction: Wardens",
    "Limit: 1000",
    "Force: Army",
    "Battle Size: Battle",
    "Doctrine: Night Watch",
    "Warden Captain: Warlord, Ember Lantern",
    "Joins: Warden Squad",
    "Warden Squad",
    "Force: Allied Force",
    "Hired Ogre",
)


def written(editor):
    return as_xml(saved_roster(afresh(editor), "Test"))


def beyond_the_extensions(xml):
    return breaches(xml) - EXTENSIONS.keys()


@pytest.fixture
def wardens(db):
    """With a name and a note on every force and line."""
    read = army(load_game(FILES).slug, *WARDENS)
    forces = tuple(replace(each, nickname="First", note="Hold") for each in read.choices.forces)
    lines = tuple(replace(each, nickname="Old “Ash”", note="Left flank") for each in read.choices.selections)
    return own_list(read.revision, replace(read.choices, notes="One\nTwo", forces=forces, selections=lines))


def test_a_roster_with_every_element_breaks_the_schema_only_by_the_extensions(wardens):
    xml = exports.as_ros(wardens)
    assert {each.tag.rpartition("}")[2] for each in fromstring(xml).iter()} >= SCHEMA.keys()
    assert breaches(xml) == EXTENSIONS.keys()


def test_it_reads_back_and_rebuilds_as_the_same_roster(wardens):
    def told(force):
        return force.total, [(unit.title, unit.figures, unit.total, unit.attachments) for unit in force.units]

    file = exports.as_rosz(wardens)
    assert told(read_list(file).force) == told(wardens.force)
    assert exports.as_text(read_list(file, rebuild=True)) == exports.as_text(wardens)


@pytest.mark.parametrize(
    ("old", "new", "found"),
    [
        ("rosterSchema", "other", "the root is {http://www.battlescribe.net/schema/other}roster"),
        (' gameSystemId="game"', "", "roster lacks gameSystemId"),
        ('number="1"', 'number="1.5"', "selection has number=1.5"),
        ("<force ", '<force hidden="true" ', "force has hidden"),
        ("</force>", "<costs/></force>", "force holds costs"),
        ("</force>", "<rules/></force>", "force has its children out of order"),
        ("</force>", "<selections/></force>", "force has its children out of order"),
        ("</force>", "Hello</force>", "force holds text"),
    ],
)
def test_the_check_finds_each_kind_of_breach(old, new, found):
    editor, force = start(b.model("Scout"))
    editor.add(force, "scout")
    assert beyond_the_extensions(written(editor).replace(old, new)) == {found}


@pytest.mark.parametrize("seed", range(3))
def test_rosters_of_invented_games(seed):
    rules, keys = random_game(random.Random(seed))
    choices, ids = rules.start(Choices(faction="side")), Ids(100)
    for key in keys:
        choices = rules.apply(choices, Intent("add", key=key), ids)[0]
    assert beyond_the_extensions(CommunityExchange(rules).saved_xml(choices, "")) == set()


def test_priced_forces_inside_each_other_and_categories_with_rules():
    keyword = b.category("Wild", b.rule("Roam", "Moves twice."), b.profile("Howl", "Ability", {"Text": "Loud"}))
    inner = b.force("Pack", b.cost(0.5), b.tagged("wild"))
    editor, _ = start(keyword, b.force("Band", b.cost(-20), inner), b.model("Wolf", b.heading("wild"), b.cost("1E+2")))
    editor.add(editor.add_force("pack", "side", editor.add_force("band", "side")), "wolf")
    xml = written(editor)
    assert fromstring(xml).find(".//{*}force//{*}force//{*}category/{*}profiles") is not None
    assert beyond_the_extensions(xml) == set()


@pytest.mark.parametrize(
    "entry",
    [
        b.entry("Scout", type="unit-group"),
        b.entry("Scout", type=""),
        b.model("Scout", b.named("profile", "Untyped", b.element("characteristic", name="M", text="6"))),
        b.model("Scout", b.rule("Nameless", "Text", id="")),
    ],
    ids=["a newer type", "no type", "no type ids", "no id"],
)
def test_untidy_entries(entry):
    editor, force = start(entry)
    editor.add(force, "scout")
    assert beyond_the_extensions(written(editor)) == set()


def test_revisions_that_are_no_whole_numbers():
    system = b.system_file("Game", b.force("Army"), revision="1.2")
    editor = Editor(b.system_of([system, b.catalogue_file("Side", "game", revision="beta")]), Choices(faction="side"))
    editor.add_force("army", "side")
    assert beyond_the_extensions(written(editor)) == set()


def test_a_rule_with_no_text_has_a_description_since_yellowscribe_expects_one():
    editor, force = start(b.model("Scout", b.named("rule", "Stealth")))
    editor.add(force, "scout")
    assert fromstring(written(editor)).find(".//{*}rule/{*}description") is not None
