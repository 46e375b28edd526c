"""Keeping found systems in the database, making games and revisions of them, and dropping what nothing uses."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from django.db import IntegrityError, transaction

from catalog.content.hashing import hash_of
from catalog.content.importer import GameMovedOnError
from catalog.datasets import kept_studies, packed_files
from catalog.datasets.survey import FoundSystem
from catalog.models import DataFile, DataSet, DataSetFile, Game
from catalog.models.game import GITHUB
from catalog.revisions import lock, publish_unless_held


@dataclass(frozen=True)
class LoadingStep:
    """What an import does to one game. `before` and `after` name data sets, and a new game has none before."""

    system_id: str
    slug: str
    title: str
    source: str
    before: str | None
    after: str


def data_set_of(system: FoundSystem) -> DataSet:
    return DataSet(hash_of([system.listing, system.prices]), system.listing, system.prices)


def store(data_set: DataSet, files: dict[str, bytes]) -> None:
    """No game changes by this. Until one uses the set, pruning may take it away again."""
    if DataSet.objects.filter(pk=data_set.pk).exists():
        return
    with transaction.atomic():
        kept = set(DataFile.objects.filter(pk__in=files).values_list("pk", flat=True))
        new = [DataFile(name, data) for name, data in files.items() if name not in kept]
        DataFile.objects.bulk_create(new, batch_size=20, ignore_conflicts=True)
        DataSet.objects.bulk_create([data_set], ignore_conflicts=True)
        members = [DataSetFile(data_set=data_set, file_id=name) for name in files]
        DataSetFile.objects.bulk_create(members, ignore_conflicts=True)


def take_steps(steps: Sequence[LoadingStep], *, author: str = "", is_draft: bool = False) -> list[Game]:
    """All or none. `is_draft` is for games that are new."""
    try:
        with transaction.atomic():
            return [_take(step, author, is_draft) for step in steps]
    except IntegrityError as error:
        raise GameMovedOnError from error


def _take(step: LoadingStep, author: str, is_draft: bool) -> Game:
    game = Game.objects.filter(system_id=step.system_id).first()
    game = lock(game) if game else Game(system_id=step.system_id, slug=step.slug, title=step.title, draft=is_draft)
    if game.data_set_id == step.after:
        if step.source.startswith(GITHUB):  # the same files, and now we know where to look for newer ones
            Game.objects.filter(pk=game.pk).update(source=step.source)
        return game
    if game.data_set_id != step.before or not DataSet.objects.filter(pk=step.after).exists():
        raise GameMovedOnError
    game.data_set_id, game.source = step.after, step.source
    game.save()
    note = f"{'Updated' if step.before else 'Loaded'} from {step.source.removeprefix(GITHUB)}."
    publish_unless_held(game, author=author, note=note)
    return game


def drop_unused_files() -> int:
    """Call it in a transaction. Returns how many files went."""
    unused_sets = DataSet.objects.filter(games=None, revisions=None).only("pk")
    transaction.on_commit(partial(kept_studies.drop, [each.pk for each in unused_sets]))
    unused_sets.delete()
    unused = DataFile.objects.filter(uses=None).only("pk")
    transaction.on_commit(partial(packed_files.drop, [file.pk for file in unused]))
    return unused.delete()[0]
