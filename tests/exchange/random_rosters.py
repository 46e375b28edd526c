"""Rosters that nobody would build, legal or not, from seeded dice."""

from dataclasses import replace
from decimal import Decimal

from catalog.engines.community.bounds import can_be_picked
from catalog.engines.community.editing import Editor
from catalog.engines.community.lists.building import as_new
from catalog.engines.community.lists.listed.lexicon import roots_of
from catalog.engines.community.look import open_forces
from catalog.engines.community.options import entries_in
from catalog.engines.community.stacking import stands_in_stacks
from catalog.rules.choices import Choices, Selection, in_order, numbered
from catalog.rules.line_changes import Correction, LineChanges
from catalog.rules.protocol import Ids, scenarios_in

NAMES = ("Low Water", "Old Tom", 'The "Eels"!', "Red (2)", "No. 3: a_b__c", "**Ярл**", "Total: 5", "#1, `x` [20 pts]")


def _words(dice, chance):
    return dice.choice(NAMES) if dice.random() < chance else ""


def _headed(dice, rules, choices):
    limit = dice.choice([choices.limit, choices.limit, Decimal(350)]) if rules.currency else None
    return replace(choices, name=_words(dice, 0.7), notes=_words(dice, 0.2), limit=limit)


def _marked(dice, selection):
    return replace(selection, nickname=_words(dice, 0.2), note=_words(dice, 0.15))


def _authored_pick(dice, entry):
    options = entry.defaults
    if entry.options and dice.random() < 0.6:
        added = [_authored_pick(dice, dice.choice(list(entry.options.values()))) for _ in range(dice.randint(0, 3))]
        options = in_order([*added, *(each for each in options if dice.random() < 0.5)])
    size = dice.randint(1, 8) if entry.is_squad else entry.usual_size
    return Selection(entry.key, dice.choice([1, 1, 1, 2, 3]), size, options=options)


def authored_roster(dice, rules):
    entries = list(rules.ruleset.pickable.values())
    picked = [dice.choice(entries) for _ in range(dice.randint(1, 6))]
    faction = next((entry.faction.key for entry in picked if entry.faction), "")
    scenario = dice.choice([None, *scenarios_in(rules).values()])
    side = dice.choice(scenario.sides).key if scenario and scenario.sides else ""
    lines = numbered(_marked(dice, _authored_pick(dice, entry)) for entry in picked)
    choices = Choices(faction=faction, scenario=scenario.key if scenario else "", side=side, selections=lines)
    return _headed(dice, rules, choices)


def _equip(dice, editor, line):
    for _ in range(dice.randint(0, 4)):
        parent = dice.choice([line, line, *line.selections()])
        if places := [place for place in entries_in(parent.option.places()) if can_be_picked(parent, place)]:
            editor.pick(parent, dice.choice(places).key)
            editor.settle(line)


def community_roster(dice, rules, faction):
    start = rules.start(Choices(faction=faction))
    editor = Editor(rules.system, start)
    forces = [editor.tree.root.forces[0]]
    for line in list(forces[0].children):
        _equip(dice, editor, line)
    for kind in [kind for kind in open_forces(forces[0], editor.tree, faction) for _ in range(dice.randint(0, 2))]:
        forces.append(editor.add_force(kind.key, faction, forces[0]))
        forces[-1].nickname, forces[-1].note = dice.choice(["", "", "Left wing"]), _words(dice, 0.1)
    units = []
    for _ in range(dice.randint(1, 6)):
        force = dice.choice(forces)
        places = [place for place in roots_of(force.book) if can_be_picked(force, place)]
        if places := [place for place in places if place.option.type != "upgrade"]:
            units.append(line := editor.add(force, dice.choice(places).key))
            _equip(dice, editor, line)
            line.nickname, line.note = _words(dice, 0.2), _words(dice, 0.15)
            if stands_in_stacks(line) and dice.random() < 0.3:
                editor.set_count(line, dice.randint(2, 3))
            if dice.random() < 0.1:
                line.changes = LineChanges(wounds=Correction(3, 1))
    hosts = [line for line in units if line.option.type == "unit"]
    for leader in (line for line in units if line.option.associations and hosts):
        leader.joins = dice.choice(hosts).id
    return _headed(dice, rules, rules.settle(as_new(start, editor.choices()), Ids()))
