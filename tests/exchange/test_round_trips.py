"""Any roster, written in any layout and mangled as chat mangles it, reads back the same or says what it could not."""

from random import Random

import pytest

from armybuilder.exchange import exports, text_list
from armybuilder.exchange.lists import own_list, read_list
from catalog.engines.community.lists.exchange import CommunityExchange
from catalog.lists.apps.reading import likeliest_faction, read_as
from catalog.lists.apps.rows import rows_of
from catalog.lists.apps.writing.app_layouts import APP_LAYOUTS
from catalog.lists.apps.writing.drafting import draft_in, write_as
from catalog.lists.apps.writing.roster import Roster
from catalog.lists.apps.writing.sameness import difference
from catalog.lists.outcomes import needs_asking
from catalog.models import Game
from catalog.registry import exchange_of, rules_of
from catalog.revisions import current_revision
from catalog.rules.errors import InputError
from tests.community.random_games import random_game
from tests.exchange.mangling import end_cut_off, line_dropped, mangled
from tests.exchange.random_rosters import authored_roster, community_roster
from tests.exchange.salt_marsh import load_salt_marsh
from tests.sixth_game import sixth_game

pytestmark = [pytest.mark.django_db, pytest.mark.database_free]
BUNDLED = ("mecha-ants", "sst-shooter", "starcraft-tmc", "stargrunt-biotech", "ti3-new-units")
SIXTH = sixth_game()["game"][0]["slug"]
SEEDS, MANGLINGS_OF_EACH = 2, 2


def differs(rules, exchange, one, other):
    builder = exchange.list_builder()
    return difference(Roster(rules, builder, one), Roster(rules, builder, other))


def silently_read(text):
    """None if the reader refuses it, asks about it or remarks on it."""
    try:
        army = read_list(text, lenient=True)
    except InputError:
        return None
    return None if army.remarks or needs_asking(army.outcomes) else army


def check_every_layout(dice, revision, choices):
    rules, exchange, army = rules_of(revision), exchange_of(revision), own_list(revision, choices)
    texts = [exports.in_layout(army, name).text for name in ("wtc", "short")]
    texts += [draft_in(kind, rules, exchange, choices).text for kind in dice.sample(list(APP_LAYOUTS.values()), 2)]
    for text in texts:
        read = silently_read(text)
        assert read and not differs(rules, exchange, choices, read.choices), text
        assert "Format:" not in text
        # Our own text has its total last, if at all, so it cannot tell of a loss.
        for damaged in (line_dropped(text, dice), end_cut_off(text, dice)):
            read = silently_read(damaged)
            assert not read or read.force.total == army.force.total, damaged
    for text in [*texts, text_list.write_list(rules, exchange, choices)]:
        for pasted in (mangled(text, dice) for _ in range(MANGLINGS_OF_EACH)):
            read = silently_read(pasted)
            assert not read or read.revision == revision, pasted
            assert not read or not differs(rules, exchange, choices, read.choices), pasted


@pytest.mark.parametrize("slug", [*BUNDLED, SIXTH])
def test_a_roster_of_an_authored_game(slug, sixth):
    revision = current_revision(Game.objects.get(slug=slug))
    for seed in range(SEEDS * (3 if slug == SIXTH else 1)):
        dice = Random(seed)
        check_every_layout(dice, revision, authored_roster(dice, rules_of(revision)))


@pytest.mark.parametrize("faction", ["coast-eel-drifters", "reed-legion"])
def test_a_roster_of_a_community_game(faction):
    revision = current_revision(load_salt_marsh())
    for seed in range(2 * SEEDS):
        dice = Random(seed)
        check_every_layout(dice, revision, community_roster(dice, rules_of(revision), faction))


@pytest.mark.parametrize("layout", exports.LAYOUTS)
def test_a_roster_of_a_random_community_game(layout):
    for seed in range(3 * SEEDS):
        dice = Random(seed)
        rules, _ = random_game(dice)
        exchange, choices = CommunityExchange(rules), community_roster(dice, rules, "side")
        pasted = mangled(write_as(layout, rules, exchange, choices).text, dice)
        rows, builder = rows_of(pasted), exchange.list_builder()
        read = read_as(rows, rules, builder, likeliest_faction(rows, rules, builder), exchange)
        assert read.remarks or read.doubtful or not differs(rules, exchange, choices, read.choices), pasted
