"""Which force each listed unit stands in, and which entry of its name is meant there."""

from collections.abc import Iterator

from catalog.engines.community.bounds import can_be_picked, has_slot, offered
from catalog.engines.community.lists.building import Building
from catalog.engines.community.lists.listed.lexicon import is_called, roots_of
from catalog.engines.community.lists.listed.room import room_for
from catalog.engines.community.look import open_forces
from catalog.engines.community.nodes import Node
from catalog.engines.community.options import Option, Place, entries_in
from catalog.engines.community.remedies import ids_read_by
from catalog.engines.community.trees import force_options
from catalog.engines.community.values import is_hidden, unit_cost_of
from catalog.lists.apps.listed import ListedForce, ListedUnit
from catalog.lists.apps.vocabulary import key_of
from catalog.rules.choices import Choices
from catalog.rules.names import fold

_MOST_KINDS_TRIED = 5


class Placing:
    def __init__(self, building: Building, usual: Choices) -> None:
        self._building, self._usual = building, usual
        self._forces: list[Node] = []  # the one being filled, last, and those that it is inside
        self._is_unnamed = False  # whether that one was opened for a unit that had no other place

    def current_force(self) -> Node:
        """The usual one is started if the list has named none."""
        if not self._forces:
            root = self._building.tree.root
            self._forces = [self._building.add_force(self._usual.forces[0].key, self._usual.faction, root)]
        return self._forces[-1]

    def end_inner_force(self) -> None:
        del self._forces[1:]
        self._is_unnamed = False

    def may_be_outermost(self, listed: ListedForce) -> bool:
        return bool(self._shown_kind(self._building.tree.root, listed.faction, listed.key))

    def start_force(self, listed: ListedForce) -> Node | None:
        """Inside the nearest force that may hold one of its kind, or else at the top."""
        root = self._building.tree.root
        faction = listed.faction
        if not self.may_be_outermost(listed):
            self.current_force()
        for depth, parent in reversed(list(enumerate([root, *self._forces]))):
            kinds = [each for each in self._kinds(parent, faction) if is_called(each, listed.key)]
            if kinds:
                kind = self._shown_kind(parent, faction, listed.key) or kinds[0]
                self._forces[depth:] = [self._building.add_force(kind.key, faction, parent)]
                self._is_unnamed = False
                return self._forces[-1]
        return None

    def _kinds(self, parent: Node, faction: str) -> tuple[Option, ...]:
        book = self._building.tree.system.book(faction)
        return force_options(parent, book) if book else ()

    def _shown_kind(self, parent: Node, faction: str, key: str) -> Option | None:
        shown = (force.option for force in open_forces(parent, self._building.tree, faction))
        return next((kind for kind in shown if is_called(kind, key)), None)

    def place(self, listed: ListedUnit, places: list[Place], *, leads_bullets: bool) -> tuple[Node, Place]:
        """A list that names no inner forces starts each with a unit that has no bullet, which `leads_bullets`."""
        if self._is_unnamed and leads_bullets:
            self.end_inner_force()
        current = self.current_force()
        if listed.exact:  # which says where it stands, whether it may or not
            self._reveal(current, places if not any(can_be_picked(current, place) for place in places) else [])
            return current, _likeliest(current, places, listed)
        forces = [force for force in reversed(self._forces) if force.book is current.book]
        for force in forces:
            if shown := [place for place in places if can_be_picked(force, place)]:
                return force, _likeliest(force, shown, listed)
        for force in forces:
            slotted = [place for place in places if has_slot(offered(force, place))]
            if slotted and (force is current or listed.is_setting):
                self._reveal(force, slotted)
                return force, _likeliest(force, slotted, listed)
        return self._in_a_new_force(places, listed) or (current, _likeliest(current, places, listed))

    def _in_a_new_force(self, places: list[Place], listed: ListedUnit) -> tuple[Node, Place] | None:
        building, top = self._building, self._forces[0]
        if len(self._forces) > 1 and not self._is_unnamed:
            return None
        free = (kind for kind in open_forces(top, building.tree, top.book.id) if not any(kind.option.costs.values()))
        kinds = sorted(free, key=lambda kind: not _wants_a_leader(kind.option))
        for kind in kinds[:_MOST_KINDS_TRIED]:
            force = building.add_force(kind.key, top.book.id, top)
            if shown := [place for place in places if can_be_picked(force, place)]:
                self._forces[1:], self._is_unnamed = [force], True
                return force, _likeliest(force, shown, listed)
            building.drop(force.children)
            building.editor.remove_force(force)
        return None

    def _reveal(self, force: Node, places: list[Place]) -> None:
        """Data hides its rarer units behind a switch, which a list that names one has no need to mention."""
        editor = self._building.editor
        read = ids_read_by(each for place in places for each in place.option.modifiers.get("hidden", ()))
        for parent, switch in _switches(self._forces[0], read) if read else ():
            pick = editor.add(parent, switch.key)
            if any(not is_hidden(offered(force, place)) for place in places):
                return
            editor.set_count(pick, 0)


def _wants_a_leader(kind: Option) -> bool:
    return any(not each.is_most and each.query.value == 1 for slot in kind.categories for each in slot.constraints)


def _likeliest(force: Node, places: list[Place], listed: ListedUnit) -> Place:
    """Of namesakes: one that is shown, spelled so, under the list's heading, with room, and at the list's price."""

    def rank(place: Place) -> tuple[bool, ...]:
        node = offered(force, place)
        heading = key_of(force.book.name_of(node.primary))
        is_under_heading = bool(heading) and set(heading.split()) <= set(key_of(listed.heading).split())
        is_priced_so = unit_cost_of(node, force.book.main_currency) == listed.price
        is_spelled_so = fold(place.option.name) == fold(listed.words)
        return not is_hidden(node), is_spelled_so, is_under_heading, room_for(node) > 0, is_priced_so

    return places[0] if len(places) == 1 else max(places, key=rank)


def _switches(force: Node, ids: set[str]) -> Iterator[tuple[Node, Place]]:
    """The free options with those ids that are off: lines of their own, or picks on a line of settings."""
    holders = [(force, roots_of(force.book))]
    holders += [
        (line, list(entries_in(line.option.places()))) for line in force.children if line.option.type == "upgrade"
    ]
    for parent, places in holders:
        picked = {child.key for child in parent.children}
        for place in places:
            is_a_switch = place.option.type == "upgrade" and not place.option.priced_in and place.key not in picked
            is_a_choice = any(room_for(offered(parent, group)) < 1 for group in place.groups if is_a_switch)
            if is_a_switch and not is_a_choice and ids & {place.option.id, place.option.link_id}:
                yield parent, place
