from argparse import ArgumentParser
from typing import Any

from armybuilder.management import base
from catalog.rules.abilities import Suggestion
from catalog.rules.numbers import as_json, price


def _as_json(suggestion: Suggestion) -> dict[str, Any]:
    units = [{name: value for name, value in unit.items() if name != "key"} for unit in suggestion.units]
    return {"total": as_json(suggestion.total), "add": units}


class Command(base.Command):
    help = "Suggest ways to spend what is left."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file")
        parser.add_argument("--json", action="store_true")

    def run(self, **options: Any) -> None:
        army = self.read_list(base.bytes_at(options["file"]))
        result = army.own_filling().suggest(army.choices)
        if options["json"]:
            self.write_json(list(map(_as_json, result.found)))
        else:
            for each in result.found:
                self.stdout.write(f"{price(each.total, army.force.currency)}: add {' + '.join(each.lines)}")
        for remark in filter(None, (result.reason, result.caveat)):
            (self.say if options["json"] else self.stdout.write)(remark)
