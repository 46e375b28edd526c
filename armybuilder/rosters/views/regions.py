"""The parts of the builder's page that change with an edit, as HTML by element id.

Whatever keeps HTML takes the `language`, only so that it is part of the key.
"""

import hashlib
import zlib
from collections.abc import Collection, Hashable
from dataclasses import dataclass, field, replace
from decimal import Decimal
from functools import lru_cache
from typing import Any, NamedTuple

from django.http import HttpRequest
from django.template.loader import render_to_string
from django.utils.crypto import salted_hmac
from django.utils.translation import get_language

from armybuilder.exchange.lists import ArmyList
from armybuilder.rosters.corrections import CountForm
from armybuilder.rosters.edit_conflicts import Clash, clashes_in
from armybuilder.rosters.forms import DetailsForm, LineForm
from armybuilder.rosters.models import Roster
from armybuilder.rosters.packs import packs_on
from armybuilder.rosters.updates import Update
from armybuilder.rosters.views.attaching import joining_context
from armybuilder.rosters.views.catalog_regions import whole_number
from catalog.house.keys import OWN_UNIT
from catalog.rosterfile.forces import labels_of
from catalog.rules.force import Finding, Force, ForceUnit
from catalog.rules.protocol import ForceSection, Heading, Line
from catalog.rules.shown_options import OptionGroup

_Leaders = tuple[tuple[ForceUnit, int], ...]  # each with its line, which units do not compare by


def _leaders_of(unit: ForceUnit, force: Force) -> _Leaders:
    return tuple((each, each.line) for each in force.leaders_of(unit)) if unit.leader else ()


def _compact(template: str, context: dict[str, Any]) -> str:
    return " ".join(render_to_string(template, context).split())


class _Drawn(NamedTuple):
    """A closed line, or the questions. A page that has it names it by its `digest`, and is not sent it again."""

    html: str
    digest: str

    def unless_in(self, on_the_page: Collection[str]) -> str:
        return f"<!--{self.digest}-->" if self.digest in on_the_page else self.html


def _with_digest(html: str) -> _Drawn:
    """`html` is one element."""
    digest = hashlib.blake2b(html.encode(), digest_size=6).hexdigest()
    return _Drawn(html.replace(">", f' data-drawn="{digest}">', 1), digest)


def _on_the_page(request: HttpRequest) -> set[str]:
    return set(request.headers.get("X-Drawn", "").split())


@dataclass(frozen=True)
class _Closed:
    """All that a closed line is drawn from. Its unit is slow to hash, and quick to compare."""

    line: Line = field(hash=False)
    leaders: _Leaders = field(hash=False)
    marks: Hashable  # what tells most units apart, and all that is shown of one but that units do not compare by
    currency: str
    is_flagged: bool


@lru_cache(maxsize=4096)
def _closed_line(closed: _Closed, language: str) -> _Drawn:
    """Templates are most of an edit's time, and most lines are as they were."""
    context = {**vars(closed), "unit": closed.line.unit}
    return _with_digest(_compact("rosters/line.html", context))


def _open_line(request: HttpRequest, roster: Roster, army: ArmyList, line: Line, is_flagged: bool) -> str:
    look, number = army.own_look(), line.unit.line
    opened = look.open_unit(number)
    chosen = next(each for each in army.choices.selections if each.line == number)
    force = army.force
    labels = {unit.line: label for unit, label in zip(force.units, labels_of(force.units), strict=True)}
    can_correct = force.has_datasheets and line.unit.is_unit and chosen.key != OWN_UNIT  # which states its own
    context = {
        "number": number,
        "leaders": _leaders_of(line.unit, force),
        "joining": joining_context(opened, labels),
        "counts": CountForm(None, line.unit, force, number) if can_correct else None,
        "is_own_unit": chosen.key == OWN_UNIT,
        "has_house_price": bool(chosen.changes.house and chosen.changes.house.price is not None),
        "is_corrected": bool(chosen.changes.corrections),
        "roster": roster,
        "line": line,
        "unit": line.unit,
        "currency": army.force.currency,
        "is_flagged": is_flagged,
        "opened": opened,
        "form": LineForm(None, chosen),
        "problems": [each for each in army.force.findings if each.line == number and not each.place],
        "other_forces": [each for each in look.sections() if each.line in opened.can_move_to]
        if opened.can_move_to
        else [],
    }
    return render_to_string("rosters/line.html", context, request)


def _shown_headings(section: ForceSection) -> list[Heading]:
    return [heading for heading in section.headings if heading.lines or not heading.counter.is_met]


@lru_cache(maxsize=2048)
def _heading(language: str, **context: Hashable) -> str:
    """With a comment in the place of its lines."""
    return _compact("rosters/heading.html", context)


def _subtotal(heading: Heading, currency: str) -> Decimal | None:
    """None where its target tells it already."""
    subtotal = heading.subtotal
    is_told = any((each.currency, each.spent) == (currency, subtotal) and str(each) for each in heading.counter.targets)
    return None if is_told else subtotal


