"""What is a unit, a model, a wound and a keyword, in invented games of the shapes that real ones have."""

from dataclasses import replace

import pytest

from armybuilder.exchange import battlescribe_xml
from armybuilder.exchange.battlescribe import read_roster
from armybuilder.exchange.json_list import full_report
from catalog.engines.community.evidence import guess_for
from catalog.engines.community.trees import Tree
from catalog.engines.community.writing import as_xml, saved_roster
from catalog.rules.choices import Choices
from catalog.rules.errors import InputError
from catalog.rules.figures import figures_of
from catalog.rules.presentation import Presentation
from catalog.rules.protocol import Ids, Intent
from catalog.rules.unit_search import Search
from tests.community import builders as b
from tests.community.rosters import rules_with, typed


def body(name, wounds="1", kind="Body", **more):
    return b.profile(name, kind, {"M": "4", "W": wounds, **more})


def weapon(name, reach='24"', **more):
    return b.profile(name, "Arms", {"Range": reach, "Shots": "1", "Power": "4", **more})


def game(*parts, said=None, core=()):
    """With what is guessed from its files, under what a presentation has `said`."""
    system = b.system_of(
        [b.system_file("Game", b.currency("pts"), b.force("Army"), *core), b.catalogue_file("Side", "game", *parts)]
    )
    rules = rules_with(system=system)
    guess = guess_for(system.book("side").documents)
    rules.manifest = replace(rules.manifest, presentation=(said or Presentation()).over(guess))
    return rules


def counted(rules, line):
    (unit,) = full_report(typed(rules, line), ())["units"]
    return unit


def size(rules, line):
    unit = counted(rules, line)
    return unit["models"], unit["wounds"]


def offers(rules):
    look = rules.look(rules.start(Choices(faction="side")))
    return {offer.unit.name: offer for offer in look.offers(look.find(Search()).keys)}


def riders(**mount):
    newt = b.model("Newt", body("Newt", "-"), *b.exactly(1), **mount)
    champion = b.model("First Lance", body("First Lance"), b.most(1), b.cost(6), subType="crew")
    return b.unit("Lancers", b.model("Lancer", body("Lancer"), newt, b.least(5), b.cost(10)), champion)


@pytest.mark.parametrize("mount", [{"subType": "mount"}, {}])
def test_a_rider_and_mount_are_one_model(mount):
    unit = counted(game(riders(**mount)), "Lancers")
    assert (unit["models"], unit["wounds"], unit["stat_lines"]) == (5, 5, ["Lancer", "Newt"])


def test_a_champion_is_one_of_the_unit():
    assert size(game(riders(subType="mount")), "Lancers: First Lance") == (5, 5)


def test_a_typed_size_counts_riders():
    unit = counted(game(riders(subType="mount")), "Lancers (10 models)")
    assert (unit["models"], unit["cost"]) == (10, 100)


def test_a_mount_adds_its_wounds_and_a_crew_does_not():
    toad = b.model("Toad", body("Toad", "(+3)"), b.most(1), subType="mount")
    gunners = b.model("Gunners", body("Gunners", "2"), *b.exactly(1), subType="crew")
    rules = game(b.model("Duke", body("Duke", "3"), toad), b.model("Sling", body("Sling", "4"), gunners))
    assert [size(rules, line) for line in ("Duke", "Duke: Toad", "Sling")] == [(1, 3), (1, 6), (1, 4)]


def test_a_stat_line_may_give_the_number_of_models():
    rules = game(b.unit("Scouts", body("Scouts", "2", Models="4"), b.model("Piper", body("Piper", "2"), b.most(1))))
    assert [size(rules, line) for line in ("Scouts", "Scouts: Piper", "Scouts (4 models)")] == [(4, 8), (5, 10), (4, 8)]


@pytest.mark.parametrize(
    ("entry", "models"),
    [
        (b.entry("Grubs [10]", body("Grubs")), 10),
        (b.unit("Grubs", body("Grubs"), b.model("3x Borer (long)", *b.exactly(1))), 3),
        (b.unit("Grubs", body("Grubs"), b.entry("6 models", *b.exactly(1))), 6),
        (b.unit("Grubs", body("Grubs"), b.entry("2x Sting", weapon("Sting"), *b.exactly(1))), 1),
    ],
)
def test_a_name_may_give_the_number_of_models(entry, models):
    assert next(iter(offers(game(entry)).values())).unit.figures == models


