"""Content goes in; what importing it would change comes out, or all that is wrong with it. Nothing is written."""

import copy
from collections.abc import Mapping
from dataclasses import dataclass

from django.utils.translation import gettext

from catalog.artwork.pictures import check_picture
from catalog.content.allowance import refuse_excess
from catalog.content.checks import problems_in
from catalog.content.diff import Change, FieldChange, changes, empty_content
from catalog.content.schema import Problem, key_of, kind_of, label_of, put_in_order
from catalog.content.schema import pictures_in as pictures_in
from catalog.content.sentences import Wording
from catalog.content.tables import read_content
from catalog.models import Game, Picture
from catalog.models.stored import fields_of
from catalog.rules.errors import InputError
from catalog.rules.rows import Content


def describe(problem: Problem, content: Content) -> str:
    row = next(row for row in content[problem.table] if key_of(row) == problem.key)
    field = fields_of(problem.table)[problem.field].verbose_name
    within = f" of {Wording(content).name('scenario', row['scenario'])}" if problem.table == "side" else ""
    return f"{kind_of(problem.table).capitalize()} {label_of(row)}{within}, {field}: {problem.message}"


def refuse_problems(content: Content) -> None:
    if problems := problems_in(content):
        raise InputError(*dict.fromkeys(describe(problem, content) for problem in problems))


def checked(content: Content) -> Content:
    refuse_problems(content)
    return put_in_order(copy.deepcopy(content))


def with_tables(game: Game) -> Game:
    """For whatever reads or writes a game's rows."""
    if game.is_community:
        raise InputError(
            f"{game} ({game.slug}) is a community game: its data is in its authors' files, not in our tables. "
            "It cannot be exported, copied or imported over. To change it, load newer files."
        )
    return game


@dataclass(frozen=True)
class Plan:
    """An import that is checked and compared already, so that only its writing needs the lock."""

    content: Content
    before: Content
    changes: list[Change]
    new_pictures: list[Picture]
    site_settings: dict[str, bool]


def plan_import(
    content: Content,
    pictures: Mapping[str, bytes] | None = None,
    *,
    is_draft: bool = False,
    before: Content | None = None,
    ends_draft: bool = False,
) -> Plan:
    """Give `before` where the content was made from the tables, so that no edit since then is undone."""
    game = Game.objects.filter(slug=content["game"][0]["slug"]).first()
    refuse_excess(game, content)
    content, wanted = checked(content), pictures_in(content)
    wanted -= set(Picture.objects.filter(hash__in=wanted).values_list("hash", flat=True))
    new_pictures = [check_picture(name, (pictures or {}).get(name)) for name in sorted(wanted)]
    if new_pictures:
        refuse_excess(game, content, sum(len(picture.data) for picture in new_pictures))
    if game:
        with_tables(game)
    before = before or (read_content(game) if game else empty_content())
    found, site_settings = changes_with_settings(game, before, content, is_draft=is_draft, ends_draft=ends_draft)
    return Plan(content, before, found, new_pictures, site_settings)


def changes_with_settings(
    game: Game | None, before: Content, content: Content, *, is_draft: bool, ends_draft: bool
) -> tuple[list[Change], dict[str, bool]]:
    """An import's changes, with the setting of this site that follows from what its file says of being a draft."""
    found = changes(before, content)
    if found and is_draft and not (game and (game.draft or game.hold_edits)):
        # A game that players have stays open to them, as it was.
        setting, old, new = "hold_edits" if game else "draft", "no", "yes, since the file is a draft's"
    elif ends_draft and game and game.draft and not game.in_workshop:  # there, only its owner opens a game
        setting, old, new = "draft", "yes", gettext("no, so players will see the game")
    else:
        return found, {}
    row = content["game"][0]
    shown = FieldChange(str(getattr(Game, setting).field.verbose_name), old, new)
    found.insert(0 if game else 1, Change("game", row["slug"], row["title"], "changed", (shown,)))
    return found, {setting: is_draft}
