"""Who is in an event. Each player is a participant in its competition, and has an entry once they have a list."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.utils.crypto import constant_time_compare, salted_hmac
from django.utils.translation import gettext

from armybuilder.accounts.models import fold
from armybuilder.battles import participants
from armybuilder.battles.locking import locked
from armybuilder.battles.models import Participant
from armybuilder.events.models import Entry, Event
from armybuilder.rosters.access import Keeper
from catalog.rules.errors import Conflict, InputError
from catalog.rules.sentences import in_turn


class NameTaken(InputError):
    pass


class AnotherName(InputError):
    """The keeper is in the event under a name that the submission did not say it replaces."""


@contextmanager
def entering(event: Event) -> Iterator[Event]:
    """A transaction, with the event as it is now. Until it ends, nobody else enters, leaves or is paired."""
    with transaction.atomic():
        if not (now := Event.objects.select_for_update(no_key=True).filter(pk=event.pk).first()):
            raise InputError(gettext("The organiser has just deleted this event. Your roster is in My rosters."))
        with locked(now.competition_id):
            yield now


def refuse_if_closed(event: Event) -> None:
    if not event.is_open:
        raise Conflict(in_turn(event.why_closed, gettext("Nothing was changed.")))


def player_of(event: Event, keeper: Keeper) -> Participant | None:
    return event.participants.kept_by(keeper).first()


def why_full(event: Event) -> str:
    """Those who have dropped out leave their places free."""
    if event.participants.playing().count() < event.most_players:
        return ""
    return gettext("This event is full: it takes at most %(most)s players.") % {"most": event.most_players}


def _is_taken(event: Event, name: str, own: Participant | None = None) -> bool:
    others = event.participants.exclude(pk=own.pk if own else 0)
    return fold(name) in map(fold, others.values_list("name", flat=True))


def admit(event: Event, *, keeper: Keeper, name: str, replaces: str | None = None) -> Participant:
    """The keeper's participant, new or renamed, while `entering`. Given `replaces`, only that name is changed."""
    own = player_of(event, keeper)
    # One who withdrew their list after playing comes back with the next.
    has_withdrawn = own and own.has_dropped and not event.entries.filter(participant=own).exists()
    returns = bool(own and has_withdrawn and not own.is_kept_out)
    if (returns or not own) and (full := why_full(event)):
        raise Conflict(full)
    if _is_taken(event, name, own):
        raise NameTaken(
            gettext(
                "Somebody has entered under that name already, so add a surname or an initial. If it was you, "
                "replace your list from that browser or account, or ask the organiser to remove it."
            )
        )
    if not own:
        return participants.add(event.competition, name=name, keeper=keeper)
    if replaces is not None and fold(own.name) not in (fold(name), fold(replaces)):
        raise AnotherName(gettext("Nothing was submitted, because that would replace an entry under another name."))
    own.name, own.has_dropped = name, own.has_dropped and not returns
    own.save(update_fields=["name", "has_dropped"])
    return own


def sign_up(event: Event, *, keeper: Keeper, name: str) -> Participant:
    """With no list. A keeper who is in already stays as they are."""
    with entering(event) as now:
        refuse_if_closed(now)
        return player_of(now, keeper) or admit(now, keeper=keeper, name=name)


def add_player(event: Event, *, name: str) -> Participant:
    """By the organiser, who may do so after the deadline, and who reports for them."""
    with entering(event) as now:
        if full := why_full(now):
            raise Conflict(full)
        _refuse_if_taken(now, name)
        return participants.add(now.competition, name=name)


def rename_player(event: Event, player: Participant, *, name: str) -> None:
    with entering(event) as now:
        _refuse_if_taken(now, name, player)
        now.participants.filter(pk=player.pk).exclude(name="").update(name=name)
        Entry.objects.filter(participant=player).update(player=name, folded_player=fold(name))


def _refuse_if_taken(event: Event, name: str, own: Participant | None = None) -> None:
    if _is_taken(event, name, own):
        raise NameTaken(gettext("There is a player of that name already, so add a surname or an initial."))


def remove_player(event: Event, player: Participant, *, by_organiser: bool) -> None:
    """Their list goes. If they have been paired they drop out, and their results stand."""
    with entering(event):
        Entry.objects.filter(participant=player).delete()
        participants.remove(player, by_organiser=by_organiser)


def secret_of(player: Participant) -> str:
    """Of the link that gives their place to whoever opens it. Using it changes it, so it works once."""
    return salted_hmac("a player's place", f"{player.public_id} {player.guest}", algorithm="sha256").hexdigest()[:24]


def is_claimed_by(player: Participant, secret: str) -> bool:
    """An account's place is never given away: its player signs in."""
    return bool(player.name) and not player.owner_id and constant_time_compare(secret, secret_of(player))


def claim(event: Event, player: Participant, *, keeper: Keeper, secret: str) -> None:
    with entering(event) as now:
        participants.hold_account(keeper)
        if own := player_of(now, keeper):
            raise Conflict(gettext("This browser is in the event already, as %(name)s.") % {"name": own})
        row = now.participants.filter(pk=player.pk)
        if not any(is_claimed_by(each, secret) for each in row):
            raise Conflict(gettext("That link has been used. Ask the organiser for a new one."))
        row.update(owner_id=keeper.owner_id, guest=keeper.guest)
        Entry.objects.filter(participant=player).update(owner_id=keeper.owner_id, guest=keeper.guest)
