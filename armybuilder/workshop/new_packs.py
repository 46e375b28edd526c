"""Making a pack. It starts with its game's currency, theme, stat columns and headings, and lacks only units."""

from collections.abc import Iterable
from dataclasses import asdict

from django.db import transaction

from armybuilder.accounts.models import User
from armybuilder.workshop.operations import create_game
from catalog import models as m
from catalog.house.factions import short_name
from catalog.house.shapes import Shape
from catalog.pack_cards import shape_for
from catalog.registry import rules_of
from catalog.revisions import current_revision, publish
from catalog.rules.errors import MAX_NAME_LENGTH
from catalog.rules.game_parts import Column, Faction
from catalog.rules.names import fold
from catalog.rules.protocol import Rules

_LONGEST_CURRENCY = 20


def create_pack(*, owner: User, title: str, game: m.Game, faction: Faction | None = None) -> m.Game:
    """A community game's `faction` is opened before the write lock is taken. An authored game gives all of its own."""
    rules = rules_of(current_revision(game))
    shape = shape_for(rules, faction)
    factions = [faction] if faction else [] if rules.opens_by_faction else list(rules.factions.values())
    with transaction.atomic():
        pack = create_game(owner=owner, title=title, extends=game.slug)
        _take_settings(pack, rules)
        for column in rules.reference.columns if rules.reference else _columns_in(shape):
            m.Column.objects.create(game=pack, **asdict(column))
        for name in _different(shape.headings):
            m.Keyword.objects.create(game=pack, name=name, is_heading=True)
        for each in factions:
            name = short_name(each)[:MAX_NAME_LENGTH] if faction else each.name
            m.Faction.objects.create(game=pack, name=name, colour=each.colour, emblem=each.emblem)
        # The empty pack was no revision to anybody.
        pack.revisions.all().delete()
        publish(pack, author=owner.get_username())
    return pack


def _take_settings(pack: m.Game, rules: Rules) -> None:
    pack.currency, pack.theme, pack.one_faction = rules.currency[:_LONGEST_CURRENCY], rules.theme, False
    if rules.attacks:
        roll = rules.attacks.roll
        pack.attack_dice, pack.attack_must_beat, pack.cover_bonus = roll.dice, roll.must_beat, roll.cover_bonus
    pack.save()


def _different(names: Iterable[str]) -> list[str]:
    """Those that can name a row, each once."""
    found: dict[str, str] = {}
    for name in names:
        if fold(name) and len(name) <= MAX_NAME_LENGTH:
            found.setdefault(fold(name), name)
    return list(found.values())


def _columns_in(shape: Shape) -> list[Column]:
    columns = []
    for for_weapons in (False, True):
        suffixes = shape.columns(for_weapons=for_weapons)
        columns += [Column("", name, for_weapons, suffixes[name], "", "", None) for name in _different(suffixes)]
    return columns
