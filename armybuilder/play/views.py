"""Play mode for rosters. No view changes one: a game's state is on the device alone."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from armybuilder.play.pages import other_side, play_page, roster_seat, rosters_to_face
from armybuilder.rosters import operations
from armybuilder.rosters.access import army_of, readable_roster, shared_roster
from armybuilder.rosters.views.reading import roster_path


@require_safe
@never_cache
def play(request: HttpRequest, roster_id: str = "", token: str = "") -> HttpResponse:
    roster = readable_roster(request, roster_id, token)
    operations.note_opened(roster)
    return play_page(request, roster_seat(roster, is_owner=not token))


@require_safe
@never_cache
def opponent(request: HttpRequest, rival: str, **which: str) -> HttpResponse:
    own, shared = readable_roster(request, **which), shared_roster(rival)
    return other_side(roster_seat(own, is_owner="roster_id" in which), roster_seat(shared, is_owner=False))


@require_safe
def choose_roster(request: HttpRequest, token: str) -> HttpResponse:
    """Which of the visitor's rosters is to face a shared one."""
    shared = shared_roster(token)
    return rosters_to_face(request, army_of(shared), token=token, path=roster_path(shared, is_owner=False))
