"""A player's own count of a line's models and wounds."""

import json

import pytest

from armybuilder.exchange.json_list import full_report
from armybuilder.exchange.lists import read_list
from catalog.rules.errors import InputError
from tests.community.barrow_kings import Barrow, counts, files
from tests.community.loading import load_game
from tests.helpers import codes, force_at, form_values, stored, words
from tests.rosters.live_page import LivePage

pytestmark = [pytest.mark.django_db, pytest.mark.database_free]
GUARD, SET_ASIDE = "Barrow Guard", "correction-set-aside"
HEAD = "Game: lantern-war\nFaction: Barrow Kings\n\n"


@pytest.fixture
def page(client):
    return Barrow(client, "king", "barrow-guard", "chariot")


def resize(page, step):
    page.open(GUARD)
    own = (each for each in page.buttons() if each.startswith(f"option {page.line(GUARD)} "))
    page.tap(next(each for each in own if each.endswith(f" {step}")))


def test_a_correction_changes_the_count_and_no_price_or_finding(page):
    before = page.force
    page.open(GUARD)
    assert "5 models, 5 wounds" in page.words("lines")
    assert page.correct(GUARD, models="3", wounds="2").status_code == 200
    assert "3 models, 6 wounds" in page.words("lines") and "Corrected to 3 models" in page.words("lines")
    assert (page.force.total, page.force.findings) == (before.total, before.findings)
    reported = next(unit for unit in full_report(page.force, ())["units"] if unit["name"] == GUARD)
    assert (reported["models"], reported["wounds"]) == (3, 6)


def test_it_is_cleared_by_a_blank_the_usual_number_or_the_button_and_undone(page):
    for typed in ("", "5"):
        page.correct(GUARD, models="3")
        page.correct(GUARD, models=typed)
        assert "changes" not in json.dumps(stored(page.path).choices)
    page.correct(GUARD, models="3", wounds="2")
    page.do("uncorrect", GUARD)
    assert counts(page.force) == []
    page.tap("undo")
    assert counts(page.force) == [(GUARD, 3, 2)]


def test_resizing_sets_corrected_models_aside_with_a_warning_and_keeps_the_wounds(page):
    page.correct(GUARD, models="3", wounds="2")
    resize(page, 1)
    assert counts(page.force) == [(GUARD, 6, 2)]
    warning = page.force.findings[-1]
    assert (warning.code, warning.severity, warning.line) == (SET_ASIDE, "warning", page.line(GUARD))
    assert "since you corrected its models to 3, so we count 6 models" in page.words("status")
    resize(page, -1)
    assert counts(page.force) == [(GUARD, 3, 2)] and SET_ASIDE not in codes(page.force)


@pytest.mark.parametrize(("wounds", "is_set_aside"), [(5, True), (6, False)])
def test_an_update_keeps_a_correction_until_it_changes_that_count(page, client, wounds, is_set_aside):
    page.correct(GUARD, models="3")
    page.correct("King", wounds="6")
    load_game(files(king_wounds=wounds))
    client.post(f"{page.path}revisions/2/")
    assert (page.force.revision, counts(page.force)) == ("2", [(GUARD, 3, 0)])
    assert (SET_ASIDE in codes(page.force)) is is_set_aside


def test_two_devices_merge_unless_they_change_the_same_count(page, client):
    form = f"count-form-{page.line(GUARD)}"
    second, third = (LivePage(client, page.path, open=page.line(GUARD)) for _ in range(2))
    page.correct(GUARD, models="3")
    assert second.type(form, wounds="2").status_code == 200
    answer = third.type(form, models="4")
    assert answer.status_code == 409 and "another device" in answer.json()["detail"]
    assert counts(page.force) == [(GUARD, 3, 2)]
    page.do("remove", GUARD)
    assert "already removed" in second.type(form, wounds="3").json()["detail"]


@pytest.mark.parametrize("typed", ["0", "-1", "1001", "two", "2.5", "9" * 5000])
def test_what_is_no_count_is_refused(page, typed):
    answer = page.correct(GUARD, models=typed)
    assert answer.status_code == 400 and "Models: Give a whole number from 1 to 1000" in answer.json()["detail"]
    assert counts(page.force) == []


def test_corrections_never_take_a_roster_past_its_most_models(page):
    assert "at most 1000 models" in page.correct(GUARD, models="999").json()["detail"]
    page.correct(GUARD, models="600")
    page.do("more", GUARD)
    assert page.force.models == 12 and SET_ASIDE in codes(page.force)


def test_it_works_without_the_script(page, client):
    line = page.line(GUARD)
    values = form_values(client.get(f"{page.path}?open={line}"), "models")
    address = f"{page.path}lines/{line}/counts/"
    assert "whole number" in words(client.post(address, {**values, "models": "x"}))
    assert client.post(address, {**values, "models": "4"}).status_code == 302
    assert counts(page.force) == [(GUARD, 4, 0)]


def test_a_new_unit_does_not_join_a_corrected_line_but_a_duplicate_has_the_correction(page):
    page.correct("Chariot", models="2")
    page.tap("add chariot")
    page.do("duplicate", "Chariot")
    assert [(unit.count, unit.figures) for unit in page.units("Chariot")] == [(1, 2), (1, 2), (1, 1)]


def test_it_survives_a_copy_text_and_json(page, client):
    page.correct(GUARD, models="3", wounds="2")
    forces = [read_list(client.get(f"{page.path}list.{ending}").content).force for ending in ("txt", "json")]
    forces.append(force_at(client.post(f"{page.path}copy/").url))
    assert list(map(counts, forces)) == [[(GUARD, 3, 2)]] * 3
    assert "A .rosz cannot hold corrected counts" in words(client.get(f"{page.path}share/"))


@pytest.mark.parametrize(
    ("line", "cause"),
    [("models: 3", "5 instead of 10"), ("wounds: 1000 instead of 1", "1 to 999"), ("models: 3 instead of x", "usual")],
)
def test_a_typed_correction_that_cannot_be_read_is_named(page, line, cause):
    with pytest.raises(InputError, match=f"Line 5: .*({cause})"):
        read_list(f"{HEAD}Chariot\nCorrected {line}")


@pytest.mark.parametrize("changes", [[1], {"price": {}}, {"models": 3}, {"models": {"value": 0, "usual": 1}}])
def test_a_malformed_correction_in_json_is_named(page, client, changes):
    data = client.get(f"{page.path}list.json").json()
    data["units"][0]["changes"] = changes
    with pytest.raises(InputError, match="Unit 1: "):
        read_list(json.dumps(data))


def test_json_may_write_its_whole_numbers_with_a_point(page, client):
    data = client.get(f"{page.path}list.json").json()
    data["units"][-1]["changes"] = {"models": {"value": 2.0, "usual": 1.0}}
    assert counts(read_list(json.dumps(data)).force) == [("Chariot", 2, 0)]
