"""Every roll that one unit on the table may need against another, so that a phone looks it up with no connection."""

from collections.abc import Mapping, Sequence
from typing import Any

from catalog.rules.force import ForceUnit
from catalog.rules.game_parts import AttackRoll
from catalog.rules.numbers import grouped, show
from catalog.rules.odds import Attack, Odds, attacks_of, defence_of, odds

# A side's units, each with its id and its label.
Side = Sequence[tuple[str, str, ForceUnit]]


def _roll(result: Odds) -> dict[str, Any]:
    return {"needs": result.needs, "chance": str(result.percent)}


def roll_table(rule: AttackRoll, sides: Mapping[str, Side]) -> dict[str, Any]:
    """`rolls[attacker.value][target.value]` holds the roll in the open, then in cover where the game has any."""
    attackers, targets = [], []
    attacks: dict[str, Attack] = {}
    defenders: dict[str, ForceUnit] = {}
    for side, units in sides.items():
        for name, label, unit in units:
            for place, attack in enumerate(attacks_of(unit)):
                value = show(attack.value)
                attacks[value] = attack
                weapon = "" if attack.name == unit.name else f": {attack.name}"
                attackers.append(_choice(side, f"{name}/{place}", f"{label}{weapon} ({grouped(attack.value)})", value))
            if (defence := defence_of(unit)) is not None:
                value = f"{show(defence)}/{unit.cover_bonus}"
                defenders[value] = unit
                targets.append(_choice(side, name, f"{label} ({grouped(defence)})", value))
    covers = (False,) if rule.cover_bonus is None else (False, True)
    rolls = {
        value: {key: [_roll(odds(rule, attack, unit, cover=c)) for c in covers] for key, unit in defenders.items()}
        for value, attack in attacks.items()
    }
    return {"dice": rule.dice.upper(), "attackers": attackers, "targets": targets, "rolls": rolls}


def _choice(side: str, name: str, label: str, value: str) -> dict[str, str]:
    return {"side": side, "id": f"{side}/{name}", "label": label, "value": value}
