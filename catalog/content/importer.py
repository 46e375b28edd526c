"""The one way that content gets into the tables: checked, shown, then applied wholly or not at all."""

from collections.abc import Mapping

from django.db import transaction

from catalog.artwork.pictures import pictures_named
from catalog.content.diff import Change, empty_content
from catalog.content.fixture import write_fixture
from catalog.content.planning import Plan, pictures_in, plan_import, with_tables
from catalog.content.schema import content_hash
from catalog.content.snapshots import snapshot
from catalog.content.tables import read_content, write_content
from catalog.models import Game, Picture
from catalog.revisions import lock, publish_unless_held
from catalog.rules.errors import InputError
from catalog.rules.rows import Content


class GameMovedOnError(InputError):
    def __init__(self) -> None:
        super().__init__("The game changed meanwhile, so nothing was done. Try again.")


def apply_import(plan: Plan, *, author: str = "", note: str = "") -> None:
    if not plan.changes:
        return
    with transaction.atomic():
        game = Game.objects.filter(slug=plan.content["game"][0]["slug"]).first()
        if plan.before != (read_content(with_tables(lock(game))) if game else empty_content()):
            raise GameMovedOnError
        Picture.objects.bulk_create(plan.new_pictures, ignore_conflicts=True)
        game = game or Game.objects.create(**plan.content["game"][0])
        Game.objects.filter(pk=game.pk).update(**plan.site_settings)
        write_content(game, plan.content, plan.before)
        publish_unless_held(game, author=author, note=note)


def import_content(
    content: Content,
    pictures: Mapping[str, bytes] | None = None,
    *,
    author: str = "",
    note: str = "",
    dry_run: bool = False,
    is_draft: bool = False,
) -> list[Change]:
    """Create or replace the game that the content names. It touches no other game."""
    plan = plan_import(content, pictures, is_draft=is_draft)
    if not dry_run:
        apply_import(plan, author=author, note=note)
    return plan.changes


def is_unreleased(game: Game, content: Content) -> bool:
    """Whether players do not have this content, as edited, so that its file should not publish it elsewhere."""
    if game.draft or not game.hold_edits:
        return game.draft
    return game.current is None or game.current.content_hash != content_hash(content)


def export_game(game: Game, *, with_held_edits: bool = False) -> str:
    """A game that players have is written as they have it, unless its held edits are asked for."""
    with snapshot():
        game = Game.objects.get(pk=game.pk)
        content = read_content(with_tables(game))
        is_draft = is_unreleased(game, content)
        if is_draft and game.current and not (game.draft or with_held_edits):
            content, is_draft = game.current.content, False
        pictures = pictures_named(pictures_in(content))
    return write_fixture(content, pictures, is_draft=is_draft)
