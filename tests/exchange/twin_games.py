"""One small invented game, made once as an authored game and once in the community's format. Neither needs a database.

A Band is a Chief and two Spearmen, at 10 each. A Rider is 20, with a free Lance.
"""

from functools import cache

from armybuilder.exchange.text_reading import Reading
from catalog.content.diff import empty_content
from catalog.content.planning import checked
from catalog.engines.authored.compile import compile_ruleset
from catalog.engines.authored.exchange import AuthoredExchange
from catalog.engines.community.lists.exchange import CommunityExchange
from catalog.lists.text_layout import split
from catalog.models.stored import blank_row
from catalog.registry import rules_for
from tests.community import builders as b
from tests.community.rosters import rules_with
from tests.sixth_game import add

KINDS = ("authored", "community")
GEAR = {"Horn": 5, "Flag": 4, "Cloak and Dagger": 3, "Rope, long": 2}
LONERS = {"Cart": 15, "Kane, the Elder": 50, "Rider with Hawk": 35, "Old 'Un": 9, "Hellion": 12}


def _authored():
    game = empty_content()
    game["game"] = [{**blank_row("game"), "slug": "game", "title": "Game", "currency": "pts", "sizes": "500"}]
    add(game, "faction", "Side")
    for name, least, most in (("Arms", 1, 1), ("Gear", 0, 9), ("Leader", 1, 1), ("Ranks", 2, 9)):
        add(game, "optiongroup", name, least=least, most=most)
    add(game, "option", "Lance", group="arms", default_count=1)
    add(game, "option", "Bow", group="arms", cost="6")
    for name, cost in GEAR.items():
        add(game, "option", name, group="gear", cost=str(cost))
    add(game, "option", "Chief", group="leader", cost="10", default_count=1, is_model=True, groups=["gear"])
    add(game, "option", "Spearman", group="ranks", cost="10", default_count=2, is_model=True)
    add(game, "unit", "Rider", faction="side", cost="20", groups=["arms", "gear"])
    add(game, "unit", "Band", faction="side", groups=["leader", "ranks"])
    add(game, "unit", "Mob", faction="side", cost_per_figure="4", least_size=3, most_size=12, usual_size=3)
    for name, cost in LONERS.items():
        add(game, "unit", name, faction="side", cost=str(cost))
    ruleset = compile_ruleset(checked(game), 1)
    return rules_for(ruleset), AuthoredExchange(ruleset)


def _community():
    def gear(whose):
        options = (b.entry(name, b.cost(cost), id=f"{whose}-{cost}") for name, cost in GEAR.items())
        return b.group("Gear", *options, id=f"{whose}-gear")

    arms = b.group("Arms", *b.exactly(1), b.entry("Lance"), b.entry("Bow", b.cost(6)), default="lance")
    chief = b.model("Chief", b.cost(10), *b.exactly(1), gear("chief"))
    rules = rules_with(
        b.model("Rider", b.cost(20), arms, gear("rider")),
        b.unit("Band", chief, b.model("Spearman", b.cost(10), b.least(2), b.most(9))),
        b.unit("Mob", b.model("Brawler", b.cost(4), b.least(3), b.most(12))),
        *(b.model(name, b.cost(cost), id=f"loner-{cost}") for name, cost in LONERS.items()),
    )
    return rules, CommunityExchange(rules)


@cache
def game_of(kind):
    return _authored() if kind == "authored" else _community()


def reading(kind, text, lenient=False):
    rules, exchange = game_of(kind)
    return Reading(rules, exchange.line_reader(), split(text), lenient=lenient)


def below_faction(kind, text, lenient=False):
    """The text starts on line 2."""
    return reading(kind, f"Faction: Side\n{text}", lenient)


def units_in(found):
    """Each unit's count, name and total, and then its nickname and note if it has them."""
    units = sorted(found.rules.evaluate(found.choices).units, key=lambda unit: unit.line)
    return [(unit.count, unit.name, unit.total, *filter(None, (unit.nickname, unit.note))) for unit in units]
