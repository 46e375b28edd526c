"""Which of a roster's lines are not the game's own, and taking them out and putting them back.

They stand among its selections, so that copying, naming, moving and undoing work on them as on any other.
"""

from dataclasses import replace

from catalog.rules.choices import Choices, Selection

OWN_UNIT = "house:own"
_PACK = "house:pack:"


def pack_key(slug: str, key: str) -> str:
    return f"{_PACK}{slug}:{key}"


def pack_of(key: str) -> tuple[str, str]:
    """The pack's slug, and the unit's key in that pack. Both are empty for any other key."""
    slug, _, own = key.removeprefix(_PACK).partition(":")
    return (slug, own) if key.startswith(_PACK) else ("", "")


def is_house_key(key: str) -> bool:
    return key == OWN_UNIT or key.startswith(_PACK)


def has_house_rules(choices: Choices) -> bool:
    return bool(choices.packs) or any(each.changes.house or is_house_key(each.key) for each in choices.selections)


def games_own(choices: Choices) -> Choices:
    own = tuple(each for each in choices.selections if not is_house_key(each.key))
    return choices if len(own) == len(choices.selections) else replace(choices, selections=own)


def without_house_rules(choices: Choices) -> Choices:
    """The roster as its game alone would have it."""
    if not has_house_rules(choices):
        return choices
    own = games_own(choices).selections
    hosts = {each.line for each in own}
    lines = (
        replace(each, joins=each.joins if each.joins in hosts else 0, changes=replace(each.changes, house=None))
        for each in own
    )
    return replace(choices, selections=tuple(lines), packs=())


def lines_of_pack(choices: Choices, slug: str) -> tuple[Selection, ...]:
    """As the pack's own engine knows them."""
    keyed = ((pack_of(each.key), each) for each in choices.selections)
    return tuple(replace(each, key=key) for (pack, key), each in keyed if pack == slug)


def with_house_lines(changed: Choices, before: Choices) -> Choices:
    """`changed` is what an engine made of the game's own lines. A house line goes with its force, as those do."""
    forces = {0, *(force.line for force in changed.forces)}
    lines = list(changed.selections)
    for place, each in enumerate(before.selections):
        if is_house_key(each.key) and each.force in forces:
            lines.insert(place, each)
    return changed if len(lines) == len(changed.selections) else replace(changed, selections=tuple(lines))


def without_pack(choices: Choices, slug: str) -> Choices:
    """Its lines go with it."""
    lines = tuple(each for each in choices.selections if pack_of(each.key)[0] != slug)
    return replace(choices, selections=lines, packs=tuple(use for use in choices.packs if use.slug != slug))
