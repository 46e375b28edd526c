"""An authored game behind the `Rules` protocol."""

from collections import Counter as Tally
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from decimal import Decimal
from functools import cached_property

from catalog.rules.choices import Choices, Selection, numbered
from catalog.rules.errors import MAX_NESTING, Conflict, InputError
from catalog.rules.evaluate import Terms, effects_in_play, evaluate, offer_of, refuse_too_many_models, terms_of
from catalog.rules.force import Force
from catalog.rules.limits import at_their_most, bound, tally
from catalog.rules.picks import is_alike, option_step, with_option
from catalog.rules.profiles import plain_profile
from catalog.rules.protocol import (
    UNIT_UNKNOWN,
    Counter,
    ForceKind,
    Found,
    Heading,
    Ids,
    Intent,
    Line,
    Offer,
    OpenUnit,
    OptionGroup,
    OptionRow,
    Search,
    Section,
    anchor_of,
)
from catalog.rules.ruleset import Effect, Entry, Faction, Group, Ruleset
from catalog.rules.search import find_units
from catalog.rules.tree import Node, resolve

ROSTER_PICKS = "For the whole roster"


class AuthoredRules:
    has_forces = False

    def __init__(self, ruleset: Ruleset) -> None:
        self.ruleset = ruleset
        self.slug, self.title, self.revision = ruleset.slug, ruleset.title, ruleset.revision
        self.summary, self.credits, self.currency = ruleset.summary, ruleset.credits, ruleset.currency
        self.sizes: tuple[Decimal, ...] = ruleset.sizes
        self.one_faction = ruleset.one_faction
        self.factions: Mapping[str, Faction] = ruleset.factions

    def terms(self, choices: Choices) -> Terms:
        return terms_of(self.ruleset, choices)

    def start(self, choices: Choices) -> Choices:
        """Choices with no units get their scenario's set force, if it has one."""
        lines = choices.selections or numbered(self.terms(choices).set_force)
        return self.settle(with_faction_of(self.ruleset, replace(choices, selections=lines), lines), Ids())

    def look(self, choices: Choices) -> "_Look":
        return _Look(self.ruleset, choices)

    def evaluate(self, choices: Choices) -> Force:
        return evaluate(self.ruleset, choices)

    def apply(self, choices: Choices, intent: Intent, ids: Ids) -> tuple[Choices, str]:
        if intent.verb == "add":
            entry = self._entry(intent.key)
            return self.settle(with_unit(self.ruleset, choices, entry.usual(), ids), ids), entry.name
        chosen = next((each for each in choices.selections if each.line == intent.line), None)
        if intent.verb != "option" or chosen is None or intent.key.count("/") >= MAX_NESTING:
            raise InputError("That button is not one of this game's. Reload the page.")
        entry = self._entry(chosen.key)
        changed = with_option(entry, chosen, intent.key.split("/"), intent.step, ids.first_option)
        lines = tuple(changed if each is chosen else each for each in choices.selections)
        return self.settle(replace(choices, selections=lines), ids), entry.name

    def _entry(self, key: str) -> Entry:
        if key not in self.ruleset.pickable:
            raise Conflict(UNIT_UNKNOWN)
        return self.ruleset.pickable[key]

    def settle(self, choices: Choices, ids: Ids) -> Choices:
        refuse_too_many_models(self.ruleset, choices.selections)
        return choices

    def name_of(self, selection: Selection) -> str:
        entry = self.ruleset.pickable.get(selection.key)
        return entry.name if entry else ""

    def stacks(self, choices: Choices, selection: Selection) -> bool:
        return True

    def currencies(self, choices: Choices) -> Mapping[str, str]:
        return {}


def with_faction_of(ruleset: Ruleset, choices: Choices, selections: Sequence[Selection]) -> Choices:
    """A roster with no faction takes that of its first unit."""
    factions = (entry.faction for each in selections if (entry := ruleset.pickable.get(each.key)))
    first = next(filter(None, factions), None)
    return replace(choices, faction=first.key) if first and not choices.faction else choices


def with_unit(ruleset: Ruleset, choices: Choices, new: Selection, ids: Ids) -> Choices:
    twin = next((old for old in choices.selections if is_alike(old, new)), None)
    if twin:
        lines = tuple(replace(old, count=old.count + new.count) if old is twin else old for old in choices.selections)
    else:
        lines = (*choices.selections, replace(new, line=ids.new_line()))
    return with_faction_of(ruleset, replace(choices, selections=lines), [new])


