from dataclasses import replace
from decimal import Decimal
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from catalog.content.diff import empty_content
from catalog.engines.authored.evaluate import evaluate
from catalog.engines.authored.fill import fill
from catalog.engines.authored.rules import AuthoredRules
from catalog.engines.authored.summaries import roster_rules
from catalog.models.stored import blank_row
from catalog.rules.choices import Choices, Selection
from tests.helpers import assert_findings, choose, stat
from tests.rules.fen_raiders import compiled, fen_raiders, only_if
from tests.sixth_game import add

pytestmark = pytest.mark.database_free
FEN = compiled()
CORE = ("Bailiff", "Punters (2 figures)")


def force_of(*lines, game=FEN, **settings):
    return evaluate(game, choose(game, *lines, **settings))


def wont_fit(*lines, game=FEN, **settings):
    look = AuthoredRules(game).look(choose(game, *lines, **settings))
    return {offer.unit.name for offer in look.offers(list(game.units)) if offer.is_full}


@pytest.mark.parametrize(
    ("line", "cost"),
    [
        ("Punters (4 figures): Spear, Buckler", 128),
        ("2x Punters (3 figures): Maul", 192),
        ("Punters: Spear", 28),
        ("Bailiff: Spear", 53),
    ],
)
def test_gear_is_paid_for_each_figure_at_its_own_lists_price(line, cost):
    assert force_of(line).total == cost


@pytest.mark.parametrize(
    ("lines", "wanted"),
    [
        (CORE, []),
        (["3x Otter"], []),
        (["2x Otter"], [("too-few", "At least 3 models. The roster has 2: add 1 model, such as Otter.")]),
        (["13x Otter"], [("too-many", "The roster has 13: remove 1 model, such as Otter.")]),
        (["Punters (3 figures)"], [("too-few", "if the roster is Reeves. The roster has 0: add 1× Bailiff.")]),
        (["3x Lampman"], []),
        ([*CORE, "Bailiff"], [("too-many", "remove 1× Bailiff")]),
        (["Bailiff", "2x Fowlers (3 figures)"], []),
        (["Bailiff", "Fowlers (5 figures)", "Fowlers (2 figures)"], [("too-many", "remove 1 model of Fowlers")]),
        ([*CORE, "Bog Giant"], []),
        ([*CORE, "2x Bog Giant"], [("too-many", "That is 100 eels, and the roster has 140")]),
        (["3x Otter", "Bog Giant"], [("not-allowed", "Only Reeves or Wreckers may take Bog Giant.")]),
        (["Bailiff", "2x Punters (5 figures)", "Bog Giant"], [("too-many", "At most 36 Fame. The roster has 37")]),
        (["Bailiff: Buckler, Maul", CORE[1]], [("not-allowed", "Remove Buckler or Maul from Bailiff.")]),
        (["Bailiff: Buckler", "Punters (2 figures): Maul"], []),
        (["Bailiff: 2x Spear", CORE[1]], [("too-many", "Bailiff may take at most 1 Spear.")]),
    ],
)
def test_verdicts(lines, wanted):
    assert_findings(force_of(*lines), wanted)


def test_a_share_follows_the_rosters_own_limit():
    assert force_of(*CORE, "2x Bog Giant", limit=Decimal(560)).legal
    assert not force_of(*CORE, "2x Bog Giant", limit=Decimal(559)).legal


@pytest.mark.parametrize(("gear", "pace"), [("Mail", "5"), ("Buckler", "5"), ("Mail, Buckler", "4")])
@pytest.mark.parametrize("unit", ["Bailiff", "Punters (3 figures)"])
def test_a_stat_changes_only_where_every_condition_holds(unit, gear, pace):
    laden, other = force_of(f"{unit}: {gear}", "Fowlers").units
    assert (stat(laden, "Pace").value, stat(other, "Pace").value) == (pace, "5")


def test_a_total_counts_every_model_and_shows_with_its_limit():
    force = force_of("Bailiff", "2x Punters (3 figures)", "Bog Giant")
    assert force.costs == (("eels", 240), ("Fame", 29))
    assert force.limits == (("Fame", 36),)


def test_an_option_can_need_something_elsewhere_in_the_roster():
    content = fen_raiders()
    only_if(content, "roster-has", for_option="kit-mail", keyword="paid")
    game, lines = compiled(content), ("Bailiff", "Punters (2 figures): Mail")
    assert_findings(force_of(*lines, game=game), [("not-allowed", "Remove Mail from Punters, or add Bog Giant.")])
    assert force_of(*lines, "Bog Giant", game=game).legal


def test_a_cost_can_depend_on_the_roster_and_is_never_kept_from_an_earlier_one():
    content = fen_raiders()
    add(content, "effect", key="cheap", value="-5", units=["otter"])
    only_if(content, "roster-lacks", for_effect="cheap", unit="lampman")
    game = compiled(content)
    totals = [force_of(*lines, game=game).total for lines in (["Otter"], ["Otter", "Lampman"], ["Otter"])]
    assert totals == [5, 55, 5]


def test_wont_fit_knows_every_kind_of_limit():
    assert wont_fit(*CORE) == {"Bailiff"}
    assert wont_fit(*CORE, "Bog Giant") == {"Bailiff", "Bog Giant"}
    assert wont_fit("Bailiff", "2x Fowlers (3 figures)") == {"Bailiff", "Fowlers"}
    assert wont_fit("Bailiff", "2x Punters (5 figures)") == {"Bailiff", "Bog Giant"}
    assert wont_fit("Otter") == {"Bog Giant"}
    assert wont_fit("12x Otter") == {unit.name for unit in FEN.units.values()}


