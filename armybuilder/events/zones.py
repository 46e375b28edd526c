"""Time zones by today's names. Browsers and stored events may use older ones, such as Asia/Calcutta for Kolkata."""

from functools import cache
from importlib.resources import files


def _rows(name: str) -> list[list[str]]:
    """From the tzdata package, so that every host knows the same zones."""
    lines = files("tzdata.zoneinfo").joinpath(name).read_text(encoding="utf-8").splitlines()
    return [line.split() for line in lines if line and not line.startswith("#")]


@cache
def city_zones() -> frozenset[str]:
    return frozenset(row[2] for row in _rows("zone.tab"))


@cache
def renamed_zones() -> dict[str, str]:
    """Today's name for each older one."""
    links = (row[1:] for row in _rows("tzdata.zi") if row[0] == "L")
    return {old: new for new, old in links if new in city_zones() and old not in city_zones()}


def current_name(zone: str) -> str:
    return renamed_zones().get(zone, zone)
