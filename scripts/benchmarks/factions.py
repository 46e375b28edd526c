"""Thirty guests on thirty factions of three large games, against thirty on one, and the memory that they take."""

import html
import random
import re
import statistics
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import quote

from scripts.benchmarks import community
from scripts.benchmarks.measuring import check, ratio, timed
from scripts.local_site import Player, Site, running_site

_DATA = community.GAME.parent.parent
# Each game's zip, and how many of its largest factions are played.
_GAMES = {"games/wh40k-10e.zip": 13, "games/age-of-sigmar-4th.zip": 13, "more-games/the-old-world-part.zip": 4}
_TAPS, _MOST_LINES = 2100, 12
_MOST_PAUSE_MS, _MOST_MEGABYTES = 500, 450
_SMALL_BOUND, _WORKING_ROOM = 40, 100
Faction = tuple[str, str]


class Guest:
    """Adds units at random, and removes the oldest once there are a dozen."""

    def __init__(self, site: Site, faction: Faction, seed: int) -> None:
        self.player, self.random = Player(site), random.Random(seed)
        self.player.post(f"/games/{faction[0]}/start/", "text/html", start=quote(faction[1]))
        self.path = self.player.location
        page = self.player.get(self.path).decode()
        self.keys = [html.unescape(key) for key in re.findall(r'value="add ([^"]+)"', page)]
        self.added: list[str] = []

    def tap(self) -> float:
        if len(self.added) < _MOST_LINES:
            self.added.append(self.random.choice(self.keys))
            value = f"add {self.added[-1]}"
        else:
            value = f"take {self.added.pop(0)}"
        return timed(lambda: self.player.tap(self.path, value))


def _load(site: Site, name: str) -> list[Faction]:
    """The game's factions, largest first."""
    slug = Path(name).stem
    site.python("manage.py", "import_catalogues", str((_DATA / name).resolve()), "--slug", slug)
    return [(slug, key) for key in Player(site).get(f"/factions-by-size/{slug}/").decode().split()]


def _mean_tap(site: Site, factions: list[Faction]) -> float:
    guests = [Guest(site, faction, seed) for seed, faction in enumerate(factions)]
    return statistics.mean(guests[turn % len(guests)].tap() for turn in range(_TAPS))


@contextmanager
def _watching_for_pauses(site: Site) -> Iterator[list[float]]:
    """How long each of a bystander's requests took."""
    waits, is_over, bystander = list[float](), threading.Event(), Player(site)

    def watch() -> None:
        while not is_over.wait(0.1):
            waits.append(timed(lambda: bystander.get("/static/site/icon.svg")))

    watcher = threading.Thread(target=watch)
    watcher.start()
    try:
        yield waits
    finally:
        is_over.set()
        watcher.join()


def _restart(site: Site, **environment: str) -> None:
    site.kill()
    site.environment.update(environment)
    site.start()


def run() -> None:
    if absent := [name for name in _GAMES if not (_DATA / name).exists()]:
        check("thirty factions", f"skipped, since {_DATA / absent[0]} is absent", None)
        return
    with running_site() as site:
        games = [_load(site, name) for name in _GAMES]
        played = [factions[:count] for factions, count in zip(games, _GAMES.values(), strict=True)]
        thirty = [faction for factions in played for faction in factions]
        # Games differ in what a tap costs, so each has its middle faction played alone, and counts by its share.
        with _watching_for_pauses(site):
            alone = [_mean_tap(site, [factions[len(factions) // 2]] * len(thirty)) for factions in played]
        _restart(site)
        with _watching_for_pauses(site) as waits:
            mixed = _mean_tap(site, thirty)
        ratio("mean tap, thirty factions / one", mixed, statistics.fmean(alone, list(map(len, played))), 2)
        check("longest pause", f"{max(waits):.0f} ms (at most {_MOST_PAUSE_MS})", max(waits) <= _MOST_PAUSE_MS)
        forced = timed(lambda: Player(site).post("/collect/"))
        check("a full collection, forced", f"{forced:.0f} ms (at most {_MOST_PAUSE_MS})", forced <= _MOST_PAUSE_MS)
        peak = site.peak_megabytes()
        check("the process at its largest", f"{peak:.0f} MB (under {_MOST_MEGABYTES})", peak < _MOST_MEGABYTES)
        _bound(site, [faction for factions in games for faction in factions])


def _bound(site: Site, factions: list[Faction]) -> None:
    _restart(site, ARMYBUILDER_GAME_DATA_MB=str(_SMALL_BOUND))
    before, most = site.peak_megabytes(), _SMALL_BOUND + _WORKING_ROOM
    for faction in factions:
        Guest(site, faction, 0)
    added = site.peak_megabytes() - before
    what = f"{len(factions)} factions opened in turn, with {_SMALL_BOUND} MB allowed"
    check(what, f"add {added:.0f} MB (under {most})", added < most)
