"""Our cards against one plain HTML sheet of the same cards, in WeasyPrint and in Chromium."""

import json
import os
import random
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from io import BytesIO
from itertools import count
from pathlib import Path
from urllib.parse import urlencode
from uuid import uuid4

import pikepdf
from playwright.sync_api import sync_playwright

from scripts.benchmarks import community
from scripts.benchmarks.measuring import GAME, check, medians, ratio, timed
from scripts.local_site import ROOT, Player, Site, running_site
from tests.chromium import FLAGS, find_chromium, launch

TWENTY = ("5x Marine", "4x Marauder", "3x Ghost", "3x Reaper", "3x Medivac", "2x Siege Tank")
CARDS = "print/download.pdf?kind=cards&each=on"
PACK = "print/download.pdf?kind=pack"
_ARMY_POINTS, _DEAREST, _MOST_PAGES = 2000, 250, 9


def _forget_prints(site: Site) -> None:
    shutil.rmtree(Path(site.environment["ARMYBUILDER_HOME"], "print-cache"), ignore_errors=True)


def _uncached(site: Site, player: Player, path: str) -> float:
    _forget_prints(site)
    return timed(lambda: player.get(path + CARDS))


def _new_roster(player: Player, lines: Iterable[str], query: str) -> float:
    """A name of its own makes it a print that has never been made."""
    path = player.roster(GAME, f"Name: {uuid4().hex[:8]}", *lines)
    return timed(lambda: player.get(path + query))


def _six_other_kinds(player: Player) -> Callable[[], float]:
    """Times the packs of rosters that are all different, once each of their cards has been printed."""
    names = [unit["name"] for unit in json.loads(player.get(f"/api/v1/games/{GAME}/units?faction=terran"))]
    picks = (random.Random(seed).sample(names, 6) for seed in count())

    def pack() -> float:
        lines = next(picks)
        player.get(player.roster(GAME, *lines) + "print/download.pdf?kind=cards")
        player.get(player.roster(GAME, lines[0]) + PACK)
        return _new_roster(player, lines, PACK)

    return pack


def _usual_army(site: Site, player: Player) -> list[str]:
    """A list of a community game's largest faction, with units of ordinary price from all through it."""
    site.python("manage.py", "import_catalogues", str(community.GAME.resolve()))
    title, faction = community.largest_faction()
    slug = next(game["slug"] for game in json.loads(player.get("/api/v1/games")) if game["title"] == title)
    units = json.loads(player.get(f"/api/v1/games/{slug}/units?{urlencode({'faction': faction})}"))
    lines, left = [slug, f"Faction: {faction}"], _ARMY_POINTS
    for unit in (unit for start in range(7) for unit in units[start::7]):
        if 0 < (unit["cost"] or 0) <= min(left, _DEAREST):
            lines.append(unit["name"])
            left -= unit["cost"]
    return lines


def _large_pack(site: Site, player: Player, warm_chromium: float) -> None:
    what = f"a {_ARMY_POINTS:,}-point pack of a community game"
    if not community.GAME.exists():
        check(what, f"skipped, since {community.GAME} is absent", None)
        return
    game, *lines = _usual_army(site, player)

    def new_roster() -> float:
        path = player.roster(game, f"Name: {uuid4().hex[:8]}", *lines)
        return timed(lambda: player.get(path + PACK))

    def nothing_kept() -> float:
        _forget_prints(site)
        return new_roster()

    took = medians(3, {"first": nothing_kept, "kept": new_roster})
    ratio(f"{what}, with nothing kept / warm Chromium", took["first"], warm_chromium, 5)
    ratio(f"{what}, its kinds printed before / warm Chromium", took["kept"], warm_chromium, 2.5)
    pdf = player.get(player.roster(game, *lines) + PACK)
    with pikepdf.open(BytesIO(pdf)) as opened:
        pages = len(opened.pages)
    found = f"{len(lines) - 1} units, {pages} pages (at most {_MOST_PAGES}), {len(pdf) / 1000:.0f} kB"
    check(what, found, pages <= _MOST_PAGES)


def _cold_chromium(sheet: Path) -> None:
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile:
        line = [find_chromium(), "--headless", "--disable-gpu", "--no-first-run", *FLAGS, f"--user-data-dir={profile}"]
        line += ["--no-sandbox"] * (os.geteuid() == 0) + [f"--print-to-pdf={sheet}.pdf", sheet.as_uri()]
        subprocess.run(line, check=True, capture_output=True, timeout=60)


