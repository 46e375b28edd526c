"""A site with 100,000 rosters and a 2,000-unit game, beside a fresh one."""

from collections.abc import Callable

from scripts.benchmarks.building import adding, named_units
from scripts.benchmarks.measuring import DATABASES, GAME, medians, ratio, timed
from scripts.local_site import Player, Site, running_site


def _cases(site: Site, game: str, label: str) -> dict[str, Callable[[], float]]:
    player = Player(site)
    path = [player.roster(game, *named_units(20)) for _ in range(10)][-1]
    return {
        f"{label} edit": adding(player, path),
        f"{label} My rosters": lambda: timed(lambda: player.get("/rosters/")),
        f"{label} builder page": lambda: timed(lambda: player.get(path)),
        f"{label} search": lambda: timed(lambda: player.get(f"{path}?q=flyer&sort=dear", "application/json")),
    }


def run() -> None:
    for database in DATABASES:
        with running_site(database) as fresh, running_site(database) as full:
            full.python("-m", "scripts.benchmarks.crowd")
            took = medians(
                60, {**_cases(fresh, GAME, "fresh"), **_cases(full, GAME, "full"), **_cases(full, "large", "large")}
            )
        for case in ("My rosters", "edit"):
            ratio(f"{database}, {case}, full / fresh", took[f"full {case}"], took[f"fresh {case}"], 1.5)
        for case in ("edit", "builder page", "search"):
            ratio(f"{database}, {case}, 2,000 units / 39", took[f"large {case}"], took[f"full {case}"])
