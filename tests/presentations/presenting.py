"""Presentations for the invented game, Lantern War."""

import shutil

from armybuilder.paths import FIXTURES_DIR
from catalog.models import Game
from catalog.presentations.layers import stored_form
from catalog.presentations.reading import read_presentation
from tests.community.small_game import SYSTEM


def file_of(body, system=SYSTEM):
    return f"format: 1\nsystem: {system}\n{body}\n".encode()


def said(body):
    return read_presentation(file_of(body)).presentation


def bundle(settings, tmp_path, body):
    """Makes it the one bundled presentation."""
    folder = shutil.copytree(FIXTURES_DIR, tmp_path / "fixtures", ignore=shutil.ignore_patterns("presentations"))
    (folder / "presentations").mkdir()
    (folder / "presentations" / "lantern-war.yaml").write_bytes(file_of(body))
    settings.FIXTURE_DIRS = [folder]


def edit(game, body):
    """As another process would, with no word to this one."""
    Game.objects.filter(pk=game.pk).update(presentation=stored_form(said(body)))


def stored(game):
    return Game.objects.get(pk=game.pk).presentation
