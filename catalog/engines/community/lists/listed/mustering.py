"""A unit as it comes, and the models that a list gives it, go in; it has those models, in stacks to be equipped."""

from decimal import Decimal

from catalog.engines.community.bounds import can_be_picked, offered
from catalog.engines.community.editing import Editor
from catalog.engines.community.lists.listed.fitting import Fitting, Wanted
from catalog.engines.community.lists.listed.reach import Reach
from catalog.engines.community.lists.listed.room import is_fixed, room_for, spare_of
from catalog.engines.community.lists.squads import models_of, size_of
from catalog.engines.community.nodes import Node, probe
from catalog.engines.community.option_changes import change_option
from catalog.engines.community.options import Place, entries_in, is_model
from catalog.engines.community.squad_sizes import doubling_of
from catalog.engines.community.values import cost_with_options
from catalog.lists.apps.listed import ListedModels
from catalog.lists.apps.vocabulary import key_of
from catalog.rules.presentation import Presentation
from catalog.rules.typed_counts import TypedCount

_MOST_COMPOSITIONS = _MOST_BESIDE = 12


class Muster:
    def __init__(self, editor: Editor, reach: Reach, fitting: Fitting, unit: Node, presentation: Presentation) -> None:
        self._editor, self._reach, self._fitting, self._unit = editor, reach, fitting, unit
        self._presentation = presentation
        self._claimed: list[Node] = []
        self._resized: Node | None = None

    @property
    def size(self) -> int:
        return size_of(self._unit, self._presentation)

    def _holders(self) -> list[Node]:
        """Where its models stand: in the unit itself, or in its choice of composition."""
        return [self._unit, *(child for child in self._unit.children if not is_model(child.place))]

    def _stacks(self) -> list[Node]:
        return [child for holder in self._holders() for child in holder.children if is_model(child.place)]

    def choose_composition(self, size: int | None, wanted: Wanted) -> None:
        """Of choices such as "1 sergeant and 9 troopers": the nearest in size, and then in what it carries."""
        unit, editor = self._unit, self._editor
        for chosen in [each for each in self._holders()[1:] if each.place.groups and _models_in(each)]:
            group = chosen.place.groups[-1]
            if chosen in self._fitting.picked or room_for(probe(unit, group)) > 0:
                continue
            places = [place for place in entries_in(group.members()) if can_be_picked(unit, place)]
            others = _models_in(unit) - _models_in(chosen)
            size, usual = size or _models_in(unit), chosen.place
            editor.set_count(chosen, 0)
            ranks = {usual: (0, 0, False)} if not places else {}
            for place in places[:_MOST_COMPOSITIONS]:
                trial = editor.add(unit, place.key)
                lacking = (wanted.counts - self._fitting.carried([unit])).total()
                ranks[place] = _miss(size, others, trial), lacking, place != usual
                editor.set_count(trial, 0)
            editor.add(unit, min(ranks, key=ranks.__getitem__).key)

    def take(self, listed: ListedModels) -> list[Node]:
        """The stacks that stand for those models: first what the unit came with, and then more. None if it has none."""
        wanted, left = Wanted.of(listed.parts), listed.count or 1
        slots = sorted(
            self.slots_for(listed), key=lambda slot: self._rank(slot[0], slot[1], listed, wanted), reverse=True
        )
        taken: list[Node] = []
        for holder, place in slots:
            for stack in [each for each in holder.children if each.key == place.key and each not in self._claimed]:
                if left and (is_fixed(stack) or (holder, place) == slots[0]):
                    taken.append(self._part_of(stack, left))
                    left -= taken[-1].count
        if left and slots:
            roomy = (slot for slot in slots if room_for(offered(*slot)) > 0 and can_be_picked(*slot))
            holder, place = next(roomy, slots[0]) if any(map(is_fixed, taken)) else slots[0]
            twin = next((stack for stack in taken if stack.key == place.key), None)
            if twin:
                self._editor.set_count(twin, twin.count + left)
            else:
                taken.append(self._editor.add(holder, place.key, left))
        self._claimed += taken
        return taken

    def slots_for(self, listed: ListedModels) -> list[tuple[Node, Place]]:
        """By the unit's own name or stat line, any of its models may be meant."""
        slots = [(each, place) for each in self._holders() for place in self._reach.places(each.option)]
        slots = [(holder, place) for holder, place in slots if is_model(place)]
        named = [(holder, place) for holder, place in slots if listed.key in self._reach.own(place.option)]
        is_any = not listed.key or listed.key in self._reach.own(self._unit.option)
        has_room = sum(max(0, self._room_for(*slot)) for slot in named) >= (listed.count or 1)
        return slots if is_any and not has_room else named

    def _rank(self, holder: Node, place: Place, listed: ListedModels, wanted: Wanted) -> tuple[float, ...]:
        count, kit = listed.count or 1, self._fitting.kit_of(holder, place)
        reachable = self._reach.below(place.option)
        fitting = sum(min(wanted.counts[key], each * count) for key, each in kit.items())
        fitting += sum(number for key, number in wanted.counts.items() if key not in kit and key in reachable)
        unclaimed = sum(each.count for each in holder.children if each.key == place.key and each not in self._claimed)
        is_possible = bool(unclaimed) or can_be_picked(holder, place)
        has_room = self._room_for(holder, place) >= count
        is_named = key_of(place.option.name) == listed.key
        return (
            is_possible,
            has_room,
            listed.key in kit,
            bool(unclaimed),
            fitting,
            is_named,
            unclaimed == count,
            unclaimed,
            -kit.total(),
        )

    def _room_for(self, holder: Node, place: Place) -> int:
        """Once the models that are not yet claimed have made way."""
        own = [each for each in holder.children if each.key == place.key]
        groups = [probe(holder, group) for group in place.groups]
        views = [(offered(holder, place), own), *((group, group.children) for group in groups)]
        return min(room_for(view) + sum(n.count for n in inside if n not in self._claimed) for view, inside in views)

    def _part_of(self, stack: Node, count: int) -> Node:
        if stack.count > count:
            self._editor.set_count(self._editor.duplicate(stack), stack.count - count)
            self._editor.set_count(stack, count)
        return stack

    def dismiss_unlisted(self) -> None:
        """The models that it came with and the list does not name, as far as the rules let them go."""
        for stack in self._stacks():
            if stack not in self._claimed:
                self._editor.set_count(stack, stack.count - spare_of(stack))

    def count_the_rest_among(self, stacks: list[Node]) -> None:
        """A list may call all its models by one name, where the data has a leader who must be one of them."""
        rest = [stack for stack in self._stacks() if stack not in self._claimed]
        largest = max(stacks, key=lambda stack: stack.count)
        if 0 < (count := sum(stack.count for stack in rest)) <= min(spare_of(largest), largest.count - 1):
            self._editor.set_count(largest, largest.count - count)
            stacks += rest
            self._claimed += rest

    def resize(self, size: int) -> bool:
        """By an option that doubles it, or else by its commonest model. A size that breaks the rules is still given."""
        unit, editor, usual = self._unit, self._editor, self.size
        if size == usual:
            return True
        if size > usual and (switches := doubling_of(unit)):
            before = set(unit.children)
            change_option(editor, unit, switches[1][0], TypedCount(1))
            self._fitting.picked += [child for child in unit.children if child not in before]
            editor.settle(unit)
            return self.size == size
        kinds = {place.key for place in models_of(unit, self._presentation)}
        stacks = [*self._stacks(), *(child for child in unit.children if child.key in kinds)]
        stacks = [each for each in stacks if each not in self._claimed and not _has_one_size(each)]
        stack = max(stacks, key=lambda each: (room_for(each) >= size - usual, each.count), default=None)
        if stack is None and size > usual and not self._claimed:
            stack = self._first_further_model()
        if stack is None:
            return False
        self._resized = stack
        editor.set_count(stack, stack.count + 1)
        each = self.size - usual if stack.count > 1 else 1
        editor.set_count(stack, stack.count - 1)
        if each > 0:
            editor.set_count(stack, stack.count + (size - self.size) // each)
        return self.size == size

    def add_the_named_if_that_costs(self, price: Decimal) -> None:
        """A regiment's size may leave out the models that are named beside it. Only its price can tell."""
        stack, cost = self._resized, cost_with_options(self._unit)
        if stack is None or not stack.count or cost >= price:
            return
        usual = stack.count
        for more in range(1, min(sum(each.count for each in self._claimed), _MOST_BESIDE) + 1):
            self._editor.set_count(stack, usual + more)
            if cost_with_options(self._unit) == price:
                return
        self._editor.set_count(stack, usual)

    def _first_further_model(self) -> Node | None:
        """Where those that it comes with are fixed, the rest are another entry."""
        unit, present = self._unit, {child.key for child in self._unit.children}
        places = (place for place in self._reach.places(unit.option) if is_model(place) and place.key not in present)
        roomy = [place for place in places if can_be_picked(unit, place) and room_for(offered(unit, place)) > 1]
        return self._editor.add(unit, roomy[0].key) if roomy else None


def _has_one_size(stack: Node) -> bool:
    span = stack.option.fixed_span
    return bool(span and span[2] == span[3])


def _models_in(node: Node) -> int:
    return sum(child.count if is_model(child.place) else child.count * _models_in(child) for child in node.children)


def _miss(size: int, others: int, composition: Node) -> int:
    """How far the size lies outside those that it allows."""
    least = others + _models_in(composition)
    room = sum(Decimal(room_for(each)) for each in composition.children if is_model(each.place))
    return int(max(least - size, size - least - max(room, 0), 0))
