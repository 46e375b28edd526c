"""A mistake is put right by a further entry, after which the first counts as never made."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from math import ceil

from armybuilder.campaigns import sentences as say
from armybuilder.campaigns.ledger import effects as kinds
from armybuilder.campaigns.ledger.books import History, books_of, reversed_in
from armybuilder.campaigns.ledger.desk import Desk
from armybuilder.campaigns.ledger.effects import ITSELF, STASH, Effects, Move, negated
from armybuilder.campaigns.ledger.individuals import change_models
from armybuilder.campaigns.ledger.options import change_picks
from catalog.rules.choices import selection_from_json
from catalog.rules.errors import Conflict, InputError

FIRST_ENTRY = 1  # with which a roster joins


def can_be_reversed(number: int, effects: Effects) -> bool:
    return number != FIRST_ENTRY and effects != Effects() and not effects.reverses


def going_with(history: History, number: int) -> list[int]:
    """That entry, and those after a battle that it stands for, less any that are reversed already. The latest first."""
    numbers = range(number + (history[number].covers or 0), number - 1, -1)
    struck = reversed_in(history)
    return [each for each in numbers if each not in struck and can_be_reversed(each, history[each])]


def reverse(desk: Desk, *, number: int, sentence_of: Callable[[int], str]) -> None:
    """The roster is changed back too, as far as its game allows."""
    if number not in desk.history or not can_be_reversed(number, desk.history[number]):
        raise InputError(str(say.NOT_REVERSIBLE()))
    if number in reversed_in(desk.history):
        raise Conflict(str(say.REVERSED_ALREADY()))
    desk.note_lines()
    for each in going_with(desk.history, number):
        effects = desk.history[each]
        reversal = Effects(negated(effects.funds), reverses=each)
        if later := books_of({**desk.history, max(desk.history) + 1: reversal}).first_unsound:
            raise Conflict(str(say.DEPENDED_ON(entry=sentence_of(later))))
        desk.post(say.REVERSED(entry=sentence_of(each)), reversal)
        for move in sorted(effects.moves, key=lambda move: (move.account != ITSELF, move.kind != kinds.MODEL)):
            with suppress(InputError):
                _take_back(desk, move)
        desk.draft.finish()


def _take_back(desk: Desk, move: Move) -> None:
    """Only as far as the roster and the books now differ, since the player may have done it in the builder."""
    if move.line == STASH or move.kind == kinds.PART:
        return
    stocked, held = desk.stock.get(move.line), desk.books.on(move.line).get(move.account)
    if stocked is None:
        if move.account == ITSELF and held:
            _bring_back(desk, move.line)
        return
    goods = stocked.goods.get(move.account)
    missing = (held.count if held else 0) - (goods.count if goods else 0)
    if missing * move.count >= 0:
        return
    count = min(abs(missing), abs(move.count))
    by = ceil(count / (goods.bearers if goods else 1)) * (1 if missing > 0 else -1)
    if move.account == ITSELF:
        chosen = desk.draft.line(move.line)
        desk.draft.put(move.line, replace(chosen, count=chosen.count + by))
    elif move.kind == kinds.MODEL:
        change_models(desk, line=move.line, name=move.name, by=by)
    elif not (goods and goods.bearers > 1 and count < goods.bearers):  # that is one model's share, which follows it
        change_picks(desk.draft, move.line, goods.name if goods else move.name, by)


def _bring_back(desk: Desk, line: int) -> None:
    choices = desk.draft.choices
    if str(line) not in desk.seen or any(each.line == line for each in choices.selections):
        return
    chosen = selection_from_json(desk.seen[str(line)]["selection"])
    forces = [each.line for each in choices.forces]
    chosen = replace(chosen, joins=0, force=chosen.force if chosen.force in forces else next(iter(forces), 0))
    desk.draft.choices = replace(choices, selections=(*choices.selections, chosen))
