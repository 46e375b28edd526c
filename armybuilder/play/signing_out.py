"""Signing out, wherever it is done, takes the player's rosters and games off the device."""

from typing import Any

from django.contrib.auth.signals import user_logged_out
from django.dispatch import receiver
from django.http import HttpRequest, HttpResponse

from armybuilder.hosting.middleware import View

# Browsers obey the header only over https. The cookie makes the next page run forget.js, which works on any host.
_COOKIE = "signed_out"
_COOKIE_SECONDS = 30 * 24 * 3600


@receiver(user_logged_out)
def _note_signing_out(request: HttpRequest, **kwargs: Any) -> None:
    vars(request)["has_signed_out"] = True


def clear_the_device(get_response: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if vars(request).get("has_signed_out"):
            response["Clear-Site-Data"] = '"storage"'
            response.set_cookie(_COOKIE, "yes", _COOKIE_SECONDS, samesite="Lax")
        return response

    return middleware
