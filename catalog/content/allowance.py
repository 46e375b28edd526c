"""How large a workshop's game may be. Its content goes in, and an error comes out for each limit that it passes.

Anybody can write such a game, and the site checks, prices and prints it for them. So these limits bound that work.
They are asked before the content is checked, and take no link in it on trust.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator

from django.db.models import Sum
from django.db.models.functions import Length
from django.utils.translation import gettext

from catalog.content.copying import PARTS
from catalog.content.schema import ROW_TABLES, label_of, pictures_in, target_of
from catalog.models import Game, Picture
from catalog.models.stored import fields_of
from catalog.rules.errors import MAX_CARDS, InputError
from catalog.rules.numbers import grouped
from catalog.rules.rows import Content, Row

MOST_ROWS = 5_000
# Pricing a roster or checking a game goes through each of these for every unit, or for every other.
MOST_OF_TABLE = {
    "column": 40,
    "faction": 40,
    "keyword": 300,
    "limit": 100,
    "effect": 100,
    "condition": 200,
    "scenario": 40,
    "token": 100,
    "section": 200,
    "referencecard": MAX_CARDS,  # so that its whole deck prints
}
MOST_ON_A_PAGE = {"option": 100, "mapfeature": 40, "trackmark": 20}
USUALLY_ON_A_PAGE = 10
MOST_CHARACTERS = 1_000_000
MOST_LINKS, MOST_LINKS_OF_A_FIELD = 20_000, 50
# These count an option again for each way in which a unit reaches it.
MOST_NESTING, MOST_OPTIONS_OF_A_UNIT, MOST_OPTIONS_OF_ALL_UNITS = 4, 200, 20_000
MOST_DEFAULTS_OF_A_UNIT = 30
MOST_CHARACTERS_OF_A_UNIT = 60_000
MOST_IN_SET_FORCES = 1_000
MOST_PICTURES, MOST_PICTURE_BYTES = 60, 6 * 2**20


def refuse_excess(game: Game | None, content: Content, new_picture_bytes: int = 0) -> None:
    """The site's own games have no such limits."""
    if not (game and game.in_workshop):
        return
    row = content["game"][0]
    if (row["slug"], row["extends"]) != (game.slug, game.extends):
        raise InputError(gettext("A game in the workshop keeps its short name, and a pack the game that it extends."))
    # Each of these is cheap only once those before it hold.
    for problems in (_totals(game, content), _rows(content), _units(content), _pictures(content, new_picture_bytes)):
        if problem := next(problems, None):
            raise InputError(problem)


def refuse_many_rows(count: int) -> None:
    if count > MOST_ROWS:
        raise InputError(_too_many(gettext("rows"), MOST_ROWS, count))


def _too_many(what: str, most: int, count: int) -> str:
    message = gettext("A game or pack in the workshop holds at most %(most)s %(what)s, and this would have %(count)s.")
    return message % {"most": grouped(most), "what": what, "count": grouped(count)}


def _too_many_in(name: str, what: str, most: int) -> str:
    message = gettext("In the workshop, %(name)s can have at most %(most)s %(what)s.")
    return message % {"name": name, "most": grouped(most), "what": what}


def _plural(table: str) -> str:
    return str(ROW_TABLES[table]._meta.verbose_name_plural)


def _characters(row: Row) -> int:
    return sum(len(value) for value in (*row.values(), *row.get("stats", {}).values()) if isinstance(value, str))


def _links(content: Content) -> Iterator[tuple[Row, str, int]]:
    """Each row, with a table that it has ticks in, and how many."""
    for table in ROW_TABLES:
        for name, field in fields_of(table).items():
            if field.many_to_many:
                target = target_of(field)
                yield from ((row, target, len(row[name])) for row in content[table])


def _selections(selections: list[Row]) -> int:
    return sum(1 + _selections(each.get("options", [])) for each in selections)


def _most_of(table: str, game: Game, count: int) -> int:
    """A pack starts with its game's columns and factions, however many those are."""
    most = MOST_OF_TABLE[table]
    return max(most, len(game.current.content[table])) if count > most and game.current else most


