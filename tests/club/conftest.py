import pytest

from armybuilder.club import reading


@pytest.fixture(autouse=True)
def forgotten_club(monkeypatch):
    """A process remembers the club for its error pages, and other tests' must not show it."""
    monkeypatch.setattr(reading, "_last_read", [])
