"""Which packs a player may use, and at which revision. A roster's stored `PackUse` is trusted, so ask here first."""

from typing import Any
from urllib.parse import urlsplit

from catalog.models import Game, Revision
from catalog.pack_revisions import revisions_in_use as revisions_in_use
from catalog.revisions import with_current
from catalog.rules.house_lines import PackUse

MOST_PACKS = 8  # on one roster
_LONGEST_LINK = 500


def is_author(user: Any, pack: Game) -> bool:
    """A guest may be given as None."""
    return user is not None and Game.objects.editable_by(user).filter(pk=pack.pk).exists()


def pack_named(slug: str, user: Any) -> Game | None:
    pack = with_current(Game.objects.exclude(extends="")).filter(slug=slug).first()
    return pack if pack and pack.is_visible_to(user) else None


def game_named(slug: str, user: Any) -> Game | None:
    """One that a pack may extend."""
    game = with_current(Game.objects.filter(extends="")).filter(slug=slug).first()
    return game if game and game.is_visible_to(user) else None


def slug_in(link: str) -> str:
    """The short name in a pasted address of a pack or a game, such as /packs/NAME/. A bare one will do too."""
    try:
        parts = urlsplit(link.strip()[:_LONGEST_LINK]).path.strip("/").split("/")
    except ValueError:
        return ""
    places = (place for place, part in enumerate(parts[:-1], 1) if part in ("packs", "games"))
    slug = parts[next(places, -1)]
    return slug if slug.isprintable() else ""


def is_on_trial(revision: Revision) -> bool:
    """Whether it has what only its authors have seen: held edits, or a private pack's."""
    return revision.is_playtest or (revision.is_draft and revision.game.draft)


def newest_for(user: Any, revision: Revision) -> Revision | None:
    """What a roster on that revision of a pack may move on to. An author's trial follows held edits."""
    pack = revision.game
    if revision.is_playtest and pack.hold_edits and is_author(user, pack):
        newest = pack.playtests()
    elif pack.current_id != revision.pk and pack.is_visible_to(user):
        newest = pack.revisions.filter(pk=pack.current_id or 0)
    else:
        return None
    found = newest.defer("content").first()
    return None if found == revision else found


def earlier_for(user: Any, use: PackUse) -> Revision | None:
    """What a roster may go back to."""
    kept = Revision.objects.filter(game__slug=use.slug, number=use.earlier, game__taken_down_at=None)
    found = kept.select_related("game").defer("content").first() if use.earlier else None
    return found if found and (not is_on_trial(found) or is_author(user, found.game)) else None
