"""House rules in our own text and JSON, and what other exports say of them."""

import json
from dataclasses import replace
from decimal import Decimal

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from armybuilder.exchange import exports
from armybuilder.exchange.lists import own_list, read_list
from armybuilder.rosters.access import army_of
from armybuilder.rosters.differences import differences
from armybuilder.rosters.models import Roster
from catalog.house.keys import pack_key
from catalog.lists.outcomes import Fate, needs_asking
from catalog.models import Game, Unit
from catalog.playtests import GameScope
from catalog.revisions import publish
from catalog.rules.errors import InputError
from catalog.rules.house_lines import HouseLine, OwnProfile, OwnRule, OwnUnit, StatChange
from catalog.rules.line_changes import Correction, LineChanges
from catalog.rules.protocol import Ids, Intent
from tests.helpers import SC, listing, stat, stored, tap, words
from tests.house.packs import make_pack, use_of, with_house, with_own_unit
from tests.house.tables import table_for

pytestmark = [pytest.mark.django_db, pytest.mark.database_free]
AWKWARD = 'a | b = c \\n # ~~d~~ "e": 12:30'


@pytest.fixture(params=["authored", "community"])
def table(request, client):
    return table_for(client, request.param)


@pytest.fixture
def army(table):
    """Its second line is changed, and it has a unit of its own and one from a pack."""
    plain, unit = army_of(stored(table.path)), table.units()[1]
    pike = OwnProfile(AWKWARD, (("Range", AWKWARD), ("Blank", "")), "Weapon")
    rules = (OwnRule(AWKWARD, f"{AWKWARD}\n\nGame: other"), OwnRule("Bare"))
    change = StatChange(unit.profiles[0].name, table.stat, "9", unit.profiles[0].heading)
    choices = with_house(plain.choices, unit.line, HouseLine(Decimal("2.5"), (change,), (pike,), rules))
    own = OwnUnit("2x Troll (no. 2)", unit.role, 3, ("Big", AWKWARD), (OwnProfile("Troll", ((table.stat, "4"),)),))
    choices = with_own_unit(choices, HouseLine(Decimal(30), weapons=(pike,), unit=own))
    *games, troll = choices.selections
    troll = replace(troll, count=2, nickname=AWKWARD, note=AWKWARD)
    pack = make_pack(plain.revision.game, unit.role or "Beasts", {table.stat: "4"}, {"Range": "2"})
    choices = replace(choices, selections=(troll, *games), packs=(use_of(pack),))
    ids = Ids(901)
    choices, _ = plain.rules.apply(choices, Intent("add", key=pack_key(pack.slug, "bog-troll")), ids)
    choices, _ = plain.rules.apply(choices, Intent("option", ids.lines_made, "rock", step=1), ids)
    changes = LineChanges(Correction(3, 1) if plain.force.has_datasheets else None, house=HouseLine(Decimal(7)))
    *others, from_pack = choices.selections
    return own_list(plain.revision, replace(choices, selections=(*others, replace(from_pack, changes=changes))))


@pytest.mark.parametrize("write", [exports.as_text, exports.as_json])
def test_a_list_reads_back_as_the_same_roster(army, write):
    read = read_list(write(army))
    assert (read.force, read.choices.packs, read.remarks) == (army.force, army.choices.packs, ())
    assert write(read) == write(army)
    assert {outcome.fate for outcome in read.outcomes} <= {Fate.READ, Fate.LAYOUT}


def test_only_a_list_with_house_rules_has_a_format_that_earlier_releases_refuse(table, army):
    plain = army_of(stored(table.path))
    assert "Format: 1\n" in exports.as_text(plain) and "Format: 1 with house rules\n" in exports.as_text(army)
    assert (exports.as_data(plain)["version"], exports.as_data(army)["version"]) == (1, 1.1)
    assert "house" not in exports.as_text(plain).lower() + exports.as_json(plain)


def test_a_person_can_type_them():
    typed = ["Changed: marine (no. 2)", "- price: 20 pts", "stat: marine | hp = 5", "Own unit: 2x Bard", "Price: 4"]
    army = read_list(listing(SC, "Marine", "Marine", "", "house rules:", *typed, "Stats: Bard | hp = 3", "thanks!"))
    first, second = (unit for unit in army.force.units if unit.name == "Marine")
    bard = army.force.units[-1]
    assert (first.house_mark, second.cost, stat(second, "HP").value) == ("", 20, "5")
    assert (bard.total, stat(bard, "HP").value, army.outcomes[-1].fate) == (8, "3", Fate.PASSED_OVER)


