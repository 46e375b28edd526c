"""Datasheets keep their own rules and name the others, which one glossary prints."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from enum import Enum, auto

from django.utils.translation import gettext

from armybuilder.printing.paper.cards.blocks import as_text, is_prose
from catalog.house.keys import is_house_key
from catalog.rules import presentation as use
from catalog.rules.force import Force, ForceUnit, Pick, Profile, Stat
from catalog.rules.game_parts import Rule
from catalog.rules.house_marks import is_by_house
from catalog.rules.names import alphabetical, fold

_WORTH_A_LOOK_UP = 80  # letters; a shorter rule takes no more room than its name does
_WORTH_REPEATING = 400  # letters, of common gear on the card of each unit that has it
_HALF_A_CARD = 1000  # letters; a core rule so long is looked up, even if it was bought
_HOLDERS_NAMED = 3
_Part = Rule | Profile
# As in "Pierce X", "Tough(X)" and "Dodge* (Active)", which a list gives as "Pierce 1", "Tough(3)" and "Dodge".
_BLANK_IN_NAME = re.compile(r"^[~*]|( x\W?|\*? ?\(\D*\)|\*)$")


def has_datasheet(unit: ForceUnit) -> bool:
    """Settings have none, but something that was paid for and has a profile does, such as a summoned spell."""
    return unit.is_unit or bool(unit.house_mark or (unit.cost and (unit.profiles or unit.weapons)))


def _is_prose(profile: Profile) -> bool:
    return profile.use in (use.ABILITY, use.RULE) if profile.use else is_prose([profile])


def _notes_of(weapon: Profile) -> list[Stat]:
    return [stat for stat in weapon.stats if stat.use == use.TEXT and len(stat.value) > _WORTH_A_LOOK_UP]


def _as_rule(part: _Part) -> Rule:
    """Some games store their rules as profiles of prose. Of a profile of figures, only long notes can be looked up."""
    if isinstance(part, Rule):
        return part
    stats = [stat for stat in part.stats if stat.value] if _is_prose(part) else _notes_of(part)
    if len(stats) == 1 and (len(part.stats) == 1 or stats[0].use == use.TEXT):
        return Rule(part.name, stats[0].value, stats[0].marked, part.is_core)
    marked = "\n".join(f"**{stat.name}:** {stat.marked or stat.value}" for stat in stats)
    return Rule(part.name, as_text(stats), marked if any(stat.marked for stat in stats) else "", part.is_core)


def _parts_of(unit: ForceUnit) -> tuple[_Part, ...]:
    """Those that could be looked up. What a house rule has added or changed stays on its card."""
    parts: tuple[_Part, ...] = (*unit.weapons, *unit.rules)
    return tuple(part for part in parts if not is_by_house(part)) if unit.house_mark else parts


def _names_in(picks: Iterable[Pick]) -> Iterator[str]:
    for pick in picks:
        yield fold(pick.name)
        yield from _names_in(pick.picks)


def _keywords_in(profiles: Iterable[Profile], *uses: str) -> list[str]:
    """Where the data gives no uses, any column may hold some."""
    tables = (profile for profile in profiles if not _is_prose(profile))
    stats = (stat for row in tables for stat in row.stats if stat.use in uses or not row.use)
    return [word.strip(" →*~").casefold() for stat in stats for word in re.split("[,;\n]", stat.value)]


def _keywords_of(unit: ForceUnit) -> list[str]:
    """Those of its weapons, and those that its stat lines list."""
    return [*_keywords_in(unit.weapons, use.KEYWORDS), *_keywords_in(unit.profiles, use.KEYWORDS, use.TEXT)]


def _is_among(name: str, keywords: Sequence[str]) -> bool:
    stem = _BLANK_IN_NAME.sub("", name.casefold()) or name.casefold()
    rests = (word.removeprefix(stem) for word in keywords if word.startswith(stem))
    return any(stem.endswith("-") or not rest[:1].isalpha() for rest in rests)


class _Place(Enum):
    CARD = auto()  # unless the whole army has it
    ALWAYS_CARD = auto()
    GLOSSARY = auto()
    EITHER = auto()  # by how many units have it


def _read_together(unit: ForceUnit, bought: set[str]) -> list[Profile]:
    """Gear of a type of which one piece is too brief to look up. Alone on a card, it would seem to be all there is."""
    gear = [each for each in unit.weapons if each.use == use.RULE and fold(each.name) in bought]
    kinds = {each.kind for each in gear if 0 < len(_as_rule(each).text) <= _WORTH_A_LOOK_UP}
    return [each for each in gear if each.kind in kinds and len(_as_rule(each).text) <= _WORTH_REPEATING]


def _places_of(unit: ForceUnit) -> Iterator[tuple[Rule, _Place]]:
    keywords, bought = _keywords_of(unit), set(_names_in(unit.picks))
    # Some games keep everything in the system's file, where it is then no sign that a rule is everybody's.
    tells_core = not any(line.is_core for line in unit.profiles)
    together = _read_together(unit, bought)
    for part in _parts_of(unit):
        if not (rule := _as_rule(part)).text:
            continue
        is_core = rule.is_core and tells_core and (fold(rule.name) not in bought or len(rule.text) > _HALF_A_CARD)
        if part in together:
            yield rule, _Place.ALWAYS_CARD
        elif isinstance(part, Profile) and part.use == use.ABILITY:
            is_common = is_core or (rule.is_core and len(rule.text) > _WORTH_REPEATING)
            yield rule, _Place.EITHER if is_common else _Place.CARD
        elif isinstance(part, Profile) and not _is_prose(part):
            yield rule, _Place.EITHER
        else:  # a keyword's rule is the whole game's, though an imported roster does not say so
            yield rule, _Place.GLOSSARY if is_core or _is_among(rule.name, keywords) else _Place.EITHER


class Glossary:
    """It has the game's core rules, those of the army's settings, and long ones that several kinds of unit share.

    An ability of a unit's own stays on its card, unless the whole army has it.
    """

    def __init__(self, force: Force) -> None:
        self.faction = force.faction
        games = (unit for unit in force.units if not is_house_key(unit.key))
        units = dict.fromkeys(replace(unit, count=1) for unit in games if has_datasheet(unit))
        holders: dict[Rule, dict[str, None]] = {}
        placed = {place: set[Rule]() for place in _Place}
        for unit in units:
            for rule, place in _places_of(unit):
                holders.setdefault(rule, {})[unit.name] = None
                placed[place].add(rule)
        settings = [unit for unit in force.units if not has_datasheet(unit)]
        army_wide = dict.fromkeys(part for unit in settings for part in (*unit.profiles, *_parts_of(unit)))
        self.tables = tuple(part for part in army_wide if isinstance(part, Profile) and not _is_plain_rule(part))
        self.rules: dict[Rule, Sequence[str]] = {_as_rule(part): () for part in army_wide if part not in self.tables}
        wordings, kinds = Counter(rule.text for rule in holders), {unit.name for unit in units}
        for rule, names in holders.items():
            is_everybodys = len(names) == len(kinds) > 2
            is_shared = len(rule.text) > _WORTH_A_LOOK_UP and (len(names) > 1 or wordings[rule.text] > 1)
            is_general = rule not in placed[_Place.CARD] and (is_shared or rule in placed[_Place.GLOSSARY])
            if (is_everybodys or is_general) and rule not in placed[_Place.ALWAYS_CARD]:
                self.rules.setdefault(rule, list(names))
        self.namesakes = {name for name, count in Counter(rule.name for rule in self.rules).items() if count > 1}

    def _entry(self, rule: Rule) -> str:
        """Two rules of one name are told apart by who has them."""
        holders = self.rules[rule]
        if rule.name not in self.namesakes or not holders:
            return rule.name
        named = ", ".join(holders[:_HOLDERS_NAMED])
        if len(holders) > _HOLDERS_NAMED:
            named = gettext("%(units)s and others") % {"units": named}
        return f"{rule.name} ({named})"

    def as_unit(self) -> ForceUnit | None:
        """Rules that differ only in name, such as by a number, are one entry."""
        alike: dict[str, list[Rule]] = {}
        for rule in self.rules:
            alike.setdefault(rule.text, []).append(rule)
        entries = [replace(same[0], name=" / ".join(map(self._entry, same))) for same in alike.values()]
        if not entries and not self.tables:
            return None
        rules = tuple(sorted(entries, key=lambda rule: alphabetical(rule.name)))
        name, role = gettext("Army rules"), gettext("Glossary")
        return ForceUnit(name, faction=self.faction, role=role, rules=rules, weapons=self.tables, is_unit=False)

    def taken_from(self, unit: ForceUnit) -> ForceUnit:
        """The unit with its own rules. Those that are here lose their text, and go if its keywords name them."""
        moved = [part for part in _parts_of(unit) if (rule := _as_rule(part)).text and rule in self.rules]
        profiles = []
        for profile in unit.weapons:
            if profile not in moved:
                profiles.append(profile)
            elif not _is_prose(profile):
                profiles.append(_less_notes(profile))
        told = [*_keywords_of(unit), *_keywords_in(unit.weapons, "")]
        said = [*moved, *(_as_rule(each) for each in profiles if _is_prose(each))]
        prose = (part for part in moved if isinstance(part, Rule) or _is_prose(part))
        names = dict.fromkeys(part.name for part in prose if not _is_among(part.name, told))
        rules = (*(rule for rule in unit.rules if rule not in said), *(Rule(name, "") for name in names))
        return replace(unit, rules=rules, weapons=tuple(profiles))


def _less_notes(weapon: Profile) -> Profile:
    """Its row says where they are, since a weapon is not one of the unit's rules."""
    figures = (stat for stat in weapon.stats if stat not in _notes_of(weapon))
    return replace(weapon, stats=(*figures, Stat("Glossary", gettext("see glossary"), use=use.REMARK)))


def _is_plain_rule(profile: Profile) -> bool:
    """One of several columns keeps its form, and its heading."""
    return _is_prose(profile) and (len(profile.stats) == 1 or not profile.use) and bool(_as_rule(profile).text)
