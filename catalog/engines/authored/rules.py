"""An authored game behind the `Rules` protocol."""

from collections import Counter as Tally
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from decimal import Decimal
from functools import cached_property

from catalog.engines.authored import sentences as say
from catalog.engines.authored.abilities import (
    AuthoredAttacks,
    AuthoredFilling,
    AuthoredReference,
    AuthoredScenarios,
    AuthoredUnitList,
)
from catalog.engines.authored.checks import check_allowed
from catalog.engines.authored.conditions import are_met, met_by_roster
from catalog.engines.authored.evaluate import Priced, evaluate, force_of, price_roster, refuse_too_many_models, terms_of
from catalog.engines.authored.items import items_of
from catalog.engines.authored.limits import bound, everything_in, full_groups, tally, without_room
from catalog.engines.authored.option_prices import weapons_as_offered
from catalog.engines.authored.option_rows import option_groups
from catalog.engines.authored.picks import with_faction_of, with_option, with_unit
from catalog.engines.authored.ruleset import Limit, Pickable, Ruleset
from catalog.engines.authored.search import find_units
from catalog.engines.authored.summaries import starts
from catalog.engines.authored.tree import Node, resolve
from catalog.rules.choices import Choices, Selection, numbered
from catalog.rules.counters import Counter
from catalog.rules.errors import MAX_MODELS, MAX_NESTING, Conflict, InputError
from catalog.rules.force import Force
from catalog.rules.game_parts import Faction
from catalog.rules.items import Item
from catalog.rules.protocol import (
    OTHERS,
    UNIT_UNKNOWN,
    ForceKind,
    ForceSection,
    Heading,
    Ids,
    Intent,
    Line,
    OpenUnit,
    Rules,
)
from catalog.rules.sentences import copies
from catalog.rules.setup_choices import SetupAnswer, SetupChoice
from catalog.rules.shown_options import OptionGroup
from catalog.rules.squad_sizes import SquadSize, usual_sizes
from catalog.rules.starts import Start
from catalog.rules.targets import Target
from catalog.rules.terms import Terms
from catalog.rules.unit_search import Armoury, Found, Offer, Search

ROSTER_PICKS = say.ROSTER_PICKS()


class AuthoredRules:
    has_effects = True
    has_forces = has_datasheets = opens_by_faction = False

    def __init__(self, ruleset: Ruleset) -> None:
        self.ruleset = ruleset
        self.slug, self.title, self.revision = ruleset.slug, ruleset.title, ruleset.revision
        self.summary, self.credits, self.currency = ruleset.summary, ruleset.credits, ruleset.currency
        self.sizes: tuple[Decimal, ...] = ruleset.sizes
        self.one_faction, self.theme = ruleset.one_faction, ruleset.theme
        self.factions: Mapping[str, Faction] = ruleset.factions

    @property
    def scenarios(self) -> AuthoredScenarios | None:
        return AuthoredScenarios(self.ruleset) if self.ruleset.scenarios else None

    @property
    def attacks(self) -> AuthoredAttacks | None:
        return AuthoredAttacks(self.ruleset, self.ruleset.attack) if self.ruleset.attack else None

    @property
    def filling(self) -> AuthoredFilling:
        return AuthoredFilling(self.ruleset)

    @property
    def reference(self) -> AuthoredReference:
        return AuthoredReference(self.ruleset)

    @property
    def unit_list(self) -> AuthoredUnitList:
        return AuthoredUnitList(self.ruleset)

    def starts(self) -> list[Start]:
        return starts(self.ruleset)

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
        if intent.verb == "size" and chosen and intent.typed:
            name = self._entry(chosen.key).name
            intent.typed.check(name, chosen.size, least=1)
            return self._with_line(choices, chosen, replace(chosen, size=intent.typed.wanted), ids), name
        if intent.verb != "option" or chosen is None or intent.key.count("/") >= MAX_NESTING:
            raise InputError(say.STRANGE_BUTTON())
        entry = self._entry(chosen.key)
        changed = with_option(entry, chosen, intent.key.split("/"), intent.typed or intent.step, ids.first_option)
        return self._with_line(choices, chosen, changed, ids), entry.name

    def _with_line(self, choices: Choices, old: Selection, new: Selection, ids: Ids) -> Choices:
        lines = tuple(new if each is old else each for each in choices.selections)
        return self.settle(replace(choices, selections=lines), ids)

    def _entry(self, key: str) -> Pickable:
        if key not in self.ruleset.pickable:
            raise Conflict(UNIT_UNKNOWN)
        return self.ruleset.pickable[key]

    def settle(self, choices: Choices, ids: Ids) -> Choices:
        refuse_too_many_models(self.ruleset, choices.selections)
        return choices

    def sized(self, choices: Choices) -> Choices:
        return choices

    def setup_choices(self) -> tuple[SetupChoice, ...]:
        return ()

    def with_setup(self, choices: Choices, answers: Sequence[SetupAnswer], ids: Ids) -> Choices:
        return choices

    def name_of(self, selection: Selection) -> str:
        entry = self.ruleset.pickable.get(selection.key)
        return entry.name if entry else ""

    def stacks(self, choices: Choices, selection: Selection) -> bool:
        return True

    def usual(self, key: str) -> Selection | None:
        return self.ruleset.pickable[key].usual() if key in self.ruleset.pickable else None

    def as_seen(self, choices: Choices) -> Choices:
        nodes = resolve(choices.selections, self.ruleset.pickable)
        return replace(choices, selections=tuple(node.known for node in nodes))

    def skipped(self, choices: Choices, written_under: Rules) -> tuple[str, ...]:
        return tuple(_lacking(resolve(choices.selections, written_under.ruleset.pickable), self.ruleset.pickable))

    def currencies(self, choices: Choices) -> Mapping[str, str]:
        return {}