def war_game():
    """Soldiers have no stat line, and nothing has a price until its quality is chosen."""
    rifle = b.entry("Rifle", weapon("Rifle"), *b.exactly(1))
    members = b.group("Men", b.model("Corporal", *b.exactly(1)), b.entry("Private", rifle, b.least(4), b.cost(10)))
    spare = b.entry("Spare rifles", b.entry("Spare", weapon("Spare"), *b.exactly(1)), b.most(3))
    quality = b.group("Quality", *b.exactly(1), b.entry("Keen", b.cost(90)), b.entry("Green", b.cost(70)))
    hull = b.profile("Crawler", "Hull", {"Type": "Tracked crawler", "Damage": "Medium hull 9+", "Tow": "-"})
    guns = (b.entry(name, weapon(name), *b.exactly(1)) for name in ("Bow gun", "Turret gun"))
    ranks = b.group("Rank", b.most(1), b.unit("Major", b.cost(50)), b.unit("Ensign", quality))
    return game(
        b.unit("Section", members, spare),
        b.unit("Crawler", hull, quality, *guns),
        b.entry("Officer", ranks),
        b.unit("Front", b.group("Fronts", b.most(1), b.entry("North"), b.entry("South"))),
        b.entry("Rations", b.entry("Tin", b.cost(2))),
    )


def test_soldiers_with_no_stat_line_are_counted_and_their_guns_are_not():
    rules = war_game()
    section = counted(rules, "Section: 2x Spare rifles")
    assert (section["models"], section["wounds"], section["stat_lines"]) == (5, None, [])
    assert counted(rules, "Section (8 models)")["cost"] == 70
    assert (counted(rules, "Crawler")["models"], counted(rules, "Crawler")["stat_lines"]) == (1, ["Crawler"])


def test_what_can_be_bought_is_no_setting_though_it_is_empty():
    found = offers(war_game())
    assert [name for name, offer in found.items() if offer.heading == "Set-up"] == ["Front"]
    assert (found["Officer"].unit.is_unit, found["Rations"].unit.is_unit) == (True, False)
    assert full_report(typed(war_game(), "Front"), ())["units"] == []


def test_an_offer_gives_its_least_price_where_a_choice_decides_it():
    least = {name: offer.unit.least_cost for name, offer in offers(war_game()).items()}
    assert least == {"Crawler": 70, "Officer": 50, "Section": None, "Rations": None, "Front": None}


def test_keywords_are_the_units_own():
    names = ("Heroes", "Sworn", "MAY_HAVE_CLOAK", "Sharp")
    core = (*map(b.category, names), b.category("Marker", hidden=True))
    blade = b.entry("Blade", weapon("Blade"), b.tagged("sharp"), *b.exactly(1))
    tags = (b.heading("heroes"), b.tagged("sworn"), b.tagged("may_have_cloak"), b.tagged("marker"))
    thane = b.model("Thane", body("Thane"), blade, *tags)
    assert counted(game(thane, core=core), "Thane")["keywords"] == ["Sworn"]
    also_a_keyword = b.model("Squire", body("Squire"), b.tagged("heroes"))
    assert counted(game(thane, also_a_keyword, core=core), "Thane")["keywords"] == ["Heroes", "Sworn"]


def test_a_presentation_overrules_the_guess():
    dog = b.entry("Dog", b.most(1))
    ranger = b.model("Ranger", body("Ranger", "2", Grit="5", Luck="3"), dog, b.profile("Boots", "Kit", {"Size": "9"}))
    said = Presentation(
        columns=(("Grit", "wounds"), ("W", "plain"), ("Luck", "track")),
        entries=(("Dog", "model"),),
        profiles=(("K*", "hidden"),),
    )
    force = typed(game(ranger, said=said), "Ranger: Dog")
    assert (force.units[0].figures, force.units[0].weapons) == (2, ())
    tracks = figures_of(force.units[0], force)[0].tracks
    assert [(track.name, track.boxes[0], track.is_extra) for track in tracks] == [
        ("Grit", "5", False),
        ("Luck", "3", True),
    ]


def test_ranged_weapons_stand_above_melee():
    arms = (weapon("Club", "Melee"), weapon("Bow"), b.profile("Brave", "Gift", {"Text": "Never runs."}))
    (unit,) = typed(game(b.model("Scout", *reversed(arms), body("Scout"), weapon("Dart"))), "Scout").units
    assert [profile.name for profile in unit.weapons] == ["Bow", "Dart", "Club", "Brave"]


@pytest.mark.parametrize(
    ("text", "value", "stays"),
    [
        ("4+", "4+", False),
        ("This model has a 5+ ward save.", "5+", False),
        ("A charm gives it a 5+ save.", "5+", True),
        ("This model has a 4+ ward against arrows and stones, so long as it stands within a wood.", "4+*", True),
    ],
)
def test_an_ability_may_be_a_badge(text, value, stays):
    scout = b.model("Scout", body("Scout"), b.profile("Ward save", "Gift", {"Text": text}))
    (unit,) = typed(game(scout, said=Presentation(badges=(("Ward*", "Ward"),))), "Scout").units
    assert ([(badge.name, badge.value) for badge in unit.badges], bool(unit.weapons)) == ([("Ward", value)], stays)


