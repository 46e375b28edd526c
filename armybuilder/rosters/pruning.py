"""Clearing out rosters and revisions that nobody can reach any more. docs/hosting.md states the rule."""

import time
from collections.abc import Iterable, Sequence
from datetime import datetime, timedelta
from typing import Any

from django.db import transaction
from django.db.models import PROTECT, Exists, F, ManyToOneRel, OuterRef, Q, QuerySet
from django.utils import timezone

from armybuilder.accounts.guests import LIFETIME_DAYS
from armybuilder.rosters.models import Folder, Roster, Step
from armybuilder.rosters.photos import drop_unreachable_photos
from catalog.datasets.storing import drop_unused_files
from catalog.models import DataFile, DataSet, Revision
from catalog.models.game import PLAYTESTS_ABOVE
from catalog.rules.choices import choices_from_json

DELETED_DAYS = 30
REVISION_DAYS = 365
REVISIONS_KEPT = 20
_BATCH = 100
# A writer that waits for SQLite's lock looks again this often, so a shorter pause might never let it in.
_PAUSE_SECONDS = 0.1


def delete_in_batches(rows: QuerySet[Any], *, batch: int = 0, dry_run: bool = False) -> int:
    """The rows are found with no lock. Each batch asks again as it goes, in case one has come back into use."""
    if dry_run:
        return rows.count()
    found, size, deleted = list(rows.values_list("pk", flat=True)), batch or _BATCH, 0
    for start in range(0, len(found), size):
        if start:
            time.sleep(_PAUSE_SECONDS)
        with transaction.atomic():
            deleted += rows.filter(pk__in=found[start : start + size]).delete()[1].get(rows.model._meta.label, 0)
    return deleted


def is_superseded_playtest() -> Q:
    later = Revision.objects.filter(game=OuterRef("game"), number__gt=OuterRef("number"))
    return Q(Exists(later), number__gt=PLAYTESTS_ABOVE)


def _unused_revisions(leaving: list[QuerySet[Any]]) -> QuerySet[Revision]:
    """The workshop prunes its own games, and every pack: no foreign key says which of those are in use."""
    is_old = Q(created_at__lt=timezone.now() - timedelta(days=REVISION_DAYS))
    is_old &= Q(number__lte=F("game__current__number") - REVISIONS_KEPT)
    of_the_site = Revision.objects.filter(game__in_workshop=False, game__extends="")
    return unprotected(of_the_site.filter(is_old | is_superseded_playtest()), leaving)


def unprotected(unused: QuerySet[Revision], leaving: Sequence[QuerySet[Any]] = ()) -> QuerySet[Revision]:
    """Whatever protects a revision from deletion uses it: a roster, an undo step or an event, unless it is leaving."""
    for link in Revision._meta.get_fields(include_hidden=True):
        if isinstance(link, ManyToOneRel) and link.on_delete is PROTECT:
            users = link.field.model._base_manager.filter(**{link.field.name: OuterRef("pk")})
            for rows in leaving:
                if rows.model is users.model:
                    users = users.exclude(pk__in=rows)
            unused = unused.exclude(Exists(users))
    return unused.only("pk")


def _count_unreachable_photos(rosters: QuerySet[Roster]) -> int:
    count = 0
    for roster in rosters.exclude(photos=None).exclude(revision=None).iterator():
        states = map(choices_from_json, [roster.choices, *roster.steps.values_list("choices", flat=True)])
        count += roster.photos.exclude(line__in={each.line for state in states for each in state.selections}).count()
    return count


def _count_unused_files(leaving: QuerySet[Revision]) -> int:
    staying = Revision.objects.exclude(pk__in=leaving)
    in_use = DataSet.objects.filter(Q(games__isnull=False) | Q(revisions__in=staying))
    return DataFile.objects.exclude(uses__data_set__in=in_use).count()


def _is_abandoned(now: datetime) -> Q:
    # A guest's cookie is renewed by any visit, so one roster in use keeps all of that guest's.
    active = Roster.objects.filter(guest=OuterRef("guest"), opened_at__gte=now - timedelta(days=LIFETIME_DAYS))
    return Q(~Exists(active), owner=None)


def _is_long_deleted(now: datetime) -> Q:
    return Q(deleted_at__lt=now - timedelta(days=DELETED_DAYS))


def rosters_to_go() -> QuerySet[Roster]:
    now = timezone.now()
    return Roster.objects.filter(_is_abandoned(now) | _is_long_deleted(now))


def prune(*, dry_run: bool = False, leaving: Iterable[QuerySet[Any]] = ()) -> dict[str, int]:
    """A dry run only reads. It is told of other rows that would be `leaving` first, since they may free revisions."""
    now = timezone.now()
    is_abandoned, is_long_deleted = _is_abandoned(now), _is_long_deleted(now)
    abandoned, deleted = Roster.objects.filter(is_abandoned), Roster.objects.filter(is_long_deleted & ~is_abandoned)
    counts = {
        "abandoned guest rosters": delete_in_batches(abandoned, dry_run=dry_run),
        "deleted rosters": delete_in_batches(deleted, dry_run=dry_run),
    }
    old_folders = Folder.objects.filter(is_abandoned, made_at__lt=now - timedelta(days=LIFETIME_DAYS))
    counts["folders of guests who have gone"] = delete_in_batches(old_folders, dry_run=dry_run)
    going = rosters_to_go()
    revisions = _unused_revisions([going, Step.objects.filter(roster__in=going), *leaving] if dry_run else [])
    counts["unused revisions"] = delete_in_batches(revisions, dry_run=dry_run)
    if dry_run:
        photos, files = _count_unreachable_photos(Roster.objects.exclude(pk__in=going)), _count_unused_files(revisions)
    else:
        photos = drop_unreachable_photos()
        with transaction.atomic():
            files = drop_unused_files()
    return {**counts, "photos of removed lines": photos, "unused files of community games": files}
