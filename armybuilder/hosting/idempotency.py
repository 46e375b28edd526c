"""A form that is sent twice acts once, and both sendings get the same answer.

Django masks the CSRF token afresh for every page, so a form's fields, token included, name one filling-in of one page.
The first sending claims that name in the database. A second waits for the first's answer, and repeats it.
"""

import json
import time
from collections.abc import Callable
from datetime import timedelta
from hashlib import file_digest
from typing import Any, TypeVar

from django.conf import settings
from django.db import IntegrityError, transaction
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.urls import Resolver404, resolve
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext

from armybuilder.hosting.errors import explain, wants_json
from armybuilder.hosting.middleware import View
from armybuilder.hosting.models import SentForm

_ViewT = TypeVar("_ViewT", bound=Callable[..., Any])
# Names the last form that this browser had answered, which tells a second tap from a later return to the same page.
_COOKIE = "last_form"
_KEPT = timedelta(minutes=10)
_WAIT_SECONDS = 120
_POLL_SECONDS = 0.1


def counts_every_time(is_step: Callable[[HttpRequest], bool]) -> Callable[[_ViewT], _ViewT]:
    """Marks a view with buttons, such as +, that are meant to be tapped again."""

    def mark(view: _ViewT) -> _ViewT:
        vars(view)["is_step"] = is_step
        return view

    return mark


def act_once(get_response: View) -> View:
    """Stands outside the middleware that sets cookies, so that a repeated answer signs in and has its messages too."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if request.method != "POST":
            return get_response(request)
        name = _name_of(request) if _is_guarded(request) else ""
        response = _answer_once(request, name, get_response) if name else get_response(request)
        if response.status_code < 400 and (name or _COOKIE in request.COOKIES):
            secure = settings.SESSION_COOKIE_SECURE
            response.set_cookie(_COOKIE, name or "other", _KEPT, secure=secure, httponly=True, samesite="Lax")
        return response

    return middleware


def _is_guarded(request: HttpRequest) -> bool:
    """A script names its own requests."""
    if wants_json(request) or "csrfmiddlewaretoken" not in request.POST:
        return False
    try:
        is_step = getattr(resolve(request.path_info).func, "is_step", None)
    except Resolver404:
        return False
    return not (is_step and is_step(request))


def _name_of(request: HttpRequest) -> str:
    """Keyed, since the fields may hold a password."""
    files = []
    for _, uploads in request.FILES.lists():
        for upload in uploads:
            files.append(file_digest(upload.file, "sha256").hexdigest())  # type: ignore[call-overload]
            upload.seek(0)
    sent = [request.COOKIES.get("guest"), request.get_full_path(), sorted(request.POST.lists()), files]
    return salted_hmac("sent form", json.dumps(sent), algorithm="sha256").hexdigest()


def _has_acted(request: HttpRequest, response: HttpResponse) -> bool:
    """A form that is refused or only previewed comes back as a page. So does an admin pop-up that has saved."""
    return response.status_code == 302 or (response.status_code == 200 and "_popup" in request.POST)


def _answer_once(request: HttpRequest, name: str, get_response: View) -> HttpResponse:
    last, rows = request.COOKIES.get(_COOKIE, "")[:64], SentForm.objects.filter(name=name)
    give_up = time.monotonic() + _WAIT_SECONDS
    while time.monotonic() < give_up:
        first = rows.filter(sent_at__gt=timezone.now() - _KEPT).first()
        if first is None and _claim(name, last):
            return _keep(name, request, get_response(request))
        if first is None or first.answer is None:
            time.sleep(_POLL_SECONDS)
        elif last in (name, first.came_after):
            return _repeat(first.answer)
        else:
            rows.filter(sent_at=first.sent_at).delete()
    advice = gettext(
        "You sent this twice, and the first has not finished. Reload the page to see whether it went through."
    )
    return explain(request, 503, gettext("That is still being done"), advice)


def _claim(name: str, last: str) -> bool:
    try:
        with transaction.atomic():
            SentForm.objects.filter(sent_at__lte=timezone.now() - _KEPT).delete()
            SentForm.objects.create(name=name, came_after=last)
    except IntegrityError:
        return False
    return True


def _keep(name: str, request: HttpRequest, response: HttpResponse) -> HttpResponse:
    rows = SentForm.objects.filter(name=name)
    if not _has_acted(request, response):
        rows.delete()
        return response
    cookies = {key: [morsel.value, dict(morsel)] for key, morsel in response.cookies.items()}
    rows.update(answer={"headers": dict(response.headers), "text": response.text, "cookies": cookies})
    return response


def _repeat(answer: dict[str, Any]) -> HttpResponse:
    location = answer["headers"].get("Location")
    response = HttpResponseRedirect(location) if location else HttpResponse(answer["text"], headers=answer["headers"])
    for key, (value, attributes) in answer["cookies"].items():
        response.cookies[key] = value
        response.cookies[key].update(attributes)
    return response
