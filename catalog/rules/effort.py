"""Lets the site watch the work that a player's own game causes, and stop it by raising an error of its own.

No limit on a game's size bounds that work, which also grows with the roster. So loops that may run long call `step`.
"""

from contextvars import ContextVar
from typing import Protocol


class Watcher(Protocol):
    def begin(self) -> None: ...
    def step(self) -> None: ...


watcher: ContextVar[Watcher | None] = ContextVar("watcher", default=None)


def begin() -> None:
    """A player's game or pack is about to be used."""
    if watching := watcher.get():
        watching.begin()


def step() -> None:
    if watching := watcher.get():
        watching.step()
