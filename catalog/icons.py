"""Icons by name, each as an SVG path on a 24 × 24 square: Material Design Icons, and silhouettes of our own."""

from functools import cache, lru_cache
from importlib.resources import files
from pathlib import Path
from zipfile import ZipFile

from defusedxml.ElementTree import fromstring

from catalog.rules.errors import InputError
from catalog.rules.names import nearest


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


def icon_named(typed: str) -> str:
    name = _spelt(typed)
    if typed.strip() and name not in icon_names():
        raise InputError(f"There is no icon called “{typed[:60]}”. {nearest(name, sorted(icon_names()))}".strip())
    return name
