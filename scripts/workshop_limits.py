"""Times the editing pages and the builder on the heaviest games that the workshop allows, in a throwaway home.

    python -m scripts.workshop_limits [many | costly | mistyped | others]

Each figure is the request's own processor time. `locked` is the longest part of it that held SQLite's write lock.
`others` instead times another player's taps by the clock, alone and then while threads work those games without rest.
"""

import itertools
import logging
import os
import statistics
import sys
import tempfile
import threading
import time
from collections import Counter
from collections.abc import Callable
from typing import Any

import django

Content = dict[str, list[dict[str, Any]]]


def _blank() -> Content:
    from catalog.content.diff import empty_content
    from catalog.models.stored import blank_row

    content = empty_content()
    content["game"] = [blank_row("game") | {"slug": "heavy", "title": "Heavy", "currency": "pts", "sizes": "2000"}]
    return content


def _add(
    content: Content, table: str, count: int, values: Callable[[int], dict[str, Any]], stem: str = ""
) -> list[str]:
    from catalog.models.stored import blank_row

    blank, keys = blank_row(table), [f"{stem or table}-{number}" for number in range(count)]
    for number, key in enumerate(keys):
        name = {"name": key.replace("-", " ").capitalize()} if "name" in blank else {}
        content[table].append(blank | {"key": key} | name | values(number))
    return keys


def many() -> Content:
    """Nearly 5,000 rows, nearly all of them units, with as many links and as much text as is allowed."""
    content = _blank()
    columns = _add(content, "column", 4, lambda _: {})
    gear = _add(content, "equipment", 980, lambda n: {"text": f"Rule {n}. " + "Some words. " * 55})

    def unit(n: int) -> dict[str, Any]:
        carried = [gear[(n + step) % len(gear)] for step in range(3)]
        return {"cost": str(5 + n % 97), "stats": dict.fromkeys(columns, "4"), "equipment": carried}

    _add(content, "unit", 4000, unit)
    return content


def costly() -> Content:
    """Every kind of rule at its limit, over units whose options nest as deep and as wide as they may."""
    content = _blank()
    columns = _add(content, "column", 40, lambda n: {"is_totalled": n < 10})
    keywords = _add(content, "keyword", 300, lambda n: {"is_heading": n < 10})
    groups = _add(content, "optiongroup", 4, lambda _: {"most": None})
    stats = dict.fromkeys(columns, "3")
    for level, width in enumerate((3, 3, 3, 5)):

        def option(n: int, level: int = level) -> dict[str, Any]:
            below, is_default = groups[level + 1 : level + 2], n < 2
            member = {"is_model": True, "stats": stats} if level == 0 else {}
            return {
                "group": groups[level],
                "groups": below,
                "cost": f"{n}.5",
                "default_count": int(is_default),
                **member,
            }

        _add(content, "option", width, option, f"level{level}")

    def unit(n: int) -> dict[str, Any]:
        return {"cost": str(7 + n), "stats": stats, "groups": groups[:1], "keywords": keywords[n % 10 : n % 10 + 50]}

    units = _add(content, "unit", 114, unit)
    limits = _add(
        content,
        "limit",
        100,
        lambda n: {"bound": "most", "amount": "900", "keyword": keywords[n % 60], "within_unit": n % 2 == 0},
    )
    effects = _add(
        content,
        "effect",
        100,
        lambda n: {"value": "1", "column": columns[n % 40] if n % 4 else None, "keywords": keywords[:50]},
    )

    def condition(n: int) -> dict[str, Any]:
        owner = {"for_limit": limits[n]} if n < 100 else {"for_effect": effects[n - 100]}
        return {**owner, "test": "roster-lacks", "unit": units[n % len(units)]}

    _add(content, "condition", 200, condition)
    return content


class _Clock:
    def __init__(self) -> None:
        from django.db import connection

        self.locked, self._began = 0.0, 0.0
        database: Any = connection
        begin, commit, rollback = database._start_transaction_under_autocommit, database._commit, database._rollback

        def beginning() -> None:
            begin()
            self._began = time.thread_time() if database.transaction_mode else 0  # a snapshot takes no lock

        def ending(end: Callable[[], None]) -> None:
            end()
            self.locked = max(self.locked, time.thread_time() - self._began if self._began else 0)
            self._began = 0

        database._start_transaction_under_autocommit = beginning
        database._commit, database._rollback = lambda: ending(commit), lambda: ending(rollback)

    def time(self, what: str, request: Callable[..., Any], *args: Any, **kwargs: Any) -> Any:
        self.locked, began = 0, time.thread_time()
        response = request(*args, **kwargs)
        spent = time.thread_time() - began
        print(f"  {what:32} {response.status_code}  {spent:6.2f} s  locked {self.locked:5.2f} s", flush=True)
        return response


