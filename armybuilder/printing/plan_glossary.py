"""Datasheets name the rules that units share, and one glossary prints them."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from armybuilder.printing.paper.cards.blocks import as_text, is_prose
from catalog.rosterfile.units import ARMY_RULES
from catalog.rules.force import Force, ForceUnit, Profile
from catalog.rules.game_parts import Rule

_WORTH_A_LOOK_UP = 80  # letters; a shorter rule takes no more room than its name does
_HOLDERS_NAMED = 3
_Part = Rule | Profile


def has_datasheet(unit: ForceUnit) -> bool:
    """Settings have none, but something that was paid for and has a profile does, such as a summoned spell."""
    return unit.is_unit or bool(unit.cost and (unit.profiles or unit.weapons))


def _text_of(part: _Part) -> str:
    """Some games store their rules as profiles of prose. A profile of figures has no text."""
    if isinstance(part, Rule):
        return part.text
    return as_text(part.stats, labelled=len(part.stats) > 1) if is_prose([part]) else ""


def _parts_of(unit: ForceUnit) -> tuple[_Part, ...]:
    return (*unit.weapons, *unit.rules)


def _is_a_weapon_keyword(rule: Rule, unit: ForceUnit) -> bool:
    """Such a rule is the whole game's, even where this army has one weapon with it."""
    tables = (weapon for weapon in unit.weapons if not _text_of(weapon))
    name = rule.name.casefold()
    return any(name in stat.value.casefold() for row in tables for stat in row.stats)


class Glossary:
    def __init__(self, force: Force) -> None:
        self.faction = force.faction
        holders: dict[Rule, dict[str, None]] = {}
        general = set[Rule]()
        for unit in dict.fromkeys(replace(unit, count=1) for unit in force.units if has_datasheet(unit)):
            for part in filter(_text_of, _parts_of(unit)):
                rule = _as_rule(part)
                # A profile of prose is a unit's own ability, which each of its datasheets keeps.
                if isinstance(part, Rule) and (rule in holders or _is_a_weapon_keyword(rule, unit)):
                    general.add(rule)
                holders.setdefault(rule, {})[unit.name] = None
        settings = [unit for unit in force.units if not has_datasheet(unit)]
        army_wide = dict.fromkeys(part for unit in settings for part in (*unit.profiles, *_parts_of(unit)))
        self.tables = tuple(part for part in army_wide if isinstance(part, Profile) and not _text_of(part))
        self.rules: dict[Rule, Sequence[str]] = {_as_rule(part): () for part in army_wide if part not in self.tables}
        wordings = Counter(rule.text for rule in holders)
        general |= {rule for rule in holders if wordings[rule.text] > 1}
        kinds = {unit.name for unit in force.units if has_datasheet(unit)}
        for rule, names in holders.items():
            is_everybodys = len(names) == len(kinds) > 2
            if is_everybodys or (len(rule.text) > _WORTH_A_LOOK_UP and (len(names) > 1 or rule in general)):
                self.rules.setdefault(rule, list(names))
        self.namesakes = {name for name, count in Counter(rule.name for rule in self.rules).items() if count > 1}

    def _entry(self, rule: Rule) -> str:
        """Two rules of one name are told apart by who has them."""
        holders = self.rules[rule]
        if rule.name not in self.namesakes or not holders:
            return rule.name
        named = ", ".join(holders[:_HOLDERS_NAMED]) + (" and others" if len(holders) > _HOLDERS_NAMED else "")
        return f"{rule.name} ({named})"

    def as_unit(self) -> ForceUnit | None:
        """Rules that differ only in name, such as by a number, are one entry."""
        names: dict[str, list[str]] = {}
        for rule in self.rules:
            names.setdefault(rule.text, []).append(self._entry(rule))
        entries = [Rule(" / ".join(alike), text) for text, alike in names.items()]
        if not entries and not self.tables:
            return None
        rules = tuple(sorted(entries, key=lambda rule: rule.name.casefold()))
        return ForceUnit(
            ARMY_RULES, faction=self.faction, role="Glossary", rules=rules, weapons=self.tables, is_unit=False
        )

    def taken_from(self, unit: ForceUnit) -> ForceUnit:
        """The unit with its own rules, and the names of those that are here."""
        moved = [part for part in _parts_of(unit) if _text_of(part) and _as_rule(part) in self.rules]
        names = " · ".join(dict.fromkeys(self._entry(_as_rule(part)) for part in moved))
        rules = (*(rule for rule in unit.rules if rule not in moved), *[Rule(f"See {ARMY_RULES}", names)] * bool(moved))
        return replace(unit, rules=rules, weapons=tuple(profile for profile in unit.weapons if profile not in moved))


def _as_rule(part: _Part) -> Rule:
    return Rule(part.name, _text_of(part))
