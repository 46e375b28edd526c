"""A page of a game's units, searched, filtered and sorted, for its public page and for the builder."""

from collections.abc import Mapping
from dataclasses import dataclass

from django.core.paginator import Page, Paginator

from catalog.rules.force import ForceUnit
from catalog.rules.protocol import Look
from catalog.rules.unit_search import Offer, Search, Shelf

PAGE_SIZE = 48


@dataclass(frozen=True)
class Listing:
    query: str
    faction: str
    keyword: str
    sort: str
    sorts: Mapping[str, str]
    keywords: Mapping[str, str]
    page: "Page[str]"
    units: tuple[ForceUnit, ...]
    offers: tuple[Offer, ...] = ()
    shelves: tuple[Shelf, ...] = ()
    shelf: str = ""
    withheld: tuple[str, ...] = ()
    is_large: bool = False


def list_offers(look: Look, asked: Mapping[str, str], faction: str = "", force: int = 0) -> Listing:
    """Only the page shown is priced, so a game of thousands of units costs little more than one of a dozen."""
    query, keyword, sort = (asked.get(name, "").strip()[:100] for name in ("q", "keyword", "sort"))
    found = look.find(Search(query, asked.get("faction") or faction, keyword, sort, force, asked.get("shelf", "")))
    page = Paginator(found.keys, found.page_size or PAGE_SIZE).get_page(asked.get("page"))
    offers = look.offers(tuple(page.object_list), force)
    units = tuple(offer.unit for offer in offers)
    return Listing(
        query=query,
        faction=found.faction,
        keyword=keyword,
        sort=sort,
        sorts=found.sorts,
        keywords=found.keywords,
        page=page,
        units=units,
        offers=offers,
        shelves=found.shelves,
        shelf=found.shelf,
        withheld=found.withheld,
        is_large=found.is_large,
    )
