"""Changes to a roster's choices. Each says what the player means, not the state they saw, so two devices agree."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from decimal import Decimal

from django.utils.translation import gettext

from armybuilder.rosters import sentences as say
from armybuilder.rosters.set_forces import loadouts, named_models, with_names_of
from catalog.house.keys import is_house_key, without_house_rules
from catalog.registry import Ruleset, rules_for
from catalog.rules.abilities import Filling
from catalog.rules.choices import Choices, Selection
from catalog.rules.errors import Conflict, InputError
from catalog.rules.overlay import with_counts
from catalog.rules.protocol import UNIT_UNKNOWN, Ids, Intent, Rules
from catalog.rules.sentences import all_of, copies
from catalog.rules.terms import Terms
from catalog.rules.typed_counts import TypedCount

_NEW_LINES_AT_ONCE = 30  # each is priced as it is added
MOST_INDIVIDUALS = 100


@dataclass
class RosterDraft:
    """Choices being edited. Every method returns a Message for the undo button and for screen readers."""

    ruleset: Ruleset | None
    choices: Choices
    lines_made: int
    version: int = 0
    given_rules: Rules | None = None
    _settled: Choices | None = None
    origins: dict[int, int] = field(default_factory=dict)  # for a new line, the one that its models stood on

    @property
    def rules(self) -> Rules:
        return self.given_rules or rules_for(self.own_ruleset())

    @property
    def filling(self) -> Filling:
        if self.rules.filling is None:
            raise InputError(say.NOT_THIS_GAMES())
        return self.rules.filling

    def own_ruleset(self) -> Ruleset:
        if self.ruleset is None:
            raise InputError(say.NOT_THIS_GAMES())
        return self.ruleset

    def _ids(self) -> Ids:
        return Ids(self.lines_made, self.version).past(self.choices.selections)

    def finish(self) -> None:
        self._detach_from_removed()
        if self.choices is not self._settled:
            ids = self._ids()
            self.choices, self.lines_made = self.rules.settle(self.choices, ids), ids.lines_made

    def _detach_from_removed(self) -> None:
        lines = {0, *(each.line for each in self.choices.selections)}
        for each in self.choices.selections:
            if each.joins not in lines:
                self.put(each.line, replace(each, joins=0))

    def _is_in_a_pair(self, chosen: Selection) -> bool:
        """Then it stands for one unit on the table, and further copies go on a line of their own."""
        return bool(chosen.joins) or any(each.joins == chosen.line for each in self.choices.selections)

    def _apply(self, intent: Intent) -> str:
        ids = self._ids()
        self.choices, name = self.rules.apply(self.choices, intent, ids)
        self.lines_made, self._settled = ids.lines_made, self.choices
        return name

    def add(self, key: str, force: int = 0) -> str:
        singles = {each.line for each in self.choices.selections if each.count == 1}
        name = self._apply(Intent("add", key=key, target=force))
        for each in self.choices.selections:
            if each.count > 1 and each.line in singles and self._is_in_a_pair(each):
                self.split(each.line)
        return say.ADDED(name=name)

    def add_all(self, selections: Sequence[Selection]) -> str:
        if self.rules.unit_list is None:
            raise InputError(say.NOT_THIS_GAMES())
        ids = self._ids()
        self.choices, self.lines_made = self.rules.unit_list.add(self.choices, selections, ids), ids.lines_made
        return say.ADDED(name=all_of([copies(each.count, self._name(each)) for each in selections]))

    def take_suggestion(self, codes: Sequence[str]) -> str:
        ids = self._ids()
        self.choices, names = self.filling.take(self.choices, codes, ids)
        self.lines_made = ids.lines_made
        return say.ADDED(name=names)

    def take(self, key: str, force: int = 0) -> str:
        """Remove one of a unit, sparing a named, customised or attached one while there is a plain one."""
        lines = [line for line in reversed(self.choices.selections) if (line.key, line.force) == (key, force)]
        if not lines:
            raise Conflict(gettext("There is none of that left to remove."))
        usual = self.rules.usual(key)
        unnamed = [
            line for line in lines if not (line.nickname or line.note or line.changes or self._is_in_a_pair(line))
        ]
        plain = [line for line in unnamed if usual and line.loadout == usual.loadout]
        return self.fewer((plain or unnamed or lines)[0].line)

    def have(self, key: str, force: int, typed: TypedCount) -> str:
        """As if + or − beside the offer were tapped until the force has that many."""
        offers = self.rules.look(self.choices).offers([key], force)
        if not offers:
            raise Conflict(UNIT_UNKNOWN)
        name, missing = offers[0].unit.name, typed.wanted - offers[0].count
        typed.check(name, offers[0].count)
        for _ in range(-missing):
            self.take(key, force)
        for left in range(missing, 0, -1):
            before = {each.line: each.count for each in self.choices.selections}
            self.add(key, force)
            old = (each for each in self.choices.selections if each.key == key and each.line in before)
            if grown := next((each for each in old if each.count > before[each.line]), None):
                self.put(grown.line, replace(grown, count=grown.count + left - 1))
                break
            if left < missing - 1:  # by the third, those that can share a line have begun to
                _refuse_many_lines(name, missing)
        return say.COUNTED(name=name, number=typed.wanted)

    def set_copies(self, line: int, typed: TypedCount) -> str:
        chosen = self.line(line)
        name, missing = self._name(chosen), typed.wanted - chosen.count
        typed.check(name, chosen.count)
        if missing <= 0 or (not self._is_in_a_pair(chosen) and self.rules.stacks(self.choices, chosen)):
            self.put(line, replace(chosen, count=typed.wanted))
        else:
            _refuse_many_lines(name, missing)
            for _ in range(missing):
                self.duplicate(line)
        return say.COUNTED(name=name, number=typed.wanted)

    def more(self, line: int) -> str:
        chosen = self.line(line)
        if not self._is_in_a_pair(chosen) and self.rules.stacks(self.choices, chosen):
            self.put(line, replace(chosen, count=chosen.count + 1))
        else:
            self.duplicate(line)
        return say.ADDED(name=self._name(chosen))

    def fewer(self, line: int) -> str:
        chosen = self.line(line)
        self.put(line, replace(chosen, count=chosen.count - 1))
        return say.REMOVED(name=self._name(chosen))

    def remove(self, line: int) -> str:
        chosen = self.line(line)
        self.put(line)
        return say.REMOVED(name=copies(chosen.count, self._name(chosen)))

    def split(self, line: int) -> str:
        """Leave one copy on this line, to be equipped or named apart, and move the rest to a new one."""
        chosen = self.line(line)
        rest = self.on_new_line(replace(chosen, count=chosen.count - 1, joins=0))
        self.put(line, replace(chosen, count=1), rest)
        if chosen.count > 1:
            self.origins[self.lines_made] = line
        return say.SPLIT(name=self._name(chosen))

    def one_to_a_line(self) -> None:
        """In a campaign each unit has a past of its own. Further copies stand apart, and take no name with them."""
        units = [unit for unit in self.rules.evaluate(self.choices).units if unit.is_unit and unit.line]
        if sum(unit.count for unit in units) > MOST_INDIVIDUALS:
            raise InputError(say.TOO_MANY_INDIVIDUALS(most=MOST_INDIVIDUALS))
        for chosen in [self.line(unit.line) for unit in units if unit.count > 1]:
            recruit = replace(chosen, count=1, nickname="", note="", joins=0)
            self.put(
                chosen.line, replace(chosen, count=1), *(self.on_new_line(recruit) for _ in range(1, chosen.count))
            )

    def duplicate(self, line: int) -> str:
        chosen = self.line(line)
        self.put(line, chosen, self.on_new_line(replace(chosen, count=1, nickname="", note="", joins=0)))
        return say.DUPLICATED(name=self._name(chosen))

    def up(self, line: int) -> str:
        return self._move(line, -1)

    def down(self, line: int) -> str:
        return self._move(line, 1)

    def grow(self, line: int) -> str:
        return self._resize(line, 1)

    def shrink(self, line: int) -> str:
        return self._resize(line, -1)

    def change_option(self, line: int, path: Sequence[str], step: int) -> str:
        """`path` is as the option's row gave it. In a group of at most one, a new pick replaces the old."""
        nickname = self.line(line).nickname
        name = self._apply(Intent("option", line, "/".join(path), step=step))
        return say.CHANGED_OPTIONS(name=nickname or name)

    def set_option(self, line: int, path: str, typed: TypedCount) -> str:
        nickname = self.line(line).nickname
        name = self._apply(Intent("option", line, path, typed=typed))
        return say.CHANGED_OPTIONS(name=nickname or name)

    def set_figures(self, line: int, typed: TypedCount) -> str:
        nickname = self.line(line).nickname
        name = self._apply(Intent("size", line, typed=typed))
        return say.RESIZED(name=nickname or name, count=typed.wanted)

    def join(self, line: int, unit: int) -> str:
        """A unit of 0 detaches it. Where either line has several copies, one of them is split off."""
        name = self._name(self.line(line))
        if unit:
            opened = self.rules.look(self.choices).open_unit(line)
            if unit not in (other.line for other in (*opened.can_join, *opened.can_also_join)):
                raise Conflict(say.CANNOT_JOIN(name=name))
            for each in (line, unit):
                if self.line(each).count > 1:
                    self.split(each)
        self.put(line, replace(self.line(line), joins=unit))
        return (say.ATTACHED if unit else say.DETACHED)(name=name)

    def correct(self, line: int, counts: Mapping[str, int]) -> str:
        """`counts` are of its "models" or its "wounds". One that is 0 is left to the game."""
        chosen = self.line(line)
        # An engine holds a correction against what it counts itself, which is before any house rule.
        force = self.rules.evaluate(self.choices if is_house_key(chosen.key) else without_house_rules(self.choices))
        unit = force.unit_on(line)
        if not (force.has_datasheets and unit and unit.is_unit):
            raise InputError(say.NOT_THIS_GAMES())
        self.put(line, replace(chosen, changes=with_counts(chosen.changes, counts, unit, force)))
        return say.CORRECTED(name=self._name(chosen))

    def uncorrect(self, line: int) -> str:
        chosen = self.line(line)
        self.put(line, replace(chosen, changes=replace(chosen.changes, models=None, wounds=None)))
        return say.UNCORRECTED(name=self._name(chosen))

    def move_to(self, line: int, force: int) -> str:
        self.line(line)
        return say.MOVED(name=self._apply(Intent("move", line, target=force)))

    def add_force(self, key: str, faction: str, parent: int) -> str:
        return say.ADDED(name=self._apply(Intent("add-force", key=key, faction=faction, target=parent)))

    def change_force(self, line: int, key: str) -> str:
        if any(unit.is_unit for unit in self.rules.evaluate(self.choices).units):
            raise Conflict(gettext("The roster has units now. Add a force of that kind instead, and move them to it."))
        return say.CHANGED_FORCE(name=self._apply(Intent("change-force", line, key)))

    def drop_force(self, line: int) -> str:
        return say.REMOVED(name=self._apply(Intent("drop-force", line)))

    def use_set_force(self) -> str:
        set_force = self.rules.terms(self.choices).set_force
        if not set_force:
            raise Conflict(gettext("This roster's scenario has no set force."))
        lines = tuple(map(self.on_new_line, with_names_of(self.choices.selections, set_force)))
        stood_on = {(old.loadout, old.nickname): old.line for old in self.choices.selections}
        self.origins = {new.line: old for new in lines if (old := stood_on.get((new.loadout, new.nickname)))}
        self.choices = self.rules.start(replace(self.choices, selections=lines, faction=""))
        return say.TOOK_SET_FORCE()

    def set_line(self, line: int, changes: dict[str, tuple[object, object]]) -> str:
        chosen = self.line(line)
        self.put(line, replace(chosen, **_merged(chosen, changes)))  # type: ignore[arg-type]
        return _described(changes, self._name(chosen))

    def set_details(self, changes: dict[str, tuple[object, object]]) -> str:
        """A new scenario or side brings its set force, unless that would overwrite a list of the player's own."""
        lines, before = self.choices.selections, self.rules.terms(self.choices)
        self.choices = replace(self.choices, **_merged(self.choices, changes))  # type: ignore[arg-type]
        after = self.rules.terms(self.choices)
        if changes.keys() & {"scenario", "side"} and "limit" not in changes:
            self._follow_limit(before, after)
        if after.set_force and after.set_force != before.set_force:
            is_untouched = not lines or loadouts(lines) == loadouts(before.set_force)
            if is_untouched and len(named_models(with_names_of(lines, after.set_force))) >= len(named_models(lines)):
                self.use_set_force()
        return _described(changes)

    def set_limit(self, limit: Decimal) -> str:
        is_usual = limit == self.rules.terms(self.choices).own_limit
        self.choices = replace(self.choices, limit=None if is_usual else limit)
        return say.SET_LIMIT(limit=limit)

    def roll_scenario(self) -> str:
        if self.rules.scenarios is None:
            raise InputError(gettext("%(game)s has no random scenario table.") % {"game": self.rules.title})
        rolled, scenario = self.rules.scenarios.roll()
        self.set_details({"scenario": (self.choices.scenario, scenario.key), "side": (self.choices.side, "")})
        return say.ROLLED(roll=rolled, scenario=scenario.name)

    def _follow_limit(self, before: Terms, after: Terms) -> None:
        """The player's own limit waits while a scenario's applies."""
        now = self.choices
        if after.own_limit:
            self.choices = replace(
                now, limit=None, limit_set_aside=now.limit_set_aside if before.own_limit else now.limit
            )
        elif before.own_limit:
            self.choices = replace(now, limit=now.limit or now.limit_set_aside, limit_set_aside=None)

    def _name(self, selection: Selection) -> str:
        if not (name := self.rules.name_of(selection)):
            raise Conflict(UNIT_UNKNOWN)
        return selection.nickname or name

    def line(self, line: int) -> Selection:
        for selection in self.choices.selections:
            if selection.line == line:
                return selection
        raise Conflict(
            gettext("That line was already removed, perhaps on another device. This is the roster as it is now.")
        )

    def on_new_line(self, selection: Selection) -> Selection:
        self.lines_made += 1
        return replace(selection, line=self.lines_made)

    def put(self, line: int, *new: Selection) -> None:
        lines = (each for old in self.choices.selections for each in (new if old.line == line else (old,)))
        self.choices = replace(self.choices, selections=tuple(each for each in lines if each.count > 0))

    def _move(self, line: int, step: int) -> str:
        """Past its neighbour under the same heading."""
        chosen = self.line(line)
        name = self._name(chosen)
        headings = (heading for section in self.rules.look(self.choices).sections() for heading in section.headings)
        shown = next(lines for each in headings if line in (lines := [row.unit.line for row in each.lines]))
        if 0 <= (place := shown.index(line) + step) < len(shown):
            swapped = {line: self.line(shown[place]), shown[place]: chosen}
            lines_after = tuple(swapped.get(each.line, each) for each in self.choices.selections)
            self.choices = replace(self.choices, selections=lines_after)
        return (say.MOVED_UP if step < 0 else say.MOVED_DOWN)(name=name)

    def _resize(self, line: int, step: int) -> str:
        chosen = self.line(line)
        self.put(line, replace(chosen, size=max(1, chosen.size + step)))
        return say.RESIZED(name=self._name(chosen), count=max(1, chosen.size + step))


