"""Rate limits: a small allowance for each visitor, and a large one for each address, which a whole room may share."""

import hashlib
import ipaddress
import time
from contextlib import suppress
from datetime import UTC, datetime
from typing import Any

from django.conf import settings
from django.db import OperationalError, transaction
from django.db.models import F, Q
from django.dispatch import receiver
from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext, gettext_noop

from armybuilder.hosting.models import RateCount
from catalog.signals import opening_faction

WINDOW_SECONDS = 600
_ANY_NUMBER = 10**9
# What a refusal says, then the allowance in one window for a visitor and for an address.
ALLOWANCES = {
    "print": (gettext_noop("That is too many prints for now."), 200, 3000),
    "preview": (gettext_noop("That is too many previews for now."), 2000, 30000),
    "browse": (gettext_noop("That is too many pages of factions and units for now."), 400, 4000),
    "card": (gettext_noop("That is too many pictures of cards for now."), 100, 1000),
    "import": (gettext_noop("That is too many imports for now."), 60, 1500),
    "photo": (gettext_noop("That is too many photos for now."), 60, 1500),
    "create": (gettext_noop("That is too many new rosters for now."), 60, 1500),
    "folder": (gettext_noop("That is too many new folders for now."), 60, 1500),
    "fill": (gettext_noop("That is too many searches for now."), 200, 3000),
    "long-fill": (gettext_noop("That is too many searches for now."), 60, 600),
    "event": (gettext_noop("That is too many new or changed events for now."), 30, 300),
    "entry": (gettext_noop("That is too many submissions for now."), 60, 1500),
    "check": (gettext_noop("That is too many checks of a list for now."), 200, 3000),
    "player": (gettext_noop("That is too many added players for now."), 300, 1500),
    "battle": (gettext_noop("That is too many results and changes to rounds for now."), 300, 3000),
    "round": (gettext_noop("That is too many pairings for now."), 40, 400),
    "campaign": (gettext_noop("That is too many new or changed campaigns for now."), 30, 300),
    "ledger": (gettext_noop("That is too many entries in a ledger for now."), 300, 4000),
    "workshop-game": (gettext_noop("That is too many new games and packs for now."), 20, 200),
    "workshop-file": (gettext_noop("That is too many uploads for now."), 40, 200),
    # These count tenths of a second of the server's work, and the first two each request as well.
    "workshop-edit": (gettext_noop("That is too many pages and saves for now."), 900, 2400),
    "workshop-preview": (gettext_noop("That is too many previews for now."), 900, 2400),
    "workshop-visit": (gettext_noop("That is too many slow pages of players’ games for now."), 600, 2400),
    "account": (gettext_noop("That is too many attempts for now."), 30, 500),
    "email": (gettext_noop("That is too many e-mails for now."), 5, 50),
    "api": (gettext_noop("That is too many API requests for now."), 3000, 3000),
}
# Links lead to these, so crawlers do them, and keep no cookies. Those at an address with none count as one visitor.
_CRAWLED = ("browse", "card", "workshop-visit")


class TooManyRequests(Exception):
    def __init__(self, message: str, retry_after: int) -> None:
        super().__init__(message)
        self.retry_after = retry_after


def client_address(request: HttpRequest) -> str:
    """Each trusted proxy appends one address to X-Forwarded-For; anything before those is the client's own claim."""
    forwarded = request.headers.get("X-Forwarded-For", "").split(",")
    own = request.META.get("REMOTE_ADDR", "")
    claimed = forwarded[-settings.PROXIES].strip() if 0 < settings.PROXIES <= len(forwarded) else ""
    try:
        address = ipaddress.ip_address(claimed or own)
    except ValueError:
        return "0.0.0.0"
    if isinstance(address, ipaddress.IPv6Address):
        # One subscriber has a whole /64.
        return str(address.ipv4_mapped or ipaddress.ip_network((int(address), 64), strict=False).network_address)
    return str(address)


def _allowances(request: HttpRequest, action: str) -> dict[str, int]:
    _, per_visitor, per_address = ALLOWANCES[action]
    visitor = request.user.pk or request.COOKIES.get("guest")
    if not visitor and action in _CRAWLED:
        visitor = f"at {client_address(request)}"
    allowances = {f"address {client_address(request)}": per_address}
    return {f"visitor {visitor}": per_visitor, **allowances} if visitor else allowances


def _window_end(now: int) -> int:
    return now - now % WINDOW_SECONDS + WINDOW_SECONDS


def _refusal(action: str, seconds: int) -> TooManyRequests:
    advice = gettext("Nothing is lost: try again in %(minutes)s min.") % {"minutes": seconds // 60 + 1}
    return TooManyRequests(f"{gettext(ALLOWANCES[action][0])} {advice}", seconds)


def spend(request: HttpRequest, action: str) -> None:
    now = int(time.time())
    ends = _window_end(now)
    # A refusal rolls the counts back, so one greedy visitor does not use up the room's allowance.
    with transaction.atomic():
        for who, allowance in _allowances(request, action).items():
            if not _count(f"{action} {who} {ends}", allowance * settings.RATE_FACTOR, ends):
                raise _refusal(action, ends - now)


def refuse_if_spent(request: HttpRequest, action: str) -> None:
    """As `spend`, but it counts nothing, and so writes nothing."""
    now = int(time.time())
    ends, is_spent = _window_end(now), Q()
    for who, allowance in _allowances(request, action).items():
        is_spent |= Q(key=_key(f"{action} {who} {ends}"), count__gte=allowance * settings.RATE_FACTOR)
    if RateCount.objects.filter(is_spent).exists():
        raise _refusal(action, ends - now)


def charge(request: HttpRequest, action: str, amount: int) -> None:
    """Counts work that is done already, so it refuses nothing. The next `spend` may."""
    ends = _window_end(int(time.time()))
    with transaction.atomic():
        for who in _allowances(request, action):
            _count(f"{action} {who} {ends}", _ANY_NUMBER, ends, amount)


@receiver(opening_faction)
def spend_on_browsing(request: HttpRequest, **kwargs: Any) -> None:
    with suppress(OperationalError):  # a database that is full or read-only can still be browsed
        spend(request, "browse")


def _key(name: str) -> str:
    return hashlib.sha256(f"{settings.SECRET_KEY} {name}".encode()).hexdigest()


def _count(name: str, allowance: int, ends: int, amount: int = 1) -> bool:
    key = _key(name)
    with_room = RateCount.objects.filter(key=key, count__lt=allowance)
    if with_room.update(count=F("count") + amount):
        return True
    RateCount.objects.filter(expires_at__lt=timezone.now()).delete()
    RateCount.objects.bulk_create([RateCount(key, 0, datetime.fromtimestamp(ends, UTC))], ignore_conflicts=True)
    return bool(with_room.update(count=F("count") + amount))
