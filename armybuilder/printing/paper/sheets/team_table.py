"""A team's rows go in; a table comes out with a numbered row for each player, and room to write."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from django.utils.translation import gettext, pgettext

from armybuilder.printing.paper.cards.blocks import spelled_out
from armybuilder.printing.paper.drawing.bands import Band, head_band
from armybuilder.printing.paper.drawing.marks import GREY, LEAST_PT, LINE_GREY, Look, Rect
from armybuilder.printing.paper.sheets.cells import dotted, in_one_line
from armybuilder.printing.paper.sheets.grids import Grid, grid_for, has_value
from armybuilder.printing.paper.sheets.plans import RosterRow
from armybuilder.printing.paper.text.spans import BOLD, REGULAR, Span, styled, width_of
from catalog.rules.force import Profile
from catalog.rules.numbers import grouped, show

_NUMBER_MM, _NAME_MM, _POSITION_MM, _LEAST_SKILLS_MM = 8.0, 30.0, 27.0, 36.0
_PT, _LEAST_HEIGHT = 9, 8.2
_SPARE_ROWS = 3  # for those who join later

_Player = tuple[str, str, str, RosterRow]  # its number, name and note, and its row


def _less_price(profile: Profile, priced: set[str]) -> Profile:
    return Profile(profile.name, tuple(stat for stat in profile.stats if stat.name not in priced))


def _price_columns(rows: Sequence[RosterRow]) -> set[str]:
    """Those that repeat the cost of most players, which has a column of its own."""
    costs = [(row.profiles[0], show(row.unit.cost)) for row in rows if row.profiles and row.unit.cost]
    same = [stat.name for line, cost in costs for stat in line.stats if stat.value.replace(",", "") == cost]
    return {name for name in same if 2 * same.count(name) > len(costs)}


def _players_in(number: int, nickname: str, note: str, row: RosterRow) -> Iterator[_Player]:
    """Those who are hired together are numbered as on their tokens, and the first has the price of them all."""
    if not row.players:
        yield str(number), nickname, note, row
    for place, name in enumerate(row.players, 1):
        own = replace(row, profiles=tuple(line for line in row.profiles if line.name == name), loadout="")
        if place > 1:
            own, note = replace(own, unit=replace(row.unit, cost=None), rule_names=()), ""
        if len(row.players) > 1:
            yield f"{number}.{place}", name, note, own
        else:
            yield str(number), nickname or name, note, own


def team_table(rows: Sequence[RosterRow], currency: str, look: Look) -> Iterator[Band]:
    if not rows:
        return
    priced = _price_columns(rows)
    models = sorted(((*model, row) for row in rows for model in row.models), key=lambda model: model[0])
    players = [player for model in models for player in _players_in(*model)]
    lines = {row: [_less_price(profile, priced) for profile in row.profiles] for *_, row in players}
    costs = [currency or gettext("Cost"), *(grouped(row.unit.cost) for row in rows if row.unit.cost is not None)]
    cost_width = min(30, max(10, *(width_of(styled(cost, _PT, BOLD)) + 2.5 for cost in costs)))
    left = _NUMBER_MM + _NAME_MM + _POSITION_MM
    room = look.room - left - cost_width
    grid = grid_for([line for own in lines.values() for line in own], room - _LEAST_SKILLS_MM, _PT, keeps_empty=True)
    widths = [_NUMBER_MM, _NAME_MM, _POSITION_MM, *grid.widths, room - grid.width, cost_width]
    edges = [sum(widths[:place]) for place in range(len(widths) + 1)]
    yield (head := _head(grid, edges, currency, look))
    for player in players:
        yield _ruled(_player(player, lines[player[3]], grid, edges, look), head, edges)
    for number in range(models[-1][0] + 1, models[-1][0] + 1 + _SPARE_ROWS):
        band = Band()
        band.write([styled(str(number), _PT, BOLD, GREY)], 0, 1, _NUMBER_MM, "center")
        yield _ruled(band, head, edges)
    yield Band(height=3)


def _head(grid: Grid, edges: Sequence[float], currency: str, look: Look) -> Band:
    labels = [("#", "center"), (gettext("Name"), "left"), (pgettext("of a player in a team", "Position"), "left")]
    labels += [(name, "center") for name in grid.names]
    labels += [(gettext("Skills"), "left"), (currency or gettext("Cost"), "right")]
    cells = [
        (styled(text, LEAST_PT, BOLD, look.deep), x + 0.5, end - x - 1, align)
        for (text, align), x, end in zip(labels, edges, edges[1:], strict=False)
    ]
    return head_band(cells, look)


def _player(player: _Player, lines: Sequence[Profile], grid: Grid, edges: Sequence[float], look: Look) -> Band:
    (number, nickname, note, row), band = player, Band()
    unit = row.unit
    band.write([styled(number, _PT, BOLD)], 0, 1, _NUMBER_MM, "center")
    band.write([styled(nickname, _PT, BOLD)], edges[1] + 1, 1, _NAME_MM - 2)
    band.write([styled(unit.name, 8.5, BOLD)], edges[2] + 1, 1, _POSITION_MM - 2)
    y = 1.0
    for line in lines:
        y = grid.draw(band, line, edges[3], y, _PT)
    band.write(_skills(row, lines, grid, note, look), edges[-3] + 1, 1.2, edges[-2] - edges[-3] - 2)
    if unit.cost is not None:
        band.write([styled(grouped(unit.cost), _PT)], edges[-2], 1, edges[-1] - edges[-2] - 1, "right")
    return band


def _skills(row: RosterRow, lines: Sequence[Profile], grid: Grid, note: str, look: Look) -> list[Span]:
    """Its first column of text, then what that leaves unsaid, and in grey any other columns."""
    pt, first = look.small_pt, grid.text_names[:1]
    texts = [in_one_line(stat) for line in lines for stat in grid.rest_of(line) if has_value(stat)]
    skills = [spelled_out(stat) for stat in texts if stat.name in first]
    further = [name for name in row.rule_names if name.partition(" (")[0] not in row.loadout]
    own = ", ".join(filter(None, [row.unit.house_mark, *row.corrections, *skills, *row.loadout.splitlines(), *further]))
    badges = [f"{badge.name} {spelled_out(badge)}" for badge in row.unit.badges]
    columns = [f"{stat.name}: {spelled_out(stat)}" for stat in texts if stat.name not in first]
    others = [*columns, *badges, *row.details, note]
    return [
        styled(f"{own}\n", pt),
        *dotted(([styled(text, LEAST_PT, REGULAR, GREY)] for text in others), LEAST_PT, GREY),
    ]


def _ruled(band: Band, head: Band, edges: Sequence[float]) -> Band:
    band.head, height = head, max(_LEAST_HEIGHT, band.height + 0.8)
    band.add(*(Rect(x - 0.07, 0, 0.15, height, LINE_GREY) for x in edges))
    band.rule_off(edges[-1], 0)
    return band
