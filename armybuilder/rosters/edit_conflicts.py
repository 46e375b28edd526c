"""Saving what a player typed, field by field. A text that would overwrite another device's waits beside it."""

import zlib
from dataclasses import dataclass, field, replace

from django.utils.translation import gettext, pgettext

from armybuilder.rosters import sentences as say
from armybuilder.rosters.edits import RosterDraft
from armybuilder.rosters.forms import Changes
from catalog.rules.choices import Choices, Selection, WaitingText
from catalog.rules.errors import Conflict, InputError

_TEXT_FIELDS = ("name", "notes", "nickname", "note")
_CHOSE = {
    "name": say.CHOSE_NAME(),
    "notes": say.CHOSE_NOTES(),
    "nickname": say.CHOSE_NICKNAME(),
    "note": say.CHOSE_NOTE(),
}
_MOST_RIVALS = 20
_MISSION = ("scenario", "side")


@dataclass
class Typed:
    """An edit that saves all that it can of one form. Then `waiting` names the fields that have become rivals."""

    changes: Changes
    device: str
    line: int = 0
    problems: list[str] = field(default_factory=list)
    waiting: list[str] = field(default_factory=list)
    is_lost: bool = False  # its line has been removed

    def __call__(self, draft: RosterDraft) -> str:
        self.problems, self.waiting = [], []
        holder = _holder(draft.choices, self.line)
        self.is_lost = holder is None
        if holder is None:
            texts = " ".join(f"“{text}”" for _, text in self.changes.values() if text)
            refusal = gettext(
                "That line was removed, perhaps on another device. Undo brings it back. You typed %(texts)s."
            )
            raise Conflict(refusal % {"texts": texts})
        clear = dict(self.changes)
        for name, (shown, typed) in self.changes.items():
            if getattr(holder, name) in (shown, typed):
                continue
            for lost in _MISSION if name in _MISSION else (name,):
                clear.pop(lost, None)
            if name in _TEXT_FIELDS:
                keep_beside(draft, WaitingText(self.line, name, str(typed), self.device))
                self.waiting.append(name)
            elif (problem := _changed_meanwhile(name)) not in self.problems:
                self.problems.append(problem)
        said = _save(draft, self.line, clear)
        if not self.waiting:
            return said
        kept = say.TYPED_IN_CONFLICT()
        return say.BOTH(first=said, second=kept) if clear else kept


def keep_beside(draft: RosterDraft, rival: WaitingText) -> None:
    # A text that goes on from an earlier one is the same player, still typing.
    others = [old for old in draft.choices.rivals if not _is_continued_by(old, rival)]
    if len(others) >= _MOST_RIVALS:
        raise InputError(
            gettext("Too many texts are in conflict. Choose between those first, and then save this again.")
        )
    draft.choices = replace(draft.choices, rivals=(*others, rival))


def _changed_meanwhile(name: str) -> str:
    if name in _MISSION:
        news = gettext("The scenario was changed on another device meanwhile, and stays as it was set there.")
    elif name == "faction":
        news = gettext("The faction was changed on another device meanwhile, and stays as it was set there.")
    else:
        news = gettext("The limit was changed on another device meanwhile, and stays as it was set there.")
    return " ".join([news, gettext("You can set it again.")])


def _is_continued_by(old: WaitingText, new: WaitingText) -> bool:
    return replace(old, text="") == replace(new, text="") and new.text.startswith(old.text)


def _holder(choices: Choices, line: int) -> Choices | Selection | None:
    return next((each for each in choices.selections if each.line == line), None) if line else choices


def _save(draft: RosterDraft, line: int, changes: Changes) -> str:
    said = draft.set_line(line, changes) if line else draft.set_details(changes)
    holder = _holder(draft.choices, line)
    unsettled = (r for r in draft.choices.rivals if r.line != line or getattr(holder, r.field) != r.text)
    draft.choices = replace(draft.choices, rivals=tuple(unsettled))
    return said


@dataclass(frozen=True)
class Clash:
    """A rival and the saved text, as one device sees them. `name` covers both, so a choice is of what was shown."""

    name: str
    what: str  # in English, as released. A page shows `headline`
    rival: WaitingText
    saved: str
    is_mine: bool
    unit: str = ""  # whose nickname or note it is

    @property
    def headline(self) -> str:
        headlines = {
            "name": gettext("Two devices changed the name of the roster."),
            "notes": gettext("Two devices changed the notes of the roster."),
            "nickname": gettext("Two devices changed the nickname of %(unit)s."),
            "note": gettext("Two devices changed the note of %(unit)s."),
        }
        return headlines[self.rival.field] % {"unit": self.unit}

    @property
    def sides(self) -> list[tuple[str, str, str]]:
        """Whose each text is, the text, and the tap that keeps it: this device's first."""
        texts = [(self.rival.text, f"keep {self.name} waiting"), (self.saved, f"keep {self.name} saved")]
        mine, theirs = texts if self.is_mine else reversed(texts)
        return [("mine", *mine), ("theirs", *theirs)]


def clashes_in(choices: Choices, device: str = "", unit_names: dict[int, str] | None = None) -> list[Clash]:
    found = []
    for rival in choices.rivals:
        if (holder := _holder(choices, rival.line)) is not None:
            saved = getattr(holder, rival.field)
            name = f"{zlib.crc32(repr((rival, saved)).encode()):x}"
            unit = (unit_names or {}).get(rival.line) or pgettext("whose nickname or note was changed", "a unit")
            what = f"{rival.field} of {unit if rival.line else 'the roster'}"
            found.append(Clash(name, what, rival, saved, rival.device == device, unit))
    return found


def settle(draft: RosterDraft, name: str, *, keep_waiting: bool) -> str:
    clash = next((clash for clash in clashes_in(draft.choices) if clash.name == name), None)
    if clash is None:
        raise Conflict(
            gettext("Those texts have changed again, or were settled on another device. This is how they are now.")
        )
    rival = clash.rival
    draft.choices = replace(draft.choices, rivals=tuple(each for each in draft.choices.rivals if each != rival))
    if keep_waiting:
        _save(draft, rival.line, {rival.field: (clash.saved, rival.text)})
    return _CHOSE[rival.field]
