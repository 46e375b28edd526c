"""What happens around every request: health, compression, size limits, and refusals made into pages."""

import logging
from collections.abc import Callable

from django.db import DatabaseError
from django.http import HttpRequest, HttpResponse, HttpResponseBase, JsonResponse
from django.middleware.gzip import GZipMiddleware
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext

from armybuilder.hosting import health
from armybuilder.hosting.bodies import refuse_unusable_body
from armybuilder.hosting.database_faults import fault_of
from armybuilder.hosting.errors import database_failure, explain
from armybuilder.hosting.home import migration_state
from armybuilder.hosting.rates import TooManyRequests
from catalog.rules.errors import InputError

log = logging.getLogger(__name__)
View = Callable[[HttpRequest], HttpResponse]


class Unavailable(Exception):
    """The request was sound, but the site cannot serve it now."""


def answer_health_checks(get_response: View) -> View:
    """First in line, since a load balancer asks over plain HTTP and by address."""
    is_prepared = False

    def middleware(request: HttpRequest) -> HttpResponse:
        nonlocal is_prepared
        if request.path.rstrip("/") not in ("/health", "/healthz"):
            return get_response(request)
        try:
            is_prepared = is_prepared or not migration_state()[1]
            if not is_prepared:
                return JsonResponse({"status": "the database is not ready: run `armybuilder prepare`"}, status=503)
            fault = health.present_fault()
        except (DatabaseError, InputError) as error:
            log.error("Health check failed: %s", error)
            if not (fault := fault_of(error)):
                return JsonResponse({"status": "the database cannot be used"}, status=503)
        if fault:
            return JsonResponse({"status": f"the database is {fault.state}"}, status=503)
        return JsonResponse({"status": "ok"})

    return middleware


def refuse_unusable_requests(get_response: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponse:
        if refused := refuse_unusable_body(request):
            return refused
        # PostgreSQL cannot even compare against a NUL.
        if "\x00" in request.path or "%00" in request.META.get("QUERY_STRING", ""):
            cause = gettext("It holds a character that no address can.")
            return explain(request, 400, gettext("That address is damaged"), cause)
        return get_response(request)

    return middleware


class CompressText(GZipMiddleware):
    """PDFs and pictures are compressed already, and a stream of progress must not wait for a buffer to fill."""

    def process_response(self, request: HttpRequest, response: HttpResponseBase) -> HttpResponseBase:
        is_text = response.get("Content-Type", "").startswith(("text/", "application/json", "image/svg"))
        return super().process_response(request, response) if is_text and response.status_code == 200 else response


class ExplainRefusals(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        return database_failure(request, exception) or refusal(request, exception)


def refusal(request: HttpRequest, exception: Exception) -> HttpResponse | None:
    if isinstance(exception, InputError):
        return explain(request, 400, gettext("That could not be done"), *exception.problems)
    if isinstance(exception, Unavailable):
        return explain(request, 503, gettext("That cannot be done just now"), str(exception))
    if isinstance(exception, TooManyRequests):
        response = explain(request, 429, gettext("Slow down a little"), str(exception))
        response["Retry-After"] = str(exception.retry_after)
        return response
    return None
