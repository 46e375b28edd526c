"""Players tapping on SQLite, first alone, then while another imports the largest roster file that is allowed."""

import http.client
import statistics
import threading
import time
import zipfile
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO

from armybuilder.exchange.battlescribe_xml import MAX_ELEMENTS
from catalog.rules.errors import MAX_MODELS, MAX_UNZIPPED_BYTES
from scripts.benchmarks.measuring import GAME, check, ratio, timed
from scripts.local_site import Player, Refused, running_site

PLAYERS, QUIET_SECONDS, PAUSE = 5, 10, 0.25
_STATS = 7


def _profile(name: str, kind: str, padding: str) -> str:
    stats = "".join(f'<characteristic name="S{n}" typeId="{padding}">{n}+</characteristic>' for n in range(_STATS))
    return f'<profile name="{name}" typeName="{kind}"><characteristics>{stats}</characteristics></profile>'


def _roster(padding: str) -> bytes:
    """As many models as are allowed, each with as many different weapons as the limit on elements leaves room for."""
    weapons = ((MAX_ELEMENTS - 4) // MAX_MODELS - (5 + _STATS)) // (4 + _STATS)
    units = []
    for unit in range(MAX_MODELS):
        gear = "".join(
            f'<selection name="Gun {unit}-{n}" type="upgrade">'
            f"<profiles>{_profile(f'Gun {unit}-{n}', 'Weapon', padding)}</profiles></selection>"
            for n in range(weapons)
        )
        units.append(
            f'<selection name="Guard {unit}" type="model"><selections>{gear}</selections>'
            f"<profiles>{_profile(f'Guard {unit}', 'Unit', padding)}</profiles></selection>"
        )
    force = f'<force name="Host"><selections>{"".join(units)}</selections></force>'
    return f'<roster name="Largest" gameSystemName="Bench"><forces>{force}</forces></roster>'.encode()


def _largest_file() -> bytes:
    lean = _roster("")
    out = BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
        padding = (MAX_UNZIPPED_BYTES - len(lean)) // lean.count(b"typeId")
        archive.writestr("largest.ros", _roster("x" * padding))
    return out.getvalue()


def _tap(player: Player, stop: threading.Event, times: list[float], errors: list[str]) -> None:
    path = player.roster(GAME)
    while not stop.wait(PAUSE):
        try:
            times.append(timed(lambda: player.tap(path, "add marine")))
        except (Refused, OSError, http.client.HTTPException) as error:
            errors.append(repr(error))


def run() -> None:
    data, stop = _largest_file(), threading.Event()
    times: list[float] = []
    errors: list[str] = []
    with running_site() as site, ThreadPoolExecutor(PLAYERS) as threads:
        try:
            jobs = []
            for _ in range(PLAYERS):
                jobs.append(threads.submit(_tap, Player(site), stop, times, errors))
                time.sleep(PAUSE / PLAYERS)
            time.sleep(2)
            warm = len(times)
            time.sleep(QUIET_SECONDS)
            importer, quiet_end = Player(site), len(times)
            importing = timed(lambda: importer.upload("/import/", "largest.rosz", data))
            import_end = len(times)
            opening = timed(lambda: importer.get(importer.location))
        finally:
            stop.set()
        for job in jobs:
            job.result()
    usual, busy, whole = (
        statistics.quantiles(part, n=20)[-1]
        for part in (times[warm:quiet_end], times[quiet_end:import_end], times[quiet_end:])
    )
    check("the largest roster file", f"imported in {importing:.0f} ms, opened in {opening:.0f} ms", None)
    check(f"SQLite, {len(times)} taps", f"{len(errors)} errors {errors[:3] or ''}", not errors)
    ratio("SQLite, 95th percentile of a tap, importing / not", busy, usual, 5)
    ratio("SQLite, 95th percentile of a tap, importing and opening / not", whole, usual)