def _lines(request: HttpRequest, roster: Roster, army: ArmyList) -> str:
    force, opened, language = army.force, whole_number(request, "open"), get_language()
    flagged = {finding.line for finding in force.findings if finding.severity == "error"}
    is_mixed = any(finding.code == "mixed-factions" for finding in force.findings)
    on_the_page = _on_the_page(request)

    def drawn(line: Line) -> str:
        unit = line.unit
        is_flagged = (
            unit.line in flagged or line.is_lost or (is_mixed and unit.faction.key not in ("", force.faction.key))
        )
        if unit.line == opened and not line.is_lost:
            return _open_line(request, roster, army, line, is_flagged)
        marks = unit.line, unit.title, unit.count, unit.cost, unit.note, unit.attached_to, unit.leader, unit.bought
        closed = _Closed(line, _leaders_of(unit, force), marks, force.currency, is_flagged)
        return _closed_line(closed, language).unless_in(on_the_page)

    def with_lines(heading: Heading, section: ForceSection) -> str:
        shown: dict[str, Hashable]
        if heading.is_setup:
            numbers = {line.unit.line for line in heading.lines}
            shown = {"is_setup": True, "is_open": opened in numbers, "is_flagged": bool(flagged & numbers)}
            shown["answers"] = tuple(heading.answers)
        else:
            shown = {"counter": heading.counter, "has_lines": bool(heading.lines), "currency": force.currency}
            shown["subtotal"] = _subtotal(heading, force.currency)
        html = _heading(language, force=section.line, **shown)
        return html.replace("<!--lines-->", "".join(map(drawn, heading.lines)))

    sections = [
        (section, "".join(with_lines(heading, section) for heading in _shown_headings(section)))
        for section in army.own_look().sections()
    ]
    context = {"sections": sections, "has_datasheets": force.has_datasheets}
    return render_to_string("rosters/sections.html", context)


def device_of(request: HttpRequest) -> str:
    """Tells one browser from another, and gives nothing of either away."""
    return salted_hmac("device", request.META.get("CSRF_COOKIE", "")).hexdigest()[:8]


def clashes_of(request: HttpRequest, army: ArmyList) -> list[Clash]:
    return clashes_in(army.choices, device_of(request), {unit.line: unit.name for unit in army.force.units})


def setting_of(roster: Roster, army: ArmyList, update: Update | None = None) -> str:
    """A digest of all that the head of the page is made from, so that most edits need not send it."""
    sources = (
        (roster.revision_id, roster.earlier_revision_id, roster.taken_down_at, roster.is_playtest),
        replace(army.choices, selections=(), rivals=()),
        army.force.faction.key,
        get_language(),
        update and [(each.revision.pk, each.headline) for each in update.with_others],
    )
    return f"{zlib.crc32(repr(sources).encode()):x}"


def head_region(request: HttpRequest, roster: Roster, army: ArmyList, update: Update | None, rolled: str = "") -> str:
    rules = army.own_rules("editing")
    context = {"roster": roster, "force": army.force, "game": rules, "update": update, "rolled": rolled}
    context["details"] = DetailsForm(None, rules, army.choices)
    context["packs"] = packs_on(roster)
    context["can_roll"] = bool(rules.scenarios and rules.scenarios.table())
    return render_to_string("rosters/head.html", context, request)


def _setup(request: HttpRequest, roster: Roster, army: ArmyList) -> str:
    """What to settle before adding units: the data's own questions, and then the limit if they gave none."""
    force, questions = army.force, army.own_look().questions()
    if questions:
        return _questions(questions, force.currency, get_language()).unless_in(_on_the_page(request))
    if force.purse or not (army.choices.forces and force.currency and force.limit is None):
        return ""
    return render_to_string("rosters/setup.html", {"roster": roster, "currency": force.currency}, request)


@lru_cache(maxsize=256)
def _questions(questions: tuple[tuple[int, OptionGroup], ...], currency: str, language: str) -> _Drawn:
    return _with_digest(render_to_string("rosters/setup.html", {"questions": questions, "currency": currency}))


class _Status(NamedTuple):
    """All that the status is drawn from, since most taps leave it as it was."""

    findings: tuple[Finding, ...]
    places: tuple[tuple[int, int, str], ...]  # which findings do not compare by
    limit_remark: str
    mission: str
    scenario_rule: str
    notes: str


@lru_cache(maxsize=256)
def _status(status: _Status, has_forces: bool, roster_to_fill: str, language: str) -> str:
    context = {"force": status, "has_forces": has_forces, "roster_to_fill": roster_to_fill}
    needs_set_force = any(finding.code == "not-the-set-force" for finding in status.findings)
    return render_to_string("rosters/status.html", {**context, "needs_set_force": needs_set_force})


def undone_region(roster: Roster, redone: str = "") -> str:
    """What Undo took back may be out of view, so it is named for as long as it can be redone."""
    step = roster.step_to_redo()
    return render_to_string("rosters/undone.html", {"step": step, "redone": redone}) if step or redone else ""


def roster_regions(request: HttpRequest, roster: Roster, army: ArmyList) -> dict[str, str]:
    rules, force = army.own_rules("editing"), army.force
    places = tuple((finding.line, finding.force, finding.place) for finding in force.findings)
    status = _Status(force.findings, places, force.limit_remark, force.mission, force.scenario_rule, force.notes)
    can_fill = rules.filling and (force.left or 0) > 0 and not force.purse and not rules.terms(army.choices).set_force
    clashes = clashes_of(request, army) if army.choices.rivals else []
    return {
        "total": render_to_string("rosters/total.html", {"force": force}),
        "undone": undone_region(roster),
        "status": _status(status, rules.has_forces, roster.public_id if can_fill else "", get_language()),
        "lines": _lines(request, roster, army),
        "setup": _setup(request, roster, army),
        "clashes": render_to_string("rosters/clashes.html", {"clashes": clashes}) if clashes else "",
    }
