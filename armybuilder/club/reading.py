"""A request goes in; all that its page shows of the club comes out.

It is one query, made only by a page that asks. Nothing is cached, so a change reaches every process at once.
"""

from dataclasses import dataclass
from typing import Any

from django import db
from django.http import HttpRequest
from django.templatetags.static import static
from django.urls import reverse

from armybuilder.club.models import SignUp, Site
from armybuilder.club.texts import Text, in_readers_language

USUAL_NAME = "Army Builder"
_Rows = list[Any]
_OF_THE_SITE = ("name", "logo_hash", "sign_up", "welcome", "leading_games")
_OF_A_PAGE = ("pages__slug", "pages__titles", "pages__is_privacy_notice")


@dataclass(frozen=True)
class PageLink:
    address: str
    title: Text
    is_privacy_notice: bool


@dataclass(frozen=True)
class Club:
    own_name: str = ""
    logo_hash: str = ""
    sign_up: str = SignUp.OPEN
    welcome: Text | None = None
    leading_games: tuple[str, ...] = ()
    pages: tuple[PageLink, ...] = ()

    @property
    def name(self) -> str:
        return self.own_name or USUAL_NAME

    @property
    def is_open(self) -> bool:
        return self.sign_up == SignUp.OPEN

    @property
    def is_closed(self) -> bool:
        return self.sign_up == SignUp.CLOSED

    @property
    def privacy_notice(self) -> PageLink | None:
        return next((page for page in self.pages if page.is_privacy_notice), None)

    @property
    def logo(self) -> str:
        return reverse("club:logo", args=[self.logo_hash]) if self.logo_hash else static("site/icon.svg")

    @property
    def touch_icon(self) -> str:
        return self.icon(180)

    def icon(self, size: int) -> str:
        if self.logo_hash:
            return reverse("club:icon", args=[self.logo_hash, size])
        return static(f"play/icon-{size}.png")


# For error pages, which may have no request or no database.
_last_read: _Rows = []


def club_of(request: HttpRequest | None) -> Club:
    """With no request, the club as this process last saw it."""
    if request is None:
        return _club_from(_last_read, None)
    if "club" not in vars(request):
        vars(request)["club"] = _club_from(_read(), request)
    club: Club = vars(request)["club"]
    return club


def _read() -> _Rows:
    """A row for each page, or one if there are none."""
    global _last_read
    try:
        rows: _Rows = list(Site.objects.order_by("pages__position", "pages__pk").values(*_OF_THE_SITE, *_OF_A_PAGE))
    except db.Error:
        return _last_read
    _last_read = rows
    return rows


def _club_from(rows: _Rows, request: HttpRequest | None) -> Club:
    if not rows:
        return Club()
    pages = tuple(
        PageLink(reverse("club:page", args=[row["pages__slug"]]), title, row["pages__is_privacy_notice"])
        for row in rows
        if (title := in_readers_language(row["pages__titles"] or (), request))
    )
    site = rows[0]
    welcome = in_readers_language(site["welcome"], request)
    return Club(site["name"], site["logo_hash"], site["sign_up"], welcome, tuple(site["leading_games"]), pages)
