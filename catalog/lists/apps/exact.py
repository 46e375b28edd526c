"""`Built as:` rows, which hold one unit in our own notation where no app's layout can say what it has.

Such a row is written and read as a list of that unit alone in its force, so both see the same defaults.
"""

import re
from dataclasses import replace

from catalog.lists.apps import sentences as say
from catalog.lists.apps import words
from catalog.lists.apps.listed import ListedArmy, ListedUnit
from catalog.lists.apps.report import Report, shortened
from catalog.lists.apps.vocabulary import key_of
from catalog.lists.apps.words import app_words
from catalog.lists.outcomes import doubt_from
from catalog.lists.protocol import Exchange, WrittenLine
from catalog.rules.choices import Choices, ForceChoice, Selection
from catalog.rules.errors import InputError

MOST_EXACT = 100  # each is read as a list of its own


def exact_text(exchange: Exchange, choices: Choices, selection: Selection, currency: str) -> str:
    """For one copy, and less its price, which is on the unit's own row."""
    text = next(line.text for line in _lines_alone(exchange, choices, selection) if line.is_unit)
    return re.sub(rf" \(-?[\d.]+ {re.escape(currency)}\)(?=:|$)", "", text, count=1)


def with_exact_units(choices: Choices, army: ListedArmy, exchange: Exchange, report: Report) -> Choices:
    selections = {each.line: each for each in choices.selections}
    exacts = [
        (listed, listed.exact, made)
        for listed in army.units
        if listed.exact and (made := [selections[line] for line in listed.lines if line in selections])
    ]
    if len(exacts) > MOST_EXACT:
        raise InputError(say.TOO_MANY_EXACT(most=MOST_EXACT, label=app_words().written.labels[words.EXACT]))
    for listed, stated, made in exacts:
        _doubt_other_parts(listed, report)
        try:
            exact = _read(exchange, choices, made[0], stated.text)
        except InputError as error:
            doubt = doubt_from(error)
            report.doubt(stated.number, doubt.problem, doubt.words, doubt.nearest)
            continue
        for each in made:
            selections[each.line] = replace(each, key=exact.key, size=exact.size, options=exact.options)
    return replace(choices, selections=tuple(selections.values()))


def _doubt_other_parts(listed: ListedUnit, report: Report) -> None:
    """They would show a reader one unit, and give us another."""
    label = app_words().written.labels[words.EXACT]
    others = [(part.number, part.words) for part in listed.all_parts]
    for number, name in [*others, *((models.number, models.words) for models in listed.models)]:
        report.doubt(number, say.BESIDE_EXACT(label=label, unit=listed.words, words=shortened(name)), name)


def _read(exchange: Exchange, choices: Choices, standing: Selection, text: str) -> Selection:
    reader, alone = exchange.line_reader(), _alone(choices, standing)
    reader.faction = choices.faction
    for line in _lines_alone(exchange, choices, standing):
        if line.is_unit:
            break
        if line.text and not line.text.startswith("#"):
            reader.take(line.text)
    reader.take(text)
    typed = reader.finish(replace(alone, selections=(), forces=()), names_units=True)
    builder = exchange.list_builder()
    name, outlines = key_of(builder.outline(alone)[standing.line].name), builder.outline(typed)
    called = [each for each in typed.selections if key_of(outlines[each.line].name) == name]
    if reader.units_read != 1 or not called:
        raise InputError(say.EXACT_IS_ANOTHERS(unit=builder.outline(alone)[standing.line].name))
    return called[-1]


def _lines_alone(exchange: Exchange, choices: Choices, selection: Selection) -> list[WrittenLine]:
    return exchange.write_lines(_alone(choices, selection))


def _alone(choices: Choices, selection: Selection) -> Choices:
    forces = {force.line: force for force in choices.forces}
    chain: list[ForceChoice] = []
    while force := forces.pop(chain[0].parent if chain else selection.force, None):
        chain.insert(0, force)
    bare = Selection(selection.key, 1, selection.size, options=selection.options, line=selection.line)
    unit = replace(bare, label=selection.label, force=selection.force)
    return Choices(faction=choices.faction, selections=(unit,), forces=tuple(chain))
