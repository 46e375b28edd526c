"""Spend what is left: the legal additions that come closest to a roster's limit."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from functools import partial
from itertools import chain, islice
from math import gcd

from catalog.engines.authored import checks
from catalog.engines.authored import sentences as say
from catalog.engines.authored.effects import roster_effects, set_costs
from catalog.engines.authored.evaluate import effects_on, evaluate, price_roster, terms_of
from catalog.engines.authored.fill_search import Counts, FillCandidate, FillSearch, Gauge, OutOfSteps
from catalog.engines.authored.limits import holds, tally
from catalog.engines.authored.ruleset import Condition, Group, Limit, Pickable, Ruleset
from catalog.engines.authored.tree import Node, resolve
from catalog.engines.authored.variants import VariantFinder
from catalog.rules.choices import Choices, Selection
from catalog.rules.errors import MAX_MODELS, InputError
from catalog.rules.force import Force
from catalog.rules.numbers import ZERO
from catalog.rules.sentences import amount_in, in_turn

SUGGESTIONS = 5
INEXACT = say.INEXACT()
_MAX_VARIANTS = 200
_MAX_VARIANTS_IN_ALL = 4_000
_MAX_BITS = 200_000_000
_MAX_FULL_CHECKS = 100
_MAX_STEPS_IN_ALL = 400_000
_STEPS_PER_OPTION = 3  # pricing and checking one option, against one step of the search

_Reading = tuple[Decimal, int]
_GaugeKey = tuple[Limit | Group, Pickable | None]


@dataclass(frozen=True)
class Completion:
    total: Decimal
    add: tuple[Selection, ...]


@dataclass(frozen=True)
class Fill:
    """`exact` is false where the search could not try everything, so a better answer may exist."""

    completions: tuple[Completion, ...]
    exact: bool = True
    reason: str = ""


def fill(ruleset: Ruleset, choices: Choices) -> Fill:
    force = evaluate(ruleset, choices)
    if force.left is None:
        raise InputError(say.NO_LIMIT_TO_FILL() if ruleset.currency else say.NO_POINTS_TO_FILL())
    if terms_of(ruleset, choices).set_force:
        return Fill((), reason=say.SET_FORCE_IS_FULL())
    if any(finding.code in ("over-limit", "mixed-factions", "unique") for finding in force.findings):
        return Fill((), reason=say.MEND_IT_FIRST())
    factions = [force.faction.key] if ruleset.one_faction else [""]
    if ruleset.one_faction and not force.faction.key:
        factions = list(ruleset.factions) or [""]
    results = list(_by_faction(ruleset, choices, force, factions))
    exact = all(result.exact for result in results)
    found = list(dict.fromkeys(completion for result in results for completion in result.completions))
    best = max((completion.total for completion in found), default=ZERO)
    left = amount_in(force.left, force.currency)
    reason = "" if found else (say.NOTHING_FITS if exact else say.NOTHING_FOUND)(amount=left)
    if not found and (faults := [f.message for f in force.findings if f.code in ("too-many", "too-few")]):
        reason = in_turn(say.NOTHING_MENDS() if exact else say.NOTHING_FOUND_MENDS(), faults[0])
    closest = tuple(completion for completion in found if completion.total == best)
    return Fill(closest[:SUGGESTIONS], exact, reason)


def _by_faction(ruleset: Ruleset, choices: Choices, force: Force, factions: Sequence[str]) -> Iterator[Fill]:
    steps = 0
    for faction in factions:
        if steps > _MAX_STEPS_IN_ALL:
            yield Fill((), exact=False)
            return
        filler = _Filler(ruleset, choices, force, faction)
        yield filler.run()
        steps += filler.steps


class _Filler:
    """Turns one faction's catalog into candidates and gauges for the search, and its answers back into units."""

    def __init__(self, ruleset: Ruleset, choices: Choices, force: Force, faction: str) -> None:
        self.ruleset, self.choices, self.force = ruleset, choices, force
        self.left = force.left or ZERO
        self.full_checks = self.steps = 0
        self.priced = price_roster(ruleset, replace(choices, faction=faction or choices.faction))
        self.present, self.effects = self.priced.nodes, self.priced.effects
        # A condition that an addition could change makes the sums below hold only for the roster as it is.
        self.exact = not any(_could_change(each, self.priced.met) for each in ruleset.roster_conditions)
        self.limits = self.priced.limits
        picks = [pick for group in ruleset.roster_groups for pick in group.options]
        self.offers = self._offers([*ruleset.units_of(faction), *picks])

    def _offers(self, entries: Sequence[Pickable]) -> list[tuple[Node, dict[_GaugeKey, _Reading]]]:
        """Each affordable way to take each entry, dearest first, less those that differ in nothing that counts."""
        offers: dict[object, tuple[Node, dict[_GaugeKey, _Reading]]] = {}
        allowance = max(1, min(_MAX_VARIANTS, _MAX_VARIANTS_IN_ALL // max(1, sum(bool(e.groups) for e in entries))))
        finder = VariantFinder(allowance, do_sizes_count=any(each.of_models or each.column for each in self.limits))
        for entry in entries:
            ways, is_all = finder.of(entry)
            self.exact &= is_all
            if self.steps > _MAX_STEPS_IN_ALL:
                self.exact = False
                break
            for node in resolve(ways, self.ruleset.pickable):
                node.met = self.priced.met
                self._count_steps([node])
                if any(e.column is None and not e.grants for e in roster_effects([node]) - set(self.effects)):
                    self.exact = False  # it reprices the other units, which a sum of costs cannot express
                    continue
                cost = set_costs(node, node, effects_on(node, self.effects))
                if any(limit.column for limit in self.limits):
                    node.totals = self.priced.offer(self.ruleset, node.selection, entry)[0].totals
                moves = self._readings([node])
                if cost <= self.left and (cost or any(map(_can_help, moves))) and self._is_sound(node):
                    offers.setdefault((entry, cost, frozenset(moves.items())), (node, moves))
        self.steps += finder.steps
        return sorted(offers.values(), key=lambda offer: -offer[0].cost)

    def _count_steps(self, nodes: Sequence[Node]) -> None:
        options = sum(1 for node in nodes for _ in node.walk())
        self.steps += options * (_STEPS_PER_OPTION + len(self.ruleset.limits) // 20)

    def _is_sound(self, node: Node) -> bool:
        own = (finding for finding in checks.check_options(self.ruleset, [node]) if finding.entry)
        return not any(chain(own, checks.check_unit_limits(self.ruleset, node, self.limits)))

    def _readings(self, nodes: Sequence[Node]) -> dict[_GaugeKey, _Reading]:
        everything = [pair for node in nodes for pair in node.walk(node.count)]
        readings: dict[_GaugeKey, _Reading] = {}
        for limit in self.limits:
            found = tally(limit, () if limit.within_unit else everything)
            if limit.each and limit.per:
                self.exact &= limit.within_unit  # left to the full check of each answer
            elif limit.each:
                readings.update({(limit, entry): (amount, 0) for entry, amount in found.by_entry.items()})
            elif found.by_entry or found.per:
                readings[limit, None] = (found.total, found.per)
        for group in self.ruleset.roster_groups:
            if count := sum(node.count for node in nodes if node.entry in group.options):
                readings[group, None] = (Decimal(count), 0)
        return readings

    def _search(self) -> FillSearch:
        now = self._readings(self.present)
        always: list[Limit | Group] = [*self.ruleset.roster_groups]
        always += [limit for limit in self.limits if not limit.each and not limit.within_unit]
        keys = dict.fromkeys(chain(((rule, None) for rule in always), now, *(m for _, m in self.offers)))
        positions = {key: position for position, key in enumerate(keys)}
        gauges = [Gauge(now.get(key, (ZERO, 0)), partial(_holds, key), not _can_help(key)) for key in keys]
        step = gcd(*(int(node.cost * 100) for node, _ in self.offers)) or 1
        room = MAX_MODELS - self.force.models
        candidates = []
        for node, moves in self.offers:
            most = room // (node.figures or 1)
            for key, (amount, _) in moves.items():
                if amount and isinstance(limit := key[0], Limit) and not _can_help(key):
                    most = min(most, int((limit.amount - now.get(key, (ZERO, 0))[0]) // amount))
            moved = {positions[key]: move for key, move in moves.items()}
            candidates.append(FillCandidate(int(node.cost * 100) // step, max(0, most), moved))
        budget = min(int(self.left * 100) // step, room * max((c.cost for c in candidates), default=0))
        if budget * len(candidates) > _MAX_BITS:
            budget, self.exact = _MAX_BITS // len(candidates), False
        return FillSearch(candidates, gauges, max(0, budget))

    def run(self) -> Fill:
        search = self._search()
        found: dict[Completion, None] = {}
        try:
            for total in search.totals():
                if not total and self.force.legal:
                    break
                for completion in filter(None, map(self._checked, self._answers(search, total))):
                    found[completion] = None
                    if len(found) == SUGGESTIONS:
                        break
                if found:
                    break
        except OutOfSteps:
            # One answer at a total proves it the best, as every higher total has been ruled out.
            self.exact &= bool(found)
            found = found or dict.fromkeys(self._greedy())
        self.steps += search.steps
        return Fill(tuple(found), self.exact)

    def _answers(self, search: FillSearch, total: int) -> Iterator[Counts]:
        """One answer led by each candidate first, so that the suggestions differ by more than a detail."""
        led = (islice(search.solutions(total, lead), 1) for lead in range(len(self.offers)))
        return chain(chain.from_iterable(led), search.solutions(total))

    def _checked(self, counts: Counts) -> Completion | None:
        self.full_checks += 1
        if self.full_checks > _MAX_FULL_CHECKS or self.steps > 2 * _MAX_STEPS_IN_ALL:
            raise OutOfSteps
        return self._completion(counts)

    def _completion(self, counts: Counts) -> Completion | None:
        add = tuple(replace(self.offers[position][0].selection, count=count) for position, count in counts)
        self._count_steps([*self.present, *(self.offers[position][0] for position, _ in counts)])
        force = evaluate(self.ruleset, replace(self.choices, selections=self.choices.selections + add))
        return Completion(force.total or ZERO, add) if add and force.legal and force.models <= MAX_MODELS else None

    def _greedy(self) -> list[Completion]:
        """A fair answer when the search gives up: keep adding the dearest thing that leaves the roster legal."""
        counts: Counts = ()
        best: list[Completion] = []
        spaced = range(0, len(self.offers), 1 + len(self.offers) // _MAX_FULL_CHECKS)
        for position in spaced:
            if self.steps > 2 * _MAX_STEPS_IN_ALL:
                break
            spent = sum((self.offers[taken][0].cost * count for taken, count in counts), ZERO)
            cost = self.offers[position][0].cost
            count = min(MAX_MODELS, int((self.left - spent) // cost)) if cost else 0
            while count and not (completion := self._completion((*counts, (position, count)))):
                count //= 2
            if count and completion:
                counts, best = (*counts, (position, count)), [completion]
        return best


def _could_change(condition: Condition, met: frozenset[Condition]) -> bool:
    """Adding can give a roster what it lacks, and never takes anything away."""
    return condition.of == "roster" and (condition in met) != condition.is_wanted


def _can_help(key: _GaugeKey) -> bool:
    """Whether adding more can ever mend this gauge."""
    rule = key[0]
    return bool(rule.least) if isinstance(rule, Group) else not rule.is_most or bool(rule.per)


def _holds(key: _GaugeKey, amount: Decimal, per: int) -> bool:
    rule, entry = key
    if isinstance(rule, Group):
        return rule.least <= amount and (rule.most is None or amount <= rule.most)
    return (entry is not None and not amount) or holds(rule, amount, per)
