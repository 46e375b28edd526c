"""One unit of another builder's roster, where its keeper attaches it or corrects its counts."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext

from armybuilder.rosters import imported_lines, operations
from armybuilder.rosters import sentences as say
from armybuilder.rosters.access import army_of, own_roster
from armybuilder.rosters.corrections import CountForm, counts_to_save
from armybuilder.rosters.imported_lines import Lines
from armybuilder.rosters.models import Roster
from armybuilder.rosters.views.attaching import joining_context
from catalog.rosterfile.forces import labels_of
from catalog.rules.choices import Selection
from catalog.rules.errors import Conflict, InputError
from catalog.rules.force import Force
from catalog.rules.line_changes import MOST
from catalog.rules.protocol import OpenUnit


def imported_line(request: HttpRequest, roster_id: str, line: int) -> HttpResponse:
    roster = own_roster(request, roster_id)
    if roster.revision_id:  # one of ours, whose lines are in its builder
        return redirect(f"{roster.get_absolute_url()}?tab=list&open={line}")
    force = army_of(roster).force
    unit = imported_lines.unit_at(force, line)
    if unit is None:
        raise Http404
    tapped = request.POST.get("do", "")
    form = CountForm(request.POST if request.method == "POST" and not tapped else None, unit, force, line)
    if not tapped and not form.is_valid():
        return _page(request, roster, force, line, form)
    try:
        operations.set_imported_lines(roster, edit=lambda now, lines: [_edited(now, lines, line, tapped, form)])
        messages.success(request, gettext("Saved."))
    except InputError as error:
        messages.error(request, str(error))
    return redirect("rosters:imported-line", roster_id, line)


def _edited(force: Force, lines: Lines, line: int, tapped: str, form: CountForm) -> Selection:
    match tapped.split():
        case ["join", _, host] if host.isdecimal() and len(host) < 10:
            return imported_lines.joined(force, lines, line, int(host))
        case ["uncorrect", _]:
            return imported_lines.corrected(force, lines, line, dict.fromkeys(MOST, 0))
        case [] if form.is_bound:
            counts, problems = counts_to_save(form.changes(), force.units[line - 1], force)
            if problems:
                raise Conflict(*problems)
            return imported_lines.corrected(force, lines, line, counts)
    raise InputError(say.NOT_OURS())


def _page(request: HttpRequest, roster: Roster, force: Force, line: int, form: CountForm) -> HttpResponse:
    lines = imported_lines.lines_set_on(roster)
    chosen, hosts = lines.get(line, Selection("")), imported_lines.hosts_at(force, lines, line)
    opened = OpenUnit((), can_join=hosts.named, can_also_join=hosts.others, joins=chosen.joins, joins_by_hand=True)
    labels = dict(enumerate(labels_of(force.units), 1))
    context = {
        "roster": roster,
        "force": force,
        "tints": [force.faction],
        "unit": form.unit,
        "number": line,
        "label": labels[line],
        "joining": joining_context(opened, labels),
        "counts": form,
        "is_corrected": bool(chosen.changes) or any(form.values.values()),
    }
    return render(request, "rosters/imported_line.html", context, status=400 if form.errors else 200)