def _measure(name: str, clock: _Clock) -> None:
    from django.core.files.uploadedfile import SimpleUploadedFile

    from armybuilder.workshop.operations import create_game, set_open
    from catalog.content.fixture import write_fixture
    from catalog.models import Unit
    from tests.helpers import form_values, tap
    from tests.workshop.people import EDIT, page_of, player

    client, timed = player(name), clock.time
    game = create_game(owner=client.user, title=name)
    set_open(game, is_open=True)

    def upload(what: str, page: str, data: bytes) -> None:
        shown = timed(f"{what}: show", client.post, page_of(game, page), {"file": SimpleUploadedFile("file", data)})
        if 'name="agreed"' in shown.text:
            timed(f"{what}: apply", client.post, page_of(game, page), form_values(shown, "agreed"))
        elif "errornote" in shown.text:
            print("    refused:", shown.text.partition("<ul><li>")[2][:110])

    upload("game file", "import", write_fixture((costly if name == "costly" else many)(), {}).encode())
    if name == "mistyped":
        rows = "".join(f"New {n},Equipmint {n}x\n" for n in range(4000))
        upload("CSV of wrong names", "import-units", f"Name,Equipment\n{rows}".encode())
        return
    unit = page_of(Unit.objects.filter(game=game).first())
    values = form_values(timed("a unit's page", client.get, unit), "seen") | {"cost": "6"}
    timed("live card", client.post, f"{EDIT}game/unit-preview.png", values)
    timed("save", client.post, unit, values)
    rows = "".join(f"Unit {n},{n % 50}\n" for n in range(Unit.objects.filter(game=game).count()))
    upload("CSV of every cost", "import-units", f"Name,Cost\n{rows}".encode())
    timed("workbook", client.get, f"{EDIT}game/{game.pk}/export.xlsx")
    timed("history", client.get, page_of(game, "revisions"))
    for page in ("", "units/unit-1/", "changes/", "rules/"):
        timed(f"/games/GAME/{page}", client.get, f"/games/{game.slug}/{page}")
    timed("the API's units", client.get, f"/api/v1/games/{game.slug}/units")
    roster = client.post(f"/games/{game.slug}/start/").url
    timed("builder", client.get, roster)
    for number in range(3):
        timed(f"tap, adding line {number + 1}", tap, client, roster, f"add unit-{number}")
    fresh = client.post(f"/games/{game.slug}/start/").url
    timed("Spend what is left", client.get, f"{fresh}fill/")
    everything = {"action": "delete_selected", "select_across": "1", "_selected_action": "1", "post": "yes"}
    timed("delete every unit", client.post, f"{EDIT}unit/?game={game.pk}", everything)


def _measure_others() -> None:
    from django.test import Client

    from armybuilder.workshop.operations import create_game, set_open
    from catalog.content.importer import import_content
    from catalog.models import Unit
    from tests.helpers import form_values, tap
    from tests.sixth_game import sixth_game
    from tests.workshop.people import fill_with, page_of, player

    logging.disable(logging.WARNING)
    author, guest, stop = player("others"), Client(), threading.Event()
    large, slow = (fill_with(create_game(owner=author.user, title="Heavy"), make()) for make in (many, costly))
    set_open(slow, is_open=True)
    unit, slow_roster = page_of(Unit.objects.filter(game=large).first()), author.post(f"/games/{slow.slug}/start/").url
    values, answers = form_values(author.get(unit), "seen"), Counter[tuple[str, int]]()
    import_content(sixth_game())
    roster = guest.post("/games/lantern-wars/start/").url

    def work(what: str) -> None:
        client = Client()
        client.cookies.update(author.cookies)
        for cost in itertools.takewhile(lambda _: not stop.is_set(), itertools.count()):
            costs = {"form-TOTAL_FORMS": 1, "form-INITIAL_FORMS": 1, "form-0-id": values["_row"], "_save": 1}
            if what == "save":
                now = Unit.objects.get(pk=values["_row"][0]).cost
                costs |= {"form-0-cost": now + 1 + cost % 2, "initial-form-0-cost": now}
                status = client.post(f"/workshop/edit/catalog/unit/?game={large.pk}", costs).status_code
            else:
                status = client.get(f"{slow_roster}fill/").status_code
            answers[what, status] += 1
            stop.wait(1 if status == 429 else 0)

    def taps(what: str, seconds: int) -> None:
        times, ends = [], time.monotonic() + seconds
        while (began := time.monotonic()) < ends:
            assert tap(guest, roster, "add wagon").status_code == 200
            times.append(time.monotonic() - began)
            time.sleep(0.25)
        print(f"  {what:10} {len(times)} taps, median {statistics.median(times):.2f} s, longest {max(times):.2f} s")

    taps("alone", 5)
    threads = [threading.Thread(target=work, args=[what]) for what in ["save"] * 3 + ["fill"] * 5]
    for thread in threads:
        thread.start()
    try:
        taps("meanwhile", 25)
    finally:
        stop.set()
    for thread in threads:
        thread.join()
    print("  their answers:", dict(answers))


def main() -> None:
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(ARMYBUILDER_HOME=home, ARMYBUILDER_RATE_FACTOR="1000", ARMYBUILDER_HOSTS="testserver")
        os.environ.update(DJANGO_SETTINGS_MODULE="armybuilder.settings", DATABASE_URL="")
        django.setup()
        from django.core.management import call_command

        call_command("migrate", verbosity=0)
        clock = _Clock()
        for name in sys.argv[1:] or ("many", "costly", "mistyped", "others"):
            print(name)
            if name == "others":
                _measure_others()
            else:
                _measure(name, clock)


if __name__ == "__main__":
    main()
