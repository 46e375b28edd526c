import json
from datetime import timedelta
from pathlib import Path

import pytest
from django.utils import timezone

from armybuilder.rosters import pruning
from catalog.bundled import sync_bundled_games
from catalog.datasets import sources
from catalog.datasets.open_factions import manifest_of, system_of
from catalog.models import BundledGame, DataFile, Game
from tests.community.loading import catalogue, load_game, moss_wars, system, units, zipped

pytestmark = pytest.mark.django_db


@pytest.fixture
def load(run):
    def load(files, *arguments):
        Path("moss.zip").write_bytes(zipped(files))
        return run("import_catalogues", "moss.zip", *arguments)

    return load


def factions(slug="moss-wars"):
    return [each.name for each in manifest_of(Game.objects.get(slug=slug).current).factions]


def test_a_load_says_what_it_found_and_a_second_changes_nothing(load):
    assert "Would load moss-wars" in load(moss_wars(), "--dry-run").out
    assert not DataFile.objects.exists()
    assert "Moss Wars (moss-wars): 2 factions, 4 units, 4 files.\n  Beetles: 2 units" in load(moss_wars()).out
    assert "No changes to moss-wars." in load(moss_wars()).out
    assert Game.objects.get(slug="moss-wars").revisions.count() == 1


def test_an_update_tells_what_changed_and_stores_only_new_files(load, client):
    load(moss_wars())
    newer = moss_wars(Slider=12.5, Horn=7) | {"Worms.cat": catalogue("Worms", units(Worm=1))}
    del newer["Beetles.cat"]
    out = load(newer).out
    for line in (
        *("Added faction Worms", "Removed faction Beetles", "Added unit Horn (Snails): cost 7 pts"),
        *("Changed unit Slider (Snails): cost 10 pts → 12.5 pts", "Removed unit Shell (Snails)"),
    ):
        assert line in out
    assert DataFile.objects.count() == 6
    DataFile.objects.update(data=b"the page of changes reads no file")
    page = client.get("/games/moss-wars/changes/").text
    assert "<del>10 pts</del> → <ins>12.5 pts</ins>" in page
    assert "belongs to its authors" in page


def test_a_models_new_cost_and_a_changed_rule_are_told(load):
    def squad(cost, rule):
        unit = f'<selectionEntry id="s" name="Squad">{units(Trooper=cost)}</selectionEntry>'
        rules = f'<rules><rule id="r" name="{rule}"/></rules>'
        return moss_wars() | {"Snails.cat": catalogue("Snails", f"<selectionEntries>{unit}</selectionEntries>{rules}")}

    load(squad(3, "Slow"))
    assert "Squad (Snails): cost of Trooper 3 pts → 4 pts" in load(squad(4, "Slow")).out
    assert "Changed the data of Snails" in load(squad(4, "Slower")).out


def test_a_unit_remade_under_another_id_is_the_same_unit(load):
    load(moss_wars())
    out = load({name: text.replace('id="shell"', 'id="new"') for name, text in moss_wars().items()}).out
    assert ("Shell" in out, "Updated moss-wars" in out) == (False, True)


@pytest.mark.parametrize("form", ["folder", "bsr", "zipped members"])
def test_every_container_gives_the_same_game(run, form):
    files = moss_wars()
    load_game(files)
    if form != "folder":
        files = {name + "z": zipped({name: text}, "") for name, text in files.items()}
    litter = {"index.bsi": "x", "__MACOSX/._Snails.cat": "x", ".github/a.json": "{}"}
    if form == "bsr":
        Path("source").write_bytes(zipped(files | litter, ""))
    for name, data in (files | litter).items() if form != "bsr" else ():
        Path("source", name).parent.mkdir(parents=True, exist_ok=True)
        Path("source", name).write_bytes(data if isinstance(data, bytes) else data.encode())
    out = run("import_catalogues", "source").out
    assert "No changes to moss-wars." in out
    assert "Passed over" not in out


