"""Pairing a round for 256 players, while another connection keeps asking for the lock that a result needs."""

import json
import sqlite3
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from functools import partial

import psycopg

from scripts.benchmarks.measuring import DATABASES, check, timed
from scripts.local_site import Player, Site, running_site

_TRIES, _MOST_MS, _MOST_LOCKED_MS = 3, 5000, 500


@contextmanager
def _locker(site: Site) -> Iterator[Callable[[], object]]:
    """Gives a function that takes the lock, and lets it go."""
    if url := site.environment["DATABASE_URL"]:
        with psycopg.connect(url, autocommit=True) as server:
            yield lambda: server.execute("SELECT id FROM battles_competition FOR NO KEY UPDATE")
    else:
        with closing(sqlite3.connect(f"{site.environment['ARMYBUILDER_HOME']}/armybuilder.sqlite3", 30)) as file:
            yield lambda: file.executescript("BEGIN IMMEDIATE; ROLLBACK")


def _longest_wait(site: Site, stop: threading.Event) -> float:
    waits = [0.0]
    with _locker(site) as take_the_lock:
        while not stop.wait(0.005):
            waits.append(timed(take_the_lock))
    return max(waits)


def _pair_and_take_back(site: Site, organiser: Player, path: str, number: str, system: str) -> tuple[float, float]:
    stop = threading.Event()
    with ThreadPoolExecutor(1) as thread:
        wait = thread.submit(_longest_wait, site, stop)
        try:
            took = timed(partial(organiser.post, f"{path}rounds/pair/", "text/html", number=number, system=system))
        finally:
            stop.set()
    assert organiser.get(organiser.location).count(b'class="battle"') == 128
    organiser.post(f"{path}rounds/{number}/take-back/", "text/html")
    assert organiser.location == f"{path}rounds/"
    return took, wait.result()


def run() -> None:
    for database in DATABASES:
        with running_site(database) as site:
            made, organiser = json.loads(site.python("-m", "scripts.benchmarks.tournaments")), Player(site)
            organiser.cookies["sessionid"] = made["session"]
            for event in made["events"]:
                times, waits = zip(*(_pair_and_take_back(site, organiser, **event) for _ in range(_TRIES)), strict=True)
                what = f"{database}, {event['system']}, round {event['number']}"
                check(f"{what}, pairing", f"{max(times):.0f} ms (at most {_MOST_MS})", max(times) <= _MOST_MS)
                locked = f"{max(waits):.0f} ms (at most {_MOST_LOCKED_MS})"
                check(f"{what}, longest wait for the lock", locked, max(waits) <= _MOST_LOCKED_MS)
