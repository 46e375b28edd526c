"""What somebody says of a battle: checked, laid over its sides, compared with another's, and put into words."""

import hashlib
import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from decimal import Decimal

from django.utils.translation import gettext

from armybuilder.accounts.models import fold
from armybuilder.battles import sentences as say
from armybuilder.battles.models import Battle, Participant, Result, Side, State
from catalog.rules.errors import MAX_NAME_LENGTH, MAX_POINTS, Conflict, InputError
from catalog.rules.numbers import show, to_cents, with_thousands
from catalog.rules.sentences import all_of

# For each of a battle's sides in turn, its result and its score or None. A side's `claim` is one.
Version = list[list[str | None]]

_OPPOSITE: dict[str, str] = {Result.WIN: Result.LOSS, Result.DRAW: Result.DRAW, Result.LOSS: Result.WIN}


@dataclass(frozen=True)
class Outcome:
    """How it went for one side: a participant, or an outsider's name."""

    who: Participant | str
    result: str
    score: Decimal | None = None


def head_to_head(
    own: Participant | str,
    other: Participant | str,
    result: str,
    score: Decimal | None = None,
    their_score: Decimal | None = None,
) -> list[Outcome]:
    """`result` is that of `own`."""
    return [Outcome(own, result, score), Outcome(other, _OPPOSITE.get(result, ""), their_score)]


def participants_in(outcomes: Iterable[Outcome]) -> list[Participant]:
    return [each.who for each in outcomes if isinstance(each.who, Participant)]


def check_sides(outcomes: Sequence[Outcome], most_sides: int) -> None:
    if len(outcomes) < 2:
        raise InputError(gettext("A battle has at least two sides."))
    if len(outcomes) > most_sides:
        raise InputError(gettext("A battle here has at most %(most)s sides.") % {"most": most_sides})
    named = participants_in(outcomes)
    if len(set(named)) < len(named):
        raise InputError(gettext("Nobody can be on two sides of one battle."))
    if any(isinstance(each.who, str) and not 0 < len(each.who.strip()) <= MAX_NAME_LENGTH for each in outcomes):
        raise InputError(gettext("An outsider needs a name of at most %(most)s letters.") % {"most": MAX_NAME_LENGTH})


def check_results(outcomes: Sequence[Outcome]) -> None:
    """Allies may both win, and all may lose."""
    results = [each.result for each in outcomes]
    if not set(results) <= set(Result.values):
        raise InputError(gettext("Say whether each side won, drew or lost."))
    if results.count(Result.DRAW) == 1:
        raise InputError(gettext("One side cannot draw alone."))
    if Result.WIN in results and len(set(results)) == 1:
        raise InputError(gettext("Not every side can win. Call it a draw."))
    for each in outcomes:
        check_score(each.score)


def check_score(score: Decimal | None) -> None:
    if score is not None and not (score.is_finite() and abs(score) <= MAX_POINTS and score == to_cents(score)):
        limits = gettext("A score is at most %(most)s, with two decimals at most.")
        raise InputError(limits % {"most": with_thousands(MAX_POINTS)})


def is_between(battle: Battle, outcomes: Sequence[Outcome]) -> bool:
    """Two players may spell an outsider differently, so names count only where one participant fought."""
    theirs = {side.participant_id for side in battle.all_sides if side.participant_id}
    if len(battle.all_sides) != len(outcomes) or theirs != {each.pk for each in participants_in(outcomes)}:
        return False
    named = sorted(fold(each.who) for each in outcomes if isinstance(each.who, str))
    return len(theirs) > 1 or named == sorted(fold(side.outsider) for side in battle.all_sides if side.outsider)


def _place(who: Participant | str) -> tuple[int, str]:
    return (0, fold(who)) if isinstance(who, str) else (who.pk, "")


def version_of(battle: Battle, outcomes: Sequence[Outcome]) -> Version:
    if battle.is_bye or not is_between(battle, outcomes):
        raise Conflict(gettext("That battle is between other sides, so nothing was recorded."))
    sides = sorted(battle.all_sides, key=lambda side: _place(side.participant or side.outsider))
    told = dict(zip(sides, sorted(outcomes, key=lambda each: _place(each.who)), strict=True))
    return [_part(told[side]) for side in battle.all_sides]


def _part(side: Outcome | Side) -> list[str | None]:
    return [str(side.result), None if side.score is None else show(side.score)]


def recorded(battle: Battle) -> Version:
    return [_part(side) for side in battle.all_sides]


def outcomes_in(battle: Battle, version: Version) -> list[Outcome]:
    return [
        Outcome(side.participant or side.outsider, result or "", None if score is None else Decimal(score))
        for side, (result, score) in zip(battle.all_sides, version, strict=True)
    ]


def agree(one: Version, other: Version) -> bool:
    """A score that is left out contradicts nothing."""
    return all(
        result == their_result and (score == their_score or None in (score, their_score))
        for (result, score), (their_result, their_score) in zip(one, other, strict=True)
    )


def together(versions: Sequence[Version]) -> Version:
    """Of versions that agree: with every score that any of them gives."""
    return [
        [parts[0][0], next((score for _, score in parts if score is not None), None)]
        for parts in zip(*versions, strict=True)
    ]


def put_to(battle: Battle, side: Side) -> Version:
    """What that side is asked to agree to."""
    if battle.state != State.DISPUTED:
        return recorded(battle)
    others: list[Version] = [each.claim for each in battle.all_sides if each.claim and each != side]
    return min(others, key=lambda claim: bool(side.claim and agree(claim, side.claim)))


def stamp_of(version: Version) -> str:
    return hashlib.sha256(json.dumps(version).encode()).hexdigest()[:16]


def in_words(battle: Battle, version: Version) -> str:
    """A Message, with the winners first."""
    told = sorted(outcomes_in(battle, version), key=lambda each: Result.values.index(each.result))
    first, second = told[:2]
    if len(told) == 2 and first.result != Result.LOSS:
        is_won = first.result == Result.WIN
        if first.score is None and second.score is None:
            return (say.BEAT if is_won else say.DREW_WITH)(first=_name(first), second=_name(second))
        if first.score is not None and second.score is not None:
            return (say.BEAT_BY if is_won else say.DREW_AT)(
                first=_name(first), second=_name(second), first_score=first.score, second_score=second.score
            )
    return all_of([_side_in_words(each) for each in told])


def _name(outcome: Outcome) -> str:
    return outcome.who if isinstance(outcome.who, str) else outcome.who.label


def _side_in_words(outcome: Outcome) -> str:
    name, score = _name(outcome), outcome.score
    if outcome.result == Result.WIN:
        return say.WON(name=name) if score is None else say.WON_WITH(name=name, score=score)
    if outcome.result == Result.DRAW:
        return say.DREW(name=name) if score is None else say.DREW_ON(name=name, score=score)
    return say.LOST(name=name) if score is None else say.LOST_WITH(name=name, score=score)
