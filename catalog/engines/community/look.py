"""One community roster as the builder shows it: its forces, headings, offers and open questions."""

from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property, lru_cache, partial

from catalog.engines.community import sentences as say
from catalog.engines.community.armoury import armoury_of
from catalog.engines.community.attachments import hosts_of
from catalog.engines.community.bounds import binding_categories, can_be_picked, slots_of, span_of
from catalog.engines.community.checks import Fault, faults_of, line_costs, suspects_in, totals_of
from catalog.engines.community.editing import Editor
from catalog.engines.community.forces import detachments_in, force_of, shown_currencies, tidy_name
from catalog.engines.community.headings import category_counter
from catalog.engines.community.items import items_of
from catalog.engines.community.kept_lines import KeptLines
from catalog.engines.community.manifest import Manifest
from catalog.engines.community.nodes import GROUP, Node, force_probe
from catalog.engines.community.offers import Offers
from catalog.engines.community.option_rows import OptionRows
from catalog.engines.community.options import Place
from catalog.engines.community.squad_sizes import sizes_of
from catalog.engines.community.trees import Tree, force_options
from catalog.engines.community.units import presentation_in
from catalog.engines.community.values import costs_of, is_hidden
from catalog.rules.choices import Selection
from catalog.rules.counters import Counter
from catalog.rules.errors import InputError
from catalog.rules.force import Force, ForceUnit
from catalog.rules.items import Item
from catalog.rules.numbers import ZERO
from catalog.rules.protocol import OTHERS, ForceKind, ForceSection, Heading, Line, OpenUnit
from catalog.rules.shown_options import OptionGroup
from catalog.rules.unit_search import Armoury, Found, Offer, Search, sorts_for

SETUP: str = say.SETUP()
_PAGE_SIZE = 200
_FEW_ANSWERS = 4  # such questions come first, so that they are not below the screen


def is_setup(unit: ForceUnit) -> bool:
    return not unit.is_of_the_army


def open_forces(parent: Node, tree: Tree, faction: str) -> Iterator[Node]:
    """The forces of that faction which the data shows there, each as it would stand.

    A roster must have one, so where the data hides all of those at the top, they count as shown.
    """
    if book := tree.system.book(faction):
        options = sorted(force_options(parent, book), key=lambda option: option.rank)
        probes = [force_probe(parent, option, book) for option in options]
        shown = [each for each in probes if not is_hidden(each)]
        yield from shown or (probes if parent is tree.root and not tree.forces else ())


