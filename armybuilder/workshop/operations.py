"""Every change to who has a workshop's game or pack, and to who may see it. Its content is the editing pages'."""

import secrets
from datetime import timedelta
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.text import slugify
from django.utils.translation import gettext, pgettext

from armybuilder.accounts.models import User
from armybuilder.workshop.models import Invitation
from catalog.models import Column, Game, Revision
from catalog.models.game import SECRET_LENGTH, SECRET_LETTERS
from catalog.revisions import lock, publish
from catalog.rules.errors import InputError
from catalog.text import clean_line

MOST_GAMES = 20
MOST_AUTHORS = 10
WITHDRAWN_DAYS = 30


def _secret_slug(title: str) -> str:
    secret = "".join(secrets.choice(SECRET_LETTERS) for _ in range(SECRET_LENGTH))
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
    lately = timezone.now() - timedelta(days=WITHDRAWN_DAYS)
    if Game.objects.filter(owner=owner, withdrawn_at__gt=lately).count() > MOST_GAMES:
        message = gettext("You have withdrawn more than %(most)d in %(days)d days. Bring one back, and edit that.")
        raise InputError(message % {"most": MOST_GAMES, "days": WITHDRAWN_DAYS})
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
    Column.objects.create(game=game, name=pgettext("a stat", "Move"), suffix='"')
    Column.objects.create(game=game, name=gettext("Attack"))
    Column.objects.create(game=game, name=gettext("Defence"))
    Column.objects.create(game=game, name=gettext("Wounds"), track_step=1)
    Column.objects.create(game=game, name=gettext("Range"), suffix='"', for_weapons=True)
    Column.objects.create(game=game, name=gettext("Damage"), for_weapons=True)


@transaction.atomic
def set_open(game: Game, *, is_open: bool) -> None:
    """A game that goes private leaves the home page too. Rosters keep the revisions that they have."""
    now = lock(game)
    Game.objects.filter(pk=game.pk).update(draft=not is_open, is_listed=now.is_listed and is_open)
    if is_open:
        Revision.objects.filter(pk=now.current_id or 0).update(is_draft=False)


def renew_invitation(game: Game) -> None:
    Invitation.objects.update_or_create(game=game, defaults={"token": secrets.token_urlsafe(16)})


def revoke_invitation(game: Game) -> None:
    Invitation.objects.filter(game=game).delete()


@transaction.atomic
def join(invitation: Invitation, *, user: User) -> None:
    game = lock(invitation.game)
    if not Invitation.objects.filter(game=game, token=invitation.token).exists():
        raise InputError(gettext("This invitation has just been withdrawn."))
    if game.editors.exclude(pk=user.pk).count() >= MOST_AUTHORS:
        raise InputError(gettext("This has %(most)d authors already, which is the most.") % {"most": MOST_AUTHORS})
    game.editors.add(user)


def leave(game: Game, *, user: User) -> None:
    if user.pk == game.owner_id:
        raise InputError(gettext("An owner cannot leave. Withdraw it instead."))
    game.editors.remove(user)


@transaction.atomic
def remove_co_author(game: Game, *, user: User) -> None:
    """The invitation goes too, or they could come straight back."""
    leave(game, user=user)
    revoke_invitation(game)


@transaction.atomic
def withdraw(game: Game) -> None:
    """Its link stops working, and rosters that have it still open. `prune` deletes it once none does."""
    Game.objects.filter(pk=game.pk, withdrawn_at=None).update(withdrawn_at=timezone.now(), is_listed=False)
    revoke_invitation(game)


@transaction.atomic
def bring_back(game: Game) -> None:
    if game.withdrawn_at and game.owner:
        _refuse_if_full(game.owner)
        Game.objects.filter(pk=game.pk).update(withdrawn_at=None)


@transaction.atomic
def set_taken_down(game: Game, *, is_down: bool) -> None:
    """Nobody can then edit it or begin to use it, and only an administrator can undo that."""
    Game.objects.filter(pk=game.pk).update(taken_down_at=timezone.now() if is_down else None, is_listed=False)


def set_listed(game: Game, *, is_listed: bool) -> None:
    listable = Game.objects.filter(extends="", draft=False, withdrawn_at=None, taken_down_at=None)
    if not (listable if is_listed else Game.objects).filter(pk=game.pk).update(is_listed=is_listed):
        raise InputError(gettext("Only a game that is open to whoever has its link can be listed."))


@transaction.atomic
def forget_author(user: User) -> None:
    """Before an account is deleted. What it owns passes to the earliest co-author, or else is withdrawn."""
    places = Game.editors.through.objects.filter(game__in_workshop=True)
    places.filter(user=user).delete()
    for game in Game.objects.filter(owner=user).select_for_update(no_key=True):
        heirs = places.filter(game=game, user__is_active=True).order_by("pk").values_list("user", flat=True)
        heir = heirs.first()
        Game.objects.filter(pk=game.pk).update(owner=heir)
        revoke_invitation(game)
        if heir is None:
            withdraw(game)
    name = user.get_username()
    _strike_out(name, Revision.objects.filter(game__in_workshop=True), "author")
    _strike_out(name, Game.objects.filter(in_workshop=True), "held_authors")


def _strike_out(name: str, rows: QuerySet[Any], field: str) -> None:
    for names in set(rows.filter(**{f"{field}__contains": name}).values_list(field, flat=True)):
        others = ", ".join(each for each in names.split(", ") if each != name)
        rows.filter(**{field: names}).update(**{field: others})
