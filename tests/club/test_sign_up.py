"""Sign-up that is open, by invitation or closed."""

import logging

import pytest
from django.test import Client
from django.utils import timezone

from armybuilder.accounts.forms import SignUpForm
from armybuilder.accounts.models import User
from armybuilder.club.models import Invitation
from armybuilder.hosting.logs import SecretlessFormatter
from tests.club.setting import SIGN_UP, invite, write_page
from tests.helpers import PASSWORD, SC, form_values, words

pytestmark = pytest.mark.django_db


def joins(name, path="/account/sign-up/"):
    Client().post(path, {"username": name, "password1": PASSWORD, "password2": PASSWORD})
    return User.objects.filter(username=name).exists()


@pytest.mark.parametrize(
    ("mode", "alone", "invited"), [("open", True, True), ("invited", False, True), ("closed", False, False)]
)
def test_who_can_sign_up(boss, mode, alone, invited):
    boss.post(SIGN_UP, {"sign_up": mode})
    assert (joins("alone"), joins("invited", invite(boss).get_absolute_url())) == (alone, invited)


@pytest.mark.parametrize(("mode", "said"), [("invited", "are by invitation"), ("closed", "ask the club if you need")])
def test_the_site_says_so_wherever_it_suggests_an_account_and_guests_still_build(boss, client, mode, said):
    boss.post(SIGN_UP, {"sign_up": mode})
    for path in ("/account/sign-in/", "/account/sign-up/", "/workshop/", "/events/", "/rosters/"):
        page = client.get(path)
        assert said in words(page) and 'href="/account/sign-up/' not in page.text, path
    builder = client.post(f"/games/{SC}/start/", {"start": "terran//"}).url
    assert "13 / 100" in words(client.post(f"{builder}edit/", {"do": "add marine"}, follow=True))
    assert client.get(f"{builder}print/").status_code == 200


@pytest.mark.parametrize(("mode", "said"), [("invited", "send it on"), ("closed", "will not work until")])
def test_making_a_link_keeps_the_choice_that_was_ticked_above_it(boss, mode, said):
    values = {**form_values(boss.get(SIGN_UP), "places"), "invite": "yes"}
    assert values["sign_up"] == ["open"]
    assert said in words(boss.post(SIGN_UP, {**values, "sign_up": mode}, follow=True))
    assert Invitation.objects.count() == 1 and not joins("alone")


def test_a_link_ends_when_it_is_used_up_expires_or_is_withdrawn(boss, client, run):
    boss.post(SIGN_UP, {"sign_up": "invited"})
    for_two, old, withdrawn = invite(boss, places=2), invite(boss), invite(boss)
    assert f"http://testserver{for_two.get_absolute_url()}" in boss.get(SIGN_UP).text
    names = ("one", "not a name", "two", "three")
    assert [joins(name, for_two.get_absolute_url()) for name in names] == [True, False, True, False]
    Invitation.objects.filter(pk=old.pk).update(expires_at=timezone.now())
    for _ in range(2):
        assert boss.post(f"/admin/site/invitations/{withdrawn.pk}/withdraw/").status_code == 302
    for dead in (for_two, old, withdrawn):
        assert "This invitation has expired" in words(client.get(dead.get_absolute_url()))
        assert not joins("late", dead.get_absolute_url())
    assert "Deleted 1 expired invitations." in run("prune").out and Invitation.objects.get() == for_two


def test_of_two_at_once_only_one_gets_the_last_place(boss, monkeypatch):
    def overtaken(form):
        assert invitation.take_place()
        return form.cleaned_data["username"]

    boss.post(SIGN_UP, {"sign_up": "invited"})
    invitation = invite(boss)
    monkeypatch.setattr(SignUpForm, "clean_username", overtaken)
    assert not joins("second", invitation.get_absolute_url())


def test_a_link_shows_the_privacy_notice_and_spends_no_place_on_a_member(boss, client):
    write_page(boss, ("en", "Your data", "Little"), is_privacy_notice="on")
    link = invite(boss).get_absolute_url()
    assert client.get(link).text.count('href="/pages/your-data/"') == 2
    assert "an account already" in words(boss.get(link, follow=True)) and Invitation.objects.get().used == 0


def test_a_link_is_masked_in_the_log(boss):
    record = logging.makeLogRecord({"msg": f"Not Found: {invite(boss).get_absolute_url()}"})
    assert SecretlessFormatter().format(record).endswith("Not Found: /account/invitation/…/")
