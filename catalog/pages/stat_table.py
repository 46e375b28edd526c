"""Profiles go in; tables come out, each row named in front, and none wider than a phone.

The style sheet puts a name above its figures where there is no room beside them. The `room-` class says how much
room that is, and the `cols-` class how many columns there are, since the content policy allows no style attribute.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby

from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import get_language

from catalog.pages.marked_text import joined
from catalog.pages.stat_grid import in_words, is_figure, text_line, what_it_was
from catalog.rules import presentation as use
from catalog.rules.force import Profile, Stat

# In pixels, at the usual size of type.
_PHONE, _NAME, _PADDING = 330, 100, 10
_LETTER, _HEAD_LETTER = 8.6, 5.6
_ROOMS = (320, 420, 540)
_MOST_COLUMNS = 14


@dataclass(frozen=True)
class Layout:
    """One table: the places of the stats in its cells and of those that stand under a row, and the room it needs."""

    figures: list[int]
    texts: list[int]
    room: int


def stat_tables(profiles: tuple[Profile, ...], title: str = "") -> SafeString:
    """Neighbours with the same columns share a table. `title` stands over the names."""
    return _stat_tables(profiles, title, get_language())


@lru_cache(maxsize=1024)
def _stat_tables(profiles: tuple[Profile, ...], title: str, language: str) -> SafeString:
    alike = groupby(profiles, key=lambda profile: [stat.name for stat in profile.stats])
    return joined(_tables(list(rows), title) for _, rows in alike)


def named(profile: Profile) -> str:
    remarks = [in_words(stat) for stat in profile.stats if stat.use == use.REMARK and _says_anything(stat)]
    return f"{profile.name} ({', '.join(remarks)})" if remarks else profile.name


def _says_anything(stat: Stat) -> bool:
    return bool(stat.value.strip("-–— ")) or stat.is_changed


def _tables(rows: Sequence[Profile], title: str) -> SafeString:
    return joined(_table(rows, title, layout) for layout in layouts(rows))


def layouts(rows: Sequence[Profile]) -> list[Layout]:
    """For profiles that all have the same columns."""
    columns = list(zip(*(row.stats for row in rows), strict=True))
    places = [place for place, stats in enumerate(columns) if any(stat.value for stat in stats)]
    figures = [place for place in places if all(map(is_figure, columns[place]))]
    texts = [place for place in places if place not in figures and columns[place][0].use != use.REMARK]
    widths = {place: _width(columns[place]) for place in figures}
    parts = _folded(figures, widths)
    return [
        Layout(part, texts if part is parts[-1] else [], _room(sum(widths[place] for place in part))) for part in parts
    ]


def _room(width: float) -> int:
    return next((room for room in _ROOMS if width + _NAME <= room), _ROOMS[-1])


def _width(column: Sequence[Stat]) -> float:
    """The least that breaks no word."""
    head = max(map(len, column[0].name.split()), default=0)
    value = max((len(word) for stat in column for word in f"{stat.value} {stat.usual}".split()), default=0)
    return max(head * _HEAD_LETTER, value * _LETTER) + _PADDING


def _folded(places: list[int], widths: dict[int, float]) -> list[list[int]]:
    """Columns that are too wide for one table are halved."""
    if len(places) <= 1 or (len(places) <= _MOST_COLUMNS and sum(widths[place] for place in places) <= _PHONE):
        return [places]
    middle = (len(places) + 1) // 2
    return [*_folded(places[:middle], widths), *_folded(places[middle:], widths)]


def _table(rows: Sequence[Profile], title: str, layout: Layout) -> SafeString:
    figures, texts = layout.figures, layout.texts
    heads = format_html_join("", "<th>{}</th>", ((rows[0].stats[place].name,) for place in figures))
    corner = format_html('<th class="who">{}</th>', title) if title else SafeString('<td class="who"></td>')
    return format_html(
        '<table class="figures cols-{} room-{}"><thead><tr>{}{}</tr></thead><tbody>{}</tbody></table>',
        len(figures),
        layout.room,
        corner,
        heads,
        joined(_row(row, figures, texts) for row in rows),
    )


def _cell(stat: Stat) -> SafeString:
    if stat.is_changed:
        # A no-break space, since a narrow column would part "was" from its figure.
        was = what_it_was(stat).replace(" ", "\xa0", 1)
        return format_html('<td class="changed">{} <small>{}</small></td>', stat.value, was)
    return format_html("<td>{}</td>", stat.value)


def _row(profile: Profile, figures: list[int], texts: list[int]) -> SafeString:
    cells = joined(_cell(profile.stats[place]) for place in figures)
    said = texts_under(profile, texts)
    under = format_html('<td class="stats">{}</td>', said) if said else ""
    return format_html('<tr><th class="who" scope="row">{}</th>{}{}</tr>', named(profile), cells, under)


def texts_under(profile: Profile, texts: list[int]) -> SafeString:
    said = [profile.stats[place] for place in texts if _says_anything(profile.stats[place])]
    said.sort(key=lambda stat: stat.use != use.KEYWORDS)
    return joined(map(text_line, said))
