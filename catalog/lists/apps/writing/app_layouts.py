"""The layouts of games' own apps, each named for its shape. A game's presentation picks one."""

from collections.abc import Iterable, Iterator, Sequence

from catalog.lists.apps.vocabulary import key_of
from catalog.lists.apps.words import app_words
from catalog.lists.apps.writing import sameness
from catalog.lists.apps.writing.gear import counted, gear_of, tidy
from catalog.lists.apps.writing.layout import Layout, Shown, Written
from catalog.lists.apps.writing.one_line import each_of
from catalog.lists.apps.writing.plan import FROM_BARE, Form
from catalog.lists.apps.writing.roster import Entry, Section
from catalog.rules import presentation
from catalog.rules.numbers import show


class Datasheets(Layout):
    """Units under headings, each with all its weapons by model."""

    forms = (Form.WEAPONS, Form.VARIANTS, Form.APART, Form.EXACT)
    setting_forms = (Form.BARE, *Layout.setting_forms)
    points, bullet, unit_gap, repeats_copies = "points", "  • ", ("",), True

    def opening(self) -> Iterable[str | Written]:
        answers = " ".join(part.name for entry in self.first.settings for part in entry.carried.parts)
        is_limit_named = bool(self.force.limit) and show(self.force.limit or 0) in answers.replace(",", "")
        title = self.title(with_limit=not is_limit_named)
        return [*title, "", *self.faction(), *self.terms(), *self.first_force(), *self.settings(self.first)]

    @property
    def _has_its_apps_headings(self) -> bool:
        """A game that has this layout only for want of another keeps its own."""
        return APP_LAYOUTS.get(self.force.presentation.text_layout) is type(self)

    def heading_of(self, entry: Entry) -> str:
        return self.words.heading_of(entry.heading) if self._has_its_apps_headings else entry.heading

    def by_heading(self, entries: Iterable[Entry]) -> dict[str, list[Entry]]:
        found = super().by_heading(entries)
        if not self._has_its_apps_headings:
            return found
        return {name: found[name] for name in self.words.headings if name in found}

    def unit(self, shown: Shown) -> Iterator[str]:
        gear = shown.gear
        models = gear.models
        count = shown.copies if models else shown.count
        yield self.priced(counted(count, shown.name), shown.price)
        yield from (self.bullet + office for office in gear.offices)
        if len(models) == 1 == models[0].count and key_of(models[0].name) == key_of(shown.entry.name):
            gear.own, models = gear.own + models[0].carried, []
        yield from _listed(self.bullet, gear.own.items())
        yield from (self.bullet + text for text in self.enhancements(gear))
        for each in models:
            yield f"{self.bullet}{each.count}x {each.name}"
            yield from _listed("  " + self.bullet, each.carried.items())


class AttachedUnits(Datasheets):
    """The same, but each unit stands together with its leaders, above the rest."""

    def units(self, section: Section) -> Iterator[str | Written]:
        attached, hosts = self.words.attached, self.hosts_together()
        together = {entry for host in hosts for entry in (host, *self.roster.leaders_of(host))}
        if hosts:
            yield from ("", attached["heading"].upper())
        for number, host in enumerate(hosts, 1):
            yield from ("", f"{attached['group']} {number}")
            for leader in self.roster.leaders_of(host):
                yield from self.rows_of(leader, attached["leader"])
            yield from self.rows_of(host, attached["host"])
        yield from self.under_headings(section, [entry for entry in section.units if entry not in together])


def _listed(bullet: str, counts: Iterable[tuple[str, int]]) -> Iterator[str]:
    for place, (name, count) in enumerate(sorted(counts)):
        yield f"{' ' * len(bullet) if place else bullet}{count}x {name}"


