"""All that a faction can field, in every kind of force that it may take, for its public pages."""

import threading
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from decimal import Decimal

from cachetools import LRUCache, cached
from django.core.paginator import Paginator

from catalog.datasets.presenting import presentation_of
from catalog.models import Revision
from catalog.pages.browsing import Listing, list_offers
from catalog.registry import rules_of
from catalog.rules.choices import Choices
from catalog.rules.errors import InputError
from catalog.rules.force import ForceUnit
from catalog.rules.protocol import Ids, Intent, Look, Rules
from catalog.rules.shown_options import OptionGroup, OptionRow
from catalog.rules.unit_search import Armoury, Offer, Search, sorts_for

_MOST_KINDS = 24
_MOST_OPENED = 6
_PAGE_SIZE = 200


@dataclass(frozen=True)
class _Place:
    """An empty force of an otherwise new roster, and the units that no earlier one offers."""

    choices: Choices
    force: int
    keys: frozenset[str]


def _ids_after(choices: Choices) -> Ids:
    return Ids(max([0, *(each.line for each in choices.selections), *(each.line for each in choices.forces)]))


def _empty_forces(rules: Rules, faction: str) -> Iterator[tuple[Choices, Look, int]]:
    start = rules.start(Choices(faction=faction))
    waiting = [(start, force.line) for force in start.forces]
    # Kinds go by name, since a game repeats its inner forces in each season's outer one.
    seen = {section.name for section in rules.look(start).sections()}
    for choices, line in waiting:
        look = rules.look(choices)
        yield choices, look, line
        for kind in look.force_kinds(faction):
            if kind.name not in seen and len(seen) < _MOST_KINDS:
                seen.add(kind.name)
                intent = Intent("add-force", key=kind.key, target=kind.parent, faction=faction)
                with suppress(InputError):
                    added = rules.apply(choices, intent, _ids_after(choices))[0]
                    waiting += [(added, force.line) for force in added.forces if force not in choices.forces]


@cached(
    LRUCache(256),
    key=lambda revision, faction: (revision.content_hash, presentation_of(revision), faction),
    lock=threading.Lock(),
)
def _places(revision: Revision, faction: str) -> tuple[_Place, ...]:
    places, known = [], set[str]()
    with suppress(InputError):  # a faction with no kind of force has nothing to field
        for choices, look, line in _empty_forces(rules_of(revision), faction):
            offers = look.offers([key for key in look.find(Search(force=line)).keys if key not in known], line)
            if keys := frozenset(offer.unit.key for offer in offers if offer.unit.is_unit or offer.unit.cost):
                places.append(_Place(choices, line, keys))
                known |= keys
    return tuple(places)


def list_faction(revision: Revision, faction: str, asked: Mapping[str, str]) -> Listing:
    rules = rules_of(revision)
    if rules.unit_list:
        return list_offers(rules.look(Choices()), asked, faction)
    query, keyword, sort = (asked.get(name, "").strip()[:100] for name in ("q", "keyword", "sort"))
    offers, keywords = list[Offer](), dict[str, str]()
    for place in _places(revision, faction):
        look = rules.look(place.choices)
        found = look.find(Search(query, force=place.force))
        offers += look.offers([key for key in found.keys if key in place.keys], place.force)
        keywords |= found.keywords
    if keyword in keywords:
        offers = [offer for offer in offers if keyword in offer.unit.keywords]
    offers = [replace(offer, heading=offer.shelf) if offer.shelf else offer for offer in offers]
    by_key = {offer.unit.key: offer for offer in _in_order(offers, sort)}
    page = Paginator(list(by_key), _PAGE_SIZE).get_page(asked.get("page"))
    shown = tuple(by_key[key] for key in page)
    units, keywords = tuple(offer.unit for offer in shown), dict(sorted(keywords.items()))
    return Listing(query, faction, keyword, sort, sorts_for(rules.currency), keywords, page, units, shown)


def _in_order(offers: list[Offer], sort: str) -> list[Offer]:
    headings = list(dict.fromkeys(offer.heading for offer in sorted(offers, key=lambda offer: bool(offer.shelf))))
    direction = {"cheap": 1, "dear": -1}.get(sort, 0)

    def rank(offer: Offer) -> tuple[int, Decimal, str]:
        return headings.index(offer.heading), direction * offer.price, offer.unit.name.casefold()

    return sorted(offers, key=rank)


def _place_of(revision: Revision, faction: str, key: str) -> _Place | None:
    return next((place for place in _places(revision, faction) if key in place.keys), None)


def unit_of(revision: Revision, faction: str, key: str, *, shown_by: Revision | None = None) -> ForceUnit | None:
    """As it comes, or None if the faction cannot field it. `shown_by` is the revision with another presentation."""
    rules = rules_of(shown_by or revision)
    if rules.unit_list:
        offers = rules.look(Choices()).offers([key])
    elif place := _place_of(revision, faction, key):
        offers = rules.look(place.choices).offers([key], place.force)
    else:
        return None
    return offers[0].unit if offers else None


def armoury_of(revision: Revision, faction: str, key: str) -> Armoury:
    place = _place_of(revision, faction, key)
    return rules_of(revision).look(place.choices).armoury(key, place.force) if place else Armoury()


def options_of(revision: Revision, faction: str, key: str) -> tuple[OptionGroup, ...]:
    """What a player would see on opening the unit in a new roster."""
    rules, place = rules_of(revision), _place_of(revision, faction, key)
    if place is None:
        return ()
    try:
        added = rules.apply(place.choices, Intent("add", key=key, target=place.force), _ids_after(place.choices))[0]
    except InputError:
        return ()
    line = max((each.line for each in added.selections if each.key == key), default=0)
    groups = rules.look(added).open_unit(line).groups
    # An option that is only a name, such as "Equipment", shows what it holds once it is picked.
    bare = [row for group in groups for row in group.rows if not (row.count or row.costs or row.profiles or row.rules)]
    opened = {row.path: _picked(rules, added, line, row) for row in bare[:_MOST_OPENED]}
    return tuple(replace(group, rows=tuple(opened.get(row.path, row) for row in group.rows)) for group in groups)


def _picked(rules: Rules, choices: Choices, line: int, row: OptionRow) -> OptionRow:
    """The row with the groups that picking it brings."""
    try:
        picked = rules.apply(
            choices, Intent("option", line, row.path, step=1), replace(_ids_after(choices), version=1)
        )[0]
    except InputError:
        return row
    rows = (each for group in rules.look(picked).open_unit(line).groups for each in group.rows)
    return next((replace(row, groups=each.groups) for each in rows if each.count and each.name == row.name), row)
