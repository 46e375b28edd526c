"""A survey goes in; a Plan comes out, which says what would happen to each game and can then be carried out."""

import re
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from django.utils.text import slugify
from django.utils.translation import gettext as _

from catalog.content.diff import Change
from catalog.datasets import kept_studies, packed_files
from catalog.datasets.differences import data_changes
from catalog.datasets.downloads import downloading, repository_named
from catalog.datasets.outlines import storable
from catalog.datasets.sources import members_at
from catalog.datasets.storing import LoadingStep, data_set_of, store, take_steps
from catalog.datasets.survey import FoundSystem, Survey, survey
from catalog.models import DataSet, Game
from catalog.models.base import new_key
from catalog.models.game import GITHUB
from catalog.presentations.bundled import bundled_for
from catalog.presentations.layers import edits_in, merged
from catalog.presentations.names import dropped
from catalog.rules.errors import MAX_NAME_LENGTH, InputError
from catalog.rules.names import listed
from catalog.rules.presentation import NOTHING_SAID

_SLUG_LENGTH = 50


@dataclass(frozen=True, eq=False)
class GamePlan:
    """`game` is the one that has this system already."""

    system: FoundSystem
    data_set: DataSet
    game: Game | None
    step: LoadingStep
    changes: list[Change]
    caution: str = ""
    dropped_names: tuple[str, ...] = ()  # a sentence for each that the game's presentation has

    @property
    def is_change(self) -> bool:
        return self.step.before != self.step.after

    @property
    def links_to_github(self) -> bool:
        return bool(self.game and self.step.source.startswith(GITHUB) and self.step.source != self.game.source)

    @property
    def unit_count(self) -> int:
        return len({key for units in self.system.prices.values() for key in units})


@dataclass(frozen=True)
class LoadingPlan:
    games: list[GamePlan]
    passed_over: list[tuple[str, str]]

    def store(self) -> None:
        for each in self.games:
            store(each.data_set, each.system.files)
            for file_hash, packed in each.system.packed.items():
                packed_files.keep(file_hash, packed)
            if each.system.study:
                kept_studies.keep(each.data_set.hash, each.system.study)

    def apply(self) -> list[Game]:
        self.store()
        return take_steps([each.step for each in self.games])


def survey_source(given: str) -> tuple[Survey, str]:
    """From a path or `github:OWNER/REPO`. Returns what the game's credits will call it too."""
    if not given.startswith(GITHUB):
        if not given:
            raise InputError("Name a folder, a zip, a .bsr, or github:OWNER/REPO.")
        name = Path(given).resolve().name
        return _survey_path(Path(given), name), name.removeprefix(GITHUB)
    repository = repository_named(given)
    with TemporaryDirectory() as folder:
        path = Path(folder) / "source"
        list(downloading(repository, path))
        return _survey_path(path, f"{repository}.zip"), GITHUB + repository


def _survey_path(path: Path, name: str) -> Survey:
    with members_at(path, name) as members:
        return survey(members)


def plan_updating(found: Survey, source: str, game: Game) -> LoadingPlan:
    if all(each.id != game.system_id for each in found.systems):
        reasons = (f"Passed over {name}: {why}" for name, why in found.passed_over[:20])
        raise InputError(f"These files cannot update {game}. They hold {_names(found.systems)}.", *reasons)
    return plan_loading(found, source, system=game.system_id)


def plan_loading(found: Survey, source: str, *, system: str = "", slug: str = "") -> LoadingPlan:
    """`source` is what the game's credits call it. `system` picks one by name or id."""
    systems = _chosen(found.systems, system) if system else found.systems
    if slug and len(systems) > 1:
        raise InputError(f"A slug is for one system, and here are {_names(systems)}. Choose one with --system.")
    taken = set(Game.objects.values_list("slug", flat=True))
    games = []
    for each in systems:
        game = Game.objects.filter(system_id=each.id).first()
        own_slug = _checked_slug(slug, each, game) if slug else game.slug if game else _free_slug(each.name, taken)
        taken.add(own_slug)
        data_set, title = data_set_of(each), game.title if game else each.name[:MAX_NAME_LENGTH].strip()
        before = game.data_set_id if game else None
        step = LoadingStep(each.id, own_slug, title, storable(source)[:200], before, data_set.hash)
        old = DataSet.objects.get(pk=before) if before and before != step.after else None
        changes, caution = (data_changes(old, data_set), _caution(title, old, data_set)) if old else ([], "")
        games.append(GamePlan(each, data_set, game, step, changes, caution, _dropped_names(game, each) if old else ()))
    return LoadingPlan(games, found.passed_over)


def _dropped_names(game: Game | None, system: FoundSystem) -> tuple[str, ...]:
    if not (game and game.data_set_id and system.study):
        return ()
    said = merged(edits_in(game.presentation), bundled_for(game.system_id))
    if said == NOTHING_SAID:
        return ()
    return tuple(dropped(said, kept_studies.names_of(game.data_set_id), system.study.names))


def _caution(title: str, old: DataSet, new: DataSet) -> str:
    """New files replace all the old ones, which is seldom what is meant by giving only some."""
    if len(new.listing["files"]) == 1 < len(old.listing["files"]):
        message = _("This is the game system alone, which would take every faction from %(game)s. Give all its files.")
        raise InputError(message % {"game": title})
    before, after = ({unit["name"] for units in each.prices.values() for unit in units.values()} for each in (old, new))
    gone = len(before - after)
    if gone * 2 <= len(before):
        return ""
    message = _("This update removes %(gone)d of the game's %(all)d units. Check that you gave the whole repository.")
    return message % {"gone": gone, "all": len(before)}


def _names(systems: list[FoundSystem]) -> str:
    return listed([f"“{each.name}”" for each in systems])


def _chosen(systems: list[FoundSystem], wanted: str) -> list[FoundSystem]:
    words = slugify(wanted, allow_unicode=True)
    names = [(each, slugify(each.name, allow_unicode=True)) for each in systems]
    found = (
        [each for each in systems if each.id == wanted]
        or [each for each, name in names if name == words]
        or [each for each, name in names if words and words in name]
    )
    if len(found) != 1:
        problem = "More than one system" if found else "No system that can be loaded"
        raise InputError(f"{problem} is called “{wanted}”. Here: {_names(found or systems)}.")
    return found


def _free_slug(name: str, taken: set[str]) -> str:
    """A long name keeps its end, which is where editions differ."""
    words = new_key(name, "game", ()) if len(slugify(name)) <= _SLUG_LENGTH - 4 else slugify(name)
    if len(words) > _SLUG_LENGTH - 4:
        words = f"{words[:30].rpartition('-')[0] or words[:30]}-{words[-15:].partition('-')[2] or words[-15:]}"
    return new_key(words, "game", taken)


def _checked_slug(slug: str, system: FoundSystem, game: Game | None) -> str:
    if not re.fullmatch(rf"[a-z0-9_-]{{1,{_SLUG_LENGTH}}}", slug):
        raise InputError(f"A slug is up to {_SLUG_LENGTH} small letters, digits and hyphens, and “{slug}” is not.")
    if other := Game.objects.filter(slug=slug).exclude(system_id=system.id).first():
        raise InputError(f"The slug {slug} belongs to another game, {other}. Choose a different one.")
    if game and game.slug != slug:
        raise InputError(f"{system.name} is loaded already as {game.slug}. Leave out --slug to update it.")
    return slug
