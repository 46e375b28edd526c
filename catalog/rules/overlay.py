"""A Force and a player's changes to its lines go in; the Force that every page and printout reads comes out.

No price or verdict changes here. A correction that no longer fits its unit is set aside, with a warning.
"""

from collections.abc import Mapping
from dataclasses import replace

from catalog.rules import sentences as say
from catalog.rules.errors import MAX_MODELS, InputError
from catalog.rules.figures import counts_wounds, figures_of
from catalog.rules.force import Finding, Force, ForceUnit
from catalog.rules.line_changes import NO_CHANGES, Correction, LineChanges


def _uncorrected(unit: ForceUnit) -> ForceUnit:
    return replace(unit, figures=unit.usual_figures or unit.figures, usual_figures=0, wounds_each=0)


def usual_counts(unit: ForceUnit, force: Force) -> dict[str, int]:
    """Before any correction: its models, and the wounds of the toughest, which do not move with a squad's size."""
    plain = _uncorrected(unit)
    tracks = (track for figure in set(figures_of(plain, force)) for track in figure.tracks)
    wounds = (int(track.boxes[0]) for track in tracks if track.boxes and counts_wounds(track, force))
    return {"models": plain.figures, "wounds": max(wounds, default=0)}


def corrected_counts(unit: ForceUnit) -> dict[str, int]:
    """Each is 0 where no correction holds."""
    return {"models": unit.figures if unit.usual_figures else 0, "wounds": unit.wounds_each}


def changes_held(unit: ForceUnit, force: Force) -> LineChanges:
    """Those that would make the unit what it is."""
    return with_counts(NO_CHANGES, corrected_counts(unit), unit, force)


def with_counts(changes: LineChanges, counts: Mapping[str, int], unit: ForceUnit, force: Force) -> LineChanges:
    """With these of "models" and "wounds" corrected. A count of 0, or the usual one, clears its correction."""
    usual = usual_counts(unit, force)
    total = force.models + unit.count * (counts.get("models", 0) - unit.figures)
    if total > MAX_MODELS and counts.get("models", 0) > max(usual["models"], unit.figures):
        raise InputError(say.TOO_MANY_CORRECTED(name=unit.title, most=MAX_MODELS))
    made = {name: None if n in (0, usual[name]) else Correction(n, usual[name]) for name, n in counts.items()}
    return changes.corrected(made)


def with_changes(force: Force, changes: Mapping[int, LineChanges]) -> Force:
    """`changes` are by a unit's index in the force."""
    if not changes:
        return force
    units, warnings = list(force.units), list[Finding]()
    room = MAX_MODELS - force.models
    # Those that take models away come first, since they make room for the others.
    for index in sorted(changes, key=lambda index: _models_added(changes[index])):
        before = _uncorrected(units[index])
        room += before.count * (units[index].figures - before.figures)
        units[index], problems = _corrected(before, changes[index], force, room)
        room -= before.count * (units[index].figures - before.figures)
        warnings += [Finding("correction-set-aside", each, before.key, "warning", before.line) for each in problems]
    return replace(force, units=tuple(units), findings=(*force.findings, *warnings))


def _models_added(changes: LineChanges) -> int:
    return changes.models.value - changes.models.usual if changes.models else 0


def _corrected(unit: ForceUnit, changes: LineChanges, force: Force, room: int) -> tuple[ForceUnit, list[str]]:
    """With the reasons for what was set aside. `room` is how many more models the roster can hold."""
    if not unit.is_unit:
        return unit, []
    usual, problems = usual_counts(unit, force), list[str]()
    for name, correction in changes.corrections.items():
        if correction.value == usual[name]:
            continue
        if correction.usual != usual[name]:
            problems.append(_outdated(name, unit, correction.value))
        elif name == "wounds":
            unit = replace(unit, wounds_each=correction.value)
        elif unit.count * (correction.value - unit.figures) > max(room, 0):
            problems.append(say.TOO_MANY_CORRECTED(name=unit.title, most=MAX_MODELS))
        else:
            unit = replace(unit, figures=correction.value, usual_figures=usual[name])
    return unit, problems


def _outdated(name: str, unit: ForceUnit, corrected: int) -> str:
    if name == "wounds":
        return say.WOUNDS_OUTDATED(name=unit.title, corrected=corrected)
    return say.MODELS_OUTDATED(name=unit.title, corrected=corrected, count=unit.figures)
