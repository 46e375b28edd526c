"""Run by test_stored_content in a copy of the project whose content has gained fields and a table."""

from django.test import Client

from armybuilder.accounts.models import User
from catalog.content.diff import changes
from catalog.content.fixture import read_fixture
from catalog.content.importer import export_game, import_content
from catalog.content.kind import ruleset_of
from catalog.content.schema import content_hash
from catalog.content.tables import read_content
from catalog.models import BundledGame, Game, Revision
from catalog.revisions import publish

for revision in Revision.objects.all():
    assert content_hash(revision.content) == revision.content_hash
    assert "Onward" in {unit["motto"] for unit in revision.content["unit"]}
    assert revision.content["banner"] == [] and ruleset_of(revision).units

editor = Client(headers={"host": "localhost"})
editor.force_login(User.objects.create_superuser("upgrader"), "django.contrib.auth.backends.ModelBackend")
for game in Game.objects.filter(hold_edits=False):
    assert publish(game) is None, "an untouched game took a revision"
    assert import_content(read_fixture(export_game(game).encode()).content) == []
    assert editor.get(f"/admin/catalog/game/{game.pk}/revisions/").status_code == 200

game = Game.objects.get(slug="mecha-ants")
first = game.revisions.last()
assert [str(change) for change in changes(first.content, game.current.content) if "motto" in str(change)]
assert not BundledGame.objects.get(slug=game.slug).offered

content = read_content(game)
content["banner"].append({"key": "red", "name": "Red"})
import_content(content)
assert game.revisions.first().content["banner"], "the new table is missing from the hash"
import_content(first.content)
assert game.revisions.first().content_hash == first.content_hash
print("whole")
