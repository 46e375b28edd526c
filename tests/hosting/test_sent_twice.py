"""What counts as one form sent twice. tests/browser/test_twice.py double-clicks every form."""

import pytest
from django.test import Client

from armybuilder.accounts.models import User
from armybuilder.hosting.models import SentForm
from armybuilder.rosters.models import Roster
from tests.helpers import PASSWORD, SC, force_at, form_values, imported, words

pytestmark = pytest.mark.django_db


def test_a_second_sending_repeats_the_answer_after_the_first_has_signed_in():
    client = Client(enforce_csrf_checks=True)
    fields = form_values(client.get("/account/sign-up/"), "username")
    fields.update(username="ash", password1=PASSWORD, password2=PASSWORD)
    first, second = (client.post("/account/sign-up/", fields) for _ in range(2))
    assert (second.status_code, second.url, User.objects.count()) == (302, first.url, 1)
    assert second.cookies["sessionid"].OutputString() == first.cookies["sessionid"].OutputString()
    assert words(client.get(second.url)).count("Welcome.") == 1
    assert PASSWORD not in repr(list(SentForm.objects.values()))


def test_going_back_to_a_page_after_other_work_acts_again(client):
    fields = {**form_values(client.get("/"), "next"), "start": "terran//"}
    first, second = (client.post(f"/games/{SC}/start/", fields).url for _ in range(2))
    client.post(f"{first}edit/", {"do": "add marine"})
    third, fourth = (client.post(f"/games/{SC}/start/", fields).url for _ in range(2))
    assert first == second != third == fourth and Roster.objects.count() == 2


def test_two_taps_on_plus_are_two_and_on_undo_one(client):
    path = imported(client, SC)
    for value in ("add marine", "undo"):
        fields = {**form_values(client.get(path), "version"), "do": value}
        answers = [client.post(f"{path}edit/", fields) for _ in range(2)]
    assert force_at(path).models == 1 and "Undone" in words(client.get(answers[1].url))


def test_a_refused_form_can_be_sent_again(client):
    fields = {**form_values(client.get("/import/"), "text"), "text": "Game: later-game\nMarine"}
    assert [client.post("/import/", fields).status_code for _ in range(2)] == [400, 400]
    assert not SentForm.objects.exists()
