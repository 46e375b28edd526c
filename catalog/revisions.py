"""Taking revisions of a game, and finding a game by name."""

from dataclasses import dataclass

from django.core.validators import slug_re
from django.db import transaction
from django.utils.translation import gettext

from catalog.content.schema import content_hash
from catalog.models import Game, Revision
from catalog.models.game import PLAYTESTS_ABOVE, SECRET_SLUG, GameQuerySet
from catalog.registry import kind_of, rules_of
from catalog.rules.errors import InputError
from catalog.rules.names import NameIndex, split_list
from catalog.rules.protocol import Rules


def lock(game: Game) -> Game:
    """The game as it is now. Until the transaction ends, nobody else edits it."""
    return Game.objects.select_for_update(no_key=True).get(pk=game.pk)


@transaction.atomic
def publish(game: Game, *, author: str = "", note: str = "") -> Revision | None:
    """Take a revision, if the tables differ from the current one."""
    now = lock(game)
    _keep_playtests_up(now)
    current = Revision.objects.filter(pk=now.current_id or 0).defer("content").first()
    content = kind_of(now).content(now)
    digest, rows = content_hash(content), Game.objects.filter(pk=game.pk)
    if current and current.content_hash == digest:
        Revision.objects.filter(pk=current.pk, is_draft=True).update(is_draft=now.draft)
        rows.update(held_authors="")
        return None
    if now.in_workshop and now.is_listed and current and current.content["game"][0]["title"] != now.title:
        rows.update(is_listed=False)  # an administrator listed it by its old title
    game.current = Revision.objects.create(
        game=game,
        number=current.number + 1 if current else 1,
        content=content,
        content_hash=digest,
        author=_with_author(now.held_authors, author),
        note=note[:500],
        is_draft=now.draft,
        data_set_id=now.data_set_id,
    )
    rows.update(current=game.current, held_authors="")
    return game.current


def _with_author(authors: str, author: str) -> str:
    return ", ".join(dict.fromkeys(filter(None, [*authors.split(", "), author])))[:150]


@transaction.atomic
def publish_unless_held(game: Game, *, author: str = "", note: str = "") -> Revision | None:
    now = lock(game)
    if not now.hold_edits:
        return publish(game, author=author, note=note)
    Game.objects.filter(pk=game.pk).update(held_authors=_with_author(now.held_authors, author))
    _keep_playtests_up(now)
    return None


def next_playtest(game: Game) -> Revision:
    """The game as it is edited: its newest play-test if that is so still, or else one that is not yet saved."""
    content = kind_of(game).content(game)
    digest, last = content_hash(content), game.playtests().defer("content").first()
    if last and last.content_hash == digest:
        return last
    number = (last.number if last else PLAYTESTS_ABOVE) + 1
    return Revision(
        game=game, number=number, content=content, content_hash=digest, is_draft=True, data_set_id=game.data_set_id
    )


def take_playtest(locked: Game) -> Revision:
    revision = next_playtest(locked)
    if revision.pk is None:
        revision.save()
    return revision


def _keep_playtests_up(locked: Game) -> None:
    if locked.hold_edits and locked.playtests().exists():
        take_playtest(locked)


def with_current(games: GameQuerySet) -> GameQuerySet:
    return games.filter(current__isnull=False).select_related("current").defer("current__content")


def current_revision(game: Game) -> Revision:
    assert game.current, "only games with a revision reach players"
    game.current.game = game  # which has the presentation, and is not to be fetched again
    return game.current


@dataclass(frozen=True)
class _Spellings:
    game: Game
    name: str
    other_names: tuple[str, ...]


def _linked(slug: str) -> GameQuerySet:
    return Game.objects.open_by_link().filter(slug=slug, extends="") if slug_re.match(slug) else Game.objects.none()


def find_game(name: str, games: GameQuerySet | None = None) -> Game:
    """Among the games that players can see, unless `games` says otherwise. By slug, or if it is listed by title."""
    among = list(with_current(Game.objects.public() | _linked(name)) if games is None else games)
    exact = next((game for game in among if game.slug == name), None)
    if exact:
        return exact
    if SECRET_SLUG.fullmatch(name[:100]):  # said alike whether it is there or not
        message = gettext(
            "There is no game called “%(name)s” that is open. Its author may have closed or withdrawn it."
        )
        raise InputError(message % {"name": name})
    # A player's listed game must not take the name of one of the site's own.
    findable = sorted((game for game in among if game.is_listed), key=lambda game: game.in_workshop)
    spellings = (_Spellings(game, game.slug, (game.title, *split_list(game.other_names))) for game in findable)
    return NameIndex(spellings).find(name, "game").game


def current_rules(game: Game) -> Rules:
    return rules_of(current_revision(game))
