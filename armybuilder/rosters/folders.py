"""Everything that changes a player's folders, or what is in them. A folder only groups: no roster goes with it."""

from collections.abc import Iterable

from django.db import IntegrityError, transaction
from django.utils.translation import gettext

from armybuilder.rosters.access import Keeper
from armybuilder.rosters.models import LONGEST_FOLDER_NAME, Folder
from catalog.rules.errors import Conflict, InputError
from catalog.text import clean_line

MOST_FOLDERS = 100


def _checked(typed: str) -> str:
    name = clean_line(typed)
    if not name:
        raise InputError(gettext("A folder needs a name."))
    if len(name) > LONGEST_FOLDER_NAME:
        refusal = gettext("A folder’s name has at most %(most)s characters.")
        raise InputError(refusal % {"most": LONGEST_FOLDER_NAME})
    return name


def gone() -> Conflict:
    return Conflict(gettext("That folder has been removed, perhaps on another device. No roster went with it."))


def make_folder(*, keeper: Keeper, name: str) -> Folder:
    """Gives the folder of that name if there is one, so that two devices make one between them."""
    name = _checked(name)
    if keeper.folders().exclude(folded_name=name.casefold()).count() >= MOST_FOLDERS:
        raise InputError(gettext("You can have at most %(most)s folders. Remove one first.") % {"most": MOST_FOLDERS})
    return Folder.objects.get_or_create(**vars(keeper), folded_name=name.casefold(), defaults={"name": name})[0]


def rename_folder(folder: Folder, *, name: str) -> None:
    name = _checked(name)
    try:
        with transaction.atomic():
            is_there = Folder.objects.filter(pk=folder.pk).update(name=name, folded_name=name.casefold())
    except IntegrityError as error:
        raise Conflict(gettext("You have a folder called “%(name)s” already.") % {"name": name}) from error
    if not is_there:
        raise gone()


def lock_folder(folder_id: int | None) -> bool:
    """Nobody can remove it until the transaction ends. False if it has gone already."""
    return bool(folder_id and Folder.objects.select_for_update().filter(pk=folder_id).values("pk"))


@transaction.atomic
def remove_folder(folder: Folder) -> None:
    if lock_folder(folder.pk):
        Folder.objects.filter(pk=folder.pk).delete()


@transaction.atomic
def move_rosters(*, keeper: Keeper, roster_ids: Iterable[str], into: Folder | None) -> int:
    """Moving is no edit, so it changes neither a roster's version nor its date."""
    if into and not lock_folder(into.pk):
        raise gone()
    return keeper.rosters().filter(public_id__in=list(roster_ids)).update(folder=into)


@transaction.atomic
def adopt_guest_folders(*, guest: str, owner_id: int) -> None:
    """Where the account has a folder of the same name, the two become one."""
    for folder in Keeper(guest=guest).folders().select_for_update():
        if twin := Keeper(owner_id).folders().filter(folded_name=folder.folded_name).first():
            folder.rosters.update(folder=twin)
            folder.delete()
        else:
            Folder.objects.filter(pk=folder.pk).update(owner_id=owner_id, guest="")
