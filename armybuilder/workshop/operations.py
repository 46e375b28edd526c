"""Every change to who has a workshop's game or pack, and to who may see it. Its content is the editing pages'."""

import secrets

from django.db import transaction
from django.utils.text import slugify
from django.utils.translation import gettext

from armybuilder.accounts.models import User
from catalog.models import Column, Game
from catalog.revisions import publish
from catalog.rules.errors import InputError
from catalog.text import clean_line

MOST_GAMES = 20
SECRET_LENGTH = 16
_SECRET_LETTERS = "abcdefghijkmnpqrstuvwxyz23456789"


def _secret_slug(title: str) -> str:
    secret = "".join(secrets.choice(_SECRET_LETTERS) for _ in range(SECRET_LENGTH))
    return f"{slugify(title)[:24].strip('-_') or 'game'}-{secret}"


def _refuse_if_full(owner: User) -> None:
    """Call it in a transaction. It locks the account, so that two requests cannot both take the last place."""
    User.objects.select_for_update(no_key=True).get(pk=owner.pk)
    if Game.objects.filter(owner=owner, withdrawn_at=None).count() >= MOST_GAMES:
        message = gettext("You have %(most)d games and packs, which is the most. Withdraw one to make room.")
        raise InputError(message % {"most": MOST_GAMES})


@transaction.atomic
def create_game(*, owner: User, title: str, extends: str = "") -> Game:
    """A private game, or with `extends` a pack, with its first revision. A game has a few stats to start from."""
    _refuse_if_full(owner)
    title = clean_line(title)
    game = Game.objects.create(
        slug=_secret_slug(title),
        title=title,
        currency="pts",
        extends=extends,
        in_workshop=True,
        owner=owner,
        draft=True,
        is_listed=False,
    )
    game.editors.add(owner)
    if not extends:
        _add_first_stats(game)
    publish(game, author=owner.get_username())
    return game


def _add_first_stats(game: Game) -> None:
    Column.objects.create(game=game, name=gettext("Move"), suffix='"')
    Column.objects.create(game=game, name=gettext("Attack"))
    Column.objects.create(game=game, name=gettext("Defence"))
    Column.objects.create(game=game, name=gettext("Wounds"), track_step=1)
    Column.objects.create(game=game, name=gettext("Range"), suffix='"', for_weapons=True)
    Column.objects.create(game=game, name=gettext("Damage"), for_weapons=True)
