"""Some of a unit's models, and the names that they are to carry, go in; their picks are changed until they do.

Each step takes one name that is missing, and makes the best of the moves that lead to it: a pick, perhaps in place of
another, or another variant of a model. A move that breaks a rule is the last resort, so that the checks report the
list as it was written. The steps are counted, so no data can make this take long.
"""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, field

from catalog.engines.community.bounds import can_be_picked, offered
from catalog.engines.community.editing import Editor
from catalog.engines.community.lists.listed.reach import Bag, Reach
from catalog.engines.community.lists.listed.room import is_fixed, is_full, room_for, spare_of
from catalog.engines.community.nodes import Node, probe
from catalog.engines.community.options import Option, Place, is_model
from catalog.engines.community.values import cost_with_options
from catalog.lists.apps.listed import ListedPart
from catalog.lists.apps.vocabulary import key_of, without_loadout
from catalog.rules.names import fold

MOST_STEPS = 200  # for one unit
_MOST_MOVES = 60  # weighed in one step
_BULK = 10  # more of one thing than this is an amount, and is not shared out one by one


@dataclass
class Wanted:
    """`for_each` are the names that came with no count, which every model of a stack takes if it may.

    `kind` is the name that the list gives these models. `is_whole` says that it names all that they carry, and
    `by_swapping` are the only names for which one model may give way to another, unless that is None.
    """

    counts: Bag = field(default_factory=Bag)
    for_each: set[str] = field(default_factory=set)
    spellings: set[str] = field(default_factory=set)
    kind: str = ""
    is_whole: bool = False
    by_swapping: Collection[str] | None = None

    @classmethod
    def of(cls, parts: Iterable[ListedPart], kind: str = "") -> "Wanted":
        wanted = cls(kind=kind)
        for part in parts:
            wanted.counts[part.key] += 1 if part.count is None else part.count
            wanted.spellings.add(fold(part.words))
            if part.count is None:
                wanted.for_each.add(part.key)
        return wanted


@dataclass(frozen=True)
class Kit:
    """What a pick comes with: all together, and each piece of gear by itself."""

    names: Bag
    gear: tuple[Bag, ...] = ()


@dataclass(frozen=True)
class _Move:
    parent: Node
    place: Place
    replaced: Node | None
    is_legal: bool
    gain: int
    rank: tuple[float, ...]


