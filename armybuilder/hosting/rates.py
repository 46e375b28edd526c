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

from armybuilder.hosting.models import RateCount
from catalog.signals import opening_faction

WINDOW_SECONDS = 600
_ANY_NUMBER = 10**9
# What is counted, then the allowance in one window for a visitor and for an address.
ALLOWANCES = {
    "print": ("prints", 200, 3000),
    "preview": ("previews", 2000, 30000),
    "browse": ("pages of factions and units", 400, 4000),
    "card": ("pictures of cards", 100, 1000),
    "import": ("imports", 60, 1500),
    "photo": ("photos", 60, 1500),
    "create": ("new rosters", 60, 1500),
    "folder": ("new folders", 60, 1500),
    "fill": ("searches", 200, 3000),
    "long-fill": ("searches", 60, 600),
    "event": ("new or changed events", 30, 300),
    "entry": ("submissions", 60, 1500),
    "check": ("checks of a list", 200, 3000),
    "player": ("added players", 300, 1500),
    "battle": ("results and changes to rounds", 300, 3000),
    "round": ("pairings", 40, 400),
    "campaign": ("new or changed campaigns", 30, 300),
    "ledger": ("entries in a ledger", 300, 4000),
    "workshop-game": ("new games and packs", 20, 200),
    "workshop-file": ("uploads", 40, 200),
    # These count tenths of a second of the server's work, and the first two each request as well.
    "workshop-edit": ("pages and saves", 900, 2400),
    "workshop-preview": ("previews", 900, 2400),
    "workshop-visit": ("slow pages of players’ games", 600, 2400),
    "account": ("attempts", 30, 500),
    "email": ("e-mails", 5, 50),
    "api": ("API requests", 3000, 3000),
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
    what, minutes = ALLOWANCES[action][0], seconds // 60 + 1
    return TooManyRequests(f"That is too many {what} for now. Nothing is lost: try again in {minutes} min.", seconds)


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
