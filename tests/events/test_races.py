"""A submission meets the deletion of its event, its organiser or its player's account."""

from concurrent.futures import ThreadPoolExecutor, wait

import pytest
from django.db import connection

from armybuilder.events import terms
from armybuilder.events.models import Candidate, Entry, Event
from tests.events.club import Club, signed_in
from tests.helpers import PASSWORD, SC, imported

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def elsewhere():
    """Sends a request on a connection of its own."""

    def run(send):
        try:
            return send()
        finally:
            connection.close()

    with ThreadPoolExecutor(1) as pool:
        yield lambda send: pool.submit(run, send)


def requests_for(what):
    club, player = Club(), signed_in("wren")
    path = club.submit_path(imported(player, SC, "Marine"))
    deleter = signed_in("wren") if what == "player" else club.organiser
    deletion = f"{club.path}delete/" if what == "event" else "/account/delete/"
    return lambda: player.post(path, {"player": "Wren"}), lambda: deleter.post(deletion, {"password": PASSWORD})


@pytest.mark.parametrize(
    "what, said", [("event", "deleted this event"), ("organiser", "deleted this event"), ("player", "Your account")]
)
def test_a_deletion_while_the_list_is_being_checked(elsewhere, monkeypatch, what, said):
    (submit, delete), check = requests_for(what), terms.checked

    def delete_and_check(*arguments):
        assert elsewhere(delete).result().status_code == 302
        return check(*arguments)

    monkeypatch.setattr(terms, "checked", delete_and_check)
    answer = submit()
    assert answer.status_code == 302 and said in str(list(answer.wsgi_request._messages)[-1])
    assert not Entry.objects.exists()


@pytest.mark.parametrize(
    "what, table", [("event", "events_event"), ("organiser", "events_event"), ("player", "accounts_user")]
)
def test_a_submission_just_before_the_last_row_is_deleted(elsewhere, what, table):
    (submit, delete), submissions = requests_for(what), []

    def submit_first(execute, sql, *more):
        if sql.startswith(f'DELETE FROM "{table}" '):
            submissions.append(elsewhere(submit))
            wait(submissions, timeout=0.5)  # it ought to be kept waiting
        return execute(sql, *more)

    with connection.execute_wrapper(submit_first):
        assert delete().status_code == 302
    assert submissions[0].result().status_code in (302, 404)
    assert not Entry.objects.exists() and not Candidate.objects.exists()
    assert Event.objects.exists() == (what == "player")