class _Bulleted(Layout):
    """One option to a row."""

    def options(self, shown: Shown) -> Iterator[str]:
        gear = shown.gear
        names = [*gear.offices, *(tidy(each.name) for each in gear.enhancements), *gear.chosen]
        names += [counted(count, name) for name, count in gear.own.items()]
        names += [each_of(models) for models in gear.models]
        return (self.bullet + name for name in names)


class Regiments(_Bulleted):
    """Units by the force that they are in, with only what was chosen for them."""

    forms = FROM_BARE
    points, repeats_copies = "pts", True

    def opening(self) -> Iterable[str | Written]:
        force = self.first_force(always=True)
        return [*self.title(with_limit=True), "", *self.faction(), *self.terms(), *force, *self.settings(self.first)]

    def answered(self, setting: str, answers: str) -> str:
        return f"{setting} - {answers}"

    def force_name(self, section: Section) -> str:
        """The one with the general is called after that, and the rest of its kind have numbers."""
        name = super().force_name(section)
        if not section.depth or section.cost:
            return name
        if prefix := self._prefix(section):
            return f"{prefix} {name}"
        alike = [each for each in self.roster.sections if each.depth and Layout.force_name(self, each) == name]
        numbered = [each for each in alike if not self._prefix(each)]
        return f"{name} {numbered.index(section) + 1}" if len(alike) > 1 else name

    def _prefix(self, section: Section) -> str:
        offices = {key_of(office) for entry in section.units for office in gear_of(entry, Form.BARE).offices}
        return next((prefix for prefix in app_words().force_prefixes if key_of(prefix) in offices), "")

    def body(self) -> Iterator[str | Written]:
        """What stands in no regiment comes last, unless a unit must name its host by its place."""
        sections = self.roster.sections
        has_joins = any(entry.selection.joins for entry in self.roster.entries.values())
        if has_joins or self.spells_out(sameness.FORCES) or not all(section.depth for section in sections[1:]):
            yield from super().body()
            return
        for section in sections[1:]:
            yield from ("", *self.force_rows(section), *self.settings(section), *self.units(section))
        yield from self.units(self.first)

    def heading(self, name: str, entries: Sequence[Entry]) -> str:
        return name.title() if name.isupper() else name

    def unit(self, shown: Shown) -> Iterator[str]:
        # Here a unit's size follows from its options, wherever it can.
        count = shown.copies if shown.form is Form.CHANGED or shown.gear.models else shown.count
        name = counted(count, shown.name)
        is_priced = shown.price or (shown.price is not None and shown.form is Form.EXACT)
        yield f"{name} ({self.amount(shown.price).split()[0]})" if is_priced and shown.price is not None else name
        yield from self.options(shown)


class Categories(_Bulleted):
    """Units under headings that have their totals, each with its size before its name."""

    forms = (Form.CHOSEN, Form.STACKS, Form.VARIANTS, Form.APART, Form.EXACT)
    brackets, bullet, unit_gap, repeats_copies = "[]", "- ", ("",), True

    def opening(self) -> Iterable[str | Written]:
        facts = [*self.faction(), *self.first_force(always=True)]
        if not self.plan.spelled_out & {sameness.FACTION, sameness.FORCES} and len(self.roster.sections) == 1:
            facts = [", ".join(facts)]
        return ["===", *self.title(with_limit=True), *facts, *self.terms(), "===", *self.settings(self.first)]

    def heading(self, name: str, entries: Sequence[Entry]) -> str:
        return f"++ {self.priced(name, self.subtotal(entries))} ++"

    def unit(self, shown: Shown) -> Iterator[str]:
        yield self.priced(f"{shown.count} {shown.name}" if shown.count > 1 else shown.name, shown.price)
        yield from self.options(shown)


APP_LAYOUTS: dict[str, type[Layout]] = {
    presentation.DATASHEETS: Datasheets,
    presentation.ATTACHED_UNITS: AttachedUnits,
    presentation.BY_REGIMENT: Regiments,
    presentation.BY_CATEGORY: Categories,
}