def test_a_line_that_cannot_be_read_is_refused_or_gone_on_without():
    text = listing(SC, "Marine", "House rules:", "Changed: Marin", "Price: 1", "Own unit: Bard", "Prce: 2", "Models: 0")
    with pytest.raises(InputError) as refusal:
        read_list(text)
    assert [problem[:6] for problem in refusal.value.problems] == ["Line 4", "Line 5", "Line 7", "Line 8"]
    army = read_list(text, lenient=True)
    assert [doubt.nearest for each in army.outcomes for doubt in each.doubts] == [("Marine",), (), ("Price",), ()]
    assert [(unit.name, unit.usual_cost) for unit in army.force.units] == [("Marine", None), ("Bard", None)]


@pytest.mark.parametrize(
    ("lines", "said"),
    [
        (["Joins: Nobody"] * 200, "too much above was not understood"),
        ([f"Note: {'x' * 1900}"] * 600, "house rules hold at most 200,000"),
        ([f"Rule: R{n}" for n in range(25)], "at most 24"),
        (["Models: 1000"], "at most 1000 models"),
    ],
)
def test_a_block_past_its_bounds_is_refused(lines, said):
    with pytest.raises(InputError, match=said):
        read_list(listing(SC, "Marine", "House rules:", "Own unit: Bard", *lines))


def test_a_pack_that_the_reader_may_not_have_is_as_one_that_never_was(army, django_user_model):
    pack, texts = Game.objects.filter(slug=army.choices.packs[0].slug), (exports.as_text(army), exports.as_json(army))

    def read(reach=None):
        found = [read_list(each, lenient=True, reach=reach or GameScope()) for each in texts]
        return [(each.choices.packs, each.remarks, each.force.findings) for each in found]

    author = django_user_model.objects.create_user("author")
    pack.get().editors.add(author)
    pack.update(draft=True)
    private = read()
    assert [packs for packs, _, _ in read(GameScope(author))] == [army.choices.packs] * 2
    pack.update(draft=False, extends="another-game")
    assert read(GameScope(author)) == private
    pack.update(slug="renamed")
    assert read() == private and [packs for packs, _, _ in private] == [(), ()]
    assert "unknown-choice" in [finding.code for finding in private[1][2]], "JSON keeps its units, as a fault"
    with pytest.raises(InputError, match="There is no pack"):
        read_list(texts[0])


@pytest.mark.parametrize(
    ("damage", "said"),
    [
        ({"house_rules": []}, "must be an object"),
        ({"house_rules": {"units": [{"count": 1}]}}, "House unit 1: It needs either"),
        ({"house_rules": {"units": [{"changes": {"house": {"unit": {"name": ""}}}}]}}, "unit.name"),
        ({"house_rules": {"units": [{"pack": "x", "key": "y", "before": 9}]}}, "“before”"),
        ({"house_rules": {"packs": [{"pack": str(n)} for n in range(30)]}}, "packs"),
        ({"units": [{"key": "marine", "changes": {"house": {"price": "NaN"}}}]}, "at “price”"),
        ({"units": [{"key": "marine", "changes": {"house": {"unit": {"name": "A"}}}}]}, "belong in “house_rules”"),
    ],
)
def test_bad_json_is_a_clear_error(damage, said):
    sound = {"format": "armybuilder-list", "version": 1.1, "game": SC, "units": [{"key": "marine"}]}
    with pytest.raises(InputError, match=said):
        read_list(json.dumps(sound | damage))


