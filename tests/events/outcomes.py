"""What came of one request, as a letter."""

from django.apps import apps
from django.db import connection, transaction

from armybuilder.events.models import Entry, Event
from armybuilder.rosters.models import Roster


def _stored():
    whole = [(model, "*") for model in (Event, Entry, *apps.get_app_config("battles").get_models())]
    with connection.cursor() as cursor:
        for model, columns in (*whole, (Roster, "id")):
            cursor.execute(f"SELECT {columns} FROM {model._meta.db_table} ORDER BY id")
            yield cursor.fetchall()


@transaction.atomic
def outcome(client, path, data):
    """Shown, Done, Refused with its cause, Forbidden, Not found, asked to Log in, or - for led on. It is undone."""
    before = list(_stored())
    answer = client.get(path) if data is None else client.post(path, data)
    has_changed, news = list(_stored()) != before, list(answer.wsgi_request._messages)
    transaction.set_rollback(True)
    client.cookies.pop("messages", None)
    if has_changed:
        return "D" if answer.status_code == 302 else "?"
    if answer.status_code == 302:
        return "L" if "sign-in" in answer.url else "R" if news and news[-1].level_tag == "error" else "-"
    return {200: "S", 403: "F", 404: "N"}.get(answer.status_code, "?")
