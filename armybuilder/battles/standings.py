"""A competition's battles go in; its table comes out. A reported result counts at once, and a disputed one does not."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from decimal import Decimal
from typing import NamedTuple

from armybuilder.battles.models import COUNTED_STATES, Competition, Participant, Result, Side, State, System
from catalog.rules.names import alphabetical
from catalog.rules.numbers import ZERO, to_cents


@dataclass
class Standing:
    participant: Participant
    rank: int = 0  # shared by those whom no tie-break parts
    points: Decimal = ZERO
    wins: int = 0
    draws: int = 0
    losses: int = 0
    byes: int = 0  # those that earn points
    score: Decimal = ZERO
    difference: Decimal = ZERO
    strength: Decimal = ZERO  # the mean of its opponents' points a game
    is_provisional: bool = False
    opponents: list[int] = field(default_factory=list, repr=False)

    @property
    def played(self) -> int:
        return self.wins + self.draws + self.losses


class _Part(NamedTuple):
    """A side, as plain values: a table may be of ten thousand."""

    participant: int | None
    result: str
    score: Decimal | None
    state: str


def standings_of(competition: Competition) -> list[Standing]:
    """The best first, in two queries. One who dropped out before any result is left out."""
    battles = _counted(competition)  # read first, so that everybody in them is among the participants
    table = {each.pk: Standing(each) for each in competition.participants.all()}
    for parts in battles:
        for part in parts:
            if part.participant in table:
                _add(table[part.participant], part, [other for other in parts if other is not part])
    for row in table.values():
        row.points = _points_of(competition, row)
        row.score += row.byes * competition.bye_score
    for row in table.values():
        met = [table[pk] for pk in row.opponents if pk in table]
        row.strength = to_cents(sum((_points_a_game(each) for each in met), ZERO) / (len(met) or 1))
    shown = (row for row in table.values() if row.played or row.byes or not row.participant.has_dropped)
    return _ranked(shown, competition.tie_breaks)


def _counted(competition: Competition) -> list[list[_Part]]:
    sides = Side.objects.filter(battle__competition=competition, battle__state__in=COUNTED_STATES)
    # Where all play all, everybody has as many battles, so a round's rest earns nothing.
    sides = sides.exclude(battle__is_bye=True, battle__round__system=System.ALL_PLAY_ALL)
    battles = defaultdict(list)
    for battle, *part in sides.values_list("battle", "participant", "result", "score", "battle__state"):
        battles[battle].append(_Part._make(part))
    return list(battles.values())


def _add(row: Standing, own: _Part, others: list[_Part]) -> None:
    row.byes += not others
    row.wins += own.result == Result.WIN
    row.draws += own.result == Result.DRAW
    row.losses += own.result == Result.LOSS
    row.is_provisional |= own.state == State.REPORTED
    row.opponents += [other.participant for other in others if other.participant]
    if own.score is not None:
        row.score += own.score
        row.difference += own.score - max((each.score for each in others if each.score is not None), default=own.score)


def _points_of(competition: Competition, row: Standing) -> Decimal:
    return (
        row.wins * competition.win_points
        + row.draws * competition.draw_points
        + row.losses * competition.loss_points
        + row.byes * competition.bye_points
    )


def _points_a_game(row: Standing) -> Decimal:
    return row.points / (row.played + row.byes)


def _ranked(rows: Iterable[Standing], tie_breaks: list[str]) -> list[Standing]:
    def merit(row: Standing) -> list[Decimal]:
        return [-getattr(row, figure) for figure in ("points", *tie_breaks)]

    ranked = sorted(rows, key=lambda row: (merit(row), alphabetical(row.participant.name), row.participant.pk))
    for place, row in enumerate(ranked):
        is_level = place and merit(row) == merit(ranked[place - 1])
        row.rank = ranked[place - 1].rank if is_level else place + 1
    return ranked