Edit = Callable[[RosterDraft], str]


def _refuse_many_lines(name: str, missing: int) -> None:
    if missing > _NEW_LINES_AT_ONCE:
        raise InputError(say.TOO_MANY_LINES(name=name, most=_NEW_LINES_AT_ONCE))


def _described(fields: Iterable[str], unit: str = "") -> str:
    changed = {
        "name": say.CHANGED_NAME(),
        "notes": say.CHANGED_NOTES(),
        "faction": say.CHANGED_FACTION(),
        "scenario": say.CHANGED_SCENARIO(),
        "limit": say.CHANGED_LIMIT(),
        "limits": say.CHANGED_LIMITS(),
        "nickname": say.CHANGED_NICKNAME(unit=unit),
        "note": say.CHANGED_NOTE(unit=unit),
    }
    said, *others = [changed[name] for name in fields if name in changed] or [say.SAVED()]
    for other in others:
        said = say.BOTH(first=said, second=other)
    return said


def _merged(current: object, changes: dict[str, tuple[object, object]]) -> dict[str, object]:
    """`changes` holds what the form showed and what was typed, for the fields that the player touched."""
    for name, (shown, typed) in changes.items():
        now = getattr(current, name)
        if now not in (shown, typed):
            refusal = gettext(
                "That was changed on another device, to “%(text)s”. Yours is still in the form: save again to keep it."
            )
            raise Conflict(refusal % {"text": now or ""})
    return {name: typed for name, (_, typed) in changes.items()}
