"""Reading several tables as they stood at one moment, without the write lock."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import connection, transaction


@contextmanager
def snapshot() -> Iterator[None]:
    """One consistent view of every table, which holds up no writer. Write nothing inside it."""
    if connection.in_atomic_block:
        yield
        return
    connection.ensure_connection()
    usual_mode = getattr(connection, "transaction_mode", None)
    connection.transaction_mode = None  # type: ignore[attr-defined]
    try:
        with transaction.atomic():
            if connection.vendor == "postgresql":
                connection.cursor().execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
            yield
    finally:
        connection.transaction_mode = usual_mode  # type: ignore[attr-defined]
