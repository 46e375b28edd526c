"""Content in the database: small, and still whole after a release adds to it."""

import gzip
import json
import shutil
import subprocess
import sys

import pytest
from django.db import connection

from catalog.content.tables import read_content
from catalog.models import BundledGame, Game, Revision
from tests.helpers import ANTS, ROOT, SC, environment


@pytest.mark.django_db
def test_a_revision_is_stored_compressed():
    game = Game.objects.get(slug=SC)
    content = read_content(game)
    made = Revision.objects.create(game=game, number=2, content=content)
    with connection.cursor() as cursor:
        cursor.execute("SELECT length(content) FROM catalog_revision WHERE id = %s", [made.pk])
        assert cursor.fetchone()[0] < len(json.dumps(content)) / 4
    assert Revision.objects.defer("content").get(pk=made.pk).content == content


@pytest.mark.django_db
def test_an_old_offer_gains_what_it_lacks():
    content = read_content(Game.objects.get(slug=ANTS))
    old = {**content, "game": [{name: value for name, value in content["game"][0].items() if name != "format"}]}
    BundledGame.objects.filter(slug=ANTS).update(offered=old)
    assert BundledGame.objects.get(offered__isnull=False).offered == content


@pytest.mark.database_free
def test_a_release_adds_fields_and_a_table_with_nothing_but_defaults(tmp_path):
    def edit(name, old, new):
        text = (tmp_path / name).read_text()
        assert old in text
        (tmp_path / name).write_text(text.replace(old, new, 1))

    def manage(*arguments):
        settings = environment(tmp_path / "home", PYTHONPATH=str(tmp_path))
        line = [sys.executable, "manage.py", *arguments]
        done = subprocess.run(line, cwd=tmp_path, env=settings, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        return done.stdout + done.stderr

    for folder in ("armybuilder", "catalog", "templates", "fixtures"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    shutil.copy(ROOT / "manage.py", tmp_path)
    (tmp_path / "home").mkdir()
    released = gzip.decompress((ROOT / "tests/data/release-1/home.sqlite3.gz").read_bytes())
    (tmp_path / "home/armybuilder.sqlite3").write_bytes(released)

    additions = (
        "class Banner(NamedRow):\n    pass\n\n\n"
        "class Unit(Pickable):\n"
        "    motto = models.CharField(max_length=20, default='Onward')\n"
        "    banners = models.ManyToManyField(Banner, blank=True)\n"
    )
    edit("catalog/models/units.py", "class Unit(Pickable):\n", additions)
    edit("catalog/content/schema.py", "m.Column,", "m.units.Banner, m.Column,")
    edit(f"fixtures/{ANTS}.yaml", "    token_mm: 50\n", "    token_mm: 50\n    motto: Dig\n")

    manage("makemigrations", "catalog")
    assert "Updated Mecha" in manage("prepare")
    assert "whole" in manage("shell", "-c", (ROOT / "tests/catalog/after_an_upgrade.py").read_text())
