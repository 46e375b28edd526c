"""What an event and a campaign both begin with: a game, a link to send, and the ways to start a roster."""

import segno
from django.conf import settings
from django.db.models import Q
from django.http import HttpRequest
from django.utils.translation import gettext

from armybuilder.rosters.access import keeper_of
from catalog.models import Game
from catalog.rules.game_parts import Faction
from catalog.rules.names import alphabetical
from catalog.rules.protocol import Rules
from catalog.rules.starts import Start, faction_start


def games_to_play(request: HttpRequest) -> list[Game]:
    """With those that the visitor has rosters in first."""
    played = set(keeper_of(request).rosters().filter(deleted_at=None).values_list("revision__game", flat=True))
    is_known = Q(is_listed=True) | Q(pk__in=played) | Q(pk__in=Game.objects.editable_by(request.user).values("pk"))
    games = Game.objects.open_by_link().filter(is_known, extends="")
    return sorted(games, key=lambda game: (game.pk not in played, alphabetical(game.title)))


def invitation_to(request: HttpRequest, path: str) -> dict[str, str]:
    url = f"{settings.SITE_URL}{path}" if settings.SITE_URL else request.build_absolute_uri(path)
    code = segno.make_qr(url).svg_inline(omitsize=True, light="#fff", title=gettext("QR code of the link"))
    return {"url": url, "qr": code}


def faction_starts(rules: Rules) -> list[Start]:
    """With no scenario."""
    if rules.one_faction and rules.factions:
        return list(map(faction_start, rules.factions.values()))
    return [Start(gettext("New roster"), "", Faction(), "")]
