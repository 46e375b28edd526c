"""Another builder's roster and our copy of it go in; a row for each unit comes out, as kept, repriced or lost."""

from collections.abc import Iterator

from django.utils.translation import gettext

from armybuilder.exchange.rebuilding import repricings
from armybuilder.rosters.matching import Pair, match_units
from armybuilder.rosters.review.rows import Row
from catalog.rules.force import Finding, Force, ForceUnit
from catalog.rules.names import times
from catalog.rules.numbers import price
from catalog.rules.sentences import all_of


def rebuilt_rows(original: Force, rebuilt: Force) -> list[Row]:
    """What changed comes first."""
    losses = [finding for finding in rebuilt.findings if finding.code == "unknown-choice"]
    rows = []
    for pair in _with_renamed(match_units(_army(original), _army(rebuilt), by_key=False), losses):
        own = _losses_of(pair, losses)
        losses = [finding for finding in losses if finding not in own]
        rows.append(_row(pair, own, original, rebuilt))
    rows += [Row(_name_in(finding), "lost", (_cause(finding),)) for finding in losses]
    return sorted(rows, key=lambda row: ("lost" not in row.fate, row.fate == "kept"))


def _army(force: Force) -> list[ForceUnit]:
    return [unit for unit in force.units if unit.is_of_the_army or any(cost for _, cost in unit.other_costs)]


def _name_in(loss: Finding) -> str:
    return str(loss.values.get("name", ""))


def _cause(finding: Finding) -> str:
    """Less the advice that follows it, which is for the builder."""
    return next(iter(finding.sentences), finding.message)


def _losses_of(pair: Pair, losses: list[Finding]) -> list[Finding]:
    if pair.second:
        return [finding for finding in losses if finding.line and finding.line == pair.second.line]
    return [finding for finding in losses if pair.first and _name_in(finding) == pair.first.name]


def _with_renamed(pairs: list[Pair], losses: list[Finding]) -> Iterator[Pair]:
    """A unit that is gone from the copy with no loss reported is there under a newer name."""
    gone = [pair for pair in pairs if not pair.second and not _losses_of(pair, losses)]
    new = [pair for pair in pairs if not pair.first]
    if len(gone) == len(new) == 1:
        pairs = [Pair(pair.first, new[0].second) if pair is gone[0] else pair for pair in pairs if pair is not new[0]]
    yield from pairs


def _row(pair: Pair, losses: list[Finding], original: Force, rebuilt: Force) -> Row:
    old, new = pair.first, pair.second
    names = all_of(list(dict.fromkeys(map(_name_in, losses))))
    causes = (gettext("Not in this revision of the game: %(names)s.") % {"names": names},) if losses else ()
    if old is None:
        assert new
        return Row(_text(new, rebuilt), "added", (gettext("The original has no unit of this name."), *causes))
    if new is None:
        return Row(_text(old, original), "lost", causes or (gettext("The copy has no unit of this name."),))
    prices = tuple(repricings(old, new, original, rebuilt))
    renamed = (gettext("It is called %(name)s here.") % {"name": new.name},) if old.name != new.name else ()
    fate = "partly-lost" if causes else "repriced" if prices else "kept"
    return Row(_text(old, original), fate, (*prices, *renamed, *causes))


def _text(unit: ForceUnit, force: Force) -> str:
    name = times(unit.count, unit.title)
    return f"{name} · {price(unit.total, force.currency)}" if unit.total else name
