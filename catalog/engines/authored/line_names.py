"""A roster's lines go in; what a finding calls each, so that a player can tell which is meant, comes out."""

from collections import defaultdict
from collections.abc import Iterable

from catalog.engines.authored import sentences as say
from catalog.engines.authored.tree import Node
from catalog.rules import sentences as shared
from catalog.rules.choices import Selection


class LineNames:
    """Lines of one name are told apart as the player sees them: by nickname, or else by size and options.

    Their order is not used, so a finding stays the same when lines are moved.
    """

    def __init__(self, lines: Iterable[Node]) -> None:
        self._loadouts: dict[str, set[Selection]] = defaultdict(set)
        for line in lines:
            self._loadouts[title_of(line)].add(line.selection.loadout)

    def of(self, line: Node) -> str:
        title = title_of(line)
        if len(self._loadouts[title]) < 2:
            return title
        return say.DETAILED(name=title, details=_details(line) or say.NO_OPTIONS())


def title_of(line: Node) -> str:
    nickname = line.selection.nickname
    return shared.NICKNAMED(name=line.entry.name, nickname=nickname) if nickname else line.entry.name


def _details(line: Node) -> tuple[str, ...]:
    size = line.selection.size
    has_size = line.entry.is_squad or size != line.entry.usual_size
    figures = [say.FIGURES(count=size)] if has_size else []
    return (*figures, *map(str, line.picks))
