"""A roster's lines go in; what a finding calls each, so that a player can tell which is meant, comes out."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property, lru_cache

from catalog.engines.authored import sentences as say
from catalog.engines.authored.tree import Node
from catalog.rules import sentences as shared


class LineNames:
    """Lines of one name are told apart as the player sees them: by nickname, or else by size and options.

    Their order is not used, so a finding stays the same when lines are moved.
    """

    def __init__(self, lines: Iterable[Node]) -> None:
        self._lines = lines

    @cached_property
    def _alike_in_name(self) -> set[str]:
        """The titles that stand for more than one loadout."""
        by_title: dict[str, list[Node]] = defaultdict(list)
        for line in self._lines:
            by_title[title_of(line)].append(line)
        shared_titles = {title: lines for title, lines in by_title.items() if len(lines) > 1}
        return {title for title, lines in shared_titles.items() if len({line.selection.loadout for line in lines}) > 1}

    def of(self, line: Node) -> str:
        title = title_of(line)
        if title not in self._alike_in_name:
            return title
        return say.DETAILED(name=title, details=_details(line) or say.NO_OPTIONS())


def title_of(line: Node) -> str:
    nickname = line.selection.nickname
    return _nicknamed(line.entry.name, nickname) if nickname else line.entry.name


@lru_cache(maxsize=2048)
def _nicknamed(name: str, nickname: str) -> str:
    """Every tap names every line again."""
    return shared.NICKNAMED(name=name, nickname=nickname)


def _details(line: Node) -> tuple[str, ...]:
    size = line.selection.size
    has_size = line.entry.is_squad or size != line.entry.usual_size
    figures = [say.FIGURES(count=size)] if has_size else []
    return (*figures, *map(str, line.picks))
