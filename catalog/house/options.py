"""An open line and its house rules go in; its options come out with the figures and prices that hold for it."""

from dataclasses import dataclass, replace

from catalog.house.changing import with_stats
from catalog.house.dressing import Dresser
from catalog.rules import presentation as use
from catalog.rules.force import Profile
from catalog.rules.house_lines import HouseLine
from catalog.rules.protocol import OpenUnit
from catalog.rules.shown_options import OptionGroup, OptionRow


def with_house_options(opened: OpenUnit, house: HouseLine, dresser: Dresser) -> OpenUnit:
    is_priced = house.price is not None
    options = _Options(house, dresser)
    return replace(
        opened,
        groups=tuple(options.group(each, shows_prices=not is_priced) for each in opened.groups),
        sizes=tuple(replace(each, cost=None) if is_priced else each for each in opened.sizes),
    )


@dataclass(frozen=True)
class _Options:
    house: HouseLine
    dresser: Dresser

    def group(self, group: OptionGroup, *, shows_prices: bool) -> OptionGroup:
        """An allowance still counts the usual prices of what is under it."""
        shows_prices = shows_prices or any(each.currency == self.dresser.force.currency for each in group.allowances)
        return replace(
            group,
            rows=tuple(self._row(each, shows_prices=shows_prices) for each in group.rows),
            groups=tuple(self.group(each, shows_prices=shows_prices) for each in group.groups),
        )

    def _row(self, row: OptionRow, *, shows_prices: bool) -> OptionRow:
        return replace(
            row,
            costs=tuple(each for each in row.costs if shows_prices or each[0] != self.dresser.force.currency),
            profiles=tuple(map(self._profile, row.profiles)),
            groups=tuple(self.group(each, shows_prices=shows_prices) for each in row.groups),
        )

    def _profile(self, profile: Profile) -> Profile:
        """An authored game's do not say what they are, so their columns tell."""
        of_models = {each.name for each in self.dresser.columns if not each.for_weapons}
        is_stat_line = profile.use in (use.STATS, use.PART) or all(stat.name in of_models for stat in profile.stats)
        return with_stats(profile, self.house, self.dresser, for_weapons=not is_stat_line)
