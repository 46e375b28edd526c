import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from armybuilder.exchange import exports
from armybuilder.exchange.lists import read_list
from armybuilder.rosters.models import ImportedFile, Roster
from catalog.rules.errors import InputError
from tests.exchange import samples
from tests.exchange.samples import as_json, as_xml, profile, roster, selection, zipped
from tests.helpers import SC, army, codes, tap, words
from tests.pdfs import assert_legible, cards_of, printed, text_of

pytestmark = [pytest.mark.django_db, pytest.mark.database_free]


def test_everything_in_the_file_is_read():
    force = read_list(as_xml(roster())).force
    size, archers, ogre, army_rules = force.units
    assert (force.name, force.size, force.costs, force.legal) == (
        "Fen Patrol",
        "110 / 150 gold",
        (("gold", 110),),
        None,
    )
    assert [unit.is_unit for unit in force.units] == [False, True, True, False]
    assert (archers.title, archers.cost, archers.role, archers.keywords) == (
        "Archers “The Reeds”",
        50,
        "Line",
        ("Infantry",),
    )
    assert archers.loadout == "5 figures, 5× Archer [Bow]"
    assert [(rule.name, rule.text) for rule in archers.rules] == [("Volley", "A <BANNER> unit\nshoots twice.")]
    assert ([p.name for p in archers.profiles], [p.name for p in archers.weapons]) == (["Archer"], ["Bow"])
    assert (size.loadout, ogre.cost, len(army_rules.rules), force.findings) == ("Skirmish", 60, 1, ())


def test_every_form_gives_the_same_force():
    xml = as_xml(roster())
    forms = [as_json(roster()), zipped(xml), as_xml(samples.as_version_2_01(roster())), xml.decode().encode("utf-16")]
    forms.append(exports.as_json(read_list(xml)).encode())
    assert [read_list(form).force for form in forms] == [read_list(xml).force] * len(forms)


def test_format_1_15():
    force = read_list(as_xml(samples.as_version_2_01(samples.as_version_1_15(roster())))).force
    assert (force.size, force.models, force.findings) == ("110 / 150 points", 6, ())
    assert [weapon.name for weapon in force.units[1].weapons] == ["Bow"]


def test_the_stated_total_stands_with_a_warning(run):
    tree = roster()
    tree["costs"][0]["value"] = 500
    result = run("validate", "list.txt", "--json", text=as_xml(tree))
    report = json.loads(result.out)
    assert (result.status, report["legal"], report["costs"]) == (0, None, {"gold": 500})
    assert "add up to 110" in report["findings"][0]["message"]
    assert "JSON only" in run("convert", "list.txt", "--to", "text").err


def test_settings_get_no_card_and_army_rules_print_once():
    cards = cards_of(printed("cards", read_list(as_xml(roster()))))
    assert [card.size for card in cards] == [(63, 88)] * 3
    text = "".join(card.text for card in cards)
    assert (text.count("Mudneverslowsthem."), "BattleSize" in text, "<BANNER>" in text) == (1, False, True)


def test_wordy_units_get_datasheets():
    tree = roster()
    tree["forces"][0]["selections"][1]["rules"][0]["description"] = "Many words. " * 400
    assert {card.size[0] for card in cards_of(printed("cards", read_list(as_json(tree))))} == {186}


def test_a_datasheets_last_part_is_as_tall_as_its_text():
    tree = roster()
    tree["forces"][0]["selections"][1]["rules"][0]["description"] = "Many words. " * 900
    cards = cards_of(printed("cards", read_list(as_json(tree))))
    first, second = (card for card in cards if "TheReeds" in card.text)
    assert second.size[1] < first.size[1] / 2 and (first.text + second.text).count("words.") == 900
    assert_legible(second, 3)


def test_a_rule_stored_as_every_units_profile_prints_once():
    tree, shield = roster(), profile("Shield", "Wargear", Rules="It turns aside one blow in three.")
    body = profile("Guard", "Body", M="5", A="1", W="2")
    guards = [selection(f"Guard {n}", "model", profiles=[body, shield]) for n in range(3)]
    tree["forces"] = [{"name": "Host", "selections": guards}]
    text = text_of(printed("cards", read_list(as_json(tree))))
    assert (text.count("oneblowinthree"), text.count("Rules:Shield")) == (1, 3)


def test_an_empty_roster_says_so():
    empty = read_list(as_xml({"name": "None", "gameSystemName": "Mudlark"}))
    assert codes(empty.force) == ["empty"]
    assert "Thisrosterisempty" in text_of(printed("pack", empty))


def with_selection(top):
    return {"gameSystemName": "Mudlark", "forces": [{"selections": [top]}]}


