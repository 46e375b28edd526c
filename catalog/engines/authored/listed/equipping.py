"""One listed unit and its entry go in; its Selection comes out, with each part at whatever depth it belongs."""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from catalog.engines.authored.listed.lexicon import brought_by, is_called
from catalog.engines.authored.ruleset import Group, Pickable
from catalog.lists.apps import sentences as say
from catalog.lists.apps.listed import ListedModels, ListedPart, ListedUnit
from catalog.lists.apps.report import Report, shortened
from catalog.lists.apps.vocabulary import key_of
from catalog.rules.choices import Selection, in_order
from catalog.rules.errors import MAX_MODELS, InputError


@dataclass(eq=False)
class _Pick:
    """Copies that are alike so far. One that is not `is_named` is a default."""

    entry: Pickable
    count: int = 1
    is_named: bool = False
    picks: list["_Pick"] = field(default_factory=list)

    @classmethod
    def of(cls, entry: Pickable, chosen: Selection, *, is_named: bool = False) -> "_Pick":
        picks = [cls.of(entry.options[each.key], each) for each in chosen.options]
        return cls(entry, chosen.count, is_named, picks)

    def copy(self) -> "_Pick":
        return replace(self, picks=[pick.copy() for pick in self.picks])

    def walk(self, copies: int = 1) -> Iterator[tuple["_Pick", int]]:
        yield self, copies
        for pick in self.picks:
            yield from pick.walk(copies * pick.count)

    def group_of(self, option: Pickable) -> Group:
        return next(group for group in self.entry.groups if option in group.options)

    def add(self, option: Pickable, count: int) -> "_Pick":
        """As in a typed list, naming an option replaces the defaults of its group."""
        group = self.group_of(option)
        self.picks = [pick for pick in self.picks if pick.is_named or pick.entry not in group.options]
        self.picks.append(_Pick.of(option, option.usual(count), is_named=True))
        return self.picks[-1]

    def split(self, pick: "_Pick", count: int) -> "_Pick":
        """That many of a pick's copies, to be equipped by themselves."""
        if count >= pick.count:
            return pick
        pick.count -= count
        self.picks.append(replace(pick.copy(), count=count))
        return self.picks[-1]

    def drop_unlisted_purchases(self) -> None:
        for pick in list(self.picks):
            group = self.group_of(pick.entry)
            others = sum(each.count for each in self.picks if each is not pick and each.entry in group.options)
            is_listed = any(each.is_named for each, _ in pick.walk())
            if pick.entry.cost > 0 and not is_listed and others >= group.least:
                self.picks.remove(pick)
            pick.drop_unlisted_purchases()

    @property
    def selection(self) -> Selection:
        return Selection(self.entry.key, self.count, options=in_order(pick.selection for pick in self.picks))


def _brings(entry: Pickable, key: str) -> bool:
    return key in map(key_of, brought_by(entry))


def _way_to(parent: Pickable, key: str) -> list[Pickable]:
    """The fewest options that lead to one of that name, or else to one that brings it."""
    ways, seen = deque([option] for option in parent.options.values()), set(parent.options.values())
    bringing: list[Pickable] = []
    while ways:
        way = ways.popleft()
        if is_called(way[-1], key):
            return way
        bringing = bringing or way * _brings(way[-1], key)
        inner = [option for option in way[-1].options.values() if option not in seen]
        seen.update(inner)
        ways += ([*way, option] for option in inner)
    return bringing


