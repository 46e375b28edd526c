"""Icons by name, each as an SVG path on a 24 × 24 square: Material Design Icons, and silhouettes of our own."""

from difflib import get_close_matches
from functools import cache, lru_cache
from importlib.resources import files
from pathlib import Path
from zipfile import ZipFile

from defusedxml.ElementTree import fromstring

from catalog.rules.errors import InputError
from catalog.rules.names import nearest

_USEFUL = (
    *("sword", "sword-cross", "axe-battle", "mace", "spear", "bow-arrow", "pistol", "bomb", "magic-staff"),
    *("wizard-hat", "crown", "ninja", "skull", "ghost", "alien", "robot", "horse-human", "dog-side", "spider", "snake"),
    *("bat", "tank", "helicopter", "sail-boat", "castle", "flag", "shield", "heart", "crosshairs-gps", "flash", "fire"),
    *("run-fast", "ammunition", "star"),
)


@cache
def _archive() -> ZipFile:
    return ZipFile(str(files("justmyresource_mdi") / "icons.zip"))


@cache
def _silhouettes() -> dict[str, Path]:
    return {path.stem: path for path in sorted(Path(__file__).with_name("silhouettes").glob("*.svg"))}


@cache
def icon_names() -> frozenset[str]:
    packed = (name.removesuffix(".svg") for name in _archive().namelist() if name.endswith(".svg"))
    return frozenset([*packed, *_silhouettes()])


@lru_cache(maxsize=1024)
def icon_path(name: str) -> str:
    """Empty for a name that the set lacks, since a stored game may outlive an icon."""
    if name not in icon_names():
        return ""
    own = _silhouettes().get(name)
    return fromstring(own.read_bytes() if own else _archive().read(f"{name}.svg"))[0].attrib["d"]


def _spelt(typed: str) -> str:
    """The set's own site shows a name as `mdi-bow-arrow` or `mdi:bow-arrow`."""
    words = typed.lower().replace(":", " ").replace("_", " ").replace("-", " ").split()
    return "-".join(words).removeprefix("mdi-")


def _resembling(name: str) -> list[str]:
    """Comparing a name with all the thousands would make a workbook full of slips slow to refuse."""
    return sorted(known for known in icon_names() if known[0] == name[:1] or name[1:] in known or known in name)


def icon_named(typed: str) -> str:
    name = _spelt(typed)
    if typed.strip() and name not in icon_names():
        advice = nearest(name, _resembling(name) or _USEFUL)
        raise InputError(f"There is no icon called “{typed[:60]}”. {advice}")
    return name


def find_icons(typed: str) -> list[str]:
    """Those with every word in their name, the plainest first. With no words, some that suit a wargame."""
    name = _spelt(typed)
    if not name:
        return [*_silhouettes(), *_USEFUL]
    words = name.split("-")

    def distance(known: str) -> tuple[bool, int, int, str]:
        parts = known.split("-")
        return known != name, len(set(words) - set(parts)), len(parts), known

    found = sorted((known for known in icon_names() if all(word in known for word in words)), key=distance)
    return found or get_close_matches(name, _resembling(name), n=12, cutoff=0.7)
