"""Co-authors, and what becomes of other players' rosters when a game goes."""

import json
import zipfile
from datetime import timedelta

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from armybuilder.accounts.models import User
from armybuilder.exchange.lists import read_list
from armybuilder.hosting.backups import restore_backup, write_backup
from armybuilder.rosters.models import Roster
from armybuilder.rosters.operations import set_shared
from armybuilder.workshop import operations, pruning
from armybuilder.workshop.models import Invitation
from catalog import models as m
from catalog.content.tables import read_content
from catalog.revisions import publish
from catalog.rules.errors import InputError
from tests.helpers import SC, change_unit, force_at, form_values, imported, png, stored, words
from tests.pdfs import text_of
from tests.workshop.people import act, own_game, page_of, player, roster_of, row

pytestmark = pytest.mark.django_db


@pytest.fixture
def ann():
    return player("ann")


@pytest.fixture
def game(ann):
    return own_game(ann, is_open=True)


def invitation(ann, game):
    act(ann, game, "invite")
    return f"/workshop/join/{Invitation.objects.get(game=game).token}/"


def test_an_invitation_makes_a_co_author_until_it_is_replaced_or_revoked(ann, game, client):
    cal, first = player("cal"), invitation(ann, game)
    assert client.post(first).url.startswith("/account/sign-in/")
    assert "ann invites you" in words(cal.get(first)) and game.editors.count() == 1
    second = invitation(ann, game)
    assert cal.post(first).status_code == 404
    assert cal.post(second).url == cal.post(second).url == f"/workshop/games/{game.slug}/"
    assert second in ann.get(f"/workshop/games/{game.slug}/").text
    assert second not in cal.get(f"/workshop/games/{game.slug}/").text
    for do in ("private", "invite", "revoke", "withdraw", f"remove {ann.user.pk}"):
        assert act(cal, game, do).status_code == 403
    act(ann, game, "revoke")
    assert player("dee").post(second).status_code == 404 and game.editors.count() == 2


def test_a_co_author_leaves_or_is_removed_and_the_owner_does_neither(ann, game):
    cal, dee, link = player("cal"), player("dee"), invitation(ann, game)
    for each in (cal, dee):
        each.post(link)
    act(cal, game, "leave")
    act(ann, game, f"remove {dee.user.pk}")
    assert dee.post(link).status_code == dee.get(page_of(game, "revisions")).status_code == 404
    assert act(ann, game, "leave").status_code == act(ann, game, f"remove {ann.user.pk}").status_code == 400
    assert list(game.editors.all()) == [ann.user]


def test_a_game_has_at_most_ten_authors(ann, game):
    link = invitation(ann, game)
    game.editors.add(*(User.objects.create(username=f"author{number}") for number in range(9)))
    assert "10 authors already" in words(player("cal").post(link))


@pytest.mark.parametrize("how", ["private", "withdrawn", "taken down", "no account", "no workshop"])
def test_a_friends_roster_still_opens_prints_and_is_shared(ann, game, client, boss, settings, run, how):
    path = roster_of(client, game, "add mortar")
    client.post(f"{path}share/", {"shared": "yes"})
    if how == "private":
        act(ann, game, "private")
        change_unit("mortar", game.slug, name="Secret weapon")
    elif how == "withdrawn":
        act(ann, game, "withdraw")
    elif how == "taken down":
        boss.post("/admin/players-games/", {"do": f"take-down {game.slug}"})
    elif how == "no account":
        ann.user.delete()
    else:
        settings.HAS_WORKSHOP = False
    run("prune")
    page = words(client.get(path))
    assert "Mortar" in page and "Secret weapon" not in page and "Play-test" not in page
    assert "mortar" in text_of(client.get(f"{path}print/download.pdf?kind=roster").content).lower()
    assert Client().get(f"/shared/{stored(path).share_token}/").status_code == 200
    assert client.post(f"/games/{game.slug}/start/").status_code == 404


def test_only_an_administrator_puts_back_what_was_taken_down(ann, game, boss, client):
    own_game(ann, "Never shared")
    assert "Never shared" not in boss.get("/admin/players-games/").text
    assert "Quagmire" in words(
        boss.get("/admin/players-games/", {"q": f"https://example.org/games/{game.slug}/rules/"})
    )
    boss.post("/admin/players-games/", {"do": f"take-down {game.slug}"})
    for do in ("open", "withdraw", "bring-back"):
        act(ann, game, do)
    assert "An administrator took this down" in words(ann.get(f"/workshop/games/{game.slug}/"))
    assert "Mortar" in ann.get(f"/workshop/games/{game.slug}/game.yaml").text
    assert client.get(f"/games/{game.slug}/").status_code == 404
    boss.post("/admin/players-games/", {"do": f"put-back {game.slug}"})
    assert client.get(f"/games/{game.slug}/").status_code == 200


def test_a_closed_game_gives_no_new_roster_and_no_dead_link(ann, game, client):
    path = roster_of(client, game, "add mortar")
    shared, text = Roster.objects.get(), client.get(f"{path}list.txt").text
    set_shared(shared, shared=True)
    copy = reverse("rosters:copy", kwargs={"token": Roster.objects.get().share_token})
    assert f"/games/{game.slug}/rules/" in client.get(path).text
    act(ann, game, "private")
    assert f"/games/{game.slug}/rules/" not in client.get(path).text
    assert "no longer open" in words(player("bob").post(copy, follow=True))
    assert Roster.objects.count() == 1
    with pytest.raises(InputError, match="may have closed or withdrawn it"):
        read_list(text)


