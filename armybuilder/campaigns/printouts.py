"""A warband goes in; the Job of its record sheet, or of the cards that have changed, comes out."""

from collections.abc import Collection
from dataclasses import replace

from django.utils.translation import gettext

from armybuilder.battles.models import State
from armybuilder.campaigns import overview
from armybuilder.campaigns.ledger.effects import FREE, GEAR
from armybuilder.campaigns.ledger.overlay import LedgerLook
from armybuilder.campaigns.models import Warband
from armybuilder.campaigns.recording import look_at
from armybuilder.printing.paper.job import Deck, Job, Options
from armybuilder.printing.plan import deck_size_of, plan
from armybuilder.printing.preferences import preferences_of
from armybuilder.printing.records import Count, Individual, Record, record_job
from armybuilder.printing.subjects import roster_subject
from armybuilder.rosters.access import army_of
from armybuilder.rosters.photos import with_photos
from catalog.rules.campaign_terms import ADVANCE, INJURY
from catalog.rules.errors import InputError
from catalog.rules.force import ForceUnit
from catalog.rules.names import times


def _options(warband: Warband, paper: str) -> Options:
    """Those that its cards were last printed with, but for the language, which is the page's."""
    preferences = preferences_of(warband.roster)
    options = Options(paper, **{name: value for name, value in preferences.options.items() if name != "language"})
    return replace(options, size=options.size or preferences.deck_size)


def record_sheet_job(warband: Warband, paper: str) -> Job:
    look = look_at(warband)
    purse = look.force.purse
    assert purse
    battles = warband.campaign.competition.battles.filter(sides__participant=warband.participant).fought()
    record = Record(
        force=replace(look.force, currency=purse.money),
        campaign=warband.campaign.title,
        player=warband.player,
        treasury=purse.funds if purse.money else None,
        resources=tuple(Count(name, amount) for name, amount in purse.resources),
        rating=purse.rating,
        battles=battles.exclude(state=State.VOID).count(),
        stash=tuple(Count(gear.name, gear.count) for gear in overview.stash_of(look)),
        individuals=tuple(_individual(look, unit) for unit in overview.individuals_in(look)),
        extras=tuple(unit.brief_loadout or times(unit.count, unit.title) for unit in overview.extras_in(look)),
        dead=tuple(look.books.dead),
        tracked=look.terms.kept.tallies,
    )
    return record_job(record, _options(warband, paper))


def _individual(look: LedgerLook, unit: ForceUnit) -> Individual:
    line = look.stock[unit.line]
    gear = (goods for goods in line.goods.values() if goods.kind in (GEAR, FREE))
    return Individual(
        unit=unit,
        gear=tuple(times(goods.count // goods.bearers, goods.name) for goods in gear),
        state=line.state(look.books),
        tallies=tuple(Count(name, line.tally(name, look.books)) for name in look.terms.kept.tallies),
        advances=tuple(str(trait.label) for trait in overview.traits_of(look, unit.line, ADVANCE)),
        injuries=tuple(str(trait.label) for trait in overview.traits_of(look, unit.line, INJURY)),
    )


def changed_units(warband: Warband, look: LedgerLook) -> list[ForceUnit]:
    """Those whose cards differ from the last that its player downloaded, or have never been."""
    digests = look.card_digests()
    return [unit for unit in overview.individuals_in(look) if warband.printed.get(str(unit.line)) != digests[unit.line]]


def cards_job(warband: Warband, lines: Collection[int], paper: str) -> Job:
    """Each is as it would be in the whole deck, at that deck's size."""
    army, photos = with_photos(warband.roster, army_of(warband.roster))
    numbers = {unit.number for unit in army.force.units if unit.number and unit.line in lines}
    if not numbers:
        raise InputError(gettext("None of those units is in the roster now, so there is no card to print."))
    subject = replace(roster_subject(army), photos=tuple(photos.items()))
    job = plan("cards", subject, replace(_options(warband, paper), each=True))
    [deck] = (part for part in job.parts if isinstance(part, Deck))
    copies = [
        (index, stamp, own) for (index, stamp), own in zip(deck.copies, deck.numbers, strict=True) if numbers & set(own)
    ]
    places = {index: place for place, index in enumerate(dict.fromkeys(index for index, _, _ in copies))}
    wanted = replace(
        deck,
        cards=tuple(deck.cards[index] for index in places),
        copies=tuple((places[index], stamp) for index, stamp, _ in copies),
        numbers=tuple(own for _, _, own in copies),
    )
    return replace(job, options=replace(job.options, size=deck_size_of(job)), parts=(wanted,))


def note_printed(warband: Warband, job: Job) -> None:
    numbers = {number for part in job.parts if isinstance(part, Deck) for own in part.numbers for number in own}
    if not numbers:
        return
    look = look_at(warband)
    digests = look.card_digests()
    printed = {str(unit.line): digests[unit.line] for unit in overview.individuals_in(look) if unit.number in numbers}
    Warband.objects.filter(pk=warband.pk).update(printed={**warband.printed, **printed})
