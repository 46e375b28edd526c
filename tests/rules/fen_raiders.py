"""An invented warband game with conditions, limits on models and shares, gear for each figure, and a total."""

from catalog.content.diff import empty_content
from catalog.content.planning import checked
from catalog.engines.authored.compile import compile_ruleset
from catalog.models.stored import blank_row
from tests.sixth_game import add


def only_if(game, test, **values):
    add(game, "condition", key=f"if-{len(game['condition'])}", test=test, **values)


def fen_raiders():
    game = empty_content()
    game["game"] = [{**blank_row("game"), "slug": "fen", "title": "Fen Raiders", "currency": "eels", "sizes": "400"}]
    add(game, "column", "Pace")
    add(game, "column", "Fame", is_totalled=True)
    for name in ("Reeves", "Wreckers", "Vermin"):
        add(game, "faction", name)
    add(game, "keyword", "Leaders", is_heading=True)
    add(game, "keyword", "Crew", is_heading=True)
    add(game, "keyword", "Paid")
    for group, spear in (("kit", "8"), ("best-kit", "3")):
        add(game, "optiongroup", group.replace("-", " ").capitalize(), key=group, most=None)
        for name, cost in (("Spear", spear), ("Buckler", "4"), ("Maul", "12"), ("Mail", "30")):
            key = f"{group}-{name.lower()}"
            add(game, "option", name, key=key, group=group, cost=cost, per_figure=True, most_count=1)
        only_if(game, "unit-lacks", for_option=f"{group}-buckler", option="kit-maul")
    squad = {"least_size": 1, "usual_size": 1, "most_size": 5, "groups": ["kit"], "keywords": ["crew"]}
    stats = {"stats": {"pace": "5", "fame": "2"}}
    add(game, "unit", "Bailiff", cost="50", faction="reeves", groups=["best-kit"], keywords=["leaders"], **stats)
    add(game, "unit", "Punters", cost_per_figure="20", faction="reeves", **squad, **stats)
    add(game, "unit", "Fowlers", cost_per_figure="24", faction="reeves", **squad, **stats)
    add(game, "unit", "Lampman", cost="45", faction="wreckers", keywords=["leaders"], **stats)
    add(game, "unit", "Otter", cost="10", faction="vermin", **stats)
    giant = {"stats": {"pace": "6", "fame": "15"}, "keywords": ["paid"]}
    add(game, "unit", "Bog Giant", cost="70", factions=["reeves", "wreckers"], **giant)
    add(game, "limit", key="fewest", bound="least", amount="3", of_models=True)
    add(game, "limit", key="most", amount="12", of_models=True)
    for bound in ("least", "most"):
        add(game, "limit", key=f"bailiff-{bound}", bound=bound, amount="1", unit="bailiff")
        only_if(game, "faction-is", for_limit=f"bailiff-{bound}", faction="reeves")
    add(game, "limit", key="fowlers", amount="6", unit="fowlers", of_models=True)
    add(game, "limit", key="paid", amount="25", keyword="paid", is_share=True)
    add(game, "limit", key="fame", amount="36", column="fame")
    add(game, "effect", key="laden", column="pace", value="-1")
    only_if(game, "unit-has", for_effect="laden", option="kit-mail")
    only_if(game, "unit-has", for_effect="laden", option="kit-buckler")
    return game


def compiled(content=None):
    return compile_ruleset(checked(content or fen_raiders()))
