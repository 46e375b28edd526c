"""A game before and after an import goes in; a warning comes out if the file takes back later edits.

A file need not say when it was made, so its age is told by its values: those that an earlier revision had.
"""

from collections.abc import Callable

from django.utils.translation import ngettext

from catalog.content.diff import changes
from catalog.content.schema import key_of
from catalog.models import Game
from catalog.rules.rows import Content, Row

_REVISIONS_SEARCHED = 30
_MOST_NAMED = 5


def warn_of_undoing(before: Content, after: Content, remark: Callable[[str], object]) -> None:
    game = Game.objects.filter(slug=after["game"][0]["slug"]).first()
    if game is None or before == after:
        return
    now, then = _by_address(before), _by_address(after)
    unexplained = {address for address in now.keys() | then.keys() if now.get(address) != then.get(address)}
    undone, since = set[tuple[str, str]](), 0
    for revision in game.history()[:_REVISIONS_SEARCHED].iterator(chunk_size=5):
        old = _by_address(revision.content)
        if found := {each for each in unexplained if _goes_back(old.get(each), now.get(each), then.get(each))}:
            undone, unexplained, since = undone | found, unexplained - found, revision.number
        if not unexplained:
            break
    named = [str(each) for each in changes(before, after) if (each.table, each.key) in undone] if undone else []
    if named:
        message = ngettext(
            "This file may be older than the game. It undoes an edit made since revision %(number)d: %(changes)s.",
            "This file may be older than the game. It undoes %(count)d edits made since revision %(number)d, "
            "such as: %(changes)s.",
            len(named),
        )
        shown = ". ".join(each.removesuffix(".") for each in named[:_MOST_NAMED])
        remark(message % {"count": len(named), "number": since, "changes": shown})


def _by_address(content: Content) -> dict[tuple[str, str], Row]:
    return {(table, key_of(row)): row for table, rows in content.items() for row in rows}


def _goes_back(old: Row | None, now: Row | None, new: Row | None) -> bool:
    """Whether the import returns a row, or any value of it, to what it was in `old`."""
    if old is None or new is None:
        return old is new
    if now is None:
        return old == new or ("name" in new and old["name"] == new["name"])
    was, has, gets = _values(old), _values(now), _values(new)
    return any(was.get(name) == gets.get(name) != has.get(name) for name in has.keys() | gets.keys())


def _values(row: Row) -> Row:
    stats = {f"stat:{key}": value for key, value in row.get("stats", {}).items()}
    return {name: value for name, value in row.items() if name != "stats"} | stats
