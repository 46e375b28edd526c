"""A small community game whose data has options for experience, injuries and a stash, as campaign games' data does."""

from catalog.models import Game
from catalog.presentations.layers import stored_form
from catalog.presentations.reading import presentation_in_text
from tests.community import builders as b
from tests.community.loading import load_game

GAME = "ruin-raiders"
_PRESENTATION = """
format: 1
system: ruin-raiders
funds: 200
rating: Renown
resources: [Shards, Glory]
tallies: [Experience, Kills, Deeds, Fame]
campaign:
  Hoard: stash
  Coins: funds
  Wounds taken: injury
  Skills: advance
  Schooling: advance
  Fame: sum
  Laid up: recovering
"""


def _stats(name, *parts):
    return b.profile(name, "Unit", {"M": '4"', "Fight": "3+", "W": 1}, *parts)


def _arms(sword, *each):
    return b.group(
        "Arms",
        b.entry(sword[0], b.cost(sword[1], "gc"), *each, id="sword"),
        b.entry("Bow", b.cost(15, "gc"), b.most(1)),
        b.entry("Relic", b.cost(2, "glory"), b.most(1)),
        b.entry("Knife", b.most(1)),
    )


def _hero(name, price, sword, *parts):
    untaught = b.most(0)
    taught = b.modifier("set", untaught.get("id"), 1, b.when("atLeast", 1, "lesson", name.lower(), deep=True))
    limps = b.modifier("set", "unit-m", '3"', b.when("atLeast", 1, "limp", name.lower(), deep=True))
    return b.model(
        name,
        b.cost(price, "gc"),
        b.cost(5, "renown"),
        _stats(name, limps),
        b.entry("Experience", b.cost(1, "renown")),
        b.entry("Laid up", b.most(1)),
        b.entry("Kit", b.most(1), _arms(sword)),
        b.group("Wounds taken", b.entry("Limp", b.most(1), b.rule("Limp", "It is slower.")), b.entry("Scar")),
        b.group("Skills", b.entry("Dodge", b.most(1), b.cost(20, "gc")), b.entry("Feint", untaught, taught)),
        b.group("Schooling", b.entry("Lesson", b.cost(-5, "fame"))),
        b.entry("Deeds", b.cost(3, "fame")),
        *parts,
    )


def files(sword=("Sword", 10), captain=60):
    for_each = (
        b.modifier("set", "gc", 0),
        b.modifier("increment", "gc", sword[1], b.per(1, "thug", "thugs", deep=True)),
    )
    system = b.system_file(
        "Ruin Raiders",
        b.currency("gc"),
        b.currency("Renown"),
        b.currency("Glory"),
        b.profile_type("Unit", "M", "Fight", "W"),
        b.currency("Fame", hidden=True),
        b.category("Leader"),
        b.force("Warband", b.tagged("leader", b.least(1))),
    )
    catalogue = b.catalogue_file(
        "Sellswords",
        GAME,
        _hero("Captain", captain, sword, b.tagged("leader")),
        b.entry("Banner", b.cost(5, "gc")),
        _hero("Squire", 20, sword),
        b.unit(
            "Thugs",
            b.model("Thug", b.least(1), b.most(5), b.cost(25, "gc"), b.cost(5, "renown"), _stats("Thug")),
            b.entry("Experience", b.cost(2, "gc")),
            b.entry(sword[0], b.cost(sword[1], "gc"), b.most(1), *for_each, id="thugs-sword"),
        ),
        b.entry(
            "Hoard",
            *b.exactly(1, "force"),
            b.entry("Coins", b.cost(1, "gc")),
            b.entry("Shards"),
            b.entry(sword[0], b.cost(sword[1], "gc"), id="spare-sword"),
        ),
    )
    return {"Ruin Raiders.gst": system, "Sellswords.cat": catalogue}


def load(**changes):
    game = load_game(files(**changes))
    Game.objects.filter(pk=game.pk).update(presentation=stored_form(presentation_in_text(_PRESENTATION).presentation))
    return Game.objects.get(pk=game.pk)
