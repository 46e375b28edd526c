"""A variant is a player's copy of their own roster. It has a name of its own, and stays beside its original."""

import re
from collections.abc import Iterable

from django.db import transaction
from django.db.models import F, Max, OrderBy, Q, QuerySet, Value, Window
from django.db.models.fields.json import KT
from django.db.models.functions import Coalesce, NullIf

from armybuilder.rosters.access import Keeper
from armybuilder.rosters.folders import lock_folder
from armybuilder.rosters.models import Roster
from catalog.rules.errors import MAX_NAME_LENGTH

_NUMBER = re.compile(r" v(\d{1,6})$", re.ASCII)
_ROOM_FOR_A_NUMBER = len(" v1000000")


def _stem(name: str) -> str:
    return _NUMBER.sub("", name)[: MAX_NAME_LENGTH - _ROOM_FOR_A_NUMBER].strip()


def next_name(title: str, taken: Iterable[str]) -> str:
    """`Raiders` gives `Raiders v2`, and after that either of them gives `Raiders v3`."""
    numbered = (_NUMBER.search(name) for name in (title, *taken) if _stem(name) == _stem(title))
    highest = max((int(found[1]) for found in numbered if found), default=1)
    return f"{_stem(title)} v{highest + 1}"


def claim_name(original: Roster, title: str) -> str:
    """In the transaction that makes the variant, so that two devices get two names. Deleted rosters keep theirs."""
    list(Roster.objects.select_for_update(no_key=True).filter(pk=original.pk).values("pk"))
    rosters = Keeper(original.owner_id, original.guest).rosters()
    return next_name(title, map(str, rosters.values_list(KT("choices__name"), flat=True)))


@transaction.atomic
def put_beside(variant: Roster, *, original: Roster) -> None:
    variant.original, variant.family = original, original.family_key
    variant.folder_id = original.folder_id if lock_folder(original.folder_id) else None
    variant.save(update_fields=["original", "family", "folder"])


def in_family_of(roster: Roster) -> Q:
    return Q(family=roster.family_key) | Q(public_id=roster.family_key)


def in_families(rosters: QuerySet[Roster], *first_by: OrderBy) -> QuerySet[Roster]:
    """The last changed first, but each roster with its variants, in the order in which they were made."""
    key = Coalesce(NullIf("family", Value("")), "public_id")
    changed = Window(Max("updated_at"), partition_by=F("kin"))
    marked = rosters.annotate(kin=key).annotate(family_changed=changed)
    return marked.order_by(*first_by, "-family_changed", "kin", "pk")


def nearest_kin(roster: Roster) -> Roster | None:
    """Its original. If that has been deleted, the oldest that is left of its family."""
    rosters = Keeper(roster.owner_id, roster.guest).rosters()
    kin = rosters.filter(in_family_of(roster), deleted_at=None).exclude(pk=roster.pk).order_by("pk")
    return kin.filter(pk=roster.original_id or 0).first() or kin.first()
