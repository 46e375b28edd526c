"""Changes to a roster's choices. Each says what the player means, not the state they saw, so two devices agree."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal

from armybuilder.rosters.set_forces import loadouts, named_models, with_names_of
from catalog.rules.choices import Choices, Selection
from catalog.rules.dice import roll_scenario
from catalog.rules.errors import MAX_MODELS, InputError
from catalog.rules.evaluate import Terms, terms_of
from catalog.rules.names import listed, times
from catalog.rules.numbers import show
from catalog.rules.ruleset import Entry, Group, Ruleset

# Below this, an option's id is the place that it had among its twins when it came with its unit.
_FIRST_NEW_ID = 10 * MAX_MODELS


class Conflict(InputError):
    """The roster changed elsewhere, so that what was asked no longer makes sense."""


@dataclass
class Draft:
    """Choices being edited. Every method returns a phrase for the undo button and for screen readers."""

    ruleset: Ruleset
    choices: Choices
    lines_made: int
    version: int = 0

    def add(self, key: str) -> str:
        entry = self._entry(key)
        self._append(entry.usual())
        return f"Added {entry.name}"

    def add_all(self, selections: Sequence[Selection]) -> str:
        for selection in selections:
            self._append(selection)
        return f"Added {listed([times(s.count, self._entry(s.key).name) for s in selections])}"

    def take(self, key: str) -> str:
        """Remove one of a unit, sparing a named or customised one while there is a plain one."""
        entry = self._entry(key)
        lines = [line for line in reversed(self.choices.selections) if line.key == key]
        if not lines:
            raise Conflict(f"There is no {entry.name} left to remove.")
        plain = (line for line in lines if _is_alike(line, entry.usual()))
        return self.fewer(next(plain, lines[0]).line)

    def more(self, line: int) -> str:
        chosen = self._line(line)
        self._put(line, replace(chosen, count=chosen.count + 1))
        return f"Added {self._name(chosen)}"

    def fewer(self, line: int) -> str:
        chosen = self._line(line)
        self._put(line, replace(chosen, count=chosen.count - 1))
        return f"Removed {self._name(chosen)}"

    def remove(self, line: int) -> str:
        chosen = self._line(line)
        self._put(line)
        return f"Removed {times(chosen.count, self._name(chosen))}"

    def split(self, line: int) -> str:
        """Leave one copy on this line, to be equipped or named apart, and move the rest to a new one."""
        chosen = self._line(line)
        self._put(line, replace(chosen, count=1), self._on_new_line(replace(chosen, count=chosen.count - 1)))
        return f"Split off one {self._name(chosen)}"

    def up(self, line: int) -> str:
        return self._move(line, -1)

    def down(self, line: int) -> str:
        return self._move(line, 1)

    def grow(self, line: int) -> str:
        return self._resize(line, 1)

    def shrink(self, line: int) -> str:
        return self._resize(line, -1)

    def change_option(self, line: int, path: Sequence[str], step: int) -> str:
        """`path` names the option from the unit down. In a group of at most one, a new pick replaces the old."""
        chosen = self._line(line)
        # The roster's version only ever rises, even through an undo, so no id is used twice.
        new_id = _FIRST_NEW_ID + self.version
        self._put(line, _with_option(self._entry(chosen.key), chosen, path, step, new_id))
        return f"Changed the options of {self._name(chosen)}"

    def use_set_force(self) -> str:
        set_force = terms_of(self.ruleset, self.choices).set_force
        if not set_force:
            raise Conflict("This roster's scenario has no set force.")
        lines = with_names_of(self.choices.selections, set_force)
        self.choices = replace(self.choices, selections=tuple(map(self._on_new_line, lines)), faction="")
        self._adopt_faction(set_force)
        return "Took the set force"

    def set_line(self, line: int, changes: dict[str, tuple[object, object]]) -> str:
        chosen = self._line(line)
        self._put(line, replace(chosen, **_merged(chosen, changes)))  # type: ignore[arg-type]
        return f"Edited {self._name(chosen)}"

    def set_details(self, changes: dict[str, tuple[object, object]]) -> str:
        """A new scenario or side brings its set force, unless that would overwrite a list of the player's own."""
        lines, before = self.choices.selections, terms_of(self.ruleset, self.choices)
        self.choices = replace(self.choices, **_merged(self.choices, changes))  # type: ignore[arg-type]
        after = terms_of(self.ruleset, self.choices)
        if changes.keys() & {"scenario", "side"} and "limit" not in changes:
            self._follow_limit(before, after)
        if after.set_force and after.set_force != before.set_force:
            is_untouched = not lines or loadouts(lines) == loadouts(before.set_force)
            if is_untouched and len(named_models(with_names_of(lines, after.set_force))) >= len(named_models(lines)):
                self.use_set_force()
        return "Changed the roster's details"

    def set_limit(self, limit: Decimal) -> str:
        is_usual = limit == terms_of(self.ruleset, self.choices).own_limit
        self.choices = replace(self.choices, limit=None if is_usual else limit)
        return f"Set the limit to {show(limit)}"

    def roll_scenario(self) -> str:
        rolled, scenario = roll_scenario(self.ruleset)
        self.set_details({"scenario": (self.choices.scenario, scenario.key), "side": (self.choices.side, "")})
        return f"Rolled {rolled}: {scenario.name}"

    def _follow_limit(self, before: Terms, after: Terms) -> None:
        """The player's own limit waits while a scenario's applies."""
        now = self.choices
        if after.own_limit:
            self.choices = replace(
                now, limit=None, limit_set_aside=now.limit_set_aside if before.own_limit else now.limit
            )
        elif before.own_limit:
            self.choices = replace(now, limit=now.limit or now.limit_set_aside, limit_set_aside=None)

    def _entry(self, key: str) -> Entry:
        if key not in self.ruleset.pickable:
            raise Conflict("That unit is not in this roster's revision of the game. Reload the page.")
        return self.ruleset.pickable[key]

    def _name(self, selection: Selection) -> str:
        return selection.nickname or self._entry(selection.key).name

    def _line(self, line: int) -> Selection:
        for selection in self.choices.selections:
            if selection.line == line:
                return selection
        raise Conflict("That line was already removed, perhaps on another device. This is the roster as it is now.")

    def _on_new_line(self, selection: Selection) -> Selection:
        self.lines_made += 1
        return replace(selection, line=self.lines_made)

    def _put(self, line: int, *new: Selection) -> None:
        lines = (each for old in self.choices.selections for each in (new if old.line == line else (old,)))
        self.choices = replace(self.choices, selections=tuple(each for each in lines if each.count > 0))

    def _append(self, new: Selection) -> None:
        alike = (old for old in self.choices.selections if _is_alike(old, new))
        if twin := next(alike, None):
            self._put(twin.line, replace(twin, count=twin.count + new.count))
        else:
            self.choices = replace(self.choices, selections=(*self.choices.selections, self._on_new_line(new)))
        self._adopt_faction([new])

    def _adopt_faction(self, selections: Iterable[Selection]) -> None:
        for selection in selections:
            faction = self._entry(selection.key).faction
            if faction and not self.choices.faction:
                self.choices = replace(self.choices, faction=faction.key)

    def _move(self, line: int, step: int) -> str:
        chosen, lines = self._line(line), list(self.choices.selections)
        shown = [n for n, each in enumerate(lines) if each.key in self.ruleset.pickable or each is chosen]
        here = next(place for place, n in enumerate(shown) if lines[n] is chosen)
        if 0 <= here + step < len(shown):
            a, b = shown[here], shown[here + step]
            lines[a], lines[b] = lines[b], lines[a]
        self.choices = replace(self.choices, selections=tuple(lines))
        return f"Moved {self._name(chosen)} {'up' if step < 0 else 'down'}"

    def _resize(self, line: int, step: int) -> str:
        chosen = self._line(line)
        self._put(line, replace(chosen, size=max(1, chosen.size + step)))
        return f"Made {self._name(chosen)} {max(1, chosen.size + step)} figures"


