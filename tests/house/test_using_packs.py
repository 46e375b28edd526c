"""A pack's page, turning it on and off, and its revisions."""

import pytest
from django.test import Client
from django.utils import timezone

from catalog import models as m
from catalog.packs import MOST_PACKS
from catalog.revisions import publish
from tests.helpers import GRUNT, JSON, SC, force_at, imported, stored, tap, words
from tests.house.pack_rosters import change_pack, change_troll, space_pack, turn_on, with_troll
from tests.workshop.people import player

pytestmark = pytest.mark.django_db


def revisions(path):
    return [use.revision for use in stored(path).packs]


def names(path):
    return [unit.name for unit in force_at(path).units]


def undo(client, path):
    tap(client, path, "undo", version=stored(path).version)


def authors_of(pack):
    author, helper = player("author"), player("helper")
    change_pack(pack, owner=author.user)
    pack.editors.add(author.user, helper.user)
    return author, helper


def test_its_page_says_what_it_is_and_offers_the_visitors_rosters_of_its_game(client):
    pack, own, other = space_pack(), imported(client, SC, "Marine"), imported(client, GRUNT)
    m.ReferenceCard.objects.create(game=pack, name="Mire")
    publish(pack)
    page = client.get(f"/games/{pack.slug}/", follow=True)
    assert (page.redirect_chain, page["X-Robots-Tag"]) == ([(f"/packs/{pack.slug}/", 302)], "noindex")
    for said in ("A pack for StarCraft", "Revision 2", "1 unit", "1 reference card", "Bog Troll", "do not count them"):
        assert said in words(page)
    assert (f"{own}packs/" in page.text, other in page.text) == (True, False)
    assert own not in Client().get(f"/packs/{pack.slug}/").text


def test_a_new_roster_is_of_its_game_and_never_of_the_pack_alone(client):
    pack = space_pack()
    assert client.post(f"/games/{pack.slug}/start/").url == f"/packs/{pack.slug}/"
    roster = stored(client.post(f"/packs/{pack.slug}/start/", {"start": "zerg"}).url)
    assert (roster.revision.game.slug, roster.choices["faction"], roster.packs[0].slug) == (SC, "zerg", pack.slug)


@pytest.mark.parametrize("link", [" https://a.example/packs/%s/?page=2#units ", "club.example/games/%s/rules/", "%s"])
def test_a_pasted_link_turns_it_on_once(client, link):
    pack, path = space_pack(), imported(client, SC, "Marine")
    assert "Turned on Bog Beasts" in words(turn_on(client, path, link % pack.slug))
    change_troll(pack, cost=31)
    turn_on(client, path, pack.slug)
    assert (len(stored(path).packs), stored(path).steps_kept) == (1, 1)
    undo(client, path)
    assert revisions(path) == []


def test_turning_it_off_takes_its_lines_and_undo_brings_them_back(client):
    pack = space_pack()
    path = with_troll(client, pack)
    off = f"{path}packs/{pack.slug}/off/"
    assert Client().post(off).status_code == Client().post(f"{path}packs/", {"link": pack.slug}).status_code == 404
    assert "removed 1 unit" in words(client.post(off, follow=True))
    assert "turned off already" in words(client.post(off, follow=True))
    assert (names(path), force_at(path).verdict) == (["Marine"], "Legal")
    undo(client, path)
    assert names(path) == ["Marine", "Bog Troll"]


def test_another_games_pack_a_link_to_nothing_and_one_pack_too_many_are_refused(client):
    pack, path = space_pack(), imported(client, GRUNT)
    assert "is not a pack for" in words(turn_on(client, path, pack.slug))
    for link in ("", "http://[", "a\0b", f"/games/{GRUNT}/"):
        assert "No pack is open" in words(turn_on(client, path, link))
    assert revisions(path) == []
    path = imported(client, SC, "Marine")
    for number in range(MOST_PACKS):
        client.post(f"{path}packs/", {"link": space_pack(slug=f"pack-{number}").slug})
    assert f"at most {MOST_PACKS} packs" in words(turn_on(client, path, pack.slug))
    assert len(revisions(path)) == MOST_PACKS


@pytest.mark.parametrize("closing", ["draft", "withdrawn_at", "taken_down_at"])
def test_a_closed_pack_is_as_none_but_rosters_that_have_it_still_open(client, closing):
    pack, stranger = space_pack(), player("stranger")
    path = with_troll(client, pack)
    client.post(f"{path}share/", {"shared": "yes"})
    change_troll(pack, cost=99)
    change_pack(pack, **{closing: closing == "draft" or timezone.now()})
    for visitor in (stranger, Client()):
        for address in ("/packs/%s/", "/games/%s/"):
            closed, none = (visitor.get(address % slug) for slug in (pack.slug, "no-such-pack"))
            assert (closed.status_code, words(closed)) == (404, words(none))
        assert visitor.post(f"/packs/{pack.slug}/start/").status_code == 404
        assert "No pack is open" in words(turn_on(visitor, imported(visitor, SC, "Marine"), pack.slug))
    page = words(client.get(path))
    assert ("Its link is closed" in page, "has changed" in page, names(path)[1]) == (True, False, "Bog Troll")
    client.post(f"{path}packs/{pack.slug}/revisions/2/")
    assert revisions(path) == [1]
    copy = stranger.post(f"/shared/{stored(path).share_token}/copy/", follow=True)
    assert "It lacks the pack Bog Beasts" in words(copy)
    assert (names(copy.request["PATH_INFO"]), pack.slug in copy.text) == (["Marine"], False)


