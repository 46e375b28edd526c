"""The one place that fetches a roster and decides who may have it. A stranger gets 404."""

import threading
from dataclasses import dataclass

from cachetools import LRUCache
from django.db.models import QuerySet
from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404
from django.utils.translation import get_language

from armybuilder.accounts.guests import guest_of
from armybuilder.exchange.lists import ArmyList, own_list, read_list
from armybuilder.rosters.fetching import fetch_roster
from armybuilder.rosters.imported_lines import as_set_by_its_player
from armybuilder.rosters.ledgers import with_ledger
from armybuilder.rosters.models import Folder, ImportedFile, Roster
from catalog.datasets.presenting import SystemPresentations
from catalog.rules.choices import choices_from_json

_REMEMBERED_FILES = 64
_imported: LRUCache[tuple[str, str], ArmyList] = LRUCache(_REMEMBERED_FILES)  # by file and language
_imported_lock = threading.Lock()


@dataclass(frozen=True)
class Keeper:
    """Whose rosters: an account's, or else a guest's."""

    owner_id: int | None = None
    guest: str = ""

    def rosters(self) -> QuerySet[Roster]:
        return _loaded().filter(**({"owner_id": self.owner_id} if self.owner_id else {"guest": self.guest or "none"}))

    def folders(self) -> QuerySet[Folder]:
        return Folder.objects.filter(owner_id=self.owner_id, guest=self.guest).order_by("folded_name")

    def keeps(self, roster: Roster) -> bool:
        return roster.owner_id == self.owner_id if self.owner_id else bool(self.guest) and roster.guest == self.guest


def keeper_of(request: HttpRequest) -> Keeper:
    return Keeper(owner_id=request.user.pk) if request.user.is_authenticated else Keeper(guest=guest_of(request))


def _loaded() -> QuerySet[Roster]:
    return Roster.objects.select_related("revision__game").defer("revision__content")


def own_roster(request: HttpRequest, roster_id: str, *, deleted: bool = False) -> Roster:
    roster = fetch_roster(roster_id)
    if roster is None or not keeper_of(request).keeps(roster) or bool(roster.deleted_at) != deleted:
        raise Http404
    return roster


class TakenDown(Http404):
    pass


def shared_roster(token: str) -> Roster:
    roster = get_object_or_404(_loaded(), share_token=token, deleted_at=None)
    if not roster.is_shared:
        raise TakenDown if roster.taken_down_at else Http404
    return roster


def readable_roster(request: HttpRequest, roster_id: str = "", token: str = "") -> Roster:
    return shared_roster(token) if token else own_roster(request, roster_id)


def army_of(roster: Roster, presenter: SystemPresentations | None = None) -> ArmyList:
    """Give one `presenter` for many rosters, and they share its query."""
    if roster.revision:
        return with_ledger(roster, own_list(roster.revision, choices_from_json(roster.choices)))
    assert roster.file_id, "a roster with no revision has a file"
    return as_set_by_its_player(_imported_army(roster.file_id, presenter or SystemPresentations()), roster)


def _imported_army(file_hash: str, presenter: SystemPresentations) -> ArmyList:
    with _imported_lock:
        army = _imported.get((file_hash, get_language()))
    if army is None or army.read_under != presenter(army.system_id):
        army = read_list(bytes(ImportedFile.objects.get(hash=file_hash).data))
        remember_imported(file_hash, army)
    return army


def remember_imported(file_hash: str, army: ArmyList) -> None:
    """So that this process does not read the file again."""
    with _imported_lock:
        _imported[file_hash, get_language()] = army
