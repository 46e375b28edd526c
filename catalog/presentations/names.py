"""The names that a game's files hold, and which names in a presentation fit none of them."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass

from django.utils.translation import gettext as _

from catalog.presentations import form
from catalog.rules.presentation import TABLES, NameTable, Presentation, plain_name


@dataclass(frozen=True)
class GameNames:
    """`types` has each type of profile with its columns. `abilities` are the names of profiles and of rules."""

    types: dict[str, tuple[str, ...]]
    categories: tuple[str, ...]
    entries: tuple[str, ...]
    abilities: tuple[str, ...]
    currencies: tuple[str, ...] = ()

    def of(self, field: str) -> Collection[str]:
        """Those that a field of a presentation may name."""
        if field == "columns":
            pairs = [(kind, column) for kind, columns in self.types.items() for column in columns]
            return [*(f"{kind}: {column}" for kind, column in pairs), *(column for _, column in pairs)]
        if field in ("badges", "numbers"):
            return list(dict.fromkeys((*self.abilities, *self.categories)))
        if field == "campaign":
            return (*self.entries, *self.currencies)
        if field == "rating":
            return self.currencies
        if field == "aside":
            return (*self.entries, *self.categories)
        if field == "entries":
            return list(dict.fromkeys((*self.entries, *self.abilities)))
        return self.types if field == "profiles" else self.categories


def unfitting(presentation: Presentation, names: GameNames) -> Iterator[tuple[str, str]]:
    """Each field with a name in it that fits nothing, and so is passed over."""
    for field in (*TABLES, "leaders", "rating"):
        said = getattr(presentation, field)
        if not said or said in (form.EMPTY_LIST, form.NONE):
            continue
        known = {plain_name(name) for name in names.of(field)}
        given = [said] if field in form.SINGLES else dict(said) if field in TABLES else said
        yield from ((field, name) for name in given if not _fits(name, known))


def _fits(name: str, known: set[str]) -> bool:
    if "*" not in name:
        return plain_name(name) in known
    longest_part = max(plain_name(name).split("*"), key=len)
    return any(map(NameTable(((name, name),)), (each for each in known if longest_part in each)))


def passed_over(field: str, name: str) -> str:
    message = _("The presentation names “%(name)s” under %(field)s. The game has no such name, so it is passed over.")
    return message % {"field": field, "name": name}


def dropped(presentation: Presentation, before: GameNames, after: GameNames) -> list[str]:
    """A sentence for each name that fitted the older files, and fits nothing in the newer."""
    already = set(unfitting(presentation, before))
    message = _("The presentation names “%(name)s” under %(field)s. These files lack it, so it is passed over.")
    missing = (each for each in unfitting(presentation, after) if each not in already)
    return [message % {"field": field, "name": name} for field, name in missing]
