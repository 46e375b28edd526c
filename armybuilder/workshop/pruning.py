"""Clearing out withdrawn games and packs, their old revisions, and pictures. docs/hosting.md states the rule."""

from collections.abc import Iterable, Iterator
from datetime import timedelta
from typing import Any

from django.db import transaction
from django.db.models import Count, Exists, F, Max, OuterRef, Q, QuerySet
from django.utils import timezone

from armybuilder.events.models import Entry, Event
from armybuilder.events.pruning import long_over
from armybuilder.rosters.models import Roster, Step
from armybuilder.rosters.pruning import is_superseded_playtest, rosters_to_go, unprotected
from armybuilder.workshop.operations import WITHDRAWN_DAYS
from catalog.content.schema import pictures_in
from catalog.models import BundledGame, Faction, Game, Picture, Revision, Unit
from catalog.revisions import lock

REVISIONS_KEPT = 100
_TRIMMED_EVERY = 25
_BATCH = 100
_Leaving = list[QuerySet[Any]]


def _pack_uses(leaving: _Leaving) -> Iterator[dict[str, Any]]:
    """Packs are named in JSON, so no foreign key protects them."""
    users: list[tuple[QuerySet[Any], str]] = [
        *((model.objects.filter(choices__has_key="packs"), "choices__packs") for model in (Roster, Step, Entry)),
        (Event.objects.all(), "packs"),
    ]
    for rows, field in users:
        for going in leaving:
            rows = rows.exclude(pk__in=going) if going.model is rows.model else rows
        for uses in rows.values_list(field, flat=True).iterator():
            yield from uses


def _unused(revisions: QuerySet[Revision], leaving: _Leaving) -> list[int]:
    """Whether or not one is its game's current revision."""
    found = list(unprotected(revisions, leaving).values_list("pk", "game__extends", "game__slug", "number"))
    named = set[tuple[str, int]]()
    if any(extends for _, extends, _, _ in found):
        for use in _pack_uses(leaving):
            named |= {(use["slug"], use["revision"]), (use["slug"], use.get("earlier", 0))}
    return [pk for pk, _, slug, number in found if (slug, number) not in named]


def _old_revisions(games: QuerySet[Game], leaving: _Leaving) -> list[int]:
    is_old = Q(number__lte=F("game__current__number") - REVISIONS_KEPT)
    return _unused(Revision.objects.filter(is_old | is_superseded_playtest(), game__in=games), leaving)


def _delete_revisions(pks: list[int]) -> int:
    deleted = 0
    for start in range(0, len(pks), _BATCH):
        with transaction.atomic():
            deleted += unprotected(Revision.objects.filter(pk__in=pks[start : start + _BATCH])).delete()[0]
    return deleted


def trim_history(games: QuerySet[Game]) -> None:
    """After a save, so that a history stays bounded on a site that is never pruned. Most times it finds nothing."""
    counted = Game.objects.filter(pk__in=games).annotate(kept=Count("revisions"))
    long = counted.filter(kept__gt=REVISIONS_KEPT).values_list("pk", "kept")
    # Revisions that rosters use stay, so a history may be long for good. It is looked through only now and then.
    if due := [pk for pk, kept in long if kept % _TRIMMED_EVERY == 0]:
        _delete_revisions(_old_revisions(Game.objects.filter(pk__in=due), []))


def _given_up() -> QuerySet[Game]:
    """With no owner, nobody could bring it back."""
    is_long_ago = Q(withdrawn_at__lt=timezone.now() - timedelta(days=WITHDRAWN_DAYS))
    return Game.objects.filter(is_long_ago | Q(owner=None), in_workshop=True, withdrawn_at__isnull=False)


def _unused_games(leaving: _Leaving) -> list[Game]:
    revisions = Revision.objects.filter(game__in=_given_up())
    unused = set(_unused(revisions, leaving))
    in_use = {game for pk, game in revisions.values_list("pk", "game") if pk not in unused}
    return [game for game in _given_up() if game.pk not in in_use]


@transaction.atomic
def _delete_game(game: Game) -> bool:
    """It asks again, since the game may have been brought back, or a roster of it copied."""
    revisions = lock(game).revisions.all()
    if not _given_up().filter(pk=game.pk).exists() or len(_unused(revisions, [])) < revisions.count():
        return False
    game.delete()
    return True


def _pictures_of(revisions: QuerySet[Revision]) -> Iterable[str]:
    contents: Iterable[Any] = revisions.filter(data_set=None).values_list("content", flat=True).iterator(chunk_size=10)
    return (name for content in contents for name in pictures_in(content))


def _unused_pictures(gone_games: list[Game], gone_revisions: list[int]) -> set[str]:
    units = Unit.objects.filter(picture=OuterRef("pk")).exclude(game__in=gone_games)
    factions = Faction.objects.filter(emblem_picture=OuterRef("pk")).exclude(game__in=gone_games)
    unused = set(Picture.objects.filter(~Exists(units), ~Exists(factions)).values_list("pk", flat=True))
    if unused:
        unused.difference_update(
            _pictures_of(Revision.objects.exclude(game__in=gone_games).exclude(pk__in=gone_revisions))
        )
        for bundled in BundledGame.objects.exclude(offered=None):
            unused -= pictures_in(bundled.offered)
    return unused


def _delete_pictures() -> int:
    """They are found with no lock, so those that were taken up meanwhile are spared."""
    newest = Revision.objects.aggregate(pk=Max("pk"))["pk"] or 0
    unused, deleted = sorted(_unused_pictures([], [])), 0
    for start in range(0, len(unused), _BATCH):
        with transaction.atomic():
            names = set(unused[start : start + _BATCH]).difference(_pictures_of(Revision.objects.filter(pk__gt=newest)))
            names.difference_update(Unit.objects.filter(picture__in=names).values_list("picture", flat=True))
            emblems = Faction.objects.filter(emblem_picture__in=names).values_list("emblem_picture", flat=True)
            deleted += Picture.objects.filter(pk__in=names.difference(emblems)).only("pk").delete()[0]
    return deleted


def prune_workshop(*, dry_run: bool = False) -> dict[str, int]:
    """Run it after rosters and events are pruned. A dry run only reads, and takes those for gone."""
    leaving: _Leaving = []
    if dry_run:
        rosters, events = rosters_to_go(), long_over()
        leaving = [rosters, Step.objects.filter(roster__in=rosters), events, Entry.objects.filter(event__in=events)]
    games = _unused_games(leaving)
    others = Game.objects.exclude(in_workshop=False, extends="").exclude(pk__in=[game.pk for game in games])
    revisions = _old_revisions(others, leaving)
    if dry_run:
        counts = len(games), len(revisions), len(_unused_pictures(games, revisions))
    else:
        counts = sum(map(_delete_game, games)), _delete_revisions(revisions), _delete_pictures()
    names = ("withdrawn games and packs", "old revisions of players’ games and packs", "unused pictures")
    return dict(zip(names, counts, strict=True))