def test_pages_and_downloads_hold_them_or_say_what_they_leave_out(army):
    client, other = Client(), Client()
    path = client.post("/import/", {"text": exports.as_text(army)}).url.partition("?")[0]
    other.post("/import/", {"file": SimpleUploadedFile("all.zip", client.get("/rosters.zip").getvalue())})
    assert army_of(Roster.objects.latest("pk")).force == army.force and Roster.objects.latest("pk") != stored(path)

    said = f"and the roster itself to {army.force.total.normalize():f} pts."
    for layout in exports.LAYOUTS:
        text = client.get(f"{path}list.txt?layout={layout}").text
        assert text.endswith(f"{said}\n") and "Troll" not in text.rpartition("This export")[0]
    page = words(client.get(f"{path}share/?layout=short"))
    assert page.count("It leaves out 2x Troll (no. 2) and Bog Troll.") == 2 + army.exchange.saves_rosters
    if army.exchange.saves_rosters:
        forces, _, note = exports.as_ros(army).rpartition("<customNotes>")
        assert "Troll" not in forces and note.startswith("This export cannot hold house rules.")

    markdown = exports.as_markdown(army)
    assert "Legal with house rules" in markdown and "  - Price 2.5, usually" in markdown
    with pytest.raises(InputError, match="only a summary"):
        read_list(markdown)
    told = client.post("/api/v1/validate", exports.as_text(army), content_type="text/plain").json()["house_rules"]
    kinds = {unit["kind"]: unit["house"]["price"] for unit in told["units"]}
    assert (kinds, told["packs"][0]["title"]) == ({"changed": "2.5", "own": "30", "pack": "7"}, "Bog Beasts")


@pytest.mark.parametrize("layout", exports.LAYOUTS)
def test_an_export_that_left_them_out_is_read_with_a_remark_and_no_question(army, layout):
    read = read_list(exports.in_layout(army, layout).text.replace("This export", "This\xa0export"))
    assert not needs_asking(read.outcomes) and not read.force.has_house_rules
    assert "has house rules, which the list leaves out" in read.remarks[-1]


def test_json_says_when_its_pack_has_moved_on(army):
    written, pack = exports.as_json(army), Game.objects.get(slug=army.choices.packs[0].slug)
    Unit.objects.filter(game=pack).update(cost=31)
    publish(pack)
    (remark,) = read_list(written).remarks
    assert "revision 1 of the pack Bog Beasts, and now has revision 2" in remark


def test_a_house_rule_is_a_difference_between_two_rosters(table):
    plain, unit = army_of(stored(table.path)), table.units()[0]
    house = HouseLine(stats=(StatChange(table.unit, table.stat, "9"),))
    (row,) = differences(plain.force, plain.rules.evaluate(with_house(plain.choices, unit.line, house))).changed
    assert row.changes == ("House rules",) and f"{table.stat} of {table.unit} 9, usually" in row.second.only[1]
    first, second = (with_own_unit(plain.choices, HouseLine(unit=OwnUnit(name))) for name in ("Bard", "Cook"))
    found = differences(*map(plain.rules.evaluate, (first, second)))
    assert [row.unit.name for row in (*found.dropped, *found.added)] == ["Bard", "Cook"]


def test_an_own_unit_is_attached_and_moved_to_another_force_and_reads_back_so(client):
    table = table_for(client, "community")
    game = Game.objects.filter(slug=table.game)
    game.update(presentation=json.dumps({"leaders": ["Hero"]}))
    table.open().send({"Name": "Bard", "Heading": "Hero"})
    table.open().send({"Name": "Choir", "Models": "5", "Heading": "Troops"})
    army = army_of(stored(table.path))
    assert tap(client, table.path, "add mud-seer").status_code == 200
    force = army.choices.forces[0]
    assert tap(client, table.path, f"add-force {force.key} {force.catalogue} 0").status_code == 200
    lines = {unit.name: unit.line for unit in table.force.units}
    taps = [f"join {lines['Bard']} {lines['Netters']}", f"join {lines['Mud Seer']} {lines['Choir']}"]
    for value in (*taps, f"move {lines['Choir']} {army_of(stored(table.path)).choices.forces[1].line}"):
        assert tap(client, table.path, value).status_code == 200
    army = army_of(stored(table.path))

    def places(force):
        return [(unit.name, unit.attached_to, unit.leader, unit.detachment) for unit in force.units]

    assert {(name, leader) for name, _, leader, _ in places(army.force) if leader} == {
        ("Netters", "Bard"),
        ("Choir", "Mud Seer"),
    }
    for write in (exports.as_text, exports.as_json):
        assert places(read_list(write(army)).force) == places(army.force)
