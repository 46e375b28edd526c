"""Talk around a pasted list: what is passed over is named, and no unit is taken for talk."""

import pytest

from armybuilder.exchange.lists import read_list
from armybuilder.rosters.models import Roster
from catalog.rules.errors import InputError

pytestmark = [pytest.mark.django_db, pytest.mark.database_free]


@pytest.mark.parametrize(
    ("text", "remark"),
    [
        ("hi all, 3 marines, 1 ghost", "“hi all,”"),
        ("3 marines\n1 ghost\nTotal: 40\nany thoughts?", "“any thoughts?”"),
        ("[9:02] Ida: 3 marines\n1 ghost\n[9:05] Bo: needs 2x medic imo", "“needs 2x medic imo”"),
        ("Ida: 3 marines\nBo: looks fine\nIda: 1 ghost", "“Bo: looks fine”"),
        ("Lancer\n3 marines\n1 ghost", "“Lancer”. It may be a unit"),
        ("Name: Forêt d'été\n3 marines\n1 ghost".encode("cp1252"), "read as Windows-1252"),
    ],
)
def test_what_was_passed_over_or_guessed_is_named(text, remark):
    army = read_list(text)
    assert (army.force.models, remark in " ".join(army.remarks)) == (4, True)


def test_a_mistyped_unit_below_the_total_is_still_refused():
    with pytest.raises(InputError, match="Did you mean Ghost"):
        read_list("3 marines\nTotal: 40\n2x Gohst")


def test_a_paste_is_text_whatever_it_starts_with_and_delete_and_restore_can_be_repeated(client):
    client.post("/import/", {"text": "BMX bandits\n3 marines", "left_out": "", "go_on": ""})
    path = Roster.objects.get().get_absolute_url()
    for action, target in (("delete", "/rosters/"), ("restore", path)):
        states = [(client.post(f"{path}{action}/").url, Roster.objects.get().deleted_at) for _ in range(2)]
        assert states[0] == states[1]
        assert (states[0][0], bool(states[0][1])) == (target, action == "delete")
