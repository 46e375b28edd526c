from collections import Counter
from decimal import Decimal
from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from armybuilder.printing.paper import job
from armybuilder.printing.paper.tokens.fitting import fit
from armybuilder.printing.plan import plan
from armybuilder.printing.subjects import roster_subject
from armybuilder.released.token_leftovers import strips_of
from catalog.artwork.icons import icon_path
from catalog.artwork.pictures import make_emblem
from catalog.models import Faction
from catalog.rules.choices import Choices
from tests.helpers import ANTS, GAMES, SC, army, bundled, change_unit, png
from tests.pdfs import assert_legible, pages_of, printed
from tests.printing.subjects import units_of

pytestmark = [pytest.mark.django_db, pytest.mark.database_free]


def counters_of(subject):
    return plan("tokens", subject, job.Options()).parts[0].counters


def statuses(*lines):
    return Counter(each.name for each in counters_of(roster_subject(army(SC, *lines))) if each.status)


def test_a_roster_gets_the_status_markers_that_it_can_use():
    assert statuses("3x Marine") == {"Activated": 3, "Stand Fast": 2, "Double Time": 2}
    assert statuses("2x Roach", "Mutalisk")["Burrow"] == 2
    assert statuses("60x Larva")["Activated"] == 20


def test_a_token_bears_its_units_icon_and_the_two_sides_differ_in_tone():
    strips = strips_of(counters_of(units_of(bundled(ANTS), Choices())), ink_saver=False)
    placed = {each.token.counter.icon: each for strip in strips for each in strip.placed}
    assert (placed["ant"].is_dark, placed["spider"].is_dark) == (True, False)
    assert all(icon_path(name) in "".join(strip.svg for strip in strips) for name in ("ant", "spider", "spider-web"))


@pytest.mark.parametrize("slug", GAMES)
def test_every_bundled_token_keeps_its_size_with_type_of_7_pt(slug):
    for token in map(fit, counters_of(units_of(bundled(slug), Choices()))):
        assert token.size == float(token.counter.size_mm) and token.name_pt >= 7 and token.emblem_size >= 7


@settings(max_examples=30)
@given(st.lists(st.sampled_from([20, 25, 32, 50, 76.2, 101.6, 180]), max_size=40))
def test_strips_hold_every_token_once_and_none_on_another(sizes):
    strips = strips_of([job.Counter("A", str(n), Decimal(size)) for n, size in enumerate(sizes)], ink_saver=True)
    assert sorted(int(each.token.counter.number) for s in strips for each in s.placed) == list(range(len(sizes)))
    for strip in strips:
        boxes = [(each.x, each.y, each.x + each.token.size, each.y + each.token.size) for each in strip.placed]
        assert all(right < 186.1 and foot < strip.height + 0.1 for _, _, right, foot in boxes)
        assert all(a[2] < b[0] or b[2] < a[0] or a[3] < b[1] or b[3] < a[1] for a, b in combinations(boxes, 2))


def test_small_tokens_stand_beside_a_template():
    (strip,) = strips_of(counters_of(roster_subject(army(SC, "High Templar", "Zealot"))), ink_saver=False)
    assert (strip.height, len(strip.placed)) == (101.6, 7)


def test_a_model_with_no_icon_bears_its_factions_uploaded_emblem_in_ink_saver_too():
    emblem = make_emblem(png((40, 40)))
    emblem.save()
    Faction.objects.filter(key="terran").update(emblem_picture=emblem)
    change_unit("marine", icon="", name="Marine of the Second Long Watch")
    roster = army(SC, "Marine of the Second Long Watch")
    pdf = printed("tokens", roster, ink_saver=True)
    assert fit(counters_of(roster_subject(roster))[0]).drawing[0] == "" and b"/SMask" in pdf
    assert_legible(pages_of(pdf)[0], 5)
