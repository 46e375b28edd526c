"""A Plan goes in; the lines that a command prints of it come out."""

from collections.abc import Iterator

from catalog.datasets.loading import GamePlan, LoadingPlan


def _counted(count: int, thing: str) -> str:
    return f"{count:,} {thing}{'' if count == 1 else 's'}"


def size_of(plan: GamePlan) -> str:
    factions, files = len(plan.system.listing["factions"]), len(plan.system.files)
    return f"{_counted(factions, 'faction')}, {_counted(plan.unit_count, 'unit')}, {_counted(files, 'file')}"


def report(plan: LoadingPlan, *, dry_run: bool, lists_factions: bool = True) -> Iterator[str]:
    for each in plan.games:
        yield f"{each.step.title} ({each.step.slug}): {size_of(each)}."
        for faction in each.system.listing["factions"] if lists_factions else ():
            yield f"  {faction['name']}: {_counted(faction['units'], 'unit')}"
        for what, count in each.system.unknown.items():
            yield f"  Not known, so not checked: {what} ({_counted(count, 'time')})"
        yield from (f"  Warning: {warning}" for warning in each.system.warnings)
        yield from (f"  {change}" for change in each.changes)
        yield from (f"  Warning: {warning}" for warning in each.dropped_names)
        if each.caution:
            yield f"  Warning: {each.caution}"
    yield from (f"Passed over {name}: {why}" for name, why in plan.passed_over)
    yield from (_outcome(each, dry_run) for each in plan.games)


def _outcome(plan: GamePlan, dry_run: bool) -> str:
    slug = plan.step.slug
    if not plan.is_change:
        return f"No changes to {slug}."
    if dry_run:
        return f"Would {'update' if plan.game else 'load'} {slug}. Nothing was changed."
    if plan.game and plan.game.hold_edits:
        return f"Updated {slug}. Its edits are held back, so release them in the admin."
    return f"{'Updated' if plan.game else 'Loaded'} {slug}."
