"""A roster as the builder sees it, from results that were kept, beside the same roster worked out afresh."""

from contextlib import suppress
from dataclasses import replace

from catalog.engines.community.checks import faults_of
from catalog.engines.community.forces import force_of
from catalog.engines.community.offers import Offers
from catalog.engines.community.options import Place, entries_in
from catalog.engines.community.trees import Tree
from catalog.rules.errors import InputError
from catalog.rules.protocol import Ids, Intent


def _told(force):
    units = [(unit, unit.line, unit.bought, unit.detachment, unit.attachments) for unit in force.units]
    return force, units, [(finding.line, finding.force, finding.place) for finding in force.findings]


def checked_look(rules, choices):
    look, tree = rules.look(choices), Tree(rules.system, choices)
    assert _told(look.force) == _told(force_of(tree, rules.manifest, None, faults_of(tree)))
    for force in tree.forces.values():
        offers = Offers(rules.system, force, None, {})
        places = entries_in(Place(option, option.key) for option in force.book.roots)
        fresh = {place.key: offers._standing(place) for place in places}
        assert offers.standings == {key: standing for key, standing in fresh.items() if standing.is_shown}
    return look


def _rows(groups):
    for row in (row for group in groups for row in group.all_rows):
        yield row
        yield from _rows(row.groups)


def tap_at_random(rules, choices, keys, chance, taps):
    """Adds units of these keys, changes options and removes lines, and compares the two after each."""
    ids = Ids(1000, 1000)
    for _ in range(taps):
        look, roll = checked_look(rules, choices), chance.random()
        line = chance.choice([each.line for each in choices.selections] or [0])
        rows = list(_rows(look.open_unit(line).groups))
        ids.version += 1
        if roll < 0.12:
            choices = replace(choices, selections=tuple(each for each in choices.selections if each.line != line))
            continue
        if roll < 0.35 or not rows:
            intent = Intent("add", key=chance.choice(keys), target=chance.choice(choices.forces).line)
        else:
            row = chance.choice(rows)
            intent = Intent("option", line, row.path, step=chance.choice((1, -1)) if row.count else 1)
        with suppress(InputError):
            choices = rules.apply(choices, intent, ids)[0]
