"""The one place that fetches a roster and decides who may have it. A stranger gets 404."""

from dataclasses import dataclass
from functools import lru_cache

from django.db.models import QuerySet
from django.http import HttpRequest
from django.shortcuts import get_object_or_404

from armybuilder.accounts.guests import guest_of
from armybuilder.exchange.lists import ArmyList, own_list, read_list
from armybuilder.rosters.models import ImportedFile, Roster
from catalog.rules.choices import choices_from_json


@dataclass(frozen=True)
class Keeper:
    """Whose rosters: an account's, or else a guest's."""

    owner_id: int | None = None
    guest: str = ""

    def rosters(self) -> QuerySet[Roster]:
        return _loaded().filter(**({"owner_id": self.owner_id} if self.owner_id else {"guest": self.guest or "none"}))


def keeper_of(request: HttpRequest) -> Keeper:
    return Keeper(owner_id=request.user.pk) if request.user.is_authenticated else Keeper(guest=guest_of(request))


def _loaded() -> QuerySet[Roster]:
    return Roster.objects.select_related("revision__game").defer("revision__content")


def own_roster(request: HttpRequest, roster_id: str, *, deleted: bool = False) -> Roster:
    return get_object_or_404(keeper_of(request).rosters(), public_id=roster_id, deleted_at__isnull=not deleted)


def shared_roster(token: str) -> Roster:
    return get_object_or_404(_loaded(), share_token=token, deleted_at=None)


def readable_roster(request: HttpRequest, roster_id: str = "", token: str = "") -> Roster:
    return shared_roster(token) if token else own_roster(request, roster_id)


def army_of(roster: Roster) -> ArmyList:
    if roster.revision:
        return own_list(roster.revision, choices_from_json(roster.choices))
    return _imported_army(roster.file_id)


@lru_cache(maxsize=64)
def _imported_army(file_hash: str) -> ArmyList:
    return read_list(bytes(ImportedFile.objects.get(hash=file_hash).data))
