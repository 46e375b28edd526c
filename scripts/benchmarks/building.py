"""An edit against a bare Django view, larger rosters against a small one, and spending what is left."""

import gzip
import html
import json
import re
from collections.abc import Callable
from itertools import cycle, islice

from scripts.benchmarks import community
from scripts.benchmarks.measuring import DATABASES, GAME, check, medians, ratio, timed
from scripts.local_site import Player, Site, running_site

KINDS = ("SCV", "Marine", "Marauder", "Reaper", "Ghost", "Hellion", "Thor", "Viking", "Medivac", "Raven")
_POINTS, _NEAR_ENOUGH, _DEAREST, _MOST_KILOBYTES = 2000, 50, 250, 15


def named_units(count: int) -> list[str]:
    """Each on a line of its own, which is the slow case."""
    return [f'{kind} "Number {n}"' for n, kind in enumerate(islice(cycle(KINDS), count))]


def adding(player: Player, path: str, key: str = "banshee") -> Callable[[], float]:
    def case() -> float:
        took = timed(lambda: player.tap(path, f"add {key}"))
        player.tap(path, f"take {key}")
        return took

    return case


def run() -> None:
    for database in DATABASES:
        with running_site(database) as site:
            player = Player(site)
            small, large = (player.roster(GAME, *named_units(count)) for count in (20, 200))
            cases = {"small": adding(player, small), "large": adding(player, large)}
            took = medians(150, {**cases, "bare": lambda player=player: timed(lambda: player.post("/bare/"))})
            ratio(f"{database}, add to 20 units / bare view", took["small"], took["bare"], 2.5)
            ratio(f"{database}, add to 200 units / add to 20", took["large"], took["small"], 10)
            _filling(database, player)
            _community(database, site, player, cases["small"])


def _filling(database: str, player: Player) -> None:
    rosters = [
        player.roster(GAME, f"Limit: {limit}", unit) for limit in (1000, 3000) for unit in ("Marine", "Probe", "Larva")
    ]
    slowest = max(timed(lambda path=path: player.get(f"{path}fill/")) for path in rosters)
    check(f"{database}, slowest fill at 1,000 and 3,000 points", f"{slowest:.0f} ms (under 1,000)", slowest < 1000)


def _community(database: str, site: Site, player: Player, small: Callable[[], float]) -> None:
    what = f"{database}, add to {_POINTS:,} points of a community game"
    if not community.GAME.exists():
        check(what, f"skipped, since {community.GAME} is absent", None)
        return
    site.python("manage.py", "import_catalogues", str(community.GAME.resolve()))
    game, faction = community.largest_faction()
    path = player.roster(game, f"Faction: {faction}", f"Limit: {_POINTS}")
    key = _fill_with_units(player, path)
    took = medians(60, {"small": small, "community": adding(player, path, key)})
    ratio(f"{what} / add to 20 units", took["community"], took["small"], 2.5)
    kilobytes = len(gzip.compress(player.post(f"{path}edit/", do=f"add {key}"))) / 1000
    check(
        f"{what}, the answer", f"{kilobytes:.1f} kB compressed (under {_MOST_KILOBYTES})", kilobytes < _MOST_KILOBYTES
    )


def _fill_with_units(player: Player, path: str) -> str:
    """With units of ordinary price from all through the list, one of each. Returns the key of the last."""
    keys = [html.unescape(key) for key in re.findall(r'value="add ([^"]+)"', player.get(path).decode())]
    left = _POINTS
    for key in (*keys[::7], *keys[3::7]):
        now = json.loads(player.post(f"{path}edit/", do=f"add {key}"))["left"]
        if now < 0 or not 0 < left - now <= _DEAREST:
            player.tap(path, f"take {key}")
        elif (left := now) <= _NEAR_ENOUGH:
            return key
    raise RuntimeError(f"The roster is still {left} points short.")
