"""An invented game with nested options, a ratio, a shared cap and effects, which the product has never heard of."""

from django.utils.text import slugify

from catalog.content.diff import empty_content
from catalog.content.planning import checked
from catalog.engines.authored.compile import compile_ruleset
from catalog.models.stored import blank_row

SIXTH = "lantern-wars"


def add(content, table, name="", **values):
    row = {**blank_row(table), "key": slugify(name), **({"name": name} if name else {}), **values}
    content[table].append(row)
    return row


def sixth_game():
    game = empty_content()
    game["game"] = [{**blank_row("game"), "slug": SIXTH, "title": "Lantern Wars", "currency": "crowns", "sizes": "50"}]
    add(game, "column", "Pace", suffix='"')
    add(game, "column", "Nerve")
    add(game, "column", "Wounds", track_step="1")
    add(game, "column", "Reach", for_weapons=True)
    add(game, "faction", "Watch", colour="#ffee55", emblem="tower")
    add(game, "keyword", "Engine")
    add(game, "keyword", "Unique")
    add(game, "ability", "Rally", text="Everybody keeps pace.")
    for name, reach in (("Sword", "1"), ("Rifle", "20"), ("Pike", "2")):
        add(game, "equipment", name, stats={"reach": reach})
    add(game, "optiongroup", "Leader", least=1)
    add(game, "optiongroup", "Ranks", least=2, most=6)
    add(game, "optiongroup", "Arms", least=1)
    add(game, "optiongroup", "Footwear")
    add(game, "option", "Sword", group="arms", cost="1", equipment=["sword"])
    add(game, "option", "Rifle", group="arms", cost="2.5", equipment=["rifle"])
    add(game, "option", "Pike", group="arms", default_count=1, equipment=["pike"])
    add(game, "option", "Boots", group="footwear", cost="1")
    member = {"is_model": True, "stats": {"pace": "4", "nerve": "D6"}}
    add(game, "option", "Sergeant", group="leader", cost="4", default_count=1, groups=["arms", "footwear"], **member)
    add(game, "option", "Guard", group="ranks", cost="2", default_count=2, groups=["arms"], **member)
    add(game, "unit", "Squad", faction="watch", groups=["leader", "ranks"])
    add(game, "unit", "Warden", faction="watch", cost="9", keywords=["unique"], abilities=["rally"])
    add(game, "unit", "Mortar", faction="watch", cost="7", keywords=["engine"], stats={"pace": "2", "wounds": "3"})
    add(game, "unit", "Wagon", cost="5.5", keywords=["engine"], stats={"pace": "8"})
    add(game, "unit", "Mob", faction="watch", cost_per_figure="1.5", least_size=3, most_size=5, usual_size=4)
    add(game, "profile", "Dug in", unit="mortar", stats={"pace": "0", "nerve": "D12"})
    add(game, "limit", key="engines", amount="1", keyword="engine", per_count=2, per_unit="squad", round_up=False)
    add(game, "limit", key="engine-cost", amount="12.5", of_cost=True, keyword="engine")
    add(game, "limit", key="rifles", amount="4", option="rifle", within_unit=True)
    add(game, "effect", key="boots", option="boots", column="pace", value="1")
    add(game, "effect", key="rally", ability="rally", operation="set", column="pace", value="6", whole_roster=True)
    add(game, "scenario", "Night March", card_rule="Pace is doubled.", turns=3, victory="Cross the bridge.")
    add(game, "effect", key="march", scenario="night-march", operation="multiply", column="pace", value="2")
    add(game, "effect", key="nerve", scenario="night-march", column="nerve", value="1")
    add(game, "mapfeature", "Watch", scenario="night-march", edge="left", size="12")
    add(game, "section", "Turns", text="Take turns.")
    return game


def sixth_ruleset():
    return compile_ruleset(checked(sixth_game()), 1)
