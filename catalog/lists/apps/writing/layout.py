"""What all layouts write alike: the order of things, settings, and the labels that close a unit."""

import re
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from itertools import takewhile
from typing import ClassVar

from catalog.lists.apps import words
from catalog.lists.apps.exact import exact_text
from catalog.lists.apps.labels import INSTEAD_OF
from catalog.lists.apps.listed import Carried
from catalog.lists.apps.vocabulary import key_of, trimmed
from catalog.lists.apps.words import app_words
from catalog.lists.apps.writing import sameness
from catalog.lists.apps.writing.frame import Frame, labelled
from catalog.lists.apps.writing.gear import Gear, chosen_on, counted, gear_of, tidy
from catalog.lists.apps.writing.plan import Form
from catalog.lists.apps.writing.roster import Entry, Roster, Section
from catalog.lists.protocol import Exchange
from catalog.rules.numbers import ZERO

_MOST_COPIES_APART = 12
_MARKUP = re.compile(r"\*(?=\*)|_(?=_)|[`\\]")  # which the reader would take for a chat's
_PLAIN_NICKNAME = re.compile(r'[^"“”]+')


@dataclass(frozen=True)
class Written:
    """One row of a text, and the line of the roster that it is about, if any."""

    text: str
    line: int = 0


@dataclass(frozen=True)
class Shown:
    """A unit as its own row tells it. `count` is of its copies if it has several, and else of its models."""

    entry: Entry
    name: str
    count: int
    copies: int
    price: Decimal | None
    gear: Gear
    form: Form


