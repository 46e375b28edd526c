"""A campaign's terms, ready to say what each item of a roster is to its ledger."""

from dataclasses import dataclass
from decimal import ROUND_DOWN, Decimal
from functools import cached_property

from armybuilder.campaigns.ledger.effects import FUNDS, Amounts, summed
from catalog.rules import campaign_terms as use
from catalog.rules.campaign_terms import CampaignTerms
from catalog.rules.items import Item
from catalog.rules.presentation import NameTable, plain_name


@dataclass(frozen=True)
class Terms:
    kept: CampaignTerms
    currency: str  # the game's main one
    resale_percent: int = 0

    @property
    def money(self) -> str:
        return self.kept.money or self.currency

    @property
    def resources(self) -> tuple[str, ...]:
        """With the main one first, where there is one."""
        return (FUNDS, *self.kept.resources) if self.money else self.kept.resources

    def name_of(self, resource: str) -> str:
        return self.money if resource == FUNDS else resource

    @cached_property
    def _uses(self) -> NameTable:
        return NameTable(self.kept.uses)

    @cached_property
    def _tallies(self) -> dict[str, str]:
        return {plain_name(name): name for name in self.kept.tallies}

    @cached_property
    def _resources(self) -> dict[str, str]:
        return {**{plain_name(name): name for name in self.kept.resources}, plain_name(self.currency): FUNDS}

    def use_of(self, name: str, groups: tuple[str, ...] = ()) -> str:
        """Of an option: by its own name, or else by that of the innermost group which has a use."""
        if (own := self._uses(name)) and own not in (use.STASH, use.SUM):
            return own
        return next((found for found in map(self._uses, groups) if found in (use.ADVANCE, use.INJURY)), "")

    def is_stash(self, line_name: str) -> bool:
        return self._uses(line_name) == use.STASH

    def tally_called(self, name: str) -> str:
        return self._tallies.get(plain_name(name), "")

    def is_summed(self, tally: str) -> bool:
        return self._uses(tally) == use.SUM

    def resource_called(self, name: str) -> str | None:
        """The one that a currency, or an option on a line that is no unit, stands for."""
        return FUNDS if self._uses(name) == use.FUNDS else self._resources.get(plain_name(name))

    def price_of(self, item: Item) -> Amounts:
        """A currency that is no resource, such as a count of slots, is not paid."""
        costs = ((self._resources.get(plain_name(currency)), cost) for currency, cost in item.costs)
        return summed(*({resource: cost} for resource, cost in costs if resource is not None))

    def resale_of(self, paid: Amounts) -> Amounts:
        shares = {name: amount * self.resale_percent / 100 for name, amount in paid.items()}
        return {name: share.quantize(Decimal(1), ROUND_DOWN) for name, share in shares.items()}
