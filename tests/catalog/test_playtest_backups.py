"""Held edits and the roster that tests them come back from a backup, still hidden from players."""

import pytest

from tests.helpers import ROOT, command

MAKE = """
from django.test import Client
from tests.helpers import tap
Game.objects.filter(slug="ashmarket").update(hold_edits=True)
Unit.objects.filter(game__slug="ashmarket", key="hound").update(cost=17)
boss = Client(SERVER_NAME="localhost")
boss.force_login(User.objects.create_superuser("boss"), "django.contrib.auth.backends.ModelBackend")
tap(boss, boss.post("/games/ashmarket/start/", {"playtest": "1"}).url, "add hound")
"""
READ = """
from armybuilder.rosters.access import army_of
from catalog.revisions import current_rules, publish
game = Game.objects.get(slug="ashmarket")
hound = current_rules(game).unit_list.by_key["hound"]
print(army_of(Roster.objects.get()).force.total, hound.cost, publish(game).number)
"""


@pytest.mark.database_free
@pytest.mark.django_db
def test_a_playtest_comes_back_from_a_backup(tmp_path, prepare_home):
    prepare_home(tmp_path / "a")
    prepare_home(tmp_path / "b")
    for home, *arguments in [
        ("a", "import_game", ROOT / "docs" / "examples" / "ashmarket.yaml"),
        ("a", "shell", "-c", MAKE),
        ("a", "backup", "-o", tmp_path / "all.zip"),
        ("b", "restore", tmp_path / "all.zip"),
        ("b", "shell", "-c", READ),
    ]:
        done = command(tmp_path / home, *arguments)
        assert done.returncode == 0, done.stderr
    assert done.stdout.splitlines()[-1] == "17 15 2"
