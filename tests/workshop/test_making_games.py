import re
from io import BytesIO

import pytest
from openpyxl import load_workbook

from armybuilder.workshop import operations
from catalog.models import Game
from tests.helpers import words
from tests.workshop.people import EDIT, own_game, page_of, player, upload

pytestmark = pytest.mark.django_db


def test_a_new_game_is_private_under_a_secret_short_name(client):
    ann = player("ann")
    page = ann.post("/workshop/new-game/", {"title": "Bog Wars"}, follow=True)
    game = Game.objects.get(title="Bog Wars")
    assert "Bog Wars" in words(page) and "Bog Wars" in words(ann.get("/workshop/"))
    assert re.fullmatch(r"bog-wars-[a-z0-9]{16}", game.slug)
    assert game.draft and not game.is_listed and list(game.editors.all()) == [ann.user] == [game.owner]
    assert client.get(f"/games/{game.slug}/").status_code == 404
    assert ann.get(f"/games/{game.slug}/").status_code == 200


@pytest.mark.database_free
def test_a_player_has_at_most_twenty():
    ann = player("ann")
    for number in range(20):
        operations.create_game(owner=ann.user, title=f"Pack {number}", extends="iron-tide")
    assert "20 games and packs" in words(ann.post("/workshop/new-game/", {"title": "One more"}))
    assert ann.user.own_games.count() == 20


def test_a_workbook_from_before_a_game_was_shared_holds_no_edits_back():
    ann = player("ann")
    game = own_game(ann)
    book, out = load_workbook(BytesIO(ann.get(f"{EDIT}game/{game.pk}/export.xlsx").content)), BytesIO()
    operations.set_open(game, is_open=True)
    for cell in book["Game"]["B"]:
        cell.value = "gold" if cell.value == game.currency else cell.value
    book.save(out)
    upload(ann, page_of(game, "import-units"), out.getvalue())
    game.refresh_from_db()
    assert (game.current.content["game"][0]["currency"], game.hold_edits) == ("gold", False)
