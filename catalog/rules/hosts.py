"""Attaching a character to a unit by hand, where the game's data has no word on it."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from catalog.rules import presentation as use
from catalog.rules.force import Force, ForceUnit

_BRACKETED = re.compile(r"\[[^\]]*\]|\([^)]*\)")
_PHRASE_END = re.compile(r"[^\w '’-]| - ")
_WORD = re.compile(r"\w+")


@dataclass(frozen=True)
class Hosts:
    """The units that a character can be attached to. Its own abilities mention those that are `named`."""

    named: tuple[ForceUnit, ...] = ()
    others: tuple[ForceUnit, ...] = ()


def hosts_for(leader: ForceUnit, force: Force) -> Hosts:
    """Nobody both leads and is led. Fellow characters come last, and then the units of other forces."""
    if not leader.may_lead or leader.leader:
        return Hosts()
    units = [unit for unit in force.units if unit.is_unit and unit is not leader and not unit.attached_to]
    units.sort(key=lambda unit: (unit.detachment != leader.detachment, unit.may_lead))
    phrases = [_WORD.findall(phrase) for text in _own_texts(leader) for phrase in _PHRASE_END.split(text)]
    names = {name for name in {unit.name for unit in units} - {leader.name} if _is_mentioned(name, phrases)}
    return Hosts(tuple(u for u in units if u.name in names), tuple(u for u in units if u.name not in names))


def _own_texts(unit: ForceUnit) -> Iterator[str]:
    yield from (rule.text for rule in unit.rules if not rule.is_core)
    for profile in unit.weapons:
        if profile.use in (use.ABILITY, use.RULE):
            yield from (stat.value for stat in profile.stats)


def _stems(words: list[str]) -> list[str]:
    return [word.casefold().removesuffix("s") for word in words]


def _is_mentioned(name: str, phrases: list[list[str]]) -> bool:
    """With a capital on either side it is part of a longer name, as Guard is of Honour Guard."""
    wanted = _stems(_WORD.findall(_BRACKETED.sub("", name)))
    for words in phrases if wanted else ():
        stems = _stems(words)
        for start in range(len(words)):
            end = start + len(wanted)
            beside = [*words[max(0, start - 1) : start], *words[end : end + 1]]
            if stems[start:end] == wanted and not any(word[0].isupper() for word in beside):
                return True
    return False


def last_host(leader: int, joins: Mapping[int, int]) -> int:
    """A list can chain its attachments. All in a chain stand with the unit at its end, and a ring has none: 0."""
    seen, host = {leader}, joins.get(leader, 0)
    while joins.get(host) and host not in seen:
        seen.add(host)
        host = joins[host]
    return 0 if host in seen else host
