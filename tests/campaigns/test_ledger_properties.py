"""Whatever a player does, in whatever order, no coin and no piece of gear comes from nowhere."""

import random
from collections import Counter
from copy import deepcopy
from decimal import Decimal

import pytest

from armybuilder.campaigns import overview
from armybuilder.campaigns.ledger import individuals, trading
from armybuilder.campaigns.ledger.books import books_of, reversed_in
from armybuilder.campaigns.ledger.desk import Decision
from armybuilder.campaigns.ledger.effects import FUNDS, GEAR, effects_from_json, effects_to_json, summed
from armybuilder.campaigns.ledger.individuals import Fate, NewMark, enter_fate
from armybuilder.campaigns.ledger.options import change_picks, options_of
from armybuilder.campaigns.ledger.reversing import can_be_reversed, reverse
from catalog.models import Game
from catalog.rules.errors import InputError
from tests.campaigns import ruin_raiders
from tests.campaigns.table import Table
from tests.helpers import GRUNT

pytestmark = [pytest.mark.django_db, pytest.mark.database_free]


def wealth(books):
    """The treasury, and what was paid for all that the roster owns."""
    return summed(books.funds, *(each.paid for held in books.held.values() for each in held.values()))


def gear(books):
    owned = Counter()
    for each in (each for held in books.held.values() for each in held.values() if each.kind == GEAR):
        owned[each.name.casefold()] += each.count
    return owned


class Player:
    def __init__(self, table, seed):
        self.table, self.desk, self.dice = table, table.desk, random.Random(seed)

    def any_line(self):
        units = overview.individuals_in(self.table.look)
        return self.dice.choice(units).line if units else self.hire()

    def any_gear(self):
        look = self.table.look
        owned = [*overview.stash_of(look), *(each for line in look.stock for each in overview.gear_on(look, line))]
        if not owned:
            raise InputError("It has no gear.")
        return self.dice.choice(owned)

    def hire(self):
        return self.table.hire(self.dice.choice([name for name, unit in self.table.offers().items() if unit.is_unit]))

    def pick(self):
        line = self.any_line()
        rows = [row for row, _ in options_of(self.desk.look, line)]
        picked = [row for row in rows if row.count]
        if picked and self.dice.random() < 0.35:
            change_picks(self.desk.draft, line, self.dice.choice(picked).name, -1)
        elif rows:
            change_picks(self.desk.draft, line, self.dice.choice([r for r in rows if r.costs] or rows).name, 1)

    def haggle(self):
        rows, before, shown = self.desk.basket(), wealth(self.desk.books), self.table.look.funds
        prices = {row.id: Decision(price={FUNDS: Decimal(self.dice.randrange(40))}) for row in rows[::3]}
        is_usual = self.dice.random() < 0.5
        self.desk.settle_all({} if is_usual else prices)
        assert self.desk.basket() == []
        assert not is_usual or self.desk.books.funds == shown
        if all(row.ways[0] in ("buy", "take", "pass", "store", "refund") for row in rows):
            assert wealth(self.desk.books) == before

    def pass_on(self):
        piece, to = self.any_gear(), self.any_line()
        self.desk.settle_all({})
        funds, before = self.desk.books.funds, wealth(self.desk.books)
        owned = gear(self.desk.books)
        trading.pass_on(self.desk, line=piece.line, account=piece.account, to=to)
        assert wealth(self.desk.books) == before
        assert self.desk.books.funds != funds or gear(self.desk.books) == owned

    def sell(self):
        piece = self.any_gear()
        self.desk.settle_all({})
        funds, owned, price = self.desk.books.funds, gear(self.desk.books), {FUNDS: Decimal(7)}
        trading.part_with(self.desk, line=piece.line, account=piece.account, decision=Decision("sell", price))
        assert gear(self.desk.books)[piece.name.casefold()] < owned[piece.name.casefold()]
        assert self.desk.books.funds.get(FUNDS, 0) >= summed(funds, price).get(FUNDS, 0)

    def suffer(self):
        line, dice = self.any_line(), self.dice
        self.table.fight()
        funds, state = self.desk.books.funds, dice.choice(["", "ready", "recovering", "captured", "dead"])
        marks = (NewMark("injury", "", "Cough"),) * dice.randrange(2)
        enter_fate(self.desk, Fate(line, {"Experience": 2}, marks, state, dice.randrange(2), dice.random() < 0.5))
        assert (self.desk.books.funds, self.desk.basket()) == (funds, [])

    def dismiss(self):
        individuals.dismiss(self.desk, line=self.any_line())

    def regret(self):
        reverse(self.desk, number=self.dice.choice(list(self.desk.history)), sentence_of=str)

    def act(self):
        """As on the site, an action that is refused leaves no trace."""
        desk, draft = self.desk, self.desk.draft
        acts = [self.hire, *[self.pick] * 5, self.haggle, self.haggle, self.pass_on, self.pass_on, self.sell]
        kept = draft.choices, dict(desk.history), deepcopy(desk.seen)
        try:
            desk.note_lines()
            self.dice.choice([*acts, self.suffer, self.dismiss, self.regret])()
            draft.one_to_a_line()
            draft.finish()
        except InputError:
            draft.choices, desk.history, desk.seen = kept
            desk.books = books_of(desk.history)
        draft.version += 1


def play(table, seed, turns):
    player, desk, start = Player(table, seed), table.desk, table.desk.books.funds
    for _ in range(turns):
        player.act()
        assert not desk.books.first_unsound
    stored = {number: effects_from_json(effects_to_json(each)) for number, each in desk.history.items()}
    assert books_of(stored) == desk.books
    assert desk.books.funds == summed(*(each.funds for each in stored.values()))
    struck = reversed_in(stored)
    for number in reversed([n for n, effects in stored.items() if can_be_reversed(n, effects) and n not in struck]):
        reverse(desk, number=number, sentence_of=str)
    assert (desk.books.funds, gear(desk.books), desk.books.marks, desk.books.dead) == (start, Counter(), {}, [])
    return len(stored)


@pytest.mark.parametrize("game", [ruin_raiders.GAME, GRUNT])
def test_the_books_balance_and_every_entry_can_be_taken_back(game):
    loaded = ruin_raiders.load() if game == ruin_raiders.GAME else Game.objects.get(slug=game)
    entries = [play(Table(loaded), seed, turns=40) for seed in range(12)]
    assert sum(entries) > 120
