"""Changes to a roster's tree. Whatever is added comes with its defaults, as the data gives them just there."""

from collections.abc import Collection, Iterator
from decimal import Decimal
from math import ceil, floor

from catalog.engines.community import refusals as refuse
from catalog.engines.community.books import System
from catalog.engines.community.bounds import bounds_of, can_be_picked, is_on_offer, offered, span_of, walk_options
from catalog.engines.community.changes import changed_text
from catalog.engines.community.logic import number_in
from catalog.engines.community.nodes import FORCE, GROUP, ROSTER, SELECTION, Node, force_probe, probe
from catalog.engines.community.options import Place, entries_in
from catalog.engines.community.queries import Amount
from catalog.engines.community.trees import Tree, force_option, place_in
from catalog.engines.community.values import applied, categorise, is_hidden, register, unit_cost_of
from catalog.rules.choices import Choices
from catalog.rules.errors import MAX_NESTING, InputError
from catalog.rules.numbers import with_thousands

MAX_SELECTIONS = 10_000
MAX_FORCES = 200
MAX_COUNT = 1_000_000
_ROUNDS = 4


class Editor:
    """`lines_made` numbers new lines and forces. `first_id` starts the ids of options added to existing lines."""

    def __init__(self, system: System, choices: Choices, lines_made: int = 0, first_id: int = MAX_SELECTIONS) -> None:
        self.tree = Tree(system, choices)
        taken = [each.line for each in choices.selections] + [force.line for force in choices.forces]
        self.lines_made = max(lines_made, *taken, 0)
        self._next_id = first_id
        self._size = len(self.tree.root.selections())

    def choices(self) -> Choices:
        return self.tree.choices()

    def add_force(self, key: str, catalogue: str, parent: Node | None = None, *, filled: bool = True) -> Node:
        parent = parent or self.tree.root
        book = self.tree.system.book(catalogue)
        option = force_option(parent, book, key) if book else None
        if book is None or option is None:
            raise InputError(refuse.FORCE_UNKNOWN())
        if len(self.tree.forces) >= MAX_FORCES or len(list(parent.upwards())) > MAX_NESTING:
            raise InputError(refuse.TOO_MANY_FORCES(most=MAX_FORCES, deepest=MAX_NESTING))
        force = force_probe(parent, option, book)
        force.id = self._new_line()
        self.tree.forces[force.id] = force
        parent.forces.append(force)
        register(force)
        self.tree.shared.memo.clear()
        if filled:
            self._fill(force)
        return force

    def add(self, parent: Node, key: str, count: int = 1) -> Node:
        """A new selection, apart from any like it."""
        place = place_in(parent, key)
        if place is None:
            raise InputError(refuse.ENTRY_UNKNOWN())
        node = self._add(parent, place, count)
        # What one model takes can bind the others, so the whole is looked over once all are there.
        for each in list(node.selections()):
            if each.number and each.option.asking:
                self._meet_leasts(each, only_automatic=False)
            if each.number and each.option.attribute("defaultAmount"):
                self._leave_to_one(each)
        return node

    def _leave_to_one(self, option: Node) -> None:
        """A default that a whole stack may not have, such as a champion's, goes to one model of it."""
        stack = option.parent
        if stack is None or stack.count < 2 or stack.top is stack:
            return
        if _is_too_common(option):
            rest = self.duplicate(stack)
            self.set_count(rest, stack.count - 1)
            self.set_count(rest.children[stack.children.index(option)], 0)
            self.set_count(stack, 1)

    def pick(self, parent: Node, key: str) -> Node:
        """One more of an option: on its own if it is equipped on its own, and else on the pile that is there."""
        place = place_in(parent, key)
        twin = next((child for child in parent.children if place and child.key == place.key), None)
        if twin is None or twin.option.is_instanced or parent.kind == FORCE:
            return self.add(parent, key)
        self.set_count(twin, twin.count + 1)
        return twin

    def set_count(self, node: Node, count: int) -> None:
        """For one copy of its parent. At 0 it is removed."""
        assert node.parent
        count = max(0, min(count, MAX_COUNT))
        everything = [node, *node.selections()]
        for each in everything:
            each.report(each.tags, -each.number)
        node.count = count
        for each in everything:
            assert each.parent
            each.number = each.count * each.parent.number
            each.report(each.tags, each.number)
        if not count:
            node.parent.children.remove(node)
            self._forget(everything)
        self.tree.shared.memo.clear()

    def remove_force(self, force: Node) -> None:
        assert force.parent
        for line in list(force.selections(is_deep=False)):
            self.set_count(line, 0)
        force.parent.forces.remove(force)
        self._forget([force, *force.all_forces()])
        self.tree.shared.memo.clear()

    def _forget(self, nodes: list[Node]) -> None:
        gone = set(nodes)
        for scope in nodes[0].upwards():
            for field, modifiers in scope.reaching.items():
                scope.reaching[field] = [pair for pair in modifiers if gone.isdisjoint((pair[1], pair[1].parent))]
        for node in nodes:
            self._size -= node.kind == SELECTION
            if node.top is node:
                (self.tree.forces if node.kind == FORCE else self.tree.lines).pop(node.id, None)

    def duplicate(self, node: Node, into: Node | None = None) -> Node:
        """A copy of a selection or a force, with all that is in it."""
        parent = into or node.parent
        assert parent
        if node.kind == FORCE:
            copy = self.add_force(node.key, node.book.id, parent, filled=False)
        else:
            copy = self.attach(parent, node.place, node.count)
        copy.lost = [] if node.kind == FORCE else list(node.lost)
        for child in (*node.children, *node.forces):
            made = self.duplicate(child, copy)
            made.nickname, made.note = child.nickname, child.note
        return copy

    def attach(self, parent: Node, place: Place, count: int) -> Node:
        """A bare selection, with none of its defaults."""
        self._size += 1
        if self._size > MAX_SELECTIONS or len(list(parent.upwards())) > 2 * MAX_NESTING:
            most = with_thousands(MAX_SELECTIONS)
            raise InputError(refuse.ONE_TOO_MANY(most=most, deepest=MAX_NESTING, name=place.option.name))
        node = probe(parent, place)
        node.count = min(count, MAX_COUNT)
        node.number = node.count * parent.number
        if parent.kind == FORCE:
            node.id = self._new_line()
            self.tree.lines[node.id] = node
        else:
            self._next_id += 1
            node.id = self._next_id
        register(node)
        parent.children.append(node)
        node.report(node.tags, node.number)
        self.tree.shared.memo.clear()
        categorise([node])
        return node

    def _new_line(self) -> int:
        self.lines_made += 1
        return self.lines_made

    def _add(self, parent: Node, place: Place, count: int, stack: int = 0) -> Node:
        node = self.attach(parent, place, count)
        self._fill(node, stack)
        return node

    def _add_several(self, parent: Node, place: Place, count: int) -> None:
        if parent.kind == FORCE:
            for _ in range(count):
                self._add(parent, place, 1)
        elif twins := [child for child in parent.children if child.key == place.key]:
            self.grow(twins[::-1], count)
        else:
            self._add(parent, place, count)

    def grow(self, stacks: list[Node], more: int) -> None:
        """The first stack that can be larger. If each has what only a few may have, such as a banner, a plain one."""
        for stack in stacks:
            was_sound = not _overdone(stack)
            self.set_count(stack, stack.count + more)
            if not was_sound or not _overdone(stack):
                return
            self.set_count(stack, stack.count - more)
        plain = self.duplicate(stacks[0])
        self.set_count(plain, more)
        for pick in _overdone(plain):
            self.set_count(pick, 0)
        self._meet_leasts(plain, only_automatic=False)

    def _fill(self, parent: Node, stack: int = 0) -> None:
        """`stack` is its place among the stacks that its own default amounts gave, as in `1,1,3`."""
        for node, is_out in list(walk_options(parent)):
            if not is_out and node.kind == SELECTION:
                self._add_default_amounts(parent, node, stack)
        for _ in range(_ROUNDS):
            if not self._meet_leasts(parent, only_automatic=False):
                break
        for child in list(parent.children):
            if is_hidden(child):
                self.set_count(child, 0)

    def _add_default_amounts(self, parent: Node, option: Node, stack: int) -> None:
        text = changed_text(option.option.attribute("defaultAmount"), applied(option, "defaultAmount"))
        amounts = [int(number_in(part) or 0) for part in text.split(",")] if text else []
        if "," in parent.option.attribute("defaultAmount") and len(amounts) > 1:
            amounts = amounts[stack : stack + 1]
        if not amounts and option.option.starts_with > 0:
            room = span_of(option)[1]
            amounts = [option.option.starts_with if room is None else min(option.option.starts_with, floor(room))]
        for place, amount in enumerate(amounts):
            if amount > 0:
                self._add(parent, option.place, amount, place)

    def _meet_leasts(self, parent: Node, *, only_automatic: bool) -> bool:
        size, waiting = (
            self._size,
            [
                node.place
                for node, is_out in walk_options(parent, only_lacking=True, only_automatic=only_automatic)
                if not is_out
            ],
        )
        waiting += [child.place for child in parent.children if child.option.asks]
        has_added = False
        # Options before groups, since an option's own least may meet its group's.
        for place in sorted(dict.fromkeys(waiting), key=lambda place: place.option.is_group):
            kept = place.option.kept_constraints
            if only_automatic and not kept:
                continue
            node = next((child for child in parent.children if child.key == place.key), None) or offered(parent, place)
            leasts = (b for b in bounds_of(node, only_least=True) if b.constraint in kept or not only_automatic)
            needed = max(
                (b.excess for b in leasts if b.counts_its_owner and not b.constraint.query.is_percent), default=0
            )
            if needed > 0 and node.kind == SELECTION:
                needed = min([needed, *_room_for(node)])
            if needed > 0 and not is_hidden(node) and (way := _only_way(parent, node) or _usual_model(node, needed)):
                self._add_several(parent, way, min(ceil(needed), MAX_COUNT))
                if place.option.is_group and needed > 1:
                    self._take_back_excess(parent, place, way)
                has_added = True
        return has_added or self._size != size

    def _take_back_excess(self, parent: Node, group: Place, way: Place) -> None:
        """A group can want less once its default is in it, as with "two weapons, or this one alone"."""
        view = probe(parent, group)
        mosts = (b for b in bounds_of(view) if b.constraint.is_most and b.scope is parent and b.counts_its_owner)
        excess = ceil(max((bound.excess for bound in mosts), default=0))
        default = next((child for child in reversed(view.children) if child.key == way.key), None)
        if default and excess > 0:
            self.set_count(default, max(1, default.count - excess))

    def complete(self) -> bool:
        """Gives each pick the parts that it lacks, where they are compulsory and free."""
        size = self._size
        for parent in list(self.tree.root.selections()):
            for node, is_out in list(walk_options(parent, only_lacking=True)):
                if node.kind == SELECTION and not is_out and not any(node.option.costs.values()):
                    leasts = (b for b in bounds_of(node, only_least=True) if b.scope is parent and b.counts_its_owner)
                    if (needed := max((bound.excess for bound in leasts), default=0)) > 0:
                        self._add(parent, node.place, min(ceil(needed), MAX_COUNT))
        return self._size != size

    def settle(self, line: Node | None = None) -> None:
        """Keeps each `automatic` constraint met, as its value moves: in the whole roster, or in one line."""
        root = self.tree.root
        for _ in range(_ROUNDS):
            parents = [line, *line.selections()] if line else [*root.all_forces(), *root.selections()]
            changed = [self._settle(parent) for parent in parents if parent.number and _has_automatic(parent)]
            if not any(changed):
                return

    def _settle(self, parent: Node) -> bool:
        has_changed = False
        for child in parent.children[::-1]:
            if kept := child.option.kept_constraints:
                mosts = (b for b in bounds_of(child) if b.constraint.is_most and b.constraint in kept)
                excess = max((bound.excess for bound in mosts if bound.counts_its_owner), default=0)
                if excess > 0 or is_hidden(child):
                    self.set_count(child, child.count - ceil(excess) if excess > 0 else 0)
                    has_changed = True
        for group in dict.fromkeys(group for child in parent.children for group in child.place.groups):
            if group.option.kept_constraints:
                has_changed |= self._trim(parent, group)
        return self._meet_leasts(parent, only_automatic=True) or has_changed

    def _trim(self, parent: Node, group: Place) -> bool:
        """The oldest picks give way, down to what each needs for itself."""
        view = probe(parent, group)
        mosts = (b for b in bounds_of(view) if b.constraint.is_most and b.constraint.is_automatic)
        left = excess = ceil(max((bound.excess for bound in mosts if bound.counts_its_owner), default=0))
        for child in view.children if excess > 0 else ():
            spare = min((floor(-b.excess) for b in bounds_of(child, only_least=True)), default=child.count)
            if (taken := min(left, spare, child.count)) > 0:
                self.set_count(child, child.count - taken)
                left -= taken
        return left != excess

    def give_way_to(self, pick: Node, keep: Collection[Node] = ()) -> None:
        """What a force must have just one of, such as its general, comes with the first unit that can take it.

        So when the player gives it to another, the first gives it up, unless that is in `keep`.
        """
        wide = [b for b in bounds_of(pick) if b.counts_its_owner and b.scope.kind in (FORCE, ROSTER)]
        is_wanted = any(not bound.constraint.is_most for bound in wide)
        for bound in wide if is_wanted and pick.top is not pick else ():
            if bound.constraint.is_most and bound.limit == 1 and bound.excess > 0:
                for other in bound.scope.selections(has_child_forces=bound.constraint.query.has_child_forces):
                    if bound.counted in other.tags and other.top is not pick.top and other not in keep:
                        self._drop_unless_needed(other)

    def _drop_unless_needed(self, pick: Node) -> None:
        if not any(bound.scope.top is pick.top for bound in bounds_of(pick, only_least=True)):
            self.set_count(pick, 0)

    def make_room(self, parent: Node, place: Place) -> None:
        """In a group that takes just one, a new pick replaces the old."""
        for group in reversed(place.groups):
            view = probe(parent, group)
            room = span_of(view)[1]
            if room is not None and len(view.children) == 1 and floor(room) + view.children[0].count == 1:
                if view.children[0].key != place.key:
                    self.set_count(view.children[0], 0)
                return