Edit = Callable[[Draft], str]


def _merged(current: object, changes: dict[str, tuple[object, object]]) -> dict[str, object]:
    """`changes` holds what the form showed and what was typed, for the fields that the player touched."""
    for name, (shown, typed) in changes.items():
        now = getattr(current, name)
        if now not in (shown, typed):
            raise Conflict(
                f"The {name} was changed on another device, to “{now or 'nothing'}”. "
                "Yours is still in the form: save again to keep it."
            )
    return {name: typed for name, (_, typed) in changes.items()}


def _is_alike(one: Selection, other: Selection) -> bool:
    return (one.key, one.nickname, one.note) == (other.key, other.nickname, other.note) and one.loadout == other.loadout


def _id_of(chosen: Sequence[Selection], option: Selection) -> int:
    twins = [other for other in chosen if other.key == option.key]
    return option.line or next(place for place, twin in enumerate(twins) if twin is option)


def option_step(chosen: Sequence[Selection], option: Selection) -> str:
    """Names one of a parent's picks in a path, for as long as that pick lasts."""
    return f"{option.key}.{_id_of(chosen, option)}"


def _with_option(entry: Entry, parent: Selection, path: Sequence[str], step: int, new_id: int) -> Selection:
    """Works on the stored picks, so that those which this revision lacks stay, for going back to one that has them."""
    key, _, wanted = path[0].partition(".")
    option = entry.options.get(key)
    picks = [replace(each, line=_id_of(parent.options, each)) for each in parent.options]
    target = next((each for each in picks if each.key == key and str(each.line) == wanted), None)
    if option is None or (target is None and (wanted or path[1:] or step < 0)):
        raise Conflict("That option was already changed, perhaps on another device. This is the roster as it is now.")
    if target is None:
        return replace(parent, options=_with_new_pick(entry, picks, option, new_id))
    if path[1:]:
        changed = _with_option(option, target, path[1:], step, new_id)
    else:
        changed = replace(target, count=min(MAX_MODELS, target.count + step))
    picks = [changed if each is target else each for each in picks]
    return replace(parent, options=tuple(each for each in picks if each.count > 0))


def _with_new_pick(entry: Entry, picks: list[Selection], option: Entry, new_id: int) -> tuple[Selection, ...]:
    group = next(group for group in entry.groups if option in group.options)
    if group.most == 1:
        if any(each.key == option.key for each in picks):
            return tuple(each for each in picks if each.key == option.key or not _is_in(group, each))
        picks = [each for each in picks if not _is_in(group, each)]
    if plain := next((each for each in picks if _is_alike(each, option.usual())), None):
        return tuple(replace(each, count=min(MAX_MODELS, each.count + 1)) if each is plain else each for each in picks)
    # Picks of an option that carries nothing are all alike, so its key is id enough.
    has_twin = any(each.key == option.key for each in picks)
    new = replace(option.usual(), line=new_id if option.groups or has_twin else 0)
    return tuple(sorted([*picks, new], key=lambda each: each.key))


def _is_in(group: Group, pick: Selection) -> bool:
    return any(option.key == pick.key for option in group.options)
