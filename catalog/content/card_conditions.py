"""A game's content goes in; a caution comes out for each name in a card's condition that no roster could have."""

from collections.abc import Iterator

from django.utils.translation import gettext

from catalog.rules.names import fold, most_alike, split_list
from catalog.rules.reference_cards import ways_to_name
from catalog.rules.rows import Content

_NAMED_IN_A_ROSTER = ("faction", "unit", "option", "keyword", "scenario", "side")


def unknown_conditions(content: Content) -> Iterator[str]:
    """A pack's cards name things of another game, which its content does not hold."""
    if content["game"][0]["extends"]:
        return
    asked = {name: card["name"] for card in content["referencecard"] for name in split_list(card["only_with"])}
    names = {fold(row["name"]): row["name"] for table in _NAMED_IN_A_ROSTER for row in content[table] if asked}
    known = ways_to_name(names.values())
    for name, card in asked.items():
        if fold(name) in known:
            continue
        caution = gettext("%(card)s is only with “%(name)s”, but nothing in this game has that name.")
        hints = [
            gettext("Did you mean %(name)s?") % {"name": names[near]}
            for near in most_alike(fold(name), list(names), 75)
        ]
        yield " ".join([caution % {"card": card, "name": name}, *hints])
