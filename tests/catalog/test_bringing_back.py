"""A deletion says what it takes, and bringing the row back restores all of that."""

import pytest
from lxml import html

from catalog import models as m
from catalog.content.checks import problems_in
from catalog.content.copying import find_row
from catalog.content.deletion import with_row_brought_back, without
from catalog.content.fixture import write_fixture
from catalog.content.importer import export_game, import_content
from catalog.content.planning import checked
from catalog.content.schema import ROW_TABLES
from catalog.content.tables import read_content
from catalog.revisions import publish
from tests.catalog.admin_pages import confirm, page_of, save, tool
from tests.helpers import GAMES, SC, TI, words
from tests.sixth_game import SIXTH

pytestmark = pytest.mark.django_db


def game(slug):
    return m.Game.objects.get(slug=slug)


def delete(client, model, key, slug):
    client.post(page_of(model, key, slug).replace("change", "delete"), {"post": "yes"})
    assert not model.objects.filter(game__slug=slug, key=key).exists()


def bring_back(client, name, slug):
    (link,) = html.fromstring(client.get(tool("revisions/", slug)).text).xpath(f"//a[.='Bring back {name}']/@href")
    assert confirm(client, link).status_code == 302


@pytest.mark.database_free
@pytest.mark.parametrize("slug", [*GAMES, SIXTH])
def test_every_row_comes_back_exactly(sixth, slug):
    whole = read_content(game(slug))
    for table in ROW_TABLES:
        for row in whole[table]:
            back = with_row_brought_back(without(whole, [(table, row["key"])]), whole, table, row["key"])
            assert checked(back) == whole, (table, row["key"])
    assert write_fixture(checked(back), {}) == export_game(game(slug))


def test_the_foretold_deletion_is_the_databases_own(sixth):
    whole = read_content(game(SIXTH))
    for table, model in ROW_TABLES.items():
        for row in whole[table][:1]:
            if not problems_in(foretold := without(whole, [(table, row["key"])])):
                model.objects.filter(game__slug=SIXTH, key=row["key"]).delete()
                assert read_content(game(SIXTH)) == foretold
                import_content(with_row_brought_back(foretold, whole, table, row["key"]))
                assert read_content(game(SIXTH)) == whole


@pytest.mark.parametrize("is_held", [False, True])
@pytest.mark.parametrize(("model", "name", "slug"), [(m.Unit, "Scout", TI), (m.Equipment, "Stimpack", SC)])
def test_history_brings_a_row_back(boss, model, name, slug, is_held):
    m.Game.objects.update(hold_edits=is_held)
    original = export_game(game(slug))
    delete(boss, model, name.lower(), slug)
    assert words(boss.get(tool("revisions/", slug))).count("Bring back") == 1
    bring_back(boss, name, slug)
    assert export_game(game(slug)) == original


def test_a_unit_made_again_keeps_its_values_and_regains_its_limit(boss):
    before = read_content(game(TI))
    delete(boss, m.Unit, "scout", TI)
    m.Unit.objects.create(
        game=game(TI),
        name="Scout",
        cost=9,
        faction=m.Faction.objects.filter(game__slug=TI, key=find_row(before, "unit", "scout")["faction"]).first(),
    )
    publish(game(TI))
    bring_back(boss, "Scout", TI)
    after = read_content(game(TI))
    assert after["limit"] == before["limit"]
    assert [set(row["units"]) for row in after["effect"]] == [set(row["units"]) for row in before["effect"]]
    assert [unit["cost"] for unit in after["unit"] if unit["name"] == "Scout"] == ["9"]


def test_a_newer_unit_with_the_same_key_is_left_alone(boss):
    delete(boss, m.Unit, "scout", TI)
    m.Unit.objects.create(game=game(TI), key="scout", name="Ranger", cost=9)
    publish(game(TI))
    bring_back(boss, "Scout", TI)
    assert m.Unit.objects.get(game__slug=TI, key="scout").name == "Ranger"
    assert m.Limit.objects.get(game__slug=TI, key="scout").unit.name == "Scout"
    assert "would change nothing" in words(boss.get(tool("revisions/2/?before&unit=scout", TI)))


def test_deleting_an_option_on_its_groups_page_first_names_its_limit(boss, sixth):
    group = m.OptionGroup.objects.create(game=game(SIXTH), name="Flags")
    flag = m.Option.objects.create(game=group.game, group=group, name="Pennant")
    m.Limit.objects.create(game=group.game, option=flag, amount=1)
    url = page_of(m.OptionGroup, "flags", SIXTH)
    asked = save(boss, url, **{"options-0-DELETE": "on"})
    assert "Removed limit At most 1" in words(asked) and group.options.exists()
    m.Limit.objects.create(game=group.game, option=flag, amount=1, bound="least")
    asked = save(boss, url, asked, accept_losses="on")
    assert "Removed limit At least 1" in words(asked) and group.options.exists()
    assert save(boss, url, asked, accept_losses="on").status_code == 302 and not group.options.exists()


def test_deleting_a_side_or_a_faction_on_its_parents_page(boss):
    ticked = {"sides-0-DELETE": "on", "sides-1-DELETE": "on"}
    assert "Removed effect As Defender" in words(save(boss, page_of(m.Scenario, "invasion"), **ticked))
    assert "Marine" in words(save(boss, page_of(m.Game, SC), **{"faction_set-0-DELETE": "on"}))


def test_typing_outlives_the_deletion_of_its_row(boss):
    url = page_of(m.Unit, "marine")
    save(boss, url, **{"profiles-TOTAL_FORMS": 1, "profiles-0-name": "Stimmed"})
    opened = boss.get(url)
    delete(boss, m.Unit, "marine", SC)
    kept = save(boss, url, opened, cost="17")
    assert "Somebody else deleted this" in words(kept)
    save(boss, kept.context["form_url"], kept)
    unit = m.Unit.objects.get(game__slug=SC, name="Marine")
    assert (unit.cost, unit.profiles.get().name) == (17, "Stimmed")


def test_a_units_history_has_its_name_though_only_a_part_of_it_changed(boss):
    game = m.Game.objects.get(slug=SC)
    m.Profile.objects.create(game=game, key="mounted", name="Mounted", unit=m.Unit.objects.get(game=game, key="marine"))
    publish(game)
    assert "History of Marine" in words(boss.get(tool("revisions/?unit=marine")))