def _lacking(nodes: Sequence[Node], entries: Mapping[str, Pickable], whose: str = "") -> Iterator[str]:
    for node in nodes:
        if entry := entries.get(node.entry.key):
            yield from _lacking(node.children, entry.options, entry.name)
        else:
            name = copies(node.count, node.entry.name)
            yield say.OPTION_OF_UNIT(option=name, unit=whose) if whose else name


class _Look:
    def __init__(self, ruleset: Ruleset, choices: Choices) -> None:
        self.ruleset, self.choices = ruleset, choices

    @cached_property
    def _priced(self) -> Priced:
        return price_roster(self.ruleset, self.choices)

    @cached_property
    def force(self) -> Force:
        return force_of(self.ruleset, self.choices, self._priced)

    def sections(self) -> tuple[ForceSection, ...]:
        ruleset, counters = self.ruleset, self._counters()
        lines: dict[str, list[Line]] = {ruleset.keywords[key]: [] for key in ruleset.headings}
        for unit in self.force.units:
            name = unit.role or ((OTHERS if unit.is_unit else ROSTER_PICKS) if ruleset.headings else "")
            lines.setdefault(name, []).append(Line(unit, bool(ruleset.pickable[unit.key].groups)))
        for name, targets in self._targets().items():
            counters[name] = replace(counters.get(name, Counter(name, 0)), targets=tuple(targets.values()))
        headings = tuple(Heading(counters.pop(name, Counter(name, 0)), tuple(own)) for name, own in lines.items())
        return (ForceSection(0, headings, tuple(each for each in counters.values() if each.count or each.least)),)

    def _counters(self) -> dict[str, Counter]:
        """One for each thing whose number in the roster is limited."""
        limits = [
            each for each in self._priced.limits if not (each.of_cost or each.column or each.within_unit or each.each)
        ]
        everything = everything_in(self._priced.nodes) if limits else []
        found: dict[str, Counter] = {}
        measures: dict[str, tuple[object, ...]] = {}
        for limit in limits:
            has, name = tally(limit, everything), _counter_name(limit, self.ruleset)
            measure = (limit.of_models, *(each for each in limit.conditions if each.of == "unit"))
            if measures.setdefault(name, measure) != measure:
                continue
            counter, allowed = found.get(name, Counter(name, has.total)), bound(limit, has.per)
            if not limit.is_most:
                found[name] = replace(counter, least=max(counter.least, allowed))
            elif counter.most is None or allowed < counter.most:
                found[name] = replace(counter, most=allowed)
        return found

    def _targets(self) -> dict[str, dict[str, Target]]:
        """The limits on what is spent under each heading, by its name and their currency."""
        found: dict[str, dict[str, Target]] = {}
        for limit in self._priced.limits:
            is_of_some = limit.within_unit or limit.each or any(each.of == "unit" for each in limit.conditions)
            if (limit.of_cost or limit.column) and limit.target.key in self.ruleset.headings and not is_of_some:
                has = tally(limit, everything_in(self._priced.nodes))
                currency = limit.column.name if limit.column else self.ruleset.currency
                own = found.setdefault(limit.target.name, {})
                target = own.get(currency, Target(currency, has.total))
                own[currency] = target.within(bound(limit, has.per), is_most=limit.is_most)
        return found

    def usual_force(self, wanted: int = 0) -> int:
        return 0

    def find(self, search: Search) -> Found:
        return find_units(self.ruleset, search)

    def offers(self, keys: Sequence[str], force: int = 0) -> tuple[Offer, ...]:
        ruleset, priced = self.ruleset, self._priced
        counts = Tally[str]()
        for node in priced.nodes:
            counts[node.entry.key] += node.count
        pairs = [priced.offer(ruleset, entry.usual(), entry) for entry in filter(None, map(ruleset.pickable.get, keys))]
        full = self._without_room([node for node, _ in pairs]) if pairs else set()
        others = OTHERS if ruleset.headings else ""
        return tuple(
            Offer(unit, unit.role or others if unit.is_unit else ROSTER_PICKS, counts[unit.key], unit.key in full)
            for _, unit in pairs
        )

    def _without_room(self, offers: list[Node]) -> set[str]:
        ruleset, priced = self.ruleset, self._priced
        full = {*without_room(priced.limits, priced.nodes, offers), *full_groups(ruleset, priced.nodes)}
        for offer in offers:
            entry = offer.entry
            is_barred = any(check_allowed(ruleset, priced.faction, [*priced.nodes, offer])) if entry.factions else False
            if (
                is_barred
                or not are_met(entry.conditions, offer)
                or self._turns_on_a_limit(offer)
                or (entry.most_count and sum(n.count for n in priced.nodes if n.entry is entry) >= entry.most_count)
            ):
                full.add(entry.key)
        return full

    def _turns_on_a_limit(self, offer: Node) -> bool:
        """Whether adding it would change a condition, and so break a rule that holds now."""
        ruleset, priced = self.ruleset, self._priced
        changeable = any(each.of == "roster" for each in ruleset.roster_conditions)
        if not changeable or met_by_roster(ruleset, [*priced.nodes, offer], priced.faction.key) == priced.met:
            return False
        after = evaluate(ruleset, replace(self.choices, selections=(*self.choices.selections, offer.selection)))
        broken = [sum(each.code in ("too-many", "not-allowed") for each in f.findings) for f in (self.force, after)]
        return broken[1] > broken[0]

    def armoury(self, key: str, force: int = 0) -> Armoury:
        return weapons_as_offered(self.ruleset, self.ruleset.pickable[key])

    def extra_offers(self) -> tuple[Offer, ...]:
        return self.offers([pick.key for group in self.ruleset.roster_groups for pick in group.options])

    def open_unit(self, line: int) -> OpenUnit:
        node = next(node for node in self._priced.nodes if node.selection.line == line)
        entry, chosen = node.entry, node.selection
        has_size = entry.is_squad or chosen.size != entry.usual_size
        groups = option_groups(self.ruleset, self._priced, node, entry, chosen)
        sizes = self._sizes(entry, chosen) if entry.is_squad and node.cost else ()
        return OpenUnit(groups, chosen.size if has_size else None, sizes=sizes, models=chosen.size)

    def _sizes(self, entry: Pickable, chosen: Selection) -> tuple[SquadSize, ...]:
        def cost_at(size: int) -> Decimal | None:
            lines = tuple(replace(e, size=size) if e.line == chosen.line else e for e in self.choices.selections)
            unit = evaluate(self.ruleset, replace(self.choices, selections=lines)).unit_on(chosen.line)
            return unit.cost if unit else None

        allowed = range(entry.least_size, min(entry.most_size or MAX_MODELS, MAX_MODELS) + 1)
        # Its price is by the figure, so it has no steps to look for.
        usual = usual_sizes(allowed, bool(entry.most_size), Decimal) if allowed else []
        return tuple(SquadSize(size, cost_at(size)) for size in sorted({*usual, entry.usual_size}))

    def items(self, line: int) -> tuple[Item, ...]:
        node = next((node for node in self._priced.nodes if node.selection.line == line), None)
        return items_of(node, self.ruleset.currency) if node else ()

    def questions(self) -> tuple[tuple[int, OptionGroup], ...]:
        return ()

    def force_kinds(self, faction: str = "") -> tuple[ForceKind, ...]:
        return ()


def _counter_name(limit: Limit, ruleset: Ruleset) -> str:
    target = limit.target
    if target.is_everything:
        return say.ALL_MODELS() if limit.of_models else say.ALL_UNITS()
    if limit.of_models and target.is_gear:
        return say.MODELS_WITH(name=target.name)
    return say.MODELS_OF(name=target.name) if limit.of_models and target.key not in ruleset.headings else target.name
