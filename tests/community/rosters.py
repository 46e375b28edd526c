"""Rosters of one small faction, made of the parts that a test gives."""

from catalog.engines.community.checks import faults_of, totals_of
from catalog.engines.community.editing import Editor
from catalog.engines.community.lists.exchange import CommunityExchange
from catalog.engines.community.manifest import FactionFile, Manifest
from catalog.engines.community.rules import CommunityRules
from catalog.engines.community.trees import Tree
from catalog.rules.choices import Choices
from catalog.rules.protocol import Ids, Intent
from tests.community import builders as b


def _system(parts, attributes):
    game = b.system_file("Game", b.currency("pts"), b.force("Army"), b.category("Leader"))
    return b.system_of([game, b.catalogue_file("Side", "game", *parts, **attributes)])


def start(*parts, limit=None, **attributes):
    editor = Editor(_system(parts, attributes), Choices(faction="side", limit=limit))
    return editor, editor.add_force("army", "side")


def rules_with(*parts, system=None):
    system = system or _system(parts, {})
    return CommunityRules(Manifest("game", "Game", 1, "game", (FactionFile("side", "Side"),), "pts"), 1, lambda: system)


def built(rules, *keys):
    """The Force of a new roster, after a tap on each of these units."""
    choices, ids = rules.start(Choices(faction="side")), Ids(100)
    for key in keys:
        choices = rules.apply(choices, Intent("add", key=key), ids)[0]
    return rules.evaluate(choices)


def typed(rules, *lines):
    """The Force of a list of these lines."""
    reader = CommunityExchange(rules).line_reader()
    reader.faction = "side"
    for line in lines:
        reader.take(line)
    return rules.evaluate(reader.finish(Choices(), names_units=True))


def findings(force):
    return [finding.message for finding in force.findings]


def afresh(editor):
    return Tree(editor.tree.system, editor.choices())


def said(editor):
    return [fault.message for fault in faults_of(afresh(editor))]


def total(editor):
    return totals_of(afresh(editor))["pts"]


def held(node):
    return [(each.option.name, each.number) for each in node.selections()]


def price_of(*parts, **attributes):
    editor, army = start(b.unit("Mob", b.cost(10), b.model("Grunt", b.least(4)), *parts), **attributes)
    editor.add(army, "mob")
    return total(editor)
