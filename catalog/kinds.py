"""All that differs between kinds of game, outside their engines. `registry.kind_of` gives a game's own."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, Protocol

from catalog.content.diff import Change
from catalog.lists.protocol import Exchange
from catalog.models import Game, Revision
from catalog.rules.campaign_terms import CampaignTerms
from catalog.rules.protocol import Rules

RevisionContent = dict[str, Any]


@dataclass(frozen=True)
class Restoring:
    """What putting older content back would change. Call `write` with the game locked, and then publish."""

    changes: list[Change]
    write: Callable[[], object]


class GameKind(Protocol):
    has_tables: bool  # whose rows the admin edits, exports, copies and puts back one at a time

    def rules(self, revision: Revision) -> Rules: ...
    def exchange(self, revision: Revision) -> Exchange: ...
    def campaign_terms(self, game: Game) -> CampaignTerms: ...
    def content(self, game: Game) -> RevisionContent:
        """The game as it is edited, which is what its next revision would hold."""

    def changes(self, old: RevisionContent | None, new: RevisionContent) -> list[Change]:
        """`old` is None before the first revision."""

    def plan_restore(self, game: Game, now: RevisionContent, old: RevisionContent) -> Restoring: ...
    def cautions(self, content: RevisionContent) -> Iterable[str]:
        """What is allowed in it, but is probably not meant."""