@pytest.mark.parametrize("is_named", [True, False])
def test_a_badge_of_one_model_stands_on_its_line_alone(is_named):
    ward = b.profile("Ward save [Seer]" if is_named else "Ward save", "Gift", {"Text": "4+"})
    seer = b.model("Seer", body("Seer"), *[ward] * (not is_named), *b.exactly(1))
    coven = b.unit("Coven", seer, b.model("Page", body("Page"), *b.exactly(1)), *[ward] * is_named)
    (unit,) = typed(game(coven, said=Presentation(badges=(("Ward*", "Ward"),))), "Coven").units
    assert ([(line.name, line.stats[-1].value) for line in unit.profiles], unit.badges) == (
        [("Seer", "4+"), ("Page", "-")],
        (),
    )


def test_a_heros_stat_line_comes_before_his_followers():
    band = b.model("Hillman", body("Hillman", kind="Follower"), b.least(3))
    chief = b.model("Chief", body("Chief", "2"), *b.exactly(1))
    assert counted(game(b.entry("Chief", band, chief, id="band")), "Chief")["stat_lines"] == ["Chief", "Hillman"]


def test_a_table_of_damage_is_no_model():
    rows = (b.profile(row, "Hurt", {"Move": "6", "Blows": "2"}) for row in ("0-3", "4-6", "7+"))
    table = b.entry("Damage", *rows, *b.exactly(1))
    assert size(game(b.unit("Drake", body("Drake", "14"), table)), "Drake") == (1, 14)


def test_a_crew_is_counted_with_no_presentation():
    assert size(game(b.unit("Sling", b.cost(5), b.rule("Crew (3)", "They load it."))), "Sling") == (3, None)


def test_a_typed_size_picks_the_composition_that_has_it():
    def composition(name, men):
        return b.entry(name, b.model("Man", body("Man"), *b.exactly(men), id=f"man-{men}"), b.cost(men), b.most(1))

    sizes = b.group("Size", composition("Few", 10), composition("Many", 20), *b.exactly(1), default="few")
    rules = game(b.unit("Levy", sizes))
    assert (counted(rules, "Levy (20 models)")["cost"], size(rules, "Levy (20 models)")) == (20, (20, 20))
    with pytest.raises(InputError, match="has 10 or 20 models"):
        typed(rules, "Levy (15 models)")


def test_a_saved_roster_names_its_groups_so_that_it_counts_the_same_when_imported():
    said = Presentation(entries=(("Further men", "model"),))
    rules = game(b.model("Major", b.group("Further men", b.entry("Runner", *b.exactly(2)))), said=said)
    choices = rules.apply(rules.start(Choices(faction="side")), Intent("add", key="major"), Ids(100))[0]
    tree = battlescribe_xml.parse(as_xml(saved_roster(Tree(rules.system, choices), "")))
    assert read_roster(tree, said).models == rules.evaluate(choices).models == 3


def test_the_datas_own_hints_are_followed():
    inches = b.element("formatRule", type="regex", match=r"^\d+$", replace='$&"')
    broken = b.element("formatRule", type="regex", match="(", replace="")
    pace = b.named("characteristicType", "Pace", inches, broken, id="spirit-pace")
    spirit = b.named("profileType", "Spirit", pace, b.named("characteristicType", "Glow", kind="wounds"), kind="model")
    wisp = b.model("Wisp", body("Lantern", "9"), b.profile("Wisp", "Spirit", {"Pace": "6", "Glow": "2"}))
    rules = game(wisp, core=(spirit,))
    assert (counted(rules, "Wisp")["wounds"], counted(rules, "Wisp")["stat_lines"]) == (2, ["Wisp"])
    assert typed(rules, "Wisp").units[0].profiles[0].stats[0].value == '6"'


def saved(name, *children, kind="upgrade", number=1, profile="", heading=""):
    columns = {"Body": ("M", "T", "W"), "Arms": ("Range", "Shots", "Power")}.get(profile, ())
    stats = [{"name": column, "$text": "2"} for column in columns]
    return {
        "name": name,
        "type": kind,
        "number": str(number),
        "selections": list(children),
        "profiles": [{"name": name, "typeName": profile, "characteristics": stats}] if profile else [],
        "categories": [{"name": heading, "primary": "true"}] if heading else [],
    }


