"""What an entry's options could bring, whatever has been picked so far. It tells an empty unit from a setting."""

from collections.abc import Iterator

from catalog.engines.community.options import Option
from catalog.engines.community.values import type_name_of
from catalog.rosterfile.units import Prospects
from catalog.rules.presentation import STATS, WEAPON, Presentation

_OPTIONS_READ = 150  # the nearest ones tell, and a setting may link to every rule of a campaign


def prospects_of(entry: Option, presentation: Presentation) -> Prospects:
    options = list(_nearest(entry))
    infos = (info for option in options for info in option.infos if info.kind == "profile")
    uses = {presentation.profile_use(type_name_of(info)) for info in infos}
    return Prospects(
        has_body=STATS in uses or any(option.type in ("model", "unit") for option in options[1:]),
        has_weapon=WEAPON in uses,
        has_cost=any(option.costs.get(entry.book.main_currency, 0) > 0 for option in options),
    )


def _nearest(entry: Option) -> Iterator[Option]:
    waiting = [entry]
    for option in waiting:
        yield option
        waiting += option.members[: _OPTIONS_READ - len(waiting)]
