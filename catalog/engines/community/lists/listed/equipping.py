"""One listed unit, and the line that was made for it, go in; the line gets its models and all that they carry."""

from collections import Counter
from dataclasses import replace

from catalog.engines.community.bounds import can_be_picked, span_of, walk_options
from catalog.engines.community.editing import Editor
from catalog.engines.community.lists.listed.fitting import Fitting, Kit, Wanted
from catalog.engines.community.lists.listed.mustering import Muster
from catalog.engines.community.lists.listed.reach import Reach
from catalog.engines.community.nodes import GROUP, Node, probe
from catalog.engines.community.options import Option, entries_in, is_model
from catalog.engines.community.remedies import ids_read_by
from catalog.engines.community.values import cost_with_options, is_hidden
from catalog.lists.apps import sentences as say
from catalog.lists.apps.listed import ListedModels, ListedPart, ListedUnit
from catalog.lists.apps.report import Report, shortened
from catalog.lists.apps.vocabulary import key_of
from catalog.rules.errors import MAX_MODELS, InputError
from catalog.rules.presentation import Presentation


class Outfitter:
    """`picked` are the picks that the list asked for, in every unit so far."""

    def __init__(self, editor: Editor, reach: Reach, presentation: Presentation, report: Report) -> None:
        self._editor, self._reach, self._presentation, self._report = editor, reach, presentation, report
        self._kits: dict[Option, Kit] = {}
        self.picked: list[Node] = []

    def equip(self, unit: Node, listed: ListedUnit) -> int:
        """Returns how many copies of it the list means."""
        if max([listed.count or 0, _named_models(listed)]) > MAX_MODELS:
            raise InputError(say.TOO_MANY(number=listed.number, most=MAX_MODELS))
        fitting = Fitting(self._editor, self._reach, self._kits, unit)
        muster = Muster(self._editor, self._reach, fitting, unit, self._presentation)
        is_whole = fitting.lists_everything([unit], Wanted.of(listed.all_parts))
        own_options = Wanted.of(listed.parts)
        # One may choose its composition, which its models need first. A size by itself leaves out what they add.
        self._take_own_options(unit, fitting, own_options if listed.models else Wanted())
        taken = self._muster(listed, muster, is_whole=is_whole)
        copies = self._copies(unit, listed, muster, has_stacks=any(stacks for _, stacks in taken))
        self._take_own_options(unit, fitting, _for_one_copy(own_options, copies))
        own = list(listed.parts)
        for models, stacks in taken:
            if stacks:
                wanted = replace(Wanted.of(models.parts, models.key), is_whole=is_whole and bool(models.parts))
                fitting.fit(stacks, wanted)
                fitting.drop_unlisted(stacks, wanted)
            else:  # they are no models of the unit's own, so they are sought at any depth
                own += [ListedPart(models.number, models.key, models.words, models.count)] * bool(models.key)
                own += models.parts
        parts = [*own, *(part for models, stacks in taken if stacks for part in models.parts)]
        wanted = replace(Wanted.of(parts), is_whole=is_whole, by_swapping={part.key for part in own})
        fitting.fit([unit], _for_one_copy(wanted, copies))
        fitting.drop_unlisted([unit], wanted)
        if not listed.is_setting:
            self._meet_conditions(unit, fitting)
            self._make_open_choices(unit, listed)
        self._editor.settle(unit)
        if listed.count and listed.price and copies == 1:
            muster.add_the_named_if_that_costs(listed.price)
        _join_twins(self._editor, unit)
        self._note_picks(unit, wanted)
        self._report_shortfalls(unit, listed, parts, wanted, fitting)
        return copies

    def _muster(self, listed: ListedUnit, muster: Muster, *, is_whole: bool) -> list[tuple[ListedModels, list[Node]]]:
        named = _named_models(listed)
        if size := max(listed.count or 0, named):
            muster.choose_composition(size, Wanted.of(listed.all_parts))
        surest_first = sorted(listed.models, key=lambda models: len(muster.slots_for(models)))
        taken = [(models, muster.take(models)) for models in surest_first]
        if any(stacks for _, stacks in taken):
            muster.dismiss_unlisted()
            if listed.count == named or (is_whole and not listed.count):
                muster.count_the_rest_among(max((stacks for _, stacks in taken), key=_models_among))
        return taken

    def _take_own_options(self, unit: Node, fitting: Fitting, wanted: Wanted) -> None:
        """These come before its models' gear, since one of them may change their number."""
        own = {key_of(place.option.name) for place in self._reach.places(unit.option) if not is_model(place)}
        before = len(fitting.picked)
        fitting.fit([unit], wanted, only=own)
        if fitting.picked[before:]:
            self._editor.settle(unit)

    def _copies(self, unit: Node, listed: ListedUnit, muster: Muster, *, has_stacks: bool) -> int:
        """A count is a squad's size, even where its price is out of date. It is copies only if it cannot be that."""
        if listed.count is None or (has_stacks and listed.count == _named_models(listed)):
            return 1
        count, usual, cost = listed.count or 1, muster.size, cost_with_options(unit)
        if has_stacks and count < _named_models(listed):
            return count
        is_priced_as_copies = bool(cost) and listed.price == cost * count
        if 1 <= count < usual and not listed.models and (is_priced_as_copies or count == 1):
            return count
        if muster.resize(count):
            return 1
        if muster.size == usual and (usual <= 1 or is_priced_as_copies):
            return count
        remark = say.OTHER_SIZE(number=listed.number, unit=unit.option.name.strip(), ours=muster.size, stated=count)
        self._report.remark(listed.number, remark)
        return 1

    def _meet_conditions(self, unit: Node, fitting: Fitting) -> None:
        """The data may offer a pick only with a free switch on the same unit, which no list mentions."""
        for pick in [pick for pick in fitting.picked if pick.number and is_hidden(pick)]:
            read = ids_read_by(pick.option.modifiers.get("hidden", ()))
            picked = {child.key for child in unit.children}
            for place in self._reach.places(unit.option):
                is_free = not place.option.priced_in and not place.option.infos and place.key not in picked
                if is_free and read & place.option.tags - {"any", "upgrade"} and can_be_picked(unit, place):
                    switch = self._editor.add(unit, place.key)
                    if not is_hidden(pick):
                        break
                    self._editor.set_count(switch, 0)

    def _make_open_choices(self, unit: Node, listed: ListedUnit) -> None:
        """An app says nothing of a unit's usual weapon, where the data may have no default. The first is taken."""
        for parent in (waiting := [unit, *unit.selections()]):
            for group, is_out in list(walk_options(parent)) if parent.option.asking else ():
                if group.kind != GROUP or is_out or group.children or span_of(probe(parent, group.place))[0] != 1:
                    continue
                places = [place for place in entries_in(group.place.members()) if can_be_picked(parent, place)]
                if places and not any(each.option.priced_in or is_model(each) for each in places):
                    waiting += self._editor.add(parent, places[0].key).selections()
                    whose, name = unit.option.name.strip(), places[0].option.name.strip()
                    self._report.remark(listed.number, say.CHOSEN(number=listed.number, unit=whose, name=name))

    def _note_picks(self, unit: Node, wanted: Wanted) -> None:
        self.picked += [pick for pick in unit.selections() if key_of(pick.option.name) in wanted.counts]

    def _report_shortfalls(
        self, unit: Node, listed: ListedUnit, parts: list[ListedPart], wanted: Wanted, fitting: Fitting
    ) -> None:
        carried, name = fitting.carried([unit]), unit.option.name.strip()
        priced = {key_of(pick.option.name) for pick in unit.selections() if pick.option.priced_in}
        sure = _surely_listed(listed)
        for part in {part.key: part for part in parts}.values():
            number, ours, stated = part.number, carried[part.key], wanted.counts[part.key]
            if not ours and stated and part.key not in fitting.passed_by:
                self._report.doubt(number, say.NO_PLACE(words=shortened(part.words), unit=name), part.words)
            elif ours < stated and (part.key in fitting.short or ours < sure[part.key]):
                self._report.remark(
                    number, say.FEWER(number=number, unit=name, words=part.words, ours=ours, stated=stated)
                )
            elif part.is_loose and part.key in priced:
                spelling = self._reach.spellings[part.key].strip()
                self._report.remark(number, say.TAKEN_AS(number=number, words=part.words, name=spelling))