def nested(depth):
    top = selection("Core", "model")
    for _ in range(depth - 1):
        top = selection("Shell", "upgrade", selections=[top])
    return with_selection(top)


def with_rule(length):
    return with_selection(selection("Sage", "model", rules=[{"name": "Lore", "description": "a" * length}]))


@pytest.mark.parametrize("write", [as_xml, as_json])
@pytest.mark.parametrize(
    ("make", "limit", "message"),
    [
        (nested, 30, "^A file nests at most 30 selections deep"),
        (with_rule, 20_000, "at most 20,000 characters, and Lore has more"),
        (lambda n: with_selection(selection("Rat", "model", n)), 1000, "at most 1,000 models, and this has 1,001"),
    ],
)
def test_at_a_limit_and_past_it(write, make, limit, message):
    assert read_list(write(make(limit))).force.models
    with pytest.raises(InputError, match=message):
        read_list(write(make(limit + 1)))


def test_fifty_megabytes_unzipped():
    padded = as_xml(roster()).ljust(50 * 2**20)
    assert read_list(zipped(padded)).force.total == 110
    with pytest.raises(InputError, match="at most 50 MB unzipped, and this one is larger"):
        read_list(zipped(padded + b" "))


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (as_xml(roster())[:900], "cut off"),
        (as_json(roster())[:900], "cut off"),
        (zipped(as_xml(roster()))[:300], "cut off"),
        (as_xml({"name": "Folk"}, "catalogue"), "a catalogue"),
        (b'{"gameSystem": {}}', "a game system"),
        (b"<!DOCTYPE html><html><p>", "a web page"),
        (b"%PDF-1.7", "a PDF"),
        (b"[1, 2]", "not a roster"),
        (b'<!DOCTYPE roster [<!ENTITY a "b">]><roster name="&a;"/>', "entities"),
        (b"[" * 100_000, "30 selections deep"),
        (b"<roster>" + b"<a/>" * 400_001, "400,000 elements"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_wrong_file_is_named_and_nothing_is_stored(client, tmp_path, data, message):
    (tmp_path / "file.ros").write_bytes(data)
    with (tmp_path / "file.ros").open("rb") as file:
        response = client.post("/import/", {"file": file})
    assert response.status_code == 400
    assert message in words(response)
    assert not Roster.objects.exists() and not ImportedFile.objects.exists()


def test_it_is_kept_read_only_and_unchecked(client):
    path = client.post("/import/", {"text": as_xml(roster()).decode()}).url.partition("?")[0]
    assert "we have not checked its legality" in words(client.get(path))
    assert "Fen Patrol" in words(client.get("/rosters/?q=mudlark"))
    assert "read-only" in tap(client, path, "add marine").json()["detail"]
    assert client.get(f"{path}print/download.pdf?kind=tokens").content.startswith(b"%PDF")
    assert client.get(f"{path}share/").status_code == 200


def places_in(node):
    for key, value in list(node.items() if isinstance(node, dict) else enumerate(node)):
        yield node, key
        if isinstance(value, dict | list):
            yield from places_in(value)


ODD_VALUES = [None, True, -1, 0, 1e300, 10**40, "", "NaN", "1e999999999", "\ud800", "x" * 300, [], [1], {}, {"a": []}]


@settings(max_examples=500)
@given(source=st.sampled_from(["theirs", "ours", "force"]), random=st.randoms(use_true_random=False))
def test_any_damage_to_a_tree_ends_in_a_force_or_a_refusal(source, random):
    tree = {"roster": roster()}
    if source != "theirs":
        tree = exports.as_data(
            read_list(as_json(roster())) if source == "force" else army(SC, "Side: Defender", "Ghost")
        )
    for _ in range(random.randint(1, 3)):
        parent, key = random.choice(list(places_in(tree)))
        parent[key] = json.loads(json.dumps(random.choice(ODD_VALUES)))
    assert_force_or_refusal(json.dumps(tree).encode())


@settings(max_examples=400)
@given(is_zipped=st.booleans(), random=st.randoms(use_true_random=False))
def test_any_damage_to_bytes_ends_in_a_force_or_a_refusal(is_zipped, random):
    data = bytearray(zipped(as_xml(roster())) if is_zipped else as_xml(roster()))
    for _ in range(random.randint(1, 3)):
        start = random.randrange(len(data))
        data[start : start + random.randint(0, 4)] = random.randbytes(random.randint(0, 3))
    assert_force_or_refusal(bytes(data))


def assert_force_or_refusal(data):
    try:
        result = read_list(data)
    except InputError as error:
        assert len(str(error)) > 15
    else:
        assert read_list(exports.as_json(result).encode()).force == result.force