class _Look:
    def __init__(self, ruleset: Ruleset, choices: Choices) -> None:
        self.ruleset, self.choices = ruleset, choices

    @cached_property
    def force(self) -> Force:
        return evaluate(self.ruleset, self.choices)

    @cached_property
    def _nodes(self) -> list[Node]:
        return resolve(self.choices.selections, self.ruleset.pickable)

    def sections(self) -> tuple[Section, ...]:
        lines = tuple(Line(unit, bool(self.ruleset.pickable[unit.key].groups)) for unit in self.force.units)
        return (Section(0, (Heading(Counter("", len(lines)), lines),), tuple(self._counters())),)

    def _counters(self) -> Iterator[Counter]:
        """One for each limit on a count that the roster has begun on, or must."""
        counted = [limit for limit in self.ruleset.limits if not (limit.of_cost or limit.within_unit or limit.each)]
        everything = [pair for node in self._nodes for pair in node.walk(node.count)] if counted else []
        found: dict[str, Counter] = {}
        for limit in counted:
            has, name = tally(limit, everything), limit.target.name
            counter, allowed = found.get(name, Counter(name, has.total)), bound(limit, has.per)
            if not limit.is_most:
                found[name] = replace(counter, least=max(counter.least, allowed))
            elif counter.most is None or allowed < counter.most:
                found[name] = replace(counter, most=allowed)
        return (counter for counter in found.values() if counter.count or counter.least)

    def usual_force(self, wanted: int = 0) -> int:
        return 0

    def find(self, search: Search) -> Found:
        return find_units(self.ruleset, search)

    @cached_property
    def _standing(self) -> tuple[tuple[Effect, ...], set[str], Tally[str]]:
        """The effects in play, the keys of which there is no room for more, and how many there are of each."""
        counts = Tally[str]()
        for node in self._nodes:
            counts[node.entry.key] += node.count
        effects = effects_in_play(terms_of(self.ruleset, self.choices), self._nodes)
        return tuple(effects), at_their_most(self.ruleset, self._nodes), counts

    def offers(self, keys: Sequence[str], force: int = 0) -> tuple[Offer, ...]:
        effects, full, counts = self._standing
        entries = filter(None, map(self.ruleset.pickable.get, keys))
        units = (offer_of(self.ruleset, entry, effects) for entry in entries)
        return tuple(Offer(u, "" if u.is_unit else ROSTER_PICKS, counts[u.key], u.key in full) for u in units)

    def extra_offers(self) -> tuple[Offer, ...]:
        return self.offers([pick.key for group in self.ruleset.roster_groups for pick in group.options])

    def open_unit(self, line: int) -> OpenUnit:
        node = next(node for node in self._nodes if node.selection.line == line)
        entry, chosen = node.entry, node.selection
        has_size = entry.is_squad or chosen.size != entry.usual_size
        return OpenUnit(self._groups(entry, chosen, ""), chosen.size if has_size else None)

    def _groups(self, entry: Entry, chosen: Selection, above: str) -> tuple[OptionGroup, ...]:
        groups = []
        for group in entry.groups:
            rows = tuple(self._rows(chosen.options, group, above))
            counter = Counter(group.name, sum(row.count for row in rows), group.least, group.most)
            problems = () if counter.is_met else (_advice(counter),)
            rows = tuple(replace(row, is_full=counter.is_full) for row in rows)
            groups.append(OptionGroup(counter, rows, (), problems, anchor_of(above, group.key), group.most == 1))
        return tuple(groups)

    def _rows(self, chosen: Sequence[Selection], group: Group, above: str) -> Iterator[OptionRow]:
        for option in group.options:
            row = OptionRow(
                name=option.name,
                path=above + option.key,
                costs=((self.ruleset.currency, option.cost),) if option.cost and self.ruleset.currency else (),
                profiles=tuple(map(plain_profile, option.weapons)),
                rules=option.rules,
                anchor=anchor_of(above, option.key),
            )
            picked = [pick for pick in chosen if pick.key == option.key]
            for pick in picked:
                path = above + option_step(chosen, pick)
                anchor = anchor_of(path) if option.groups else row.anchor
                yield replace(
                    row, path=path, count=pick.count, groups=self._groups(option, pick, f"{path}/"), anchor=anchor
                )
            # Beside re-equipped members there is room for plain ones.
            if not picked or (group.most != 1 and all(pick.loadout.options != option.defaults for pick in picked)):
                yield row

    def questions(self) -> tuple[tuple[int, OptionGroup], ...]:
        return ()

    def force_kinds(self, faction: str = "") -> tuple[ForceKind, ...]:
        return ()


def _advice(counter: Counter) -> str:
    if counter.count < counter.least:
        return f"Add {counter.least - counter.count} more."
    return f"Remove {counter.count - (counter.most or 0)}."