def test_a_new_title_takes_a_game_off_the_home_page(game):
    operations.set_listed(game, is_listed=True)
    m.Unit.objects.filter(game=game).update(cost=3)
    publish(game)
    assert game in m.Game.objects.public()
    m.Game.objects.filter(pk=game.pk).update(title="Another Game")
    publish(game)
    assert game not in m.Game.objects.public()


def test_a_row_typed_for_a_game_that_was_taken_down_says_that_it_was_not_saved(ann, game):
    add = f"/workshop/edit/catalog/unit/add/?game={game.pk}"
    typed = form_values(ann.get(add), "seen") | {"name": "Eel"}
    operations.set_taken_down(game, is_down=True)
    assert "Nothing was saved" in words(ann.post(add, typed))


def test_a_pack_for_a_private_game_warns_its_author(ann):
    pack = own_game(ann, "Pack", True, own_game(ann).slug)
    assert "cannot use this pack" in words(ann.get(f"/workshop/games/{pack.slug}/"))


def test_an_authors_play_test_leads_back_to_the_workshop(ann):
    game = own_game(ann)
    assert f"/workshop/edit/catalog/unit/?game={game.pk}" in ann.get(roster_of(ann, game, "add mortar")).text


def test_a_co_author_inherits_and_no_name_is_left_in_the_history(ann, game):
    cal, annie = player("cal"), player("annie")
    game.editors.add(cal.user)
    game.editors.add(annie.user)
    m.Revision.objects.filter(game=game, number=2).update(author="annie, ann, cal")
    m.Game.objects.filter(pk=game.pk).update(held_authors="ann")
    ann.user.delete()
    game.refresh_from_db()
    assert game.owner == cal.user and game.is_open and not game.held_authors
    assert [each.author for each in game.history()] == ["annie, cal", ""]
    User.objects.filter(username__in=["cal", "annie"]).delete()
    game.refresh_from_db()
    assert game.withdrawn_at and not game.owner and not game.history().exclude(author="")


def pruned(run):
    """A dry run must foretell the real one."""
    foretold, done = run("prune", "--dry-run").out, run("prune").out
    assert foretold.replace("Would delete", "Deleted") == done
    return done


def long_ago():
    return timezone.now() - timedelta(days=400)


def with_pack(client, pack):
    path = imported(client, SC, "Marine")
    use = {"slug": pack.slug, "revision": pack.current.number, "title": pack.title}
    Roster.objects.filter(pk=stored(path).pk).update(choices=stored(path).choices | {"packs": [use]})
    return path


def test_prune_deletes_what_is_withdrawn_once_no_roster_has_it(ann, game, client, run):
    pack, unused = own_game(ann, "Pack", True, SC), own_game(ann, "Unused")
    unit = page_of(row(game, m.Unit, "wagon"))
    ann.post(unit, form_values(ann.get(unit), "seen") | {"new_picture": SimpleUploadedFile("a.png", png())})
    roster_of(client, game, "add mortar")
    with_pack(client, pack)
    for each in (game, pack, unused):
        act(ann, each, "withdraw")
    assert "Deleted 0 withdrawn games and packs" in pruned(run)
    m.Game.objects.filter(in_workshop=True).update(withdrawn_at=long_ago())
    assert "Deleted 1 withdrawn games and packs" in pruned(run) and m.Picture.objects.count() == 1
    Roster.objects.update(deleted_at=long_ago())
    done = pruned(run)
    assert "Deleted 2 withdrawn games and packs" in done and "Deleted 1 unused pictures" in done
    assert not m.Game.objects.filter(in_workshop=True)


def test_old_revisions_go_unless_a_roster_has_them(ann, game, client, run, monkeypatch):
    monkeypatch.setattr(pruning, "REVISIONS_KEPT", 2)
    pack = own_game(ann, "Pack", True, SC)
    roster_of(client, game)
    with_pack(client, pack)
    for each in (game, pack):
        for cost in range(25):
            m.Unit.objects.filter(game=each, key="wagon").update(cost=cost)
            publish(each)
    m.Revision.objects.update(created_at=long_ago())
    pruned(run)
    assert [[each.number for each in own.history()] for own in (game, pack)] == [[27, 26, 2]] * 2


def test_saving_trims_a_long_history_too(ann, game, monkeypatch):
    monkeypatch.setattr(pruning, "REVISIONS_KEPT", 2)
    monkeypatch.setattr(pruning, "_TRIMMED_EVERY", 4)
    unit = page_of(row(game, m.Unit, "wagon"))
    for cost in (1, 2):
        ann.post(unit, form_values(ann.get(unit), "seen") | {"cost": cost})
    assert [each.number for each in game.history()] == [4, 3]


@pytest.mark.django_db(transaction=True)
def test_a_backup_brings_back_games_packs_authors_and_invitations(ann, game, client, tmp_path):
    pack, cal = own_game(ann, "Pack", True, SC), player("cal")
    cal.post(link := invitation(ann, game))
    paths = roster_of(client, game, "add mortar"), with_pack(client, pack)
    operations.withdraw(pack)

    def everything():
        games = list(m.Game.objects.filter(in_workshop=True).values())
        return games, read_content(game), read_content(pack), list(game.editors.all()), list(map(force_at, paths))

    before = everything()
    write_backup(tmp_path / "backup.zip")
    with zipfile.ZipFile(tmp_path / "backup.zip") as archive:
        assert json.loads(archive.read("manifest.json"))["rows"]["workshop.invitation"] == 1
    Roster.objects.all().delete()
    m.Game.objects.filter(in_workshop=True).delete()
    restore_backup(tmp_path / "backup.zip", overwrite=True)
    assert everything() == before and player("dee").get(link).status_code == 200
