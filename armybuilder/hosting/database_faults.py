"""A database's error goes in; its cause comes out, in words for a player and for whoever runs the site."""

from dataclasses import dataclass

from django.db import DatabaseError, OperationalError
from django.utils.translation import gettext_noop


@dataclass(frozen=True)
class DatabaseFault:
    """`for_players` are its cause and what to do, which a page translates. The rest is for logs and commands."""

    state: str
    for_players: tuple[str, str]
    remedy: str


LOCKED = DatabaseFault(
    "locked",
    (
        gettext_noop("The database is locked."),
        gettext_noop("Other work is holding it. Nothing saved is lost: try again in a moment."),
    ),
    "Another program is writing to it. Wait for that to finish, or stop it, and try again.",
)
FULL = DatabaseFault(
    "full",
    (
        gettext_noop("The database is full."),
        gettext_noop("Nothing saved is lost. This cannot be done until the site's administrator makes room."),
    ),
    "Make room on its disk, and try again.",
)
READ_ONLY = DatabaseFault(
    "read-only",
    (
        gettext_noop("The database is read-only."),
        gettext_noop("Nothing saved is lost. This cannot be done until the site's administrator allows changes again."),
    ),
    "Give this user the right to write to it, and see that it is no read-only disk or replica.",
)
DAMAGED = DatabaseFault(
    "damaged",
    (
        gettext_noop("The database is damaged."),
        gettext_noop("This cannot be done until the site's administrator restores a backup."),
    ),
    "Move it aside and restore a backup.",
)
DISK_FAILING = DatabaseFault(
    "on a disk that is full or failing",
    (
        gettext_noop("The database is on a disk that is full or failing."),
        gettext_noop("This cannot be done until the site's administrator has seen to the disk."),
    ),
    "Check the disk's free space, its quota and its health, and try again.",
)
NOT_ANSWERING = DatabaseFault(
    "not answering",
    (gettext_noop("The database is not answering."), gettext_noop("Nothing saved is lost. Try again in a moment.")),
    "Check that it is where the settings say, that this user may open it, and that its server, if any, is running.",
)
# A row came to name one that another request had just deleted.
OVERTAKEN = DatabaseFault(
    "in the middle of another change",
    (
        gettext_noop("The database is in the middle of another change."),
        gettext_noop(
            "Something that this needed was added or deleted at the same moment. Reload the page and try again."
        ),
    ),
    "Two changes to the same rows met, and this one was rolled back. Try it again.",
)

# SQLite's result codes, then PostgreSQL's SQLSTATEs.
_BY_CODE = {
    LOCKED: ("SQLITE_BUSY", "SQLITE_LOCKED", "55P03", "40P01"),
    FULL: ("SQLITE_FULL", "53100"),
    READ_ONLY: ("SQLITE_READONLY", "25006"),
    DAMAGED: ("SQLITE_CORRUPT", "SQLITE_NOTADB", "XX001", "XX002"),
    DISK_FAILING: ("SQLITE_IOERR", "58030"),
    OVERTAKEN: ("SQLITE_CONSTRAINT_FOREIGNKEY", "23503"),
}


def fault_of(error: BaseException | None) -> DatabaseFault | None:
    """None where the database is well, and the mistake is in what was asked of it."""
    if not isinstance(error, DatabaseError):
        return None
    cause: BaseException | None = error
    while cause:
        code = getattr(cause, "sqlite_errorname", None) or getattr(cause, "sqlstate", None) or ""
        for fault, codes in _BY_CODE.items():
            if code.startswith(codes):
                return fault
        cause = cause.__cause__ or cause.__context__
    return NOT_ANSWERING if isinstance(error, OperationalError) else None
