"""Names in any alphabet, the last administrator, and reset e-mails that cannot be sent."""

import socketserver
import threading

import pytest
from django.db import IntegrityError, connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.test import Client

from armybuilder.accounts.models import User
from tests.helpers import PASSWORD, form_values, words

pytestmark = pytest.mark.django_db
USERS = "/admin/accounts/user/"


def signed_in_as(name):
    answer = Client().post("/account/sign-in/", {"username": name, "password": PASSWORD})
    return answer.wsgi_request.user.get_username()


def sign_up(name):
    return Client().post("/account/sign-up/", {"username": name, "password1": PASSWORD, "password2": PASSWORD})


@pytest.mark.parametrize(
    ("name", "typed"), [("Øyvind", "øyvind"), ("жанна", "Жанна"), ("Groß", "GROSS"), ("Zoë", "ZOE\u0308")]
)
def test_a_name_is_one_name_in_any_case(boss, name, typed):
    sign_up(name)
    assert signed_in_as(typed) == name
    assert "That name is taken" in words(sign_up(typed))
    added = boss.post(f"{USERS}add/", {"username": typed, "password1": PASSWORD, "password2": PASSWORD})
    assert "That name is taken" in words(added)
    with pytest.raises(IntegrityError), transaction.atomic():
        User.objects.create_user(typed)


@pytest.mark.django_db(transaction=True)
def test_older_namesakes_both_still_sign_in(boss):
    hashed, before = User.objects.get().password, [("accounts", "0001_initial")]
    old_user = MigrationExecutor(connection).migrate(before).apps.get_model("accounts", "User")
    try:
        for name in ("Straße", "Strasse", "Åsa", *["åsa"] * (connection.vendor == "sqlite")):
            old_user.objects.create(username=name, password=hashed)
    finally:
        MigrationExecutor(connection).migrate([("accounts", "0002_folded_name")])
    for user in User.objects.all():
        user.full_clean()
        user.save()
        assert signed_in_as(user.username) == user.username
    assert [signed_in_as(typed) for typed in ("ÅSA", "straße", "STRASSE")] == ["Åsa", "Straße", "Strasse"]
    User.objects.filter(username="Straße").delete()
    assert "That name is taken" in words(sign_up("straße"))


def untick(box):
    def send(client, page):
        values = form_values(client.get(f"{page}change/"), "username")
        del values[box]
        return client.post(f"{page}change/", values, follow=True)

    return send


def delete(client, page):
    return client.post(f"{page}delete/", {"post": "yes"}, follow=True)


def delete_selected(client, page):
    values = {"action": "delete_selected", "_selected_action": page.split("/")[-2], "post": "yes"}
    return client.post(USERS, values, follow=True)


def disable_password(client, page):
    return client.post(f"{page}password/", {"usable_password": "false", "unset-password": "1"}, follow=True)


def close_account(client, page):
    return client.post("/account/delete/", {"password": PASSWORD}, follow=True)


@pytest.mark.parametrize(
    "leave",
    [*map(untick, ("is_active", "is_staff", "is_superuser")), delete, delete_selected, disable_password, close_account],
)
def test_the_only_administrator_stays_until_there_is_another(boss, leave):
    me = User.objects.filter(username="boss").values("is_active", "is_staff", "is_superuser", "password")
    page, before = f"{USERS}{User.objects.get().pk}/", me.first()
    User.objects.create_superuser("away", password=PASSWORD, is_active=False)
    assert "Make somebody else one first" in words(leave(boss, page))
    assert me.first() == before
    User.objects.update(is_active=True)
    leave(boss, page)
    assert me.first() != before


def test_all_the_administrators_cannot_go_at_once(boss):
    User.objects.create_superuser("second", password=PASSWORD)
    everybody = {"action": "delete_selected", "_selected_action": [user.pk for user in User.objects.all()]}
    assert "Nothing was deleted" in words(boss.post(USERS, {**everybody, "post": "yes"}, follow=True))
    assert User.objects.count() == 2


class Postbox(socketserver.StreamRequestHandler):
    def handle(self):
        self.wfile.write(b"220 here\r\n")
        for line in self.rfile:
            verb = line[:4].upper()
            if verb == b"DATA" and verb != self.server.refuses:
                self.wfile.write(b"354 go on\r\n")
                self.server.letters.append(b"".join(iter(self.rfile.readline, b".\r\n")))
            self.wfile.write(b"550 no\r\n" if verb == self.server.refuses else b"250 yes\r\n")


@pytest.fixture
def mail_server(settings):
    User.objects.create_user("player", "player@example.org", PASSWORD)
    with socketserver.TCPServer(("127.0.0.1", 0), Postbox) as server:
        server.refuses, server.letters = None, []
        settings.SENDS_EMAIL, settings.EMAIL_BACKEND = True, "django.core.mail.backends.smtp.EmailBackend"
        settings.EMAIL_HOST, settings.EMAIL_PORT = server.server_address
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.shutdown()


def ask_for_link(address):
    return words(Client().post("/account/reset/", {"email": address}, follow=True))


@pytest.mark.parametrize("refuses", [None, b"MAIL", b"RCPT"])
def test_a_reset_answers_truly_and_gives_no_account_away(mail_server, refuses):
    mail_server.refuses = refuses
    answer = ask_for_link("player@example.org")
    assert ("No link was sent" in answer, "on its way" in answer) == (bool(refuses), not refuses)
    assert ask_for_link("stranger@example.org") == answer
    assert len(mail_server.letters) == (0 if refuses else 1)


def test_a_message_refused_at_the_last_step_is_not_on_its_way(mail_server):
    mail_server.refuses = b"DATA"
    assert "No link was sent" in ask_for_link("player@example.org")
