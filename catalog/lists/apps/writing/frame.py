"""The rows about a roster as a whole: its title, faction, terms and forces."""

import re
from collections.abc import Iterator
from decimal import Decimal
from typing import ClassVar

from catalog.lists.apps import words
from catalog.lists.apps.rows import FACTION
from catalog.lists.apps.vocabulary import key_of
from catalog.lists.apps.words import app_words
from catalog.lists.apps.writing import sameness
from catalog.lists.apps.writing.gear import tidy
from catalog.lists.apps.writing.plan import Plan
from catalog.lists.apps.writing.roster import Roster, Section
from catalog.rules.numbers import show, to_cents

_POINTS = re.compile(r"pts?\.?|points?", re.IGNORECASE)
_ONE_WORD = re.compile(r"[^\W\d]{1,20}")


def labelled(kind: str, value: str) -> str:
    return f"{app_words().written.labels[kind]}: {' '.join(value.split())}"


class Frame:
    points: ClassVar[str] = "pts"
    brackets: ClassVar[str] = "()"

    def __init__(self, roster: Roster) -> None:
        self.roster, self.force, self.plan, self.words = roster, roster.force, Plan(), app_words().written

    def spells_out(self, fact: str) -> bool:
        return fact in self.plan.spelled_out

    @property
    def first(self) -> Section:
        return self.roster.sections[0]

    def amount(self, amount: Decimal, limit: Decimal | None = None) -> str:
        currency = self.force.currency.strip()
        word = self.points if _POINTS.fullmatch(currency) or not _ONE_WORD.fullmatch(currency) else currency
        return f"{show(to_cents(amount))}{f'/{show(limit)}' if limit else ''} {word}"

    def priced(self, text: str, amount: Decimal | None, limit: Decimal | None = None) -> str:
        if amount is None or amount < 0:
            return text
        return f"{text} {self.brackets[0]}{self.amount(amount, limit)}{self.brackets[1]}"

    def title(self, *, with_limit: bool = False) -> Iterator[str]:
        force = self.force
        if self.spells_out(sameness.NAME) or force.total is None or force.total < 0:
            yield labelled(words.NAME, force.title)
            yield from self.total()
        else:
            limit = force.limit if with_limit or self.spells_out(sameness.LIMIT) else None
            yield self.priced(" ".join(force.title.split()), force.total, limit)

    def total(self) -> Iterator[str]:
        force = self.force
        if force.total is not None and force.total >= 0:
            yield labelled(words.TOTAL, self.amount(force.total))
        if force.limit:
            yield labelled(words.LIMIT, self.amount(force.limit))

    def faction(self) -> Iterator[str]:
        name = self.force.faction.name
        if self.spells_out(sameness.FACTION):
            yield f"{FACTION}: {name or words.NONE}"
        elif name:
            yield name.rpartition(" - ")[2] if self.force.has_datasheets else name

    def terms(self) -> Iterator[str]:
        force = self.force
        if force.scenario:
            yield labelled(words.SCENARIO, force.scenario)
        if force.side:
            yield labelled(words.SIDE, force.side)
        if force.limit is None and self.spells_out(sameness.LIMIT):
            yield labelled(words.LIMIT, words.NONE)
        limits = dict(force.limits)
        for name in sorted(self.plan.further_limits):
            label = self.words.labels[words.FURTHER_LIMIT].replace("*", name.replace(":", " "))
            yield f"{label}: {show(limits[name]) if name in limits else words.NONE}"
        yield from (labelled(words.WITHOUT, name) for name in sorted(self.plan.left_out))
        yield from (labelled(words.NOTE, line) for line in force.notes.splitlines() if line.strip())

    def first_force(self, *, always: bool = False) -> Iterator[str]:
        """It goes without saying where it is the usual one, and the only one of its level."""
        choice = self.first.choice
        has_peers = sum(not section.depth for section in self.roster.sections) > 1
        if choice and (always or has_peers or choice.nickname or choice.note or self.spells_out(sameness.FORCES)):
            yield from self.force_rows(self.first)

    def force_name(self, section: Section) -> str:
        return tidy(section.name)

    def force_rows(self, section: Section) -> Iterator[str]:
        choice, roster = section.choice, self.roster
        assert choice
        text = self.force_name(section)
        outer = next(each for each in reversed(roster.sections[: roster.sections.index(section) + 1]) if not each.depth)
        above = outer if section.depth else self.first
        implied = roster.lexicon(above).faction_of(key_of(section.name)) or above.faction
        has_allies = any(each.faction != self.first.faction for each in roster.sections if not each.depth)
        if section.faction != implied or (has_allies and not section.depth):
            faction = roster.rules.factions.get(section.faction)
            text += f" ({faction.name})" if faction else ""
        if choice.nickname:
            text += ' "' + " ".join(choice.nickname.split()).replace('"', '""') + '"'
        text = self.priced(text, section.cost or None)
        yield f"++ {text} ++" if self.spells_out(sameness.FORCES) and section is not self.first else text
        if choice.note:
            yield labelled(words.FORCE_NOTE, choice.note)
