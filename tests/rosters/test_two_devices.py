"""Any mix of taps, typing, undos, retries and revision moves, from two devices whose pages go stale."""

import copy
from itertools import count

import pytest
from django.db import transaction
from django.test import Client
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, precondition, rule, run_state_machine_as_test

from catalog.content.importer import import_content
from catalog.models import Game
from catalog.rules.choices import choices_from_json
from tests.helpers import force_at, imported, stored
from tests.rosters.live_page import LivePage
from tests.sixth_game import SIXTH, add, sixth_game

devices, places = st.sampled_from([0, 1]), st.integers(0, 999)


def editions():
    """The game with a second faction and a roster-wide discount; then repriced; then without a unit and an option."""
    first = sixth_game()
    add(first, "faction", "Fen", colour="#117744")
    add(first, "unit", "Eel", faction="fen", cost="3")
    add(first, "effect", key="bulk", ability="rally", value="-1", whole_roster=True)
    repriced, lacking = copy.deepcopy(first), copy.deepcopy(first)
    next(unit for unit in repriced["unit"] if unit["key"] == "wagon")["cost"] = "8"
    lacking["unit"] = [unit for unit in lacking["unit"] if unit["key"] != "mob"]
    lacking["option"] = [option for option in lacking["option"] if option["key"] != "boots"]
    lacking["effect"] = [effect for effect in lacking["effect"] if effect["key"] != "boots"]
    return first, repriced, lacking


class TwoDevices(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.savepoint = transaction.savepoint()
        phone, desk = Client(), Client()
        self.path = imported(phone, SIXTH, "Squad: Sergeant [Boots], Guard, Guard [Rifle]", "Mob")
        desk.cookies.load({"guest": phone.cookies["guest"].value})
        self.pages = [LivePage(client, self.path, open=1) for client in (phone, desk)]
        self.texts = (f"text {number}." for number in count())

    def teardown(self):
        transaction.savepoint_rollback(self.savepoint)

    def choices(self):
        return choices_from_json(stored(self.path).choices)

    def is_as_a_reload(self, page):
        assert page.state() == LivePage(page.client, self.path, **page.query).state()

    def tap_one_of(self, page, values, place):
        if not values:
            return
        before, version = self.choices(), stored(self.path).version
        response = page.tap(values[place % len(values)])
        self.is_as_a_reload(page)
        assert response.status_code == 200 or (self.choices(), stored(self.path).version) == (before, version)

    @rule(device=devices, place=places, verbs=st.sampled_from(["add", "option", ("more", "fewer", "take"), ""]))
    def tap(self, device, place, verbs):
        page = self.pages[device]
        self.tap_one_of(page, [value for value in page.buttons() if value.startswith(verbs)], place)

    @rule(device=devices, place=places)
    def tap_and_undo(self, device, place):
        page = self.pages[device]
        page.look()
        before, version = stored(self.path).choices, stored(self.path).version
        self.tap_one_of(page, [value for value in page.buttons() if value != "undo"], place)
        if stored(self.path).version != version:
            assert page.tap("undo").status_code == 200
            self.is_as_a_reload(page)
        assert stored(self.path).choices == before

    @rule(device=devices)
    def undo(self, device):
        self.tap_one_of(self.pages[device], ["undo"], 0)

    @rule(device=devices, place=places)
    def lose_an_answer_and_retry(self, device, place):
        page = self.pages[device]
        self.tap_one_of(page, page.buttons(), place)
        once = stored(self.path)
        if once.recent_taps[-1:] == [page.last_request[1]["tap"]]:
            assert page.send(*page.last_request).status_code == 200
            assert (stored(self.path).choices, stored(self.path).version) == (once.choices, once.version)
            self.is_as_a_reload(page)

    @rule(device=devices)
    def type_notes(self, device):
        page, before, text = self.pages[device], self.choices(), next(self.texts)
        had_seen = page.page.get_element_by_id("id_notes").value.strip() == before.notes
        page.type("details", notes=text)
        after = self.choices()
        kept = {after.notes, *(rival.text for rival in after.rivals)}
        assert {text, *(rival.text for rival in before.rivals)} <= kept
        assert had_seen or before.notes in kept
        self.is_as_a_reload(page)

    @rule(device=devices, faction=st.sampled_from(["watch", "fen"]))
    def change_faction(self, device, faction):
        self.pages[device].type("details", faction=faction)
        self.is_as_a_reload(self.pages[device])

    @rule(device=devices, line=st.integers(1, 4))
    def open_a_line(self, device, line):
        self.pages[device].look(open=line)
        self.is_as_a_reload(self.pages[device])

    @rule(edition=st.sampled_from(editions()))
    def publish(self, edition):
        import_content(edition)

    def is_behind(self):
        return stored(self.path).revision_id != Game.objects.get(slug=SIXTH).current_id

    def move_to(self, device, number):
        self.pages[device].client.post(f"{self.path}revisions/{number}/")
        assert stored(self.path).revision.number == number

    @precondition(is_behind)
    @rule(device=devices)
    def accept_the_update(self, device):
        self.move_to(device, Game.objects.get(slug=SIXTH).current.number)

    @precondition(is_behind)
    @rule(device=devices, place=places)
    def update_tap_and_go_back(self, device, place):
        """A step there and back under the other revision leaves the roster as it was."""
        page, before, number = self.pages[device], force_at(self.path), stored(self.path).revision.number
        self.accept_the_update(device)
        page.look(open=1)
        if steps := [value for value in page.buttons() if value.startswith("option 1 guard.") and "/" not in value]:
            step = steps[place % len(steps)].rpartition(" ")[0]
            assert [page.tap(f"{step} {change}").status_code for change in (1, -1)] == [200, 200]
        self.move_to(device, number)
        assert force_at(self.path) == before


@pytest.mark.database_free
def test_the_live_page_is_a_fresh_one_and_going_back_loses_nothing(db):
    import_content(editions()[0])
    run_state_machine_as_test(TwoDevices, settings=settings(max_examples=4, stateful_step_count=25))
