"""A faction with much to look through: allies, retired units, twins, deep options, and bands under a leader."""

from tests.community import builders as b

HEADINGS = ("Chiefs", "Foot", "Boats", "Allied Units")
RAFTS = 30


def weapon(name, price, *parts, **attributes):
    profile = b.profile(name, "Weapon", {"Range": "6", "Hits": price + 1})
    return b.entry(name, b.cost(price), b.most(1), profile, *parts, **attributes)


def troops(name, *parts, under="foot", price=10, **attributes):
    stats = b.profile(name, "Unit", {"M": 4, "W": 1, "Ld": 7})
    return b.unit(name, b.heading(under), b.cost(price), stats, *parts, **attributes)


def _shown_if(condition):
    return b.modifier("set", "hidden", False, condition)


_SYSTEM = b.system_file(
    "River Clans",
    b.currency("pts"),
    b.profile_type("Unit", "M", "W", "Ld"),
    b.profile_type("Weapon", "Range", "Hits"),
    *map(b.category, (*HEADINGS, "Legends", "Band Leader", "Followers")),
    b.force(
        "Clan",
        *(b.tagged(b.slug(name)) for name in HEADINGS),
        b.force("Band", b.tagged("band-leader", *b.exactly(1), name="Band Leader"), b.tagged("followers")),
    ),
)
_WADERS = troops(
    "Waders",
    weapon("Club", 0, b.least(1)),
    weapon("Sling", 2),
    b.entry("Elder", b.cost(5), b.most(1), b.group("Elder's arms", weapon("Harpoon", 3))),
    weapon("Net", 4, _shown_if(b.when("atLeast", 1, "elder")), hidden=True),
    weapon("Relic Oar", 9, _shown_if(b.when("atLeast", 1, "saga", "roster")), hidden=True),
)
_MOUNTS = b.group("Mount", *b.exactly(1), b.entry("Pike", b.cost(40)), b.entry("Sturgeon", b.cost(60)))
_OTTERS = b.catalogue_file(
    "Otters",
    "river-clans",
    b.uses("herons"),
    troops("Chief", _MOUNTS, under="chiefs"),
    _WADERS,
    troops("Waders", under="boats", id="waders-afloat"),
    troops("Divers", b.rule("Deep Breath", "Stays under."), id="deep-divers"),
    troops("Divers", b.rule("Quick Dip", "Comes up."), id="quick-divers"),
    troops("Old Guard [Legends]"),
    troops("Mudlarks", b.tagged("legends")),
    *(troops(f"Raft {number}", under="boats") for number in range(RAFTS)),
    troops("Bandmaster", under="band-leader"),
    troops("Drummers", _shown_if(b.when("atLeast", 1, "bandmaster", "force")), under="followers", hidden=True),
)
_HERONS = b.catalogue_file(
    "Marsh - Herons - Library", "river-clans", troops("Stilt Walkers", under="allied-units"), id="herons", library=True
)
FILES = {"River Clans.gst": _SYSTEM, "Otters.cat": _OTTERS, "Herons.cat": _HERONS}
