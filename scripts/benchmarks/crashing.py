"""The server killed outright, twenty times, while players edit and import."""

import contextlib
import http.client
import json
import random
import re
import time
from concurrent.futures import ThreadPoolExecutor

from scripts.benchmarks.building import named_units
from scripts.benchmarks.measuring import DATABASES, GAME, check
from scripts.local_site import Player, Site, running_site

KILLS, EDITORS, IMPORTED_UNITS, MOST_REQUESTS = 20, 4, 30, 900
_CUT_OFF = (OSError, http.client.HTTPException)


def _edit_until_cut_off(player: Player, path: str) -> int:
    acknowledged = 0
    with contextlib.suppress(*_CUT_OFF):
        while acknowledged < MOST_REQUESTS:
            player.tap(path, "add marine")
            acknowledged += 1
    return acknowledged


def _import_until_cut_off(player: Player) -> list[str]:
    paths: list[str] = []
    with contextlib.suppress(*_CUT_OFF):
        while len(paths) < MOST_REQUESTS:
            paths.append(player.roster(GAME, *named_units(IMPORTED_UNITS)))
    return paths


def _all_rosters(player: Player, at_most: int) -> set[str]:
    pages = (player.get(f"/rosters/?page={page}").decode() for page in range(1, at_most // 20 + 2))
    return {path for page in pages for path in re.findall(r"/rosters/[0-9a-f]{16}/", page)}


def _one_crash(site: Site, delay: float) -> tuple[int, int, int]:
    """How many writes were acknowledged, how many of them are gone, and how many things are half written."""
    importer, editors = Player(site), [Player(site) for _ in range(EDITORS)]
    paths = [editor.roster(GAME) for editor in editors]
    with ThreadPoolExecutor(EDITORS + 1) as threads:
        edits, imports = (
            threads.map(_edit_until_cut_off, editors, paths),
            threads.submit(_import_until_cut_off, importer),
        )
        time.sleep(delay)
        site.kill()
        taps, imported = list(edits), imports.result()
    site.start()
    lost = broken = 0
    for editor, path, acknowledged in zip(editors, paths, taps, strict=True):
        models, version = editor.models(path), json.loads(editor.get(path, "application/json"))["version"]
        lost += max(0, acknowledged - models)
        broken += models != version or models > acknowledged + 1
    stored = _all_rosters(importer, len(imported) + 1)
    broken += sum(importer.models(path) != IMPORTED_UNITS for path in stored)
    return sum(taps) + len(imported), lost + len(set(imported) - stored), broken


def run() -> None:
    delays = random.Random(1)
    for database in DATABASES:
        with running_site(database) as site:
            results = [_one_crash(site, delays.uniform(0.3, 1.0)) for _ in range(KILLS)]
        acknowledged, lost, broken = map(sum, zip(*results, strict=True))
        figure = f"{acknowledged} writes acknowledged, {lost} lost, {broken} half written"
        check(f"{database}, {KILLS} kills", figure, acknowledged > 0 and not lost and not broken)
