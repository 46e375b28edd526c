"""Packs and house lines for tests."""

from dataclasses import replace

from catalog import models as m
from catalog.house.keys import OWN_UNIT
from catalog.revisions import publish
from catalog.rules.choices import Selection
from catalog.rules.house_lines import PackUse
from catalog.rules.line_changes import LineChanges


def make_pack(game, heading, stats, weapon_stats, slug="bog-beasts-x7k2m9q4w8zt", **fields):
    """A Bog Troll for 30, with a Club and a choice of a Rock for 5. A roster may have one."""
    pack = m.Game.objects.create(
        slug=slug, title="Bog Beasts", currency="pts", extends=game.slug, in_workshop=True, is_listed=False, **fields
    )
    keyed = [
        {m.Column.objects.create(game=pack, name=name, for_weapons=is_weapon).key: value for name, value in own.items()}
        for own, is_weapon in ((stats, False), (weapon_stats, True))
    ]
    troll = m.Unit.objects.create(game=pack, name="Bog Troll", cost=30, stats=keyed[0])
    troll.keywords.add(m.Keyword.objects.create(game=pack, name=heading, is_heading=True))
    troll.equipment.add(m.Equipment.objects.create(game=pack, name="Club", stats=keyed[1]))
    missiles = m.OptionGroup.objects.create(game=pack, name="Missiles")
    m.Option.objects.create(game=pack, name="Rock", cost=5, group=missiles)
    troll.groups.add(missiles)
    m.Limit.objects.create(game=pack, bound="most", amount=1, unit=troll)
    publish(pack)
    return pack


def use_of(pack):
    return PackUse(pack.slug, pack.current.number, pack.title)


def with_house(choices, line, house):
    lines = (
        replace(each, changes=LineChanges(house=house)) if each.line == line else each for each in choices.selections
    )
    return replace(choices, selections=tuple(lines))


def with_own_unit(choices, house, line=900):
    force = choices.forces[0].line if choices.forces else 0
    own = Selection(OWN_UNIT, line=line, force=force, changes=LineChanges(house=house))
    return replace(choices, selections=(*choices.selections, own))
