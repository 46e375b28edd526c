"""A button's value, such as `add marine` or `option 3 rifle 1`, goes in; the edit that it stands for comes out.

A typed number is its field's name, which ends with the count that it showed, and then what was typed: `copies 3 1 5`.
A game's own ids may hold any sign, so they come percent-encoded.
"""

from collections.abc import Mapping
from urllib.parse import quote, unquote

from armybuilder.rosters import sentences as say
from armybuilder.rosters.edit_conflicts import settle
from armybuilder.rosters.edits import Edit, RosterDraft
from catalog.rules.errors import MAX_MODELS, InputError
from catalog.rules.numbers import read_limit
from catalog.rules.typed_counts import TypedCount, read_count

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
_TYPED = ("copies", "figures", "amount", "have")
_NUMBERS_AT_ONCE = 20


def is_step(value: str) -> bool:
    """Whether a second tap on the button means a second change."""
    return value.partition(" ")[0] in _STEPS


def value_in(form: Mapping[str, object]) -> str:
    """Without the script, every stepper's field is sent. Those that were typed over make one value, a line each."""
    if (value := str(form.get("do", ""))) != "numbers":
        return value
    fields = ((name, str(form[name]).strip()) for name in form if name.partition(" ")[0] in _TYPED)
    changed = [f"{name} {quote(text)}" for name, text in fields if text not in ("", name.rpartition(" ")[2])]
    return "\n".join(changed) or value


def edit_for(value: str) -> Edit:
    verb, _, rest = value.partition(" ")
    if verb in _TYPED:
        return _typed_numbers(value.split("\n"))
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
        case ["numbers"]:
            return lambda draft: say.SAVED()
        case ["set-force"]:
            return RosterDraft.use_set_force
        case ["roll"]:
            return RosterDraft.roll_scenario
        case ["fill", _, *_]:
            lines = rest.splitlines()[:MAX_MODELS]
            return lambda draft: draft.take_suggestion(lines)
    raise InputError(say.NOT_OURS())


def _typed_numbers(values: list[str]) -> Edit:
    if len(values) > _NUMBERS_AT_ONCE:
        raise InputError(say.TOO_MANY_NUMBERS(most=_NUMBERS_AT_ONCE))
    first, *others = map(_typed_number, values)

    def edit(draft: RosterDraft) -> str:
        said = first(draft)
        for other in others:
            said = say.BOTH(first=said, second=other(draft))
        return said

    return edit


def _typed_number(value: str) -> Edit:
    """A count of `any` is seen by a button, such as a usual size, that replaces whatever is there."""
    *target, seen, text = value.split(" ") if " " in value else ("", "")
    if not (seen == "any" or _is_line(seen)):
        raise InputError(say.NOT_OURS())
    typed = TypedCount(read_count(unquote(text)), None if seen == "any" else int(seen))
    match target:
        case ["copies", line] if _is_line(line):
            return lambda draft: draft.set_copies(int(line), typed)
        case ["figures", line] if _is_line(line):
            return lambda draft: draft.set_figures(int(line), typed)
        case ["amount", line, path] if _is_line(line):
            return lambda draft: draft.set_option(int(line), path, typed)
        case ["have", key]:
            return lambda draft: draft.have(unquote(key), 0, typed)
        case ["have", key, force] if _is_line(force):
            return lambda draft: draft.have(unquote(key), int(force), typed)
    raise InputError(say.NOT_OURS())


def _is_line(text: str) -> bool:
    return text.isdecimal() and len(text) < 10
