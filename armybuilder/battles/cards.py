"""Battles and standings go in, with who is looking; what a page shows of them comes out."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property
from typing import Any

from django.db.models import Q

from armybuilder.battles import outcomes as told
from armybuilder.battles import reporting
from armybuilder.battles.access import battle_path
from armybuilder.battles.forms import ResultForm, values_of
from armybuilder.battles.hosts import Host
from armybuilder.battles.models import OPEN_STATES, Battle, Participant, Round, Side, State, TieBreak
from armybuilder.battles.outcomes import Version
from armybuilder.battles.standings import Standing, standings_of
from armybuilder.rosters.access import Keeper
from catalog.rules.sentences import all_of

_MOST_OPEN, _MOST_SETTLED = 10, 5


@dataclass(frozen=True)
class Claim:
    side: Side
    words: str
    values: dict[str, str]  # with which the organiser's form would say the same


@dataclass(frozen=True)
class Opponent:
    name: str
    remark: str
    page: str
    has_dropped: bool


@dataclass
class BattleCard:
    host: Host
    battle: Battle
    keeper: Keeper
    is_rematch: bool = False

    @property
    def path(self) -> str:
        return battle_path(self.host, self.battle)

    @cached_property
    def own(self) -> Side | None:
        return self.battle.side_kept_by(self.keeper)

    @cached_property
    def opponents(self) -> list[Opponent]:
        others = [side for side in self.battle.all_sides if side != self.own]
        remarks = self.host.remarks([side.participant for side in others if side.participant])
        return [
            Opponent(
                str(side),
                remarks.get(side.participant_id or 0, ""),
                self.host.page_of(side.participant, self.keeper) if side.participant else "",
                bool(side.participant and side.participant.has_dropped),
            )
            for side in others
        ]

    @property
    def words(self) -> str:
        return told.in_words(self.battle, told.recorded(self.battle)) if self.battle.counts else ""

    @property
    def claims(self) -> list[Claim]:
        """Each version of a disputed battle."""
        battle = self.battle
        return [
            Claim(side, told.in_words(battle, side.claim), values_of(told.outcomes_in(battle, side.claim)))
            for side in battle.all_sides
            if side.claim and battle.state == State.DISPUTED
        ]

    @cached_property
    def unheard(self) -> list[Side]:
        return reporting.unheard(self.battle)

    @property
    def awaited(self) -> str:
        return all_of([side.label for side in self.unheard])

    @property
    def stamp_to_confirm(self) -> str:
        """Nothing unless the visitor has somebody else's version to answer."""
        is_asked = self.battle.state == State.DISPUTED or (
            self.battle.state == State.REPORTED and self.own in self.unheard
        )
        return told.stamp_of(told.put_to(self.battle, self.own)) if self.own and is_asked else ""

    @property
    def may_retract(self) -> bool:
        return bool(self.own and reporting.may_retract(self.battle, self.own))

    @cached_property
    def play_link(self) -> str:
        if not (self.own and self.own.participant and self.battle.state == State.PAIRED):
            return ""
        other = next(side.participant for side in self.battle.all_sides if side != self.own)
        return self.host.play_link(self.own.participant, other)

    @cached_property
    def after_link(self) -> str:
        if self.battle.is_bye or self.battle.state in (State.PAIRED, State.VOID):
            return ""
        kept = (side.participant for side in self.battle.all_sides if side.participant and side.keeper == self.keeper)
        return next(filter(None, (self.host.after_battle(self.battle, each) for each in kept)), "")

    def players_form(self, data: Mapping[str, Any] | None = None) -> ResultForm:
        assert self.own
        sides = sorted(self.battle.all_sides, key=lambda side: side != self.own)
        initial = self._values(self.own.claim, sides) if self.own.claim else {}
        return ResultForm(data, sides, is_own=True, initial=initial, auto_id=f"{self.battle.public_id}-%s")

    def organisers_form(self, data: Mapping[str, Any] | None = None) -> ResultForm:
        sides = self.battle.all_sides
        return ResultForm(data, sides, is_own=False, initial=self._values(told.recorded(self.battle), sides))

    def _values(self, version: Version, order: Sequence[Side]) -> dict[str, str]:
        outcomes = dict(zip(self.battle.all_sides, told.outcomes_in(self.battle, version), strict=True))
        return values_of([outcomes[side] for side in order])


def cards_of(host: Host, battles: Iterable[Battle], keeper: Keeper) -> list[BattleCard]:
    return [BattleCard(host, battle, keeper) for battle in battles]


def own_cards(host: Host, keeper: Keeper, kept: Sequence[Participant], latest: Round | None) -> list[BattleCard]:
    """The keeper's place in the latest round, and then the battles that still want something of them."""
    own = host.competition.battles.filter(sides__participant__in=kept).values("pk")
    battles = Battle.objects.with_sides().filter(pk__in=own).order_by("-played_at", "-pk")
    is_current = Q(round=latest.pk if latest else 0)
    current = cards_of(host, battles.filter(is_current).order_by("table")[:_MOST_OPEN], keeper)
    earlier = battles.exclude(is_current)
    unsettled = cards_of(host, earlier.filter(state__in=OPEN_STATES)[:_MOST_OPEN], keeper)
    settled = cards_of(host, earlier.filter(state=State.CONFIRMED, is_bye=False)[:_MOST_SETTLED], keeper)
    return [*current, *unsettled, *(card for card in settled if card.after_link)]


@dataclass(frozen=True)
class TableRow:
    standing: Standing
    remark: str
    page: str
    is_own: bool
    tie_breaks: list[tuple[str, Decimal]]


def tie_breaks_of(host: Host) -> list[TieBreak]:
    return [TieBreak(name) for name in host.competition.tie_breaks]


def table_of(host: Host, keeper: Keeper) -> list[TableRow]:
    """Empty until play begins, since an event's players are not named to each other before that."""
    if not (host.takes_unpaired_battles or host.competition.rounds.exists()):
        return []
    standings, tie_breaks = standings_of(host.competition), tie_breaks_of(host)
    remarks = host.remarks([row.participant for row in standings])
    return [
        TableRow(
            row,
            remarks.get(row.participant.pk, ""),
            host.page_of(row.participant, keeper),
            row.participant.keeper == keeper,
            [(str(each.label), getattr(row, each.value)) for each in tie_breaks],
        )
        for row in standings
    ]
