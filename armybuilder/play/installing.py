"""What lets a browser install the site and open it with no connection: the manifest and the service worker."""

from functools import cache
from hashlib import sha256
from pathlib import Path

from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import get_language, gettext
from django.views.decorators.http import require_safe

from armybuilder.club.reading import club_of
from armybuilder.paths import PACKAGE, TEMPLATES_DIR

_STATIC = PACKAGE / "static"
_DARK = "#12161f"
_ICON_SIZES = (192, 512)


@cache
def release() -> str:
    """Changes with any file that a kept page is made from."""
    folders = (_STATIC / "play", _STATIC / "site", TEMPLATES_DIR / "play", TEMPLATES_DIR / "parts")
    paths = [*(path for folder in folders for path in folder.rglob("*")), *(PACKAGE / "play").glob("*.py")]
    paths += (path for folder in settings.LOCALE_PATHS for path in Path(folder).rglob("*.mo"))
    files = sorted(path for path in (*paths, TEMPLATES_DIR / "base.html") if path.is_file())
    return sha256(b"".join(path.read_bytes() for path in files)).hexdigest()[:10]


@require_safe
def manifest(request: HttpRequest) -> HttpResponse:
    club = club_of(request)
    icons = [
        {"src": club.icon(size), "sizes": f"{size}x{size}", "type": "image/png", "purpose": purpose}
        for size in _ICON_SIZES
        for purpose in ("any", "maskable")
    ]
    described = {
        "id": "/",
        "name": club.name,
        "short_name": club.name,
        "description": gettext("Build a roster, print its cards, and play it at the table with no connection."),
        "lang": get_language(),
        "start_url": f"{reverse('home')}?installed",
        "scope": "/",
        "display": "standalone",
        "background_color": _DARK,
        "theme_color": _DARK,
        "icons": icons,
    }
    return JsonResponse(described, content_type="application/manifest+json")


@require_safe
def service_worker(request: HttpRequest) -> HttpResponse:
    """Served from the root, so that it may answer for every page. A browser installs it anew when its text changes."""
    script = (_STATIC / "play" / "worker.js").read_text(encoding="utf-8")
    return HttpResponse(f"// Release {release()}\n{script}", content_type="text/javascript; charset=utf-8")


@require_safe
def offline(request: HttpRequest) -> HttpResponse:
    return render(request, "play/offline.html")
