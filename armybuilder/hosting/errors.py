"""Error pages that say what happened and what to do, as HTML or as JSON for a script."""

import logging
import sys
from collections.abc import Sequence
from typing import Any

from django.conf import settings
from django.core.exceptions import DisallowedHost
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.translation import gettext

from armybuilder.hosting import health
from armybuilder.hosting.database_faults import fault_of
from armybuilder.hosting.rates import client_address

log = logging.getLogger(__name__)


def wants_json(request: HttpRequest) -> bool:
    return request.path.startswith("/api/v1/") or request.headers.get("Accept") == "application/json"


def explain(
    request: HttpRequest, status: int, title: str, *advice: str, onward: Sequence[tuple[str, str]] = ()
) -> HttpResponse:
    """`onward` has the words and address of each link that helps, the best first."""
    title, advice = str(title), tuple(map(str, advice))  # JSON would give a Message in English
    if wants_json(request):
        return JsonResponse({"detail": " ".join(advice) or title, "problems": list(advice)}, status=status)
    # Early middleware has no user yet, and after a crash the database may be what failed.
    whole_page = status < 500 and hasattr(request, "user")
    context = {"title": title, "advice": advice, "onward": onward}
    return HttpResponse(render_to_string("notice.html", context, request if whole_page else None), status=status)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, DisallowedHost):
        log.warning("Refused the host %r, which is not in ARMYBUILDER_HOSTS", request.headers.get("Host", "")[:100])
    hosts = gettext("If you run this site under a new name or address, add it to ARMYBUILDER_HOSTS.")
    advice = gettext("Go back, reload the page and try again.")
    return explain(request, 400, gettext("That request made no sense to us"), advice, hosts)


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    advice = gettext("Your account lacks the right. Ask the site's administrator.")
    return explain(request, 403, gettext("You may not do that"), advice)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    if request.path.startswith("/api/"):
        return explain(request, 404, "There is no such route. They are listed at /api/v1/docs, and end in no slash.")
    advice = gettext("Rosters are private: if it is yours, sign in, or use the browser that you built it in.")
    cause = gettext("The address is wrong, or the link was withdrawn.")
    return explain(request, 404, gettext("There is nothing here"), cause, advice)


def database_failure(request: HttpRequest, error: BaseException | None) -> HttpResponse | None:
    if not (fault := fault_of(error)):
        return None
    log.error("The database is %s (%s). %s", fault.state, error, fault.remedy)
    health.remember(fault)
    return explain(request, 503, gettext("That cannot be done just now"), *map(gettext, fault.for_players))


def server_error(request: HttpRequest) -> HttpResponse:
    # An error in middleware, such as in saving a session, comes straight here.
    if response := database_failure(request, sys.exception()):
        return response
    advice = gettext(
        "The fault is ours, and it is in the site's log. Your rosters are as you last saved them: try again."
    )
    return explain(request, 500, gettext("Something went wrong"), advice)


def stale_form(request: HttpRequest, reason: str = "") -> HttpResponse:
    advice = gettext("Nothing was changed. Reload the page and try again. The site needs cookies to know your rosters.")
    return explain(request, 403, gettext("That page was out of date"), advice)


def locked_out(request: HttpRequest, *details: Any) -> HttpResponse:
    log.warning("Sign-in from %s locked after repeated failures", client_address(request))
    advice, onward = (
        [gettext("Wait 15 minutes, then try again.")],
        [(gettext("Back to sign in"), request.get_full_path())],
    )
    if settings.SENDS_EMAIL:
        advice.append(gettext("Or reset your password, which signs you in at once."))
        onward.insert(0, (gettext("Forgotten password"), reverse("accounts:reset")))
    advice.append(gettext("Meanwhile you can build and print as a guest. Those rosters will join your account."))
    response = explain(request, 429, gettext("Too many wrong passwords"), *advice, onward=onward)
    response["Retry-After"] = "900"
    return response
