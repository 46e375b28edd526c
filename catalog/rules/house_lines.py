"""A player's house rules on one line, as they are stored. The bounds here hold for a form and for a list alike."""

from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Decimal
from functools import cache
from typing import Annotated, Any

from pydantic import AfterValidator, ConfigDict, Field, TypeAdapter, ValidationError, with_config

from catalog.rules import sentences as say
from catalog.rules.errors import MAX_MODELS, MAX_NAME_LENGTH, MAX_NOTE_LENGTH, MAX_POINTS, InputError
from catalog.rules.numbers import read_amount, show, to_cents, with_thousands
from catalog.text import clean_line, clean_text

MOST_COLUMNS, MOST_STATS, MOST_ADDED, LONGEST_STAT, LONGEST_LABEL = 30, 60, 24, 60, 200
MOST_IN_A_ROSTER = 200_000  # characters of all its house rules, as they are stored


def tidy_text(text: str) -> str:
    """With its lines kept, and spaced as a list's text would read back."""
    return "\n".join(" ".join(line.split()) for line in clean_text(text).split("\n"))


_Line = AfterValidator(clean_line)
_Name = Annotated[str, _Line, Field(min_length=1, max_length=MAX_NAME_LENGTH)]
_Label = Annotated[str, _Line, Field(max_length=LONGEST_LABEL)]  # one of the game's own names
_Value = Annotated[str, _Line, Field(max_length=LONGEST_STAT)]
_strictly = with_config(ConfigDict(extra="forbid"))


@_strictly
@dataclass(frozen=True)
class StatChange:
    """A stat line's or a weapon's, by their names, so that it outlasts an update of the game."""

    profile: _Label
    column: _Label
    value: _Value
    kind: _Label = ""  # where two tables have a row of that name


@_strictly
@dataclass(frozen=True)
class OwnProfile:
    """`kind` is the heading of the game's table that it stands in.

    `models` are those of its unit that have this stat line. The first line gives none, and has all the rest.
    """

    name: _Name
    stats: Annotated[tuple[tuple[_Label, _Value], ...], Field(max_length=MOST_COLUMNS)] = ()
    kind: _Label = ""
    models: Annotated[int, Field(ge=0, le=MAX_MODELS)] = 0


@_strictly
@dataclass(frozen=True)
class OwnRule:
    name: _Name
    text: Annotated[str, AfterValidator(tidy_text), Field(max_length=MAX_NOTE_LENGTH)] = ""


@_strictly
@dataclass(frozen=True)
class OwnUnit:
    """Its price, weapons and rules are those of its HouseLine."""

    name: _Name
    heading: _Label = ""
    models: Annotated[int, Field(ge=1, le=MAX_MODELS)] = 1
    keywords: Annotated[tuple[_Name, ...], Field(max_length=MOST_COLUMNS)] = ()
    profiles: Annotated[tuple[OwnProfile, ...], Field(max_length=MOST_ADDED)] = ()


@_strictly
@dataclass(frozen=True)
class HouseLine:
    """`price` is for one copy, whatever its options. With a `unit`, the line is the player's own, and no game's."""

    price: Annotated[Decimal, Field(ge=0, le=MAX_POINTS, decimal_places=2)] | None = None
    stats: Annotated[tuple[StatChange, ...], Field(max_length=MOST_STATS)] = ()
    weapons: Annotated[tuple[OwnProfile, ...], Field(max_length=MOST_ADDED)] = ()
    rules: Annotated[tuple[OwnRule, ...], Field(max_length=MOST_ADDED)] = ()
    unit: OwnUnit | None = None

    def __bool__(self) -> bool:
        return self != HouseLine()


@dataclass(frozen=True)
class PackUse:
    """A pack that a roster has turned on, at one of its revisions. The title is for when the pack is gone."""

    slug: str
    revision: int
    title: str = ""
    earlier: int = 0  # the revision that it moved on from, to go back to


@cache
def _adapter() -> TypeAdapter[HouseLine]:
    return TypeAdapter(HouseLine)


def house_to_json(house: HouseLine) -> dict[str, Any]:
    data: dict[str, Any] = _adapter().dump_python(house, mode="json", exclude_defaults=True)
    return data


def house_from_json(data: Any) -> HouseLine:
    """It may come from a list or a form, so it is checked."""
    try:
        return _adapter().validate_python(data)
    except ValidationError as error:
        fault = error.errors()[0]
        where = ".".join(map(str, fault["loc"]))[:100]
        raise InputError(say.BAD_HOUSE_RULE(where=where, problem=fault["msg"])) from error


def checked(house: HouseLine) -> HouseLine:
    """For one that was put together from what a player gave."""
    return house_from_json(house_to_json(house))


def read_price(text: str, currency: str = "") -> Decimal:
    price = read_amount(text[:40], currency)
    if not 0 <= price <= MAX_POINTS or price != to_cents(price):
        raise InputError(say.BAD_PRICE(most=Decimal(MAX_POINTS), text=text[:40]))
    return Decimal(show(price))


def refuse_too_much(houses: Iterable[HouseLine]) -> None:
    """A roster's choices are read at every tap, and kept again for each step of Undo."""
    size = 0
    for house in houses:
        size += len(_adapter().dump_json(house, exclude_defaults=True).decode())
        if size > MOST_IN_A_ROSTER:
            raise InputError(say.TOO_MANY_HOUSE_RULES(most=with_thousands(MOST_IN_A_ROSTER)))
