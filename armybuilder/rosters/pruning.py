"""Clearing out rosters and revisions that nobody can reach any more. docs/hosting.md states the rule."""

from datetime import timedelta

from django.db import transaction
from django.db.models import PROTECT, Exists, F, ManyToOneRel, OuterRef, Q
from django.utils import timezone

from armybuilder.accounts.guests import LIFETIME_DAYS
from armybuilder.rosters.models import Roster
from armybuilder.rosters.photos import drop_unreachable_photos
from catalog.community.storing import drop_unused_files
from catalog.models import Revision
from catalog.models.game import PLAYTESTS_ABOVE

DELETED_DAYS = 30
REVISION_DAYS = 365
REVISIONS_KEPT = 20


def _revisions_in_use() -> Q:
    """Whatever protects a revision from deletion uses it: a roster, an undo step or an event."""
    in_use = Q()
    for link in Revision._meta.get_fields(include_hidden=True):
        if isinstance(link, ManyToOneRel) and link.on_delete is PROTECT:
            name = link.field.name
            in_use |= Q(pk__in=link.field.model._base_manager.exclude(**{name: None}).values(name))
    return in_use


@transaction.atomic
def prune(*, dry_run: bool = False) -> dict[str, int]:
    now = timezone.now()
    # A guest's cookie is renewed by any visit, so one roster in use keeps all of that guest's.
    active = Roster.objects.filter(opened_at__gte=now - timedelta(days=LIFETIME_DAYS), owner=None).values("guest")
    abandoned = Roster.objects.filter(owner=None).exclude(guest__in=active)
    counts = {"abandoned guest rosters": abandoned.delete()[1].get(Roster._meta.label, 0)}
    deleted = Roster.objects.filter(deleted_at__lt=now - timedelta(days=DELETED_DAYS))
    counts["deleted rosters"] = deleted.delete()[1].get(Roster._meta.label, 0)
    in_use = _revisions_in_use()
    old = Revision.objects.filter(
        created_at__lt=now - timedelta(days=REVISION_DAYS), number__lte=F("game__current__number") - REVISIONS_KEPT
    )
    later = Revision.objects.filter(game=OuterRef("game"), number__gt=OuterRef("number"))
    superseded_playtests = Revision.objects.filter(Exists(later), number__gt=PLAYTESTS_ABOVE)
    counts["unused revisions"] = sum(
        each.exclude(in_use).only("pk").delete()[0] for each in (old, superseded_playtests)
    )
    counts["photos of removed lines"] = drop_unreachable_photos()
    counts["unused files of community games"] = drop_unused_files()
    transaction.set_rollback(dry_run)
    return counts
