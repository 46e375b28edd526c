"""The layouts that put what a model carries on one row: the tournament's, and the short one for a chat."""

from collections.abc import Iterable, Iterator
from functools import cached_property

from catalog.lists.apps import words
from catalog.lists.apps.words import app_words
from catalog.lists.apps.writing import sameness
from catalog.lists.apps.writing.frame import labelled
from catalog.lists.apps.writing.gear import Gear, Models, counted, gear_of, tidy
from catalog.lists.apps.writing.layout import Layout, Shown, Written
from catalog.lists.apps.writing.plan import FROM_BARE, Form
from catalog.lists.apps.writing.roster import Entry, Section

_BANNER = "+" * 47


def carried_by(models: Models) -> str:
    """What each has. The reader takes counts that could all be for the models together as that, so those are."""
    each = {name: count // models.count for name, count in models.carried.items()}
    could_be_for_all = all(count > 1 and count % models.count == 0 for count in each.values())
    counts = models.carried if could_be_for_all else each
    return ", ".join(counted(count, name) for name, count in counts.items())


def each_of(models: Models) -> str:
    text = f"{models.count}x {models.name}"
    return f"{text} ({carried_by(models)})" if models.carried else text


def _own_options(gear: Gear) -> list[str]:
    return [*gear.offices, *gear.chosen, *(counted(count, name) for name, count in gear.own.items())]


class Tournament(Layout):
    """A banner of facts, and then each unit with its size and all that it carries."""

    forms = (Form.STACKS, Form.VARIANTS, Form.APART, Form.EXACT)
    repeats_copies = True

    def opening(self) -> Iterator[str | Written]:
        yield _BANNER
        for row in self._banner():
            text = row.text if isinstance(row, Written) else row
            label, colon, rest = text.partition(": ")
            if colon and not text.startswith("&"):
                text = f"{label.upper()}: {rest}"
            text = text if text.startswith("&") else f"+ {text}".strip()
            yield Written(text, row.line if isinstance(row, Written) else 0)
        yield from (_BANNER, "")
        for entry in self.first.settings:
            if self.form_of(entry) is Form.EXACT:
                yield from self.rows_of(entry)

    def _banner(self) -> Iterator[str | Written]:
        force = self.force
        yield labelled(words.NAME, force.title)
        if force.faction.name and not self.spells_out(sameness.FACTION):
            yield f"{self.words.banner['faction']}: {force.faction.name}"
        else:
            yield from self.faction()
        yield from (*self.terms(), *self.first_force())
        for entry in self.first.settings:
            if self.form_of(entry) is not Form.EXACT:
                yield from self.rows_of(entry)
        yield from (text.replace(f" {self.points}", self.points) for text in self.total())
        yield ""
        yield from self._summaries()
        units = sum(entry.selection.count for entry in self.in_order() if entry.unit.is_unit)
        yield f"{self.words.banner['units']}: {units}"

    def _summaries(self) -> Iterator[str]:
        gears = [(self._tag(entry) + tidy(entry.name), gear_of(entry, Form.BARE)) for entry in self.in_order()]
        for name, gear in gears:
            known = (office for office in gear.offices if app_words().kind_of_label(office) == words.SUMMARY)
            yield from (f"{office}: {name}" for office in known)
        given = [f"{tidy(each.name)} (on {name})" for name, gear in gears for each in gear.enhancements]
        yield from (f"& {text}" if place else f"{self.words.enhancement}: {text}" for place, text in enumerate(given))

    @cached_property
    def _tagged(self) -> list[Entry]:
        return [entry for entry in self.in_order() if self.words.is_tagged(entry.heading)]

    def _tag(self, entry: Entry) -> str:
        return f"{self.words.tag}{self._tagged.index(entry) + 1}: " if entry in self._tagged else ""

    def unit(self, shown: Shown) -> Iterator[str]:
        gear = shown.gear
        is_counted = shown.count > 1 or (shown.form is not Form.EXACT and shown.entry.unit.is_unit)
        row = self.priced(f"{shown.count}x {shown.name}" if is_counted else shown.name, shown.price)
        options = ", ".join(_own_options(gear))
        yield self._tag(shown.entry) + (f"{row}: {options}" if options else row)
        for text, each in zip(self.enhancements(gear), gear.enhancements, strict=True):
            yield f"{text} (+{self.amount(each.cost)})" if each.cost > 0 else text
        for models in gear.models:
            yield f"{self.bullet}{models.count}x {models.name}" + (f": {carried_by(models)}" if models.carried else "")


class Short(Layout):
    """One row for each unit, with no more than the reader needs."""

    forms = FROM_BARE
    setting_forms = (Form.BARE, *Layout.setting_forms)
    gap = ()

    def opening(self) -> Iterable[str | Written]:
        title = self.title(with_limit=True)
        return [*title, *self.faction(), *self.terms(), *self.first_force(), *self.settings(self.first), ""]

    def units(self, section: Section) -> Iterator[str | Written]:
        hosts = self.hosts_together()
        together = {entry for host in hosts for entry in (host, *self.roster.leaders_of(host))}
        for own in self.by_heading(entry for entry in section.units if entry not in together).values():
            for entry in own:
                yield from self.rows_of(entry)
        for number, host in enumerate(hosts, 1):
            yield f"{self.words.attached['group']} {number}"
            for entry in (*self.roster.leaders_of(host), host):
                yield from self.rows_of(entry, names_host=False)

    def unit(self, shown: Shown) -> Iterator[str]:
        gear = shown.gear
        row = counted(shown.copies if gear.models else shown.count, shown.name)
        if shown.price is not None and shown.price >= 0 and self.plan.has_prices:
            row += f" ({self.amount(shown.price).split()[0]})"
        options = [*_own_options(gear), *(tidy(each.name) for each in gear.enhancements), *map(each_of, gear.models)]
        yield f"{row}: {', '.join(options)}" if options else row
