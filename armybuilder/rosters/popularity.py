"""Which games and factions this site's players use most, by its newest rosters."""

from collections import Counter
from datetime import timedelta

from django.core.cache import cache
from django.db.models.fields.json import KT
from django.utils import timezone

from armybuilder.rosters.models import Roster

ROSTERS_COUNTED = 2000
RECENT = timedelta(days=90)
_FEWEST_PLAYERS = 2
_SECONDS_KEPT = 15 * 60


def most_played() -> dict[str, list[str]]:
    """Games' slugs, each with its factions' keys, and in both the most played first."""
    return cache.get_or_set("most-played", _counted, _SECONDS_KEPT) or {}


def _counted() -> dict[str, list[str]]:
    """A player counts once for a game, however many rosters they have. One that was only started is no roster."""
    newest = Roster.objects.order_by("-pk").values("pk")[:ROSTERS_COUNTED]
    used = Roster.objects.filter(
        pk__in=newest, revision__isnull=False, deleted_at=None, version__gt=0, updated_at__gte=timezone.now() - RECENT
    )
    rows = set(used.values_list("revision__game__slug", KT("choices__faction"), "owner", "guest"))
    players = Counter(slug for slug, _, _ in {(slug, owner, guest) for slug, _, owner, guest in rows})
    factions = Counter((slug, str(faction)) for slug, faction, _, _ in rows)
    games = sorted((slug for slug in players if players[slug] >= _FEWEST_PLAYERS), key=lambda s: (-players[s], s))
    ranked = sorted(factions, key=lambda pair: (-factions[pair], pair))
    return {game: [faction for slug, faction in ranked if slug == game] for game in games}
