"""The `Force:` lines of a typed list go in; the force that its next unit belongs in comes out."""

from dataclasses import dataclass
from decimal import Decimal

from catalog.engines.community import refusals as refuse
from catalog.engines.community.bounds import bounds_of
from catalog.engines.community.lists.building import Building, usual_force
from catalog.engines.community.lists.names import number_in_name, plain
from catalog.engines.community.look import open_forces
from catalog.engines.community.nodes import Node
from catalog.engines.community.options import Option
from catalog.engines.community.rules import CommunityRules
from catalog.lists.factions import faction_index
from catalog.lists.json_fields import checked_names
from catalog.lists.trimmings import Quoted, cut_price
from catalog.rules.errors import InputError
from catalog.rules.names import NameIndex


@dataclass(frozen=True)
class _Kind:
    name: str
    option: Option
    other_names: tuple[str, ...] = ()


def _kinds(options: list[Option] | tuple[Option, ...]) -> NameIndex[_Kind]:
    return NameIndex(_Kind(plain(option.name), option) for option in options)


class TypedForces:
    """A list that names no force gets its faction's usual one. Until a line is kept in that, it may still give way."""

    def __init__(self, rules: CommunityRules, faction: str, limit: Decimal | None) -> None:
        self._rules, self.faction = rules, faction
        usual = usual_force(rules, faction).forces[0].key
        self.building = Building(rules, faction)
        self._usual = self._fitting(usual, limit) if limit else usual
        self._open: list[Node] = []  # the one being filled, last, and those that it is inside
        self._is_settled = False

    @property
    def current(self) -> Node:
        self.open_usual()
        return self._open[-1]

    def open_usual(self) -> None:
        """Unless there is a force already."""
        if not self._open:
            self._open = [self.building.add_force(self._usual, self.faction, self.building.tree.root)]

    def settle(self) -> None:
        self._is_settled = True

    def _drop_if_unused(self) -> None:
        if self._open and not self._is_settled:
            self.building.editor.remove_force(self._open.pop())
            self.building.unnamed = []

    def take(self, depth: int, text: str) -> str:
        """`Kind "Nickname" (120 pts): Faction`, inside `depth` others. Returns the kind's name."""
        if not depth:
            self._drop_if_unused()
        elif depth > len(self._open or [self.current]):
            raise InputError(refuse.NO_FORCE_ABOVE())
        parent = self._open[depth - 1] if depth else self.building.tree.root
        line = Quoted(text, any_quotes=False)
        head, _, named = line.rest.partition(":")
        faction = parent.book.id
        if named := line.words_in(named):
            faction = faction_index(self._rules.factions).find(named, "faction").key
        kind = self._kind(parent, faction, cut_price(line.words_in(head), plain(self._rules.currency))[0])
        nickname, note = line.names_in(head)
        names = checked_names(nickname, line.note or note)
        force = self.building.add_force(kind.key, faction, parent)
        force.nickname, force.note = names
        self._open[depth:] = [force]
        self.settle()
        return plain(kind.name)

    def _kind(self, parent: Node, faction: str, text: str) -> Option:
        kinds = _kinds(self.building.force_kinds(parent, faction))
        name, number = number_in_name(text)
        if found := kinds.matches(name)[max(0, number - 1) :]:
            return found[0].option
        inside = [each for each in self._open if _kinds(each.option.forces).matches(name)]
        if inside and inside[-1] is not parent:
            word = "Sub" + "sub" * self._open.index(inside[-1]) + "force"
            outer = plain(inside[-1].option.name)
            raise InputError(refuse.GOES_INSIDE(name=name, force=outer, example=f"{word}: {name}"))
        raise kinds.unknown(text, "kind of force")

    def _fitting(self, usual: str, limit: Decimal) -> str:
        """Where the data has kinds of force for games of different sizes, the one for a game of this limit."""
        tree = self.building.tree
        spans = {kind.key: _span_of_points(kind) for kind in open_forces(tree.root, tree, self.faction)}
        _, usual_most = spans.get(usual, (0, None))
        if usual_most is None or limit <= usual_most:
            return usual
        larger = (key for key, (least, most) in spans.items() if (least or most) and least <= limit <= (most or limit))
        return next(larger, usual)


def _span_of_points(force: Node) -> tuple[Decimal, Decimal | None]:
    """The least and the most that the data lets a roster with it cost."""
    main = force.book.main_currency
    queries = ((bound, bound.constraint.query) for bound in bounds_of(force))
    bounds = [
        b for b, query in queries if query.field == main and not (query.child or query.is_percent) and b.limit > 0
    ]
    least = max((bound.limit for bound in bounds if not bound.constraint.is_most), default=Decimal(0))
    return least, min((bound.limit for bound in bounds if bound.constraint.is_most), default=None)