class Layout(Frame, ABC):
    """A subclass says how its opening and its units look. `rows` may be asked for again once the plan has changed."""

    forms: ClassVar[tuple[Form, ...]]
    setting_forms: ClassVar[tuple[Form, ...]] = (Form.CHOSEN, Form.VARIANTS, Form.EXACT)
    bullet: ClassVar[str] = "• "
    gap: ClassVar[tuple[str, ...]] = ("",)  # above a force or a heading
    unit_gap: ClassVar[tuple[str, ...]] = ()
    repeats_copies: ClassVar[bool] = False

    def __init__(self, roster: Roster, exchange: Exchange) -> None:
        super().__init__(roster)
        self._exchange = exchange
        self._exact: dict[int, str] = {}

    @abstractmethod
    def opening(self) -> Iterable[str | Written]:
        """The title, the faction, and the first force with its settings."""

    @abstractmethod
    def unit(self, shown: Shown) -> Iterable[str]: ...

    def heading(self, name: str, entries: Sequence[Entry]) -> str:
        return name.upper()

    def rows(self) -> list[Written]:
        ending = [*self.gap, f"{self.words.signature} ({self.roster.rules.title})"]
        rows: list[Written] = []
        for each in [*self.opening(), *self.body(), *ending]:
            row = each if isinstance(each, Written) else Written(each)
            if row.text or (rows and rows[-1].text):
                rows.append(Written(_MARKUP.sub(r"\\\g<0>", row.text), row.line))
        return rows

    def forms_of(self, entry: Entry) -> tuple[Form, ...]:
        return self.setting_forms if entry.is_setting else self.forms

    def form_of(self, entry: Entry) -> Form:
        """A setting's row has no place for what a player wrote on it."""
        chosen = entry.selection
        if entry.is_setting and (chosen.nickname or chosen.note or chosen.changes or chosen.count > 1):
            return Form.EXACT
        return self.forms_of(entry)[self.plan.steps.get(entry.line, 0)]

    def body(self) -> Iterator[str | Written]:
        for section in self.roster.sections:
            if section is not self.first:
                yield from (*self.gap, *self.force_rows(section))
                yield from self.settings(section)
            yield from self.units(section)

    # Settings

    def settings(self, section: Section) -> Iterator[Written]:
        for entry in section.settings:
            yield from self.rows_of(entry)

    def setting(self, entry: Entry, form: Form) -> Iterator[str]:
        """One with nothing chosen is left to the reader, until that proves wrong."""
        answers = chosen_on(entry) or [tidy(part.name) for part in entry.carried.parts if not part.is_hidden]
        price = entry.unit.total or None
        if form is Form.VARIANTS:
            answers = [counted(part.count, tidy(part.name)) for part in entry.carried.parts]
        elif form is Form.CHOSEN:
            answers = list(map(trimmed, answers))
        if not answers and (price or form is Form.VARIANTS):
            yield self.priced(tidy(entry.name), price)
        elif answers and form is Form.BARE:
            yield self.priced(", ".join(answers), price)
        elif answers:
            yield self.priced(self.answered(tidy(entry.name), ", ".join(answers)), price)

    def answered(self, setting: str, answers: str) -> str:
        return f"{setting}: {answers}"

    # Units

    def heading_of(self, entry: Entry) -> str:
        return entry.heading

    def by_heading(self, entries: Iterable[Entry]) -> dict[str, list[Entry]]:
        found: dict[str, list[Entry]] = {}
        for entry in entries:
            found.setdefault(self.heading_of(entry), []).append(entry)
        return found

    def units(self, section: Section) -> Iterator[str | Written]:
        return self.under_headings(section, section.units)

    def under_headings(self, section: Section, entries: Sequence[Entry]) -> Iterator[str | Written]:
        """A heading would end an inner force, so those have none."""
        for name, own in self.by_heading(entries).items():
            if not section.depth:
                heading = self._readable_heading(section, name)
                yield from (*self.gap, self.heading(heading, own)) if heading else self.gap
            for entry in own:
                yield from self.rows_of(entry)

    def _readable_heading(self, section: Section, name: str) -> str:
        lexicon = self.roster.lexicon(section)
        for each in (tidy(name), f"{tidy(name)} units", "Other units", "Others") if name else ():
            key = key_of(each)
            is_known = key in lexicon.headings or app_words().kind_of_line(each) == words.HEADING
            if is_known and key not in lexicon.units and key not in lexicon.forces:
                return each
        return ""

    def rows_of(self, entry: Entry, role: str = "", *, names_host: bool = True) -> list[Written]:
        """`role` is its part in an attached unit that is written together."""
        form = self.form_of(entry)
        if entry.is_setting and form is not Form.EXACT:
            return [Written(text, entry.line) for text in self.setting(entry, form)]
        texts: list[str] = []
        for copies in self._stacks(entry, form):
            own, *below = self.unit(self._shown(entry, form, copies))
            first = [labelled(words.ROLE, role)] if role else []
            first += [labelled(words.EXACT, self._exact_text(entry))] if form is Form.EXACT else []
            last = [self.bullet + text for text in self._labels(entry, names_host=names_host and not role)]
            texts += [*self.unit_gap, own, *(self.bullet + text for text in first), *below, *last]
        return [Written(text, entry.line) for text in texts]

    def _stacks(self, entry: Entry, form: Form) -> list[int]:
        """A count before a squad is its size, so its copies stand apart."""
        count, unit = entry.selection.count, entry.unit
        is_apart = form is Form.APART or (form is not Form.EXACT and (unit.figures > 1 or entry.selection.size > 1))
        is_apart |= bool(entry.selection.joins or self.roster.leaders_of(entry))
        is_apart |= self.repeats_copies and self.force.has_datasheets and unit.is_unit
        return [1] * count if is_apart and count <= _MOST_COPIES_APART else [count]

    def _shown(self, entry: Entry, form: Form, copies: int) -> Shown:
        unit, nickname = entry.unit, " ".join(entry.selection.nickname.split())
        name = tidy(entry.name) + (f' "{nickname}"' if _PLAIN_NICKNAME.fullmatch(nickname) else "")
        price = None if unit.cost is None else unit.cost * copies
        if form is Form.EXACT:
            return Shown(entry, name, copies, copies, price, Gear(), form)
        supplied = self.plan.supplied.get(entry.line)
        gear = gear_of(entry, form, supplied)
        if copies > 1:
            gear.own = Counter({each: count * copies for each, count in gear.own.items()})
            gear.models, gear.own = [], sum((models.carried for models in gear.models), gear.own)
        figures = size_of(entry)
        if form is Form.BARE or (
            form in (Form.CHANGED, Form.CHANGED_COUNTED) and supplied and size_of(supplied) == figures
        ):
            figures = 1
        return Shown(entry, name, copies if copies > 1 else figures, copies, price, gear, form)

    def _exact_text(self, entry: Entry) -> str:
        if entry.line not in self._exact:
            self._exact[entry.line] = exact_text(
                self._exchange, self.roster.choices, entry.selection, self.force.currency
            )
        return self._exact[entry.line]

    def _labels(self, entry: Entry, *, names_host: bool) -> Iterator[str]:
        chosen = entry.selection
        if chosen.nickname.strip() and not _PLAIN_NICKNAME.fullmatch(chosen.nickname):
            yield labelled(words.NICKNAME, chosen.nickname)
        if names_host and (host := self.roster.host_of(entry)):
            yield labelled(words.JOINS, self._told_apart(host))
        for name, correction in chosen.changes.corrections.items():
            yield f"Corrected {name}: {correction.value}{INSTEAD_OF}{correction.usual}"
        if chosen.note.strip():
            yield labelled(words.NOTE, chosen.note)

    def hosts_together(self) -> list[Entry]:
        """The units that may be written together with their leaders. It is all of them or none."""
        if self.spells_out(sameness.JOINS) or len(self.roster.sections) > 1:
            return []
        hosts = [entry for entry in self.first.units if self.roster.leaders_of(entry)]
        return [] if any(host.selection.joins for host in hosts) else hosts

    def in_order(self) -> list[Entry]:
        """The units as they are written."""
        groups = (own for section in self.roster.sections for own in self.by_heading(section.units).values())
        return [entry for own in groups for entry in own]

    def _told_apart(self, host: Entry) -> str:
        before = takewhile(lambda entry: entry is not host, self.in_order())
        alike = (entry for entry in before if key_of(entry.name) == key_of(host.name))
        place = 1 + sum(len(self._stacks(entry, self.form_of(entry))) for entry in alike)
        return tidy(host.name) + (f" (no. {place})" if place > 1 else "")

    def enhancements(self, gear: Gear) -> list[str]:
        return [f"{self.words.enhancement}: {tidy(each.name)}" for each in gear.enhancements]

    def subtotal(self, entries: Iterable[Entry]) -> Decimal | None:
        return None if self.force.total is None else sum((entry.unit.total or ZERO for entry in entries), ZERO)


def size_of(entry: Entry) -> int:
    """In models, as the game counts them. A chariot is one, whatever crew it has."""
    figures = entry.unit.usual_figures or entry.unit.figures
    return min(figures, _models_in(entry.carried) or figures)


def _models_in(carried: Carried) -> int:
    return sum(part.count * (1 if part.is_model else _models_in(part)) for part in carried.parts)
