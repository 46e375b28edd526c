"""A roster's line as a bill has it: the line itself, and each pick at any depth with its own price."""

from dataclasses import dataclass
from decimal import Decimal

from catalog.rules.choices import PATH_SEPARATOR, Selection


@dataclass(frozen=True)
class Item:
    """`count` and `costs` are of all that the line has of it, and `costs` leave out whatever it carries."""

    key: str  # which outlasts a change of its name
    name: str
    count: int
    costs: tuple[tuple[str, Decimal], ...] = ()
    groups: tuple[str, ...] = ()  # those that it stands in, innermost first
    within: str = ""  # the key of the pick that carries it
    bearers: int = 1  # the models that one pick is paid for, as where a whole group is armed alike
    is_model: bool = False
    is_lost: bool = False  # this revision lacks it


def item_key(pick: Selection) -> str:
    """A pick's key may start with the path of links by which it was reached."""
    return pick.key.rpartition(PATH_SEPARATOR)[2]
