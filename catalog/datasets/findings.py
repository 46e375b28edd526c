"""A plan goes in; what an administrator is shown of it comes out, as JSON that can wait for them."""

from dataclasses import asdict
from typing import Any

from catalog.datasets.loading import GamePlan, LoadingPlan
from catalog.datasets.report import size_of


def findings_of(plan: LoadingPlan) -> dict[str, Any]:
    return {"games": [_of_game(each) for each in plan.games], "passed_over": plan.passed_over}


def _of_game(plan: GamePlan) -> dict[str, Any]:
    return {
        "step": asdict(plan.step),
        "size": size_of(plan),
        "caution": plan.caution,
        "dropped_names": plan.dropped_names,
        "changes": [{**asdict(change), "kind": change.kind} for change in plan.changes],
        "factions": plan.system.listing["factions"],
        "unknown": list(plan.system.unknown.items()),  # PostgreSQL would not keep the order of keys
        "warnings": plan.system.warnings,
    }
