"""Pairing a round, and taking one back. Pairing is slow, so it is done with no lock held."""

import hashlib
import random
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from django.db.models import Q, QuerySet
from django.utils.translation import gettext

from armybuilder.battles import pairing
from armybuilder.battles.locking import locked, refuse_if_full
from armybuilder.battles.models import Battle, Competition, Round, Side, State, System
from armybuilder.battles.pairing import Meetings, Pairing, Player
from armybuilder.battles.standings import standings_of
from catalog.rules.errors import Conflict, InputError

_TRIES = 3


@dataclass(frozen=True)
class Field:
    """All that a pairing rests on."""

    players: list[Player]
    ranks: dict[int, int]
    met: Meetings
    seats: list[int]

    @property
    def have_all_met(self) -> bool:
        playing = set(self.ranks)
        met = sum(one in playing and other in playing for one, other in self.met)
        return met == len(playing) * (len(playing) - 1) // 2


def latest_round(competition: Competition) -> Round | None:
    return competition.rounds.order_by("number").last()


def history_of(rounds: QuerySet[Round]) -> tuple[Meetings, Counter[int]]:
    """Who has met whom in those rounds, and each one's byes. A void battle was no meeting."""
    sides = Side.objects.filter(battle__round__in=rounds).exclude(battle__state=State.VOID)
    tables = defaultdict(list)
    for battle, participant in sides.values_list("battle", "participant"):
        tables[battle].append(participant)
    met = Counter(pairing.pair_of(*table) for table in tables.values() if len(table) == 2)
    return met, Counter(table[0] for table in tables.values() if len(table) == 1)


def field_of(competition: Competition) -> Field:
    met, byes = history_of(competition.rounds.all())
    rows = [row for row in standings_of(competition) if not row.participant.has_dropped]
    players = [Player(row.participant.pk, int(row.points * 100), byes[row.participant.pk]) for row in rows]
    ranks = {row.participant.pk: row.rank for row in rows}
    return Field(players, ranks, met, seats=sorted({*ranks, *byes, *(each for pair in met for each in pair)}))


def without_a_result(competition: Competition) -> QuerySet[Battle]:
    """Those of its rounds that the standings lack."""
    lacking = competition.battles.with_sides().filter(round__isnull=False, state__in=[State.PAIRED, State.DISPUTED])
    return lacking.order_by("-round__number", "table")


def pair_round(
    competition: Competition, *, number: int, system: str = System.SWISS, is_last: bool = False, seed: int | None = None
) -> Round:
    """Makes the round of that number, unless it is made already. Players who are level are ordered by lot."""
    for _ in range(_TRIES):
        if made := _made_already(competition, number):
            return made
        field = field_of(competition)
        paired = _paired(field, system, is_last, random.Random(seed))
        with locked(competition.pk) as competition:
            if made := _made_already(competition, number):
                return made
            if field_of(competition) == field:
                return _write(competition, number, system, paired)
    raise Conflict(gettext("Results kept coming in while the round was being paired. Pair it again."))


def _made_already(competition: Competition, number: int) -> Round | None:
    rounds = {each.number: each for each in competition.rounds.all()}
    if number not in rounds and number != len(rounds) + 1:
        raise Conflict(gettext("The rounds changed after that page was shown, so nothing was paired."))
    return rounds.get(number)


def _paired(field: Field, system: str, is_last: bool, lot: random.Random) -> Pairing:
    if len(field.players) < 2:
        raise InputError(gettext("A round needs at least two players."))
    shuffled = lot.sample(field.players, len(field.players))
    ranked = sorted(shuffled, key=lambda player: field.ranks[player.id])
    if system == System.ALL_PLAY_ALL:
        return pairing.all_play_all(ranked, field.met, field.seats)
    return pairing.swiss(ranked, field.met, is_last=is_last)


def _write(competition: Competition, number: int, system: str, paired: Pairing) -> Round:
    made = competition.rounds.create(number=number, system=system)
    add_tables(made, [*enumerate(paired.tables, 1), *((None, [player]) for player in paired.byes)])
    return made


def add_tables(into: Round, tables: Sequence[tuple[int | None, Sequence[int]]]) -> None:
    """Each is a table's number and its participants' ids. With no number it is a bye."""
    refuse_if_full(into.competition, len(tables))
    battles = Battle.objects.bulk_create(
        Battle(
            competition_id=into.competition_id,
            round=into,
            table=number,
            is_bye=not number,
            state=State.PAIRED if number else State.CONFIRMED,
        )
        for number, _ in tables
    )
    seated = zip(battles, tables, strict=True)
    Side.objects.bulk_create(Side(battle=battle, participant_id=pk) for battle, (_, ids) in seated for pk in ids)


def stamp_of(battles: Iterable[Battle]) -> str:
    """Of a round's battles. It changes when anybody is moved."""
    return hashlib.sha256(" ".join(sorted(each.public_id for each in battles)).encode()).hexdigest()[:16]


def refuse_if_changed(wanted: Round, seen: str) -> None:
    if latest_round(wanted.competition) != wanted:
        raise Conflict(gettext("Only the latest round can be changed, and this is no longer it."))
    if seen and seen != stamp_of(wanted.battles.all()):
        raise Conflict(gettext("The round changed after that page was shown, so nothing was done."))


def take_back(wanted: Round, *, seen: str = "") -> None:
    """Refused while it has a result, so that none is lost by a slip."""
    with locked(wanted.competition_id):
        if not Round.objects.filter(pk=wanted.pk).exists():
            return
        refuse_if_changed(wanted, seen)
        if wanted.battles.exclude(Q(is_bye=True) | Q(state__in=[State.PAIRED, State.VOID])).exists():
            raise Conflict(gettext("This round has results. Clear or void them first, and then take it back."))
        wanted.battles.filter(state=State.VOID).update(round=None, table=None)  # a host's records may name them
        Round.objects.filter(pk=wanted.pk).delete()
