from argparse import ArgumentParser
from typing import Any

from armybuilder.exchange.json_list import write_selection
from armybuilder.management import base
from catalog.engines.authored.fill import INEXACT, fill
from catalog.engines.authored.notation import write_line
from catalog.engines.authored.tree import Node, resolve
from catalog.rules.numbers import as_json, price


def _addition(node: Node) -> dict[str, Any]:
    return {name: value for name, value in write_selection(node).items() if name != "key"}


class Command(base.Command):
    help = "Suggest ways to spend what is left."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file")
        parser.add_argument("--json", action="store_true")

    def run(self, **options: Any) -> None:
        army = self.read_list(base.bytes_at(options["file"]))
        ruleset = army.own_ruleset("spending what is left")
        result = fill(ruleset, army.choices)
        found = [(each.total, resolve(each.add, ruleset.pickable)) for each in result.completions]
        if options["json"]:
            self.write_json([{"total": as_json(total), "add": list(map(_addition, nodes))} for total, nodes in found])
        else:
            for total, nodes in found:
                lines = " + ".join(write_line(ruleset, node, army.choices.faction) for node in nodes)
                self.stdout.write(f"{price(total, ruleset.currency)}: add {lines}")
        for remark in filter(None, (result.reason, "" if result.exact else INEXACT)):
            (self.say if options["json"] else self.stdout.write)(remark)