class Outfitter:
    def __init__(self, entry: Pickable, listed: ListedUnit, report: Report) -> None:
        self._entry, self._listed, self._report = entry, listed, report
        self._unit = _Pick.of(entry, entry.usual())
        self._size, self._copies = entry.usual_size, 1

    def selection(self) -> Selection:
        listed, unit = self._listed, self._unit
        counts = [listed.count, *(each.count for each in listed.all_parts), *(each.count for each in listed.models)]
        if max(count or 1 for count in counts) > MAX_MODELS:
            raise InputError(say.TOO_MANY(number=listed.number, most=MAX_MODELS))
        members = [(models, self._member(models)) for models in listed.models]
        figures = sum(models.count or 1 for models, member in members if member is None and models.key)
        if listed.count or figures:
            self._take_count(listed.count or figures)
        for models, member in members:
            stacks = [member] if member else []
            for part in models.parts:
                if not self._give_among(unit, stacks, part.key, part.count):
                    self._give_to_unit(part)
        for part in listed.parts:
            self._give_to_unit(part)
        unit.drop_unlisted_purchases()
        return replace(unit.selection, count=self._copies, size=self._size)

    def _member(self, models: ListedModels) -> _Pick | None:
        members = [option for option in self._entry.options.values() if option.is_model]
        called = [each for each in members if is_called(each, models.key)]
        called = called or [each for each in members if _brings(each, models.key)]
        return self._unit.add(called[0], models.count or 1) if called else None

    def _take_count(self, count: int) -> None:
        """A count is a squad's size. It is copies only if it cannot be that."""
        entry, listed = self._entry, self._listed
        members = [pick for pick in self._unit.picks if pick.entry.is_model]
        figures = max(sum(pick.count for pick in members), entry.usual_size)
        cost = entry.cost + entry.cost_per_figure * entry.usual_size
        cost += sum(pick.entry.cost * copies for pick, copies in self._unit.walk() if pick is not self._unit)
        is_priced_as_copies = bool(cost) and listed.price == cost * count
        if count == figures and not (is_priced_as_copies and not entry.is_squad):
            return
        if entry.is_squad and not (count < entry.least_size and (is_priced_as_copies or count == 1)):
            self._size = count
        elif figures <= 1 or count == 1 or is_priced_as_copies:
            self._copies = count
        elif not self._resize(members, count - figures):
            self._report.remark(
                listed.number, say.OTHER_SIZE(number=listed.number, unit=entry.name, ours=figures, stated=count)
            )

    def _resize(self, members: list[_Pick], more: int) -> bool:
        for pick in sorted(members, key=lambda pick: -pick.count):
            group = self._unit.group_of(pick.entry)
            count = more + sum(each.count for each in members if each.entry in group.options)
            if pick.count + more > 0 and group.least <= count <= (group.most or count):
                pick.count, pick.is_named = pick.count + more, True
                return True
        return False

    def _give_to_unit(self, part: ListedPart) -> None:
        """`3x Walker: 3x Cannon` has one each."""
        count = part.count
        if count and count % self._copies == 0:
            count //= self._copies
        if not self._give(self._unit, part.key, count):
            problem = say.NO_PLACE(words=shortened(part.words), unit=self._entry.name)
            self._report.doubt(part.number, problem, part.words)

    def _give(self, parent: _Pick, key: str, count: int | None) -> bool:
        """`count` is for one copy of the parent."""
        way = _way_to(parent.entry, key)
        is_by_name = bool(way) and is_called(way[-1], key)
        if not is_by_name and self._has_already(parent, key):
            return True
        if len(way) == 1:
            is_for_each = way[0].per_figure and count and count % self._size == 0
            parent.add(way[0], (count or 1) // (self._size if is_for_each else 1))
            return True
        if not way:
            return False
        if self._give_among(parent, list(parent.picks), key, count):
            return True
        # What lies on the way is gained unlisted, so it must be free.
        return all(each.cost <= 0 for each in way[:-1]) and self._give(parent.add(way[0], 1), key, count)

    def _has_already(self, parent: _Pick, key: str) -> bool:
        """An app lists the weapons that an entry cannot be without, and those of its options."""
        bringing = [pick for pick, _ in parent.walk() if _brings(pick.entry, key)]
        for pick in bringing:
            pick.is_named = True
        return bool(bringing)

    def _give_among(self, parent: _Pick, stacks: list[_Pick], key: str, count: int | None) -> bool:
        """`count` is for them all together, and `stacks` gains those that are split off."""
        able = [pick for pick in stacks if _way_to(pick.entry, key) or _brings(pick.entry, key)]
        if not able:
            return False
        bearers = sum(pick.count for pick in able)
        each, left = divmod(count or bearers, bearers)
        is_given = True
        for pick in sorted(able, key=lambda pick: _named_beside(pick, key)):
            if left:
                more = parent.split(pick, left)
                left -= more.count
                is_given &= self._give(more, key, each + 1)
                if more is pick:
                    continue
                stacks.append(more)
            if each:
                is_given &= self._give(pick, key, each)
        return is_given


def _named_beside(pick: _Pick, key: str) -> int:
    """How much the list has given it already in the group that the name leads to."""
    way = _way_to(pick.entry, key)
    rivals = pick.group_of(way[0]).options if way else ()
    return sum(each.count for each in pick.picks if each.is_named and each.entry in rivals)
