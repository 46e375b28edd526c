"""A heading's target, in whatever the game limits it by."""

from decimal import Decimal

from catalog.engines.authored.rules import AuthoredRules
from catalog.rules.choices import Choices
from catalog.rules.protocol import Ids, Intent
from tests.community import builders as b
from tests.community.rosters import rules_with
from tests.helpers import choose
from tests.rules.fen_raiders import compiled, fen_raiders
from tests.sixth_game import add

SHARE = {"field": "limit::pts", "percentValue": True, "deep": True}


def counters_in(look):
    return {each.counter.name: (str(each.counter), each.counter.is_met) for each in look.sections()[0].headings}


def headings_after(*keys, limit):
    slots = (
        b.tagged("core", b.least(25, "force", **SHARE)),
        b.tagged("rare", b.most(2, "force"), b.most(300, "force", field="pts"), b.most(10, "force", **SHARE)),
        b.tagged("secret", b.least(10, "force", **SHARE), hidden=True),
    )
    game = b.system_file(
        "Game", b.currency("pts"), b.force("Army", *slots), *map(b.category, ("Core", "Rare", "Secret"))
    )
    units = b.unit("Pikes", b.heading("core"), b.cost(200)), b.unit("Giant", b.heading("rare"), b.cost(160))
    rules = rules_with(system=b.system_of([game, b.catalogue_file("Side", "game", *units)]))
    choices, ids = rules.start(Choices(faction="side", limit=limit)), Ids(100)
    for key in keys:
        choices = rules.apply(choices, Intent("add", key=key), ids)[0]
    return counters_in(rules.look(choices))


def test_a_share_of_the_limit_is_shown_as_points_and_a_hidden_heading_asks_nothing():
    assert headings_after(limit=Decimal(1500)) == {
        "Core": ("0 of at least 375 pts", False),
        "Rare": ("0/2 · 0 of at most 150 pts", True),
    }
    assert headings_after("pikes", "pikes", "giant", limit=Decimal(1500)) == {
        "Core": ("400 of at least 375 pts", True),
        "Rare": ("1/2 · 160 of at most 150 pts", False),
    }


def test_with_no_limit_a_share_is_no_target():
    assert headings_after("pikes", "giant", limit=None) == {
        "Core": ("", True),
        "Rare": ("1/2 · 160 of at most 300 pts", True),
    }


def test_an_authored_heading_shows_its_shares():
    game = fen_raiders()
    add(game, "limit", key="least-crew", bound="least", amount="25", keyword="crew", is_share=True)
    add(game, "limit", key="most-crew", amount="50", keyword="crew", is_share=True)
    ruleset = compiled(game)
    look = AuthoredRules(ruleset).look(choose(ruleset, "Bailiff", "2x Punters", limit=Decimal(400)))
    assert counters_in(look)["Crew"] == ("40 of 100–200 eels", False)
