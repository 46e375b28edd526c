"""A roster's read-only page."""

import pytest

from armybuilder.rosters.models import Roster

pytestmark = [pytest.mark.django_db, pytest.mark.database_free]


def test_a_long_roster_is_read_a_page_at_a_time(client):
    units = "".join(f'<selection name="Scout {number}." type="unit" number="1"/>' for number in range(100))
    forces = f'<forces><force name="Host"><selections>{units}</selections></force></forces>'
    page = client.post("/import/", {"text": f'<roster gameSystemName="Moor">{forces}</roster>'}, follow=True).text
    assert ("Scout 39." in page, "Scout 40." in page) == (True, False)
    assert "Scout 99." in client.get(f"{Roster.objects.get().get_absolute_url()}?page=2").text
