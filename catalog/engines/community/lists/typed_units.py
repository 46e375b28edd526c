"""The Items of a typed line go in; they come out as units in a community force, or as models of the unit above."""

from collections.abc import Sequence

from catalog.engines.community import refusals as refuse
from catalog.engines.community.lists.building import Building
from catalog.engines.community.lists.names import plain
from catalog.engines.community.lists.squads import TypedUnit, models_of
from catalog.engines.community.lists.typed_options import TypedOptions
from catalog.engines.community.lists.vocabulary import PlaceNames, set_up_called
from catalog.engines.community.nodes import Node, probe
from catalog.engines.community.options import Place, is_model
from catalog.engines.community.values import cost_with_options
from catalog.lists import sentences as say
from catalog.lists.chat import names_a_unit
from catalog.lists.doubts import refuse_a_count_as_price, understood
from catalog.lists.items import Item
from catalog.lists.line_reading import described, neither_unit_nor_model, option_as_unit
from catalog.lists.outcomes import LineReport
from catalog.lists.parsing import parse_one
from catalog.rules.errors import MAX_MODELS, InputError
from catalog.rules.names import fold
from catalog.rules.numbers import with_thousands


class TypedUnits:
    def __init__(self, building: Building, currency: str) -> None:
        self._building, self._currency = building, currency
        self.options = TypedOptions(building)
        self._lines: list[Node] = []

    def take(self, force: Node, items: Sequence[Item], names: PlaceNames, report: LineReport) -> list[TypedUnit]:
        """If it raises, none was added."""
        building, typed, read_as = self._building, [], []
        added: list[Node] = []
        with building.dropping_if_refused(added):
            for item in understood(items, names, report):
                with report.doubting():
                    if item.is_dropped:
                        key = self._place(force, item)[0].key
                        building.drop(node for node in building.unnamed if node.parent is force and node.key == key)
                    else:
                        typed.append(self._unit(force, item, report))
                        added += typed[-1].nodes
                    read_as.append(described(item))
        report.read_as += read_as
        return typed

    def _place(self, force: Node, item: Item) -> tuple[Place, int]:
        """Of namesakes that are on offer, the first that has all the options named."""
        building, names = self._building, self._building.names(force)
        if not names.called(force, item.name) and (set_up := set_up_called(building, force, item.name)):
            return set_up[0], 1
        first, count = names.find(force, item.words)
        for place in names.meant(force, item.name) if item.options else ():
            options = PlaceNames(building, [probe(force, place)])
            if all(options.name_for(each.name) or options.name_for(each.words) for each in item.options):
                return place, count
        return first, count

    def _unit(self, force: Node, item: Item, report: LineReport) -> TypedUnit:
        building = self._building
        place, count = self._place(force, item)
        models = sum(line.count for line in self._lines if line.option.type != "upgrade")  # enough to stop early
        if place.option.type != "upgrade" and count + models > MAX_MODELS:
            raise InputError(refuse.TOO_MANY_COPIES(most=with_thousands(MAX_MODELS), number=count))
        typed = TypedUnit(0, size=item.size, presentation=building.presentation, report=report)
        if item.price and item.price.ends_options:
            typed.closing_price = item.price
        elif item.price:
            typed.price, typed.is_price_each = item.price.amount, item.price.is_each
        is_apart = place.option.minds_position or place.option.associations
        with building.dropping_if_refused(typed.nodes):
            for each in [1] * count if is_apart else [count]:
                typed.nodes.append(building.add(force, place, each))
                self._fit_out(typed, item, report if len(typed.nodes) == 1 else LineReport(is_lenient=True))
            self._check_size(typed)
        self._lines += typed.nodes
        return typed

    def _fit_out(self, typed: TypedUnit, item: Item, report: LineReport) -> None:
        node = typed.nodes[-1]
        node.nickname, node.note = item.nickname, item.note
        typed.usual_models = models_of(node, typed.presentation)
        if item.possible_count:
            refuse_a_count_as_price(item, cost_with_options(node) or None, is_squad=bool(typed.usual_models))
        picks = self.options.take(node, item.options, report)
        typed.named += picks
        typed.last_option = picks[-1] if picks else None

    def _check_size(self, typed: TypedUnit) -> None:
        is_sized = typed.usual_models or not typed.size or models_of(typed.nodes[0]) or typed.size in (1, typed.models)
        if is_sized or typed.take_composition(self._building):
            return
        if is_model(typed.nodes[0].place):
            raise InputError(refuse.NO_MODELS_BUT_COPIES(name=typed.name, example=f"{typed.size}x {typed.name}"))
        raise InputError(refuse.NO_MODELS(name=typed.name))

    def take_below(
        self, above: TypedUnit, text: str, units: Sequence[Item], names: PlaceNames, report: LineReport
    ) -> bool:
        """A bullet below a unit, and unlike the unit's own, may count its models. `units` are what else it may be."""
        holder, unit = above.nodes[0], units[0]
        inner = PlaceNames(self._building, [holder], borrows=False)
        model = parse_one(text, inner, self._currency)
        is_unit = bool(unit.known or unit.is_dropped)
        is_plain = len(units) == 1 and not (unit.price or unit.size or unit.is_dropped)
        found = self._building.names(holder).match(holder, model.words) if model.known else None
        may_be_model = not model.is_dropped and (not is_unit or (is_plain and unit.words == model.words))
        if found and is_model(found[0]) and may_be_model:
            for each in understood([model], inner, report):
                self._add_models(above, found[0], found[1] * (each.size or 1), each, report)
        elif unit.known and is_plain and not unit.options and self._is_size_of(above, unit):
            above.unnamed_below += unit.count
            report.read_as.append(described(unit))
        elif found and not is_unit:
            raise option_as_unit(model, above.name)
        elif above.usual_models and not (is_unit or any(each.known for each in units) or names_a_unit(text, names)):
            models = [each.name for each in self._building.names(holder).index.things if is_model(each.place)]
            raise neither_unit_nor_model(model, above.name, [plain(above.usual_models[0].option.name), *models], names)
        else:
            return False
        if is_unit:
            above.remarks.append(say.MODELS_BELOW(number=above.report.number, name=unit.words))
        return True

    def _is_size_of(self, above: TypedUnit, item: Item) -> bool:
        """`20x Spearman` below `Spearmen`. By the very same name it is more units, unless it is a possible size."""
        if self._place(above.nodes[0].force, item)[0].key != above.nodes[0].key or not above.usual_models:
            return False
        is_same_name = fold(item.name) == fold(above.name)
        return not is_same_name or (item.count > 1 and above.cost_at(self._building, item.count) is not None)

    def _add_models(self, unit: TypedUnit, place: Place, count: int, item: Item, report: LineReport) -> None:
        made: list[Node] = []
        with self._building.dropping_if_refused(made):
            for node in unit.nodes:
                made.append(
                    self.options.pick(node, place, count, item, LineReport(is_lenient=True) if made else report)
                )
        unit.named += made
        unit.named_below += count
        for node in unit.nodes:
            self._building.make_way(node, [place], keep=unit.named)
        report.read_as.append(described(item))
