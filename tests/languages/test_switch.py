"""The languages that we ship, and the switch between them."""

import pytest
from django.core import mail
from django.utils import translation
from lxml import html

from armybuilder.accounts.models import User
from tests.languages.pseudo import speak

pytestmark = [pytest.mark.django_db, pytest.mark.database_free]


@pytest.fixture(autouse=True)
def back_to_english():
    yield
    translation.deactivate()


def language_of(answer):
    return html.fromstring(answer.text).get("lang")


@pytest.mark.parametrize(("browser", "wanted"), [("de-AT,de;q=0.9", "de"), ("ja,fr;q=0.5", "fr"), ("es-MX", "es")])
def test_the_browsers_language_is_the_default_and_each_has_its_own_name(client, browser, wanted):
    answer = speak(client, browser).get("/import/")
    names = html.fromstring(answer.text).xpath("//button[@name='language']/text()")
    assert language_of(answer) == wanted and names == ["English", "Deutsch", "Español", "Français"]


def test_a_choice_outlasts_the_browsers_language_but_not_into_the_admin(boss):
    answer = speak(boss, "fr").post("/language/", {"language": "de", "next": "/import/?a=1"})
    assert answer.url == "/import/?a=1" and language_of(boss.get("/")) == "de"
    assert boss.get("/admin/")["Content-Language"] == "en"


def test_an_e_mail_is_in_the_language_of_the_page_that_asked_for_it(client, settings):
    settings.SENDS_EMAIL = True
    User.objects.create_user("wren", "wren@club.example", "correct-horse-9")
    speak(client, "de").post("/account/reset/", {"email": "wren@club.example"})
    (sent,) = mail.outbox
    assert "Passwort" in sent.subject and "Passwort" in sent.body
