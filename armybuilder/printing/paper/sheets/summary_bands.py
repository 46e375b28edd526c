"""A SummarySheet goes in, with a size of type; its bands come out. Stats are at the left, and weapons beside them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from django.utils.translation import gettext

from armybuilder.printing.paper.drawing.bands import Band, head_band, line_height, text_band
from armybuilder.printing.paper.drawing.marks import GREY, LEAST_PT, LINE_GREY, Look, Rect
from armybuilder.printing.paper.sheets.cells import dotted, entry, figure, in_one_line
from armybuilder.printing.paper.sheets.glossary import glossary_band
from armybuilder.printing.paper.sheets.grids import Grid, grid_for, has_value
from armybuilder.printing.paper.sheets.plans import SummarySheet, SummaryUnit
from armybuilder.printing.paper.text.spans import BOLD, INK, REGULAR, Span, styled, width_of
from catalog.rules import presentation as use
from catalog.rules.force import Profile

_LEAST_NAME, _MOST_NAME, _LEAST_WEAPON, _MOST_WEAPON, _LEAST_KEYWORDS, _LEAST_ASIDE = 26, 56, 26, 50, 21, 50
_GUTTER, _EDGE = 2.5, 1.6
_MOST_SHARE = 1.45

_Group = Sequence[SummaryUnit]  # a unit after its leaders


@dataclass(frozen=True)
class _Table:
    """Where its columns start. With `weapons_x` at the margin, a unit's weapons stand beneath its stats."""

    look: Look
    pt: float
    name_x: float
    stats_x: float
    stats: Grid
    weapons_x: float
    figures_x: float
    weapons: Grid
    has_weapons: bool

    @property
    def is_stacked(self) -> bool:
        return self.weapons_x < self.stats_x

    @property
    def small_pt(self) -> float:
        return max(LEAST_PT, self.pt - 1)

    @property
    def keywords_x(self) -> float:
        return self.figures_x + self.weapons.width + 1


def summary_bands(sheet: SummarySheet, look: Look, pt: float) -> list[Band]:
    small, bands = max(LEAST_PT, pt - 1), []
    if sheet.settings:
        bands.append(text_band(dotted((entry(r.name, r.text, small, look) for r in sheet.settings), small), look))
    bands += (text_band(entry(each.name, each.text, small, look), look) for each in sheet.house_rules)
    for groups in _families(sheet.groups):
        table = _table_for([unit for group in groups for unit in group], look, pt)
        bands.append(head := _head(table, 2 * bool(bands) * look.gap))
        bands += (_group(group, table, head) for group in groups)
    if sheet.footnotes:
        bands.append(Band(height=2, stays_with_next=True))
        bands.append(glossary_band(sheet.footnotes, small, look))
    return bands


def _families(groups: Sequence[_Group]) -> list[list[_Group]]:
    """Units share a table where they share most of their columns, as foot soldiers and tanks may not."""
    families: list[tuple[set[str], list[_Group]]] = []
    for group in groups:
        own = {stat.name for line in group[-1].lines for stat in line.stats}
        alike = (each for each in families if 2 * len(own & each[0]) >= min(len(own), len(each[0])))
        if not (family := next(alike, None)):
            families.append(family := (set(), []))
        family[0].update(own)
        family[1].append(group)
    return [members for _, members in families]


def _lines_of(unit: SummaryUnit) -> list[Profile]:
    """The first bears the unit's name and its badges, and its stats too where it has but one stat line of its own."""
    own = unit.lines[:1] if unit.leads_with_stats else ()
    stats = tuple(stat for line in own for stat in line.stats)
    return [Profile(unit.name, (*stats, *unit.badges)), *unit.lines[len(own) :]]


def _table_for(units: Sequence[SummaryUnit], look: Look, pt: float) -> _Table:
    """A stat of a few words has a cell too, unless that pushes the weapons beneath."""
    roomy = _fitted(units, look, pt, takes_words=True)
    return _fitted(units, look, pt, takes_words=False) if roomy.is_stacked else roomy


def _fitted(units: Sequence[SummaryUnit], look: Look, pt: float, *, takes_words: bool) -> _Table:
    name_x, weapon_pt = _EDGE + (line_height(pt) + 0.8) * any(unit.icon for unit in units), _weapon_pt(pt)
    arms = [weapon for unit in units for weapon in unit.weapons]
    lines = [*(line for unit in units for line in unit.lines), *(line for unit in units for line in _lines_of(unit))]
    stats = grid_for(lines, look.room - name_x - _LEAST_NAME, pt, takes_words=takes_words)
    weapons = grid_for(arms, look.room - name_x - _MOST_WEAPON - 2 * _LEAST_KEYWORDS, weapon_pt)
    name_wants = _wanted([styled(unit.name, pt + 0.5, BOLD) for unit in units], _LEAST_NAME, _MOST_NAME)
    weapon_wants = _wanted([styled(weapon.name, weapon_pt) for weapon in arms], _LEAST_WEAPON, _MOST_WEAPON)
    keywords = _LEAST_KEYWORDS * bool(weapons.text_names)
    spare = look.room - name_x - _LEAST_NAME - stats.width - _GUTTER - _LEAST_WEAPON - weapons.width - keywords
    if not arms or spare < 0:
        stats = stats.widened((look.room - name_x - name_wants - stats.width) / 6)
        # Above weapons they keep to the right, so that neither is read under the other's labels.
        stats_x = min(look.room if arms else name_x + name_wants, look.room - stats.width)
        weapons_x = name_x + 2 if arms else stats_x + stats.width + _GUTTER
        return _Table(look, pt, name_x, stats_x, stats, weapons_x, weapons_x + weapon_wants, weapons, bool(arms))
    # Names and keywords share what is spare, by how much more they would like. Weapons' names count most.
    wishes = (name_wants - _LEAST_NAME) * 0.7, weapon_wants - _LEAST_WEAPON, keywords * 0.6
    share = min(_MOST_SHARE, spare / max(1, sum(wishes)))
    unused = spare - share * sum(wishes)
    wider, weapons = stats.widened(unused / 2), weapons.widened(unused / 6)
    stats_x = name_x + _LEAST_NAME + wishes[0] * share + unused / 4
    weapons_x = stats_x + wider.width + _GUTTER
    figures_x = weapons_x + _LEAST_WEAPON + wishes[1] * share
    return _Table(look, pt, name_x, stats_x, wider, weapons_x, figures_x, weapons, has_weapons=True)


