"""Every change to a game's presentation, and its export. Each change applies at once, and takes no revision."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from django.db import transaction
from django.utils.translation import gettext as _

from catalog.content.diff import Change
from catalog.datasets.kept_studies import guess_of, names_of
from catalog.models import Game
from catalog.presentations.bundled import bundled_for
from catalog.presentations.comparing import changes_between
from catalog.presentations.editing import Cell, Layers
from catalog.presentations.form import PresentationFile
from catalog.presentations.layers import differences, edits_in, merged, stored_form, with_theme
from catalog.presentations.reading import read_presentation
from catalog.presentations.writing import write_presentation
from catalog.revisions import lock
from catalog.rules.errors import InputError
from catalog.rules.presentation import Presentation
from catalog.rules.themes import USUAL_THEME
from catalog.signals import presentation_changed


def layers_of(game: Game) -> Layers:
    assert game.data_set_id, "only a community game has a presentation"
    guess, names = guess_of(game.data_set_id), names_of(game.data_set_id)
    theme = "" if game.theme == USUAL_THEME else game.theme
    return Layers(edits_in(game.presentation), _bundled(game), guess, names, theme)


def _bundled(game: Game) -> Presentation:
    return with_theme(bundled_for(game.system_id), game.theme)


def exported(game: Game) -> str:
    """With the bundled rows, so that the file stands by itself. The guess is left to whoever loads the game."""
    if not game.is_community:
        message = _("%(game)s is not a community game, so it has no presentation. Use export_game.")
        raise InputError(message % {"game": game})
    return _as_file(game, edits_in(game.presentation))


def _as_file(game: Game, edits: Presentation) -> str:
    return write_presentation(PresentationFile(game.system_id, merged(edits, _bundled(game)), game.title))


def game_for(file: PresentationFile) -> Game:
    game = Game.objects.filter(system_id=file.system).first()
    if game is None:
        message = _("The field system names %(system)s, and no game here has that id. Load the game first.")
        raise InputError(message % {"system": f"{file.system} ({file.game})" if file.game else file.system})
    return game


@dataclass(frozen=True)
class Replacement:
    """New edits in place of all that the editors have changed."""

    game: Game
    edits: Presentation
    changes: list[Change]

    @transaction.atomic
    def apply(self) -> None:
        if lock(self.game).presentation != self.game.presentation:
            raise InputError(_("Somebody else changed the presentation just now. Try again."))
        _store(self.game, self.edits)


def plan_replacing(game: Game, wanted: Presentation) -> Replacement:
    bundled = _bundled(game)
    edits = differences(wanted, bundled)
    read_presentation(_as_file(game, edits).encode())  # for its refusal of what could not be imported again
    before, after = merged(edits_in(game.presentation), bundled), merged(edits, bundled)
    return Replacement(game, edits, changes_between(before, after))


def clashes_in(layers: Layers, changes: Mapping[Cell, str], seen: Mapping[Cell, str]) -> dict[Cell, str]:
    """The changed cells that somebody else has set otherwise since they were seen, each with its value now."""
    now = {cell: layers.value(cell) for cell in changes}
    return {cell: value for cell, value in now.items() if value not in (seen[cell], changes[cell])}


def save_changes(game: Game, changes: Mapping[Cell, str], seen: Mapping[Cell, str]) -> bool:
    """Lays them over what is stored now. If any clashes, nothing is saved."""
    layers = layers_of(game)  # which may read the game's files, and so comes before the lock
    with transaction.atomic():
        now = lock(game)
        layers = replace(layers, edits=edits_in(now.presentation))
        if clashes_in(layers, changes, seen):
            return False
        edits = layers.changed(changes).edits
        read_presentation(_as_file(now, edits).encode())  # for its refusal of what could not be imported again
        _store(now, edits)
    return True


def _store(locked: Game, edits: Presentation) -> None:
    if (stored := stored_form(edits)) != locked.presentation:
        Game.objects.filter(pk=locked.pk).update(presentation=stored)
        presentation_changed.send(Game, game=locked)
