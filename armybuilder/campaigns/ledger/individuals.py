"""What becomes of one unit: its tallies, advances, injuries and state. The data's options keep what they can."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from decimal import Decimal

from armybuilder.campaigns import sentences as say
from armybuilder.campaigns.ledger import basket as way_of
from armybuilder.campaigns.ledger import effects as kinds
from armybuilder.campaigns.ledger import wording
from armybuilder.campaigns.ledger.desk import Desk
from armybuilder.campaigns.ledger.effects import DEAD, READY, Effects, Mark
from armybuilder.campaigns.ledger.marks import in_words, value_in, with_stats_changed
from armybuilder.campaigns.ledger.options import change_picks, options_of, rows_called
from armybuilder.campaigns.ledger.stock import StockLine
from catalog.rules.campaign_terms import ADVANCE, CAPTURED, INJURY, RECOVERING
from catalog.rules.errors import Conflict, InputError
from catalog.rules.messages import Message
from catalog.rules.numbers import ZERO
from catalog.rules.typed_counts import TypedCount

_OF_ITS_PAST = (kinds.TALLY, ADVANCE, INJURY, RECOVERING, CAPTURED)


@dataclass(frozen=True)
class NewMark:
    """An advance or an injury: the data's `option` with any that it `needs`, or the player's own, or both."""

    kind: str
    option: str = ""
    name: str = ""
    column: str = ""
    change: int = 0
    needs: str = ""
    rating: Decimal = ZERO


@dataclass(frozen=True)
class Fate:
    """All that one form says of a unit. `state` is empty where it stays as it is."""

    line: int
    tallies: dict[str, int] = field(default_factory=dict)
    marks: tuple[NewMark, ...] = ()
    state: str = ""
    models_dead: int = 0
    keeps_gear: bool = False  # of those who die
    spent: dict[str, int] = field(default_factory=dict)  # of its tallies, on an advance


def enter_fate(desk: Desk, fate: Fate) -> None:
    for name, more in fate.tallies.items():
        add_to_tally(desk, line=fate.line, name=name, more=more)
    for name, less in fate.spent.items():
        add_to_tally(desk, line=fate.line, name=name, more=-less)
    for mark in fate.marks:
        add_mark(desk, line=fate.line, new=mark)
    if fate.state == DEAD or fate.models_dead >= max(1, desk.line(fate.line).unit.figures):
        remove_unit(desk, line=fate.line, way=way_of.DIE, keeps_gear=fate.keeps_gear)
    else:
        if fate.models_dead:
            bury_models(desk, line=fate.line, count=fate.models_dead, keeps_gear=fate.keeps_gear)
        if fate.state:
            set_state(desk, line=fate.line, state=fate.state)


def add_to_tally(desk: Desk, *, line: int, name: str, more: int) -> None:
    if (has := desk.line(line).tally(name, desk.books)) + more < 0:
        raise InputError(str(say.TOO_FEW(who=desk.who(line), number=has, what=name)))
    if more and rows_called(desk.look, line, name):
        with desk.settling():
            more -= change_picks(desk.draft, line, name, more)
    if more:
        desk.post(wording.tallied(desk.who(line), name, more), Effects(tally=(line, name, more)))


def add_mark(desk: Desk, *, line: int, new: NewMark) -> None:
    """A stat that the option has changed is not changed a second time."""
    before = value_in(desk.line(line).unit, new.column)
    printed = value_in(with_stats_changed(desk.line(line).unit, desk.line(line).marks(desk.books).values()), new.column)
    mark, entries = Mark(line, new.kind, new.name, new.column, new.change, printed, new.rating), len(desk.history)
    _pick_options(desk, line, new)
    if value_in(desk.line(line).unit, new.column) != before:
        mark = replace(mark, column="", change=0, was="")
    if not (mark.name or mark.column or mark.rating):
        return
    if new.option and not mark.name:
        mark = replace(mark, name=new.option, is_of_an_option=True)
        made = (number for number in desk.made if number > entries)
        if own := next((n for n in made if desk.history[n].moves[0].name == new.option), None):
            desk.amend(own, _gained(desk, mark), mark=mark)
            return
    desk.post(_gained(desk, mark), Effects(mark=mark))


def _pick_options(desk: Desk, line: int, new: NewMark) -> None:
    """The dice decide an injury, but an advance is chosen, so one that the data forbids is refused."""
    if not (names := list(filter(None, (new.needs, new.option)))):
        return
    faults = _faults_on(desk, line)
    with desk.settling():
        for name in names:
            if not change_picks(desk.draft, line, name, 1):
                raise Conflict(str(say.CANNOT_CARRY(what=name, who=desk.who(line))))
    if new.kind == ADVANCE and len(now := _faults_on(desk, line)) > len(faults):
        raise InputError(str(say.BREAKS_A_RULE(problem=next((each for each in now if each not in faults), now[0]))))


def _faults_on(desk: Desk, line: int) -> list[str]:
    return [each.message for each in desk.look.force.findings if each.line == line and each.severity == "error"]


def _gained(desk: Desk, mark: Mark) -> Message:
    return wording.GAINED[mark.kind](who=desk.who(mark.line), what=in_words(mark))


def lift_mark(desk: Desk, *, number: int) -> None:
    if (mark := desk.books.marks.get(number)) is None:
        raise Conflict(str(say.NO_LONGER_THERE()))
    desk.post(wording.LIFTED[mark.kind](who=desk.who(mark.line), what=in_words(mark)), Effects(lifts=number))


def drop_option(desk: Desk, *, line: int, name: str) -> None:
    """An advance or an injury that is one of the data's options."""
    if not desk.line(line).count_of(name):
        raise Conflict(str(say.NO_LONGER_THERE()))
    with desk.settling():
        change_picks(desk.draft, line, name, -1)


