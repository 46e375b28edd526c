"""A game's content goes in; a caution comes out for each name in its campaign settings that fits nothing."""

from collections.abc import Iterator

from django.utils.translation import gettext

from catalog.rules.names import split_list
from catalog.rules.presentation import NameTable, plain_name
from catalog.rules.rows import Content


def unknown_campaign_names(content: Content) -> Iterator[str]:
    """No error, since that would stop an author from renaming an option."""
    game = content["game"][0]
    options = [row["name"] for table in ("option", "optiongroup") for row in content[table]]
    for name in (*split_list(game["advances"]), *split_list(game["injuries"])):
        if not any(map(NameTable(((name, name),)), options)):
            message = gettext("The settings for campaigns name “%(name)s”, but no option or group has that name.")
            yield message % {"name": name}
    totals = [game["currency"], *(column["name"] for column in content["column"] if column["is_totalled"])]
    if game["rating"] and plain_name(game["rating"]) not in map(plain_name, totals):
        message = gettext("A campaign's rating is to sum “%(name)s”, but no totalled stat column has that name.")
        yield message % {"name": game["rating"]}