def _named_models(listed: ListedUnit) -> int:
    return sum(models.count or 1 for models in listed.models)


def _surely_listed(listed: ListedUnit) -> Counter[str]:
    """Apps may name a weapon twice for one model: by itself, and with what brings it."""
    total = Counter[str]()
    for parts in (listed.parts, *(models.parts for models in listed.models)):
        own = Counter[str]()
        for part in parts:
            own[part.key] = max(own[part.key], part.count or 1)
        total += own
    return total


def _models_among(stacks: list[Node]) -> int:
    return sum(stack.count for stack in stacks)


def _for_one_copy(wanted: Wanted, copies: int) -> Wanted:
    """`3x Walker: 3x Cannon` has one each."""
    if copies > 1 and all(count % copies == 0 for key, count in wanted.counts.items() if key not in wanted.for_each):
        for key in wanted.counts.keys() - wanted.for_each:
            wanted.counts[key] //= copies
    return wanted


def shape_of(node: Node) -> tuple[object, ...]:
    """The same for two picks that are alike but for their count."""
    return node.key, tuple(sorted((repr(shape_of(child)), child.count) for child in node.children))


def _join_twins(editor: Editor, node: Node) -> None:
    for child in list(node.children):
        _join_twins(editor, child)
    if len({child.key for child in node.children}) == len(node.children):
        return
    firsts: dict[object, Node] = {}
    for child in list(node.children):
        first = firsts.setdefault(shape_of(child), child)
        if first is not child:
            editor.set_count(first, first.count + child.count)
            editor.set_count(child, 0)
