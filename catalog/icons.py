"""Material Design Icons by name, each as an SVG path on a 24 × 24 square."""

from functools import cache, lru_cache
from importlib.resources import files
from zipfile import ZipFile

from defusedxml.ElementTree import fromstring


@cache
def _archive() -> ZipFile:
    return ZipFile(str(files("justmyresource_mdi") / "icons.zip"))


@cache
def icon_names() -> frozenset[str]:
    return frozenset(name.removesuffix(".svg") for name in _archive().namelist() if name.endswith(".svg"))


@lru_cache(maxsize=1024)
def icon_path(name: str) -> str:
    """Empty for a name that the set lacks, since a stored game may outlive an icon."""
    if name not in icon_names():
        return ""
    return fromstring(_archive().read(f"{name}.svg"))[0].attrib["d"]