def _has_automatic(parent: Node) -> bool:
    holder = parent.option if parent.kind == SELECTION else parent.book
    if not (holder.asking or parent.children):  # as with most picks
        return False
    if any(place.option.is_automatic for place in holder.asking):
        return True
    # A group is automatic if anything in it is, so a pick's outermost answers for all.
    return any((child.place.groups or (child.place,))[0].option.is_automatic for child in parent.children)


def _overdone(stack: Node) -> list[Node]:
    """Its optional picks of which the unit has more than it may."""
    if stack.option.type != "model":
        return []
    return [pick for pick in stack.children if _is_too_common(pick) and not any(bounds_of(pick, only_least=True))]


def _is_too_common(pick: Node) -> bool:
    return any(b.constraint.is_most and b.excess > 0 and b.scope is not pick.parent for b in bounds_of(pick))


def _room_for(node: Node) -> Iterator[Amount]:
    """Faulty data can ask for more of an option than it allows."""
    for bound in bounds_of(node):
        if bound.constraint.is_most and bound.limit and bound.counts_its_owner and bound.scope is node.parent:
            yield -bound.excess


def _only_way(parent: Node, node: Node) -> Place | None:
    """What meets a least with no choice to make: the option itself, or a group's default or only member."""
    if node.kind != GROUP:
        return node.place
    wanted = changed_text(node.option.attribute("defaultSelectionEntryId"), applied(node, "defaultSelectionEntryId"))
    shown: list[Place] = []
    for place in entries_in(node.place.members()):
        inner = place.groups[len(node.place.groups) + 1 :]
        is_default = wanted in (place.option.id, place.option.link_id, place.key) and bool(wanted)
        if not is_default and len(shown) > 1:
            continue
        if is_on_offer(offered(parent, place)) and not any(is_hidden(probe(parent, group)) for group in inner):
            if is_default:
                return place
            shown.append(place)
    return shown[0] if len(shown) == 1 else None


def _usual_model(group: Node, needed: Decimal | int) -> Place | None:
    """What makes a squad up to its least size where its group names no default: the plainest that has the room."""
    parent, size = group.parent, needed + sum(child.count for child in group.children)
    if parent is None or parent.kind != SELECTION or group.kind != GROUP or size < 2:
        return None
    places = list(entries_in(group.place.members()))
    # Data often types a squad's members as upgrades. Then a leader who is there already tells it from a list of gear.
    is_squad = any(place.option.type == "model" for place in places) or (group.children and size > 2)
    if not is_squad or group.option.attribute("defaultSelectionEntryId") == "none":
        return None
    ranks = {}
    for place in (place for place in places if can_be_picked(parent, place)):
        node = offered(parent, place)
        room, has = span_of(node)[1], sum(child.count for child in group.children if child.key == place.key)
        if room is None or room >= needed:
            ranks[place] = -has, unit_cost_of(node, node.book.main_currency), -MAX_COUNT if room is None else -room
    return min(ranks, key=ranks.__getitem__, default=None)
