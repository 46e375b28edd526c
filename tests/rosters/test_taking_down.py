import pytest

from armybuilder.accounts.models import User
from tests.helpers import SC, imported, stored, words

pytestmark = pytest.mark.django_db
PAGE = "/admin/shared-rosters/"


@pytest.fixture
def shared(client):
    path = imported(client, SC, "Name: Rude Words", "Marauder")
    client.post(f"{path}share/", {"shared": "yes"})
    return path, stored(path).share_token


def test_an_administrator_finds_shared_rosters_only(boss, client, shared):
    imported(client, SC, "Name: Rude Secret", "Marauder")
    for query in ("", "RUDE", f" https://example.org/shared/{shared[1]}/print/?a=1"):
        found = words(boss.get(PAGE, {"q": query}))
        assert "Rude Words" in found and "Secret" not in found
    assert "No shared roster matches" in words(boss.get(PAGE, {"q": "polite"}))
    User.objects.update(is_superuser=False)
    assert boss.post(PAGE, {"take_down": shared[1]}).status_code == 403
    assert client.post(PAGE, {"take_down": shared[1]}).status_code == 302 and stored(shared[0]).is_shared


def test_a_link_that_is_taken_down_stays_down_until_it_is_allowed(boss, client, shared):
    path, token = shared
    boss.post(PAGE, {"take_down": token})
    assert {boss.get(f"/shared/{token}/{rest}").status_code for rest in ("", "list.txt", "print/")} == {410}
    assert boss.get(f"/api/v1/shared/{token}").status_code == 404
    assert "An administrator took down" in words(client.get(path))
    copied = client.post(f"{path}copy/").url
    for each in (path, copied):
        client.post(f"{each}share/", {"shared": "no"})
        assert "/shared/" not in client.post(f"{each}share/", {"shared": "yes"}, follow=True).text
    assert (stored(path).share_token, stored(copied).share_token) == (token, None)
    boss.post(PAGE, {"allow": token})
    assert boss.get(f"/shared/{token}/").status_code == 200
