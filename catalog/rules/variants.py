"""Every way to equip an entry that its option groups and squad sizes allow, the default first."""

from collections.abc import Iterator, Sequence

from catalog.rules.choices import Selection, in_order
from catalog.rules.errors import MAX_MODELS
from catalog.rules.ruleset import Entry, Group


def variants(entry: Entry) -> Iterator[Selection]:
    """Lazy, and endless where a group has no most. Sizes vary only where they change the cost."""
    yield entry.usual()
    sizes: Sequence[int] = [entry.usual_size]
    if entry.cost_per_figure:
        sizes = range(entry.least_size, (entry.most_size or MAX_MODELS) + 1)
    for options in _from_groups(entry.groups):
        for size in sizes:
            variant = Selection(entry.key, 1, size, options=in_order(options))
            if variant != entry.usual():
                yield variant


def _from_groups(groups: Sequence[Group]) -> Iterator[tuple[Selection, ...]]:
    if not groups:
        yield ()
        return
    group = groups[0]
    most = MAX_MODELS if group.most is None else group.most
    for count in range(group.least, (most if group.options else 0) + 1):
        for picked in _picks(group, count, 0):
            for rest in _from_groups(groups[1:]):
                yield (*picked, *rest)


def _picks(group: Group, count: int, start: int) -> Iterator[tuple[Selection, ...]]:
    """Each way to take `count` things from the group's variants, skipping the first `start` of them."""
    if not count:
        yield ()
        return
    every = (variant for option in group.options for variant in variants(option))
    for position, variant in enumerate(every):
        if position < start:
            continue
        for copies in range(count, 0, -1):
            for rest in _picks(group, count - copies, position + 1):
                yield (Selection(variant.key, copies, options=variant.options), *rest)
