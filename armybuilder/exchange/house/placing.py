"""Where a house line stands among the game's own, for writing it down and for putting it back."""

from dataclasses import replace

from catalog.house.keys import is_house_key, pack_key
from catalog.rules.choices import Choices, Selection
from catalog.rules.force import Force


def lines_after(force: Force) -> dict[int, int]:
    """For each house line, the next of the game's own under its heading, if there is one."""
    found: dict[int, int] = {}
    following: dict[tuple[str, str], int] = {}
    for unit in reversed([each for each in force.units if each.line]):
        if not is_house_key(unit.key):
            following[unit.detachment, unit.role] = unit.line
        elif (unit.detachment, unit.role) in following:
            found[unit.line] = following[unit.detachment, unit.role]
    return found


def of_pack(chosen: Selection, slug: str, name: str) -> Selection:
    """A line as its pack's engine read it becomes one of the roster's."""
    return replace(chosen, key=pack_key(slug, chosen.key), label=name)


class Placing:
    """The game's own choices, as house lines are put among them."""

    def __init__(self, choices: Choices) -> None:
        self._choices = choices
        self.lines = {each.line: each for each in choices.selections}
        self.before: dict[int, int] = {}
        self._own = list(self.lines)
        self._last = max([0, *self.lines, *(each.joins for each in choices.selections)])
        self._last = max([self._last, *(force.line for force in choices.forces)])

    def add(self, chosen: Selection) -> int:
        """Into the first force. Returns its line."""
        self._last += 1
        force = self._choices.forces[0].line if self._choices.forces else 0
        self.lines[self._last] = replace(chosen, line=self._last, force=force)
        return self._last

    def change(self, line: int, **fields: object) -> None:
        self.lines[line] = replace(self.lines[line], **fields)  # type: ignore[arg-type]

    def choices(self) -> Choices:
        places = {line: place for place, line in enumerate(self._own)}

        def rank(line: int) -> tuple[int, bool]:
            return places.get(self.before.get(line, line), len(places)), line in places

        return replace(self._choices, selections=tuple(self.lines[line] for line in sorted(self.lines, key=rank)))
