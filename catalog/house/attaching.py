"""Attachments in which the character or its unit is not the game's own. No rule of the game checks them."""

from collections.abc import Mapping
from dataclasses import replace

from catalog.house.keys import is_house_key
from catalog.rosterfile.forces import with_links
from catalog.rules.choices import Choices
from catalog.rules.force import Force, ForceUnit
from catalog.rules.hosts import hosts_for, last_host
from catalog.rules.protocol import OpenUnit


def with_may_lead(unit: ForceUnit, force: Force) -> ForceUnit:
    """By its heading and keywords, as for the game's own."""
    may_lead = force.has_datasheets and unit.is_unit and force.presentation.may_lead([unit.role, *unit.keywords])
    return replace(unit, may_lead=may_lead)


def house_joins(choices: Choices) -> dict[int, int]:
    """Each such character's line, with its unit's."""
    house = {each.line for each in choices.selections if is_house_key(each.key)}
    return {each.line: each.joins for each in choices.selections if each.joins and house & {each.line, each.joins}}


def with_attachments(force: Force, joins: Mapping[int, int]) -> Force:
    """The game's own are made again too, since they name units by card numbers that house units have moved."""
    places = {unit.line: place for place, unit in enumerate(force.units) if unit.line}
    links = {unit.line: unit.joins for unit in force.units if unit.joins}
    every = {**links, **joins}
    links |= {line: host for line in joins if line in places and (host := last_host(line, every)) in places}
    if not links:
        return force
    apart = [replace(unit, leader="", attached_to="") for unit in force.units]
    linked = with_links(apart, [(places[line], places[host]) for line, host in links.items()])
    units = (replace(new, line=old.line, joins=links.get(old.line, 0)) for new, old in zip(linked, apart, strict=True))
    return replace(force, units=tuple(units))


def with_house_hosts(opened: OpenUnit, line: int, joins: Mapping[int, int], force: Force) -> OpenUnit:
    """`opened` has what the game offers. A house character may join any unit, and any character a house unit."""
    unit = force.unit_on(line)
    if unit is None or not force.has_datasheets:
        return opened
    hosts = hosts_for(unit, force)
    if is_house_key(unit.key):
        opened = replace(opened, can_join=hosts.named, can_also_join=hosts.others, joins_by_hand=True)
    else:
        free = {each.line for each in (*hosts.named, *hosts.others)}
        if opened.joins_by_hand:
            named, others = (tuple(e for e in us if e.line in free) for us in (opened.can_join, opened.can_also_join))
            opened = replace(opened, can_join=named, can_also_join=others)
        more = (each for each in (*hosts.named, *hosts.others) if is_house_key(each.key))
        opened = replace(opened, can_also_join=(*opened.can_also_join, *more))
    return replace(opened, joins=joins.get(line, opened.joins))
