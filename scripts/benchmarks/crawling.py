"""A crawler with no cookies on a site with three large community games: what it prints, and the memory that it takes.

The site's rate limits are lifted, so that it gets as far as a patient one would.
"""

import http.client
import os
import time
from collections import Counter
from pathlib import Path

import pikepdf

from scripts.benchmarks.measuring import check
from scripts.benchmarks.site_memory import megabytes
from scripts.crawler import crawl
from scripts.local_site import Site, running_site

_DATA = Path(os.environ.get("REAL_ROSTERS", "../shared/battlescribe"))
GAMES = [_DATA / name for name in ("games/wh40k-10e.zip", "games/age-of-sigmar-4th.zip", "games/kingsofwar.zip")]
_UNITS_A_FACTION = 2  # of thousands in all, which would take an hour
_MOST_REQUESTS, _MOST_SECONDS = 5000, 900
_MOST_MEGABYTES = 450
_WIDEST_CARD_PT = 200  # a unit's picture is one poker card with its bleed, and a deck comes on paper


def _fetch(site: Site, path: str, statuses: Counter[int]) -> str:
    connection = http.client.HTTPConnection("127.0.0.1", site.port, timeout=130)
    try:
        connection.request("GET", path)
        response = connection.getresponse()
        statuses[response.status] += 1
        body = response.read()
        return body.decode() if response.getheader("Content-Type", "").startswith("text/html") else ""
    finally:
        connection.close()


def _crawl(site: Site) -> tuple[Counter[int], bool]:
    """The answers' statuses, and whether it came to the end of the links."""
    statuses, units = Counter[int](), Counter[str]()

    def follows(path: str) -> bool:
        faction, _, unit = path.partition("/units/")
        if "/factions/" in faction and unit.endswith("/"):
            units[faction] += 1
            return units[faction] <= _UNITS_A_FACTION
        return True

    end = time.monotonic() + _MOST_SECONDS
    for _ in crawl(lambda path: _fetch(site, path, statuses), follows):
        if statuses.total() >= _MOST_REQUESTS or time.monotonic() > end:
            return statuses, False
    return statuses, True


def _is_on_paper(path: Path) -> bool:
    with pikepdf.open(path) as pdf:
        return float(pdf.pages[0].mediabox[2]) > _WIDEST_CARD_PT


def run() -> None:
    if absent := [game for game in GAMES if not game.exists()]:
        check("a crawler", f"skipped, since {absent[0]} is absent", None)
        return
    with running_site() as site:
        for game in GAMES:
            site.python("manage.py", "import_catalogues", str(game.resolve()))
        assert site.process
        before = megabytes(site.process.pid)
        statuses, is_complete = _crawl(site)
        most = megabytes(site.process.pid, "VmHWM")
        prints = list(Path(site.environment["ARMYBUILDER_HOME"], "print-cache").glob("*.pdf"))
        decks = sum(map(_is_on_paper, prints))
    faults = sum(count for status, count in statuses.items() if status >= 500)
    figure = f"{statuses.total()} requests, {faults} faults, " + ("every link" if is_complete else "stopped early")
    check("a crawler", figure, is_complete and not faults)
    check("what it printed", f"{decks} decks, and {len(prints) - decks} single cards", not decks)
    check("the web process", f"from {before:.0f} to {most:.0f} MB (under {_MOST_MEGABYTES})", most < _MOST_MEGABYTES)