def test_a_pack_whose_game_is_hidden_or_gone_does_not_name_it(client):
    pack = space_pack()
    for hide in (lambda: m.Game.objects.filter(slug=SC).update(draft=True), lambda: change_pack(pack, extends="gone")):
        hide()
        page = words(client.get(f"/packs/{pack.slug}/"))
        assert ("hidden or gone" in page, "Bog Troll" in page, "StarCraft" in page) == (True, True, False)
        assert client.post(f"/packs/{pack.slug}/start/").status_code == 400


def test_its_authors_try_a_private_pack_on_a_roster_that_cannot_be_shared():
    pack = space_pack(draft=True)
    for author in authors_of(pack):
        assert "This pack is private" in words(author.get(f"/packs/{pack.slug}/"))
        path = imported(author, SC, "Marine")
        author.post(f"{path}share/", {"shared": "yes"})
        link = f"/shared/{stored(path).share_token}/"
        assert "Play-test" in words(turn_on(author, path, pack.slug))
        assert Client().get(link).status_code == Client().post(f"{link}copy/").status_code == 404
    change_pack(pack, draft=False)
    assert Client().get(link).status_code == 200


def test_only_its_authors_try_its_held_edits(client):
    pack = space_pack(hold_edits=True)
    author, _ = authors_of(pack)
    change_troll(pack, name="Secret Troll")
    assert "Secret Troll" in words(author.get(f"/packs/{pack.slug}/?playtest=yes"))
    assert "Secret Troll" not in words(client.get(f"/packs/{pack.slug}/?playtest=yes"))
    tried, others = (with_troll(each, pack, playtest="yes") for each in (author, client))
    assert (names(tried)[1], stored(tried).is_playtest) == ("Secret Troll", True)
    client.post(f"{others}packs/{pack.slug}/revisions/{revisions(tried)[0]}/")
    assert (names(others)[1], stored(others).is_playtest) == ("Bog Troll", False)
    change_troll(pack, cost=31)
    assert "Secret Troll 30 → 31" in words(author.get(tried))
    assert "Bog Beasts has changed" not in words(client.get(others))


def test_a_roster_is_shown_what_a_new_revision_does_takes_it_and_goes_back(client):
    pack = space_pack()
    path = with_troll(client, pack)
    total = force_at(path).total
    change_troll(pack, cost=35)
    assert "The pack Bog Beasts has changed. Bog Troll 30 → 35" in words(client.get(path))
    assert "Newer data exists" in words(client.get("/rosters/"))
    newer, older = (f"{path}packs/{pack.slug}/revisions/{number}/" for number in (2, 1))
    assert "From revision 1 to revision 2" in words(client.get(newer))
    assert (Client().get(newer).status_code, force_at(path).total) == (404, total)
    client.post(newer)
    assert "Go back to revision 1" in words(client.post(newer, follow=True))
    assert force_at(path).total == total + 5
    client.post(older)
    assert force_at(path).total == total
    change_troll(pack, cost=36)
    assert "changed again" in words(client.post(newer, follow=True))
    assert revisions(path) == [1]


def test_a_revision_that_changes_nothing_in_a_roster_is_followed_with_no_step(client):
    pack = space_pack()
    path = with_troll(client, pack)
    steps, setting = stored(path).steps_kept, client.get(path, headers=JSON).json()["setting"]
    m.Unit.objects.create(game=pack, name="Bog Imp", cost=5)
    publish(pack)
    answer = client.post(f"{path}edit/", {"do": "more 1"}, headers={**JSON, "X-Setting": setting}).json()
    assert "Bog Imp" in answer["regions"]["offers"]
    page = words(client.get(path))
    assert ("Bog Imp" in page, "has changed" in page) == (True, False)
    assert (revisions(path), stored(path).steps_kept) == ([2], steps + 1)


def test_a_change_to_its_reference_cards_is_shown_first_unless_the_roster_lacks_them(client):
    pack = space_pack()
    mire, fog = (m.ReferenceCard.objects.create(game=pack, name=name) for name in ("Mire", "Fog"))
    publish(pack)
    path = with_troll(client, pack)
    m.ReferenceCard.objects.create(game=pack, name="Creep", only_with="Zerg")
    publish(pack)
    assert "has changed" not in words(client.get(path))
    m.ReferenceCard.objects.filter(pk=mire.pk).update(cost="2 CP")
    m.ReferenceCard.objects.filter(pk=fog.pk).update(name="Mist")
    publish(pack)
    page = words(client.get(f"{path}packs/{pack.slug}/revisions/4/"))
    assert all(said in page for said in ("Mire changes", "Fog would leave", "gain the reference card Mist"))
