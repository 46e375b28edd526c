"""The `House rules:` block of a text, and the roster that the rest was read as, go in; the whole roster comes out.

The block is taken out first, so no engine's reader sees it.
"""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cached_property, partial

from django.utils.translation import gettext

from armybuilder.exchange.house import notation, packs
from armybuilder.exchange.house.notation import cut, unescaped
from armybuilder.exchange.house.placing import Placing, of_pack
from catalog.house.keys import OWN_UNIT, is_house_key
from catalog.house.rules import HouseRules
from catalog.house.shapes import Table
from catalog.lists import chat
from catalog.lists import sentences as say
from catalog.lists.doubts import offering
from catalog.lists.grammar import number_in_name
from catalog.lists.json_fields import checked_names
from catalog.lists.outcomes import LineReport, Reports
from catalog.lists.parsing import refuse_too_long
from catalog.lists.protocol import Exchange
from catalog.lists.text_layout import TextLine, lines_of
from catalog.playtests import GameScope
from catalog.rules.choices import Choices, Selection
from catalog.rules.errors import MAX_MODELS, InputError
from catalog.rules.force import Force
from catalog.rules.house_lines import (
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
from catalog.rules.numbers import price, read_amount
from catalog.rules.protocol import Ids

_HEADING = re.compile(r"[#* ]*house rules\** ?[:：]\**", re.IGNORECASE)
_LABELLED = re.compile(r"(?:[-*•◦>] )*\**(?P<label>[^:：*]{1,70}?)\** ?[:：](?:\*\*)?(?P<value>.*)")
_OPENING = re.compile(r"pack|changed|own unit|from \S+|total with house rules", re.IGNORECASE)
_NOISE = re.compile(r"#.*|```\w*|[-=_*—–,;>\s]*")
_OUR_MARKDOWN = re.compile(r" · (?:Legal|Not legal,) with house rules$")
_MOST_DOUBTS = 100


def take_out(text: str) -> tuple[str, list[TextLine]]:
    """The text less its block, and the block's lines. A heading with no house rule below it is only talk."""
    if not re.search(r"house\s+rules", text, re.IGNORECASE):
        return text, []
    lines = [line for line in lines_of(text) if line.text]
    if any(_OUR_MARKDOWN.search(line.text) for line in lines[:3]):
        problem = gettext("Markdown with house rules is only a summary. Paste the list’s text, or use its JSON.")
        raise InputError(problem)
    block = next((lines[place:] for place, line in enumerate(lines) if _HEADING.fullmatch(line.text)), [])
    labelled = filter(None, (_LABELLED.match(line.text) for line in block[1:]))
    if not any(_OPENING.fullmatch(found["label"]) for found in labelled):
        return text, []
    return "\n".join(text.split("\n")[: block[0].number - 1]), block


class BlockReading:
    """It goes on without what it cannot read. `reports` say what became of each line."""

    def __init__(self, block: Sequence[TextLine], rules: HouseRules, choices: Choices, reach: GameScope) -> None:
        self._rules, self._reach, self._placing = rules, reach, Placing(choices)
        look = rules.look(choices)
        self._force, self._sections = look.force, look.sections()
        self._faction = choices.faction
        self._names = {unit.line: unit.name for unit in self._force.units if unit.line}
        self._names = dict(sorted(self._names.items()))
        self._packs: dict[str, PackUse | None] = {}  # None for one that was refused
        self._exchanges: dict[PackUse, Exchange | None] = {}
        self._above = 0
        self._report = LineReport()
        self._at_the_end: list[tuple[LineReport, Callable[[], None]]] = []
        self.reports, self.passed_over = Reports(), set[int]()
        self._take_all(block[1:])

    @property
    def choices(self) -> Choices:
        return replace(self._placing.choices(), packs=tuple(filter(None, self._packs.values())))

    def _take_all(self, lines: Sequence[TextLine]) -> None:
        doubts = 0
        for line in (each for each in lines if not _NOISE.fullmatch(each.text)):
            self._report = self.reports.on(line.number)
            with self._report.doubting():
                self._take(line)
            doubts += bool(self._report.errors)
            if doubts > _MOST_DOUBTS:
                raise InputError(f"Line {line.number}: {say.TOO_MUCH_UNREAD()}")
            if len(self._placing.lines) > 3 * MAX_MODELS:
                raise InputError(str(say.TOO_MANY_UNITS(most=f"{MAX_MODELS:,}")))
        for report, step in self._at_the_end:
            self._report = report
            with report.doubting():
                step()

    def _take(self, line: TextLine) -> None:
        refuse_too_long(line.text)
        found = _LABELLED.fullmatch(line.text)
        label, value = (found["label"], found["value"].strip()) if found else ("", "")
        steps = self._steps()
        if label.lower().startswith("from "):
            self._above = 0
            self._pack_unit(label[5:].lower(), value)
        elif step := steps.get(label.capitalize()):
            self._above = 0 if _OPENING.fullmatch(label) else self._above
            step(value)
        elif not found and chat.sounds_like_talk(line.text):
            self.passed_over.add(line.number)
            self._report.remarks.append(say.PASSED_OVER(number=line.number, text=line.text[:60]))
            return
        else:
            nearest = [each for each in closest(label, [*steps, "From pack"]) if found][:1]
            if not nearest or _OPENING.fullmatch(nearest[0]):
                self._above = 0  # what follows may be about a unit that this line was meant to open
            cause = gettext("“%(text)s” is not one of the lines that house rules are written in.")
            raise offering(cause % {"text": (label or line.text)[:60]}, label, nearest)
        self._report.read_as.append(f"{label.capitalize()}: {value}")

    def _steps(self) -> dict[str, Callable[[str], None]]:
        return {
            "Pack": self._pack,
            "Changed": self._changed,
            "Own unit": self._own_unit,
            "Price": lambda text: self._set(price=read_price(text, self._force.currency)),
            "Stat": self._stat,
            "Weapon": lambda text: self._set(weapons=(*self._house.weapons, self._profile(text, for_weapons=True))),
            "Rule": self._rule,
            "Heading": lambda text: self._set_unit(heading=text),
            "Models": lambda text: self._set_unit(models=read_count("models", text)),
            "Keywords": lambda text: self._set_unit(keywords=tuple(filter(None, map(unescaped, cut(text, "|"))))),
            "Stats": lambda text: self._set_unit(profiles=(*self._unit.profiles, self._profile(text))),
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
            raise InputError(str(say.UNIT_ABOVE_UNREAD()))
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
            raise InputError(gettext("This can be said only below “Own unit”. To change a figure, write “Stat”."))
        return self._house.unit

    def _set(self, **fields: object) -> None:
        house = checked(replace(self._house, **fields))  # type: ignore[arg-type]
        self._placing.change(self._line, changes=replace(self._placing.lines[self._line].changes, house=house or None))

    def _set_unit(self, **fields: object) -> None:
        self._set(unit=replace(self._unit, **fields))  # type: ignore[arg-type]

    def _named(self, text: str) -> int:
        name, number = number_in_name(text)
        wanted = fold(name)
        found = [line for line, each in self._names.items() if fold(each) == wanted][max(0, number - 1) :]
        if not found:
            cause = gettext("This list has no %(name)s.") % {"name": text[:100]}
            raise offering(cause, text, closest(name, self._names.values()))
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
        self._names[self._above] = name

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
        stated = read_amount(text.removesuffix(force.currency).strip(), force.currency)
        if force.total is not None and stated != force.total:
            amounts = {"stated": price(stated, force.currency), "ours": price(force.total, force.currency)}
            self._report.remarks.append(say.OTHER_TOTAL(number=number, **amounts))

    def _rule(self, text: str) -> None:
        name, *rest = cut(text, "|")
        self._set(rules=(*self._house.rules, OwnRule(unescaped(name), unescaped("|".join(rest)))))

    def _stat(self, text: str) -> None:
        """Names are taken as the unit spells them. One that it lacks is kept, and the roster warns of it."""
        name, table, cells = _row_in(text)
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
        name, kind, cells = _row_in(text)
        if kind is not None:
            return OwnProfile(name, tuple(cells), kind)
        shape, typed = self._rules.shape(self._faction), {fold(column) for column, _ in cells}
        tables = shape.weapons if for_weapons else [shape.stats] if shape.stats else []
        table = max(tables, key=lambda each: len(typed & set(map(fold, each.columns))), default=Table("", ()))
        given = {_spelled(column, table.columns): value for column, value in cells}
        return OwnProfile(name, tuple((dict.fromkeys(table.columns, "") | given).items()), table.kind)


def _spelled(typed: str, names: Sequence[str]) -> str:
    return typed if typed in names else next((each for each in names if fold(each) == fold(typed)), typed)


def _row_in(text: str) -> tuple[str, str | None, list[tuple[str, str]]]:
    """Its name, its table if it names one, and its cells."""
    name, *parts = cut(text, "|")
    table = unescaped(parts.pop(0)) if parts and len(cut(parts[0], "=")) == 1 else None
    pairs = [cut(part, "=") for part in parts]
    if any(len(pair) != 2 for pair in pairs) or len(cut(name, "=")) > 1:
        raise InputError(gettext("Write a name and then its figures, as in “Pike | Range = 2 | Damage = 1”."))
    return unescaped(name), table, [(unescaped(column), unescaped(value)) for column, value in pairs]
