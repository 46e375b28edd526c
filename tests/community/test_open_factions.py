import gc
import weakref
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection

from catalog.datasets import packed_files
from catalog.datasets.open_factions import manifest_of, system_of
from catalog.datasets.storing import drop_unused_files
from catalog.engines.community.bounds import walk_options
from catalog.engines.community.editing import Editor
from catalog.engines.community.manifest import Manifest
from catalog.engines.community.rules import CommunityRules
from catalog.models import DataFile, Game, Revision
from catalog.registry import rules_of
from catalog.rules.choices import Choices
from catalog.rules.protocol import Ids, Intent
from catalog.rules.unit_search import Search
from tests.community import builders, small_game
from tests.community.loading import load_game, moss_wars, system

pytestmark = pytest.mark.django_db


def small_system():
    return builders.system_of(small_game.FILES.values())


def fetched(game):
    return Revision.objects.defer("content").get(pk=game.current_id)


def test_the_kind_of_a_revision_costs_no_query(django_assert_num_queries):
    authored, community = fetched(Game.objects.first()), fetched(load_game(moss_wars()))
    with django_assert_num_queries(0):
        assert (authored.is_community, community.is_community) == (False, True)


def test_a_manifest_reads_no_file_and_is_kept(django_assert_num_queries):
    game = load_game(moss_wars(Slider=1), source="github:moss/wars")
    first, second = fetched(game), fetched(game)
    with django_assert_num_queries(1):
        manifest = manifest_of(first)
        assert manifest_of(second) is manifest
    assert (manifest.slug, manifest.title, manifest.currency) == ("moss-wars", "Moss Wars", "pts")
    assert [(each.name, each.units) for each in manifest.factions] == [("Beetles", 2), ("Snails", 1)]
    assert "moss/wars on GitHub, by The Moss Club" in manifest.credits
    assert "belongs to its authors" in manifest.credits


def test_a_catalogue_is_read_with_no_query_and_shared_between_revisions(django_assert_num_queries):
    old, new = (system_of(fetched(load_game(moss_wars(Slider=cost)))) for cost in (2, 3))
    beetles = old.book("beetles")
    assert [each.name for each in beetles.roots] == ["Stag", "Ant"]
    with django_assert_num_queries(0):
        assert new.book("beetles").catalogue is beetles.catalogue
        assert new.book("nobody") is None
        assert new.book("snails").roots[0].costs == {"pts": 3}


@pytest.fixture
def no_collector():
    gc.collect()
    gc.disable()
    yield
    gc.enable()


def test_a_full_shelf_lets_a_book_go_unless_it_is_in_use(settings, no_collector):
    settings.GAME_DATA_BYTES = 100
    opened = system_of(fetched(load_game(moss_wars(Slider=4))))
    snails = opened.book("snails")
    opened.book("beetles")
    assert opened.book("snails") is snails
    catalogue = weakref.ref(snails.catalogue)
    del snails
    opened.book("beetles")
    assert catalogue() is None


def test_a_file_that_books_share_takes_its_room_once(settings):
    files = moss_wars() | {"Moss Wars.gst": system(f"<comment>{'moss ' * 4000}</comment>")}
    settings.GAME_DATA_BYTES = 35_000
    opened = system_of(fetched(load_game(files)))
    books = [weakref.ref(opened.book(name)) for name in ("snails", "beetles")]
    assert all(book() for book in books)


def test_a_book_that_grows_with_use_pushes_others_out(settings):
    settings.GAME_DATA_BYTES = 300_000
    game = load_game(moss_wars(**{f"Snail{n}": n for n in range(100)}))
    rules = rules_of(fetched(game))
    beetles = weakref.ref(rules.system.book("beetles"))
    choices = rules.start(Choices(faction="snails"))
    assert beetles()
    assert len(rules.look(choices).find(Search()).keys) == 100
    rules.look(choices)
    assert beetles() is None


def test_a_used_book_is_freed_with_no_collection(no_collector):
    system = small_system()
    rules = CommunityRules(Manifest("small", "Small", 1, "", ()), "edition", lambda: system)
    choices, ids = rules.start(Choices(faction="wardens")), Ids(10)
    for key in rules.look(choices).find(Search()).keys:
        choices = rules.apply(choices, Intent("add", key=key), ids)[0]
        rules.look(choices).open_unit(ids.lines_made)
    assert rules.evaluate(choices).total > 0
    gc.collect()  # a roster's own tree is a cycle
    system = None
    assert gc.collect() == 0


def test_walking_a_units_options_leaves_nothing_for_the_collector(no_collector):
    editor = Editor(small_system(), Choices(faction="wardens"))
    book = editor.tree.book
    force = editor.add_force(book.forces[0].key, "wardens")
    line = editor.add(force, next(each.key for each in book.roots if each.name == "Warden Squad"))
    gc.collect()
    assert list(walk_options(line))
    assert gc.collect() == 0


def test_an_option_serves_after_its_book_is_gone():
    squad = next(each for each in small_system().book("wardens").roots if each.name == "Warden Squad")
    assert squad.members and squad.book.name == "Wardens"


@pytest.mark.parametrize("left", [None, b"", b"\x80\x05N.x\x9c cut off"], ids=["absent", "empty", "damaged"])
def test_a_home_gains_its_packed_files_by_itself(settings, left, django_assert_num_queries):
    game = load_game(moss_wars(Slider=6))
    hashes = list(game.data_set.listing["files"].values())
    with django_assert_num_queries(0):
        made_at_import = list(map(packed_files.read, hashes))
    for path in (settings.HOME / "game-cache").iterdir():
        path.unlink() if left is None else path.write_bytes(left)
    assert list(map(packed_files.read, hashes)) == made_at_import
    with django_assert_num_queries(0):
        assert list(map(packed_files.read, hashes)) == made_at_import


def test_pruning_takes_a_files_packed_form_with_it(django_capture_on_commit_callbacks):
    game = load_game(moss_wars(Slider=7))
    snails = game.data_set.listing["files"]["snails"]
    game.delete()
    with django_capture_on_commit_callbacks(execute=True):
        drop_unused_files()
    with pytest.raises(DataFile.DoesNotExist):
        packed_files.read(snails)


@pytest.mark.django_db(transaction=True)
def test_threads_that_ask_at_once_get_one_book():
    revision = load_game(moss_wars(Slider=5)).current

    def open_book(_):
        try:
            return system_of(revision).book("snails")
        finally:
            connection.close()

    with ThreadPoolExecutor(4) as pool:
        assert len(set(pool.map(open_book, range(8)))) == 1
