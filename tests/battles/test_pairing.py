"""Seeded properties of pairing. Small fields are checked against a search of every pairing."""

import random
from collections import Counter
from dataclasses import replace
from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from armybuilder.battles.pairing import Pairing, Player, all_play_all, pair_of, swiss

pytestmark = pytest.mark.database_free


def every_pairing(ids):
    if len(ids) % 2:
        for bye in ids:
            yield from (replace(each, byes=[bye]) for each in every_pairing([pk for pk in ids if pk != bye]))
    elif not ids:
        yield Pairing([], [])
    else:
        for other in ids[1:]:
            rest = every_pairing([pk for pk in ids[1:] if pk != other])
            yield from (Pairing([(ids[0], other), *each.tables], []) for each in rest)


def faults(pairing, ranked, met):
    """What Swiss minds, the gravest first."""
    place, player = {each.id: n for n, each in enumerate(ranked)}, {each.id: each for each in ranked}
    return (
        sum(player[pk].byes for pk in pairing.byes),
        sum(met[pair_of(*table)] for table in pairing.tables),
        -sum(place[pk] for pk in pairing.byes),
        sum((player[one].points - player[other].points) ** 2 for one, other in pairing.tables),
        sum((place[one] - place[other]) ** 2 for one, other in pairing.tables),
    )


def assert_everybody_once(pairing, players):
    assert sorted([*pairing.byes, *sum(pairing.tables, ())]) == sorted(each.id for each in players)


def after(pairing, players, met, lot):
    """The players once the round is played, the best first."""
    met.update(pair_of(*table) for table in pairing.tables)
    gains = dict.fromkeys(pairing.byes, 3)
    for table in pairing.tables:
        gains.update(zip(table, lot.choice([(3, 0), (0, 3), (1, 1)]), strict=True))
    played = [Player(each.id, each.points + gains[each.id], each.byes + (each.id in pairing.byes)) for each in players]
    return sorted(played, key=lambda each: -each.points)


@settings(max_examples=120)
@given(st.integers(2, 9), st.integers(), st.sampled_from([0.2, 0.5, 0.8]))
def test_a_last_swiss_round_is_the_best_of_all_pairings(count, seed, density):
    lot = random.Random(seed)
    players = [Player(pk, lot.randint(-2, 9), lot.randint(0, 1)) for pk in lot.sample(range(1, 99), count)]
    ranked, ids = sorted(players, key=lambda each: -each.points), [each.id for each in players]
    met = Counter({pair_of(*pair): lot.randint(1, 2) for pair in combinations(ids, 2) if lot.random() < density})
    pairing = swiss(ranked, met, is_last=True)
    assert_everybody_once(pairing, ranked)
    assert faults(pairing, ranked, met) == min(faults(each, ranked, met) for each in every_pairing(ids))


@settings(max_examples=40)
@given(st.integers(3, 8), st.integers())
def test_a_small_swiss_field_has_no_rematch_or_second_bye_until_all_have_met(count, seed):
    lot, met, players = random.Random(seed), Counter(), [Player(pk) for pk in range(count)]
    for _ in range(count - 1 + count % 2):
        players = after(swiss(players, met), players, met, lot)
    assert met == dict.fromkeys(combinations(range(count), 2), 1)


def test_looking_ahead_keeps_the_top_table_and_a_last_round_does_not_look():
    """Pairing neighbours would leave two threes, in each of which nobody has met."""
    ranked = [Player(pk, points) for pk, points in enumerate([6, 4, 4, 1, 1, 0])]
    met = Counter([(0, 3), (0, 5), (1, 2), (2, 5), (1, 4), (3, 4)])
    assert swiss(ranked, met, is_last=True).tables == [(0, 1), (2, 3), (4, 5)]
    assert swiss(ranked, met).tables == [(0, 1), (2, 4), (3, 5)]


@settings(max_examples=5)
@given(st.integers(30, 50), st.integers())
def test_a_swiss_event_with_drops_and_late_arrivals(count, seed):
    lot, met, players = random.Random(seed), Counter(), [Player(pk) for pk in range(count)]
    for number in range(6):
        pairing = swiss(players, met)
        assert_everybody_once(pairing, players)
        assert not any(met[pair_of(*table)] for table in pairing.tables)
        assert pairing.byes == [each.id for each in players if not each.byes][-1:] * (len(players) % 2)
        players = [each for each in after(pairing, players, met, lot) if lot.random() > 0.04]
        players += [Player(100 + number)] * lot.randint(0, 1)


@pytest.mark.parametrize("count", [*range(2, 14), 21, 22])
def test_all_play_all_takes_no_more_rounds_than_it_must(count):
    lot, met, players = random.Random(count), Counter(), [Player(pk) for pk in range(count)]
    for cycle in (1, 2):
        for _ in range(count - 1 + count % 2):
            players = after(all_play_all(players, met, range(count)), players, met, lot)
        assert met == dict.fromkeys(combinations(range(count), 2), cycle)
        assert {each.byes for each in players} == {cycle * (count % 2)}


@settings(max_examples=40)
@given(st.integers(4, 8), st.integers())
def test_all_play_all_with_a_drop_and_a_late_arrival(count, seed):
    lot, met, players = random.Random(seed), Counter(), [Player(pk) for pk in range(count)]
    seats, drop_after, arrival_after = list(range(count)), lot.randint(1, 3), lot.randint(1, 3)
    for number in range(1, 2 * count):
        ids = [each.id for each in players]
        if all(met[pair_of(*pair)] for pair in combinations(ids, 2)):
            return
        pairing = all_play_all(players, met, seats)
        assert_everybody_once(pairing, players)
        new_meetings = (sum(not met[pair_of(*table)] for table in each.tables) for each in every_pairing(ids))
        assert not any(met[pair_of(*table)] for table in pairing.tables) and len(pairing.tables) == max(new_meetings)
        players = after(pairing, players, met, lot)
        if number == drop_after:
            players.remove(lot.choice(players))
        if number == arrival_after:
            players, seats = [*players, Player(99)], [*seats, 99]
    pytest.fail("They never all met.")