def _twenty_cards(site: Site, player: Player, folder: Path) -> float:
    """Answers with the time that a warm Chromium takes."""
    path, sheet = player.roster(GAME, *TWENTY), folder / "sheet.html"
    line = [sys.executable, "-m", "scripts.benchmarks.plain_sheet", str(folder), "\n".join([f"Game: {GAME}", *TWENTY])]
    pipe = subprocess.PIPE
    with (
        subprocess.Popen(line, env=site.environment, cwd=ROOT, stdin=pipe, stdout=pipe, bufsize=0) as plain,
        sync_playwright() as playwright,
    ):

        def plain_weasyprint() -> None:
            assert plain.stdin and plain.stdout
            plain.stdin.write(b"\n")
            assert plain.stdout.readline() == b"3\n", "twenty cards should take three pages"

        page = launch(playwright).new_page()
        cases = {
            "plain": lambda: timed(plain_weasyprint),
            "first": lambda: _uncached(site, player, path),
            "again": lambda: timed(lambda: player.get(path + CARDS)),
            "kept": lambda: _new_roster(player, TWENTY, CARDS),
            "pack": _six_other_kinds(player),
            "warm": lambda: timed(
                lambda: (page.goto(sheet.as_uri()), page.pdf(prefer_css_page_size=True, print_background=True))
            ),
            "cold": lambda: timed(lambda: _cold_chromium(sheet)),
        }
        took = medians(9, cases)
    ratio("first print / plain WeasyPrint sheet", took["first"], took["plain"], 0.5)
    ratio("first print / cold Chromium", took["first"], took["cold"], 0.5)
    ratio("first print / warm Chromium", took["first"], took["warm"], 1.0)
    ratio("a new roster of kinds printed before / warm Chromium", took["kept"], took["warm"], 0.25)
    ratio("a new six-line pack of kinds printed before / warm Chromium", took["pack"], took["warm"], 1.5)
    ratio("same print again / warm Chromium", took["again"], took["warm"], 0.2)
    return took["warm"]


def _worker_mb(site: Site, measure: str) -> float:
    """Of the largest worker. One that has just ended is passed over."""
    assert site.process
    sizes = [0.0]
    for task in Path(f"/proc/{site.process.pid}/task").glob("*/children"):
        with suppress(OSError, IndexError):
            statuses = (Path(f"/proc/{pid}/status").read_text() for pid in task.read_text().split())
            sizes += (int(status.partition(f"{measure}:")[2].split()[0]) / 1024 for status in statuses)
    return max(sizes)


def _four_hundred_cards(site: Site, player: Player) -> None:
    names = [unit["name"] for unit in json.loads(player.get(f"/api/v1/games/{GAME}/units"))]
    few = player.roster(GAME, *names)
    many = player.roster(GAME, *(f"{10 + (n < 10)}x {name}" for n, name in enumerate(names)))
    assert (player.models(few), player.models(many)) == (39, 400)
    took = medians(5, {"few": lambda: _uncached(site, player, few), "many": lambda: _uncached(site, player, many)})
    ratio("400 cards / 39 cards", took["many"], took["few"], 1.5)
    size = len(player.get(many + CARDS))
    check("400 cards, size of the PDF", f"{size / 1000:.0f} kB (under 1,000)", size < 10**6)


def _five_hundred_different_cards(site: Site, player: Player) -> None:
    """A worker is replaced after so large a print, so its peak is read while it works."""
    path, peak = player.roster(GAME, *(f'Marine "Number {n}"' for n in range(500))), 0.0
    with ThreadPoolExecutor(1) as threads:
        printing = threads.submit(player.get, path + CARDS)
        while not printing.done():
            peak = max(peak, _worker_mb(site, "VmHWM"))
            time.sleep(0.005)
        printing.result()
    check("peak memory of a worker, at 500 different cards", f"{peak:.0f} MB (under 200)", 0 < peak < 200)
    check("memory of a worker afterwards", f"{_worker_mb(site, 'VmRSS'):.0f} MB", None)


def run() -> None:
    with running_site() as site, tempfile.TemporaryDirectory() as folder:
        warm_chromium = _twenty_cards(site, Player(site), Path(folder))
        _four_hundred_cards(site, Player(site))
        if sys.platform == "linux":
            _five_hundred_different_cards(site, Player(site))
        _large_pack(site, Player(site), warm_chromium)
