"""Everything that changes a battle's result. Callers decide who may; each operation gives the battle as it then is.

Each side may claim a version of the whole battle. Claims that differ dispute it, and it is confirmed once every
keeper's agrees. After that only the organiser changes it.
"""

from collections.abc import Mapping, Sequence
from datetime import datetime, timedelta
from itertools import combinations

from django.utils import timezone
from django.utils.translation import gettext

from armybuilder.battles import outcomes as told
from armybuilder.battles import sentences as say
from armybuilder.battles.hosts import Host
from armybuilder.battles.locking import as_it_is_now, locked, locked_battle, refuse_if_full
from armybuilder.battles.merging import Report
from armybuilder.battles.models import (
    MAX_KEY_LENGTH,
    Battle,
    BattleQuerySet,
    Competition,
    Participant,
    ReportKey,
    Side,
    State,
)
from armybuilder.battles.outcomes import Outcome, Version
from armybuilder.battles.signals import battle_changed
from catalog.rules.errors import Conflict, InputError
from catalog.rules.sentences import all_of

_LONGEST_AGO = timedelta(days=365)


class MayBeTheSame(Conflict):
    def __init__(self, battle: Battle) -> None:
        super().__init__(gettext("A battle between the same sides is recorded already."))
        self.battle = battle


def report(
    host: Host,
    *,
    own: Participant,
    outcomes: Sequence[Outcome],
    battle: Battle | None = None,
    key: str = "",
    played_at: datetime | None = None,
    fallen: Mapping[str, int] | None = None,
    is_another: bool = False,
    asks_if_alike: bool = False,
    by_organiser: bool = False,
) -> Battle:
    """The version of `own`. With no `battle`, it joins the one that it tells of, or else makes one.

    A `key` that `own` has sent before changes nothing. `played_at` is when the game ended, from a device that knows.
    A battle that is confirmed or void keeps its result, and takes only `fallen`. `is_another` joins no reported
    battle, and `asks_if_alike` raises MayBeTheSame sooner than make one like the last.
    """
    _check(host, own, outcomes, key)
    now = timezone.now()
    sent = Report(own, outcomes, played_at and max(now - _LONGEST_AGO, min(played_at, now)))  # a phone's clock may err
    with locked(host.competition.pk):
        if taken := ReportKey.objects.filter(participant=own, key=key).first():
            return as_it_is_now(taken.battle)
        found = as_it_is_now(battle) if battle else _battle_of(host, sent, is_another, asks_if_alike)
        version, side = told.version_of(found, outcomes), _side_of(found, own)
        if key:
            ReportKey.objects.create(participant=own, key=key, battle=found)
        side.ended_at = sent.ended_at or side.ended_at
        side.fallen = side.fallen if fallen is None else dict(fallen)
        side.save(update_fields=["ended_at", "fallen"])
        if found.state == State.PAIRED:
            found.played_at = sent.moment
        is_overtaken = bool(played_at and not battle and side.claim)  # by what its player has said since
        if by_organiser:
            _rule(found, version)
        elif found.is_open and not is_overtaken:
            _claim(found, side, version)
        return found


def confirm(battle: Battle, *, own: Participant, seen: str = "") -> Battle:
    """Agrees to the other side's version. Given its stamp as `seen`, only if it is still that."""
    with locked_battle(battle) as now:
        side = _side_of(now, own)
        if now.state in (State.PAIRED, State.VOID):
            raise Conflict(gettext("That battle has no result to confirm."))
        version = told.put_to(now, side)
        if seen and seen != told.stamp_of(version):
            raise Conflict(gettext("The result changed after that page was shown, so nothing was confirmed."))
        if now.is_open:
            _claim(now, side, version)
        return now


def dispute(battle: Battle, *, own: Participant, outcomes: Sequence[Outcome]) -> Battle:
    """Gives the version of `own`, which confirms the battle if it agrees after all."""
    told.check_results(outcomes)
    with locked_battle(battle) as now:
        if not now.is_open:
            raise Conflict(gettext("That battle is settled, so only the organiser can change it."))
        _claim(now, _side_of(now, own), told.version_of(now, outcomes))
        return now


def correct(battle: Battle, *, outcomes: Sequence[Outcome]) -> Battle:
    """The organiser's word, in whatever state the battle is."""
    told.check_results(outcomes)
    with locked_battle(battle) as now:
        if now.state == State.PAIRED:
            now.played_at = timezone.now()
        _rule(now, told.version_of(now, outcomes))
        return now


def unconfirmed_in_rounds(competition: Competition) -> BattleQuerySet:
    return competition.battles.filter(state=State.REPORTED, round__isnull=False)


def confirm_all(competition: Competition, *, seen_at: datetime) -> int:
    """The organiser takes the rounds' reports as they stand, but none that came later. Returns how many."""
    with locked(competition.pk):
        battles = unconfirmed_in_rounds(competition).filter(changed_at__lte=seen_at).with_sides()
        for battle in battles:
            _rule(battle, told.recorded(battle))
        return len(battles)


def void(battle: Battle) -> Battle:
    """It stays on record, and counts for nothing. A correction brings it back."""
    with locked_battle(battle) as now:
        if now.is_bye:
            raise InputError(gettext("A bye has no result. Take it out of its round instead."))
        if now.state != State.VOID:
            _save(now, State.VOID, say.VOIDED(names=_names(now)))
        return now


