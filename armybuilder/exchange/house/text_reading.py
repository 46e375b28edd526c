"""A text's `House rules:` block, and the roster that the rest was read as, go in; the whole roster comes out."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cached_property, partial
from typing import Any

from django.utils.translation import gettext

from armybuilder.exchange.house import notation, packs
from armybuilder.exchange.house.notation import cut, unescaped
from armybuilder.exchange.house.placing import Placing, of_pack
from armybuilder.exchange.house.text_block import LABELLED, OPENING
from catalog.house.keys import OWN_UNIT, is_house_key
from catalog.house.rules import HouseRules
from catalog.house.shapes import Table
from catalog.lists import chat
from catalog.lists import sentences as say
from catalog.lists.apps.sentences import ON_LINE
from catalog.lists.doubts import offering
from catalog.lists.grammar import number_in_name
from catalog.lists.json_fields import checked_names
from catalog.lists.language import as_in_english
from catalog.lists.outcomes import LineReport, Reports
from catalog.lists.parsing import refuse_too_long
from catalog.lists.protocol import Exchange
from catalog.lists.text_layout import TextLine
from catalog.playtests import GameScope
from catalog.rules.choices import Choices, Selection
from catalog.rules.errors import MAX_MODELS, InputError
from catalog.rules.force import Force
from catalog.rules.house_lines import (
    LONGEST_LABEL,
    HouseLine,
    OwnProfile,
    OwnRule,
    OwnUnit,
    PackUse,
    StatChange,
    checked,
    read_price,
)
from catalog.rules.line_changes import LineChanges, read_correction, read_count
from catalog.rules.names import closest, fold
from catalog.rules.numbers import price, read_amount, with_thousands
from catalog.rules.protocol import Ids

_NOISE = re.compile(r"#.*|```\w*|[-=_*—–,;>\s]*")
_MOST_DOUBTS = 100


class BlockReading:
    """It goes on without what it cannot read. `reports` say what became of each line."""

    def __init__(self, block: Sequence[TextLine], rules: HouseRules, choices: Choices, reach: GameScope) -> None:
        self._rules, self._reach, self._placing = rules, reach, Placing(choices)
        look = rules.look(choices)
        self._force, self._sections = look.force, look.sections()
        self._faction = choices.faction
        self._names: dict[str, None] = {}
        self._namesakes: dict[str, list[int]] = {}  # their lines, by folded name
        for line, name in sorted((unit.line, unit.name) for unit in self._force.units if unit.line):
            self._name(line, name)
        self._packs: dict[str, PackUse | None] = {}  # None for one that was refused
        self._exchanges: dict[PackUse, Exchange | None] = {}
        self._above = self._doubts = 0
        self._report = LineReport()
        self._at_the_end: list[tuple[LineReport, Callable[[], None]]] = []
        self.reports, self.passed_over = Reports(), set[int]()
        self._take_all(block[1:])

    @property
    def choices(self) -> Choices:
        return replace(self._placing.choices(), packs=tuple(filter(None, self._packs.values())))

    def _take_all(self, lines: Sequence[TextLine]) -> None:
        for line in (each for each in lines if not _NOISE.fullmatch(each.text)):
            self._report = self.reports.on(line.number)
            with self._report.doubting():
                self._take(line)
            self._count_doubts()
            if len(self._placing.lines) > 3 * MAX_MODELS:
                raise InputError(say.TOO_MANY_UNITS(most=with_thousands(MAX_MODELS)))
        for report, step in self._at_the_end:
            self._report = report
            with report.doubting():
                step()
            self._count_doubts()

    def _count_doubts(self) -> None:
        self._doubts += bool(self._report.errors)
        if self._doubts > _MOST_DOUBTS:
            raise InputError(ON_LINE(number=self._report.number, problem=say.TOO_MUCH_UNREAD()))

    def _take(self, line: TextLine) -> None:
        refuse_too_long(line.text)
        found = LABELLED.fullmatch(line.text)
        label, value = (found["label"], found["value"].strip()) if found else ("", "")
        steps = self._steps()
        if label.lower().startswith("from "):
            self._above = 0
            self._pack_unit(label[5:].lower(), value)
        elif step := steps.get(label.capitalize()):
            self._above = 0 if OPENING.fullmatch(label) else self._above
            step(value)
        elif not found and chat.sounds_like_talk(line.text):
            self.passed_over.add(line.number)
            self._report.remarks.append(say.PASSED_OVER(number=line.number, text=line.text[:60]))
            return
        else:
            nearest = [each for each in closest(label, [*steps, "From pack"]) if found][:1]
            if not nearest or OPENING.fullmatch(nearest[0]):
                self._above = 0  # what follows may be about a unit that this line was meant to open
            cause = gettext("“%(text)s” is not one of the lines that house rules are written in.")
            raise offering(cause % {"text": (label or line.text)[:60]}, label, nearest)
        self._report.read_as.append(f"{label.capitalize()}: {value}")

    def _steps(self) -> dict[str, Callable[[str], None]]:
        return {
            "Pack": self._pack,
            "Changed": self._changed,
            "Own unit": self._own_unit,
            "Price": lambda text: self._set(price=as_in_english(read_price, text, self._force.currency)),
            "Stat": self._stat,
            "Weapon": lambda text: self._set(weapons=(*self._house.weapons, self._profile(text, for_weapons=True))),
            "Rule": self._rule,
            "Heading": lambda text: self._set_unit(heading=text),
            "Models": lambda text: self._set_unit(models=read_count("models", text)),
            "Keywords": lambda text: self._set_unit(keywords=tuple(filter(None, map(unescaped, cut(text, "|"))))),
            "Stats": lambda text: self._set_unit(profiles=(*self._unit.profiles, self._profile(text))),
            "Models with these stats": self._models_of_line,
            "Nickname": lambda text: self._placing.change(self._added, nickname=checked_names(text, "")[0]),
            "Note": lambda text: self._placing.change(self._added, note=checked_names("", text)[1]),
            "Corrected models": partial(self._correct, "models"),
            "Corrected wounds": partial(self._correct, "wounds"),
            "In force": self._in_force,
            "Before": lambda text: self._later(self._before, self._added, text),
            "Joins": lambda text: self._later(self._joins, self._line, text),
            "Total with house rules": lambda text: self._later(self._compare_total, self._report.number, text),
        }

    def _later(self, step: Callable[[int, str], None], number: int, text: str) -> None:
        self._at_the_end.append((self._report, partial(step, number, text)))

    @property
    def _line(self) -> int:
        if not self._above:
            raise InputError(say.UNIT_ABOVE_UNREAD())
        return self._above

    @property
    def _added(self) -> int:
        if not is_house_key(self._placing.lines[self._line].key):
            raise InputError(gettext("This can be said only of your own unit, or of a pack’s."))
        return self._line

    @property
    def _house(self) -> HouseLine:
        return self._placing.lines[self._line].changes.house or HouseLine()

    @property
    def _unit(self) -> OwnUnit:
        if self._house.unit is None:
            raise InputError(gettext("This can be said only below “Own unit”. To change a stat, write “Stat”."))
        return self._house.unit

    def _set(self, **fields: Any) -> None:
        """Only what is new is checked, so that a short line takes little time below a long unit."""
        new = checked(HouseLine(**fields))
        self._put(replace(self._house, **{name: getattr(new, name) for name in fields}))

    def _set_unit(self, **fields: Any) -> None:
        new = checked(HouseLine(unit=OwnUnit(self._unit.name, **fields))).unit
        self._put(replace(self._house, unit=replace(self._unit, **{name: getattr(new, name) for name in fields})))

    def _put(self, house: HouseLine) -> None:
        self._placing.change(self._line, changes=replace(self._placing.lines[self._line].changes, house=house or None))

    def _name(self, line: int, name: str) -> None:
        self._names[name] = None
        self._namesakes.setdefault(fold(name), []).append(line)

    def _named(self, text: str) -> int:
        name, number = number_in_name(text[:LONGEST_LABEL])
        found = self._namesakes.get(fold(name), [])[max(0, number - 1) :]
        if not found:
            cause = gettext("This list has no %(name)s.") % {"name": text[:100]}
            raise offering(cause, text, closest(name, self._names))
        return found[0]

    def _pack(self, text: str) -> None:
        slug = text.partition("#")[0].strip().lower()
        packs.refuse_too_many(len({*self._packs, slug}))
        self._packs[slug] = None
        self._packs[slug] = packs.pack_named(slug, self._rules.slug, self._reach)

    def _changed(self, text: str) -> None:
        self._above = self._named(text)

    def _add(self, chosen: Selection, name: str) -> None:
        self._above = self._placing.add(chosen)
        self._name(self._above, name)

    def _own_unit(self, text: str) -> None:
        counted = notation.COUNTED.fullmatch(text)
        count, name = (read_count("models", counted[1]), counted[2]) if counted else (1, text)
        self._add(Selection(OWN_UNIT, count, changes=LineChanges(house=checked(HouseLine(unit=OwnUnit(name))))), name)

    def _pack_unit(self, slug: str, text: str) -> None:
        """`From pack` means the last one that was named."""
        use = self._packs.get(next(reversed(self._packs), "") if slug == "pack" else slug)
        if use and use not in self._exchanges:
            self._exchanges[use] = packs.exchange_for(use)
        if not (use and (exchange := self._exchanges[use])):
            raise InputError(gettext("This unit is from a pack that was not named above, or was not found."))
        reader = exchange.line_reader()
        reader.take(text, LineReport(self._report.number))
        pack = self._rules.packs(Choices(packs=(use,)))[use.slug]
        for chosen in reader.finish(Choices(), names_units=True).selections:
            self._add(of_pack(chosen, use.slug, pack.name_of(chosen)), pack.name_of(chosen))

    def _correct(self, name: str, text: str) -> None:
        value, _, usual = text.lower().partition(" instead of ")
        correction = read_correction(name, value.strip(), usual.strip())
        self._placing.change(
            self._added, changes=self._placing.lines[self._added].changes.corrected({name: correction})
        )

    def _in_force(self, text: str) -> None:
        found = [each.line for each in self._sections if fold(each.name) == fold(text)]
        if not found:
            cause = gettext("This list has no %(name)s.") % {"name": text[:100]}
            raise offering(cause, text, closest(text, (each.name for each in self._sections)))
        self._placing.change(self._added, force=found[0])

    def _before(self, line: int, text: str) -> None:
        self._placing.before[line] = self._named(text)

    def _joins(self, line: int, text: str) -> None:
        host, lines = self._named(text), self._placing.lines
        is_the_houses = is_house_key(lines[line].key) or is_house_key(lines[host].key)
        if host == line or not (is_the_houses and self._force.has_datasheets):
            raise InputError(gettext("House rules cannot attach this unit to %(name)s.") % {"name": text[:100]})
        self._placing.change(line, joins=host)

    @cached_property
    def _whole(self) -> Force:
        self._rules.settle(self.choices, Ids())  # for its refusal of a roster that is too large
        return self._rules.evaluate(self.choices)

    def _compare_total(self, number: int, text: str) -> None:
        force = self._whole
        stated = as_in_english(read_amount, text.removesuffix(force.currency).strip(), force.currency)
        if force.total is not None and stated != force.total:
            theirs, ours = price(stated, force.currency), price(force.total, force.currency)
            self._report.remarks.append(say.OTHER_TOTAL(number=number, stated=theirs, ours=ours))

    def _models_of_line(self, text: str) -> None:
        lines = self._unit.profiles
        if len(lines) < 2:
            raise InputError(gettext("This belongs below a second or later “Stats”. The first is for all the rest."))
        self._set_unit(profiles=(*lines[:-1], replace(lines[-1], models=read_count("models", text))))

    def _rule(self, text: str) -> None:
        name, *rest = cut(text, "|")
        self._set(rules=(*self._house.rules, OwnRule(unescaped(name), unescaped("|".join(rest)))))

    def _stat(self, text: str) -> None:
        """Names are taken as the unit spells them. One that it lacks is kept, and the roster warns of it."""
        name, table, cells = notation.row_in(text)
        if not cells or self._house.unit:
            raise InputError(gettext("Below “Changed”, write a stat as “Stat: Pikeman | Move = 6”."))
        unit = self._force.unit_on(self._line)
        rows = (*unit.profiles, *unit.weapons) if unit else ()
        name = _spelled(name, [each.name for each in rows])
        columns = [stat.name for each in rows if each.name == name for stat in each.stats]
        changes = (StatChange(name, _spelled(column, columns), value, table or "") for column, value in cells)
        self._set(stats=(*self._house.stats, *changes))

    def _profile(self, text: str, *, for_weapons: bool = False) -> OwnProfile:
        """With no table named, it stands in the game's that has most of its columns."""
        name, kind, cells = notation.row_in(text)
        if kind is not None:
            return OwnProfile(name, tuple(cells), kind)
        shape, typed = self._rules.shape(self._faction), {fold(column) for column, _ in cells}
        tables = shape.weapons if for_weapons else [shape.stats] if shape.stats else []
        table = max(tables, key=lambda each: len(typed & set(map(fold, each.columns))), default=Table("", ()))
        given = {_spelled(column, table.columns): value for column, value in cells}
        return OwnProfile(name, tuple((dict.fromkeys(table.columns, "") | given).items()), table.kind)


def _spelled(typed: str, names: Sequence[str]) -> str:
    return typed if typed in names else next((each for each in names if fold(each) == fold(typed)), typed)
