"""What an editor tries out before players see it, and which games a list may be for."""

from dataclasses import dataclass
from typing import Any

from django.core.validators import slug_re
from django.db import transaction
from django.db.models import Q

from catalog.models import Game, Revision
from catalog.models.game import GameQuerySet
from catalog.revisions import current_revision, find_game, lock, take_playtest, with_current


def testable_by(user: Any) -> GameQuerySet:
    """Games, and no packs, which are tried on their games' rosters."""
    has_more = Q(hold_edits=True) | Q(draft=True, current__isnull=False)
    return Game.objects.editable_by(user).filter(has_more, extends="")


@transaction.atomic
def playtest_revision(game: Game) -> Revision:
    """The game as it is edited. A draft that holds nothing back is that already."""
    now = lock(game)
    return take_playtest(now) if now.hold_edits else current_revision(now)


@dataclass(frozen=True)
class GameScope:
    """Anybody's list may be for a public game, and an editor's may name a draft. A play-test reads all as `tested`.

    A list for the game of `pinned` is read by that revision, and not by the newest.
    """

    user: Any = None
    tested: Revision | None = None
    pinned: Revision | None = None

    def named(self, name: str) -> Revision:
        if self.tested:
            return self.tested
        if self.pinned and name == self.pinned.game.slug:
            return self.pinned
        game = self._find(name)
        if self.pinned and game.pk == self.pinned.game_id:
            return self.pinned
        return playtest_revision(game) if game.draft else current_revision(game)

    def _find(self, name: str) -> Game:
        """A player's game that is not listed answers only to its exact short name, and is never offered."""
        drafts = testable_by(self.user).filter(draft=True) if self.user else Game.objects.none()
        is_own = Q(pk__in=drafts.values("pk"))
        is_listed = Q(pk__in=Game.objects.public().values("pk"))
        is_linked = Q(pk__in=Game.objects.open_by_link().values("pk"), extends="")
        is_named = Q(slug=name) & (is_own | is_linked) if slug_re.match(name) else Q(pk=None)
        return find_game(name, with_current(Game.objects.filter(is_listed | is_named | is_own & Q(in_workshop=False))))

    def guesses(self) -> list[Revision]:
        """For a list that names no game."""
        return [self.tested] if self.tested else list(map(current_revision, with_current(Game.objects.public())))


PUBLIC = GameScope()
