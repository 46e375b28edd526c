"""A campaign roster's books go in; the Job of its record sheet comes out."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from itertools import islice

from django.utils.translation import gettext

from armybuilder.printing.languages import in_words
from armybuilder.printing.paper.job import Job, Options
from armybuilder.printing.paper.sheets.record_plans import Count, RecordRow, RecordSheet
from armybuilder.printing.plan_roster import in_its_table, shown_cost
from armybuilder.printing.print_options import settled
from catalog.artwork.pictures import pictures_named
from catalog.rules import sentences as say
from catalog.rules.force import Force, ForceUnit, Profile
from catalog.rules.names import fold, times
from catalog.rules.numbers import price
from catalog.rules.teams import titled_by_players

__all__ = ["Count", "Individual", "Record", "record_job"]


@dataclass(frozen=True)
class Individual:
    """`unit` has its changed stats already. `state` is "ready", "recovering" or "captured".

    The first of its `tallies`, such as experience, is also a row of boxes.
    """

    unit: ForceUnit
    gear: tuple[str, ...] = ()
    state: str = "ready"
    tallies: tuple[Count, ...] = ()
    advances: tuple[str, ...] = ()
    injuries: tuple[str, ...] = ()


@dataclass(frozen=True)
class Record:
    """A game with no points has no `treasury`, and may have no `rating`.

    `tracked` names the tallies of the blank rows for recruits. With none, they are those of the individuals.
    """

    force: Force
    campaign: str
    player: str = ""
    treasury: Decimal | None = None
    resources: tuple[Count, ...] = ()
    rating: Decimal | None = None
    battles: int = 0
    stash: tuple[Count, ...] = ()
    individuals: tuple[Individual, ...] = ()
    dead: tuple[str, ...] = ()
    tracked: tuple[str, ...] = ()
    extras: tuple[str, ...] = ()  # what it has that is no unit, such as re-rolls


def record_job(record: Record, options: Options) -> Job:
    """Of the `options`, the paper, the theme and ink saver count. With no theme, it takes the game's."""
    record = in_words(record)
    force, title = record.force, gettext("Record sheet")
    tallies = (tally.name for individual in record.individuals for tally in individual.tallies)
    numbers = _numbers(record.individuals, force)
    sheet = RecordSheet(
        title=title,
        roster=force.title,
        byline=" · ".join(filter(None, [record.player, record.campaign, force.byline])),
        books=tuple(_books(record)),
        stash=tuple(times(int(item.number), item.name) for item in record.stash),
        dead=record.dead,
        extras=record.extras,
        rows=tuple(_row(each, number, force) for each, number in zip(record.individuals, numbers, strict=True)),
        tracked=record.tracked or tuple(dict.fromkeys(tallies)),
    )
    options = settled(Options(options.paper, ink_saver=options.ink_saver, theme=options.theme), "record", [force])
    pictures = tuple(pictures_named({force.faction.emblem_picture}).items())
    name = f"{force.title} · {title}"
    return in_words(Job(name, force.title, record.campaign, force.faction, options, (sheet,), pictures))


def _books(record: Record) -> Iterator[Count]:
    if record.treasury is not None:
        in_currency = gettext("Treasury (%(currency)s)") % {"currency": record.force.currency}
        yield Count(in_currency if record.force.currency else gettext("Treasury"), record.treasury)
    yield from record.resources
    if record.rating is not None:
        yield Count(gettext("Rating"), record.rating)
    yield Count(gettext("Battles fought"), record.battles)


def _numbers(individuals: Sequence[Individual], force: Force) -> Iterator[str]:
    """Those that their cards and tokens bear. Several who stand on one line take its numbers in turn."""
    unused = {unit.line: iter(numbers) for unit, numbers in force.numbered_units()}
    for individual in individuals:
        own = list(islice(unused.get(individual.unit.line, ()), individual.unit.count))
        yield f"{own[0]}–{own[-1]}" if len(own) > 1 else "".join(map(str, own))


def _row(individual: Individual, number: str, force: Force) -> RecordRow:
    unit = individual.unit
    models, cost = unit.count * unit.figures, shown_cost(unit, force)
    facts = [
        str(say.MODELS(count=models)) if models > 1 else "",
        "" if cost is None else price(cost * unit.count, force.currency),
    ]
    return RecordRow(
        number=number,
        name=unit.nickname,
        kind=titled_by_players(unit, force).name,
        facts=" · ".join(filter(None, facts)),
        lines=tuple(_less_tallies(line, individual.tallies) for line in in_its_table(unit, force)),
        badges=unit.badges,
        gear=individual.gear,
        state=individual.state,
        tallies=individual.tallies,
        advances=individual.advances,
        injuries=individual.injuries,
    )


def _less_tallies(line: Profile, tallies: Sequence[Count]) -> Profile:
    """Some data leaves a column empty for experience, which has its boxes here."""
    names = {fold(tally.name) for tally in tallies}
    return replace(line, stats=tuple(stat for stat in line.stats if stat.value or fold(stat.name) not in names))
