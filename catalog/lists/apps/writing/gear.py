"""One entry goes in; what it holds comes out as names with counts, in as much detail as a form asks for."""

import re
from collections import Counter
from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass, field, replace

from catalog.lists.apps.listed import Carried
from catalog.lists.apps.vocabulary import key_of, without_loadout
from catalog.lists.apps.words import app_words
from catalog.lists.apps.writing.plan import Form
from catalog.lists.apps.writing.roster import Entry
from catalog.lists.apps.writing.sameness import shape_of

_ORDERING = re.compile(r"^(?:\d+\. |[^\w\s\"'“‘(\[+-]+ ?)")
_LIKE_A_PRICE = re.compile(r"[(\[](\+?\d[\d.,/]* ?\w*)[)\]]")


@dataclass
class Models:
    """`carried` is for them all together."""

    name: str
    count: int = 0
    carried: Counter[str] = field(default_factory=Counter)


@dataclass
class Gear:
    """For one copy of a unit. `chosen` have their counts in them already."""

    offices: list[str] = field(default_factory=list)
    enhancements: list[Carried] = field(default_factory=list)
    chosen: list[str] = field(default_factory=list)
    own: Counter[str] = field(default_factory=Counter)
    models: list[Models] = field(default_factory=list)


def tidy(name: str) -> str:
    """Less a number or sign that only sorts it, and what would make a nickname or a price of a part of it."""
    name = _ORDERING.sub("", " ".join(name.split())) or name
    return re.sub('["“”]', "'", _LIKE_A_PRICE.sub(r"\1", name))


def counted(count: int, name: str) -> str:
    return f"{count}x {name}" if count > 1 else name


def chosen_on(entry: Entry) -> list[str]:
    bought = entry.unit.bought
    if bought is None:
        return [_with_parts(part) for part in entry.carried.parts]
    return [tidy(re.sub(r"^(\d+)× ", r"\1x ", name)) for name in bought]


def _with_parts(part: Carried) -> str:
    inner = f" ({', '.join(map(_with_parts, part.parts))})" if part.parts else ""
    return counted(part.count, tidy(part.name)) + inner


def gear_of(entry: Entry, form: Form, supplied: Entry | None = None) -> Gear:
    """`supplied` is what the reader makes of its bare name."""
    gear = Gear()
    rest = _less_honours(entry.carried, gear)
    if form in (Form.CHANGED, Form.CHOSEN):
        said = {*gear.offices, *(tidy(each.name) for each in gear.enhancements)}
        said.update(chosen_on(supplied) if supplied and form is Form.CHANGED else ())
        gear.chosen = [name for name in chosen_on(entry) if name not in said]
    elif form is not Form.BARE:
        _sort_out(rest.parts, 1, gear, {}, form)
        gear.models.sort(key=lambda models: models.count)
    if supplied and form in (Form.CHANGED_COUNTED, Form.CHANGED_MODELS):
        _shed(gear, gear_of(supplied, Form.STACKS), _implied_in(entry))
    if form is Form.CHANGED_COUNTED:
        gear.models, gear.own = [], sum((models.carried for models in gear.models), gear.own)
    return gear


def _implied_in(entry: Entry) -> set[str]:
    """The names of its picks that were not the player's to choose."""
    if entry.unit.bought is None:
        return set()
    chosen = {re.sub(r"^\d+x ", "", name) for name in chosen_on(entry)}
    return {tidy(part.name) for part in _below(entry.carried) if not _is_an_alternative(part)} - chosen


def _is_an_alternative(carried: Carried) -> bool:
    return bool(carried.groups) and not carried.is_model


def _shed(gear: Gear, usual: Gear, implied: set[str]) -> None:
    """Takes out what the unit, and each of its models, would have anyway."""
    gear.own = Counter({name: count for name, count in gear.own.items() if count != usual.own[name]})
    for models in gear.models:
        like = next((each for each in reversed(usual.models) if each.name == models.name), Models(models.name, 1))
        for name, count in list(models.carried.items()):
            if name in implied or count * like.count == like.carried[name] * models.count:
                del models.carried[name]


def _less_honours(carried: Carried, gear: Gear) -> Carried:
    """Offices and enhancements go to the gear, from whatever depth."""
    words, parts = app_words().written, []
    for part in carried.parts:
        is_single = part.count == 1 == carried.count
        if is_single and not part.parts and words.is_office(part.name):
            gear.offices.append(tidy(part.name))
        elif is_single and not part.parts and part.groups and words.is_enhancement_group(*part.groups):
            gear.enhancements.append(part)
        else:
            parts.append(_less_honours(part, gear))
    return replace(carried, parts=tuple(parts))


def _sort_out(parts: Iterable[Carried], times: int, gear: Gear, kinds: dict[Hashable, Models], form: Form) -> None:
    is_full = form in (Form.VARIANTS, Form.APART)
    for part in parts:
        count = part.count * times
        if part.is_model:
            name = tidy(part.name if is_full else without_loadout(part.name))
            kind = name if form is Form.WEAPONS else shape_of(part)
            if kind not in kinds:
                gear.models.append(kinds.setdefault(kind, Models(name)))
            kinds[kind].count += count
            kinds[kind].carried += _flattened(part.parts, count, is_full=is_full)
        elif any(each.is_model for each in _below(part)):  # a choice of how many models there are
            if is_full:
                gear.own[tidy(part.name)] += count
            _sort_out(part.parts, count, gear, kinds, form)
        else:
            gear.own += _flattened([part], times, is_full=is_full)


def _below(carried: Carried) -> Iterator[Carried]:
    for part in carried.parts:
        yield part
        yield from _below(part)


def _flattened(parts: Iterable[Carried], times: int, *, is_full: bool) -> Counter[str]:
    """An offer of a weapon that holds its namesake is one weapon."""
    names = Counter[str]()
    for part in parts:
        inner = _flattened(part.parts, part.count * times, is_full=is_full)
        name = tidy(part.name)
        is_said = not part.is_hidden and (is_full or not _only_names_its_parts(part))
        if is_said and name not in inner:
            names[name] += part.count * times
        names += inner
    return names


def _only_names_its_parts(carried: Carried) -> bool:
    """As `Club and sling` does."""
    own = set(key_of(carried.name).split())
    return carried.only_holds and any(own.issuperset(key_of(part.name).split()) for part in carried.parts)