class CommunityLook:
    def __init__(self, tree: Tree, manifest: Manifest, edition: Hashable) -> None:
        self.tree, self._manifest, self._edition = tree, manifest, edition
        self._offers: dict[Node, Offers] = {}
        self._counters: dict[tuple[Node, str], Counter] = {}
        self._presentation = presentation_in(tree.book, manifest.presentation)

    @cached_property
    def _faults(self) -> list[Fault]:
        """The tree remembers the totals, for the checks and for the Force."""
        kept = self._kept
        totals_of(self.tree, lambda line: kept.result_or_work(line, "costs", partial(line_costs, line)))
        return faults_of(self.tree, lambda line: kept.result(line, "suspects", partial(suspects_in, line)))

    @cached_property
    def _kept(self) -> KeptLines:
        return KeptLines(self.tree, (self._edition, self._presentation, tuple(self._currencies.items())))

    @cached_property
    def _currencies(self) -> dict[str, str]:
        return shown_currencies(self.tree)

    @cached_property
    def force(self) -> Force:
        return force_of(self.tree, self._manifest, self._edition, self._faults, self._kept)

    @cached_property
    def _units(self) -> dict[int, ForceUnit]:
        return {unit.line: unit for unit in self.force.units if unit.line}

    def sections(self) -> tuple[ForceSection, ...]:
        return self._sections

    @cached_property
    def _sections(self) -> tuple[ForceSection, ...]:
        named = detachments_in(self.tree)
        found = [self._section(f, named[f].name if named else tidy_name(f)) for f in self.tree.root.all_forces()]
        for lost in self.tree.lost_forces:
            lines = tuple(_lost_line(each) for each in self.tree.root.lost if each.force == lost.line)
            found.append(
                ForceSection(lost.line, (Heading(Counter("", 0), lines),), name=lost.label or lost.key, is_lost=True)
            )
        return tuple(found)

    def _section(self, force: Node, name: str) -> ForceSection:
        lines: dict[str, list[Line]] = {SETUP: [], **{key: [] for key in slots_of(force)}}
        for node in force.children:
            unit = self._units[node.id]
            line = Line(unit, bool(node.option.members), is_setup(unit))
            lines.setdefault(SETUP if line.is_setup else node.primary, []).append(line)
        lines.setdefault("", []).extend(map(_lost_line, force.lost))
        headings = [Heading(self._slot_counter(force, key), tuple(found)) for key, found in lines.items()]
        others = (each for each in binding_categories(force) if each.id not in lines)
        is_first = force is self.tree.root.forces[0]
        counters = [category_counter(force, category, self._currencies) for category in others] if is_first else []
        main = force.book.main_currency
        total = sum((heading.subtotal or ZERO for heading in headings), costs_of(force).get(main, ZERO))
        return ForceSection(
            line=force.id,
            headings=tuple(each for each in headings if each.lines or str(each.counter)),
            counters=tuple(each for each in counters if each.least or not each.is_met),
            name=name,
            faction=force.book.id,
            depth=len(list(force.upwards())) - 2,
            total=total if main else None,
        )

    def _slot_counter(self, force: Node, key: str) -> Counter:
        if (force, key) not in self._counters:
            self._counters[force, key] = self._new_counter(force, key)
        return self._counters[force, key]

    def _new_counter(self, force: Node, key: str) -> Counter:
        category = slots_of(force).get(key) or (force.book.definition(key) if key != SETUP else None)
        if category is None:
            return Counter(SETUP if key == SETUP else OTHERS, 0)
        return category_counter(force, category, self._currencies)

    def usual_force(self, wanted: int = 0) -> int:
        return wanted if wanted in self.tree.forces else max(self.tree.forces, default=0)

    def _offers_of(self, line: int) -> tuple[Node, Offers] | None:
        force = self.tree.forces.get(self.usual_force(line))
        if force and force not in self._offers:
            self._offers[force] = Offers(self.tree.system, force, self._edition, self._currencies, self._presentation)
        return (force, self._offers[force]) if force else None

    def find(self, search: Search) -> Found:
        sorts = sorts_for(self._manifest.currency)
        if not (opened := self._offers_of(search.force)):
            return Found((), self.tree.book.id, {}, sorts)
        force, offers = opened
        shelves, shelved, words = offers.shelves(), offers.shelved, search.words
        shelf = next((each.name for each in shelves if each.name == search.shelf and not words), "")
        taken = set() if shelf else {child.key for child in force.children}
        is_all = search.shelf is None or bool(words)
        wanted = (key for key in offers.standings if is_all or shelved.get(key, "") == shelf or key in taken)
        units = {key: offers.unit(key) for key in wanted}
        settings = {key for key, unit in units.items() if is_setup(unit)}
        units = {key: unit for key, unit in units.items() if not (key in settings and offers.standings[key].is_full)}
        keywords = _keywords_of(tuple(unit.keywords for unit in units.values()))
        keys = [key for key, unit in units.items() if search.keyword not in keywords or search.keyword in unit.keywords]
        for word in words:
            keys = [key for key in keys if word in offers.search_text(key)]
        ranks = {slot: rank for rank, slot in enumerate(slots_of(force))}
        direction = {"cheap": 1, "dear": -1}.get(search.sort, 0)

        def rank(key: str) -> tuple[object, ...]:
            unit, category = units[key], offers.standings[key].category
            if key in settings:
                return (len(ranks) + 1, "", 0, unit.name.casefold())
            price = direction and direction * (unit.least_cost or unit.cost or ZERO)
            return ranks.get(category, len(ranks)), category, price, key in shelved, unit.name.casefold()

        return Found(
            keys=tuple(sorted(keys, key=rank)),
            faction=force.book.id,
            keywords=keywords,
            sorts=sorts,
            page_size=_PAGE_SIZE,
            shelves=shelves,
            shelf=shelf,
            withheld=offers.withheld(words) if words else (),
            is_large=offers.is_large,
        )

    def offers(self, keys: Sequence[str], force: int = 0) -> tuple[Offer, ...]:
        if not (opened := self._offers_of(force)):
            return ()
        node, offers = opened
        counts: dict[str, int] = {}
        for child in node.children:
            counts[child.key] = counts.get(child.key, 0) + child.count
        slots, found = dict[str, Counter](), []
        for key in keys:
            if standing := offers.standings.get(key):
                unit = offers.unit(key)
                category = SETUP if is_setup(unit) else standing.category
                slot = slots.get(category) or slots.setdefault(category, self._slot_counter(node, category))
                count = counts.get(key, 0)
                most = None if standing.room is None else max(0, count + standing.room)
                is_full, shelf = standing.is_full or slot.is_full, offers.shelved.get(key, "")
                found.append(Offer(unit, slot.name, count, is_full, most, shelf, offers.remark(key)))
        return tuple(found)

    def armoury(self, key: str, force: int = 0) -> Armoury:
        editor = Editor(self.tree.system, self.tree.given)
        try:
            line = editor.add(editor.tree.forces[self.usual_force(force)], key)
            return armoury_of(line, self._edition, self._presentation)
        except InputError:  # adding the unit says why
            return Armoury()

    def extra_offers(self) -> tuple[Offer, ...]:
        return ()

    def _rows_of(self, line: Node, *, is_brief: bool = False) -> OptionRows:
        return OptionRows(
            self._edition, self._currencies, self._faults, line, is_brief=is_brief, presentation=self._presentation
        )

    def open_unit(self, line: int) -> OpenUnit:
        node = self.tree.lines.get(line)
        if node is None:
            return OpenUnit(())
        places = (
            (force, force.book.place_of(node.key)) for force in self.tree.forces.values() if force is not node.force
        )
        hosts, unit = hosts_of(node, self._units, self.force), self._units[line]
        models = unit.usual_figures or unit.figures
        return OpenUnit(
            groups=self._rows_of(node).of_line(unit.profiles[:1]),
            sizes=sizes_of(self.tree, node, models, self._presentation) if unit.is_unit else (),
            models=models,
            can_join=hosts.named,
            can_also_join=hosts.others,
            joins=node.joins if node.joins in self.tree.lines else 0,
            joins_by_hand=not node.option.associations,
            can_move_to=tuple(force.id for force, place in places if place and can_be_picked(force, place)),
        )

    def items(self, line: int) -> tuple[Item, ...]:
        node = self.tree.lines.get(line)
        return self._kept.result_or_work(node, "items", partial(items_of, node)) if node else ()

    def questions(self) -> tuple[tuple[int, OptionGroup], ...]:
        found = {}
        for fault in self._faults:
            node, line = fault.node, fault.node.top
            is_open = fault.code == "too-few" and node.kind == GROUP and line.id in self._units
            if is_open and node.parent and is_setup(self._units[line.id]):
                work = partial(self._question, node.parent, node.place)
                problems = tuple((each.node.key, each.message) for each in self._faults if each.node.top is line)
                ids = tuple(each.id for each in (node.parent, line, *line.selections()))
                group = self._kept.result_or_work(line, (ids, node.key, problems), work)
                if group and group.all_rows:
                    found[group.anchor] = line.id, replace(group, problems=())
        return tuple(sorted(found.values(), key=lambda pair: len(pair[1].all_rows) > _FEW_ANSWERS))

    def _question(self, parent: Node, group: Place) -> OptionGroup | None:
        return self._rows_of(parent.top, is_brief=True).group_at(parent, group)

    def force_kinds(self, faction: str = "") -> tuple[ForceKind, ...]:
        kinds = []
        for parent in (*self.tree.root.all_forces(), self.tree.root):
            for force in open_forces(parent, self.tree, faction or parent.book.id):
                kinds.append(ForceKind(tidy_name(force), force.key, force.book.id, parent.id, _is_full(force)))
        return tuple(kinds)


def _is_full(force: Node) -> bool:
    room = span_of(force)[1]
    return room is not None and room < 1


def _lost_line(selection: Selection) -> Line:
    unit = ForceUnit(selection.label or selection.key, count=selection.count, is_unit=False, line=selection.line)
    return Line(unit, is_lost=True)


@lru_cache(maxsize=64)
def _keywords_of(each_units: tuple[tuple[str, ...], ...]) -> Mapping[str, str]:
    """Those that several units share. Most units also have their own name as one."""
    counts: dict[str, int] = {}
    for keywords in each_units:
        for keyword in keywords:
            counts[keyword] = counts.get(keyword, 0) + 1
    return {keyword: keyword for keyword in sorted(counts) if counts[keyword] > 1}
