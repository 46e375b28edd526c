"""Two or three units go in; their figures, tables and texts come out, lined up and marked where they differ."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from typing import TypeVar

from django.utils.safestring import SafeString
from django.utils.translation import gettext

from catalog.pages.datasheet import Passage, datasheet, passage_of
from catalog.pages.stat_grid import in_words
from catalog.pages.stat_table import layouts, named, texts_under
from catalog.rules import presentation as use
from catalog.rules.figures import wounds_of
from catalog.rules.force import Force, ForceUnit, Profile, Stat
from catalog.rules.house_marks import marked_name, price_change
from catalog.rules.numbers import grouped, price, to_cents

LETTERS = "ABC"  # by which the page marks what is whose
_TABLED = (use.WEAPON, use.FIGURES, "")
_T = TypeVar("_T")


@dataclass(frozen=True)
class Fact:
    label: str
    values: tuple[str, ...]

    @property
    def differs(self) -> bool:
        return len(set(self.values)) > 1


@dataclass(frozen=True)
class Row:
    """`owners` are the letters of the units that have it. Each cell says whether it stands out."""

    owners: str
    name: str
    cells: list[tuple[str, bool]]
    under: SafeString
    is_common: bool


@dataclass(frozen=True)
class Table:
    title: str
    columns: list[str]
    room: int
    rows: list[Row]


@dataclass(frozen=True)
class UnitComparison:
    """`passages` and `keywords` are grouped by their owners, with what all have last."""

    facts: list[Fact]
    stats: list[Table]
    weapons: list[Table]
    passages: list[tuple[str, list[Passage]]]
    keywords: list[tuple[str, list[str]]]
    everybody: str


def compare_units(units: Sequence[ForceUnit], force: Force) -> UnitComparison:
    """`force` says how the units are counted and priced. They need not be in it."""
    everybody = LETTERS[: len(units)]
    stat_lines = [(letter, line) for letter, unit in zip(everybody, units, strict=True) for line in _stat_lines(unit)]
    weapons = _owners([[each for each in unit.weapons if each.use in _TABLED] for unit in units])
    return UnitComparison(
        facts=_facts(units, force),
        stats=list(_tables(stat_lines, everybody, marks_cells=True)),
        weapons=list(_tables([(owners, each) for each, owners in weapons.items()], everybody, marks_cells=False)),
        passages=_by_owners([_passages(unit) for unit in units]),
        keywords=_by_owners([unit.keywords for unit in units]),
        everybody=everybody,
    )


def _owners(things: Sequence[Sequence[_T]]) -> dict[_T, str]:
    owners: dict[_T, str] = {}
    for letter, own in zip(LETTERS, things, strict=False):
        for thing in dict.fromkeys(own):
            owners[thing] = owners.get(thing, "") + letter
    return owners


def _by_owners(things: Sequence[Sequence[_T]]) -> list[tuple[str, list[_T]]]:
    groups: dict[str, list[_T]] = {}
    for thing, owners in _owners(things).items():
        groups.setdefault(owners, []).append(thing)
    return sorted(groups.items(), key=lambda group: (len(group[0]), group[0]))


def _passages(unit: ForceUnit) -> list[Passage]:
    if sheet := datasheet(unit):
        return [*(passage for _, passages in sheet.abilities for passage in passages), *sheet.rules]
    return list(map(passage_of, unit.rules))


def _facts(units: Sequence[ForceUnit], force: Force) -> list[Fact]:
    each = [_facts_of(unit, force) for unit in units]
    if all(unit.figures <= 1 for unit in units):
        each = [{label: value for label, value in own.items() if label != gettext("Price per model")} for own in each]
    labels = dict.fromkeys(label for own in each for label in own)
    facts = (Fact(label, tuple(own.get(label, "") for own in each)) for label in labels)
    return [fact for fact in facts if any(fact.values)]


def _facts_of(unit: ForceUnit, force: Force) -> dict[str, str]:
    cost, wounds = unit.least_cost or unit.cost, wounds_of(unit, force)
    shown = "" if cost is None else price_change(unit, force.currency) or price(cost, force.currency)

    def shared_among(count: Decimal | int) -> str:
        return grouped(to_cents(cost / count)) if cost and count and unit.is_unit else ""

    sheet = datasheet(unit)
    return {
        gettext("Price"): gettext("from %(price)s") % {"price": shown} if unit.least_cost else shown,
        **{name: grouped(amount) for name, amount in unit.other_costs if amount},
        gettext("Models"): grouped(unit.figures) if unit.is_unit else "",
        gettext("Wounds in all"): grouped(wounds) if wounds else "",
        gettext("Price per model"): shared_among(unit.figures),
        gettext("Price per wound"): shared_among(wounds),
        **{badge.name: in_words(badge) for badge in unit.badges},
        gettext("House rules"): str(unit.house_mark),
        gettext("Role"): unit.role,
        **_joined(sheet.details if sheet else []),
    }


def _joined(details: list[tuple[str, str]]) -> dict[str, str]:
    """A rider and its mount may each have a base."""
    return {label: ", ".join(value for name, value in details if name == label) for label, _ in details}


def _stat_lines(unit: ForceUnit) -> list[Profile]:
    """A sergeant with the stats of his squad needs no line of his own."""
    lines: dict[tuple[Stat, ...], Profile] = {}
    for profile in unit.profiles:
        known = lines.get(profile.stats)
        lines[profile.stats] = replace(known, name=f"{known.name}, {profile.name}") if known else profile
    if len(lines) == 1 < len(unit.profiles):
        return [replace(unit.profiles[0], name=unit.name)]
    return list(lines.values())


def _by_column(profile: Profile) -> dict[tuple[str, int], Stat]:
    """Two columns of one profile may have the same name."""
    seen: Counter[str] = Counter()
    columns = {}
    for stat in profile.stats:
        seen[stat.name] += 1
        columns[stat.name, seen[stat.name]] = stat
    return columns


def _aligned(profiles: Sequence[Profile]) -> list[Profile]:
    """Each with every column that any of them has."""
    own = list(map(_by_column, profiles))
    blanks = {column: Stat(stat.name, "", use=stat.use) for stats in own for column, stat in stats.items()}
    return [
        replace(profile, stats=tuple({**blanks, **stats}.values()))
        for profile, stats in zip(profiles, own, strict=True)
    ]


def _tables(owned: list[tuple[str, Profile]], everybody: str, *, marks_cells: bool) -> Iterator[Table]:
    for heading in dict.fromkeys(profile.heading for _, profile in owned):
        owners = [letters for letters, profile in owned if profile.heading == heading]
        profiles = _aligned([profile for _, profile in owned if profile.heading == heading])
        for layout in layouts(profiles):
            unlike = _unlike(owners, profiles) if marks_cells else set()
            rows = [
                Row(
                    letters,
                    named(replace(profile, name=marked_name(profile))),
                    [
                        (in_words(profile.stats[place]), place in unlike and profile.use != use.PART)
                        for place in layout.figures
                    ],
                    texts_under(profile, layout.texts),
                    is_common=len(everybody) > 1 and letters == everybody,
                )
                for letters, profile in zip(owners, profiles, strict=True)
            ]
            rows.sort(key=lambda row: (len(row.owners), row.owners))
            yield Table(heading, [profiles[0].stats[place].name for place in layout.figures], layout.room, rows)


def _unlike(owners: Sequence[str], profiles: Sequence[Profile]) -> set[int]:
    """The columns in which units differ. Mounts, crews and champions are left out, since they have no counterparts."""
    values: dict[int, dict[str, set[str]]] = {}
    for letter, profile in zip(owners, profiles, strict=True):
        for place, stat in enumerate(profile.stats if profile.use != use.PART else ()):
            values.setdefault(place, {}).setdefault(letter, set()).add(stat.value)
    return {place for place, by_unit in values.items() if len(set(map(frozenset, by_unit.values()))) > 1}
