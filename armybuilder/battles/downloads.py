"""Standings as CSV, and the plans of the PDFs of standings, pairings and result slips."""

import csv
from collections.abc import Sequence
from decimal import Decimal
from io import StringIO

from django.utils.translation import gettext, pgettext

from armybuilder.battles.cards import TableRow, tie_breaks_of
from armybuilder.battles.hosts import Host
from armybuilder.battles.models import Battle, Round, Side, State
from armybuilder.battles.rounds import latest_round
from armybuilder.printing.paper.job import Job, Options
from armybuilder.printing.tables import Slip, SlipSide, TableColumn, slips_job, table_job
from catalog.rules.names import alphabetical
from catalog.rules.numbers import as_json, grouped
from catalog.rules.translating import in_english
from catalog.spreadsheets.layout import guarded

# Programs read these, so they stay English.
_HEADINGS = ("Rank", "Player", "Details", "Points", "Played", "Won", "Drawn", "Lost", "Byes")
_MORE_HEADINGS = ("Score", "Difference", "Opponents' strength", "Dropped", "Provisional")


@in_english()
def standings_as_csv(rows: Sequence[TableRow]) -> bytes:
    """With the byte-order mark by which spreadsheet programs know UTF-8."""
    text = StringIO()
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow([*_HEADINGS, *_MORE_HEADINGS])
    for row in rows:
        each = row.standing
        who = [each.rank, guarded(str(each.participant)), guarded(row.remark)]
        record = [as_json(each.points), each.played, each.wins, each.draws, each.losses, each.byes]
        tie_breaks = map(as_json, (each.score, each.difference, each.strength))
        marks = ("yes" if is_so else "no" for is_so in (each.participant.has_dropped, each.is_provisional))
        writer.writerow([*who, *record, *tie_breaks, *marks])
    return text.getvalue().encode("utf-8-sig")


def _stage(of: Round | None) -> str:
    return gettext("Round %(number)s") % {"number": of.number} if of else ""


def standings_job(host: Host, rows: Sequence[TableRow], options: Options) -> Job:
    has_remarks = any(row.remark for row in rows)
    has_byes = any(row.standing.byes for row in rows)
    figures = [pgettext("how many", "Won"), pgettext("how many", "Drew"), pgettext("how many", "Lost")]
    figures += [gettext("Byes")] if has_byes else []
    figures += [str(each.label) for each in tie_breaks_of(host)]
    columns = [
        TableColumn(gettext("Rank"), is_number=True),
        TableColumn(gettext("Player"), is_bold=True),
        *([TableColumn(gettext("Details"))] if has_remarks else []),
        TableColumn(gettext("Points"), is_number=True, is_bold=True),
        *(TableColumn(name, is_number=True) for name in figures),
    ]
    is_provisional = any(row.standing.is_provisional for row in rows)
    return table_job(
        event=host.title,
        title=gettext("Standings"),
        stage=_stage(latest_round(host.competition)),
        columns=columns,
        rows=(_standing_cells(row, has_remarks, has_byes) for row in rows),
        note=gettext("* Includes a result that is not confirmed yet.") if is_provisional else "",
        options=options,
    )


def _standing_cells(row: TableRow, has_remarks: bool, has_byes: bool) -> list[str]:
    each, name = row.standing, str(row.standing.participant)
    if each.participant.has_dropped:
        name = gettext("%(name)s (dropped)") % {"name": name}
    figures: list[Decimal | int] = [each.points, each.wins, each.draws, each.losses, *([each.byes] if has_byes else [])]
    figures += [value for _, value in row.tie_breaks]
    who = [f"{name} *" if each.is_provisional else name, *([row.remark] if has_remarks else [])]
    return [str(each.rank), *who, *map(grouped, figures)]


def places_by_name(battles: Sequence[Battle]) -> list[tuple[Side, Battle, Side | None]]:
    """Each player with their battle and opponent, so that everybody finds their own name."""
    places = [
        (side, battle, next((other for other in battle.all_sides if other != side), None))
        for battle in battles
        if battle.state != State.VOID
        for side in battle.all_sides
    ]
    return sorted(places, key=lambda place: alphabetical(str(place[0])))


def pairings_job(host: Host, of: Round, battles: Sequence[Battle], options: Options) -> Job:
    columns = [
        TableColumn(gettext("Player"), is_bold=True),
        TableColumn(gettext("Table"), is_number=True, is_bold=True),
        TableColumn(gettext("Opponent")),
    ]
    rows = (
        [str(side), str(battle.table or ""), str(other or gettext("Bye"))]
        for side, battle, other in places_by_name(battles)
    )
    title = gettext("Pairings")
    return table_job(event=host.title, title=title, stage=_stage(of), columns=columns, rows=rows, options=options)


def with_a_slip(battles: Sequence[Battle]) -> list[Battle]:
    return [battle for battle in battles if not battle.is_bye and battle.state != State.VOID]


def result_slips_job(host: Host, of: Round, tables: Sequence[Battle], options: Options) -> Job:
    remarks = host.remarks([side.participant for each in tables for side in each.all_sides if side.participant])
    slips = []
    for battle in tables:
        sides = (SlipSide(str(side), remarks.get(side.participant_id or 0, "")) for side in battle.all_sides)
        slips.append(Slip(str(battle.table), tuple(sides)))
    return slips_job(event=host.title, stage=_stage(of), slips=slips, options=options)
