"""Players and their earlier meetings go in; one round's tables and byes come out. This touches no database."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations

Pair = tuple[int, int]
# How often each two have met, by their ids, the lower first.
Meetings = Counter[Pair]

_BYE = -1
# Matching everybody with everybody is slow in a large field, so it is first tried among this many likely opponents.
_LIKELY = 16


@dataclass(frozen=True)
class Player:
    id: int
    points: int = 0  # in any whole unit
    byes: int = 0


@dataclass(frozen=True)
class Pairing:
    tables: list[Pair]  # the best placed player's first
    byes: list[int]


def pair_of(one: int, other: int) -> Pair:
    return (one, other) if one < other else (other, one)


def swiss(ranked: Sequence[Player], met: Meetings) -> Pairing:
    """`ranked` has the best first. The bye goes to one of those who have had the fewest.

    Then, each aim before the next: the fewest rematches, the lowest player for the bye, the least gaps in points, and
    the nearest places.
    """
    opponents = Counter(player for pair in met for player in pair)
    reach = _LIKELY + max(opponents.values(), default=0)
    pairing = _swiss_within(reach, ranked, met)
    lowest = [ranked[place].id for place in _due_a_bye(ranked)[-1:]]
    is_faultless = pairing.byes == lowest and not any(met[pair_of(*table)] for table in pairing.tables)
    return pairing if is_faultless or reach >= len(ranked) else _swiss_within(len(ranked), ranked, met)


def _due_a_bye(players: Sequence[Player]) -> list[int]:
    """Their places. There are none in an even field."""
    fewest = min(player.byes for player in players)
    return [place for place, player in enumerate(players) if player.byes == fewest and len(players) % 2]


def _swiss_within(reach: int, ranked: Sequence[Player], met: Meetings) -> Pairing:
    count, points = len(ranked), [player.points for player in ranked]
    # One unit of each cost outweighs all that the lesser ones can add up to.
    a_gap = count**3
    a_higher_bye = a_gap * (count * (max(points) - min(points)) ** 2 + 1)
    a_rematch = a_higher_bye * (count + 1)
    costs = {(ranked[place].id, _BYE): a_higher_bye * (count - 1 - place) for place in _due_a_bye(ranked)}
    for place, one in enumerate(ranked):
        for apart, other in enumerate(ranked[place + 1 : place + 1 + reach], 1):
            rematches, gap = met[pair_of(one.id, other.id)], one.points - other.points
            costs[one.id, other.id] = a_rematch * rematches + a_gap * gap**2 + apart**2
    dearest = max(costs.values())
    return _matched(ranked, {pair: dearest + 1 - cost for pair, cost in costs.items()})


def all_play_all(players: Sequence[Player], met: Meetings, seats: Sequence[int]) -> Pairing:
    """Nobody meets again until all have met, so those with nobody new to play have a bye.

    Matching a round at a time can leave pairs that fit into no full round, so it keeps to a schedule where it can.
    `seats` has the ids that the schedule is made for: the players', and those of any who have dropped out.
    """
    pairs = [pair_of(one.id, other.id) for one, other in combinations(players, 2)]
    fewest = min(met[pair] for pair in pairs)
    unplayed = {pair for pair in pairs if met[pair] == fewest}
    schedule = sorted(([pair for pair in each if pair in unplayed] for each in _circle(seats)), key=len, reverse=True)
    pairing = _by_schedule(players, schedule[:_LIKELY])
    due = [players[place].id for place in _due_a_bye(players)]
    is_faultless = len(pairing.byes) <= 1 and set(pairing.byes) <= set(due)
    return pairing if is_faultless or len(schedule) <= _LIKELY else _by_schedule(players, schedule)


def _circle(seats: Sequence[int]) -> Iterator[list[Pair]]:
    """The last seat stays while the others turn. In an odd field it is the bye's, which a late arrival then takes."""
    *turning, fixed = [*seats, _BYE] if len(seats) % 2 else seats
    for _ in range(len(turning)):
        facing = [pair_of(turning[step], turning[-step]) for step in range(1, len(turning) // 2 + 1)]
        yield [pair_of(turning[0], fixed), *facing]
        turning = [*turning[1:], turning[0]]


def _by_schedule(players: Sequence[Player], schedule: Sequence[Sequence[Pair]]) -> Pairing:
    """As many tables as can be; then those play who have had most byes; then the schedule's first round is kept to."""
    byes = {player.id: player.byes for player in players}
    weights = {
        (one, other): (byes[one] + byes[other]) * len(players) + (number == 0) + 1
        for number, pairs in enumerate(schedule)
        for one, other in pairs
    }
    return _matched(players, weights)


def _matched(players: Sequence[Player], weights: Mapping[Pair, int]) -> Pairing:
    import networkx  # here, so that a process that pairs nobody is spared its memory

    graph = networkx.Graph()
    graph.add_weighted_edges_from((*pair, weight) for pair, weight in weights.items())
    places = {player.id: place for place, player in enumerate(players)}
    matching = networkx.max_weight_matching(graph, maxcardinality=True)
    placed = sorted(pair_of(places[one], places[other]) for one, other in matching if _BYE not in (one, other))
    tables = [(players[one].id, players[other].id) for one, other in placed]
    seated = {player for table in tables for player in table}
    return Pairing(tables, [player.id for player in players if player.id not in seated])
