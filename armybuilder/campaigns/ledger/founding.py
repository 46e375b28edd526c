"""A ledger's first entries."""

from armybuilder.campaigns import sentences as say
from armybuilder.campaigns.ledger import basket as way_of
from armybuilder.campaigns.ledger.desk import Desk
from armybuilder.campaigns.ledger.effects import FUNDS, Effects, Move, summed
from catalog.rules.numbers import ZERO


def open_ledger(desk: Desk, *, has_a_past: bool) -> None:
    """A new roster gets the starting funds, and has all its units still to pay for.

    One with a past owns all that it has, at today's prices, and has only the funds that its stash holds.
    """
    desk.draft.one_to_a_line()
    funds, moves = summed({} if has_a_past else {FUNDS: desk.terms.kept.funds or ZERO}), list[Move]()
    for row in desk.basket():
        if row.ways == (way_of.COLLECT,):
            held = row.funds(way_of.COLLECT, desk.terms)
            desk.moves_for(row, way_of.COLLECT, held)
            # What a new roster's stash has of the main funds is only what it had left to spend.
            funds = summed(funds, held if has_a_past or FUNDS not in held else {})
        elif has_a_past or (row.ways == (way_of.NOTE,) and not desk.line(row.move.line).unit.is_unit):
            moves += row.moves
    desk.draft.finish()
    desk.post(say.JOINED_WITH_A_PAST() if has_a_past else say.JOINED(), Effects(funds, tuple(moves)))
    desk.note_lines()
