"""Tokens: a counter for every model, and the markers and templates that the scenario and the roster call for."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from decimal import Decimal
from math import ceil

from django.utils.translation import gettext

from armybuilder.printing.paper.sheets.plans import Counter, TokenSheet
from armybuilder.printing.plan_house_rules import starred, what_a_star_means
from armybuilder.printing.subjects import Subject
from catalog.rules.errors import InputError
from catalog.rules.figures import figure_names
from catalog.rules.force import Force, ForceUnit
from catalog.rules.game_parts import Token

_LONGEST_NAME = 200
_MOST_TEMPLATES = 4


def _name(unit: ForceUnit, force: Force) -> str:
    """Alike models with different gear are told apart by their first option."""
    varies = (
        not force.has_datasheets
        and unit.picks
        and any(other.key == unit.key and other.picks != unit.picks for other in force.units)
    )
    return unit.nickname or (f"{unit.name} · {unit.picks[0].name}" if varies else unit.name)


def _counters(force: Force, *, is_opposing: bool, for_units: bool) -> Iterator[Counter]:
    """Where one faction's colour would cover a page, tokens are light, and each squad has a colour of its own."""
    squads = 0
    for unit, numbers in force.numbered_units():
        own = _name(unit, force)
        names = figure_names(unit)
        # A squad's nickname is for all of it, and a hero's is not for his dog.
        is_for_all = unit.nickname and unit.name not in names
        names = [own if is_for_all or name == unit.name else name for name in names]
        size = Decimal(unit.token_mm)
        for number in numbers:
            counter = Counter(
                starred(own[:_LONGEST_NAME], unit), str(number), size, unit.faction, "", unit.icon, is_opposing
            )
            if force.has_datasheets:
                squads += unit.figures > 1
                counter = replace(counter, is_light=True, squad=squads if unit.figures > 1 else 0)
            if for_units:
                yield counter
                continue
            for figure, name in enumerate(names, 1):
                label = f"{number}.{figure}" if unit.figures > 1 else str(number)
                yield replace(counter, name=starred(name[:_LONGEST_NAME], unit), number=label)


def _needed(token: Token, forces: Sequence[Force]) -> int:
    units = [unit for force in forces for unit in force.units]
    if token.rule:
        users = sum(unit.count for unit in units if any(rule.name == token.rule for rule in unit.rules))
    else:
        users = sum(unit.count for unit in units if unit.is_unit)
    if token.is_status and not users:
        return 0
    if token.one_per:
        return min(token.count, ceil(users / token.one_per))
    return token.count * (min(users, _MOST_TEMPLATES) if token.rule else 1)


def _markers(subject: Subject, forces: Sequence[Force]) -> Iterator[Counter]:
    scenarios = {"", *(scenario.key for scenario in subject.scenarios)}
    tokens = subject.rules.reference.tokens if subject.rules and subject.rules.reference else ()
    statuses = [token for token in tokens if token.is_status and not token.is_template]
    for token in tokens:
        count = _needed(token, forces) if token.scenario in scenarios else 0
        marker = Counter(token.name, "", token.size_mm, None, token.size_label if token.is_template else "", token.icon)
        if token in statuses:
            yield from [replace(marker, status=statuses.index(token) + 1)] * count
        else:
            yield from (replace(marker, number=str(n) if count > 1 else "") for n in range(1, count + 1))


def plan_tokens(subject: Subject, forces: Sequence[Force], *, for_units: bool = False) -> TokenSheet:
    sides = subject.both_sides if subject.all_sides else forces
    counters: list[Counter] = []
    for place, force in enumerate(sides):
        counters += _counters(force, is_opposing=place > 0, for_units=for_units)
    counters += _markers(subject, sides)
    if not counters:
        raise InputError(gettext("This roster is empty, so there are no tokens to print."))
    has_stars = any(unit.house_mark and unit.is_unit for force in sides for unit in force.units)
    return TokenSheet(tuple(counters), legend=what_a_star_means() if has_stars else "")
