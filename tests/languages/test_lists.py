"""A list is written and read alike in every language, and what is said about it follows the reader's."""

import zipfile
from io import BytesIO

import pytest
from django.urls import reverse
from django.utils import translation

from armybuilder.exchange import exports, files
from armybuilder.exchange.lists import read_list
from catalog.rules import numbers
from catalog.rules.errors import InputError
from catalog.rules.messages import english
from catalog.rules.numbers import read_limit
from catalog.rules.translating import get_language
from tests.community.loading import load_game
from tests.community.small_game import FILES
from tests.exchange.samples import as_xml, roster
from tests.helpers import SC, imported, listing
from tests.languages import pseudo
from tests.languages.pseudo import speak

pytestmark = [pytest.mark.django_db, pytest.mark.database_free]
OWN_UNIT = ("", "House rules:", "Own unit: Mule", "  Models: 3", "  Price: 12000.5")


@pytest.fixture(autouse=True)
def offered(tmp_path, monkeypatch):
    """Its numbers are written as German's are."""
    monkeypatch.setattr(numbers, "_separators", lambda: (",", ".") if get_language() == "en" else (".", ","))
    with pseudo.offered(tmp_path):
        yield


def downloaded(client, address):
    answer = client.get(address)
    assert answer.status_code == 200, address
    content = answer.content
    if files.is_zip(content):
        archive = zipfile.ZipFile(BytesIO(content))
        content = {name: archive.read(name) for name in archive.namelist()}
    return answer["Content-Disposition"], content


def test_every_download_is_the_same_in_any_language(client):
    ours = imported(client, SC, "Limit: 10", "Marine", *OWN_UNIT)
    community = client.post(f"/games/{load_game(FILES).slug}/start/", {"start": "wardens"}).url.partition("?")[0]
    foreign = client.post("/import/", {"text": as_xml(roster()).decode()}).url.partition("?")[0]
    endings = ["txt", "md", "json", *(f"txt?layout={layout}" for layout in exports.LAYOUTS)]
    addresses = [f"{path}list.{ending}" for path in (ours, community) for ending in endings]
    addresses += [f"{community}list.rosz", f"{foreign}list.json", f"{foreign}list.md", reverse("rosters:download-all")]
    in_english = [downloaded(client, address) for address in addresses]
    assert b"12,000.5 pts" in in_english[1][1] and b"cannot hold house rules" in in_english[3][1]
    assert [downloaded(speak(client), address) for address in addresses] == in_english


def test_a_list_reads_the_same_and_its_remarks_are_translated():
    text = "\n".join(["Limit: 1,500", "2x Marine (20 pts)", "Ghosty", *OWN_UNIT])
    plain = read_list(text, SC, lenient=True)
    with translation.override(pseudo.CODE):
        found = read_list(text, SC, lenient=True)
        assert found.choices == plain.choices and found.choices.limit == 1500
        assert [each.fate for each in found.outcomes] == [each.fate for each in plain.outcomes]
        assert found.remarks and all("‹" in str(remark) for remark in found.remarks)


def test_a_list_does_not_take_the_readers_own_word_for_points(monkeypatch):
    monkeypatch.setattr(numbers, "gettext", lambda text: text if get_language() == "en" else f"{text} punkte")
    with translation.override(pseudo.CODE):
        assert read_limit("100 Punkte") == 100
        with pytest.raises(InputError, match="is not a number"):
            read_list(listing(SC, "Limit: 100 Punkte", "Marine"))


def test_a_refusal_from_another_process_or_from_an_export_is_translated():
    foreign = read_list(as_xml(roster()))
    with translation.override(pseudo.CODE):
        with pytest.raises(InputError, match="‹This is JSON, but not a roster"):
            read_list('{"padding": "' + "x" * 700_000 + '"}')
        with pytest.raises(InputError, match="‹A roster from another builder"):
            exports.as_text(foreign)
        assert get_language() == pseudo.CODE


def test_an_authored_game_explains_itself_in_the_readers_language():
    army = read_list(listing(SC, "Limit: 14", "Marine"))
    reason = army.own_filling().suggest(army.choices).reason
    with translation.override(pseudo.CODE):
        assert all(rule.startswith("‹") for rule in army.rules.reference.roster_rules())
        assert str(reason) == "‹Nothing fits in the ‹1 pts› left.›"
    assert english(reason) == "Nothing fits in the 1 pts left."
