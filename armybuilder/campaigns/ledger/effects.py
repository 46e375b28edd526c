"""What one entry of a ledger does, as it is stored."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from functools import cache
from typing import Any

from pydantic import TypeAdapter

from catalog.rules.numbers import ZERO, to_cents

Amounts = Mapping[str, Decimal]  # by resource
FUNDS = ""  # the main resource, whatever it is called just now
STASH = 0  # stands for a line, where gear is on none
ITSELF = ""  # the account of a line's own unit
CARRIED = "\t"  # starts the account of gear that a unit has in the ledger alone. No plain name has a tab

# The kinds of thing that a line can have. There are also those of `catalog.rules.campaign_terms`.
UNIT, MODEL, GEAR, FREE, TALLY, INCOME = "unit", "model", "gear", "free", "tally", "income"
EXTRA = "extra"  # a line that is no unit, such as a setting, or what is bought on one, such as a re-roll
PART = "part"  # what another pick brings with it, and is not told apart
READY, DEAD = "ready", "dead"


@dataclass(frozen=True)
class Move:
    """`count` more of something on a line, or fewer. `paid` is what they were bought for, and has the same sign."""

    line: int
    account: str
    name: str
    count: int
    kind: str
    key: str = ""
    paid: Amounts = field(default_factory=dict)


@dataclass(frozen=True)
class Mark:
    """An advance or an injury that the game's data has no option for. It adds `change` to the number in `column`."""

    line: int
    kind: str
    name: str
    column: str = ""
    change: int = 0
    was: str = ""  # that column's figure before
    rating: Decimal = ZERO  # what it adds to its unit's
    is_of_an_option: bool = False  # it only gives the option of that name a change that the data leaves out


@dataclass(frozen=True)
class Effects:
    funds: Amounts = field(default_factory=dict)
    moves: tuple[Move, ...] = ()
    tally: tuple[int, str, int] | None = None  # a line, a tally that no option keeps, and how many more
    state: tuple[int, str] | None = None  # a line, and a state that no option keeps
    mark: Mark | None = None
    dead: str = ""  # the name of a unit that has died
    covers: int | None = None  # of the first entry after a battle: how many of those that follow go with it
    lifts: int = 0  # the number of the entry whose mark it takes away
    reverses: int = 0  # the number of the entry that no longer counts


@cache
def _adapter() -> TypeAdapter[Effects]:
    return TypeAdapter(Effects)


def effects_to_json(effects: Effects) -> dict[str, Any]:
    data: dict[str, Any] = _adapter().dump_python(effects, mode="json", exclude_defaults=True)
    return data


def effects_from_json(data: Any) -> Effects:
    return _adapter().validate_python(data)


def summed(*amounts: Amounts) -> dict[str, Decimal]:
    totals: dict[str, Decimal] = {}
    for each in amounts:
        for name, amount in each.items():
            totals[name] = totals.get(name, ZERO) + amount
    return {name: total for name, total in totals.items() if total}


def share_of(amounts: Amounts, part: int, whole: int) -> dict[str, Decimal]:
    return summed({name: to_cents(amount * part / whole) for name, amount in amounts.items()})


def negated(amounts: Amounts) -> dict[str, Decimal]:
    return {name: -amount for name, amount in amounts.items()}