def _weapon_pt(pt: float) -> float:
    return max(LEAST_PT, pt - 0.5)


def _wanted(names: Sequence[Span], least: float, most: float) -> float:
    return min(most, max([least, *(width_of(name) + 1.5 for name in names)]))


def _head(table: _Table, above: float) -> Band:
    look = table.look

    def title(text: str, x: float, end: float) -> tuple[Span, float, float, str]:
        return styled(text, 8, look.theme, look.deep), x, end - x, "left"

    left = [title(gettext("Unit"), table.name_x, table.stats_x), *table.stats.labels(table.stats_x, look.deep)]
    right = [title(gettext("Weapon"), table.weapons_x, table.figures_x)]
    right += table.weapons.labels(table.figures_x, look.deep)
    if not table.is_stacked:
        return head_band(left + right * table.has_weapons, look, above)
    head = head_band(left, look, above)
    head.add(*head_band(right, look, head.height).marks)
    return head


def _group(group: _Group, table: _Table, head: Band) -> Band:
    """A bar at the left binds a unit and its leaders."""
    band, look = Band(head=head), table.look
    for place, unit in enumerate(group):
        if place:
            band.add(Rect(table.name_x, band.height + look.gap, look.room - table.name_x, 0.1, look.pale))
        _unit(band, unit, table, band.height + look.gap + 0.15)
    if len(group) > 1:
        band.add(Rect(0, look.gap, 0.8, band.height - look.gap, look.deep))
    band.rule_off(look.room, look.gap, LINE_GREY, 0.2)
    return band


def _unit(band: Band, unit: SummaryUnit, table: _Table, top: float) -> None:
    look, pt, y = table.look, table.pt, top
    band.icon(unit.icon, _EDGE, top, line_height(pt), look.deep)
    for place, line in enumerate(_lines_of(unit)):
        x = table.name_x + 2 * bool(place)
        name = styled(line.name, pt) if place else styled(line.name, pt + 0.5, BOLD)
        room = table.stats_x - x + table.stats.width * (not line.stats)
        end = band.write([name], x, y, room, pitch=line_height(pt))
        y = max(end, table.stats.draw(band, line, table.stats_x, y, pt))
    about = _about(unit, table)
    if table.is_stacked:
        if not look.ink_saver:
            band.marks.insert(0, Rect(1, top - 0.3, look.room - 1, y - top + 0.3, look.pale))
        _weapons(band, unit, table, band.write(about, table.name_x, y + 0.2, look.room - table.name_x))
    elif table.has_weapons:
        band.write(about, table.name_x, y, table.weapons_x - table.name_x - _GUTTER)
        _weapons(band, unit, table, top)
    elif (aside := look.room - table.weapons_x) >= _LEAST_ASIDE:
        band.write(about, table.weapons_x, top + 0.2, aside)
    else:
        band.write(about, table.name_x, y, look.room - table.name_x)


def _about(unit: SummaryUnit, table: _Table) -> list[Span]:
    pt = table.small_pt
    parts = [[styled(unit.facts, pt, BOLD, table.look.deep)]]
    for place, line in enumerate(_lines_of(unit)):
        if texts := list(_texts(line, table.stats, pt)):
            parts.append([styled(f"{line.name}: " * bool(place), pt, BOLD), *dotted(texts, pt)])
    parts.append([styled(", ".join(unit.rule_names), pt)])
    parts += ([styled(detail, pt, REGULAR, GREY)] for detail in unit.details)
    return dotted(parts, pt, GREY)


def _texts(profile: Profile, grid: Grid, pt: float) -> Iterator[list[Span]]:
    """What has no cell. Keywords need no label."""
    for stat in filter(has_value, grid.rest_of(profile)):
        is_plain = stat.use == use.KEYWORDS
        yield [styled("" if is_plain else f"{stat.name}: ", pt, REGULAR, GREY), *figure(in_one_line(stat), pt, REGULAR)]


def _weapons(band: Band, unit: SummaryUnit, table: _Table, y: float) -> float:
    pt, small, room = _weapon_pt(table.pt), table.small_pt, table.look.room
    for weapon in unit.weapons:
        name_end = band.write([styled(weapon.name, pt)], table.weapons_x, y, table.figures_x - table.weapons_x - 0.5)
        cells_end = table.weapons.draw(band, weapon, table.figures_x, y, pt, REGULAR)
        words = dotted(_texts(weapon, table.weapons, small), small, INK)
        lower = (line_height(pt) - line_height(small)) * 0.75  # onto the same baseline
        words_end = band.write(words, table.keywords_x, y + lower, room - table.keywords_x)
        y = max(name_end, cells_end, words_end) + table.look.gap * 0.4
    return y
