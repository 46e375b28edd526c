"""A page is saved after another editor deleted one of the rows on it."""

import pytest

from catalog import models as m
from tests.catalog.admin_pages import page_of, save
from tests.helpers import form_values, words
from tests.sixth_game import SIXTH

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("sixth")]


def rows(model):
    return model.objects.filter(game__slug=SIXTH)


def test_an_edited_stat_line_stays_in_the_form_and_is_saved_the_second_time(boss):
    url = page_of(m.Unit, "mortar", SIXTH)
    stale = boss.get(url)
    rows(m.Profile).delete()
    warned = save(boss, url, stale, cost="8", **{"profiles-0-stat_pace": "1"})
    assert "deleted a row of this page" in words(warned) and not rows(m.Profile).exists()
    assert form_values(warned, "_game")["profiles-0-stat_pace"] == ["1"]
    assert save(boss, url, warned).status_code == 302
    assert (rows(m.Profile).get().stats, rows(m.Unit).get(key="mortar").cost) == ({"pace": "1", "nerve": "D12"}, 8)


def test_the_rows_around_a_deleted_option_keep_their_own_edits(boss):
    url = page_of(m.OptionGroup, "arms", SIXTH)
    stale, pike = boss.get(url), rows(m.Option).get(key="pike")
    rows(m.Option).get(key="sword").delete()
    typed = {"options-0-cost": "4", "options-2-cost": "6", "options-3-name": "Sling", "options-3-cost": "7"}
    assert save(boss, url, save(boss, url, stale, **typed)).status_code == 302
    costs = {option.name: float(option.cost) for option in rows(m.Option).filter(group=pike.group)}
    assert costs == {"Sword": 4, "Rifle": 2.5, "Pike": 6, "Sling": 7}
    assert rows(m.Option).get(name="Pike").pk == pike.pk


def test_a_row_that_both_deleted_stays_deleted(boss):
    url = page_of(m.Unit, "mortar", SIXTH)
    stale = boss.get(url)
    rows(m.Profile).delete()
    warned = save(boss, url, stale, **{"profiles-0-DELETE": "on"})
    assert "deleted a row of this page" not in words(warned)
    assert save(boss, url, warned).status_code == 302 and not rows(m.Profile).exists()


@pytest.mark.parametrize(
    ("model", "key", "part", "name"),
    [
        (m.Game, SIXTH, m.Column, "Nerve"),
        (m.Scenario, "night-march", m.MapFeature, "Watch"),
    ],
)
def test_any_page_with_rows_saves_the_second_time(boss, model, key, part, name):
    url = page_of(model, key, SIXTH)
    stale = boss.get(url)
    for row in [*rows(m.Unit), *rows(m.Option), *rows(m.Profile)]:
        row.stats.pop("nerve", None)
        row.save()
    rows(part).get(name=name).delete()
    assert save(boss, url, save(boss, url, stale)).status_code == 302
    assert rows(part).filter(name=name).count() == 1


def test_a_tick_on_something_deleted_is_explained(boss):
    url = page_of(m.Unit, "warden", SIXTH)
    stale = boss.get(url)
    rows(m.Ability).delete()
    assert "What was chosen here is no longer in the game." in words(save(boss, url, stale))
