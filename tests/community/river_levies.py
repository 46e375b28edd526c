"""River Levies, an invented game of regiments, magic items and gear that stands behind free entries."""

from tests.community import builders as b

MUSIC = "The unit **rallies** on any double, and may re-form before it marches. " * 6


def _stats(name, wounds=1):
    return b.profile(name, "Model", {"M": 4, "S": 3, "T": 3, "W": wounds})


def weapon(name, strength, *parts):
    return b.entry(name, b.profile(name, "Weapon", {"Range": "Melee", "S": strength, "AP": -1}), b.most(1), *parts)


def _items(kind, **prices):
    items = [
        b.entry(name, b.cost(price), b.most(1), b.rule(name, f"A {kind} that glows.", id=f"{b.slug(name)}-rule"))
        for name, price in prices.items()
    ]
    filler = [b.entry(f"Lesser {kind} {number}", b.cost(5), b.most(1)) for number in range(10)]
    unique = b.group(f"Unique {kind}", b.most(1), *items, flatten=True)
    return b.group(f"Magic {kind}s", unique, *filler, collapsible=True)


def _command(name, *parts):
    return b.model(name, b.cost(5), b.most(1), *parts, subType="crew")


_PIKES = b.unit(
    "Pike Levy",
    b.model("Pikeman", b.cost(5), b.least(10), _stats("Pikeman"), b.entry("Shield", b.cost(1), b.most(1))),
    b.group(
        "Command",
        _command("Sergeant"),
        _command("Standard Bearer"),
        _command("Musician", b.rule("Drums", MUSIC)),
    ),
)
_REEVE = b.unit(
    "River Reeve",
    b.model(
        "Reeve",
        b.cost(60),
        *b.exactly(1),
        _stats("Reeve", 3),
        b.group("Arms", b.most(1), weapon("Boathook", 4, b.cost(2)), weapon("Eel Spear", 5, b.cost(4))),
        b.entry(
            "Magic Items",
            b.most(1),
            b.most(50, "self", field="pts", deep=True),
            _items("Blade", Tidecutter=30, Reedsplitter=45),
            _items("Charm", Heronstone=25),
        ),
    ),
)
_CUSTOM = b.entry(
    "Custom",
    *b.exactly(1, "force"),
    b.heading("configuration"),
    b.group(
        "Custom of the River",
        *b.exactly(1),
        b.entry("Toll Keepers", b.rule("Tolls", "Gain a coin at each *bridge*.")),
        b.entry("Fen Runners", b.rule("Waders", "Water is open ground.")),
        id="customs",
    ),
)
FILES = {
    "River Levies.gst": b.system_file(
        "River Levies",
        b.currency("pts"),
        b.category("Configuration"),
        b.force("Muster"),
        b.profile_type("Model", "M", "S", "T", "W"),
        b.profile_type("Weapon", "Range", "S", "AP"),
    ),
    "Ferrymen.cat": b.catalogue_file("Ferrymen", "river-levies", _CUSTOM, _PIKES, _REEVE),
}
