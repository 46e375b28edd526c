"""A report that Play has kept, perhaps for days, goes in; a receipt for its battle comes out, or a refusal."""

from datetime import datetime, timedelta
from decimal import Decimal
from typing import Annotated, Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.middleware.csrf import get_token
from django.utils import timezone
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods
from pydantic import BaseModel, BeforeValidator, Field, ValidationError

from armybuilder.battles import outcomes, reporting
from armybuilder.battles.access import battle_path, participant_named
from armybuilder.battles.hosts import Host
from armybuilder.battles.locking import locked
from armybuilder.battles.models import MAX_BATTLES, Battle, Participant, ReportKey, State
from armybuilder.battles.outcomes import Outcome
from armybuilder.battles.places import battles_in_rounds, place_of
from armybuilder.hosting.rates import spend
from armybuilder.rosters.access import keeper_of
from catalog.rules.errors import MAX_MODELS, Conflict, InputError
from catalog.text import clean_line

# A game may end a little before a hurried organiser has entered its pairing.
_PAIRED_LATE = timedelta(minutes=20)
_MOST_SIDES, _OLDEST_SECONDS = 64, 10**9
_LineId = Annotated[str, Field(pattern=r"^[0-9]{1,18}$")]
_Models = Annotated[int, Field(ge=0, le=MAX_MODELS**2)]


class _ToldSide(BaseModel):
    id: str = ""
    name: str = ""
    result: str
    score: Annotated[Decimal | None, BeforeValidator(lambda typed: None if typed == "" else typed)] = None


class _Told(BaseModel):
    """The first side is the sender's. `age` is the seconds since the game ended."""

    key: str = Field(pattern=r"^[\w-]+$")
    age: int = Field(ge=0)
    battle: str = ""
    known: list[str] = Field([], max_length=MAX_BATTLES)
    sides: list[_ToldSide] = Field(min_length=1, max_length=_MOST_SIDES)
    fallen: dict[_LineId, _Models] = Field({}, max_length=MAX_MODELS)


@never_cache
@require_http_methods(["GET", "POST"])
def from_play(request: HttpRequest, host: Host, participant_id: str) -> HttpResponse:
    """A GET has whom the participant may fight, or with a `key`, what became of that report."""
    keeper = keeper_of(request)
    own = host.competition.participants.filter(public_id=participant_id).first()
    if own is None:
        return _refusal(404, gettext("You no longer take part in %(title)s.") % {"title": host.title})
    if own.keeper != keeper:
        return _refusal(403, gettext("This browser is no longer signed in as that player. Sign in, and it is sent."))
    if request.method == "POST":
        spend(request, "battle")
        try:
            return JsonResponse(_receipt(host, own, _take(host, own, _read(request.body))))
        except InputError as error:
            return _refusal(409 if isinstance(error, Conflict) else 400, str(error))
    if "key" not in request.GET:
        return JsonResponse(place_of(host, own, keeper))
    battle = _taken_before(own, request.GET["key"])
    return JsonResponse({"token": get_token(request), "receipt": battle and _receipt(host, own, battle)})


def _refusal(status: int, detail: str) -> JsonResponse:
    return JsonResponse({"detail": detail}, status=status)


def _read(body: bytes) -> _Told:
    try:
        return _Told.model_validate_json(body)
    except ValidationError:
        raise InputError(gettext("That report is damaged. Dismiss it, and report the battle again.")) from None


def _taken_before(own: Participant, key: str) -> Battle | None:
    taken = ReportKey.objects.filter(participant=own, key=key).values("battle")
    return Battle.objects.with_sides().filter(pk__in=taken).first()


def _take(host: Host, own: Participant, told: _Told) -> Battle:
    ended_at = timezone.now() - timedelta(seconds=min(told.age, _OLDEST_SECONDS))
    with locked(host.competition.pk):
        if battle := _taken_before(own, told.key):
            return battle
        first, *others = told.sides
        sides = [Outcome(own, first.result, first.score)]
        sides += [Outcome(_who(host, side), side.result, side.score) for side in others]
        battle = _battle_meant(host, own, told, sides, ended_at)
        return reporting.report(
            host, own=own, outcomes=sides, battle=battle, key=told.key, played_at=ended_at, fallen=told.fallen
        )


def _who(host: Host, side: _ToldSide) -> Participant | str:
    return participant_named(host, side.id) if side.id else clean_line(side.name)


def _battle_meant(host: Host, own: Participant, told: _Told, sides: list[Outcome], ended_at: datetime) -> Battle | None:
    """None leaves a battle that needs no pairing to be found or made. A round's battle is never guessed at."""
    battles = battles_in_rounds(own)
    if told.battle:
        if named := next((battle for battle in battles if battle.public_id == told.battle), None):
            return named
        raise Conflict(gettext("The organiser has changed the pairings since, so that battle is gone."))
    fitting = [
        battle for battle in battles if battle.public_id not in told.known and _fits(battle, own, sides, ended_at)
    ]
    if len(fitting) == 1 and not host.takes_unpaired_battles:
        return fitting[0]
    if own.has_dropped and not fitting:
        raise Conflict(gettext("You have dropped out of %(title)s.") % {"title": host.title})
    if host.takes_unpaired_battles:
        return None
    if fitting:
        raise Conflict(gettext("You met that player in several rounds. Report it on the page of the right one."))
    raise Conflict(gettext("No round that awaits your result pairs you with that player."))


def _fits(battle: Battle, own: Participant, sides: list[Outcome], ended_at: datetime) -> bool:
    """Each game on a phone is another battle, and none is of a round that was paired after it ended."""
    side = battle.side_of(own)
    is_too_new = battle.state == State.PAIRED and battle.played_at > ended_at + _PAIRED_LATE
    return outcomes.is_between(battle, sides) and not (is_too_new or (side and side.ended_at))


def _receipt(host: Host, own: Participant, battle: Battle) -> dict[str, Any]:
    is_fought = battle.state not in (State.PAIRED, State.VOID)
    return {
        "battle": battle.public_id,
        "words": _state_in_words(battle),
        "page": battle_path(host, battle),
        "after": host.after_battle(battle, own) if is_fought else "",
    }


def _state_in_words(battle: Battle) -> str:
    if battle.state == State.CONFIRMED:
        result = outcomes.in_words(battle, outcomes.recorded(battle))
        return gettext("Confirmed: %(result)s.") % {"result": result}
    words: dict[str, str] = {
        State.REPORTED: gettext("Sent. It has yet to be confirmed."),
        State.DISPUTED: gettext("Sent, but the reports differ. Unless you come to agree, the organiser decides."),
        State.VOID: gettext("Sent, but that battle is void."),
        State.PAIRED: gettext("Sent, but the organiser has cleared the result. Report it again on the battle’s page."),
    }
    return words[battle.state]
