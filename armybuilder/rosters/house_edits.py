"""Edits that give a line house rules, or add a unit of the player's own."""

from dataclasses import dataclass, replace

from django.utils.translation import gettext

from armybuilder.rosters import sentences as say
from armybuilder.rosters.edits import RosterDraft
from catalog.house.keys import OWN_UNIT
from catalog.house.merging import merged
from catalog.rules.choices import Selection
from catalog.rules.errors import Conflict
from catalog.rules.house_lines import HouseLine, checked
from catalog.rules.line_changes import LineChanges
from catalog.rules.sentences import all_of


class ChangedElsewhere(Conflict):
    """`wanted` is what was typed, laid over the house rules that the line has `now`."""

    def __init__(self, names: list[str], wanted: HouseLine, now: HouseLine) -> None:
        problem = gettext(
            "Another device has changed %(names)s too. Nothing was saved. "
            "Yours is still in the form: save again to keep it."
        )
        super().__init__(problem % {"names": str(all_of(names))})
        self.wanted, self.now = wanted, now


@dataclass(frozen=True)
class SetHouseRules:
    """Changes only what differs between what a form has `shown` and what was `typed`."""

    line: int
    shown: HouseLine
    typed: HouseLine
    just_one: bool = False

    def __call__(self, draft: RosterDraft) -> str:
        chosen = draft.line(self.line)
        now = chosen.changes.house or HouseLine()
        house, clashes = merged(self.shown, self.typed, now)
        house = checked(house)  # two devices' additions may pass a bound together
        if clashes:
            raise ChangedElsewhere(clashes, house, now)
        if house == now:
            return say.SAVED()
        if self.just_one:
            draft.split(self.line)
            chosen = draft.line(self.line)
        changed = replace(chosen, changes=replace(chosen.changes, house=house or None))
        draft.put(self.line, changed)
        name = changed.nickname or draft.rules.name_of(changed)
        if house.unit:
            return say.CHANGED_OWN_UNIT(name=name)
        return say.CHANGED_HOUSE_RULES(name=name) if house else say.CLEARED_HOUSE_RULES(name=name)


@dataclass
class AddOwnUnit:
    """Into the usual force, if `force` has gone. Afterwards `line` is its line."""

    house: HouseLine
    force: int = 0
    line: int = 0

    def __call__(self, draft: RosterDraft) -> str:
        force = draft.rules.look(draft.choices).usual_force(self.force)
        new = draft.on_new_line(Selection(OWN_UNIT, force=force, changes=LineChanges(house=self.house)))
        draft.choices = replace(draft.choices, selections=(*draft.choices.selections, new))
        self.line = new.line
        return say.ADDED(name=draft.rules.name_of(new))
