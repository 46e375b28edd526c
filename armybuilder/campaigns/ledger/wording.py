"""A row of the basket and the way that it is entered go in; the sentence for the log comes out."""

from collections.abc import Callable

from armybuilder.campaigns import sentences as say
from armybuilder.campaigns.ledger import basket as way_of
from armybuilder.campaigns.ledger import effects as kinds
from armybuilder.campaigns.ledger.basket import Row
from catalog.rules.campaign_terms import ADVANCE, CAPTURED, INJURY, RECOVERING
from catalog.rules.messages import Message, MessageTemplate
from catalog.rules.sentences import copies

Who = Callable[[int], str]  # a line's title, and nothing for the stash

STATES = {kinds.READY: say.IS_READY, RECOVERING: say.IS_RECOVERING, CAPTURED: say.IS_CAPTURED}
GAINED = {ADVANCE: say.ADVANCED, INJURY: say.INJURED, kinds.FREE: say.GAINS}
LIFTED = {ADVANCE: say.LOSES, INJURY: say.HEALED}
_UNIT = {
    way_of.BUY: say.HIRED,
    way_of.REFUND: say.UNIT_REFUNDED,
    way_of.DISMISS: say.DISMISSED,
    way_of.DIE: say.DIED,
    way_of.SELL: say.UNIT_SOLD,
}
_MODELS = {way_of.BUY: say.MODELS_HIRED, way_of.DIE: say.MODELS_DIED, way_of.DISMISS: say.MODELS_LEFT}
_GEAR = {
    way_of.BUY: say.BOUGHT,
    way_of.TAKE: say.TAKEN,
    way_of.REFUND: say.REFUNDED,
    way_of.STORE: say.STORED,
    way_of.SELL: say.SOLD,
    way_of.LOSE: say.LOSES,
}
_OF_THE_ROSTER = {
    way_of.BUY: say.ROSTER_BUYS,
    way_of.REFUND: say.ROSTER_REFUNDS,
    way_of.SELL: say.ROSTER_SELLS,
    way_of.COLLECT: say.COLLECTED,
}
_OF_THE_STASH = {**_OF_THE_ROSTER, way_of.BUY: say.STASH_GAINS}


def told(row: Row, way: str, who: Who, *, is_on_a_unit: bool = True) -> Message:
    move, holder = row.move, who(row.move.line)
    what, has_come = copies(row.count, move.name), move.count > 0
    if move.kind == kinds.UNIT:
        return _UNIT[way](who=holder)
    if way == way_of.PASS and row.source:
        return _passed(what, who(row.source.line), holder)
    if move.kind == kinds.EXTRA:
        bought = next((each for each in row.moves if each.paid), move)
        what = copies(abs(bought.count), bought.name)
    if move.kind in (kinds.EXTRA, kinds.INCOME) or not holder:
        known = _OF_THE_STASH if move.kind == kinds.GEAR else _OF_THE_ROSTER
        if way in known:
            return known[way](what=what)
        return (say.ROSTER_GAINS if has_come else say.ROSTER_LOSES)(what=what)
    if not is_on_a_unit:
        return (say.CHOSE if has_come else say.UNCHOSE)(who=holder, what=what)
    if move.kind == kinds.MODEL:
        return _MODELS.get(way, _MODELS[way_of.DISMISS])(who=holder, count=row.count)
    if move.kind == kinds.TALLY:
        return tallied(holder, move.name, move.count)
    if move.kind in STATES:
        return STATES[move.kind if has_come else kinds.READY](who=holder)
    return _for_a_pick(move.kind, way, has_come=has_come)(who=holder, what=what)


def _for_a_pick(kind: str, way: str, *, has_come: bool) -> MessageTemplate:
    if way in _GEAR:
        return _GEAR[way]
    return GAINED.get(kind, GAINED[kinds.FREE]) if has_come else LIFTED.get(kind, say.LOSES)


def _passed(what: str, giver: str, taker: str) -> Message:
    if giver and taker:
        return say.PASSED(what=what, giver=giver, taker=taker)
    return say.TAKEN(what=what, who=taker) if taker else say.STORED(what=what, who=giver)


def tallied(who: str, name: str, more: int) -> Message:
    return (say.TALLY_UP if more > 0 else say.TALLY_DOWN)(who=who, what=name, number=abs(more))
