"""The games that ship as fixtures: loaded once, and updated by a release only while nobody has edited them."""

import hashlib
from collections.abc import Iterator
from pathlib import Path

from django.conf import settings
from django.db import transaction

from catalog.artwork.pictures import check_picture
from catalog.content.fixture import read_fixture
from catalog.content.importer import apply_import, import_content
from catalog.content.planning import checked, plan_import
from catalog.content.schema import content_hash
from catalog.content.tables import read_content
from catalog.models import BundledGame, Game, Picture
from catalog.registry import kind_of
from catalog.revisions import publish_unless_held

BUNDLED_NOTE = "The game data that came with this release."


def sync_bundled_games() -> Iterator[str]:
    """Yields a line for each thing done. With nothing to do, it parses no file."""
    seen = dict(BundledGame.objects.values_list("slug", "file_hash"))
    # The largest game first, since the home page shows games in the order they were added.
    for path in sorted(Path(settings.FIXTURE_DIRS[0]).glob("*.yaml"), key=lambda path: -path.stat().st_size):
        data = path.read_bytes()
        file_hash = hashlib.sha256(data).hexdigest()
        if seen.get(path.stem) != file_hash and (done := _sync(data, file_hash)):
            yield done
    for game in Game.objects.filter(current=None, hold_edits=False):
        publish_unless_held(game)  # rows that came in through loaddata


def _sync(data: bytes, file_hash: str) -> str:
    file = read_fixture(data)
    content = checked(file.content)
    slug, title, digest = content["game"][0]["slug"], content["game"][0]["title"], content_hash(content)
    record = BundledGame.objects.filter(slug=slug).first() or BundledGame(slug=slug)
    game = Game.objects.filter(slug=slug).first()
    if game and not kind_of(game).has_tables:
        return ""  # the slug was free, and has been taken
    before = read_content(game) if game else None
    in_tables = content_hash(before) if before else ""
    record.file_hash, record.offered, done = file_hash, None, ""
    if digest in (in_tables, record.content_hash):
        record.content_hash = digest
    elif in_tables == record.content_hash:
        apply_import(plan_import(content, file.pictures, is_draft=file.is_draft, before=before), note=BUNDLED_NOTE)
        record.content_hash, done = digest, f"{'Updated' if game else 'Loaded'} {title}."
    elif game:
        pictures = [check_picture(name, picture) for name, picture in file.pictures.items()]
        Picture.objects.bulk_create(pictures, ignore_conflicts=True)
        record.offered, done = content, f"{title} has been edited here, so its update waits in the admin."
    record.save()
    return done


@transaction.atomic
def answer_offer(record: BundledGame, *, accept: bool, author: str) -> None:
    if accept:
        import_content(record.offered, author=author, note=BUNDLED_NOTE)
    record.content_hash, record.offered = content_hash(record.offered), None
    record.save()
