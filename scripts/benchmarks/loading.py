"""Fifty players tapping once a second for a minute, first alone, then while four more print without pause."""

import http.client
import statistics
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field

from scripts.benchmarks.building import KINDS, named_units
from scripts.benchmarks.measuring import DATABASES, GAME, check, ratio, timed
from scripts.local_site import Player, Refused, Site, running_site

PLAYERS, PRINTERS, SECONDS = 50, 4, 60
WARM_UP_SECONDS = 10
_FAILURES = (Refused, OSError, http.client.HTTPException)


@dataclass
class Tally:
    edits: list[float] = field(default_factory=list)
    packs: list[float] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)
    lost: list[int] = field(default_factory=list)


def _edit(player: Player, path: str, start: float, seconds: int, tally: Tally) -> None:
    for second in range(seconds):
        time.sleep(max(0, start + second - time.monotonic()))
        try:
            value = f"add {KINDS[second % len(KINDS)].lower()}"
            tally.edits.append(timed(lambda value=value: player.tap(path, value)))
        except _FAILURES as error:
            tally.errors.append(repr(error))
    tally.lost.append(seconds - player.models(path))


def _print(player: Player, number: int, end: float, tally: Tally) -> None:
    while time.monotonic() < end:
        try:
            path = player.roster(GAME, f"Name: Pack {number} at {time.monotonic()}", *named_units(6))
            tally.packs.append(timed(lambda path=path: player.get(f"{path}print/download.pdf?kind=pack")))
        except _FAILURES as error:
            tally.errors.append(repr(error))


def _play(site: Site, printers: int, seconds: int) -> Tally:
    players, tally = [Player(site) for _ in range(PLAYERS)], Tally()
    paths, start = [player.roster(GAME) for player in players], time.monotonic() + 1
    with ThreadPoolExecutor(PLAYERS + PRINTERS) as threads:
        jobs = [
            threads.submit(_edit, players[n], paths[n], start + n / PLAYERS, seconds, tally) for n in range(PLAYERS)
        ]
        jobs += [threads.submit(_print, Player(site), n, start + seconds, tally) for n in range(printers)]
        for job in jobs:
            job.result()
    return tally


def run() -> None:
    for database in DATABASES:
        with running_site(database) as site:
            # A cold start in the quiet minute would flatter the ratio.
            _play(site, 0, WARM_UP_SECONDS)
            quiet, busy = _play(site, 0, SECONDS), _play(site, PRINTERS, SECONDS)
        errors, lost = quiet.errors + busy.errors, sum(map(abs, quiet.lost + busy.lost))
        done = f"{len(quiet.edits + busy.edits)} edits and {len(busy.packs)} packs"
        check(f"{database}, {done}", f"{len(errors)} errors, {lost} lost {errors[:3] or ''}", not errors and not lost)
        slow = [statistics.quantiles(tally.edits, n=20)[-1] for tally in (busy, quiet)]
        ratio(f"{database}, 95th percentile of an edit, printing / not", slow[0], slow[1], 3)
