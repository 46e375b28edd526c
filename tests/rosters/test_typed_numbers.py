"""Numbers typed over a stepper's count: copies, figures, options and offers, in both kinds of game."""

import pytest
from lxml import html

from armybuilder.rosters.edits import RosterDraft
from armybuilder.rosters.taps import edit_for
from catalog.rules.errors import Conflict, InputError
from tests.community.loading import load_game
from tests.community.small_game import FILES
from tests.helpers import SC, choose, force_at, imported, stored
from tests.rosters.live_page import LivePage
from tests.rules.fen_raiders import compiled, fen_raiders

pytestmark = pytest.mark.django_db


def counts(page):
    return [(unit.name, unit.count) for unit in force_at(page.path).units if unit.is_unit]


def field(page, part, label):
    return page.page.get_element_by_id(part).xpath(".//input[@aria-label=$label]", label=label)[0].name


@pytest.fixture
def marines(client):
    return LivePage(client, imported(client, SC, "2x Marine"))


@pytest.fixture
def wardens(client):
    page = LivePage(client, client.post(f"/games/{load_game(FILES).slug}/start/", {"start": "wardens"}).url)
    page.tap("add warden-squad")
    page.look(open=stored(page.path).choices["selections"][-1]["line"])
    return page


@pytest.mark.parametrize("part", ["lines", "offers"])
@pytest.mark.parametrize(("typed", "after"), [("7", 7), ("1", 1), ("%EF%BC%95", 5), ("900", 900), ("0", 0)])
def test_a_number_is_one_edit_and_one_undo(marines, part, typed, after):
    assert marines.tap(f"{field(marines, part, 'Number of Marine')} {typed}").status_code == 200
    assert counts(marines) == [("Marine", after)] * bool(after)
    assert marines.state() == LivePage(marines.client, marines.path).state()
    marines.tap("undo")
    assert counts(marines) == [("Marine", 2)]


def test_a_retry_does_not_take_back_a_later_tap(marines):
    marines.count("Number of Marine", 5)
    retry = marines.last_request
    marines.tap("fewer 1")
    assert marines.send(*retry).status_code == 200 and counts(marines) == [("Marine", 4)]


@pytest.mark.parametrize(
    ("elsewhere", "typed", "status", "after"),
    [("more 1", 6, 200, 6), ("more 1", 3, 200, 3), ("fewer 1", 4, 200, 4), ("more 1", 1, 409, 3)],
)
def test_a_number_takes_away_nothing_that_was_not_seen(marines, elsewhere, typed, status, after):
    LivePage(marines.client, marines.path).tap(elsewhere)
    answer = marines.count("Number of Marine", typed)
    assert (answer.status_code, counts(marines)) == (status, [("Marine", after)])
    if status == 409:
        assert "Marine went up to 3 meanwhile" in answer.json()["detail"]
        marines.count("Number of Marine", typed)
        assert counts(marines) == [("Marine", typed)]


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        *((text, "is not a count") for text in ("ten", "-1", "2.5", "1 0", "1e3", "3\ncopies 1 2 9")),
        ("1001", "from 0 to 1000"),
        ("9" * 5000, "far more than a roster can hold"),
    ],
    ids=lambda value: value[:12],
)
def test_a_bad_number_is_refused_and_changes_nothing(marines, typed, said):
    answer = marines.count("Number of Marine", typed)
    assert (answer.status_code, counts(marines)) == (400, [("Marine", 2)])
    assert said in answer.json()["detail"] and len(answer.json()["detail"]) < 100


@pytest.mark.parametrize("value", ["copies", "copies 1", "copies x 1 2", "amount 1 2 3", "have 1 2", "figures 1 x 2"])
def test_a_mangled_value_is_refused(marines, value):
    assert marines.tap(value).status_code == 400


def test_without_the_script_each_changed_field_counts(client):
    path = imported(client, SC, "2x Marine", "Ghost")
    page = html.fromstring(client.get(path).text)
    fields = {each.name: each.value for each in page.xpath("//input[@form='numbers']")}
    version = stored(path).version
    answer = client.post(f"{path}edit/", {**fields, "copies 1 2": " 4 ", "copies 2 1": "2", "do": "numbers"})
    assert [unit.count for unit in force_at(path).units] == [4, 2]
    assert answer.url.endswith("#line-1") and stored(path).version == version + 1
    client.post(f"{path}edit/", {**fields, "do": "numbers"})
    assert stored(path).version == version + 1


def test_an_authored_squad_and_its_options_take_numbers():
    content = fen_raiders()
    for option in content["option"]:
        option["most_count"] = None
    ruleset = compiled(content)
    draft = RosterDraft(ruleset, choose(ruleset, "Punters"), 1)

    def after(value):
        edit_for(value)(draft)
        return draft.rules.evaluate(draft.choices).units[0].loadout

    assert after("figures 1 1 4") == "4 figures"
    assert after("amount 1 kit-spear 0 3") == "4 figures, 3× Spear"
    with pytest.raises(Conflict):
        after("amount 1 kit-spear 0 2")
    assert after("amount 1 kit-spear 0 5") == "4 figures, 5× Spear"
    assert after("amount 1 kit-spear.0 5 0") == "4 figures"
    with pytest.raises(InputError, match="from 1 to 1000"):
        after("figures 1 4 0")


def test_a_community_option_takes_a_number(wardens):
    other = LivePage(wardens.client, wardens.path, **wardens.query)
    wardens.count("Number of Warden", 9)
    assert force_at(wardens.path).total == 170
    assert other.count("Number of Warden", 5).status_code == 409
    assert "at most 1,000 models" in wardens.count("Number of Warden", 5000).json()["detail"]
    wardens.count("Number of Warden", 0)
    wardens.count("Number of Warden", 6)
    assert force_at(wardens.path).models == 7


def test_squads_that_stand_apart_are_added_a_line_each_and_not_without_end(wardens):
    offer = field(wardens, "offers", "Number of Warden Squad")
    assert "at most 30 at a time" in wardens.tap(f"{offer} 500").json()["detail"]
    wardens.tap(f"{offer} 3")
    assert counts(wardens) == [("Warden Squad", 1)] * 3


def test_an_authored_squad_offers_its_sizes_priced_with_its_gear():
    ruleset = compiled()
    draft = RosterDraft(ruleset, choose(ruleset, "Punters: Spear"), 1)
    sizes = draft.rules.look(draft.choices).open_unit(1).sizes
    assert [(size.models, size.cost) for size in sizes] == [(count, 28 * count) for count in range(1, 6)]
    edit_for("figures 1 any 3")(draft)
    assert draft.rules.evaluate(draft.choices).total == 84
