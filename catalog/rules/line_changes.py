"""What a player has changed on one line, over whatever its game says of it, and the stored form of that."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass
from typing import Any

from catalog.rules import sentences as say
from catalog.rules.errors import MAX_MODELS, InputError
from catalog.rules.house_lines import HouseLine, house_from_json, house_to_json

MOST = {"models": MAX_MODELS, "wounds": 999}  # by each count that can be corrected
_KINDS = (*MOST, "house")


@dataclass(frozen=True)
class Correction:
    """`usual` is what we counted when the player gave `value`. The correction holds only while we count that."""

    value: int
    usual: int


@dataclass(frozen=True)
class LineChanges:
    models: Correction | None = None
    wounds: Correction | None = None  # of each model
    house: HouseLine | None = None

    def __bool__(self) -> bool:
        return any(vars(self).values())

    @property
    def corrections(self) -> dict[str, Correction]:
        return {name: correction for name in MOST if (correction := getattr(self, name))}

    def corrected(self, corrections: Mapping[str, Correction | None]) -> "LineChanges":
        return LineChanges(corrections.get("models", self.models), corrections.get("wounds", self.wounds), self.house)


NO_CHANGES = LineChanges()


def read_count(name: str, text: str) -> int:
    """Of "models" or of "wounds", as a player typed it."""
    if not (text.isdecimal() and len(text) < 10 and 1 <= int(text) <= MOST[name]):
        raise InputError(say.NOT_A_COUNT(most=MOST[name], text=text[:20]))
    return int(text)


def read_correction(name: str, value: str, usual: str) -> Correction:
    if not (usual.isdecimal() and len(usual) < 10):
        raise InputError(say.NO_USUAL_COUNT())
    return Correction(read_count(name, value), int(usual))


def changes_to_json(changes: LineChanges) -> dict[str, Any]:
    counts = {name: asdict(correction) for name, correction in changes.corrections.items()}
    return {**counts, "house": house_to_json(changes.house)} if changes.house else counts


def changes_from_json(data: Any) -> LineChanges:
    """It may come from a list, so it is checked."""
    if not isinstance(data, Mapping) or not all(name in _KINDS and isinstance(data[name], Mapping) for name in data):
        raise InputError(say.NOT_CHANGES())
    models, wounds = (_correction_from_json(name, data[name]) if name in data else None for name in MOST)
    return LineChanges(models, wounds, house_from_json(data["house"]) or None if "house" in data else None)


def _correction_from_json(name: str, data: Mapping[str, Any]) -> Correction:
    value, usual = (str(data.get(field, "")).removesuffix(".0") for field in ("value", "usual"))
    return read_correction(name, value, usual)