@pytest.mark.parametrize("name", ["solo.gst", "solo.gstz", "solo.json"])
def test_a_lone_system_with_entries_is_its_own_faction(run, name):
    text = system(units(Rover=3))
    as_json = {"gameSystem": {"id": "sys", "name": "Moss Wars", "selectionEntries": [{"id": "r", "name": "Rover"}]}}
    forms = {"gst": text.encode(), "gstz": zipped({"a.gst": text}), "json": json.dumps(as_json).encode()}
    Path(name).write_bytes(forms[name.partition(".")[2]])
    assert "1 faction, 1 unit" in run("import_catalogues", name).out
    assert [each.name for each in system_of(Game.objects.get(slug="moss-wars").current).book("sys").roots] == ["Rover"]


def test_several_systems_become_several_games(load):
    long = "The Very Long War of the Moss and of the Lichen, Edition"
    files = {f"{n}.gst": system(units(Rover=n), id=f"s{n}", name=f"{long} {n}") for n in (1, 2)}
    files["3.gst"] = system(units(Rover=3), id="s3", name="Mecha Ants")
    assert "--system" in load(files, "--slug", "one").err
    assert "More than one system" in load(files, "--system", "very long").err
    assert "No system" in load(files, "--system", "chess").err
    assert "belongs to another game" in load(files, "--system", "s3", "--slug", "mecha-ants").err
    assert "small letters" in load(files, "--system", "s3", "--slug", "A b").err
    assert "Loaded first." in load(files, "--system", "edition 1", "--slug", "first").out
    assert "loaded already as first" in load(files, "--system", "s1", "--slug", "second").err
    load(files)
    slugs = {game.slug for game in Game.objects.exclude(system_id="")}
    assert slugs == {"first", "the-very-long-war-of-the-moss-edition-2", "mecha-ants-2"}


@pytest.mark.parametrize(
    ("text", "why"),
    [
        (catalogue("Hirelings", "\n<<<<<<< HEAD\n"), "unfinished merge at line 2"),
        (catalogue("Hirelings")[:-9], "cut off"),
        (catalogue("Hirelings").replace("2.03", "1.15"), "format 1.15"),
        (catalogue("Hirelings", "<a>" * 130 + "</a>" * 130), "120 elements deep"),
    ],
)
def test_a_broken_file_costs_only_the_factions_that_need_it(load, text, why):
    files = moss_wars() | {"renamed.cat": text}
    del files["Hirelings.cat"]
    out = load(files).out
    assert why in out
    assert "Passed over Beetles.cat: It needs renamed.cat" in out
    assert factions() == ["Snails"]


def test_an_absent_file_is_only_a_warning(load):
    files = moss_wars()
    del files["Hirelings.cat"]
    assert "Beetles.cat links to “Hirelings”, which is not here." in load(files).out
    assert factions() == ["Beetles", "Snails"]


@pytest.mark.parametrize(
    ("files", "why"),
    [
        ({name: text.replace("2.03", "1.15") for name, text in moss_wars().items()}, "format 1.15"),
        (moss_wars() | {"Moss Wars.gst": system()[:-3]}, "It needs Moss Wars.gst"),
        ({"Snails.cat": moss_wars()["Snails.cat"]}, "game system (a .gst file) is not here"),
        ({"a.gst": system(units(Rover=1)), "Snails.cat": catalogue("Snails")[:-3]}, "Snails.cat: This XML is cut"),
        ({"a.gst": "\n"}, "a.gst: This file is empty"),
        ({"README.md": "Hello"}, "no .gst, .cat or JSON"),
    ],
)
def test_a_source_with_no_game_is_refused(load, files, why):
    result = load(files)
    assert (result.status, why in result.err, DataFile.objects.count()) == (2, True, 0)


def linking(kind, name, target):
    link = {"infoGroup": "infoLink", "forceEntry": "forceEntryLink"}.get(kind, "entryLink")
    links = f'<{link}s><{link} id="to{target}" targetId="{target}"/></{link}s>'
    return f'<sharedSelectionEntries><{kind} id="{name}" name="{name}">{links}</{kind}></sharedSelectionEntries>'


