"""A whole system's files go in; the guess at how to show the game comes out. It is made once, as they are loaded."""

from collections import Counter
from collections.abc import Iterator, Sequence

from catalog.engines.community.documents import Document, is_set, listed_in, tag_of
from catalog.engines.community.elements import Element
from catalog.engines.community.logic import number_in
from catalog.rosterfile.evidence import SQUAD_SIZE, Evidence
from catalog.rosterfile.guessing import guessed
from catalog.rules.presentation import CREW, MOUNT, Presentation

_ENTRIES = ("selectionEntries", "selectionEntryGroups", "sharedSelectionEntries", "sharedSelectionEntryGroups")
_ENOUGH_PROFILES = 400  # of one type, to know what its columns hold


def guess_for(documents: Sequence[Document]) -> Presentation:
    reader = _Reader(documents)
    for document in documents:
        reader.read(document)
    return guessed(reader.evidence)


def _name(element: Element, attribute: str = "name") -> str:
    return " ".join(element.get(attribute, "").split())


def _entries_under(holder: Element) -> Iterator[Element]:
    """With their groups."""
    waiting = list(listed_in(holder, *_ENTRIES))
    for element in waiting:
        waiting += listed_in(element, *_ENTRIES)
    return iter(waiting)


class _Reader:
    def __init__(self, documents: Sequence[Document]) -> None:
        self.evidence = Evidence()
        self._types: dict[str, str] = {}
        self._categories: dict[str, str] = {}
        self._profiles: dict[str, Element] = {}
        self._roots: set[str] = set()
        for document in documents:
            self._read_definitions(document.root)

    def _read_definitions(self, root: Element) -> None:
        for kind in listed_in(root, "profileTypes"):
            self._types[kind.get("id", "")] = _name(kind)
            found = self.evidence.of_type(_name(kind))
            found.hint = kind.get("kind") or found.hint
            found.rank = min(found.rank, float(number_in(kind.get("sortIndex")) or found.rank))
            for column in listed_in(kind, "characteristicTypes"):
                found.column(_name(column)).hint = column.get("kind", "")
        for category in listed_in(root, "categoryEntries"):
            self._categories[category.get("id", "")] = _name(category)
            is_hidden = is_set(category, "hidden")
            (self.evidence.hidden_categories if is_hidden else self.evidence.shown_categories).add(_name(category))
        self._profiles.update((each.get("id", ""), each) for each in listed_in(root, "sharedProfiles"))
        tops = listed_in(root, "selectionEntries", "entryLinks")
        self._roots.update(each.get("targetId") or each.get("id", "") for each in tops)

    def read(self, document: Document) -> None:
        for profile in listed_in(document.root, "sharedProfiles", "profiles"):
            self._see_profile(profile)
        for link in listed_in(document.root, "entryLinks"):
            self._see_categories(link)
        for element in _entries_under(document.root):
            if tag_of(element) == "selectionEntry":
                self._see_entry(element)
            else:
                for member in listed_in(element, "selectionEntries"):
                    self._see_part(_name(element), member)

    def _type_of(self, profile: Element) -> str:
        """A profile goes by the name that it gives its type, which may be an older one than the type has."""
        defined = self._types.get(profile.get("typeId") or profile.get("profileTypeId", ""), "")
        given = _name(profile, "typeName") or _name(profile, "profileTypeName") or defined
        if defined and given not in self.evidence.types:
            self.evidence.types[given] = self.evidence.of_type(defined)
        return given

    def _see_profile(self, profile: Element) -> None:
        found = self.evidence.of_type(self._type_of(profile))
        if found.seen < _ENOUGH_PROFILES:
            stats = listed_in(profile, "characteristics")
            found.see((_name(stat), (stat.get("value") or stat.text or "").strip()) for stat in stats)

    def _see_entry(self, entry: Element) -> None:
        kind, is_root = entry.get("type"), entry.get("id") in self._roots
        own = list(listed_in(entry, "profiles"))
        for profile in own:
            self._see_profile(profile)
        linked = (self._profiles.get(link.get("targetId", "")) for link in listed_in(entry, "infoLinks"))
        is_body = is_root or kind in ("model", "unit")
        for profile in (*own, *(each for each in linked if each is not None)):
            self.evidence.of_type(self._type_of(profile)).see_holder(_name(profile), _name(entry), is_body=is_body)
        if is_body:
            self._see_categories(entry)
        self._see_part(_name(entry), entry)
        if is_root and kind != "upgrade":
            self.evidence.units += 1
            self.evidence.squads += kind == "unit" and _is_a_squad(entry)

    def _see_part(self, name: str, entry: Element) -> None:
        if entry.get("type") in ("model", "unit"):
            part = entry.get("subType", "")
            self.evidence.entry_parts.setdefault(name, Counter())[part if part in (MOUNT, CREW) else ""] += 1

    def _see_categories(self, holder: Element) -> None:
        for link in listed_in(holder, "categoryLinks"):
            if name := self._categories.get(link.get("targetId", "")):
                (self.evidence.headings if is_set(link, "primary") else self.evidence.keywords)[name] += 1


def _is_a_squad(unit: Element) -> bool:
    """It must have several members, or is fielded whole and lists none."""
    members = list(_entries_under(unit))
    return any(map(_is_wanted_in_numbers, members)) or all(member.get("type") != "model" for member in members)


def _is_wanted_in_numbers(member: Element) -> bool:
    leasts = (each for each in listed_in(member, "constraints") if each.get("type") == "min")
    return any((number_in(each.get("value")) or 0) >= SQUAD_SIZE for each in leasts)
