import gc
import weakref
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection

from catalog.community import opening
from catalog.community.opening import is_community, manifest_of, system_of
from catalog.models import Game, Revision
from tests.community.loading import load_game, moss_wars, system

pytestmark = pytest.mark.django_db


def fetched(game):
    return Revision.objects.defer("content").get(pk=game.current_id)


def test_the_kind_of_a_revision_costs_no_query(django_assert_num_queries):
    authored, community = fetched(Game.objects.first()), fetched(load_game(moss_wars()))
    with django_assert_num_queries(0):
        assert (is_community(authored), is_community(community)) == (False, True)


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


def test_a_catalogue_is_read_when_asked_for_and_shared_between_revisions(django_assert_num_queries):
    old, new = (system_of(fetched(load_game(moss_wars(Slider=cost)))) for cost in (2, 3))
    beetles = old.book("beetles")
    assert [each.name for each in beetles.roots] == ["Stag", "Ant"]
    with django_assert_num_queries(0):
        assert new.book("beetles").catalogue is beetles.catalogue
        assert new.book("nobody") is None
    with django_assert_num_queries(1):
        assert new.book("snails").roots[0].costs == {"pts": 3}


def test_a_full_shelf_lets_a_book_go_unless_it_is_in_use(monkeypatch):
    monkeypatch.setattr(opening, "_books", opening._Shelf(100))
    opened = system_of(fetched(load_game(moss_wars(Slider=4))))
    snails = opened.book("snails")
    opened.book("beetles")
    assert opened.book("snails") is snails
    catalogue = weakref.ref(snails.catalogue)
    del snails
    opened.book("beetles")
    gc.collect()
    assert catalogue() is None


def test_a_file_that_books_share_takes_its_room_once(monkeypatch):
    files = moss_wars() | {"Moss Wars.gst": system(f"<comment>{'moss ' * 4000}</comment>")}
    monkeypatch.setattr(opening, "_books", opening._Shelf(30_000))
    opened = system_of(fetched(load_game(files)))
    books = [weakref.ref(opened.book(name)) for name in ("snails", "beetles")]
    gc.collect()
    assert all(book() for book in books)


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
