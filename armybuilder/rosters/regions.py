"""The parts of the builder's page that change with an edit, as HTML by element id."""

import zlib
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

from django.http import HttpRequest
from django.template.loader import render_to_string
from django.utils.crypto import salted_hmac
from django.utils.safestring import SafeString, mark_safe

from armybuilder.exchange.lists import ArmyList
from armybuilder.rosters.edits import option_step
from armybuilder.rosters.forms import DetailsForm, LineForm
from armybuilder.rosters.models import Roster
from armybuilder.rosters.rivals import Clash, clashes_in
from armybuilder.rosters.updates import Update
from catalog.browsing import list_units
from catalog.rules.choices import Selection
from catalog.rules.evaluate import as_they_come, effects_in_play, terms_of
from catalog.rules.force import ForceUnit
from catalog.rules.limits import at_their_most
from catalog.rules.numbers import ZERO
from catalog.rules.ruleset import Entry, Group, Ruleset
from catalog.rules.tree import resolve
from catalog.summaries import scenario_table


@dataclass(frozen=True)
class OptionRow:
    """`path` adds a new pick where `count` is 0, and else names the pick that is there."""

    entry: Entry
    count: int
    path: str
    groups: "tuple[GroupRows, ...]"


@dataclass(frozen=True)
class GroupRows:
    group: Group
    rows: tuple[OptionRow, ...]


def _option_groups(entry: Entry, chosen: Selection, above: str = "") -> tuple[GroupRows, ...]:
    return tuple(GroupRows(group, tuple(_option_rows(chosen.options, group, above))) for group in entry.groups)


def _option_rows(chosen: Sequence[Selection], group: Group, above: str) -> Iterator[OptionRow]:
    for option in group.options:
        picked = [pick for pick in chosen if pick.key == option.key]
        for pick in picked:
            path = above + option_step(chosen, pick)
            yield OptionRow(option, pick.count, path, _option_groups(option, pick, f"{path}/"))
        # Beside re-equipped members there is room for plain ones.
        if not picked or (group.most != 1 and all(pick.loadout.options != option.defaults for pick in picked)):
            yield OptionRow(option, 0, above + option.key, ())


@lru_cache(maxsize=4096)
def _closed_line(unit: ForceUnit, line: int, currency: str, has_options: bool, is_flagged: bool) -> str:
    """Templates are most of an edit's time, and most lines are as they were."""
    context = {"unit": unit, "currency": currency, "has_options": has_options, "is_flagged": is_flagged}
    return " ".join(render_to_string("rosters/line.html", context).split())


def _lines(request: HttpRequest, roster: Roster, army: ArmyList, ruleset: Ruleset) -> SafeString:
    flagged, opened, lines = {finding.line for finding in army.force.findings}, request.GET.get("open"), []
    for unit in army.force.units:
        entry = ruleset.pickable[unit.key]
        is_flagged = unit.line in flagged or (ruleset.one_faction and entry.faction not in (None, army.force.faction))
        if str(unit.line) != opened:
            lines.append(_closed_line(unit, unit.line, ruleset.currency, bool(entry.groups), is_flagged))
            continue
        node = resolve((s for s in army.choices.selections if s.line == unit.line), ruleset.pickable)[0]
        context = {"roster": roster, "unit": unit, "is_flagged": is_flagged, "node": node}
        context.update(
            groups=_option_groups(entry, node.selection), form=LineForm(None, node.selection), currency=ruleset.currency
        )
        lines.append(render_to_string("rosters/line.html", context, request))
    return mark_safe("".join(lines))


def unit_counts(army: ArmyList) -> Counter[str]:
    counts: Counter[str] = Counter()
    for unit in army.force.units:
        counts[unit.key] += unit.count
    return counts


def full_units(army: ArmyList) -> set[str]:
    ruleset = army.own_ruleset("editing")
    return at_their_most(ruleset, resolve(army.choices.selections, ruleset.pickable))


def device_of(request: HttpRequest) -> str:
    """Tells one browser from another, and gives nothing of either away."""
    return salted_hmac("device", request.META.get("CSRF_COOKIE", "")).hexdigest()[:8]


def setting_of(roster: Roster, army: ArmyList, update: Update | None = None) -> str:
    """A digest of all that the head of the page and the catalog are made from, so that most edits send neither."""
    ruleset, choices = army.own_ruleset("editing"), army.choices
    effects = effects_in_play(terms_of(ruleset, choices), resolve(choices.selections, ruleset.pickable))
    sources = (
        (roster.revision_id, roster.earlier_revision_id),
        replace(choices, selections=(), rivals=()),
        army.force.faction.key,
        [effect.key for effect in effects],
        update and (update.revision.pk, update.headline),
    )
    return f"{zlib.crc32(repr(sources).encode()):x}"


def clashes_of(request: HttpRequest, army: ArmyList) -> list[Clash]:
    return clashes_in(army.choices, device_of(request), {unit.line: unit.name for unit in army.force.units})


def head_region(request: HttpRequest, roster: Roster, army: ArmyList, update: Update | None, rolled: str = "") -> str:
    ruleset = army.own_ruleset("editing")
    context = {"roster": roster, "force": army.force, "game": ruleset, "update": update, "rolled": rolled}
    context.update(details=DetailsForm(None, ruleset, army.choices), can_roll=bool(scenario_table(ruleset)))
    return render_to_string("rosters/head.html", context, request)


def roster_regions(request: HttpRequest, roster: Roster, army: ArmyList) -> dict[str, str]:
    ruleset = army.own_ruleset("editing")
    terms = terms_of(ruleset, army.choices)
    context: dict[str, Any] = {"roster": roster, "force": army.force, "game": ruleset, "terms": terms}
    context["needs_set_force"] = any(finding.code == "not-the-set-force" for finding in army.force.findings)
    clashes = clashes_of(request, army) if army.choices.rivals else []
    return {
        "total": render_to_string("rosters/total.html", context),
        "status": render_to_string("rosters/status.html", context),
        "lines": _lines(request, roster, army, ruleset),
        "clashes": render_to_string("rosters/clashes.html", {"clashes": clashes}) if clashes else "",
    }


def catalog_context(request: HttpRequest, army: ArmyList) -> dict[str, Any]:
    ruleset, force, counts = army.own_ruleset("editing"), army.force, unit_counts(army)
    own_faction = force.faction.key if ruleset.one_faction else ""
    listing = list_units(ruleset, request.GET.dict(), army.choices, own_faction)
    picks = as_they_come(ruleset, (pick for group in ruleset.roster_groups for pick in group.options), army.choices)
    left, full = force.left, full_units(army)
    offers = [
        (unit, counts[unit.key], unit.key in full or (left is not None and (unit.cost or ZERO) > max(left, ZERO)))
        for unit in (*listing.units, *picks)
    ]
    return {"listing": listing, "offers": offers, "game": ruleset, "force": force, "own_faction": own_faction}


def catalog_regions(request: HttpRequest, context: dict[str, Any]) -> dict[str, str]:
    return {
        "search": render_to_string("parts/unit_search.html", context),
        "offers": render_to_string("rosters/offers.html", context, request),
    }
