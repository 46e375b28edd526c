"""The roll that one unit needs to hit another, and its exact chance."""

from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from math import ceil, floor

from catalog.rules.dice import ways_to_roll
from catalog.rules.force import ForceUnit, Profile
from catalog.rules.game_parts import AttackRoll
from catalog.rules.numbers import as_number, percentage


@dataclass(frozen=True)
class Attack:
    """`name` is the weapon's or the stat line's."""

    name: str
    value: Decimal
    other_names: tuple[str, ...] = ()


@dataclass(frozen=True)
class Odds:
    """`needs` is None where no roll can hit."""

    needs: int | None
    hits: int
    outcomes: int

    @property
    def chance(self) -> Fraction:
        return Fraction(self.hits, self.outcomes)

    @property
    def percent(self) -> str:
        """A round percentage where that is exact, and the fraction with it where it is not."""
        percent = self.chance * 100
        if percent.denominator == 1:
            return percentage(str(percent))
        return f"{self.hits}/{self.outcomes}, {percentage(f'{float(percent):.1f}')}"


def _value(profile: Profile, role: str) -> Decimal | None:
    return next((as_number(stat.value) for stat in profile.stats if stat.role == role), None)


def attacks_of(unit: ForceUnit) -> list[Attack]:
    """The unit's own attack first, then each weapon that has an attack value of its own."""
    values = ((profile.name, _value(profile, "attack")) for profile in (*unit.profiles, *unit.weapons))
    attacks = [Attack(name, value) for name, value in values if value is not None] if unit.attacks else []
    if attacks and attacks[0].name == unit.name:
        plain = tuple(weapon.name for weapon in unit.weapons if _value(weapon, "attack") is None)
        attacks[0] = Attack(unit.name, attacks[0].value, plain)
    return attacks


def defence_of(unit: ForceUnit) -> Decimal | None:
    return next((value for profile in unit.profiles if (value := _value(profile, "defence")) is not None), None)


def odds(rule: AttackRoll, attack: Attack, target: ForceUnit, *, cover: bool = False) -> Odds:
    totals, defence = ways_to_roll(rule.dice), defence_of(target)
    outcomes = sum(totals.values())
    if defence is None:
        return Odds(None, 0, outcomes)
    if cover:
        defence += (rule.cover_bonus or 0) if target.cover_bonus is None else target.cover_bonus
    gap = defence - attack.value
    needs = max(floor(gap) + 1 if rule.must_beat else ceil(gap), min(totals))
    hits = sum(ways for total, ways in totals.items() if total >= needs)
    return Odds(needs if hits else None, hits, outcomes)
