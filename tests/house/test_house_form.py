"""Changing a line, and adding a unit of one's own, through their form."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from lxml import html

from catalog.house.keys import OWN_UNIT
from catalog.rules import house_lines
from tests.community.builders import (
    catalogue_file,
    category,
    currency,
    entry,
    force,
    heading,
    profile,
    profile_type,
    system_file,
    tagged,
)
from tests.community.loading import load_game
from tests.exchange.salt_marsh import soldier
from tests.helpers import change_unit, imported, png, stat, stored, tap, words
from tests.house.tables import Form, table_for

pytestmark = [pytest.mark.django_db, pytest.mark.database_free]
LUCKY = {"Name of the rule": "Lucky", "What it does": "Rolls <b>again</b>."}


@pytest.fixture(params=["authored", "community"])
def table(request, client):
    return table_for(client, request.param)


def label(table):
    return f"{table.stat} of {table.unit}"


def test_changes_show_on_the_line_and_are_taken_back_singly_or_together_or_by_undo(table):
    plain = table.units()[0]
    form = table.open(plain.line)
    assert form.field(label(table)).get("placeholder") == stat(plain, table.stat).value
    form.send({label(table): "9", "Price in pts": "1,5", "Name of the weapon": "Pike", **LUCKY})
    unit = table.units()[0]
    assert (stat(unit, table.stat).value, float(unit.cost), unit.weapons[-1].name) == ("9", 1.5, "Pike")
    assert f"was {plain.cost:.0f}" in words(table.client.get(table.path))

    table.open(plain.line).send(drop="price")
    table.open(plain.line).send(drop="weapon-0")
    unit = table.units()[0]
    assert (unit.cost, unit.weapons, unit.rules[-1].text) == (plain.cost, plain.weapons, LUCKY["What it does"])
    table.open(plain.line).send({"Price in pts": "no number"}, drop="all")
    assert table.units()[0] == plain and not table.force.has_house_rules
    tap(table.client, table.path, "undo", version=stored(table.path).version)
    assert table.units()[0] == unit


def test_one_of_several_copies_can_be_changed_and_a_second_sending_changes_no_other(table):
    form = table.open(table.units()[1].line)
    for _ in range(2):
        form.send({"Price in pts": "3", **LUCKY}, copies="one", csrfmiddlewaretoken=str(_))
    assert [(unit.count, bool(unit.house_mark)) for unit in table.units()] == [(1, False), (1, True), (1, False)]
    assert [rule.name for rule in table.units()[1].rules if rule.is_added] == ["Lucky"]


def test_two_devices_clash_only_over_the_same_thing(table):
    line = table.units()[0].line
    phone, tablet, laptop = (table.open(line) for _ in range(3))
    phone.send({label(table): "7"})
    tablet.send({"Price in pts": "3"})
    assert (stat(table.units()[0], table.stat).value, table.units()[0].cost) == ("7", 3)

    refused = laptop.send({label(table): "8", **LUCKY})
    assert refused.status_code == 409 and f"has changed {label(table)} too" in words(refused)
    assert stat(table.units()[0], table.stat).value == "7"
    laptop.send()
    unit = table.units()[0]
    assert (stat(unit, table.stat).value, unit.cost, unit.rules[-1].name) == ("8", 3, "Lucky")


def test_a_bad_value_is_named_and_nothing_typed_is_lost(table):
    form = table.open(table.units()[0].line)
    refused = form.send({"Price in pts": "-4", label(table): "9" * 61, "What it does": "Has no name"})
    assert refused.status_code == 400 and not table.force.has_house_rules
    for said in ("Price in pts: A price is from 0", f"{label(table)}: Ensure", "Name of the rule: Give it a name"):
        assert said in words(refused)
    form.send({"Price in pts": "4", label(table): "9", "Name of the rule": "Named"})
    assert table.units()[0].rules[-1].text == "Has no name"


def test_what_was_typed_waits_for_a_removed_line_to_come_back(table):
    line = table.units()[0].line
    form = table.open(line)
    tap(table.client, table.path, f"remove {line}")
    assert "This line was removed" in words(form.send({label(table): "9", **LUCKY}))
    assert table.client.get(form.url).status_code == 302
    tap(table.client, table.path, "undo", version=stored(table.path).version)
    form.send()
    assert (stat(table.units()[0], table.stat).value, table.units()[0].rules[-1].name) == ("9", "Lucky")


def test_an_own_unit_starts_from_another_and_takes_every_tap(table):
    original = table.units()[0]
    table.open(query=f"?from=line-{original.line}").send({"Name": "Bog Troll", label(table): "6"})
    (troll,) = table.units("Bog Troll")
    assert (troll.key, troll.cost, troll.role) == (OWN_UNIT, original.cost, original.role)
    assert (troll.profiles[0].name, stat(troll, table.stat).value) == ("Bog Troll", "6")
    assert [each.name for each in troll.weapons] == [each.name for each in original.weapons]
    opened = words(table.client.get(f"{table.path}?tab=list&open={troll.line}"))
    assert "Edit this unit" in opened and "If we have miscounted" not in opened

    for verb in ("more", "more", "fewer", "split", "duplicate", "up"):
        assert tap(table.client, table.path, f"{verb} {troll.line}").status_code == 200
    table.client.post(f"{table.path}lines/{troll.line}/", {"nickname": "Moss"})
    table.open(troll.line).send({"Models": "3"})
    table.client.post(f"{table.path}lines/{troll.line}/photo/", {"photo": SimpleUploadedFile("a.png", png((60, 40)))})
    assert table.client.get(f"{table.path}lines/{troll.line}/photo.jpg").status_code == 200
    alike = [(unit.title, unit.figures) for unit in table.force.units if unit.name in (table.unit, "Bog Troll")]
    assert sorted(alike)[:3] == [("Bog Troll", 1), ("Bog Troll", 1), ("Bog Troll “Moss”", 3)]
    under = [unit.line for unit in table.force.units if unit.role == troll.role]
    assert under[-4] == troll.line, "it has moved above the last of the game's own"

    form = table.open(troll.line)
    tap(table.client, table.path, f"remove {troll.line}")
    assert "You can add it again" in words(form.send({"Models": "4"}))
    form.url = form.page.xpath("//form[.//*[@name='shown']]/@action")[0]
    form.send()
    assert [unit.figures for unit in table.units("Bog Troll")] == [1, 1, 4]


def test_a_roster_holds_only_so_much(table, monkeypatch):
    monkeypatch.setattr(house_lines, "MOST_IN_A_ROSTER", 3000)
    table.open().send({"Name": "Bard", "Name of the rule": "Saga", "What it does": "la " * 600})
    assert "hold at most 3,000" in tap(table.client, table.path, f"duplicate {table.units('Bard')[0].line}").text
    assert "A roster holds at most 1000 models" in words(table.open().send({"Name": "Horde", "Models": "1000"}))


def test_only_its_keeper_has_the_form_but_a_strangers_copy_keeps_the_changes(table):
    line, stranger = table.units()[0].line, Client()
    form = table.open(line)
    form.send({"Price in pts": "3"})
    table.open().send({"Name": "Bard"})
    for url in (form.url, f"{table.path}own-unit/"):
        assert (stranger.get(url).status_code, stranger.post(url, form.values).status_code) == (404, 404)
    assert table.client.post(form.url, {"start": "[", "shown": "7"}).status_code == 400
    table.client.post(f"{table.path}share/", {"shared": "yes"})
    units = table.force.units
    table.path = stranger.post(f"/shared/{stored(table.path).share_token}/copy/").url
    assert table.force.units == units


def test_a_new_weapon_has_the_games_table_even_where_every_unit_comes_unarmed(client):
    types = profile_type("Unit", "M", "W"), profile_type("Weapon", "Range", "S", "D")
    system = system_file("Bare Hands", currency("pts"), *types, category("Troops"), force("Band", tagged("troops")))
    brawler = soldier(
        "Brawler", heading("troops"), entry("Stick", profile("Stick", "Weapon", {"Range": 1, "S": 3, "D": 1}))
    )
    game = load_game({"Bare.gst": system, "Mob.cat": catalogue_file("Mob", "bare-hands", brawler)})
    form = Form(client, f"{imported(client, game.slug, 'Faction: Mob', 'Brawler')}own-unit/")
    assert form.field("Range of the new weapon").tag == "input"


def test_changes_outlast_an_update_of_the_game(client):
    table = table_for(client, "authored")
    table.open(table.units()[0].line).send({label(table): "9", "Price in pts": "3"})
    change_unit("marine", cost=21)
    address = f"{table.path}revisions/{stored(table.path).revision.number + 1}/"
    assert "your price for Marine" in words(client.get(address))
    client.post(address)
    changed, plain = table.units()
    assert (changed.cost, changed.usual_cost, plain.cost, stat(changed, table.stat).value) == (3, 21, 21, "9")


@pytest.mark.parametrize("button", ["search", "enter"])
def test_searching_for_a_unit_to_start_from_keeps_what_was_typed(table, button):
    form = table.open()
    found = form.send({"Name": "Bard", "What it does": "Sings."}, q=table.unit, **{button: ""})
    assert found.status_code == 200 and not table.units("Bard")
    offered = form.page.xpath("//details[@id='start-from'][@open]//a")
    assert offered and all(table.unit in each.text for each in offered)
    assert not form.page.xpath("//*[@autocomplete='off']"), "a browser would forget those on going Back"
    form.send({"Name of the rule": "Saga"}, enter="")
    assert table.units("Bard")[0].rules[0].text == "Sings."


def test_an_open_lines_options_show_changed_stats_and_no_price_that_is_not_charged(client):
    table = table_for(client, "community")
    line = table.units("Netters")[0].line

    def opened():
        page = html.fromstring(client.get(f"{table.path}?tab=list&open={line}").text)
        prices = page.xpath("//*[@class='prices'] | //*[@class='sizes']//small")
        return prices, " ".join(page.get_element_by_id(f"options-{line}").text_content().split())

    assert opened()[0] and "was" not in opened()[1]
    table.open(line).send({"Range of Sling": "D6+2"})
    assert opened()[0] and "Range D6+2 was 6" in opened()[1]
    table.open(line).send({"Price in pts": "3"})
    assert not opened()[0]
    assert "for the whole unit, at any size" in words(client.get(f"{table.path}?tab=list&open={line}"))