def _totals(game: Game, content: Content) -> Iterator[str]:
    rows = [row for table in ROW_TABLES for row in content[table]]
    refuse_many_rows(len(rows))
    counts = {table: len(content[table]) for table in MOST_OF_TABLE}
    figures = [(_plural(table), _most_of(table, game, count), count) for table, count in counts.items()]
    links = sum(count for _, _, count in _links(content)) + sum(len(row.get("stats", ())) // 4 for row in rows)
    in_set_forces = sum(_selections(row.get("set_force", [])) for row in rows)
    figures += [
        (gettext("characters of text"), MOST_CHARACTERS, sum(map(_characters, (*content["game"], *rows)))),
        (gettext("links between rows, counting four stats as one"), MOST_LINKS, links),
        (gettext("units and options in set forces"), MOST_IN_SET_FORCES, in_set_forces),
    ]
    yield from (_too_many(what, most, count) for what, most, count in figures if count > most)


def _rows(content: Content) -> Iterator[str]:
    for row, target, count in _links(content):
        if count > MOST_LINKS_OF_A_FIELD:
            yield _too_many_in(label_of(row), _plural(target), MOST_LINKS_OF_A_FIELD)
    for table, parts in PARTS.items():
        for part, link in parts.items():
            counts, most = Counter(row[link] for row in content[part]), MOST_ON_A_PAGE.get(part, USUALLY_ON_A_PAGE)
            crowded = (row for row in content[table] if counts[row["key"]] > most)
            yield from (_too_many_in(label_of(row), _plural(part), most) for row in crowded)


class _Unfolding:
    """What each group comes to with all that is below it."""

    def __init__(self, content: Content) -> None:
        self.options: dict[str, list[Row]] = defaultdict(list)
        for option in content["option"]:
            self.options[option["group"]].append(option)
        self.texts = {
            (table, row["key"]): _characters(row) for table in ("equipment", "ability") for row in content[table]
        }
        self.known: dict[tuple[str, int], Counter[str]] = {}

    def of(self, row: Row, depth: int = 0) -> Counter[str]:
        """A unit or an option. Going too deep is counted, and so ends a group that leads back to itself."""
        carried = [("equipment", key) for key in row["equipment"]] + [("ability", key) for key in row["abilities"]]
        total = Counter(characters=_characters(row) + sum(self.texts.get(each, 0) for each in carried))
        for group in row["groups"]:
            total += self._of_group(group, depth + 1) if depth < MOST_NESTING else Counter(too_deep=1)
        total["defaults"] += len(row.get("starts_with", ()))
        return total

    def _of_group(self, key: str, depth: int) -> Counter[str]:
        if (key, depth) not in self.known:
            total = Counter[str]()
            for option in self.options[key]:
                below = self.of(option, depth)
                below["defaults"] = 1 + below["defaults"] if option["default_count"] else 0
                total += below + Counter(options=1)
            self.known[key, depth] = total
        return self.known[key, depth]


def _units(content: Content) -> Iterator[str]:
    unfolding = _Unfolding(content)
    whole_roster = [group["key"] for group in content["optiongroup"] if group["whole_roster"]]
    roster = {"name": gettext("a roster"), "groups": whole_roster, "equipment": [], "abilities": []}
    yield from _holders([*content["unit"], roster], unfolding, gettext("options, counting each once for every unit"))
    # An option that no unit reaches is still checked.
    yield from _holders(content["option"], unfolding, gettext("options inside other options"))


def _holders(rows: list[Row], unfolding: _Unfolding, counted: str) -> Iterator[str]:
    options = 0
    for row in rows:
        total = unfolding.of(row)
        options += total["options"]
        if total["too_deep"]:
            yield _too_many_in(row["name"], gettext("levels of options, none inside itself"), MOST_NESTING)
        if total["options"] > MOST_OPTIONS_OF_A_UNIT:
            yield _too_many_in(row["name"], gettext("options, counting those inside others"), MOST_OPTIONS_OF_A_UNIT)
        if total["defaults"] > MOST_DEFAULTS_OF_A_UNIT:
            yield _too_many_in(row["name"], gettext("options that it starts with"), MOST_DEFAULTS_OF_A_UNIT)
        if total["characters"] > MOST_CHARACTERS_OF_A_UNIT:
            what = gettext("characters of text, with its equipment, abilities and options")
            yield _too_many_in(row["name"], what, MOST_CHARACTERS_OF_A_UNIT)
    if options > MOST_OPTIONS_OF_ALL_UNITS:
        yield _too_many(counted, MOST_OPTIONS_OF_ALL_UNITS, options)


def _pictures(content: Content, new_bytes: int) -> Iterator[str]:
    names = pictures_in(content)
    if len(names) > MOST_PICTURES:
        yield _too_many(gettext("pictures"), MOST_PICTURES, len(names))
    stored = Picture.objects.filter(hash__in=names).aggregate(size=Sum(Length("data")))["size"] or 0
    if stored + new_bytes > MOST_PICTURE_BYTES:
        yield _too_many(gettext("kB of pictures"), MOST_PICTURE_BYTES >> 10, -(-(stored + new_bytes) // 1024))
