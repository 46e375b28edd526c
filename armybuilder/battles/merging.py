"""A report that names no battle goes in; the recorded battle that it tells of comes out, if there is one."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import cached_property

from django.utils import timezone

from armybuilder.battles.models import Battle, Participant, Side, State
from armybuilder.battles.outcomes import Outcome, agree, is_between, participants_in, recorded, version_of

_AN_EVENING = timedelta(hours=12)
# How long after a battle somebody may type it in, which is then all that is known of its time.
_TYPED_WITHIN = timedelta(days=3)
_SHORTEST_BATTLE = timedelta(minutes=20)
_MOST_LOOKED_AT = 50


@dataclass(frozen=True)
class Report:
    own: Participant
    outcomes: Sequence[Outcome]
    ended_at: datetime | None = None

    @cached_property
    def moment(self) -> datetime:
        return self.ended_at or timezone.now()

    @cached_property
    def between_the_same(self) -> list[Battle]:
        """The latest first."""
        battles = Battle.objects.with_sides().filter(is_bye=False)
        for participant in participants_in(self.outcomes):
            battles = battles.filter(sides__participant=participant)
        latest = battles.order_by("-played_at", "-pk")[:_MOST_LOOKED_AT]
        return [battle for battle in latest if is_between(battle, self.outcomes)]

    def already_told(self) -> Battle | None:
        """One that this is a further word on. Of several, one that it agrees with, and then the nearest in time."""
        told = [battle for battle in self.between_the_same if battle.state != State.PAIRED and self._is_of(battle)]
        return min(told, key=lambda each: (not self._agrees(each), abs(each.played_at - self.moment)), default=None)

    def pairing(self) -> Battle | None:
        """The earliest that awaits a result, unless it was made after this game ended."""
        waiting = (battle for battle in reversed(self.between_the_same) if battle.state == State.PAIRED)
        return next((battle for battle in waiting if battle.played_at <= self.moment + _SHORTEST_BATTLE), None)

    def lookalike(self) -> Battle | None:
        """One that only the player can tell from this."""
        for battle in self.between_the_same:
            is_recent = self.moment - battle.played_at <= _AN_EVENING
            if battle.state not in (State.PAIRED, State.VOID) and (is_recent or self._awaits_a_word(battle)):
                return battle
        return None

    def _side_in(self, battle: Battle) -> Side:
        side = battle.side_of(self.own)
        assert side
        return side

    def _agrees(self, battle: Battle) -> bool:
        return agree(recorded(battle), version_of(battle, self.outcomes))

    def _awaits_a_word(self, battle: Battle) -> bool:
        return battle.is_open and self._side_in(battle).claim is None

    def _is_near(self, battle: Battle) -> bool:
        is_timed = any(side.ended_at for side in battle.all_sides)
        return -_AN_EVENING <= battle.played_at - self.moment <= (_AN_EVENING if is_timed else _TYPED_WITHIN)

    def _is_of(self, battle: Battle) -> bool:
        if self._awaits_a_word(battle):
            return bool(battle.round_id) or self._is_near(battle)
        # Only a phone's late report joins a battle that is done with, and each game on a phone is another battle.
        if not self.ended_at or self._side_in(battle).ended_at or not self._is_near(battle):
            return False
        # A second battle ends well after the first was recorded.
        if self._agrees(battle):
            return self.ended_at <= battle.changed_at + _SHORTEST_BATTLE
        return self.ended_at <= min(battle.changed_at, battle.played_at + _SHORTEST_BATTLE)
