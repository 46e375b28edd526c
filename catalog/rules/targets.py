"""What has been spent under a heading, against what the game asks or allows there."""

from dataclasses import dataclass, replace
from decimal import Decimal

from catalog.rules.messages import pgettext_lazy
from catalog.rules.numbers import ZERO
from catalog.rules.sentences import amount_in

_AT_LEAST = pgettext_lazy("target.at-least", "%(spent)s of at least %(least)s")
_AT_MOST = pgettext_lazy("target.at-most", "%(spent)s of at most %(most)s")
_BETWEEN = pgettext_lazy("target.between", "%(spent)s of %(least)s–%(most)s")


@dataclass(frozen=True)
class Target:
    """A share of the roster's limit is given as the amount that it comes to."""

    currency: str
    spent: Decimal
    least: Decimal = ZERO
    most: Decimal | None = None

    def within(self, limit: Decimal, *, is_most: bool) -> "Target":
        """With one more bound, where that is tighter."""
        if not is_most:
            return replace(self, least=max(self.least, limit))
        return replace(self, most=limit if self.most is None else min(self.most, limit))

    @property
    def is_met(self) -> bool:
        return (not self.least or self.least <= self.spent) and (self.most is None or self.spent <= self.most)

    def __str__(self) -> str:
        spent, least = round(self.spent, 2), round(self.least, 2)
        if self.most is None:
            return str(_AT_LEAST(spent=spent, least=amount_in(least, self.currency))) if least else ""
        most = amount_in(round(self.most, 2), self.currency)
        return str(_BETWEEN(spent=spent, least=least, most=most) if least else _AT_MOST(spent=spent, most=most))
