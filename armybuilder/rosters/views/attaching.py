"""What the control that attaches a character to a unit shows."""

from collections.abc import Mapping
from typing import Any

from catalog.rules.force import ForceUnit
from catalog.rules.protocol import OpenUnit

_FEW_HOSTS = 3


def joining_context(opened: OpenUnit, labels: Mapping[int, str]) -> dict[str, Any]:
    """`labels` are by line. The less likely hosts stand folded, unless there are no others."""

    def labelled(units: tuple[ForceUnit, ...]) -> list[tuple[ForceUnit, str]]:
        return [(unit, labels[unit.line]) for unit in units]

    folded = opened.can_also_join if opened.can_join else ()
    return {
        "shown": labelled(opened.can_join or opened.can_also_join),
        "folded": labelled(folded),
        "is_unfolded": any(unit.line == opened.joins for unit in folded),
        "is_long": not (opened.can_join or opened.joins) and len(opened.can_also_join) > _FEW_HOSTS,
        "joins": opened.joins,
        "is_by_hand": opened.joins_by_hand,
    }