def may_retract(battle: Battle, side: Side) -> bool:
    """Whether it rests on that side's word alone."""
    claimants = [each for each in battle.all_sides if each.claim]
    return not battle.round_id and battle.state == State.REPORTED and claimants == [side]


def retract(battle: Battle, *, own: Participant) -> Battle:
    """Voids one that was reported by mistake."""
    with locked_battle(battle) as now:
        if may_retract(now, _side_of(now, own)):
            _save(now, State.VOID, say.RETRACTED(name=own.label, names=_names(now)))
        elif now.state != State.VOID:
            raise Conflict(gettext("That battle no longer rests on your report alone. Ask the organiser to void it."))
        return now


def reopen(battle: Battle) -> Battle:
    """A pairing has no result again, and its players may report it."""
    with locked_battle(battle) as now:
        if now.is_bye or not now.round_id:
            raise InputError(gettext("Only a battle that was paired can wait for a result. Void this one instead."))
        if now.state != State.PAIRED:
            for side in now.all_sides:
                side.result, side.score, side.claim, side.ended_at = "", None, None, None
            _save(now, State.PAIRED, say.REOPENED(names=_names(now)))
        return now


def _check(host: Host, own: Participant, outcomes: Sequence[Outcome], key: str) -> None:
    told.check_sides(outcomes, host.most_sides)
    told.check_results(outcomes)
    named = told.participants_in(outcomes)
    if own not in named or any(each.competition_id != host.competition.pk for each in named):
        raise InputError(gettext("A report is of your own battle, against others who take part here."))
    if len(key) > MAX_KEY_LENGTH or not key.isprintable():
        raise InputError(gettext("That report is damaged. Reload the page, and send it again."))


def _side_of(battle: Battle, own: Participant) -> Side:
    if (side := battle.side_of(own)) and not battle.is_bye:
        return side
    raise InputError(gettext("%(name)s did not fight in that battle.") % {"name": own})


def _battle_of(host: Host, sent: Report, is_another: bool, asks_if_alike: bool) -> Battle:
    if found := (None if is_another else sent.already_told()) or sent.pairing():
        return found
    if not host.takes_unpaired_battles:
        if sent.between_the_same:
            return sent.between_the_same[0]
        raise Conflict(gettext("You are not paired against that player, so nothing was recorded."))
    if asks_if_alike and not is_another and (alike := sent.lookalike()):
        raise MayBeTheSame(alike)
    return _new_battle(host, sent)


def _new_battle(host: Host, sent: Report) -> Battle:
    refuse_if_full(host.competition)
    named = [each.pk for each in told.participants_in(sent.outcomes)]
    if Participant.objects.filter(pk__in=named).count() < len(named):
        raise Conflict(gettext("One of those sides has just left, so nothing was recorded."))
    battle = Battle.objects.create(competition=host.competition)
    Side.objects.bulk_create(
        Side(battle=battle, outsider=each.who)
        if isinstance(each.who, str)
        else Side(battle=battle, participant=each.who)
        for each in sent.outcomes
    )
    return as_it_is_now(battle)


def _claim(battle: Battle, side: Side, version: Version) -> None:
    earlier_state, is_repeat = battle.state, side.claim == version
    is_answer = any(each.claim for each in battle.all_sides if each.keeper != side.keeper)
    for each in battle.all_sides:
        if each.keeper == side.keeper:  # a keeper has one voice
            each.claim = None
    side.claim = version
    claims = [each.claim for each in battle.all_sides if each.claim]
    words = told.in_words(battle, version)
    if all(told.agree(one, other) for one, other in combinations(claims, 2)):
        _set_results(battle, told.together(claims))
        state = State.REPORTED if unheard(battle) else State.CONFIRMED
        message = (say.CONFIRMED if is_answer else say.REPORTED)(name=side.label, result=words)
    else:
        state, message = State.DISPUTED, say.DISPUTED(name=side.label, result=words)
    if not (is_repeat and state == earlier_state):
        _save(battle, state, message)


def unheard(battle: Battle) -> list[Side]:
    """Those whose keepers have yet to give their word."""
    heard = {side.keeper for side in battle.all_sides if side.claim}
    return [side for side in battle.all_sides if side.keeper and side.keeper not in heard]


def _rule(battle: Battle, version: Version) -> None:
    if battle.state != State.CONFIRMED or told.recorded(battle) != version:
        _set_results(battle, version)
        _save(battle, State.CONFIRMED, say.CORRECTED(result=told.in_words(battle, version)))


def _set_results(battle: Battle, version: Version) -> None:
    for side, outcome in zip(battle.all_sides, told.outcomes_in(battle, version), strict=True):
        side.result, side.score = outcome.result, outcome.score


def _names(battle: Battle) -> str:
    return all_of([side.label for side in battle.all_sides])


def _save(battle: Battle, state: State, message: str) -> None:
    battle.state, battle.changed_at = state, timezone.now()
    battle.save(update_fields=["state", "played_at", "changed_at"])
    for side in battle.all_sides:
        side.save(update_fields=["result", "score", "claim", "ended_at"])
    battle_changed.send(Battle, competition=battle.competition, battle=battle, message=message)
