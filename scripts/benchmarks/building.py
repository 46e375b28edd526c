"""An edit against a bare Django view, a large roster against a small one, and spending what is left."""

from collections.abc import Callable
from itertools import cycle, islice

from scripts.benchmarks.measuring import DATABASES, GAME, check, medians, ratio, timed
from scripts.local_site import Player, running_site

KINDS = ("SCV", "Marine", "Marauder", "Reaper", "Ghost", "Hellion", "Thor", "Viking", "Medivac", "Raven")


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
            ratio(f"{database}, add to 20 units / bare view", took["small"], took["bare"], 4)
            ratio(f"{database}, add to 200 units / add to 20", took["large"], took["small"], 10)
            _filling(database, player)


def _filling(database: str, player: Player) -> None:
    rosters = [
        player.roster(GAME, f"Limit: {limit}", unit) for limit in (1000, 3000) for unit in ("Marine", "Probe", "Larva")
    ]
    slowest = max(timed(lambda path=path: player.get(f"{path}fill/")) for path in rosters)
    check(f"{database}, slowest fill at 1,000 and 3,000 points", f"{slowest:.0f} ms (under 1,000)", slowest < 1000)
