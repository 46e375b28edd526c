"""Players' real rosters with the data that they were built from, in the folder that REAL_ROSTERS names."""

import json
from functools import lru_cache
from zipfile import ZipFile, is_zipfile

import pytest

from armybuilder.exchange import battlescribe_xml
from catalog.engines.community.checks import faults_of, totals_of
from catalog.engines.community.rebuilding import choices_in
from catalog.engines.community.trees import Tree
from catalog.engines.community.writing import as_xml, saved_roster
from tests.community.builders import system_of
from tests.real_data import FOLDER, listed_in, needs_real_data

PAIRS = listed_in("pairs.json")
pytestmark = [pytest.mark.database_free, needs_real_data]
# docs/community-engine.md explains these.
CUT_DOWN = "psychomancer.rosz"
OTHER_WORDS = ("Death_Guard_and_1000_Sons.rosz", "Stormcast_-_Vanguard_-_Warcry.rosz")


@lru_cache(maxsize=1)
def game(name):
    with ZipFile(FOLDER / "pairs" / name) as archive:
        return system_of(archive.read(each) for each in archive.namelist() if each.endswith((".gst", ".cat")))


def read(path):
    data = path.read_bytes()
    if is_zipfile(path):
        with ZipFile(path) as archive:
            data = archive.read(archive.namelist()[0])
    text = data.decode("utf-8-sig")
    return (json.loads(text) if path.suffix == ".json" else battlescribe_xml.parse(text))["roster"]


def parts(saved, name):
    yield from saved.get(name, [])
    for child in (*saved.get("forces", []), *saved.get("selections", []), *saved.get("categories", [])):
        yield from parts(child, name)


def texts(saved):
    found = set()
    for info in (*parts(saved, "profiles"), *parts(saved, "rules")):
        cells = [cell.get("$text") or "" for cell in info.get("characteristics", [])]
        if str(info.get("hidden")).lower() != "true":
            found.add(tuple(" ".join(str(t).split()) for t in (info["name"], info.get("description") or "", *cells)))
    return found


@pytest.mark.parametrize("pair", PAIRS, ids=lambda pair: pair["roster"])
def test_choices_alone_give_the_totals_and_verdict_and_give_them_again_from_our_file(pair):
    system, saved = game(pair["catalogues"]), read(FOLDER / "rosters" / pair["roster"])
    wanted, words = pair["costs"], texts(saved)
    if pair["roster"] == CUT_DOWN:
        costs = [cost for force in saved["forces"] for cost in parts(force, "costs")]
        wanted = {name: sum(float(c["value"]) for c in costs if c["name"].strip() == name) for name in wanted}
    for _ in range(2):
        tree = Tree(system, choices_in(saved, system))
        totals = {tree.book.name_of(key): total for key, total in totals_of(tree).items()}
        assert {name: totals.get(name, 0) for name in wanted} == wanted
        assert all(fault.severity != "error" for fault in faults_of(tree)) == pair["legal"]
        saved = battlescribe_xml.parse(as_xml(saved_roster(tree, "Again")))["roster"]
        assert (texts(saved) == words) == (pair["roster"] not in OTHER_WORDS)
