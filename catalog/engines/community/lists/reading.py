"""The lines of a typed list for a community game go in; its Choices come out. No file is opened without a faction."""

import difflib
import re
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from decimal import Decimal
from functools import cached_property

from catalog.engines.community import sentences as say
from catalog.engines.community.lists.building import (
    CORRECTED_LINE,
    DROPPED,
    FORCE_LINE,
    JOINS_LINE,
    LIMIT_LINE,
    Building,
    as_new,
    usual_force,
)
from catalog.engines.community.lists.names import number_in_name, plain
from catalog.engines.community.lists.squads import TypedUnit, models_of
from catalog.engines.community.nodes import Node
from catalog.engines.community.options import Option, Place, is_model
from catalog.engines.community.rules import CommunityRules
from catalog.lists.chat import counts_one_of, has_a_count, pieces_of, without_numbering
from catalog.lists.factions import faction_index
from catalog.lists.grammar import MAX_LINE_LENGTH, SQUAD_SIZE, names_in, readings_of, split_options, without_bullet
from catalog.lists.json_fields import checked_names
from catalog.rules.choices import Choices, Selection
from catalog.rules.errors import MAX_MODELS, MAX_NESTING, InputError
from catalog.rules.game_parts import Faction
from catalog.rules.line_changes import read_correction
from catalog.rules.names import NameIndex, fold, nearest
from catalog.rules.numbers import read_amount, read_limit
from catalog.rules.protocol import Ids

_QUOTED_OR_NOTE = re.compile(r'"((?:[^"]|"")*)"|“([^“”]*)”|#(.*)')
# While a line is parsed, each quoted text is stood in for by one character of this private range.
_FIRST_MARK, _MARK = 0xF0000, re.compile("[\U000f0000-\U000ffffd]")

_SIZE = re.compile(rf"[(\[] ?{SQUAD_SIZE} ?(?:[)\]]|(?P<goes_on>[,;]))", re.IGNORECASE)
_AMOUNT = r"-?\d[\d.,]{0,12}"


class _Text:
    """A line less its note, with what is quoted set aside."""

    def __init__(self, line: str) -> None:
        self._quoted: list[str] = []
        self.note = ""
        self.rest = _QUOTED_OR_NOTE.sub(self._set_aside, _MARK.sub("", line)).strip()

    def _set_aside(self, found: re.Match[str]) -> str:
        if found[3] is not None:
            self.note = found[3].strip()
            return ""
        self._quoted.append((found[2] if found[1] is None else found[1].replace('""', '"')).strip())
        return chr(_FIRST_MARK + len(self._quoted) - 1)

    def name(self, part: str) -> str:
        return " ".join(_MARK.sub(" ", part).split())

    def give_names(self, node: Node, part: str, note: str = "") -> None:
        """The first quoted text is a nickname. An option's note is a second one."""
        quoted = [*(self._quoted[ord(mark) - _FIRST_MARK] for mark in _MARK.findall(part)), "", ""]
        node.nickname, node.note = checked_names(quoted[0], note or quoted[1])


@dataclass(frozen=True)
class _Kind:
    name: str
    option: Option
    other_names: tuple[str, ...] = ()


