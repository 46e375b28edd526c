"""A duplicated unit plays by its original's rules."""

import pytest

from catalog import models as m
from catalog.content.copying import with_duplicate
from catalog.content.importer import import_content
from catalog.engines.authored.evaluate import evaluate
from tests.helpers import choose, codes, stat, words
from tests.rules.fen_raiders import compiled, fen_raiders, only_if
from tests.sixth_game import add


def force_with_copy(content, unit, *lines):
    game = compiled(with_duplicate(content, unit)[0])
    return evaluate(game, choose(game, *lines))


def test_a_copy_has_the_same_most_under_the_same_conditions_and_is_not_compulsory():
    assert codes(force_with_copy(fen_raiders(), "bailiff", "Bailiff", "2x Bailiff (copy)")) == ["too-many"]
    assert force_with_copy(fen_raiders(), "bailiff", "Bailiff", "Punters (2 figures)").legal
    game = compiled(with_duplicate(fen_raiders(), "bailiff")[0])
    assert game.limits[-1].conditions == game.limits[3].conditions != ()


def test_a_copy_has_the_same_effects_once_each():
    content = fen_raiders()
    add(content, "effect", key="cheap", value="-3", units=["otter"])
    add(content, "effect", key="quick", column="pace", value="2", units=["otter"])
    only_if(content, "unit-has", for_effect="quick", unit="otter")
    add(content, "effect", key="slow", column="pace", value="-1")
    only_if(content, "unit-lacks", for_effect="slow", unit="otter")
    units = force_with_copy(content, "otter", "Otter", "Otter (copy)").units
    assert [(unit.cost, stat(unit, "Pace").value) for unit in units] == [(7, "7"), (7, "7")]


@pytest.mark.django_db
def test_the_rules_that_stay_behind_are_named(boss):
    content = fen_raiders()
    only_if(content, "roster-has", for_option="kit-mail", unit="bailiff")
    import_content(content)
    chosen = {"action": "duplicate", "index": 0, "_selected_action": m.Unit.objects.get(key="bailiff").pk}
    assert (
        "These rules name Bailiff, and pay no heed to its copy: At least 1 Bailiff, if the roster is Reeves. "
        "Mail can be taken only if the roster has Bailiff."
    ) in words(boss.post("/admin/catalog/unit/", chosen, follow=True))
    assert m.Limit.objects.filter(unit__name="Bailiff (copy)").get().bound == "most"
