"""How many there are of something in a roster, against its bounds."""

from __future__ import annotations

from dataclasses import dataclass, field
from decimal import Decimal

from catalog.rules.numbers import grouped
from catalog.rules.targets import Target
from catalog.rules.translating import gettext


@dataclass(frozen=True)
class Counter:
    """`targets` are the bounds on what is spent on it."""

    name: str
    count: Decimal | int
    least: Decimal | int = 0
    most: Decimal | int | None = None
    targets: tuple[Target, ...] = field(default=(), kw_only=True)

    @property
    def is_met(self) -> bool:
        is_within = self.least <= self.count and (self.most is None or self.count <= self.most)
        return is_within and all(target.is_met for target in self.targets)

    @property
    def is_full(self) -> bool:
        return self.most is not None and self.count >= self.most

    def __str__(self) -> str:
        return " · ".join(filter(None, [self._counted, *map(str, self.targets)]))

    @property
    def _counted(self) -> str:
        if self.most is None and not self.least:
            return ""
        count, least = grouped(self.count), grouped(self.least)
        if self.most is None:
            # Translators: how many a roster has, and the least that it needs, as in “1 of 2+”. There is little room.
            return gettext("%(count)s of %(least)s+") % {"count": count, "least": least}
        most = grouped(self.most)
        if 0 < self.least < self.most:
            return gettext("%(count)s of %(least)s–%(most)s") % {"count": count, "least": least, "most": most}
        return f"{count}/{most}"
