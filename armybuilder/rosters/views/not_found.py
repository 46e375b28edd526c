"""Why a roster's address leads nowhere. Only its keeper learns that it exists."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.urls import reverse
from django.utils.translation import gettext

from armybuilder.hosting import errors
from armybuilder.rosters.access import TakenDown, keeper_of


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, TakenDown):
        cause = gettext("An administrator of this site took its link down.")
        return errors.explain(request, 410, gettext("This roster is gone"), cause)
    roster_id = request.resolver_match.kwargs.get("roster_id") if request.resolver_match else None
    if roster_id is None:
        return errors.not_found(request, exception)
    roster = keeper_of(request).rosters().filter(public_id=roster_id).first()
    if roster and roster.deleted_at:
        advice = gettext("This roster has been deleted, perhaps on another device.")
        if errors.wants_json(request):
            return JsonResponse({"detail": advice, "problems": [advice], "is_deleted": True}, status=404)
        # The tag gives the message its Restore button.
        messages.info(request, gettext("You can have it back as it was."), extra_tags=roster_id)
        return errors.explain(request, 404, gettext("This roster is deleted"), advice)
    if roster is None and not request.user.is_authenticated:
        return _ask_to_sign_in(request, roster_id)
    return errors.not_found(request, exception)


def _ask_to_sign_in(request: HttpRequest, roster_id: str) -> HttpResponse:
    advice = (
        gettext("You are not signed in here. If the roster is in your account, sign in again."),
        gettext("A guest's roster opens only in the browser that made it."),
    )
    if errors.wants_json(request):
        return JsonResponse({"detail": advice[0], "problems": list(advice), "is_signed_out": True}, status=404)
    back = request.get_full_path() if request.method == "GET" else reverse("rosters:builder", args=[roster_id])
    sign_in = gettext("Sign in"), reverse("accounts:login", query={"next": back})
    return errors.explain(request, 404, gettext("Sign in to open this roster"), *advice, onward=[sign_in])
