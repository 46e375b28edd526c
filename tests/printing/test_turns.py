"""Prints take turns at being planned, and give way to the process's other work."""

import threading
import time

import pytest

from armybuilder.printing import turns
from armybuilder.printing.turns import Turns

pytestmark = pytest.mark.database_free


def work_a_while():
    until = time.thread_time() + 0.05
    while time.thread_time() < until:
        pass


def test_others_work_during_a_turn_makes_the_next_one_wait():
    planning, other = Turns(), threading.Thread(target=work_a_while)
    with planning.turn():
        other.start()
        other.join()
        ended = time.monotonic()
    with planning.turn():
        assert time.monotonic() >= ended + 0.5


def test_a_turns_own_work_makes_nobody_wait(monkeypatch):
    monkeypatch.setattr(time, "process_time", time.thread_time)  # as if earlier tests had left no thread
    planning = Turns()
    with planning.turn():
        work_a_while()
    assert planning.paused_until < time.monotonic() + 0.25


def test_a_vast_print_holds_up_no_other(monkeypatch):
    monkeypatch.setattr(turns, "_LONGEST_WAIT_SECONDS", 0.01)
    planning, planned = Turns(), []
    with planning.turn(), planning.turn():
        planned.append("the second")
    assert planned == ["the second"]


def test_a_refused_print_gives_up_its_turn(monkeypatch):
    monkeypatch.setattr(turns, "_LONGEST_WAIT_SECONDS", 600)
    planning = Turns()
    with pytest.raises(ValueError, match="refused"), planning.turn():
        raise ValueError("refused")

    def plan():
        with planning.turn():
            pass

    following = threading.Thread(target=plan, daemon=True)
    following.start()
    following.join(30)
    assert not following.is_alive()
