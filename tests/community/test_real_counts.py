"""Real games' units, with the counts that their rules give. The right values are model-labelled."""

from functools import cache

import pytest

from armybuilder.exchange.json_list import full_report
from catalog.engines.community.books import System
from catalog.engines.community.evidence import guess_for
from catalog.engines.community.lists.exchange import CommunityExchange
from catalog.engines.community.manifest import FactionFile, Manifest
from catalog.engines.community.packing import packed_document
from catalog.engines.community.rules import CommunityRules
from catalog.presentations.bundled import bundled_for
from catalog.rules.choices import Choices
from scripts.community_sweep import data_files
from tests.real_data import FOLDER, needs_real_data

pytestmark = [needs_real_data, pytest.mark.database_free]
OLD_WORLD, BOLT, FLAMES, LEGION = "the-old-world-part", "bolt-action-part", "flames-of-war-part", "star-wars-legion"


@cache
def opened(game):
    documents = [packed_document(data) for data in data_files(FOLDER / "more-games" / f"{game}.zip").values()]
    system = System(next(each for each in documents if each.is_system), {each.id: each for each in documents}.get)
    return system, documents, guess_for(documents)


def units(game, faction, line, *, is_bundled):
    system, documents, guess = opened(game)
    presentation = bundled_for(system.document.id).over(guess) if is_bundled else guess
    book = next(each for each in documents if faction in each.name and not (each.is_library or each.is_system))
    manifest = Manifest(game, game, 1, "", (FactionFile(book.id, book.name),), presentation=presentation)
    rules = CommunityRules(manifest, game, lambda: system)
    reader = CommunityExchange(rules).line_reader()
    reader.faction = book.id
    reader.take(line)
    found = full_report(rules.evaluate(reader.finish(Choices(), names_units=True)), ())["units"]
    return [unit for unit in found if line.startswith(unit["name"])]


@pytest.mark.parametrize("is_bundled", [True, False], ids=["bundled", "guessed"])
@pytest.mark.parametrize(
    ("game", "faction", "line", "models", "wounds"),
    [
        (OLD_WORLD, "Bretonnia", "Mounted Yeomen", 5, 5),
        (OLD_WORLD, "Bretonnia", "Pegasus Knights", 3, 6),
        (OLD_WORLD, "High Elf", "Lothern Skycutters", 1, 4),
        (OLD_WORLD, "High Elf", "Silver Helms (10 models)", 10, 10),
        (OLD_WORLD, "Empire", "State Troops: Sergeant, Standard Bearer, Musician", 10, 10),
        (OLD_WORLD, "Empire", "General of the Empire: Griffon", 1, 6),
        (BOLT, "Germany", "Heer Infantry Squad", 5, None),
        (BOLT, "Germany", "Panzer IV AUSF A", 1, None),
        (BOLT, "Germany", "Officer", 1, None),
        (LEGION, "Rebel", "Rebel Troopers", 4, 4),
        (FLAMES, "German", "Marder or Hornisse Tank-Hunter Platoon", 1, None),
    ],
)
def test_a_unit_is_counted(game, faction, line, models, wounds, is_bundled):
    unit = units(game, faction, line, is_bundled=is_bundled)[-1]
    assert (unit["models"], unit["wounds"]) == (models, wounds)


@pytest.mark.parametrize("is_bundled", [True, False], ids=["bundled", "guessed"])
def test_guns_are_no_stat_lines_and_a_selector_is_no_unit(is_bundled):
    (tigers,) = units(FLAMES, "German", "Tiger Tank Platoon (LG102)", is_bundled=is_bundled)
    assert tigers["stat_lines"] == ["Tiger Tank Platoon"]
    assert units(BOLT, "Germany", "Heer Infantry Squad", is_bundled=is_bundled)[-1]["stat_lines"] == []
    assert units(BOLT, "Germany", "Theatre Selector", is_bundled=is_bundled) == []
