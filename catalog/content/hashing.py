"""The hash that tells whether two versions of a game are the same. It is stored, so no release may change it."""

import hashlib
import json

from catalog.models.stored import blank_row
from catalog.rules.rows import Content, Row

# What release 1 hashed. Never add to this: a later field or table counts only once it holds something.
_ALWAYS_HASHED = {
    "game": (
        "format slug title other_names summary credits currency sizes one_faction length_unit attack_dice "
        "attack_must_beat cover_bonus odds_note scenario_dice"
    ),
    "column": ("key name for_weapons suffix meaning role track_step"),
    "faction": ("key name summary colour emblem"),
    "keyword": ("key name"),
    "ability": ("key name text"),
    "equipment": ("key name stats text"),
    "optiongroup": ("key name least most whole_roster"),
    "option": ("key name other_names cost stats group text default_count is_model keywords equipment abilities groups"),
    "unit": (
        "key name other_names cost stats faction summary least_size most_size usual_size cost_per_figure attacks "
        "cover_bonus token_mm picture keywords equipment abilities groups starts_with"
    ),
    "profile": ("key name unit stats"),
    "trackmark": ("key name unit column at"),
    "scenario": (
        "key name limit card_rule set_force summary setup special_rules victory turns phases scores width depth "
        "roll_from roll_to"
    ),
    "side": ("key name limit card_rule set_force scenario"),
    "mapfeature": ("key name scenario kind edge size x y placed_freely"),
    "limit": (
        "key bound amount of_cost unit option keyword each within_unit per_count per_unit per_option per_keyword "
        "round_up"
    ),
    "effect": ("key ability option scenario side operation column value grants whole_roster units keywords"),
    "token": ("key name is_template size size_unit count scenario ability"),
    "section": ("key name text is_ruling scenario lists_weapons"),
}


def hash_of(value: object) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()


def _without_later_defaults(table: str, rows: list[Row]) -> list[Row]:
    always = _ALWAYS_HASHED.get(table, "").split()
    later = {name: default for name, default in blank_row(table).items() if name not in always}
    return [{name: value for name, value in row.items() if name not in later or value != later[name]} for row in rows]


def hash_of_tables(content: Content) -> str:
    in_use = {table: rows for table, rows in content.items() if rows or table in _ALWAYS_HASHED}
    return hash_of({table: _without_later_defaults(table, rows) for table, rows in in_use.items()})
