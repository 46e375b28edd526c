"""Reads a folder of players' lists, each under the data of its day, and prints the manual's figures.

python -m scripts.pasted_lists [--lines] FOLDER/lists.json
"""

import argparse
import json
import os
import tempfile
import time
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path
from statistics import median

import django

_LONGER = 10


@dataclass(frozen=True)
class Result:
    file: str
    is_a_roster: bool = False
    is_clean: bool = False
    is_legal: bool = False
    prices_agree: bool | None = None
    has_its_total: bool = False
    is_explained: bool = False  # every difference from its total is named on another line than the total's
    seconds: float = 0
    remarks: tuple[str, ...] = ()


def _timed(text: str) -> float:
    from armybuilder.exchange.lists import read_list

    start = time.process_time()
    read_list(text, lenient=True)
    return time.process_time() - start


def _result(folder: Path, about: dict) -> Result:
    from armybuilder.exchange.lists import read_list
    from catalog.lists.outcomes import needs_asking
    from catalog.rules.errors import InputError

    text = (folder / about["list"]).read_text(encoding="utf-8")
    try:
        army = read_list(text, lenient=True)
    except InputError as error:
        return Result(about["list"], remarks=error.problems)
    total, stated = army.force.total, about["stated_total"]
    differences = [
        each.ours - each.stated for line in army.outcomes for each in line.repricings if each.stated != stated
    ]
    return Result(
        about["list"],
        is_a_roster=True,
        is_clean=not needs_asking(army.outcomes),
        is_legal=not any(finding.severity == "error" for finding in army.force.findings),
        prices_agree=about["unit_prices_agree"],
        has_its_total=total == stated,
        is_explained=total == stated + sum(differences),
        seconds=min(_timed(text) for _ in range(2)),
        remarks=(*army.remarks, *(finding.message for finding in army.force.findings)),
    )


def _growth(text: str) -> float:
    """What a list costs with its units ten times over, against once. They start at its first heading in capitals."""
    lines = text.splitlines()
    start = next(number for number, line in enumerate(lines) if line.isalpha() and line.isupper())
    longer = "\n".join([*lines[:start], *lines[start:-1] * _LONGER, lines[-1]])
    return min(_timed(longer) for _ in range(2)) / min(_timed(text) for _ in range(3))


def _share(results: list[Result], field: str) -> str:
    return f"{sum(getattr(each, field) for each in results)} of {len(results)}"


def _print_table(results: list[Result], growth: float) -> None:
    agreeing = [each for each in results if each.prices_agree]
    differing = [each for each in results if each.is_a_roster and not each.has_its_total]
    seconds = [each.seconds for each in results if each.is_a_roster]
    rows = {
        "became a roster": _share(results, "is_a_roster"),
        "had nothing to settle": _share(results, "is_clean"),
        "came to their stated total": _share(results, "has_its_total"),
        "did so, of those whose unit prices agree with the data": _share(agreeing, "has_its_total"),
        "of the rest, had the whole difference named by line": _share(differing, "is_explained"),
        "were legal": _share(results, "is_legal"),
        "processor time, the better of two readings": f"median {median(seconds):.2f} s, most {max(seconds):.2f} s",
        "ten times as many units": f"{growth:.1f} times as long",
    }
    print("| Lists that | |\n| --- | --- |")
    print("\n".join(f"| {name} | {value} |" for name, value in rows.items()))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("index", type=Path, help="a JSON list, with each one's list, data and stated_total")
    parser.add_argument("--lines", action="store_true", help="also print what was said of each list")
    given = parser.parse_args()
    folder, lists = given.index.parent, json.loads(given.index.read_text())
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(ARMYBUILDER_HOME=home, DJANGO_SETTINGS_MODULE="armybuilder.settings")
        os.environ.pop("DATABASE_URL", None)
        django.setup()
        from django.core.management import call_command

        call_command("migrate", verbosity=0)
        results, growths = [], []
        for data, alike in groupby(sorted(lists, key=lambda about: about["data"]), key=lambda about: about["data"]):
            with Path(os.devnull).open("w") as nowhere:
                call_command("import_catalogues", str(folder / data), stdout=nowhere, stderr=nowhere)
            for about in alike:
                results.append(_result(folder, about))
                if about["layout"] == "40k-app":
                    growths.append(_growth((folder / about["list"]).read_text(encoding="utf-8")))
    for result in results if given.lines else ():
        print(result.file, *result.remarks, sep="\n    ")
    _print_table(results, max(growths, default=0))


if __name__ == "__main__":
    main()