class Fitting:
    """`picked` are the picks that were made, and `short` the names of which the rules allow fewer than were listed."""

    def __init__(self, editor: Editor, reach: Reach, kits: dict[Option, Kit], unit: Node) -> None:
        self._editor, self._reach, self._kits, self._unit = editor, reach, kits, unit
        self._steps_left = MOST_STEPS
        self._replaced: set[tuple[Node, str]] = set()  # what was replaced, which must not replace in its turn
        self.picked: list[Node] = []
        self.short: set[str] = set()
        self.passed_by: set[str] = set()  # which only a variant has that the list does not mean

    def carried(self, stacks: Iterable[Node]) -> Bag:
        found = Bag()
        for stack in stacks:
            for key, count in self._reach.carried_by(stack).items():
                found[key] += count * stack.number
        return found

    def kit_of(self, parent: Node, place: Place) -> Bag:
        return self._kit(parent, place).names

    def _kit(self, parent: Node, place: Place) -> Kit:
        if not place.option.members:
            return Kit(self._reach.own(place.option))
        if place.option not in self._kits:
            trial = self._editor.add(parent, place.key)
            gear = (self._reach.carried_by(each) for each in trial.children if each.option.infos and is_fixed(each))
            self._kits[place.option] = Kit(self._reach.carried_by(trial), tuple(gear))
            self._editor.set_count(trial, 0)
        return self._kits[place.option]

    def fit(self, stacks: list[Node], wanted: Wanted, only: Collection[str] | None = None) -> None:
        """`stacks` is the unit alone, or some of its models. It follows their changes."""
        hopeless: set[str] = set()
        while self._steps_left > 0:
            carried = self.carried(stacks)
            missing = wanted.counts - carried
            keys = [key for key in missing if key not in hopeless and (only is None or key in only)]
            if not keys:
                return
            self._steps_left -= 1
            key = max(keys, key=missing.__getitem__)
            moves = list(self._moves(stacks, key, wanted, carried))
            if move := self._best(moves, key, is_carried=key in carried):
                self._make(move, stacks, key, wanted, carried)
            else:
                hopeless.add(key)
            stacks[:] = [stack for stack in stacks if stack.count]

    def _best(self, moves: list[_Move], key: str, *, is_carried: bool) -> _Move | None:
        best = max((move for move in moves if not is_carried or _may_add_to(move, key)), key=_rank_of, default=None)
        if not best and any(is_model(move.place) and move.replaced and move.is_legal for move in moves):
            self.short.add(key)
        if not best or best.is_legal or not is_carried or is_model(best.place):
            return best
        if room_for(offered(best.parent, best.place)) > 0 or best.parent.number > 1:
            return best
        self.short.add(key)  # one entry may stand for a pair, so this is said, and is not held against the list
        return None

    def _moves(self, stacks: list[Node], key: str, wanted: Wanted, carried: Bag) -> Iterator[_Move]:
        inside = [node for stack in stacks for node in (stack, *stack.selections())]
        holders = [stack.parent for stack in stacks if stack is not self._unit and stack.parent]
        present, weighed = {(node.parent, node.key) for node in inside}, 0
        for parent in dict.fromkeys([*inside, *holders]):
            for place in self._reach.places(parent.option) if key in self._reach.below(parent.option) else ():
                steps = 0 if key in self._reach.own(place.option) else self._reach.below(place.option).get(key, -2) + 1
                if steps < 0 or (parent not in inside and not is_model(place)):
                    continue
                if is_model(place) and self._would_change_the_list(parent, place, key, wanted):
                    self.passed_by.add(key)
                    continue
                kit = self.kit_of(parent, place)
                if key not in kit and (parent, place.key) in present:
                    continue
                for replaced, is_legal in self._ways_in(parent, place, inside):
                    yield self._weigh(parent, place, replaced, is_legal, steps, key, wanted, carried)
                    weighed += 1
                if weighed > _MOST_MOVES:
                    return

    def _would_change_the_list(self, parent: Node, model: Place, key: str, wanted: Wanted) -> bool:
        """To bring one name, another variant must not bring gear that the list does without, or take a named model."""
        if key in self._reach.own(model.option):
            return False
        if wanted.by_swapping is not None and key not in wanted.by_swapping:
            return True
        unlisted = (each for each in self._kit(parent, model).gear if each.keys().isdisjoint(wanted.counts))
        is_its_mark = not any(key in self.kit_of(parent, each) for each in self._variants_beside(parent, model))
        return wanted.is_whole and any(unlisted) and not is_its_mark

    def _variants_beside(self, parent: Node, model: Place) -> list[Place]:
        return [each for each in self._reach.places(parent.option) if is_model(each) and each.key != model.key]

    def _ways_in(self, parent: Node, place: Place, inside: list[Node]) -> Iterator[tuple[Node | None, bool]]:
        """What it could replace, or None for nothing, each with whether that leaves room for it."""
        has_room = room_for(offered(parent, place)) > 0
        full = [view for view in (probe(parent, group) for group in place.groups) if room_for(view) < 1]
        full = [parent] * is_full(parent) + full
        others = [each for each in parent.children if each.key != place.key and each in inside and not is_fixed(each)]
        if is_model(place):
            others = [each for each in others if is_model(each.place) and _are_kin(each.place, place)]
        else:
            others = [each for each in others if full and each in full[-1].children]
        for other in others if (parent, place.key) not in self._replaced else ():
            yield other, has_room and all(other in view.children for view in full)
        keeps_its_size = is_model(place) and (parent not in inside or any(each.count > 1 for each in others))
        if not keeps_its_size:
            yield None, has_room and not full

    def _weigh(
        self,
        parent: Node,
        place: Place,
        replaced: Node | None,
        is_legal: bool,
        steps: int,
        key: str,
        wanted: Wanted,
        carried: Bag,
    ) -> _Move:
        kit = self.kit_of(parent, place)
        lost = self._reach.carried_by(replaced) if replaced else Bag()
        gained, lost = (kit | Bag({key: 1})) - lost, lost - kit
        missing, surplus = wanted.counts - carried, carried - wanted.counts
        # What a new variant lacks but may be given is not lost.
        lost_for_good = [name for name in lost - surplus if name not in self._reach.below(place.option)]
        gain = (gained & missing).total() - len(lost_for_good) - (wanted.kind in lost)
        is_shown = can_be_picked(parent, place)
        is_spelled_so = fold(place.option.name) in wanted.spellings
        unasked = (gained - missing).total() - (lost & surplus).total()
        has_already = self._reach.carried_by(parent)[key] if parent is not self._unit else 0
        is_legal = is_legal and key in gained
        rank = (is_legal and is_shown, is_shown, gain, is_spelled_so, -steps, -unasked, -has_already, parent.number)
        return _Move(parent, place, replaced, is_legal, gain, (*rank, replaced.count if replaced else 0))

    def _make(self, move: _Move, stacks: list[Node], key: str, wanted: Wanted, carried: Bag) -> None:
        editor, parent, replaced = self._editor, move.parent, move.replaced
        missing = wanted.counts - carried
        gained = self.kit_of(parent, move.place) - (self._reach.carried_by(replaced) if replaced else Bag())
        times = max(1, min(missing[name] // max(1, gained[name]) for name in {key, *(gained & missing)}))
        amount = 1
        if is_model(move.place) and replaced:
            amount = min(times, replaced.count, max(1, room_for(offered(parent, move.place))))
        else:
            views = [offered(parent, move.place), *(probe(parent, group) for group in move.place.groups)]
            shared_room = max(1, min(room_for(view, only_wider=True) for view in views))
            self._set_apart(parent, min(parent.number if key in wanted.for_each else times, shared_room), stacks)
            if times > _BULK * parent.number and not replaced:
                amount = times // parent.number
        if replaced:
            self._replaced.add((parent, replaced.key))
            editor.set_count(replaced, replaced.count - amount)
        pick = editor.add(parent, move.place.key, amount)
        self.picked.append(pick)
        if not any(above in stacks for above in parent.upwards()):
            stacks.append(pick)

    def _set_apart(self, node: Node, copies: int, stacks: list[Node]) -> None:
        """Leaves at most that many copies of a node, and the rest of its stack beside it."""
        for stack in node.upwards():
            if stack is self._unit or node.number <= copies:
                return
            kept = max(1, copies * stack.count // node.number)
            if kept < stack.count:
                rest = self._editor.duplicate(stack)
                self._editor.set_count(rest, stack.count - kept)
                self._editor.set_count(stack, kept)
                stacks += [rest] * (stack in stacks)

    def lists_everything(self, stacks: list[Node], wanted: Wanted) -> bool:
        """A list that names what a model cannot be without is naming all that it has."""
        picks = (node for stack in stacks for node in stack.selections() if not is_model(node.place))
        return any(key_of(pick.option.name) in wanted.counts and not spare_of(pick) for pick in picks)

    def drop_unlisted(self, stacks: list[Node], wanted: Wanted) -> None:
        """Defaults that cost points or are crowded out. A list that names everything does without free gear too."""
        for pick in [node for stack in stacks for node in stack.selections() if not is_model(node.place)]:
            own = self._reach.carried_by(pick)
            if not pick.number or pick in self.picked or not own.keys().isdisjoint(wanted.counts):
                continue
            is_gear = wanted.is_whole and bool(pick.option.infos) and not pick.option.is_automatic
            is_crowded_out = any(room_for(probe(pick.parent or pick, group)) < 0 for group in pick.place.groups)
            if (is_gear or is_crowded_out or cost_with_options(pick) > 0) and not any(
                is_model(n.place) for n in pick.selections()
            ):
                self._editor.set_count(pick, pick.count - spare_of(pick))


def _rank_of(move: _Move) -> tuple[float, ...]:
    return move.rank


def _may_add_to(move: _Move, key: str) -> bool:
    """Apps repeat a weapon that comes with something else, so only an option's own name asks for one too many."""
    if is_model(move.place):
        # One that gains nothing may open the way to a better.
        return move.gain >= 0 if move.is_legal else move.gain > 0 and move.replaced is not None
    span = move.place.option.fixed_span
    is_compulsory = bool(span and span[2])
    return move.is_legal or (key_of(move.place.option.name) == key and not is_compulsory)


def _are_kin(one: Place, other: Place) -> bool:
    """Whether one model is a variant of the other."""
    if one.groups and other.groups and one.groups[0].key == other.groups[0].key:
        return True
    return key_of(without_loadout(one.option.name)) == key_of(without_loadout(other.option.name))
