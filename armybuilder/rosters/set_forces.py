"""Putting a set force in place of a roster's lines, without losing what the player called their models."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace

from catalog.rules.choices import Selection


def _one_by_one(lines: Iterable[Selection]) -> list[Selection]:
    return [replace(line, count=1) for line in lines for _ in range(line.count)]


def named_models(lines: Iterable[Selection]) -> list[Selection]:
    return _one_by_one(line for line in lines if line.nickname or line.note)


def loadouts(lines: Iterable[Selection]) -> Counter[Selection]:
    return Counter(model.loadout for model in _one_by_one(lines))


def with_names_of(lines: Iterable[Selection], set_force: Iterable[Selection]) -> list[Selection]:
    """A nickname or note goes to a model with the same gear, or failing that to one of the same unit."""
    models, homeless = _one_by_one(set_force), named_models(lines)
    free = dict(enumerate(model.loadout for model in models))
    for same_gear in (True, False):
        waiting, homeless = homeless, []
        for named in waiting:
            gear = named.loadout
            fitting = (n for n, each in free.items() if (each == gear if same_gear else each.key == gear.key))
            if (place := next(fitting, None)) is None:
                homeless.append(named)
            else:
                models[place] = replace(models[place], nickname=named.nickname, note=named.note)
                del free[place]
    return [replace(model, count=count) for model, count in Counter(models).items()]
