from argparse import ArgumentParser
from typing import Any

from armybuilder.management import base
from armybuilder.printing.plan_game import attacks_in
from catalog.revisions import current_rules, find_game
from catalog.rules.abilities import Attacks
from catalog.rules.errors import InputError
from catalog.rules.force import ForceUnit
from catalog.rules.names import NameIndex
from catalog.rules.odds import Attack, attacks_of, defence_of, odds


def _attack(game: Attacks, attacker: ForceUnit, name: str | None) -> Attack | None:
    """A named attack may belong to an option that the unit does not take by default."""
    attacks = attacks_of(attacker)
    if not name:
        return attacks[0] if attacks else None
    for option in game.options_of(attacker):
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
        game = attacks_in(rules)
        rule = game.roll
        attacker, target = game.unit(options["attacker"]), game.unit(options["target"])
        if defence_of(target) is None:
            raise InputError(f"{target.name} has no defence to roll against.")
        if options["cover"] and rule.cover_bonus is None:
            raise InputError(f"{rules.title} has no rule for cover.")
        attack = _attack(game, attacker, options["attack"])
        result = odds(rule, attack, target, cover=options["cover"]) if attack else None
        whom = target.name + (" in cover" if options["cover"] else "")
        if options["json"]:
            needs, chance = (result.needs, float(result.chance)) if result else (None, 0.0)
            self.write_json({"attacker": attacker.name, "target": target.name, "needs": needs, "chance": chance})
        elif result and result.needs is not None:
            self.stdout.write(f"{attacker.name} needs {result.needs} on {rule.dice} to hit {whom} ({result.percent}).")
        else:
            self.stdout.write(f"{attacker.name} cannot hit {whom}{'' if attack else ': it has no attack'}.")
