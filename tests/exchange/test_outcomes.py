"""What a reading says became of each line."""

import pytest

from armybuilder.exchange.lists import read_list
from catalog.lists.outcomes import Fate, needs_asking
from catalog.rules.errors import InputError
from tests.helpers import SC

pytestmark = [pytest.mark.django_db, pytest.mark.database_free]


def test_a_lenient_reading_goes_on_without_a_doubtful_line():
    text = f"Game: {SC}\n2x Marine\nGhots\nMedivac"
    with pytest.raises(InputError, match="Line 3"):
        read_list(text)
    army = read_list(text, lenient=True)
    assert [unit.name for unit in army.force.units] == ["Marine", "Medivac"]
    assert [each.fate for each in army.outcomes] == [Fate.READ, Fate.READ, Fate.DOUBTFUL, Fate.READ]
    (doubt,) = army.outcomes[2].doubts
    assert (doubt.words, doubt.nearest[0]) == ("Ghots", "Ghost")
    assert needs_asking(army.outcomes)


def test_a_clean_list_needs_no_asking():
    assert not needs_asking(read_list(f"Game: {SC}\n2x Marine").outcomes)