def options_without_room(*lines, game=FEN):
    """Those that the first line has not taken, each with the reason shown."""
    (group,) = AuthoredRules(game).look(choose(game, *lines)).open_unit(1).groups
    return {row.name: row.remark for row in group.rows if row.is_full and not row.count}


def test_an_exclusion_dims_the_other_option_whichever_was_taken_first():
    rule = "Buckler can be taken only if the unit lacks Maul."
    assert options_without_room("Bailiff") == {}
    assert options_without_room("Bailiff: Maul") == {"Buckler": rule}
    assert options_without_room("Bailiff: Buckler") == {"Maul": rule}


def test_a_limit_on_an_option_dims_it_where_its_figures_would_be_too_many():
    content = fen_raiders()
    add(content, "limit", key="mail", amount="3", option="kit-mail", of_models=True, any_list=True)
    game = compiled(content)
    assert options_without_room("Punters (2 figures)", "Bailiff: Mail", game=game) == {}
    assert options_without_room("Punters (3 figures)", "Bailiff: Mail", game=game) == {
        "Mail": "At most 3 models with Mail."
    }


def test_lines_stand_under_the_games_headings_with_counters():
    (section,) = AuthoredRules(FEN).look(choose(FEN, "Bog Giant", *CORE)).sections()
    headings = [(each.counter.name, [line.unit.name for line in each.lines]) for each in section.headings]
    assert headings == [("Leaders", ["Bailiff"]), ("Crew", ["Punters"]), ("Others", ["Bog Giant"])]
    assert [(each.name, each.count, each.least, each.most) for each in section.counters] == [
        ("Models", 4, 3, 12),
        ("Bailiff", 1, 1, 1),
    ]


def test_a_force_follows_the_authors_headings_and_the_players_order_under_each():
    force = force_of("Bog Giant", "Fowlers", "Bailiff", "Punters")
    assert [(unit.name, unit.line) for unit in force.units] == [
        ("Bailiff", 3),
        ("Fowlers", 2),
        ("Punters", 4),
        ("Bog Giant", 1),
    ]


def test_every_rule_reads_as_a_sentence():
    assert roster_rules(FEN) == (
        "The usual limit is 400 eels.",
        "One faction a roster.",
        "At least 3 models.",
        "At most 12 models.",
        "Exactly 1 Bailiff, if the roster is Reeves.",
        "At most 6 models of Fowlers.",
        "At most 25% of the limit on picks with the keyword Paid.",
        "At most 36 Fame.",
        "Only Reeves or Wreckers may take Bog Giant.",
        "Buckler can be taken only if the unit lacks Maul.",
    )


@pytest.mark.parametrize("lines", [["Bailiff"], ["Punters"], ["Otter"], [*CORE, "Bog Giant"]])
def test_fill_gives_legal_warbands(lines):
    choices = choose(FEN, *lines)
    result = fill(FEN, choices)
    assert result.exact
    assert result.completions
    for completion in result.completions:
        force = evaluate(FEN, replace(choices, selections=choices.selections + completion.add))
        assert (force.legal, force.total) == (True, 120 if lines == ["Otter"] else 400)


@st.composite
def small_warbands(draw):
    game = empty_content()
    game["game"] = [{**blank_row("game"), "slug": "small", "title": "Small", "currency": "pts"}]
    add(game, "keyword", "Paid")
    add(game, "column", "Fame", is_totalled=True)
    for name in "abc":
        keywords, fame = draw(st.sampled_from([[], ["paid"]])), {"fame": str(draw(st.integers(0, 4)))}
        add(game, "unit", name, cost=str(draw(st.integers(3, 8))), keywords=keywords, stats=fame)
    add(game, "unit", "d", cost="2", cost_per_figure="4", most_size=2, stats={"fame": "1"})
    add(game, "limit", key="fewest", bound="least", amount=str(draw(st.integers(1, 3))), of_models=True)
    add(game, "limit", key="most", amount=str(draw(st.integers(3, 5))), of_models=True)
    add(game, "limit", key="paid", amount=str(draw(st.sampled_from([25, 50]))), keyword="paid", is_share=True)
    add(game, "limit", key="fame", amount=str(draw(st.integers(2, 9))), column="fame")
    add(game, "limit", key="b", bound=draw(st.sampled_from(["least", "most"])), amount="1", unit="b")
    if test := draw(st.sampled_from(["", "roster-has", "roster-lacks"])):
        only_if(game, test, for_limit="b", unit="a")
    return compiled(game)


@settings(max_examples=60)
@given(game=small_warbands(), start=st.lists(st.sampled_from("abc"), max_size=2), limit=st.integers(6, 20))
def test_fill_is_the_best_or_says_that_it_may_not_be(game, start, limit):
    choices = Choices(limit=Decimal(limit), selections=tuple(map(Selection, start)))
    kinds = [*(Selection(key) for key in "abc"), Selection("d", size=1), Selection("d", size=2)]
    costs = [evaluate(game, Choices(selections=(kind,))).total for kind in kinds]
    legal = set()
    for counts in product(*(range(int(limit // cost) + 1) for cost in costs)):
        if 0 < sum(count * cost for count, cost in zip(counts, costs, strict=True)) <= limit:
            added = tuple(replace(kind, count=count) for kind, count in zip(kinds, counts, strict=True) if count)
            if (force := evaluate(game, replace(choices, selections=choices.selections + added))).legal:
                legal.add(force.total)
    result = fill(game, choices)
    found = {completion.total for completion in result.completions}
    assert found <= legal
    assert result.exact or game.roster_conditions
    if result.exact:
        assert found == ({max(legal)} if legal else set())
