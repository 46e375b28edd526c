"""An element goes in; out come the modifiers and constraints on it that we can apply, and in words what we cannot."""

from __future__ import annotations

from functools import cached_property

from attrs import frozen

from catalog.engines.community.documents import tag_of
from catalog.engines.community.elements import Element
from catalog.engines.community.logic import Constraint, Known, Modifier, constraints_of, modifiers_of, refuse_deep_logic
from catalog.engines.community.vocabulary import PLAIN_WRAPPERS, IsId, unknown_in, unknowns_under

_GATED = ("modifiers", "modifierGroups")


@frozen(eq=False)  # for slots, in which the cached property is kept too
class Logic:
    modifiers: tuple[Modifier, ...] = ()
    constraints: tuple[Constraint, ...] = ()
    doubts: tuple[str, ...] = ()

    @cached_property
    def by_field(self) -> dict[str, tuple[Modifier, ...]]:
        """The modifiers that change what they are written on."""
        found: dict[str, list[Modifier]] = {}
        for modifier in self.modifiers:
            if modifier.reach is None:
                found.setdefault(modifier.field, []).append(modifier)
        return {field: tuple(modifiers) for field, modifiers in found.items()}

    @property
    def _is_empty(self) -> bool:
        return not (self.modifiers or self.constraints or self.doubts)

    def joined(self, link: Logic) -> Logic:
        if self._is_empty or link._is_empty:
            return link if self._is_empty else self
        return Logic(self.modifiers + link.modifiers, self.constraints + link.constraints, self.doubts + link.doubts)


NO_LOGIC = Logic()


def has_logic(element: Element) -> bool:
    return any(tag_of(wrapper) not in PLAIN_WRAPPERS for wrapper in element)


def logic_in(element: Element, is_id: IsId, known: Known) -> Logic:
    refuse_deep_logic(element)
    doubts = [what for wrapper in element if (what := unknown_in(wrapper, is_id))]

    def is_known(part: Element) -> bool:
        found = list(unknowns_under(part, is_id, skip=_GATED))
        doubts.extend(found)
        return not found

    written = list(modifiers_of(element, known=known))
    unknown = {part for part in {part for each in written for part in _parts_of(each)} if not is_known(part)}
    modifiers = tuple(modifier for modifier in written if unknown.isdisjoint(_parts_of(modifier)))
    constraints = tuple(constraint for constraint in constraints_of(element) if is_known(constraint.element))
    return Logic(modifiers, constraints, tuple(sorted(set(doubts))))


def _parts_of(modifier: Modifier) -> tuple[Element, ...]:
    return modifier.element, *(gate.element for gate in modifier.gates)
