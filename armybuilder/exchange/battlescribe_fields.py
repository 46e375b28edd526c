"""Release 1 had these names here. They now serve the community engine too."""

from catalog.rosterfile.fields import (
    LEGACY_COST,
    Node,
    amount,
    costs_of,
    forces_in,
    is_true,
    items,
    name_of,
    number_of,
    profiles_of,
    prose,
    raw_text,
    rules_of,
    selections_in,
    subtree,
)

__all__ = [
    "LEGACY_COST",
    "Node",
    "amount",
    "costs_of",
    "forces_in",
    "is_true",
    "items",
    "name_of",
    "number_of",
    "profiles_of",
    "prose",
    "raw_text",
    "rules_of",
    "selections_in",
    "subtree",
]
