"""What a player does with gear and funds outside the builder. Each changes the roster too, and enters that."""

from collections.abc import Iterable

from armybuilder.campaigns import sentences as say
from armybuilder.campaigns.ledger import basket as way_of
from armybuilder.campaigns.ledger import effects as kinds
from armybuilder.campaigns.ledger.basket import Row
from armybuilder.campaigns.ledger.desk import Decision, Desk
from armybuilder.campaigns.ledger.effects import CARRIED, STASH, Amounts, Effects, Move, negated, summed
from armybuilder.campaigns.ledger.options import change_picks, rows_called
from catalog.rules.errors import Conflict, InputError
from catalog.rules.presentation import plain_name
from catalog.rules.sentences import copies


def adjust_funds(desk: Desk, *, amounts: Amounts, reason: str = "") -> None:
    desk.post(say.ADJUSTED_FOR(reason=reason) if reason else say.ADJUSTED(), Effects(summed(amounts)))


def add_to_stash(desk: Desk, *, name: str, count: int, price: Amounts) -> None:
    """Such as loot, which the game's data need not know."""
    moves = desk.into_the_stash(name, count, summed(price))
    desk.post(say.STASH_GAINS(what=copies(count, name)), Effects(summed(negated(price)), moves))


def _name_of(desk: Desk, line: int, account: str) -> str:
    """Of gear that the roster both has and owns there."""
    held = desk.books.on(line).get(account)
    goods = desk.line(line).goods.get(account) if line != STASH else held
    if not (held and goods and held.kind == kinds.GEAR):
        raise Conflict(str(say.NO_LONGER_THERE()))
    return goods.name


def _take_off(desk: Desk, line: int, name: str) -> None:
    had = desk.line(line).count_of(name)
    change_picks(desk.draft, line, name, -1)
    if desk.line(line).count_of(name) >= had:
        raise InputError(str(say.CANNOT_GIVE_UP(what=name, who=desk.line(line).unit.title)))


def part_with(desk: Desk, *, line: int, account: str, decision: Decision) -> None:
    """One pick of it is sold, lost or put into the stash."""
    name = _name_of(desk, line, account)
    if _is_in_the_ledger_alone(line, account):
        ways = (way_of.LOSE, way_of.SELL) if line == STASH else (way_of.STORE, way_of.LOSE, way_of.SELL)
        desk.settle(Row((desk.books.on(line)[account].less(1),), ways), decision)
        return

    def decide(row: Row) -> Decision:
        return decision if plain_name(row.move.name) == plain_name(name) else Decision(decision.way)

    with desk.settling(decide, pairs=False):
        _take_off(desk, line, name)


def _is_in_the_ledger_alone(line: int, account: str) -> bool:
    return line == STASH or account.startswith(CARRIED)


def pass_on(desk: Desk, *, line: int, account: str, to: int) -> None:
    """What the other unit does not need of it, or must put down for it, goes into the stash."""
    name = _name_of(desk, line, account)
    if not desk.line(to).unit.is_unit or to == line:
        raise Conflict(str(say.NO_LONGER_THERE()))
    if not rows_called(desk.look, to, name):
        _hand_over(desk, line, account, to)
        return
    if line != STASH and account.startswith(CARRIED):
        part_with(desk, line=line, account=account, decision=Decision(way_of.STORE))
        line = STASH
    with desk.settling(lambda row: Decision(way_of.STORE)):
        had = desk.line(to).count_of(name)
        if line != STASH and not desk.line(line).is_stash:
            _take_off(desk, line, name)
        change_picks(desk.draft, to, name, 1)
        if desk.line(to).count_of(name) <= had:
            raise InputError(str(say.CANNOT_CARRY(what=name, who=desk.who(to))))


def _hand_over(desk: Desk, line: int, account: str, to: int) -> None:
    """The data does not offer it to that unit, so its card only names it."""
    name, given = _name_of(desk, line, account), desk.books.on(line)[account].less(1)
    got = Move(to, CARRIED + plain_name(name), name, 1, kinds.GEAR, paid=negated(given.paid))
    with desk.settling(lambda row: Decision(way_of.STORE), pairs=False):
        if not _is_in_the_ledger_alone(line, account):
            _take_off(desk, line, name)
        desk.settle(Row((got,), (way_of.PASS,), given), Decision())


def use_up(desk: Desk, *, lines: Iterable[int]) -> None:
    """Lines that are no units, such as what was bought for one battle."""
    with desk.settling(lambda row: Decision(way_of.LOSE), pairs=False):
        for line in lines:
            desk.draft.put(line)
