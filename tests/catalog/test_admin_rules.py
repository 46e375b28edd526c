"""Conditions, wider limits and option groups, as an author enters and deletes them."""

import pytest
from lxml import html

from catalog import models as m
from catalog.content.tables import read_content
from catalog.revisions import publish
from tests.catalog.admin_pages import confirm, page_of, revisions, save, tool
from tests.helpers import army, form_values, words

pytestmark = pytest.mark.django_db
FEN = "fen"


@pytest.fixture
def fen(db):
    game = m.Game.objects.create(slug=FEN, title="Fen", currency="eels", sizes="100")
    reeds, bogs = (m.Faction.objects.create(game=game, name=name) for name in ("Reeds", "Bogs"))
    kit, spare = (m.OptionGroup.objects.create(game=game, name=name, most=None) for name in ("Kit", "Spare"))
    for group, name in ((kit, "Net"), (kit, "Pole"), (spare, "Net")):
        m.Option.objects.create(game=game, group=group, name=name, cost=2)
    m.Unit.objects.create(game=game, name="Wader", faction=reeds, cost=10, most_size=5).groups.add(kit)
    m.Unit.objects.create(game=game, name="Wader", faction=bogs, cost=12)
    m.Unit.objects.create(game=game, name="Heron", cost=20)
    m.Keyword.objects.create(game=game, name="Wet")
    for name in ("Gaff", "Lamp"):
        m.Equipment.objects.create(game=game, name=name)
    publish(game)
    return game


def row(model, key):
    return model.objects.get(game__slug=FEN, key=key)


def condition(test, subject, place=0):
    return {f"conditions-{place}-test": test, f"conditions-{place}-subject": subject}


def add_limit(boss, fen, **values):
    return save(boss, f"/admin/catalog/limit/add/?game={fen.pk}", **{"amount": "1", **values})


def delete(boss, model, key):
    return boss.post(page_of(model, key, FEN).replace("change", "delete"), {"post": "yes"})


def test_a_limit_and_its_condition_are_one_revision_and_read_as_a_sentence(boss, fen):
    add_limit(boss, fen, unit=row(m.Unit, "heron").pk, **condition("faction-is", "faction:bogs"))
    assert revisions(FEN) == 2
    for url in ("/admin/catalog/limit/", page_of(m.Limit, "limit", FEN), f"/games/{FEN}/changes/"):
        assert "At most 1 Heron, if the roster is Bogs." in words(boss.get(url))
    assert [army(FEN, f"Faction: {name}", "2x Heron").force.legal for name in ("Reeds", "Bogs")] == [True, False]
    assert save(boss, page_of(m.Limit, "limit", FEN)).status_code == 302 and revisions(FEN) == 2


def test_an_options_and_an_effects_conditions_read_back(boss, fen):
    save(boss, page_of(m.Option, "pole", FEN), **condition("unit-lacks", "option:net"))
    for url in ("/admin/catalog/option/?q=pole", page_of(m.Option, "pole", FEN)):
        assert "Pole can be taken only if the unit lacks Net." in words(boss.get(url))
    save(boss, f"/admin/catalog/effect/add/?game={fen.pk}", value="3", **condition("unit-has", "option:pole"))
    assert army(FEN, "Faction: Reeds", "Wader: Pole").force.total == 15


@pytest.mark.parametrize(
    ("test", "subject", "said"),
    [
        ("faction-is", "keyword:wet", "Choose a faction here"),
        ("unit-has", "faction:bogs", "For a faction"),
        ("unit-has", "option:pole", "cannot depend on itself"),
        ("unit-lacks", "", "Choose what"),
        ("unit-has", "unit:marauder", "no longer in the game"),
    ],
)
def test_a_wrong_condition_is_refused_at_its_field(boss, fen, test, subject, said):
    page = save(boss, page_of(m.Option, "pole", FEN), **condition(test, subject))
    assert said in html.fromstring(page.text).find_class("field-subject")[0].text_content()
    assert revisions(FEN) == 1


def test_a_new_limits_own_error_is_the_only_one(boss, fen):
    page = add_limit(boss, fen, amount="", **condition("faction-is", "faction:bogs"))
    assert [each.text_content() for each in html.fromstring(page.text).find_class("errorlist")] == [
        "This field is required."
    ]