@pytest.mark.parametrize("kind", ["selectionEntry", "selectionEntryGroup", "infoGroup", "forceEntry"])
def test_links_in_a_circle_are_named(load, kind):
    files = moss_wars() | {
        "Beetles.cat": catalogue("Beetles", linking(kind, "Hen", "Egg"), links=["Hirelings"]),
        "Hirelings.cat": catalogue("Hirelings", linking(kind, "Egg", "Hen"), more='library="true"'),
    }
    assert "go round in a circle: “Hen” → “Egg” → “Hen”" in load(files).out
    assert factions() == ["Snails"]


def test_a_chain_of_links_is_bounded_and_catalogues_may_link_to_each_other(load):
    chain = "".join(linking("selectionEntryGroup", f"g{n}", f"g{n + 1}") for n in range(130))
    files = moss_wars() | {
        "Snails.cat": catalogue("Snails", chain),
        "Hirelings.cat": catalogue("Hirelings", units(Ant=5), links=["Beetles", "Hirelings"]),
    }
    assert "Links nest at most 120 deep" in load(files).out
    assert factions() == ["Beetles", "Hirelings"]


def test_unknown_constructs_are_counted_and_another_files_id_is_known(load):
    odd = '<modifier type="juggle" field="name"/>' * 2 + '<modifier type="set" field="pts" value="1"/>'
    out = load(moss_wars() | {"Snails.cat": catalogue("Snails", f"<modifiers>{odd}</modifiers>")}).out
    assert "a modifier of the type “juggle” (2 times)" in out
    assert out.count("Not known") == 1


def test_of_two_files_with_one_id_the_newer_is_taken(load):
    out = load(moss_wars() | {"Z.cat": catalogue("Snails", units(Slider=1), more='revision="10"')}).out
    assert "Passed over Snails.cat: It has the same id as Z.cat" in out
    assert "Snails: 1 unit\n" in out


@pytest.mark.parametrize(
    ("limit", "most", "said"),
    [
        ("MAX_FILES", 4, "at most 4 files"),
        ("MAX_FILE_BYTES", 5000, "big.catz is more"),
        ("MAX_TOTAL_BYTES", 9000, "MB unzipped"),
        ("MAX_ZIPPED_BYTES", 500, "MB zipped"),
    ],
)
def test_each_limit_refuses_the_whole_source(load, monkeypatch, limit, most, said):
    monkeypatch.setattr(sources, limit, most)
    result = load(moss_wars() | {"big.catz": zipped({"big.cat": " " * 9000})})
    assert (result.status, said in result.err, DataFile.objects.count()) == (2, True, 0)


def test_what_needs_tables_is_refused(run):
    run("export_game", "mecha-ants", "-o", "ants.yaml")
    Game.objects.get(slug="mecha-ants").delete()
    game = load_game(moss_wars(), slug="mecha-ants")
    Path("units.csv").write_text("name,cost\nSlider,3\n")
    for arguments in (
        *(("export_game", game.slug, "-o", "a.yaml"), ("export_units", game.slug, "-o", "a.csv")),
        *(("import_units", game.slug, "units.csv"), ("import_game", "ants.yaml")),
    ):
        assert "is a community game" in run(*arguments).err
    BundledGame.objects.filter(slug=game.slug).update(file_hash="older", content_hash="older")
    assert list(sync_bundled_games()) == []
    assert game.revisions.count() == 1


def test_pruning_drops_the_files_that_nothing_uses(monkeypatch):
    monkeypatch.setattr(pruning, "REVISIONS_KEPT", 1)
    load_game(moss_wars())
    game, files = load_game(moss_wars(Slider=99)), "unused files of community games"
    assert pruning.prune()[files] == 0
    game.revisions.update(created_at=timezone.now() - timedelta(days=400))
    assert (pruning.prune(dry_run=True)[files], pruning.prune()[files], DataFile.objects.count()) == (1, 1, 4)
    game.delete()
    assert pruning.prune()[files] == 4


@pytest.mark.django_db(transaction=True)
def test_a_backup_brings_the_game_back(run):
    before = load_game(moss_wars(Slider=77)).current.content
    run("backup", "-o", "all.zip")
    Game.objects.get(slug="moss-wars").delete()
    pruning.prune()
    assert run("restore", "all.zip", "--overwrite").status == 0
    revision = Game.objects.get(slug="moss-wars").current
    assert revision.content == before
    assert system_of(revision).book("snails").roots[0].costs == {"pts": 77}
