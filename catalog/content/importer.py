"""The one way that content gets into the tables: checked, shown, then applied wholly or not at all."""

import copy
from collections.abc import Mapping

from django.db import transaction

from catalog.content.checks import problems_in
from catalog.content.diff import Change, changes, empty_content
from catalog.content.fixture import write_fixture
from catalog.content.schema import Problem, fields_of, key_of, kind_of, label_of, put_in_order
from catalog.content.sentences import Wording
from catalog.content.tables import read_content, write_content
from catalog.models import Game, Picture
from catalog.pictures import check_picture, pictures_named
from catalog.revisions import lock, publish_unless_held
from catalog.rules.compile import Content
from catalog.rules.errors import InputError


def describe(problem: Problem, content: Content) -> str:
    row = next(row for row in content[problem.table] if key_of(row) == problem.key)
    field = fields_of(problem.table)[problem.field].verbose_name
    within = f" of {Wording(content).name('scenario', row['scenario'])}" if problem.table == "side" else ""
    return f"{kind_of(problem.table).capitalize()} {label_of(row)}{within}, {field}: {problem.message}"


def checked(content: Content) -> Content:
    if problems := problems_in(content):
        raise InputError(*dict.fromkeys(describe(problem, content) for problem in problems))
    return put_in_order(copy.deepcopy(content))


def _pictures_in(content: Content) -> set[str]:
    return {unit["picture"] for unit in content["unit"] if unit["picture"]}


@transaction.atomic
def import_content(
    content: Content,
    pictures: Mapping[str, bytes] | None = None,
    *,
    author: str = "",
    note: str = "",
    dry_run: bool = False,
) -> list[Change]:
    """Create or replace the game that the content names. It touches no other game."""
    content, wanted = checked(content), _pictures_in(content)
    wanted -= set(Picture.objects.filter(hash__in=wanted).values_list("hash", flat=True))
    new_pictures = [check_picture(name, (pictures or {}).get(name)) for name in sorted(wanted)]
    game = Game.objects.filter(slug=content["game"][0]["slug"]).first()
    before = read_content(lock(game)) if game else empty_content()
    found = changes(before, content)
    if found and not dry_run:
        Picture.objects.bulk_create(new_pictures, ignore_conflicts=True)
        game = game or Game.objects.create(**content["game"][0])
        write_content(game, content, before)
        publish_unless_held(game, author=author, note=note)
    return found


@transaction.atomic
def export_game(game: Game) -> str:
    content = read_content(lock(game))
    return write_fixture(content, pictures_named(_pictures_in(content)))
