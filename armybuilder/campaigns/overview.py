"""A warband's look goes in; its units, stash and dead come out, as its pages and its record sheet show them."""

from dataclasses import dataclass

from armybuilder.battles.models import Battle, Participant, State
from armybuilder.campaigns.ledger import effects as kinds
from armybuilder.campaigns.ledger.books import Holding
from armybuilder.campaigns.ledger.effects import STASH, Amounts, share_of
from armybuilder.campaigns.ledger.marks import in_words
from armybuilder.campaigns.ledger.overlay import LedgerLook
from armybuilder.campaigns.models import LogEntry, Warband
from catalog.rules.force import ForceUnit
from catalog.rules.names import alphabetical, times
from catalog.rules.sentences import all_of


@dataclass(frozen=True)
class Gear:
    """What the roster owns of one thing in one place. `paid` is for one pick, which may arm a whole group."""

    line: int
    account: str
    name: str
    count: int
    paid: Amounts

    @property
    def label(self) -> str:
        return times(self.count, self.name)


@dataclass(frozen=True)
class Trait:
    """An advance or an injury: one of the data's `option`s, or the mark of the entry with that `number`."""

    label: str
    option: str = ""
    number: int = 0


def gear_on(look: LedgerLook, line: int) -> list[Gear]:
    """Less what it has yet to pay for, and what it has put down."""
    found = []
    for held in (each for each in look.books.on(line).values() if each.kind == kinds.GEAR):
        if line == STASH:
            found.append(_gear(held, held.name, held.count, 1))
        elif goods := look.stock[line].goods.get(held.account):
            found.append(_gear(held, goods.name, min(held.count, goods.count), goods.bearers))
    return sorted(found, key=lambda gear: alphabetical(gear.name))


def _gear(held: Holding, name: str, count: int, bearers: int) -> Gear:
    return Gear(held.line, held.account, name, count, share_of(held.paid, min(bearers, held.count), held.count))


def stash_of(look: LedgerLook) -> list[Gear]:
    lines = [STASH, *(line for line, stocked in look.stock.items() if stocked.is_stash)]
    return sorted((gear for line in lines for gear in gear_on(look, line)), key=lambda gear: alphabetical(gear.name))


def traits_of(look: LedgerLook, line: int, kind: str) -> list[Trait]:
    """A mark that only adds a stat's change to an option is told in that option's place."""
    marks = {number: mark for number, mark in look.stock[line].marks(look.books).items() if mark.kind == kind}
    traits: list[Trait] = []
    for goods in look.stock[line].of_kind(kind):
        own = [mark for mark in marks.values() if mark.is_of_an_option and mark.name == goods.name]
        traits += (Trait(in_words(mark), goods.name) for mark in own)
        if goods.count > len(own):
            traits.append(Trait(times(goods.count - len(own), goods.name), goods.name))
    return [
        *traits,
        *(Trait(in_words(mark), number=number) for number, mark in marks.items() if not mark.is_of_an_option),
    ]


def individuals_in(look: LedgerLook) -> list[ForceUnit]:
    return [unit for unit in look.force.units if unit.is_unit and unit.line]


def enemies_in(battle: Battle, own: Participant) -> str:
    return all_of([side.label for side in battle.all_sides if side.participant_id != own.pk])


def extras_in(look: LedgerLook) -> list[ForceUnit]:
    """Its lines that are no units, such as re-rolls, less the stash."""
    return [
        each.unit
        for each in look.stock.values()
        if not (each.unit.is_unit or each.is_stash) and each.unit.is_of_the_army
    ]


def entered_for_void_battles(warband: Warband) -> list[LogEntry]:
    """They stand until they are reversed."""
    return list(warband.entries.filter(battle__state=State.VOID))
