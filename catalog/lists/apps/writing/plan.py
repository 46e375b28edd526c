"""How much a text says of each line and of the whole. It starts plain, and says more only where it must."""

from dataclasses import dataclass, field
from enum import Enum, auto

from catalog.lists.apps.writing.roster import Entry


class Form(Enum):
    """What is written of one unit or setting."""

    BARE = auto()  # its name, or for a setting its answer
    CHANGED = auto()  # what it has that the reader did not supply
    CHANGED_COUNTED = auto()  # the same, counted over all its models
    CHANGED_MODELS = auto()  # the same, for each stack of alike models
    CHOSEN = auto()  # all that was the player's to choose
    WEAPONS = auto()  # each kind of model, and what they carry together
    STACKS = auto()  # each stack of alike models, and what one of them carries
    VARIANTS = auto()  # each stack of models by its full name, and all that it holds
    APART = auto()  # the same, with each copy of the unit by itself
    EXACT = auto()  # our own notation


_CHANGES = (Form.CHANGED, Form.CHANGED_COUNTED, Form.CHANGED_MODELS)
FROM_BARE = (Form.BARE, *_CHANGES, Form.STACKS, Form.VARIANTS, Form.APART, Form.EXACT)


@dataclass
class Plan:
    steps: dict[int, int] = field(default_factory=dict)  # by line: how far it is along its layout's forms
    supplied: dict[int, Entry] = field(default_factory=dict)  # by line: what its bare name was read as
    spelled_out: set[str] = field(default_factory=set)  # the facts of `sameness` that need saying plainly
    left_out: set[str] = field(default_factory=set)  # the names of lines that the reader would add
    further_limits: set[str] = field(default_factory=set)  # the names of currencies in which it would set a limit
    has_prices: bool = True