def set_state(desk: Desk, *, line: int, state: str) -> None:
    stocked = desk.line(line)
    if stocked.state(desk.books) == state:
        return
    offered = (row for row, groups in options_of(desk.look, line) if desk.terms.use_of(row.name, groups) == state)
    option = next(offered, None)
    with desk.settling():
        for goods in (*stocked.of_kind(RECOVERING), *stocked.of_kind(CAPTURED)):
            change_picks(desk.draft, line, goods.name, -goods.count)
        if option:
            change_picks(desk.draft, line, option.name, 1)
    in_ledger = READY if option else state
    if desk.books.states.get(line, READY) != in_ledger:
        desk.post(wording.STATES[state](who=desk.who(line)), Effects(state=(line, in_ledger)))


def remove_unit(desk: Desk, *, line: int, way: str, keeps_gear: bool) -> None:
    desk.note_lines()
    with desk.departing(way, keeps_gear=keeps_gear):
        desk.draft.put(desk.line(line).unit.line)


def dismiss(desk: Desk, *, line: int) -> None:
    """Its gear stays behind. Before the first battle, all is paid back."""
    if not desk.is_founding:
        remove_unit(desk, line=line, way=way_of.DISMISS, keeps_gear=True)
        return
    with desk.settling(pairs=False):
        desk.draft.put(desk.line(line).unit.line)


def bury_models(desk: Desk, *, line: int, count: int, keeps_gear: bool) -> None:
    """The dead of a group are taken from its commonest model."""
    with desk.departing(way_of.DIE, keeps_gear=keeps_gear):
        for _ in range(count):
            models = desk.line(line).of_kind(kinds.MODEL)
            commonest = max(models, key=lambda goods: goods.count, default=None)
            if commonest is None:
                raise InputError(str(say.NO_MODELS_APART(who=desk.who(line))))
            change_models(desk, line=line, name=commonest.name, by=-1)


def change_models(desk: Desk, *, line: int, name: str, by: int) -> None:
    """They are picks, or else the squad's size."""
    if not change_picks(desk.draft, line, name, by):
        desk.draft.set_figures(line, TypedCount(desk.line(line).unit.figures + by))


def make_recruits_fresh(desk: Desk, *, lines: Iterable[int]) -> None:
    """A copy of a veteran has its gear, and none of its past."""
    for line in lines:
        stocked = desk.line(line)
        if any(goods.kind in _OF_ITS_PAST for goods in stocked.goods.values()):
            fresh = _as_it_comes(desk, line)
            for goods in (each for each in stocked.goods.values() if each.kind in _OF_ITS_PAST):
                change_picks(desk.draft, line, goods.name, min(0, fresh.count_of(goods.name) - goods.count))


def _as_it_comes(desk: Desk, line: int) -> StockLine:
    chosen, draft = desk.draft.line(line), replace(desk.draft)
    draft.choices = replace(
        draft.choices, selections=tuple(each for each in draft.choices.selections if each.key != chosen.key)
    )
    draft.add(chosen.key, chosen.force)
    new = next(each.line for each in draft.choices.selections if each.key == chosen.key)
    return Desk(draft, desk.terms, {}).line(new)
