"""What a reading says became of each line."""

import pytest

from armybuilder.exchange.lists import read_list
from catalog.lists.outcomes import Fate, needs_asking
from catalog.rules.errors import InputError
from tests.community.loading import load_game
from tests.community.small_game import FILES
from tests.helpers import SC

pytestmark = pytest.mark.django_db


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


@pytest.mark.parametrize("text", [f"Game: {SC}\nGhots", "Game: lantern-war\nFaction: Wardns\nWarden Squad"])
def test_a_lenient_reading_with_no_unit_still_has_its_outcomes(text):
    load_game(FILES)
    army = read_list(text, lenient=True)
    assert (army.force.models, army.outcomes[1].doubts[0].nearest[0] in ("Ghost", "Wardens")) == (0, True)


def test_a_unit_among_talk_is_never_passed_over():
    text = "Hello!\nI'll take 3 marines\nGhost\nthanks!"
    with pytest.raises(InputError, match=r"^Line 2: .* write “3x Marine”"):
        read_list(text)
    fates = [each.fate for each in read_list(text, lenient=True).outcomes]
    assert fates == [Fate.PASSED_OVER, Fate.DOUBTFUL, Fate.READ, Fate.PASSED_OVER]
