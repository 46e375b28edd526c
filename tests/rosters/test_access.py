"""Every route of a roster, as its owner, the holder of its link, and a stranger."""

import re

import pytest
from django.test import Client

from armybuilder.printing import urls as printing_urls
from armybuilder.rosters import urls as roster_urls
from catalog.artwork.pictures import card_sized_jpeg
from tests.helpers import SC, imported, png, stored
from tests.pdfs import text_of

pytestmark = pytest.mark.django_db
ROUTES = [str(pattern.pattern) for pattern in (*roster_urls.urlpatterns, *printing_urls.urlpatterns)]
OWN, SHARED = (
    [route for route in ROUTES if route.startswith(start)] for start in (roster_urls.OWN, roster_urls.SHARED)
)


@pytest.fixture
def roster(client):
    path = imported(client, SC, "Marine")
    client.post(f"{path}share/", {"shared": "yes"})
    stored(path).photos.create(line=1, hash="0" * 64, data=card_sized_jpeg(png((9, 9))))
    return stored(path)


def statuses(client, route, roster):
    values = {"roster_id": roster.public_id, "token": roster.share_token, "ending": "txt"}
    url = "/" + re.sub(r"<\w+:(\w+)>", lambda match: values.get(match[1], "1"), route) + "?kind=tokens"
    responses = [client.get(url), client.post(url, {"do": "add ghost", "shared": "yes"})]
    for response in responses:
        response.getvalue()
    return {response.status_code for response in responses} - {405}


@pytest.mark.parametrize("route", OWN)
def test_only_the_owner_reaches_a_roster_by_id(client, boss, roster, route):
    if route.endswith("restore/"):
        client.post(f"{roster.get_absolute_url()}delete/")
    link_holder, before = Client(), vars(stored(roster.get_absolute_url()))
    link_holder.get(f"/shared/{roster.share_token}/")
    assert [statuses(other, route, roster) for other in (link_holder, Client(), boss)] == [{404}] * 3
    assert {**vars(stored(roster.get_absolute_url())), "_state": None} == {**before, "_state": None}
    assert statuses(client, route, roster) <= {200, 302}


@pytest.mark.parametrize("route", SHARED)
def test_a_link_reads_until_it_is_withdrawn(client, roster, route):
    for anybody in (client, Client()):
        assert statuses(anybody, route, roster) <= {200, 302}
    assert stored(roster.get_absolute_url()).version == 0
    for shared in ("no", "yes"):
        client.post(f"{roster.get_absolute_url()}share/", {"shared": shared})
        assert statuses(Client(), route, roster) == {404}


def test_a_shared_page_does_not_give_away_the_roster(roster):
    assert len(roster.share_token) >= 22
    for page in ("", "print/", "list.json"):
        assert roster.public_id not in Client().get(f"/shared/{roster.share_token}/{page}").text


def test_the_roster_sheet_carries_a_code_only_when_shared(client, roster):
    path = roster.get_absolute_url()
    assert "Scanforthislist" in text_of(client.get(f"{path}print/download.pdf?kind=roster").content)
    client.post(f"{path}share/", {"shared": "no"})
    assert "Scanforthislist" not in text_of(client.get(f"{path}print/download.pdf?kind=roster").content)
