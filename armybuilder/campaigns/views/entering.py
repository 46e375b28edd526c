"""What every view that writes to a ledger does."""

from collections.abc import Callable

from django.contrib import messages
from django.http import HttpRequest
from django.utils.translation import gettext, ngettext

from armybuilder.battles.models import Battle
from armybuilder.campaigns import access
from armybuilder.campaigns.ledger.desk import Desk
from armybuilder.campaigns.models import Warband
from armybuilder.campaigns.recording import record
from armybuilder.hosting.rates import spend
from catalog.rules.sentences import in_turn

_MOST_TOLD = 3


def enter(request: HttpRequest, warband: Warband, act: Callable[[Desk], None], battle: Battle | None = None) -> None:
    """Makes the entries and tells of them. If it raises InputError, none was made."""
    spend(request, "ledger")
    made = record(warband, act, battle=battle, is_arbitrators=not access.is_player(request, warband))
    if len(made) > _MOST_TOLD:
        news = ngettext("%(count)s entry is in the log.", "%(count)s entries are in the log.", len(made))
        messages.success(request, news % {"count": len(made)})
    else:
        messages.success(request, str(in_turn(*made)) if made else gettext("There was nothing new to enter."))
