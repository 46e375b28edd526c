from dataclasses import replace
from decimal import Decimal
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from catalog.content.diff import empty_content
from catalog.content.planning import checked
from catalog.engines.authored.compile import compile_ruleset
from catalog.engines.authored.evaluate import evaluate
from catalog.engines.authored.fill import fill
from catalog.models.stored import blank_row
from catalog.rules.choices import Choices, Selection
from catalog.rules.errors import InputError
from tests.helpers import SC, SST, TI, bundled, choose
from tests.sixth_game import add, sixth_game

pytestmark = pytest.mark.database_free


def after(ruleset, choices, add):
    return evaluate(ruleset, replace(choices, selections=choices.selections + tuple(add)))


def test_nothing_fits_beside_seven_marines():
    result = fill(bundled(SC), choose(bundled(SC), "7x Marine"))
    assert (result.completions, result.exact, result.reason) == ((), True, "Nothing fits in the 9 pts left.")


@pytest.mark.parametrize(
    ("slug", "lines", "limit"),
    [(SC, ["3x Marine"], 100), (SC, ["Zergling"], 3000), (SC, [], 100), (TI, ["Scout"], 300)],
)
def test_five_different_ways_to_the_limit(slug, lines, limit):
    game = bundled(slug)
    choices = choose(game, *lines, limit=Decimal(limit))
    result = fill(game, choices)
    assert result.exact
    assert len({frozenset(completion.add) for completion in result.completions}) == 5
    for completion in result.completions:
        force = after(game, choices, completion.add)
        assert (force.total, completion.total, force.legal) == (limit, limit, True)


def test_a_game_with_no_points_is_refused():
    with pytest.raises(InputError, match="no points"):
        fill(bundled(SST), Choices())


def test_too_many_options_is_admitted():
    content = sixth_game()
    content["optiongroup"][1]["most"] = None
    game = compile_ruleset(checked(content))
    choices = choose(game, "Warden")
    result = fill(game, choices)
    assert not result.exact
    assert result.completions
    for completion in result.completions:
        force = after(game, choices, completion.add)
        assert force.legal
        assert evaluate(game, choices).total < completion.total == force.total <= force.limit


@st.composite
def small_games(draw):
    game = empty_content()
    game["game"] = [{**blank_row("game"), "slug": "small", "title": "Small", "currency": "pts"}]
    add(game, "keyword", "Unique")
    add(game, "keyword", "Rare")
    for name in "abcd":
        cost, keywords = (
            draw(st.sampled_from(["3", "4", "5.5", "7", "9"])),
            draw(st.sets(st.sampled_from(["unique", "rare"]))),
        )
        add(game, "unit", name, cost=cost, keywords=list(keywords))
    add(game, "limit", key="rare", amount=str(draw(st.integers(1, 3))), keyword="rare")
    ratio = {"bound": draw(st.sampled_from(["least", "most"])), "round_up": draw(st.booleans())}
    one, other = draw(st.permutations("abcd"))[:2]
    add(game, "limit", key="ratio", amount="1", unit=one, per_unit=other, per_count=draw(st.integers(1, 3)), **ratio)
    return compile_ruleset(checked(game))


@settings(max_examples=120)
@given(game=small_games(), start=st.lists(st.sampled_from("abcd"), max_size=2), limit=st.integers(3, 23))
def test_it_matches_brute_force(game, start, limit):
    choices = Choices(limit=Decimal(limit), selections=tuple(map(Selection, start)))
    legal = {}
    for counts in product(*(range(int(limit // unit.cost) + 1) for unit in game.units.values())):
        if 0 < sum(n * unit.cost for n, unit in zip(counts, game.units.values(), strict=True)) <= limit:
            added = frozenset(Selection(key, n) for key, n in zip(game.units, counts, strict=True) if n)
            if (force := after(game, choices, added)).legal:
                legal.setdefault(force.total, set()).add(added)
    best = legal[max(legal)] if legal else set()
    result = fill(game, choices)
    found = {frozenset(completion.add) for completion in result.completions}
    assert result.exact
    assert found <= best
    assert len(found) == min(5, len(best))
