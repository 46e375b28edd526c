"""A RosterSheet goes in; its bands come out: the verdict, each force's tables, the weapons and the glossary."""

from collections.abc import Iterator
from dataclasses import replace

import segno
from django.utils.translation import gettext

from armybuilder.printing.paper.drawing.bands import Band, heading_band, text_band
from armybuilder.printing.paper.drawing.marks import LEAST_PT, Look, Rect, Shape
from armybuilder.printing.paper.sheets.cells import dotted, entry
from armybuilder.printing.paper.sheets.glossary import glossary_band
from armybuilder.printing.paper.sheets.plans import RosterRow, RosterSheet
from armybuilder.printing.paper.sheets.roster_rows import unit_table, weapon_table
from armybuilder.printing.paper.sheets.roster_tables import TableSection, armoury_of, price_width, sections_of
from armybuilder.printing.paper.sheets.team_table import team_table
from armybuilder.printing.paper.text.spans import BOLD, INK, Span, styled
from catalog.rules.names import times
from catalog.rules.numbers import price
from catalog.rules.presentation import TEAM

_QR_MM = 24


def roster_bands(sheet: RosterSheet, look: Look) -> list[Band]:
    bands = [_opening(sheet, look)]
    if sheet.house_rules:
        bands.append(heading_band(gettext("House rules"), look))
        bands += (text_band(entry(each.name, each.text, look.small_pt, look), look) for each in sheet.house_rules)
        if sheet.style == TEAM or not sheet.force.forces:  # or else a force's own heading follows
            bands.append(heading_band(gettext("The roster"), look))
    if sheet.style == TEAM and not sheet.is_catalog:
        bands += team_table([row for row in sheet.rows if row.unit.is_unit], sheet.force.currency, look)
        sheet = replace(sheet, rows=tuple(row for row in sheet.rows if not row.unit.is_unit))
        sheet = replace(sheet, force=replace(sheet.force, forces=()))
    for section in sections_of(sheet, look.room):
        bands += _section(section, sheet, look)
    for table in armoury_of(sheet, look.room):
        bands += weapon_table(table, look)
    if sheet.glossary:
        pt = LEAST_PT if look.is_close else look.small_pt
        bands.append(heading_band(gettext("Glossary"), look))
        bands.append(glossary_band(sheet.glossary, pt, look))
    return bands


def _opening(sheet: RosterSheet, look: Look) -> Band:
    band, force = Band(), sheet.force
    room = look.room - (_QR_MM + 3) * bool(sheet.share_url)
    y = 0.0 if sheet.is_catalog else _verdict(band, sheet, room, look) + 2 * look.gap
    changed = gettext(
        "A stat in a frame (%(columns)s) already has its change, so use it as printed. "
        "Numbers in the text of a rule are the usual ones."
    )
    notes = (
        (force.mission, force.scenario_rule),
        (gettext("Changed stats"), changed % {"columns": ", ".join(sheet.changed)} if sheet.changed else ""),
        (gettext("Notes"), force.notes),
    )
    for name, text in notes:
        if text:
            y = band.write(entry(name, text, look.text_pt, look), 0, y, room) + 1.5 * look.gap
    if sheet.share_url:
        _qr_code(band, sheet.share_url, look.room - _QR_MM)
    band.height = max(band.height, y)
    return band


def _verdict(band: Band, sheet: RosterSheet, room: float, look: Look) -> float:
    force, pt = sheet.force, look.text_pt
    y = band.write([styled(str(force.verdict), 11, BOLD), styled(f"\xa0\xa0 {sheet.checking}", pt)], 2.5, 1.3, room - 5)
    for finding in force.findings:
        band.write([styled("•", pt)], 4, y + 0.2, 2)
        y = band.write([styled(str(finding.message), pt)], 6.5, y + 0.2, room - 9)
    if force.legal is False:
        band.marks.insert(0, Rect(0.4, 0.4, room - 0.8, y + 0.9, "", INK, 0.8))
    elif not look.ink_saver:
        band.marks.insert(0, Rect(0, 0, room, y + 1.3, look.pale))
    return y + 1.5


def _qr_code(band: Band, address: str, x: float) -> None:
    rows = [list(row) for row in segno.make_qr(address).matrix_iter(border=2)]
    dots = (f"M{across} {down}h1v1h-1z" for down, row in enumerate(rows) for across, dot in enumerate(row) if dot)
    band.add(Shape("".join(dots), "#000000", x=x, height=_QR_MM, scale=_QR_MM / len(rows)))
    band.label(styled(gettext("Scan for this list"), LEAST_PT), x, _QR_MM, _QR_MM, "center")


def _section(section: TableSection, sheet: RosterSheet, look: Look) -> Iterator[Band]:
    own = section.detachment
    if sheet.force.forces:
        pt, weight = (10, 0.2) if own and own.depth else (12, 0.6)
        name = own.name if own else gettext("The whole roster")
        yield heading_band(name, look, pt, beside=section.subtotal, weight=weight)
        if own and own.notes:
            yield text_band([styled(own.notes, look.text_pt)], look)
    if section.settings:
        yield text_band(dotted((_setting(row, look) for row in section.settings), look.small_pt), look)
    prices = price_width(sheet)
    for table in section.tables:
        yield from unit_table(table, sheet, prices, look)


def _setting(row: RosterRow, look: Look) -> list[Span]:
    chosen = "; ".join(row.loadout.splitlines()) or ", ".join(row.rule_names)
    costs = ", ".join(price(value, name) for name, value in row.unit.other_costs if value)
    chosen = f"{chosen} ({costs})" if chosen and costs else chosen or costs
    return entry(times(row.unit.count, row.unit.title), chosen, look.small_pt, look)
