"""A second game with StarCraft's units, so that a list of them fits two."""

from catalog.content.importer import import_content
from catalog.content.tables import read_content
from catalog.revisions import find_game
from tests.helpers import SC


def add_twin_game():
    content = read_content(find_game(SC))
    content["game"][0].update(slug="twin", title="Twin", other_names="")
    import_content(content)
