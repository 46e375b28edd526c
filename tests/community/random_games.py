"""Invented games that differ by seed, with the kinds of rule that make spending points hard."""

from tests.community import builders as b
from tests.community.rosters import rules_with

HEADINGS = ("heroes", "troops", "engines")


def _relics(dice):
    relics = [
        b.entry(f"Relic {n}", b.cost(dice.randrange(5, 40, 5)), b.cost(n % 3, "favour"), b.most(1, "roster", deep=True))
        for n in range(5)
    ]
    return b.shared(b.group("Relics", b.most(dice.choice((30, 50)), field="pts"), *relics))


def _hero(dice, name):
    weapons = [b.entry(f"{name} weapon {n}", b.most(1), b.cost(dice.randrange(12))) for n in range(3)]
    default = dice.choice((None, b.slug(f"{name} weapon 0")))
    choice = b.group(f"{name} weapon", *b.exactly(1), *weapons, default=default)
    return b.model(name, b.heading("heroes"), b.cost(dice.randrange(30, 90)), choice, b.link("relics"))


def _squad(dice, name):
    member, banner = b.slug(f"{name} member"), b.entry(f"{name} banner", b.most(1), b.cost(dice.randrange(4, 12)))
    if dice.random() < 0.5:
        members = b.model(f"{name} member", b.least(3), b.most(dice.randrange(6, 20)), b.cost(dice.randrange(5, 15)))
        return b.unit(name, b.heading("troops"), members, banner)
    price = dice.randrange(40, 80, 5)
    dearer = b.modifier("set", "pts", 2 * price, b.when("greaterThan", 5, member, "self"))
    members = b.model(f"{name} member", b.least(5), b.most(10))
    return b.unit(name, b.heading("troops"), b.cost(price), dearer, members, banner)


def _engine(dice, name):
    rules = (
        b.modifier("add", "error", "Too loud for a hero.", b.when("atLeast", 1, "heroes", "force")),
        b.modifier("increment", "pts", 25, b.when("atLeast", 2, "troops", "force")),
        b.modifier("set", "hidden", True, b.when("atLeast", 1, "relic-1", "roster", deep=True)),
        b.most(1, "roster"),
    )
    costs = b.cost(dice.randrange(20, 120)), b.cost(dice.randrange(3), "favour")
    return b.model(name, b.heading("engines"), *costs, dice.choice(rules))


def random_game(dice):
    """Its rules, and the keys of its units."""
    army = b.force(
        "Army",
        b.tagged("heroes", b.least(1), b.most(dice.choice((2, 3)))),
        b.tagged("troops", b.least(dice.choice((0, 60, 120)), field="pts", deep=True)),
        b.tagged("engines", b.most(dice.choice((100, 200)), field="pts", deep=True)),
    )
    categories = (b.category(name.title()) for name in HEADINGS)
    system = b.system_file("Game", b.currency("pts"), b.currency("Favour"), army, *categories)
    units = [make(dice, f"{make.__name__[1:].title()} {n}") for make in (_hero, _squad, _engine) for n in range(3)]
    side = b.catalogue_file("Side", "game", *units, _relics(dice))
    return rules_with(system=b.system_of([system, side])), [unit.get("id") for unit in units]
