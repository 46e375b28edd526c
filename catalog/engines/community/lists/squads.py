"""What a typed line says of its unit's size and price goes in; squads of that size come out, and remarks on the rest.

Lists from elsewhere count models where ours count units, so only a price can tell what `10 Spearmen` means.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from decimal import Decimal

from catalog.engines.community import refusals as refuse
from catalog.engines.community.bounds import broken_bounds
from catalog.engines.community.forces import tidy_name
from catalog.engines.community.lists.building import Building
from catalog.engines.community.lists.names import plain
from catalog.engines.community.nodes import Node, probe
from catalog.engines.community.option_changes import change_option
from catalog.engines.community.options import Place, is_model
from catalog.engines.community.squad_sizes import sizes_by_choice
from catalog.engines.community.units import presentation_in, units_of
from catalog.engines.community.values import cost_with_options
from catalog.lists import sentences as say
from catalog.lists.items import StatedPrice
from catalog.lists.outcomes import LineReport
from catalog.rules.errors import InputError
from catalog.rules.force import ForceUnit
from catalog.rules.numbers import ZERO, to_cents
from catalog.rules.presentation import Presentation
from catalog.rules.sentences import any_of
from catalog.rules.typed_counts import TypedCount


def models_of(unit: Node, presentation: Presentation | None = None) -> list[Place]:
    """The kinds of model that it has, the commonest first."""
    stacks = sorted(unit.children, key=lambda child: -child.count)
    members = set[str]()
    if any(stack.count > 1 and not is_model(stack.place) for stack in stacks):  # data may type soldiers as upgrades
        members = {pick.name for pick in _counted(unit, presentation).picks if pick.is_model}
    return [stack.place for stack in stacks if is_model(stack.place) or tidy_name(stack) in members]


def size_of(unit: Node, presentation: Presentation | None) -> int:
    """As its card counts them."""
    return _counted(unit, presentation).figures


def _counted(unit: Node, presentation: Presentation | None) -> ForceUnit:
    return units_of([unit], {}, presentation_in(unit.book, presentation))[0]


def _is_within_bounds(unit: Node, place: Place) -> bool:
    stacks = [child for child in unit.children if child.key == place.key]
    groups = [probe(unit, group) for group in place.groups]
    return not any(bound.scope is unit for node in (*stacks, *groups) for bound in broken_bounds(node))


@dataclass
class TypedUnit:
    """One unit as a list gives it. `nodes` are several where its copies stand apart.

    `place` is the first one's among the list's units. `named` are the picks that the list asks for by name, and
    `usual_models` those that the unit comes with.
    """

    place: int
    bullet: str = ""
    price: Decimal | None = None
    is_price_each: bool = False
    size: int | None = None
    nodes: list[Node] = field(default_factory=list)
    named: list[Node] = field(default_factory=list)
    usual_models: list[Place] = field(default_factory=list)
    named_below: int = 0  # models in the bullets below its line
    unnamed_below: int = 0  # and those there that go by the unit's own name
    remarks: list[str] = field(default_factory=list)
    presentation: Presentation | None = None
    report: LineReport = field(default_factory=LineReport)
    closing_price: StatedPrice | None = None  # after its options, and so perhaps the last one's
    last_option: Node | None = None

    @property
    def name(self) -> str:
        return plain(self.nodes[0].option.name)

    @property
    def count(self) -> int:
        return sum(node.count for node in self.nodes)

    @property
    def models(self) -> int:
        return size_of(self.nodes[0], self.presentation)

    @property
    def wanted_size(self) -> int | None:
        return self.size or (self.unnamed_below + self.named_below if self.unnamed_below else None)

    def take_composition(self, building: Building) -> bool:
        """Where its size is one of a few choices, such as "1 leader and 9 troopers", makes the one that was typed."""
        presentation = presentation_in(self.nodes[0].book, self.presentation)
        sizes = sizes_by_choice(building.editor, self.nodes[0], presentation)
        if wanted := next((each for each in sizes if each.models == self.size), None):
            for node in self.nodes:
                change_option(building.editor, node, wanted.path, TypedCount(wanted.count))
        elif sizes:
            known = any_of([str(each.models) for each in sizes])
            raise InputError(refuse.NO_SUCH_SIZE(name=self.name, sizes=known, size=str(self.size)))
        return bool(wanted)

    def settle_size(self, building: Building) -> None:
        """Once the list is whole, since a price may depend on the rest of it."""
        for node in self.nodes if self.wanted_size else ():
            self._resize(building, node, self.wanted_size or 0)
        if self.count > 1 and self.usual_models and self.wanted_size in (None, self.count):
            self._read_count_as_size(building)

    def _read_count_as_size(self, building: Building) -> None:
        count, total = self.count, sum(map(cost_with_options, self.nodes), ZERO)
        if not total or self.is_price_each or self.price == to_cents(total):
            return
        cost = self.cost_at(building, count)
        if cost is not None and to_cents(cost) == self.price:
            building.drop(self.nodes[1:])
            del self.nodes[1:]
            building.editor.set_count(self.nodes[0], 1)
            self._resize(building, self.nodes[0], count)
            self.remarks.append(say.COUNT_AS_SIZE(number=self.report.number, name=self.name, size=count))
        elif cost is not None and self.price is None and not self.size:
            self.remarks.append(say.COUNT_AS_UNITS(number=self.report.number, name=self.name, size=count))

    def cost_at(self, building: Building, size: int) -> Decimal | None:
        """Of one copy with that many models, or None if the data does not allow it."""
        unit = self.nodes[0]
        more = size - size_of(unit, self.presentation)
        if not more:
            return cost_with_options(unit) / unit.count
        trials = (_try(building, unit, model, more) for model in self._adjustable(unit, more))
        return next((cost for cost in trials if cost is not None), None)

    def _adjustable(self, unit: Node, more: int) -> list[Place]:
        """A number that was typed is never changed."""
        named = {node.key for node in self.named}
        return [each for each in self.usual_models if each.key not in named and _count_of(unit, each) + more >= 0]

    def _resize(self, building: Building, unit: Node, size: int) -> None:
        """A size that the data does not allow is given all the same, for the checks to report."""
        more = size - size_of(unit, self.presentation)
        if more and (models := self._adjustable(unit, more)):
            allowed = (model for model in models if _try(building, unit, model, more) is not None)
            _add_models(building, unit, next(allowed, models[0]), more)

    def differences(self, totals: Mapping[int, Decimal | None], currency: str) -> Iterator[str]:
        return iter(self.compared(totals, currency).remarks)

    def compared(self, totals: Mapping[int, Decimal | None], currency: str) -> LineReport:
        """Its stated size and price with its own. `totals` are by line, as the finished roster has them."""
        found = LineReport(self.report.number)
        if self.usual_models and self.wanted_size and self.wanted_size != self.models:
            found.remarks.append(
                say.OTHER_SIZE(number=found.number, stated=self.wanted_size, name=self.name, ours=self.models)
            )
        if currency:
            total = sum((totals.get(node.id) or ZERO for node in self.nodes), ZERO)
            stated = self.closing_price or StatedPrice(self.price, self.is_price_each)
            last = self.last_option
            costs = (
                [cost_with_options(last) / share for share in (self.count, last.number)] if last and last.count else []
            )
            found.compare(self.name, self.count, stated, total, [to_cents(cost) for cost in costs])
        return found


def _count_of(unit: Node, model: Place) -> int:
    return next((child.count for child in unit.children if child.key == model.key), 0)


def _add_models(building: Building, unit: Node, model: Place, more: int) -> None:
    if stack := next((child for child in unit.children if child.key == model.key), None):
        building.editor.set_count(stack, stack.count + more)
    else:
        building.add(unit, model, more)


def _try(building: Building, unit: Node, model: Place, more: int) -> Decimal | None:
    """What one copy would cost with more of a model, if that is allowed. The unit is left as it was."""
    copies = unit.count
    building.editor.set_count(unit, 1)
    _add_models(building, unit, model, more)
    cost = cost_with_options(unit) if _is_within_bounds(unit, model) else None
    _add_models(building, unit, model, -more)
    building.editor.set_count(unit, copies)
    return cost
