"""What deleting rows would do to their games, found by doing it and rolling back."""

from collections.abc import Iterator, Sequence

from django.db import transaction

from catalog.content.checks import problems_in
from catalog.content.diff import changes
from catalog.content.importer import describe
from catalog.content.sentences import Wording
from catalog.content.tables import read_content
from catalog.models import GameRow
from catalog.rules.compile import Content


@transaction.atomic
def consequences(rows: Sequence[GameRow]) -> tuple[list[str], list[str]]:
    """What would change, and what stands in the way."""
    before = {game: read_content(game) for game in {row.game for row in rows}}
    type(rows[0]).objects.filter(pk__in=[row.pk for row in rows]).delete()
    changed, obstacles = list[str](), list[str]()
    for game, old in before.items():
        new = read_content(game)
        changed += map(str, changes(old, new))
        obstacles += [*(describe(problem, new) for problem in problems_in(new)), *_spreading_effects(old, new)]
    transaction.set_rollback(True)
    return changed, obstacles


def _spreading_effects(old: Content, new: Content) -> Iterator[str]:
    wording = Wording(old)
    for effect in new["effect"]:
        was = wording.rows["effect"][effect["key"]]
        if (was["units"] or was["keywords"]) and not (effect["units"] or effect["keywords"]):
            yield f"This effect would spread to every unit, so delete it first: {wording.name('effect', effect['key'])}"
