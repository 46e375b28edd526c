"""Signing in, leaving, pruning, rate limits and backups, and changes that meet."""

from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.db import connection
from django.utils import timezone

from armybuilder.battles.models import Competition, Participant
from armybuilder.campaigns.models import Campaign, LogEntry
from armybuilder.hosting import rates
from armybuilder.hosting.backups import restore_backup, write_backup
from armybuilder.rosters.models import Roster
from tests.campaigns.club import Club, told
from tests.events.club import signed_in
from tests.helpers import PASSWORD, force_at, form_values, words

pytestmark = pytest.mark.django_db


def delete_account(client):
    assert client.post("/account/delete/", {"password": PASSWORD}).status_code == 302


def test_a_guests_campaign_and_roster_follow_them_to_an_account():
    club = Club()
    player, other = club.founded("Crows", club.arbitrator), club.founded("Rats")
    signed_in("wren", club.arbitrator)
    player.client = club.arbitrator = signed_in("wren")
    club.edit(title="Salt Road")
    player.fill_in(player.beat(other), gained__="5")
    assert player.funds == 135


def test_a_deleted_account_takes_its_own_ledger_and_hands_its_campaign_on():
    club = Club(arbitrator=signed_in("wren"))
    leaver, other = club.founded("Crows", club.arbitrator), club.founded("Rats")
    other.fill_in(other.beat(leaver), gained__="20")
    log = other.log
    delete_account(leaver.client)
    page = other.client.get(club.path)
    assert page.context["is_arbitrator"] and (other.funds, other.log) == (150, log)
    assert "Crows’s player" not in page.text and "A player who left" in words(page)
    assert [row.standing.points for row in other.client.get(f"{club.path}standings/").context["rows"]] == [3, 0]


def test_a_campaign_with_nobody_else_in_it_goes_with_its_arbitrators_account():
    club = Club(arbitrator=signed_in("wren"))
    first, second = club.founded("Crows", club.arbitrator), club.founded("Rats", club.arbitrator)
    first.fill_in(first.beat(second))
    delete_account(club.arbitrator)
    assert not any(model.objects.exists() for model in (Campaign, Competition, Participant, LogEntry, Roster))


def test_only_an_administrator_can_delete_other_players_ledgers(boss):
    club = Club()
    player = club.founded("Crows")
    player.beat(club.founded("Rats"))
    assert "hand it over" in told(club.arbitrator.post(f"{club.path}delete/")) and player.funds == 130
    boss.post(f"{club.path}delete/")
    assert not Competition.objects.exists() and force_at(player.builder).size == "70 / 200 gc"


def test_a_deleted_roster_comes_back_with_its_ledger_and_a_campaign_lasts_as_long_as_its_rosters(run):
    club, long_ago = Club(), timezone.now() - timedelta(days=500)
    first, second = club.founded("Crows"), club.founded("Rats")
    first.beat(second)
    first.client.post(f"{first.builder}delete/")
    assert second.client.get(first.path).status_code == 404 and second.client.get(club.path).status_code == 200
    first.client.post(f"{first.builder}restore/")
    assert first.funds == 130
    Campaign.objects.update(made_at=long_ago)
    LogEntry.objects.update(made_at=long_ago)
    Roster.objects.filter(warband=first.pk).update(opened_at=long_ago)
    assert "Deleted 0 deserted campaigns" in run("prune").out
    assert "Crows beat Rats" in words(second.client.get(club.path)) and second.funds == 130
    Roster.objects.update(opened_at=long_ago)
    assert "Would delete 1 deserted campaigns" in run("prune", "--dry-run").out
    assert "Deleted 1 deserted campaigns" in run("prune").out and not Competition.objects.exists()


def test_entries_and_new_campaigns_are_limited(monkeypatch):
    club = Club()
    player = club.founded("Crows")
    for action in ("ledger", "campaign"):
        monkeypatch.setitem(rates.ALLOWANCES, action, (action, 0, 0))
    assert player.client.post(f"{player.path}treasury/", {"treasury-sum-": 5}).status_code == 429
    another = club.arbitrator.post("/campaigns/new/ruin-raiders/", {"title": "Two", "resale_percent": 0})
    assert (another.status_code, player.funds, Campaign.objects.count()) == (429, 130, 1)


@pytest.mark.django_db(transaction=True)
def test_two_devices_at_once_enter_a_battle_once_and_a_backup_keeps_it(tmp_path):
    club = Club()
    player, other = club.founded("Crows"), club.founded("Rats")
    path = player.beat(other)
    pages = [{**form_values(player.client.get(path), "gained-"), "gained-": "40"} for _ in range(3)]
    posts = [*((path, values) for values in pages), *[(f"{player.path}treasury/", {"treasury-sum-": 1})] * 2]

    def post(sending):
        client = type(player.client)()
        client.cookies.load({"guest": player.client.cookies["guest"].value})
        try:
            return client.post(*sending).status_code
        finally:
            connection.close()

    with ThreadPoolExecutor(len(posts)) as pool:
        assert set(pool.map(post, posts)) <= {200, 302}
    log = player.log
    assert player.funds == 172
    write_backup(tmp_path / "all.zip")
    Campaign.objects.all().delete()
    restore_backup(tmp_path / "all.zip", overwrite=True)
    assert (player.funds, player.log) == (172, log) and "Crows beat Rats" in words(other.client.get(club.path))
