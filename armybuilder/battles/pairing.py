"""Players and their earlier meetings go in; one round's tables and byes come out. This touches no database."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations

Pair = tuple[int, int]
# How often each two have met, by their ids, the lower first.
Meetings = Counter[Pair]

_BYE = -1
# Matching everybody with everybody is slow in a large field, so it is first tried among this many likely opponents.
_LIKELY = 16
# Swiss looks a round ahead by trying every pairing, of which a field of this size has 945.
MOST_TO_LOOK_AHEAD = 10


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


def swiss(ranked: Sequence[Player], met: Meetings, *, is_last: bool = False) -> Pairing:
    """`ranked` has the best first. The bye goes to one of those who have had the fewest.

    Then, each aim before the next: the fewest rematches, the lowest player for the bye, the least gaps in points, and
    the nearest places. In a small field, a next round with no rematch comes second, unless this one `is_last`.
    """
    opponents = Counter(player for pair in met for player in pair)
    reach = _LIKELY + max(opponents.values(), default=0)
    pairing = _swiss_within(reach, ranked, met)
    if len(ranked) <= MOST_TO_LOOK_AHEAD and not is_last:
        return _sparing_the_next_round(pairing, ranked, met)
    lowest = [ranked[place].id for place in _due_a_bye(ranked)[-1:]]
    is_faultless = pairing.byes == lowest and not any(met[pair_of(*table)] for table in pairing.tables)
    return pairing if is_faultless or reach >= len(ranked) else _swiss_within(len(ranked), ranked, met)


def _due_a_bye(players: Sequence[Player]) -> list[int]:
    """Their places. There are none in an even field."""
    fewest = min(player.byes for player in players)
    return [place for place, player in enumerate(players) if player.byes == fewest and len(players) % 2]


def _sparing_the_next_round(best: Pairing, ranked: Sequence[Player], met: Meetings) -> Pairing:
    """`best`, unless it forces a rematch or a second bye that another would not. Its top table is kept if it can be."""
    costs = _costs_within(len(ranked), ranked, met)
    unplayed = {pair for pair in costs if not met[pair_of(*pair)]}
    seats = [player.id for player in ranked] + [_BYE] * (len(ranked) % 2)
    possible = list(_every_round(seats, unplayed))
    sparing = [each for each in possible if any(each.isdisjoint(following) for following in possible)]
    if not sparing or any(each.issuperset(best.tables) for each in sparing):
        return best
    chosen = min(sparing, key=lambda each: (best.tables[0] not in each, sum(costs[pair] for pair in each)))
    return _seated(ranked, chosen)


def _every_round(seats: Sequence[int], allowed: set[Pair]) -> Iterator[set[Pair]]:
    if not seats:
        yield set()
        return
    first, *others = seats
    for other in others:
        if (first, other) in allowed:
            for rest in _every_round([each for each in others if each != other], allowed):
                yield {(first, other), *rest}


def _swiss_within(reach: int, ranked: Sequence[Player], met: Meetings) -> Pairing:
    costs = _costs_within(reach, ranked, met)
    dearest = max(costs.values())
    return _matched(ranked, {pair: dearest + 1 - cost for pair, cost in costs.items()})


def _costs_within(reach: int, ranked: Sequence[Player], met: Meetings) -> dict[Pair, int]:
    """Each pair has its better placed player first."""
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
    return costs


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
    return _seated(players, networkx.max_weight_matching(graph, maxcardinality=True))


def _seated(players: Sequence[Player], matching: Iterable[Pair]) -> Pairing:
    places = {player.id: place for place, player in enumerate(players)}
    placed = sorted(pair_of(places[one], places[other]) for one, other in matching if _BYE not in (one, other))
    tables = [(players[one].id, players[other].id) for one, other in placed]
    seated = {player for table in tables for player in table}
    return Pairing(tables, [player.id for player in players if player.id not in seated])
