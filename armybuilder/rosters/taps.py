"""A button's value, such as `add marine` or `option 3 rifle 1`, goes in; the edit that it stands for comes out.

A game's own ids may hold any sign, so they come percent-encoded.
"""

from urllib.parse import unquote

from armybuilder.rosters.edit_conflicts import settle
from armybuilder.rosters.edits import Edit, RosterDraft
from catalog.rules.errors import MAX_MODELS, InputError
from catalog.rules.numbers import read_limit

_ON_A_LINE = {
    **{
        edit.__name__: edit
        for edit in (RosterDraft.more, RosterDraft.fewer, RosterDraft.remove, RosterDraft.split, RosterDraft.duplicate)
    },
    **{edit.__name__: edit for edit in (RosterDraft.up, RosterDraft.down, RosterDraft.grow, RosterDraft.shrink)},
    "uncorrect": RosterDraft.uncorrect,
    "drop-force": RosterDraft.drop_force,
}
_BETWEEN_LINES = {"join": RosterDraft.join, "move": RosterDraft.move_to}
_OF_A_UNIT = {"add": RosterDraft.add, "take": RosterDraft.take}
_STEPS = ("add", "take", "more", "fewer", "up", "down", "grow", "shrink", "option")


def is_step(value: str) -> bool:
    """Whether a second tap on the button means a second change."""
    return value.partition(" ")[0] in _STEPS


def edit_for(value: str) -> Edit:
    verb, _, rest = value.partition(" ")
    match [verb, *rest.split(maxsplit=3)]:
        case [verb, key] if verb in _OF_A_UNIT:
            return lambda draft: _OF_A_UNIT[verb](draft, unquote(key))
        case [verb, key, force] if verb in _OF_A_UNIT and _is_line(force):
            return lambda draft: _OF_A_UNIT[verb](draft, unquote(key), int(force))
        case [verb, line] if verb in _ON_A_LINE and _is_line(line):
            return lambda draft: _ON_A_LINE[verb](draft, int(line))
        case [verb, line, other] if verb in _BETWEEN_LINES and _is_line(line) and _is_line(other):
            return lambda draft: _BETWEEN_LINES[verb](draft, int(line), int(other))
        case ["option", line, path, "1" | "0" | "-1" as step] if _is_line(line):
            return lambda draft: draft.change_option(int(line), path.split("/"), int(step))
        case ["add-force", key, faction, parent] if _is_line(parent):
            return lambda draft: draft.add_force(unquote(key), unquote(faction), int(parent))
        case ["change-force", line, key] if _is_line(line):
            return lambda draft: draft.change_force(int(line), unquote(key))
        case ["limit", amount]:
            return lambda draft: draft.set_limit(read_limit(amount))
        case ["keep", name, "waiting" | "saved" as which]:
            return lambda draft: settle(draft, name, keep_waiting=which == "waiting")
        case ["set-force"]:
            return RosterDraft.use_set_force
        case ["roll"]:
            return RosterDraft.roll_scenario
        case ["fill", _, *_]:
            lines = rest.splitlines()[:MAX_MODELS]
            return lambda draft: draft.add_all(draft.filling.read(lines, draft.choices.faction))
    raise InputError("That button is not one of ours. Reload the page.")


def _is_line(text: str) -> bool:
    return text.isdecimal() and len(text) < 10
