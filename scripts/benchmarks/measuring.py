"""Timing things side by side, and reporting each target as met or missed."""

import statistics
import time
from collections.abc import Callable, Mapping

GAME = "starcraft-tmc"
DATABASES = ("SQLite", "PostgreSQL")
missed: list[str] = []


def timed(action: Callable[[], object]) -> float:
    start = time.perf_counter()
    action()
    return (time.perf_counter() - start) * 1000


def medians(rounds: int, cases: Mapping[str, Callable[[], float]]) -> dict[str, float]:
    """Each case returns its own milliseconds. They take turns, so that a slow moment falls on all alike."""
    times = [{name: case() for name, case in cases.items()} for _ in range(rounds + 2)][2:]
    return {name: statistics.median(each[name] for each in times) for name in cases}


def check(what: str, figure: str, is_met: bool | None) -> None:
    print(f"{ {True: 'met', False: 'MISSED', None: ''}[is_met]:7}{what}: {figure}", flush=True)
    if is_met is False:
        missed.append(what)


def ratio(what: str, ours: float, theirs: float, most: float | None = None) -> None:
    figure = f"{ours:.1f} ms / {theirs:.1f} ms = {ours / theirs:.2f}" + (f" (at most {most})" if most else "")
    check(what, figure, ours / theirs <= most if most else None)
