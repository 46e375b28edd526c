"""Adding a unit, and changing its options, each of which is named by an id that lasts."""

from collections.abc import Sequence
from dataclasses import replace

from catalog.engines.authored.ruleset import Group, Pickable, Ruleset
from catalog.rules.choices import Choices, Selection, is_alike
from catalog.rules.errors import MAX_MODELS, Conflict
from catalog.rules.protocol import APART, OPTION_CHANGED, Ids
from catalog.rules.typed_counts import TypedCount


def _id_of(chosen: Sequence[Selection], option: Selection) -> int:
    twins = [other for other in chosen if other.key == option.key]
    return option.line or next(place for place, twin in enumerate(twins) if twin is option)


def option_step(chosen: Sequence[Selection], option: Selection) -> str:
    """Names one of a parent's picks in a path, for as long as that pick lasts."""
    return f"{option.key}.{_id_of(chosen, option)}"


def with_option(
    entry: Pickable, parent: Selection, path: Sequence[str], step: int | TypedCount, new_id: int
) -> Selection:
    """Works on the stored picks, so that those which this revision lacks stay, for going back to one that has them."""
    key, _, wanted = path[0].partition(".")
    option = entry.options.get(key)
    picks = [replace(each, line=_id_of(parent.options, each)) for each in parent.options]
    target = next((each for each in picks if each.key == key and str(each.line) == wanted), None)
    if option is None or (target is None and (wanted or path[1:])):
        raise Conflict(OPTION_CHANGED)
    if target is None and isinstance(step, TypedCount):
        return replace(parent, options=_with_typed_picks(entry, picks, option, step, new_id))
    if target is None:
        if step != 1:
            raise Conflict(OPTION_CHANGED)
        return replace(parent, options=_with_new_pick(entry, picks, option, new_id))
    if step == APART and not path[1:]:
        picks.insert(picks.index(target) + 1, replace(target, count=min(1, target.count - 1), line=new_id))
        changed = replace(target, count=max(1, target.count - 1))
    elif path[1:]:
        changed = with_option(option, target, path[1:], step, new_id)
    elif isinstance(step, TypedCount):
        step.check(option.name, target.count)
        changed = replace(target, count=step.wanted)
    else:
        changed = replace(target, count=min(MAX_MODELS, target.count + step))
    picks = [changed if each is target else each for each in picks]
    return replace(parent, options=tuple(each for each in picks if each.count > 0))


def _with_new_pick(entry: Pickable, picks: list[Selection], option: Pickable, new_id: int) -> tuple[Selection, ...]:
    group = next(group for group in entry.groups if option in group.options)
    if group.most == 1:
        if any(each.key == option.key for each in picks):
            return tuple(each for each in picks if each.key == option.key or not _is_in(group, each))
        picks = [each for each in picks if not _is_in(group, each)]
    if option.most_count == 1 and any(each.key == option.key for each in picks):
        return tuple(picks)
    if plain := next((each for each in picks if is_alike(each, option.usual())), None):
        return tuple(replace(each, count=min(MAX_MODELS, each.count + 1)) if each is plain else each for each in picks)
    # Picks of an option that carries nothing are all alike, so its key is id enough.
    has_twin = any(each.key == option.key for each in picks)
    new = replace(option.usual(), line=new_id if option.groups or has_twin else 0)
    return tuple(sorted([*picks, new], key=lambda each: each.key))


def _with_typed_picks(
    entry: Pickable, picks: list[Selection], option: Pickable, typed: TypedCount, new_id: int
) -> tuple[Selection, ...]:
    """The number is of those as they come, and leaves alone any that have been equipped otherwise."""
    usual = option.usual()
    typed.check(option.name, sum(each.count for each in picks if is_alike(each, usual)))
    if typed.wanted:
        picks = list(_with_new_pick(entry, picks, option, new_id))
    kept, left = [], typed.wanted
    for each in picks:
        if not is_alike(each, usual):
            kept.append(each)
        elif left:
            kept.append(replace(each, count=left))
            left = 0
    return tuple(kept)


def _is_in(group: Group, pick: Selection) -> bool:
    return any(option.key == pick.key for option in group.options)


def with_faction_of(ruleset: Ruleset, choices: Choices, selections: Sequence[Selection]) -> Choices:
    """A roster with no faction takes that of its first unit."""
    factions = (entry.faction for each in selections if (entry := ruleset.pickable.get(each.key)))
    first = next(filter(None, factions), None)
    return replace(choices, faction=first.key) if first and not choices.faction else choices


def with_unit(ruleset: Ruleset, choices: Choices, new: Selection, ids: Ids) -> Choices:
    twin = next((old for old in choices.selections if is_alike(old, new)), None)
    if twin:
        lines = tuple(replace(old, count=old.count + new.count) if old is twin else old for old in choices.selections)
    else:
        lines = (*choices.selections, replace(new, line=ids.new_line()))
    return with_faction_of(ruleset, replace(choices, selections=lines), [new])
