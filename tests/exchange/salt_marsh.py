"""A made-up game with what other apps' lists run into: variants, compositions, namesakes, bands and hirelings."""

from tests.community.builders import (
    association,
    catalogue_file,
    category,
    cost,
    currency,
    entry,
    exactly,
    force,
    group,
    heading,
    least,
    link,
    model,
    modifier,
    most,
    profile,
    profile_type,
    shared,
    system_file,
    tagged,
    unit,
    uses,
    when,
)
from tests.community.loading import load_game

SYSTEM = "salt-marsh"
DRIFTERS, LEGION = "Coast - Eel Drifters", "Reed Legion"


def weapon(name, *parts, of="", **attributes):
    attributes.setdefault("id", f"{of}-{name}".lower().replace(" ", "-"))
    return entry(name, profile(name, "Weapon", {"Range": 6}, id=f"{attributes['id']}-profile"), *parts, **attributes)


def fixed(name, of, count=1):
    return weapon(name, *exactly(count), of=of)


def soldier(name, *parts, **attributes):
    stats = profile(name.partition(" w/")[0], "Unit", {"M": 5, "W": 1}, id=f"{name}-stats")
    return model(name, stats, *parts, **attributes)


def _setting(name, *options):
    return entry(
        name, heading("set-up"), *exactly(1, "roster", deep=True), group(f"{name} choice", *exactly(1), *options)
    )


def _system():
    slots = [tagged(each) for each in ("hero", "troops", "engine")]
    return system_file(
        "Salt Marsh",
        currency("pts"),
        profile_type("Unit", "M", "W"),
        profile_type("Weapon", "Range"),
        *map(category, ("Set-up", "Hero", "Troops", "Engine", "Landmark")),
        force("Army", tagged("set-up"), *slots),
        _setting("Battle Size", entry("1. Raid (200 Point limit)"), entry("2. Battle (500 Point limit)")),
        shared(entry("Warlord", most(1), most(1, "roster", deep=True))),
    )


def _drifters():
    chief = soldier(
        "Eel Chief",
        heading("hero"),
        cost(60),
        association("Leading", "troops"),
        link("warlord"),
        group("Blade", *exactly(1), weapon("Gaff"), weapon("Tide Axe", cost(5)), default="-gaff"),
        group("Enhancements", most(1), entry("Pearl of Storms", cost(15))),
    )
    boss = soldier(
        "Netter Boss",
        *exactly(1),
        group("Arms", *exactly(1), fixed_pair("Club and sling", "boss"), weapon("Trident"), default="boss-pair"),
    )
    variants = group(
        "4-9 Netters",
        least(4),
        most(9),
        soldier("Netter w/ club and sling", cost(8), fixed("Club", "a"), fixed("Sling", "a")),
        soldier("Netter w/ harpoon", cost(12), most(2), fixed("Harpoon", "b"), fixed("Knife", "b")),
        soldier("Netter w/ fire pot", cost(10), most(1), fixed("Fire pot", "c"), fixed("Club", "c")),
        default="netter-w-club-and-sling",
    )
    netters = unit("Netters", heading("troops"), cost(10), boss, variants, entry("Totem", most(1), cost(5)))
    rowers = unit(
        "Rowers",
        heading("troops"),
        group(
            "Crew",
            *exactly(1),
            entry("3 rowers", cost(30), soldier("Rower", *exactly(3), fixed("Oar", "few"), id="few")),
            entry("6 rowers", cost(55), soldier("Rower", *exactly(6), fixed("Oar", "many"), id="many")),
            default="3-rowers",
        ),
    )
    barge = soldier(
        "War Barge",
        heading("engine"),
        cost(70),
        group("Bow", *exactly(1), weapon("Ram"), weapon("Bolt thrower", of="bow"), default="-ram"),
        group("Stern", most(1), weapon("Bolt thrower", cost(10), of="stern")),
        weapon("Searchlight", most(1), cost(4), defaultAmount=1),
    )
    show = when("lessThan", 1, "show-old-units", "roster", deep=True)
    return catalogue_file(
        DRIFTERS,
        SYSTEM,
        _setting("Current", entry("Spring Tide"), entry("Ebb and Flow", cost(10))),
        entry("Show old units", heading("set-up"), most(1, "roster")),
        soldier("Eel Chief", heading("hero"), cost(45), id="last-season", hidden=True),
        chief,
        netters,
        rowers,
        barge,
        soldier("Mud Seer (Winter Campaign)", heading("hero"), cost(50)),
        soldier("Mud Seer", heading("hero"), cost(40)),
        soldier("Old Pike [Legends]", heading("engine"), cost(33), modifier("set", "hidden", True, show)),
    )


def fixed_pair(name, of):
    return entry(name, *(fixed(each.capitalize(), of) for each in name.split(" and ")), id=f"{of}-pair")


def _legion():
    """It is played in bands, and its squads double."""
    is_doubled = when("atLeast", 1, "doubled", "spearmen", deep=True)
    bounds = least(2), most(2)
    doubling = [modifier("set", bound.get("id"), 4, is_doubled) for bound in bounds]
    flags = [entry("Banner", most(1), most(1, "spearmen", deep=True), defaultAmount=1)]
    spearman = soldier("Spearman", *bounds, *doubling, fixed("Spear", "spearman"), *flags)
    spearmen = unit("Spearmen", heading("troops"), cost(40), spearman, entry("Doubled", most(1), cost(40)))
    own_force = force("Season of Frost", tagged("set-up"), tagged("landmark"), *_inner_forces())
    return catalogue_file(
        LEGION,
        SYSTEM,
        own_force,
        _setting("Lore", entry("Lore of Mist"), entry("Lore of Rust", cost(20))),
        soldier("Marshal", heading("hero"), cost(50), link("warlord")),
        spearmen,
        unit("Standing Stone", heading("landmark")),
    )


def _inner_forces():
    slots = [tagged(each) for each in ("hero", "troops")]
    return force("Regiment", *slots), force("Crab Company", *slots, cost(90))


def _hirelings():
    is_hired = when("instanceOf", 1, "crab-company", "force")
    crab = soldier("Giant Crab", heading("troops"), modifier("set", "hidden", False, is_hired), hidden=True)
    return catalogue_file("Hirelings", SYSTEM, uses("reed-legion", imports=False), crab)


def load_salt_marsh(system=SYSTEM, title="Salt Marsh"):
    """Give another id and title to load it a second time."""
    files = {"Salt.gst": _system(), "Drifters.cat": _drifters(), "Legion.cat": _legion(), "Hire.cat": _hirelings()}
    renamed = {name: data.decode().replace(SYSTEM, system).replace("Salt Marsh", title) for name, data in files.items()}
    return load_game(renamed)


def outline(selection):
    """Its picks in a fixed order, as in `Netters [4x Netter [Club], Totem]`."""
    name = f"{selection.count}x {selection.label}" if selection.count > 1 else selection.label
    picks = sorted(map(outline, selection.options), key=lambda text: text.lstrip("0123456789x "))
    return f"{name} [{', '.join(picks)}]" if picks else name
