"""A load that goes on after its request. Each test runs the jobs when it chooses."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.utils import timezone

from armybuilder.accounts.models import User
from catalog.datasets import background
from catalog.models import Game, GameLoad
from catalog.models.loads import KEPT, SILENCE
from tests.community.loading import local_github, moss_wars, zipped
from tests.community.test_admin import IMPORT, agree, editor_of
from tests.helpers import JSON, words

pytestmark = pytest.mark.django_db
MOSS = zipped(moss_wars())


@pytest.fixture
def jobs(monkeypatch):
    waiting = []
    monkeypatch.setattr(background, "in_background", waiting.append)
    return waiting


def send(client):
    return client.post(IMPORT, {"file": SimpleUploadedFile("moss.zip", MOSS)}).url


def test_two_administrators_follow_one_load_and_agree_once(boss, jobs, settings):
    other = Client()
    other.force_login(User.objects.create_superuser("other"), "django.contrib.auth.backends.ModelBackend")
    with local_github(settings) as github:
        github.repositories["moss/wars"] = MOSS
        asked = ((boss, "moss/wars"), (boss, "moss/wars"), (other, "https://github.com/Moss/Wars"))
        (address,) = {client.post(IMPORT, {"repository": name}).url for client, name in asked}
        assert (len(jobs), github.asked) == (1, [])
        page = other.get(address).text
        assert "boss started this" in page and 'http-equiv="refresh"' in page
        assert "moss/wars is being loaded" in words(other.get("/admin/"))
        jobs[0].run()
    assert boss.get(address, headers=JSON).json()["state"] == "ready" and not jobs[0].path.exists()
    assert "moss/wars has been read" in words(boss.get("/admin/"))
    shown = boss.get(address).text
    assert "Loaded Moss Wars." in agree(other, shown).text and 'http-equiv="refresh"' not in shown
    assert "You have these files already" in words(boss.get(address))
    assert "has been read" not in words(boss.get("/admin/"))
    assert Game.objects.get(slug="moss-wars").revisions.count() == 1


def test_a_load_whose_server_went_away_says_so_and_can_be_made_again(boss, jobs):
    address = send(boss)
    assert send(boss) == address and jobs[0].path.read_bytes() == MOSS
    GameLoad.objects.update(heard_at=timezone.now() - SILENCE)
    assert "the server was restarted" in words(boss.get(address))
    assert "moss.zip could not be loaded" in words(boss.get("/admin/"))
    assert send(boss) != address and not jobs[0].path.exists()
    assert "could not be loaded" not in words(boss.get("/admin/"))


def test_a_stopped_load_learns_of_it_and_fetches_nothing(boss, jobs, settings, monkeypatch):
    monkeypatch.setattr(background, "_REPORT_SECONDS", 0)
    with local_github(settings) as github:
        address = boss.post(IMPORT, {"repository": "moss/wars"}).url
        assert boss.post(address).url == IMPORT
        jobs[0].keep_reporting()
        jobs[0].run()
    assert "This was stopped" in words(boss.get(address)) and github.asked == []


def test_a_failure_is_told_with_its_cause(boss, jobs, settings, monkeypatch, caplog):
    with local_github(settings) as github:
        github.repositories["moss/wars"] = 429
        address = boss.post(IMPORT, {"repository": "moss/wars"}).url
        jobs[0].run()
    assert "Try again in 60 seconds. Try again" in words(boss.get(address))
    monkeypatch.setattr(background, "surveying_apart", lambda *_: 1 / 0)
    address = send(boss)
    jobs[1].run()
    assert "The fault is ours" in words(boss.get(address)) and "ZeroDivisionError" in caplog.text


def test_only_a_few_run_at_once(boss, jobs):
    for number in range(background.MOST_AT_ONCE + 1):
        answer = boss.post(IMPORT, {"repository": f"moss/wars-{number}"}, headers=JSON)
    assert "being loaded already" in answer.json()["detail"] and len(jobs) == background.MOST_AT_ONCE


def test_a_load_is_for_those_who_could_start_it_and_goes_after_a_day(boss, jobs, run):
    address, editor = send(boss), editor_of()
    assert editor.post(address).url == editor.get(address).url == "/admin/" and GameLoad.objects.running().exists()
    assert "moss.zip" not in editor.get("/admin/").text
    GameLoad.objects.update(heard_at=timezone.now() - KEPT)
    run("prune")
    assert "no longer here" in words(boss.get(address, follow=True))
