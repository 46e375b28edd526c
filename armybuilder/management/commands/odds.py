from argparse import ArgumentParser
from typing import Any

from armybuilder.management import base
from armybuilder.printing.plan_game import attack_roll
from catalog.engines.authored.evaluate import as_they_come, evaluate
from catalog.engines.authored.notation import read_line
from catalog.engines.authored.ruleset import Ruleset
from catalog.registry import current_rules
from catalog.revisions import find_game
from catalog.rules.choices import Choices
from catalog.rules.errors import InputError
from catalog.rules.force import ForceUnit
from catalog.rules.names import NameIndex
from catalog.rules.odds import Attack, attacks_of, defence_of, odds


def _unit(ruleset: Ruleset, line: str) -> ForceUnit:
    return evaluate(ruleset, Choices(selections=(read_line(ruleset, line),))).units[0]


def _attack(ruleset: Ruleset, attacker: ForceUnit, name: str | None) -> Attack | None:
    """A named attack may belong to an option that the unit does not take by default."""
    attacks = attacks_of(attacker)
    if not name:
        return attacks[0] if attacks else None
    for option in as_they_come(ruleset, ruleset.pickable[attacker.key].options.values()):
        attacks += attacks_of(ForceUnit(attacker.name, weapons=option.weapons, attacks=attacker.attacks))
    return NameIndex(attacks).find(name, f"attack of {attacker.name}")


class Command(base.Command):
    help = "Give the roll that one unit needs to hit another."

    def add_arguments(self, parser: ArgumentParser) -> None:
        for name in ("game", "attacker", "target"):
            parser.add_argument(name)
        parser.add_argument("--attack", help="a weapon or special attack")
        parser.add_argument("--cover", action="store_true")
        parser.add_argument("--json", action="store_true")

    def run(self, **options: Any) -> None:
        rules = current_rules(find_game(options["game"]))
        if (ruleset := rules.ruleset) is None:
            raise InputError(f"The data of {rules.title} defines no attack roll, so it has no odds.")
        rule = attack_roll(ruleset)
        attacker, target = _unit(ruleset, options["attacker"]), _unit(ruleset, options["target"])
        if defence_of(target) is None:
            raise InputError(f"{target.name} has no defence to roll against.")
        if options["cover"] and rule.cover_bonus is None:
            raise InputError(f"{ruleset.title} has no rule for cover.")
        attack = _attack(ruleset, attacker, options["attack"])
        result = odds(rule, attack, target, cover=options["cover"]) if attack else None
        whom = target.name + (" in cover" if options["cover"] else "")
        if options["json"]:
            needs, chance = (result.needs, float(result.chance)) if result else (None, 0.0)
            self.write_json({"attacker": attacker.name, "target": target.name, "needs": needs, "chance": chance})
        elif result and result.needs is not None:
            self.stdout.write(f"{attacker.name} needs {result.needs} on {rule.dice} to hit {whom} ({result.percent}).")
        else:
            self.stdout.write(f"{attacker.name} cannot hit {whom}{'' if attack else ': it has no attack'}.")
