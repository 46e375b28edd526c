"""Our cards against one plain HTML sheet of the same cards, in WeasyPrint and in Chromium."""

import json
import os
import random
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterable
from itertools import count
from pathlib import Path
from uuid import uuid4

from playwright.sync_api import sync_playwright

from scripts.benchmarks.measuring import GAME, check, medians, ratio, timed
from scripts.local_site import ROOT, Player, Site, running_site
from tests.chromium import FLAGS, find_chromium, launch

TWENTY = ("5x Marine", "4x Marauder", "3x Ghost", "3x Reaper", "3x Medivac", "2x Siege Tank")
CARDS = "print/download.pdf?kind=cards&each=on"
PACK = "print/download.pdf?kind=pack"


def _uncached(site: Site, player: Player, path: str) -> float:
    shutil.rmtree(Path(site.environment["ARMYBUILDER_HOME"], "print-cache"), ignore_errors=True)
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


def _cold_chromium(sheet: Path) -> None:
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile:
        line = [find_chromium(), "--headless", "--disable-gpu", "--no-first-run", *FLAGS, f"--user-data-dir={profile}"]
        line += ["--no-sandbox"] * (os.geteuid() == 0) + [f"--print-to-pdf={sheet}.pdf", sheet.as_uri()]
        subprocess.run(line, check=True, capture_output=True, timeout=60)


def _twenty_cards(site: Site, player: Player, folder: Path) -> None:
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
    ratio("a new six-line pack of kinds printed before / warm Chromium", took["pack"], took["warm"], 3)
    ratio("same print again / warm Chromium", took["again"], took["warm"], 0.2)


def _peak_worker_mb(site: Site) -> float:
    assert site.process
    tasks = Path(f"/proc/{site.process.pid}/task").glob("*/children")
    statuses = [Path(f"/proc/{pid}/status").read_text() for task in tasks for pid in task.read_text().split()]
    return max(int(status.partition("VmHWM:")[2].split()[0]) for status in statuses) / 1024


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
    player.get(player.roster(GAME, *(f'Marine "Number {n}"' for n in range(500))) + CARDS)
    peak = _peak_worker_mb(site)
    check("peak memory of a worker, after 500 different cards", f"{peak:.0f} MB (under 200)", peak < 200)


def run() -> None:
    with running_site() as site, tempfile.TemporaryDirectory() as folder:
        _twenty_cards(site, Player(site), Path(folder))
        _four_hundred_cards(site, Player(site))
        if sys.platform == "linux":
            _five_hundred_different_cards(site, Player(site))