def imported(*selections):
    force = read_roster({"roster": {"gameSystemName": "Game", "forces": [{"selections": list(selections)}]}})
    return [(unit["name"], unit["models"]) for unit in full_report(force, ())["units"]]


def test_a_lone_imported_squad_of_upgrades_is_counted():
    troopers, leader = saved("Trooper", number=4, profile="Body"), saved("Leader", profile="Body")
    assert imported(saved("Squad", troopers, leader)) == [("Squad", 5)]


def test_an_imported_stash_is_no_model():
    stash = saved("Hoard", saved("Bow", profile="Arms"), kind="model", heading="Configuration")
    assert imported(stash, saved("Scout", kind="model", profile="Body")) == [("Scout", 1)]


def test_stat_lines_of_one_name_keep_their_own_wounds():
    chief = b.model("Chief", b.profile("Ogres", "Body", {"M": "4", "W": "3"}, id="chief-line"), *b.exactly(1))
    assert size(game(b.unit("Ogres", chief, b.model("Ogre", body("Ogres", "4"), b.least(2)))), "Ogres") == (3, 11)


def test_a_typed_option_may_be_that_of_the_units_one_model():
    toad = b.model("Toad", body("Toad", "(+3)"), b.most(1), subType="mount")
    assert size(game(b.unit("Lord", b.model("Duke", body("Duke", "3"), toad, *b.exactly(1)))), "Lord: Toad") == (1, 6)


def test_those_who_join_are_not_counted_twice():
    more = b.modifier("increment", "body-models", 1, b.when("atLeast", 1, "piper", scope="scouts"))
    line = b.profile("Scouts", "Body", {"M": "4", "W": "1", "Models": "4"}, more)
    rules = game(b.unit("Scouts", line, b.model("Piper", b.most(1))), core=[b.profile_type("Body", "M", "W", "Models")])
    assert size(rules, "Scouts: Piper") == (5, 5)


def test_a_rules_name_may_give_wounds_or_a_crew():
    said = Presentation(numbers=(("Sturdy*", "wounds"), ("Crew*", "models")))
    lines = {"Ox": "Slow, Sturdy(6)", "Hare": "Quick"}
    beasts = (b.model(name, b.profile(name, "Body", {"M": "4", "Rules": rules})) for name, rules in lines.items())
    rules = game(*beasts, b.unit("Sling", b.cost(5), b.rule("Crew (3)", "They load it.")), said=said)
    assert [size(rules, "Ox"), size(rules, "Hare"), size(rules, "Sling")[0]] == [(1, 6), (1, 1), 3]


def test_a_crew_goes_by_its_teams_name():
    team = b.unit("Light sling", b.rule("Crew (3)", "They load it."), b.entry("Lookout", *b.exactly(1)), *b.exactly(1))
    said = Presentation(numbers=(("Crew*", "models"),), entries=(("Lookout", "model"),))
    force = typed(game(b.entry("Sling team", team), said=said), "Sling team")
    assert [figure.name for figure in figures_of(force.units[0], force)] == [*["Light sling"] * 3, "Lookout"]


def test_a_loadout_names_each_thing_once_and_no_mere_holder():
    thrown = b.entry("Spear", weapon("Spear"), *b.exactly(1))
    held = b.entry("Spear", b.profile("Spear", "Melee Arms", {"A": "1", "S": "4"}), *b.exactly(1), id="held")
    kit = b.entry("Equipment", b.entry("Rope", *b.exactly(1)), *b.exactly(1))
    note = b.entry("Report faults here", *b.exactly(1))
    rules = game(
        b.model("Scout", body("Scout"), thrown, held, kit, note), said=Presentation(entries=(("Rep*", "hidden"),))
    )
    assert typed(rules, "Scout").units[0].loadout == "Spear, Rope"


def test_a_nameless_member_goes_by_its_holders_name_and_stat_line():
    band = b.entry("Hillman", body("Hillman"), b.model("Man", b.least(3)), *b.exactly(1))
    force = typed(game(b.entry("Warband", b.model("Chief", body("Chief", "2"), *b.exactly(1)), band)), "Warband")
    assert force.units[0].brief_loadout == "Chief, 3× Hillman"
    assert full_report(force, ())["units"][0]["wounds"] == 5


def test_a_columns_text_may_follow_its_conditions():
    gift = b.profile("Brave", "Gift", {"Text": ""})
    gift.find("characteristics")[0].append(b.element("conditionGroups"))
    gift.find("characteristics")[0][0].tail = "Never runs."
    assert (
        typed(game(b.model("Scout", body("Scout"), gift)), "Scout").units[0].weapons[0].stats[0].value == "Never runs."
    )
