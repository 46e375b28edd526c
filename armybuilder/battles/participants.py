"""Who is in a competition. One who has been in a battle is never deleted, so that others' records stand."""

from django.db import transaction
from django.utils.translation import gettext

from armybuilder.accounts.models import User
from armybuilder.battles.hosts import Host
from armybuilder.battles.locking import locked
from armybuilder.battles.models import Competition, Participant
from armybuilder.rosters.access import Keeper
from catalog.rules.errors import MAX_NAME_LENGTH, Conflict
from catalog.rules.numbers import with_thousands

# A host limits those who play. This bounds those who have come and gone too.
MAX_PARTICIPANTS = 1_000


def add(competition: Competition, *, name: str, keeper: Keeper | None = None) -> Participant:
    """With no keeper, the organiser reports for it."""
    keeper = keeper or Keeper()
    with locked(competition.pk):
        hold_account(keeper)
        if competition.participants.count() >= MAX_PARTICIPANTS:
            full = gettext("At most %(most)s can take part, counting those who have dropped out.")
            raise Conflict(full % {"most": with_thousands(MAX_PARTICIPANTS)})
        return competition.participants.create(
            name=name[:MAX_NAME_LENGTH], owner_id=keeper.owner_id, guest=keeper.guest
        )


def hold_account(keeper: Keeper) -> None:
    """Until the transaction ends, it cannot be deleted."""
    if keeper.owner_id and not User.objects.select_for_update(no_key=True).filter(pk=keeper.owner_id).exists():
        raise Conflict(gettext("Your account has just been deleted, so nothing was changed."))


def drop(participant: Participant, *, by_organiser: bool = False) -> None:
    """It is paired no more. Its battles stay, and so does one that it has yet to report."""
    with locked(participant.competition_id):
        row = Participant.objects.filter(pk=participant.pk)
        (row if by_organiser else row.playing()).update(has_dropped=True, is_kept_out=by_organiser)


def bring_back(host: Host, participant: Participant, *, by_organiser: bool = False) -> None:
    with locked(participant.competition_id):
        row = Participant.objects.filter(pk=participant.pk, has_dropped=True)
        if not (now := row.first()):
            return
        if not now.name:
            raise Conflict(gettext("That player has deleted their account, and cannot be brought back."))
        if now.is_kept_out and not by_organiser:
            raise Conflict(gettext("The organiser dropped you, so ask them to bring you back."))
        if reason := host.why_not_back(now):
            raise Conflict(reason)
        row.update(has_dropped=False, is_kept_out=False)


def remove(participant: Participant, *, by_organiser: bool = False) -> bool:
    """Whether it is gone. One who has been paired or has fought is dropped instead."""
    with locked(participant.competition_id):
        if participant.sides.exists():
            drop(participant, by_organiser=by_organiser)
            return False
        Participant.objects.filter(pk=participant.pk).delete()
        return True


def adopt(*, guest: str, owner_id: int) -> None:
    """Where a keeper has only one, and the account has its own, the guest keeps theirs."""
    taken = Participant.objects.filter(owner_id=owner_id, competition__one_per_keeper=True).values("competition")
    Participant.objects.kept_by(Keeper(guest=guest)).exclude(competition__in=taken).update(owner_id=owner_id, guest="")


@transaction.atomic
def forget(*, owner_id: int) -> None:
    """An account's participants lose their name and keeper, and drop out."""
    list(User.objects.select_for_update().filter(pk=owner_id).values("pk"))  # so that no new one comes between
    Participant.objects.filter(owner_id=owner_id).update(owner=None, name="", has_dropped=True)