def test_a_condition_is_guarded_kept_in_history_and_brought_back(boss, fen):
    add_limit(boss, fen, **condition("faction-is", "faction:bogs"))
    url = page_of(m.Limit, "limit", FEN)
    stale = boss.get(url)
    save(boss, url, **condition("faction-not", "faction:bogs"))
    assert "Somebody else saved this" in words(save(boss, url, stale, amount="4"))
    before = read_content(fen)
    save(boss, url, **{"conditions-0-DELETE": "on"})
    history = words(boss.get(tool("revisions/?limit=limit", FEN)))
    assert "the roster's faction is → the roster's faction is not" in history
    assert "Bring back “Only if the roster is not Bogs” of the limit" in history
    confirm(boss, tool("revisions/4/?before&deleted=condition&key=condition", FEN))
    assert read_content(fen) == before


def test_a_limit_comes_back_beside_a_newer_one_with_other_conditions(boss, fen):
    add_limit(boss, fen, **condition("faction-is", "faction:bogs"))
    delete(boss, m.Limit, "limit")
    add_limit(boss, fen, amount="9")
    confirm(boss, tool("revisions/2/?deleted=limit&key=limit", FEN))
    assert {(each.amount, each.conditions.count()) for each in fen.limit_set.all()} == {(1, 1), (9, 0)}


@pytest.mark.parametrize(
    ("test", "model", "key", "is_refused"),
    [
        ("roster-has", m.Unit, "heron", True),
        ("unit-has", m.Keyword, "wet", True),
        ("unit-has", m.Option, "pole", True),
        ("unit-lacks", m.Option, "net", True),  # the other Net lives on
        ("unit-lacks", m.Option, "pole", False),
    ],
)
def test_no_deletion_widens_a_limit(boss, fen, test, model, key, is_refused):
    add_limit(boss, fen, **condition(test, f"{model._meta.model_name}:{key}"))
    asked = words(boss.get(page_of(model, key, FEN).replace("change", "delete")))
    assert ("would lose a condition" if is_refused else "Removed condition") in asked
    delete(boss, model, key)
    assert fen.condition_set.exists() == model.objects.filter(game=fen, key=key).exists() == is_refused


def test_a_limit_and_an_effect_go_with_what_they_name(boss, fen):
    pole = row(m.Option, "pole")
    add_limit(boss, fen, option=pole.pk, **condition("unit-has", "option:pole"))
    save(boss, f"/admin/catalog/effect/add/?game={fen.pk}", value="3", option=pole.pk)
    asked = words(boss.get(page_of(m.Option, "pole", FEN).replace("change", "delete")))
    assert "Removed limit At most 1 Pole" in asked and "Removed effect With Pole" in asked
    delete(boss, m.Option, "pole")
    assert not (fen.limit_set.exists() or fen.effect_set.exists() or fen.condition_set.exists())


def test_a_units_last_faction_is_not_deleted(boss, fen):
    mists = m.Faction.objects.create(game=fen, name="Mists")
    save(boss, page_of(m.Unit, "heron", FEN), factions=[mists.pk])
    page = save(boss, page_of(m.Game, FEN), accept_losses="on", **{"faction_set-2-DELETE": "on"})
    assert "Every faction could then take Heron" in words(page) and fen.faction_set.count() == 3


def test_rows_of_one_name_are_told_apart(boss, fen):
    page = html.fromstring(boss.get(f"/admin/catalog/limit/add/?game={fen.pk}").text)
    assert page.xpath("//select[@name='unit']/option/text()")[1:] == ["Wader (Reeds)", "Wader (Bogs)", "Heron"]
    assert page.xpath("//select[@name='option']/option/text()")[1:] == ["Net (Kit)", "Pole", "Net (Spare)"]
    add_limit(boss, fen, option=row(m.Option, "net-2").pk)
    assert "At most 1 Net. It means Net (Spare)." in words(boss.get("/admin/catalog/limit/"))


def test_equipment_becomes_an_option_group_once(boss, fen):
    ticked = {"action": "make_option_group", "index": 0, "_selected_action": [e.pk for e in fen.equipment_set.all()]}
    url = boss.post(f"/admin/catalog/equipment/?game={fen.pk}", ticked).url
    typed = {"name": "Tools", "per_figure": "on", "cost_gaff": "3", "cost_lamp": "0.5", "units": ["wader"]}
    assert "is above the most" in words(boss.post(url, {**typed, "least": 3, "most": 2}))
    sent = {**form_values(boss.get(url), "once_each"), **typed}
    assert boss.post(url, sent).url == boss.post(url, sent).url == page_of(m.OptionGroup, "tools", FEN)
    assert "already an option group called Tools" in words(boss.post(url, {**typed, "least": 0}))
    assert revisions(FEN) == 2
    assert army(FEN, "Faction: Reeds", "Wader (4 figures): Gaff, Lamp").force.total == 24
