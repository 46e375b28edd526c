"""Lantern War, an invented game in the community's format. Ids are names in lower case with hyphens.

The Wardens' least legal army is a battle size, a doctrine, a Warden Captain as Warlord and a Warden Squad: 170 pts.
"""

from tests.community import builders as b

SYSTEM, WARDENS, MIREFOLK, LIBRARY = "lantern-war", "wardens", "mirefolk", "sellswords"
ARMY, VANGUARD, ALLIES = "army", "vanguard", "allied-force"
SIZES = {"Skirmish (500 Point limit)": "skirmish", "Battle (1000 Point limit)": "battle"}


def _stats(name, move, save, wounds):
    return b.profile(name, "Unit", {"M": f'{move}"', "Sv": f"{save}+", "W": wounds})


def _weapon(name, reach, attacks, damage, *parts):
    return b.entry(name, b.profile(name, "Weapon", {"Range": reach, "A": attacks, "D": damage}), *parts)


def _doctrines(*options):
    choice = b.group("Doctrine", *b.exactly(1), *options)
    return b.entry("Doctrine", b.heading("configuration"), *b.exactly(1, "force"), choice, id="doctrine-choice")


def _hero(name, price, *parts):
    return b.model(name, b.heading("commander"), b.cost(price), b.link("warlord"), *parts)


_SYSTEM = b.system_file(
    "Lantern War",
    b.currency("pts"),
    b.currency("Favour"),
    b.profile_type("Unit", "M", "Sv", "W"),
    b.profile_type("Weapon", "Range", "A", "D"),
    b.profile_type("Abilities", "Description"),
    *map(b.category, ("Configuration", "Commander", "Troops", "Support", "Infantry")),
    b.category("Warlord", b.least(1, "roster", deep=True), b.most(1, "roster", deep=True), id="is-warlord"),
    b.force(
        "Army",
        b.tagged("configuration"),
        b.tagged("commander", b.least(1)),
        b.tagged("troops", b.least(1), b.most(3)),
        b.tagged("support", b.most(2)),
        b.force("Vanguard", b.most(1, field="forces"), b.tagged("troops", b.most(1)), b.tagged("support", b.most(1))),
    ),
    b.force("Allied Force", b.most(1, "roster", field="forces"), b.tagged("troops", b.most(2)), b.tagged("support")),
    b.entry(
        "Battle Size",
        b.heading("configuration"),
        *b.exactly(1, "roster"),
        b.group("Battle Size", *b.exactly(1), *(b.entry(name, id=key) for name, key in SIZES.items()), id="sizes"),
    ),
    b.shared(b.entry("Warlord", b.most(1), b.tagged("is-warlord"))),
    b.shared(b.rule("Steadfast", "This unit may re-roll a failed **Nerve** test.")),
    authorName="The Lantern War club",
)

_CAPTAIN = _hero(
    "Warden Captain",
    80,
    b.tagged("infantry"),
    _stats("Warden Captain", 6, 3, 5),
    b.profile("Hold the Line", "Abilities", {"Description": "The squad that he leads adds 1 to its saves."}),
    b.info_link("steadfast"),
    b.association("Leads", "warden-squad"),
    b.group(
        "Weapon",
        *b.exactly(1),
        _weapon("Sabre", "Melee", 4, 1, b.most(1)),
        _weapon("Great Maul", "Melee", 3, 2, b.most(1), b.cost(10)),
        default="sabre",
    ),
    b.group(
        "Enhancements",
        b.most(1),
        b.entry(
            "Ember Lantern",
            b.cost(15),
            b.cost(1, "favour"),
            b.most(1, "roster", deep=True),
            b.rule("Ember Lantern", "Enemies within 6 inches cannot hide.", id="ember-lantern-rule"),
            b.modifier("set", "hidden", False, b.when("atLeast", 1, "night-watch", "force", deep=True)),
            hidden=True,
        ),
    ),
)

_SQUAD = b.unit(
    "Warden Squad",
    b.heading("troops"),
    b.tagged("infantry"),
    b.cost(90),
    b.modifier("set", "pts", 170, b.when("greaterThan", 5, "model", "self")),
    b.info_link("steadfast"),
    b.group(
        "Wardens",
        b.least(5),
        b.most(10),
        b.model("Warden Sergeant", *b.exactly(1), _stats("Warden Sergeant", 6, 4, 2), b.link("pistol", *b.exactly(1))),
        b.model("Warden", b.most(9), _stats("Warden", 6, 4, 1), b.link("carbine", *b.exactly(1))),
        b.model(
            "Warden with Flare Gun",
            b.cost(5),
            b.most(0, id="flare-guns"),
            b.modifier("increment", "flare-guns", 1, b.per(5, "model")),
            _stats("Warden", 6, 4, 1),
            _weapon("Flare Gun", '12"', "D6", 1, *b.exactly(1)),
        ),
        default="warden",
        id="warden-models",
    ),
)

_WARDENS = b.catalogue_file(
    "Wardens",
    SYSTEM,
    b.uses(LIBRARY, name="Sellswords"),
    b.rule("Keepers of the Flame", "Once a battle, relight one lantern."),
    _doctrines(
        b.entry("Night Watch", b.rule("Night Watch", "Your units ignore darkness.", id="night-watch-rule")),
        b.entry("Iron Wall", b.rule("Iron Wall", "Your units cannot be pushed.", id="iron-wall-rule")),
    ),
    _CAPTAIN,
    _SQUAD,
    b.model(
        "Beacon Wagon",
        b.heading("support"),
        b.cost(140),
        b.cost(2, "favour"),
        _stats("Beacon Wagon", 8, 3, 10),
        _weapon("Sun Lance", '36"', 2, "D6", *b.exactly(1)),
        _weapon("Ram", "Melee", 3, 2, b.most(1), b.cost(10)),
    ),
    b.shared(_weapon("Pistol", '12"', 1, 1)),
    b.shared(_weapon("Carbine", '24"', 2, 1)),
)

_MIREFOLK = b.catalogue_file(
    "Mirefolk",
    SYSTEM,
    b.uses(LIBRARY, name="Sellswords"),
    _doctrines(b.entry("Rising Water"), b.entry("Creeping Fog")),
    _hero("Bog Witch", 70, _stats("Bog Witch", 5, 5, 4), _weapon("Hex", '18"', "D3", 2, *b.exactly(1))),
    b.unit(
        "Reed Stalkers",
        b.heading("troops"),
        b.tagged("infantry"),
        b.rule("Wade", "This unit treats water as open ground."),
        b.model(
            "Reed Stalker",
            b.least(3),
            b.most(12),
            b.cost(12),
            _stats("Reed Stalker", 7, 6, 1),
            _weapon("Spear", "Melee", 2, 1, *b.exactly(1), b.cost(0)),
        ),
    ),
)

_LIBRARY = b.catalogue_file(
    "Sellswords",
    SYSTEM,
    b.link("hired-ogre"),
    b.shared(
        b.model(
            "Hired Ogre",
            b.heading("support"),
            b.cost(60),
            b.most(1, "roster"),
            _stats("Hired Ogre", 6, 5, 6),
            _weapon("Club", "Melee", 3, 2, *b.exactly(1)),
        )
    ),
    library=True,
)

FILES: dict[str, bytes] = {
    "Lantern War.gst": _SYSTEM,
    "Wardens.cat": _WARDENS,
    "Mirefolk.cat": _MIREFOLK,
    "Sellswords.cat": _LIBRARY,
}
