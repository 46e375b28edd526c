"""A ledger with no campaign around it, and the builder's edits by name."""

from decimal import Decimal

from armybuilder.campaigns.forms.terms import on_usual_terms
from armybuilder.campaigns.ledger.desk import Decision, Desk
from armybuilder.campaigns.ledger.effects import FUNDS
from armybuilder.campaigns.ledger.founding import open_ledger
from armybuilder.campaigns.ledger.options import change_picks
from armybuilder.campaigns.ledger.overlay import LedgerLook
from armybuilder.campaigns.overview import stash_of
from armybuilder.rosters.edits import RosterDraft
from catalog.registry import rules_of
from catalog.rules.choices import Choices, highest_line
from catalog.rules.unit_search import Search


class Table:
    def __init__(self, game, faction="", **terms):
        rules = rules_of(game.current)
        named = (key for key, each in rules.factions.items() if faction in each.name)
        choices = rules.start(Choices(faction=next(named, "")))
        campaign = on_usual_terms(game, rules)
        vars(campaign).update(terms)
        draft = RosterDraft(rules.ruleset, choices, highest_line(choices), given_rules=rules)
        self.desk = Desk(draft, campaign.terms(rules.currency), {}, is_founding=True)
        open_ledger(self.desk, has_a_past=False)

    @property
    def look(self):
        desk, draft = self.desk, self.desk.draft
        return LedgerLook(desk.look, draft.rules, draft.choices, desk.terms, desk.books, desk.is_founding, "")

    @property
    def funds(self):
        return self.look.force.purse.funds

    @property
    def stash(self):
        return {gear.name: gear.count for gear in stash_of(self.look)}

    @property
    def log(self):
        return list(self.desk.made.values())

    def offers(self):
        look = self.desk.look
        return {offer.unit.name: offer.unit for offer in look.offers(look.find(Search()).keys)}

    def hire(self, name, *picks):
        draft = self.desk.draft
        draft.add(self.offers()[name].key)
        draft.one_to_a_line()
        line = draft.lines_made
        for pick in picks:
            self.pick(line, pick)
        return line

    def pick(self, line, name, by=1):
        assert change_picks(self.desk.draft, line, name, by) == by
        self.desk.draft.finish()
        self.desk.draft.version += 1

    def pay(self, **decisions):
        """Each is for the row of that name: a way, a price, or both."""
        by_id = {}
        for row in self.desk.basket():
            given = decisions.get(row.move.name, ())
            given = given if isinstance(given, tuple) else (given,)
            price = next(({FUNDS: Decimal(each)} for each in given if isinstance(each, int)), None)
            by_id[row.id] = Decision(next((each for each in given if isinstance(each, str)), ""), price)
        self.desk.settle_all(by_id)
        self.desk.note_lines()

    def fight(self):
        self.pay()
        self.desk.is_founding = False

    def unit(self, line):
        return self.look.force.unit_on(line)

    def line_of(self, name):
        return next(unit.line for unit in self.desk.look.force.units if unit.name == name)

    def update(self, game):
        self.desk.draft.given_rules, self.desk._looked = rules_of(game.current), None
