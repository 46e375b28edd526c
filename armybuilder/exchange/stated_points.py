"""Lines such as `Total 39/100` and a finished roster go in; its limit comes out, with remarks on what differs."""

from collections.abc import Collection
from decimal import Decimal

from catalog.lists import sentences as say
from catalog.lists.outcomes import Reports
from catalog.lists.text_layout import Layout, TextLine, prices_among
from catalog.rules.errors import InputError
from catalog.rules.force import Force
from catalog.rules.numbers import ZERO, price, read_limit
from catalog.rules.sentences import all_of


class StatedPoints:
    """`lines` has what is stated as a "total", a "limit", or "either"."""

    def __init__(self, layout: Layout, reports: Reports) -> None:
        self.lines = dict(layout.points)
        self._reports = reports
        self._amounts = layout.amounts

    def sort_out_amounts(self, unit_lines: Collection[int]) -> None:
        """Of the amounts that are not units' prices, the first may be the limit, and a later one is the total."""
        prices = prices_among(self._amounts, unit_lines)
        if prices:
            numbers = all_of([str(line.number) for line in prices])
            self._reports.on(prices[0].number).remarks.append(say.PRICE_LINES(numbers=numbers, count=len(prices)))
        others = [line for line in self._amounts if line not in prices]
        if "either" in self.lines:
            others = sorted([*others, self.lines["either"]], key=lambda line: line.number)
        if others[1:]:
            self.lines.setdefault("total", others[-1])
        if others:
            self.lines["either"] = others[0]

    def limit_for(self, force: Force, game: str, *, has_limit: bool) -> TextLine | None:
        """`Points: 100` is the limit, unless it is just what the list comes to within the limit that it has."""
        limit = None
        for kind, line in self.lines.items():
            remarks, number = self._reports.on(line.number).remarks, line.number
            if force.total is None:
                remarks.append(say.NO_POINTS(number=number, game=game))
                break
            amount = self._amount(line)
            if amount is None or amount == (force.total if kind == "total" else force.limit):
                continue
            stated = price(amount, force.currency)
            if kind == "total":
                remarks.append(say.OTHER_TOTAL(number=number, stated=stated, ours=price(force.total, force.currency)))
            elif kind == "either" and amount == force.total and (force.left or 0) >= 0:
                continue
            elif has_limit or limit:
                remarks.append(say.SECOND_LIMIT(stated=stated, number=number))
            else:
                limit = line
                if kind == "either":
                    remarks.append(say.TOOK_AS_LIMIT(stated=stated, number=number))
        return limit

    def _amount(self, line: TextLine) -> Decimal | None:
        try:
            return read_limit(line.text) if line.text.strip("0.,") else ZERO
        except InputError as error:
            total = self.lines.get("total")
            if total and total.number == line.number:  # a total is only compared, so a list does without it
                self._reports.on(line.number).remarks.append(say.PASSED_OVER(number=line.number, text=line.text))
            else:
                self._reports.on(line.number).errors.append(error)
            return None
