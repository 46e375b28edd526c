"""A guest is a random token in a cookie that outlives the browser. The database holds only its hash."""

import hashlib
import re
import secrets
from collections.abc import Callable

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils.cache import patch_cache_control

COOKIE = "guest"
# Browsers keep a cookie for 400 days at most, so every page renews it.
LIFETIME_DAYS = 400


def guest_of(request: HttpRequest) -> str:
    token = request.COOKIES.get(COOKIE, "")
    if not re.fullmatch(r"[\w-]{43}", token, re.ASCII):
        token = request.COOKIES[COOKIE] = secrets.token_urlsafe(32)
    return hashlib.sha256(token.encode()).hexdigest()


def keep_guest_cookie(get_response: Callable[[HttpRequest], HttpResponse]) -> Callable[[HttpRequest], HttpResponse]:
    def middleware(request: HttpRequest) -> HttpResponse:
        arrived_with = request.COOKIES.get(COOKIE)
        response = get_response(request)
        is_page = response.get("Content-Type", "").startswith("text/html")
        # A post from another site arrives without the cookie, and must not replace it.
        if is_page and (arrived_with or (response.status_code < 400 and request.method in ("GET", "POST"))):
            guest_of(request)
            secure, age = settings.SESSION_COOKIE_SECURE, LIFETIME_DAYS * 24 * 3600
            response.set_cookie(COOKIE, request.COOKIES[COOKIE], age, secure=secure, httponly=True, samesite="Lax")
        if not response.has_header("Cache-Control"):
            patch_cache_control(response, private=True, no_cache=True)
        return response

    return middleware
