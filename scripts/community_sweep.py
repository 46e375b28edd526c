"""Adds, evaluates and counts every offered unit of every faction, and prints the manual's table.

python -m scripts.community_sweep [--guess] [--names] GAME.zip...
"""

import argparse
import gc
import os
import sys
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from zipfile import ZipFile

import django

from catalog.engines.community.books import Book, System
from catalog.engines.community.bounds import can_be_picked, is_on_offer, offered
from catalog.engines.community.checks import faults_of
from catalog.engines.community.documents import Document
from catalog.engines.community.editing import Editor
from catalog.engines.community.evidence import guess_for
from catalog.engines.community.least_price import open_groups
from catalog.engines.community.look import is_setup, open_forces
from catalog.engines.community.nodes import Node
from catalog.engines.community.options import Option, Place, entries_in
from catalog.engines.community.packing import packed_document
from catalog.engines.community.prospects import prospects_of
from catalog.engines.community.units import one_copy_of, unit_at
from catalog.presentations.bundled import bundled_for
from catalog.rosterfile.models import Models
from catalog.rules.choices import Choices
from catalog.rules.errors import MAX_NESTING, InputError
from catalog.rules.presentation import Presentation

_LEAST_CHECKED = 0.99
_HEADINGS = ("Game", "Factions", "Offers", "With no `not-checked`", "Doubtful settings", "Units with no model")


def data_files(path: Path) -> dict[str, bytes]:
    with ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist() if name.endswith((".gst", ".cat", ".json"))}


@dataclass
class _Tally:
    """Each list has a name for every offer that it is true of."""

    presentation: Presentation
    offers: int = 0
    units: int = 0
    not_checked: list[str] = field(default_factory=list)
    doubtful_settings: list[str] = field(default_factory=list)
    without_a_model: list[str] = field(default_factory=list)

    def count(self, editor: Editor, line: Node) -> None:
        self.offers += 1
        unit = unit_at(line, {}, self.presentation)
        if any(fault.code == "not-checked" for fault in faults_of(editor.tree)):
            self.not_checked.append(unit.name)
        if is_setup(unit):
            ahead = prospects_of(line.option, self.presentation)
            self.doubtful_settings += [unit.name] * bool(unit.profiles or ahead.has_cost)
        elif unit.is_unit:
            self.units += 1
            self.without_a_model += [unit.name] * (not (unit.profiles or self._comes_to_a_model(editor, line)))

    def _comes_to_a_model(self, editor: Editor, line: Node) -> bool:
        """Once the first answer is given to each choice that must be made, or to an empty line's first choice."""
        for parent in (waiting := [line, *line.selections()]):
            optional = [(place, 1) for place in line.option.places() if place.option.is_group and not line.children]
            for group, needed in open_groups(parent) or optional[:1]:
                if way := next((each for each in entries_in(group.members()) if can_be_picked(parent, each)), None):
                    waiting.append(editor.add(parent, way.key, needed))
        has_line = bool(unit_at(line, {}, self.presentation).profiles)
        return has_line or Models(one_copy_of(line), set(), self.presentation).count > 0


def _try_forces(system: System, above: Choices, forces: tuple[Option, ...], tried: set[str], tally: _Tally) -> None:
    """Each offer in the first force that has it."""
    for option in forces if len(above.forces) < MAX_NESTING else ():
        editor = Editor(system, above)
        parent = editor.tree.forces[above.forces[-1].line] if above.forces else editor.tree.root
        if option.key in [force.key for force in open_forces(parent, editor.tree, above.faction)]:
            force = editor.add_force(option.key, above.faction, parent)
            started = editor.choices()
            _try_offers(editor, force, tried, tally)
            _try_forces(system, started, option.forces, tried, tally)


def _try_offers(editor: Editor, force: Node, tried: set[str], tally: _Tally) -> None:
    """With those that a setting reveals, as a choice of subfaction does."""
    untried = (place for place in _roots(force.book) if place.key not in tried)
    places = [place for place in untried if is_on_offer(offered(force, place))]
    tried.update(place.key for place in places)
    for place in places:
        line, units = editor.add(force, place.key), tally.units
        tally.count(editor, line)
        if tally.units == units:
            _try_offers(editor, force, tried, tally)
        editor.set_count(line, 0)


def _roots(book: Book) -> Iterator[Place]:
    return entries_in(Place(root, root.key) for root in book.roots)


def _sweep(game: Document, files: dict[str, Document], *, only_guesses: bool) -> tuple[int, _Tally]:
    guess = guess_for(list(files.values()))
    tally = _Tally(guess if only_guesses else bundled_for(game.id).over(guess))
    factions = [each for each in files.values() if not each.is_system and not each.is_library]
    for faction in factions:
        system = System(game, files.get)
        book = system.book(faction.id)
        assert book
        _try_forces(system, Choices(faction=faction.id), book.forces, set(), tally)
    return len(factions), tally


def _games(paths: list[Path]) -> Iterator[tuple[Document, dict[str, Document]]]:
    for path in paths:
        documents = []
        for data in data_files(path).values():
            with suppress(InputError):
                documents.append(packed_document(data))
        for game in (each for each in documents if each.is_system):
            yield game, {each.id: each for each in documents if each.system_id == game.id}


def _row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("zips", nargs="+", type=Path)
    parser.add_argument("--guess", action="store_true", help="leave the bundled presentations out")
    parser.add_argument("--names", action="store_true", help="name what is counted, on standard error")
    options = parser.parse_args()
    gc.set_threshold(50_000)
    _row(*_HEADINGS)
    _row(*["---"] * len(_HEADINGS))
    shares = []
    for game, files in _games(options.zips):
        factions, tally = _sweep(game, files, only_guesses=options.guess)
        if not tally.offers:
            continue
        shares.append(1 - len(tally.not_checked) / tally.offers)
        doubts = len(tally.doubtful_settings) / tally.offers, len(tally.without_a_model) / max(1, tally.units)
        _row(game.name, factions, f"{tally.offers:,}", *(f"{share:.1%}" for share in (shares[-1], *doubts)))
        for names in (tally.doubtful_settings, tally.without_a_model) if options.names else ():
            print("   ", "; ".join(dict.fromkeys(names)), file=sys.stderr)
    return min(shares, default=0) < _LEAST_CHECKED


if __name__ == "__main__":
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "armybuilder.settings")
    django.setup()
    sys.exit(main())