class CommunityLineReader:
    def __init__(self, rules: CommunityRules) -> None:
        self.faction = ""
        self._rules = rules
        self._forces: list[Node] = []  # the one being filled, last, and those that it is inside
        self._lines: list[Node] = []
        self._typed: list[TypedUnit] = []
        self._joins: list[tuple[TypedUnit, str]] = []
        self._limits: dict[str, Decimal | None] = {}
        self._named: list[Node] = []  # options at every depth

    @property
    def units_read(self) -> int:
        return len(self._lines)

    @property
    def _models_read(self) -> int:
        """Enough to stop early. The finished roster is counted exactly."""
        return sum(line.count for line in self._lines if line.option.type != "upgrade")

    @cached_property
    def _usual(self) -> Choices:
        return usual_force(self._rules, self.faction)

    @cached_property
    def _building(self) -> Building:
        return Building(self._rules, self._usual.faction)

    def _force(self) -> Node:
        if not self._forces:
            self._forces = [
                self._building.add_force(self._usual.forces[0].key, self._usual.faction, self._building.tree.root)
            ]
        return self._forces[-1]

    def take(self, text: str) -> None:
        if len(text) > MAX_LINE_LENGTH:
            raise InputError(f"a line holds at most {MAX_LINE_LENGTH:,} characters.")
        bullet = re.sub(r"[\d\s]", "", text.removesuffix(without_bullet(text)))
        text = without_bullet(text)
        if force := FORCE_LINE.fullmatch(text):
            self._take_force(force[1].lower().count("sub"), _Text(force[2]))
        elif limit := LIMIT_LINE.fullmatch(text):
            self._take_limit(limit[1], limit[2].strip())
        elif (joins := JOINS_LINE.fullmatch(text)) and self._lines:
            self._joins.append((self._typed[-1], joins[1].strip()))
        elif (corrected := CORRECTED_LINE.fullmatch(text)) and self._lines:
            self._take_correction(corrected[1].lower(), corrected[2].lower())
        elif not self._take_models(_Text(text), bullet):
            self._take_units(text, bullet)

    def take_summary(self, text: str, nickname: str, note: str, *, lists_every_option: bool) -> None:
        raise InputError(f"Markdown for {self._rules.title} is only a summary. Paste the list's text, or use its JSON.")

    def _take_correction(self, name: str, text: str) -> None:
        value, has_usual, usual = text.partition(" instead of ")
        if not has_usual:
            raise InputError(str(say.HOW_TO_CORRECT(example=f"Corrected {name}: 5 instead of 10")))
        correction = read_correction(name, value.strip(), usual.strip())
        for node in self._typed[-1].nodes:
            node.changes = replace(node.changes, **{name: correction})

    def _take_limit(self, currency: str, amount: str) -> None:
        known = [Faction(key=key, name=each.name.strip()) for key, each in self._building.tree.book.currencies.items()]
        found = NameIndex(known).find(currency, "currency")
        self._limits[found.key] = None if fold(amount) == "none" else read_limit(amount, found.name)

    def _take_force(self, depth: int, text: _Text) -> None:
        """`Force: Kind "Nickname" (120 pts): Faction`. Each `Sub` puts it inside the force above."""
        building = self._building
        if depth == 1:
            self._force()
        if depth > len(self._forces):
            raise InputError("this force has no force above it to be inside. Take away a “Sub”.")
        parent = self._forces[depth - 1] if depth else building.tree.root
        head, _, named = text.rest.partition(":")
        faction = parent.book.id
        if named := text.name(named):
            faction = faction_index(self._rules.factions).find(named, "faction").key
        kind = self._kind_of_force(parent, faction, self._without_price(text.name(head)))
        force = building.add_force(kind.key, faction, parent)
        text.give_names(force, head, text.note)
        self._forces[depth:] = [force]

    def _kind_of_force(self, parent: Node, faction: str, text: str) -> Option:
        kinds = NameIndex(_Kind(plain(each.name), each) for each in self._building.force_kinds(parent, faction))
        name, number = number_in_name(text)
        if found := kinds.matches(name)[max(0, number - 1) :]:
            return found[0].option
        inside = [each for each in self._forces if NameIndex(map(_kind, each.option.forces)).matches(name)]
        if inside and inside[-1] is not parent:
            word = "Sub" + "sub" * self._forces.index(inside[-1]) + "force"
            raise InputError(f"{name} goes inside {plain(inside[-1].option.name)}. Write “{word}: {name}”.")
        raise kinds.unknown(text, "kind of force")

    def _without_price(self, text: str) -> str:
        words = "|".join(["pts?", "points?", re.escape(plain(self._rules.currency))])
        amount = rf"{_AMOUNT} ?(?:{words})\.?(?: each)?"
        return re.sub(rf"(?:[(\[] ?{amount} ?[)\]]|(?: ?[-–—=,])? {amount})$", "", text, flags=re.IGNORECASE).strip()

    def _take_models(self, text: _Text, bullet: str) -> bool:
        """A bullet below a unit, and unlike the unit's own, may count its models."""
        above = self._typed[-1] if self._typed else None
        if not above or bullet in ("", above.bullet) or above.nodes[0].parent is not self._force():
            return False
        head, _, options = text.rest.partition(":")
        name = text.name(head)
        model, unit = self._match(above.nodes[0], name), self._match(self._force(), name)
        if model and is_model(model[0]) and (not unit or name == self._without_price(name)):
            self._add_models(above, *model, text)
        elif unit and not options and self._is_size_of(above, name, *unit):
            above.unnamed_below += unit[1]
        elif model and not unit:
            advice = f"Put it on that unit's line, as in “{above.name}: {plain(model[0].option.name)}”."
            raise InputError(f"“{name}” is an option of {above.name}, not a unit. {advice}")
        elif not unit and above.usual_models and not self._is_units(text):
            raise self._neither_unit_nor_model(above, name)
        else:
            return False
        if unit:
            above.remarks.append(f"has “{name}” below it, which was read as models of that unit.")
        return True

    def _is_units(self, line: _Text) -> bool:
        """Whether it is for the reader of units to take or refuse, though it is not one unit's name."""
        names = self._building.names(self._force())
        text = line.name(names.shield(line.rest).partition(":")[0])
        is_named = any(names.index.matches(name) for piece in pieces_of(text) for name in (piece, *names_in(piece)))
        return is_named or bool(DROPPED.fullmatch(text) or self._set_up_called(self._force(), text))

    def _neither_unit_nor_model(self, above: TypedUnit, text: str) -> InputError:
        *_, name = names_in(text)
        indexes = (self._building.names(node).index for node in (above.nodes[0], self._force()))
        hint = nearest(name, (each.name for index in indexes for each in index.things))
        example = f"{plain(above.usual_models[0].option.name)}: its options"
        return InputError(
            f"“{name.strip()[:100]}” is neither a unit nor a model of {above.name} above it. {hint} "
            f"What a model carries follows its name, as in “{example}”."
        )

    def _is_size_of(self, above: TypedUnit, name: str, place: Place, count: int) -> bool:
        """`20x Spearman` below `Spearmen`. By the very same name it is more units, unless it is a possible size."""
        if place.key != above.nodes[0].key or not above.usual_models or name != self._without_price(name):
            return False
        is_same_name = any(fold(each) == fold(above.name) for each, _ in readings_of(name))
        return not is_same_name or (count > 1 and above.cost_at(self._building, count) is not None)

    def _add_models(self, unit: TypedUnit, place: Place, count: int, text: _Text) -> None:
        head, _, options = text.rest.partition(":")
        made: list[Node] = []
        try:
            for node in unit.nodes:
                made.append(self._building.add(node, place, count))
                text.give_names(made[-1], head, text.note)
                self._take_options(made[-1], options, text, 2)
        except InputError:
            self._building.drop(made)
            raise
        unit.named += made
        unit.named_below += count
        for node in unit.nodes:
            self._building.make_way(node, [place], keep=unit.named)

    def _take_units(self, text: str, bullet: str) -> None:
        """A line holds one unit, or several with no options."""
        has_force, lines, unnamed = bool(self._forces), len(self._lines), list(self._building.unnamed)
        force = self._force()
        before = set(force.children)
        shielded = self._building.names(force).shield(text)
        shielded = without_numbering(shielded, self.resembles_a_unit) or shielded
        try:
            is_one = ":" in shielded or self._match(force, _Text(shielded).name(_Text(shielded).rest))
            for piece in [shielded] if is_one else list(pieces_of(shielded)) or [shielded]:
                self._take_unit(force, _Text(piece), bullet)
        except InputError:
            del self._lines[lines:]
            self._typed = [each for each in self._typed if each.place < lines]
            self._building.drop(child for child in force.children if child not in before)
            if not has_force:
                self._building.editor.remove_force(self._forces.pop())
                self._building.unnamed = unnamed
            raise

    def _match(self, parent: Node, name: str) -> tuple[Place, int] | None:
        names = self._building.names(parent)
        return names.match(parent, name) or names.match(parent, self._without_price(name))

    def _find(self, parent: Node, name: str) -> tuple[Place, int]:
        return self._match(parent, name) or self._building.names(parent).find(parent, self._without_price(name))

    def _take_unit(self, force: Node, text: _Text, bullet: str) -> None:
        building, typed = self._building, TypedUnit(len(self._lines), bullet, presentation=self._building.presentation)
        head, _, options = text.rest.partition(":")
        name = self._take_size_and_price(force, text.name(head), typed)
        found = self._match(force, name) or self._set_up_called(force, name)
        if not found and (dropped := DROPPED.fullmatch(name)):
            key = self._find(force, dropped[1])[0].key
            building.drop(node for node in building.unnamed if node.parent is force and node.key == key)
            return
        place, count = found or self._find(force, name)
        if place.option.type != "upgrade" and count + self._models_read > MAX_MODELS:
            raise InputError(f"a roster holds at most {MAX_MODELS:,} models: {count} cannot be used.")
        is_apart = place.option.minds_position or place.option.associations
        for each in [1] * count if is_apart else [count]:
            node = building.add(force, place, each)
            text.give_names(node, head, text.note)
            typed.usual_models = models_of(node, typed.presentation)
            typed.named += self._take_options(node, options, text, 1)
            typed.nodes.append(node)
            self._lines.append(node)
        is_sized = typed.usual_models or not typed.size or models_of(typed.nodes[0]) or typed.size in (1, typed.models)
        if not (is_sized or typed.take_composition(building)):
            raise InputError(f"{typed.name} has no models to count. {_way_to_count(typed)}")
        self._typed.append(typed)

    def _take_size_and_price(self, force: Node, name: str, typed: TypedUnit) -> str:
        """Returns the name less its size. What is part of a name in the data is neither size nor price."""
        if not self._match(force, name) and (size := _SIZE.search(name)):
            typed.size = int(size[1])
            if not 1 <= typed.size <= MAX_MODELS:
                raise InputError(f"a squad has 1 to {MAX_MODELS:,} models, not {typed.size}.")
            name = " ".join(name.replace(size[0], size[0][0] if size["goes_on"] else " ", 1).split())
        ending = name.removeprefix(self._without_price(name))
        if (amount := re.search(_AMOUNT, ending)) and not self._building.names(force).match(force, name):
            typed.price, typed.is_price_each = _amount_in(amount[0]), "each" in ending.lower()
        return name

    def _set_up_called(self, force: Node, name: str) -> tuple[Place, int] | None:
        """A question may be named by its group, which is what the builder shows."""
        for line in (node for node in self._building.unnamed if node.parent is force):
            if NameIndex(_kind(member) for member in line.option.members if member.is_group).matches(name):
                return line.place, 1
        return None

    def _take_options(self, parent: Node, options: str, text: _Text, depth: int) -> list[Node]:
        """Returns the picks that were named."""
        if depth > MAX_NESTING:
            raise InputError(f"options nest at most {MAX_NESTING} deep.")
        if not options.strip():
            return []
        return self._take_parts(parent, split_options(self._building.names(parent).shield(options)), text, depth)

    def _take_parts(self, parent: Node, parts: Iterable[tuple[str, str]], text: _Text, depth: int) -> list[Node]:
        building, named, dropped, of_its_model = self._building, [], set(), []
        for head, inner in parts:
            name = text.name(head)
            if (without := DROPPED.fullmatch(name)) and not self._match(parent, name):
                dropped.add(self._find(parent, without[1])[0].key)
            elif not self._match(parent, name) and (model := _only_model(parent)) and self._match(model, name):
                of_its_model.append((head, inner))
            else:
                named.append((*self._find(parent, name), head, inner))
        defaults = building.make_way(parent, [place for place, *_ in named])
        building.drop(default for default in defaults if default.key in dropped)
        picks = []
        for place, count, head, inner in named:
            node = building.add(parent, place, count)
            text.give_names(node, head)
            self._take_options(node, inner, text, depth + 1)
            picks.append(node)
        self._named += picks
        if of_its_model:
            self._take_parts(_only_model(parent) or parent, of_its_model, text, depth + 1)
        return picks

    def resembles_a_unit(self, text: str) -> bool:
        if has_a_count(text) or FORCE_LINE.match(text):
            return True
        known = self._unit_names()
        if counts_one_of(known, text):
            return True
        names = (name for piece in pieces_of(text[:200].partition(":")[0]) for name in names_in(piece))
        return any(difflib.get_close_matches(fold(name), known, 1, 0.8) for name in names)

    def names_a_unit(self, text: str) -> bool:
        return not set(self._unit_names()).isdisjoint(map(fold, names_in(text.partition(":")[0])))

    def _unit_names(self) -> list[str]:
        book = self._rules.system.book(self.faction) if self.faction in self._rules.factions else None
        return [fold(option.name) for option in book.roots] if book else []

    def finish(self, headers: Choices, *, names_units: bool) -> Choices:
        self._force()
        building = self._building
        building.drop_unnamed_purchases()
        named = set(building.tree.root.selections()).intersection(self._named)
        for pick in filter(named.__contains__, self._named):
            building.editor.give_way_to(pick, keep=named)
        for unit in self._typed:
            unit.settle_size(building)
        self._lines = [node for node in self._lines if node.count]
        for unit, name in self._joins:
            unit.nodes[-1].joins = self._joined(name).id
        limits = {**building.usual_limits(), **self._limits}
        usual = limits.pop(building.tree.book.main_currency, None)
        further = tuple((key, limit) for key, limit in limits.items() if limit)
        headers = replace(headers, faction=self._usual.faction, limit=headers.limit or usual, limits=further)
        typed = as_new(headers, building.editor.choices())
        return self._with_what_follows(typed)

    def remarks(self, finished: Choices) -> list[tuple[int, str]]:
        is_priced = any(unit.price is not None for unit in self._typed)
        totals = {unit.line: unit.total for unit in self._rules.evaluate(finished).units} if is_priced else {}
        return [
            (unit.place, remark)
            for unit in self._typed
            for remark in (*unit.remarks, *unit.differences(totals, self._rules.currency))
        ]

    def _with_what_follows(self, typed: Choices) -> Choices:
        """The builder adds by itself what some choices bring. A list loses nothing by that, and gains no dear line."""
        settled = as_new(typed, self._rules.settle(typed, Ids()))
        if settled == typed or _picks(typed.selections) - _picks(settled.selections):
            return typed
        lines = {each.line for each in typed.selections}
        if any(unit.cost for unit in self._rules.evaluate(settled).units if unit.line and unit.line not in lines):
            return typed
        return min((typed, settled), key=lambda each: len(self._rules.evaluate(each).findings))

    def _joined(self, text: str) -> Node:
        name, number = number_in_name(text)
        found = [line for line in self._lines if fold(plain(line.option.name)) == fold(name)][max(0, number - 1) :]
        if not found:
            hint = nearest(name, (plain(line.option.name) for line in self._lines))
            raise InputError(f"The list has no “{text[:100]}” to join. {hint}")
        return found[0]


def _only_model(unit: Node) -> Node | None:
    """Players name its options as the unit's own."""
    stacks = [child for child in unit.children if is_model(child.place)]
    return stacks[0] if len(stacks) == 1 else None


def _way_to_count(unit: TypedUnit) -> str:
    if is_model(unit.nodes[0].place):
        return f"For several, write “{unit.size}x {unit.name}”."
    return "Name what it has after a colon."


def _amount_in(text: str) -> Decimal | None:
    """`1,500` is fifteen hundred, as in a limit."""
    for read in (read_amount, read_limit):
        with suppress(InputError):
            return read(text)
    return None


def _kind(option: Option) -> _Kind:
    return _Kind(plain(option.name), option)


def _picks(selections: tuple[Selection, ...], above: str = "") -> Counter[str]:
    """How many there are of each pick, by the way to it."""
    counts = Counter[str]()
    for each in selections:
        path = f"{above or each.line}/{each.key}"
        counts[path] += each.count
        counts.update(_picks(each.options, path))
    return counts
