"""The Choices that an engine has built go in; they come out with what labels say, which needs no engine."""

from collections.abc import Iterable
from dataclasses import replace

from catalog.lists.apps import sentences as say
from catalog.lists.apps import words
from catalog.lists.apps.listed import ListedArmy, Stated
from catalog.lists.apps.report import Report, shortened
from catalog.lists.apps.rows import amount_in
from catalog.lists.apps.vocabulary import Vocabulary, key_of
from catalog.rules.choices import Choices
from catalog.rules.protocol import Rules, scenarios_in
from catalog.rules.terms import Scenario, Side


def with_stated_terms(choices: Choices, army: ListedArmy, rules: Rules, report: Report) -> Choices:
    """The scenario, the side and the limits."""
    scenarios = scenarios_in(rules)
    if army.scenario:
        choices = replace(choices, scenario=_key_called(army.scenario, _keys_by_name(scenarios.values()), report))
    if army.side:
        own = [scenarios[choices.scenario]] if choices.scenario else list(scenarios.values())
        side = _key_called(army.side, _keys_by_name(side for each in own for side in each.sides), report)
        scenario = next((each.key for each in own if each.side(side)), choices.scenario)
        choices = replace(choices, scenario=scenario, side=side)
    if army.has_no_limit or not rules.currency:
        choices = replace(choices, limit=None)
    return _with_further_limits(choices, army, rules, report) if army.further_limits else choices


def _with_further_limits(choices: Choices, army: ListedArmy, rules: Rules, report: Report) -> Choices:
    limits, currencies = dict(choices.limits), {name: key for key, name in rules.currencies(choices).items()}
    for name, stated in army.further_limits.items():
        key = _key_called(Stated(stated.number, name), currencies, report)
        if key and (amount := amount_in(stated.text)):
            limits[key] = amount
        elif key and stated.text.lower() == words.NONE:
            limits.pop(key, None)
        elif key:
            report.pass_over(stated.number, stated.text)
    return replace(choices, limits=tuple(limits.items()))


def with_stated_lines(choices: Choices, army: ListedArmy, rules: Rules) -> Choices:
    """With the corrected counts, and less the lines that came with a force but are said to be left out."""
    changes = {line: unit.changes for unit in army.units for line in unit.lines}
    unwanted = {key_of(stated.text) for stated in army.left_out}
    kept = (each for each in choices.selections if each.line in changes or key_of(rules.name_of(each)) not in unwanted)
    selections = (replace(each, changes=changes.get(each.line, each.changes)) for each in kept)
    return replace(choices, selections=tuple(selections))


def _keys_by_name(things: Iterable[Scenario | Side]) -> dict[str, str]:
    return {name: each.key for each in things for name in (*each.other_names, each.name)}


def _key_called(stated: Stated, keys: dict[str, str], report: Report) -> str:
    names = Vocabulary.of(keys)
    if key_of(stated.text) in names:
        return keys[names.spellings[key_of(stated.text)]]
    report.doubt(stated.number, say.NO_SUCH_NAME(words=shortened(stated.text)), stated.text, names.nearest(stated.text))
    return ""
