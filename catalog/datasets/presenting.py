"""A revision, or the id of a game system, goes in; the presentation that it has at this moment comes out."""

from dataclasses import replace
from functools import cache, cached_property

from catalog.datasets.kept_studies import guess_of
from catalog.datasets.open_factions import manifest_of
from catalog.engines.community.manifest import Manifest
from catalog.models import Game, Revision
from catalog.presentations.bundled import bundled_for
from catalog.presentations.layers import edits_in, layered, with_theme
from catalog.rules.presentation import NOTHING_SAID, Presentation
from catalog.rules.themes import USUAL_THEME


def presented_manifest(revision: Revision) -> Manifest:
    """The guess may need the files, so it waits until a roster asks for the presentation."""
    manifest, data_set_id = manifest_of(revision), revision.data_set_id
    assert data_set_id, "only a community game's revision has files"
    edits, bundled = edits_in(revision.game.presentation), bundled_for(manifest.system_id)
    return replace(
        manifest,
        theme=edits.theme or with_theme(bundled, manifest.theme).theme or USUAL_THEME,
        presentation=cache(lambda: layered(edits, bundled, manifest.theme, guess_of(data_set_id))),
    )


def presentation_of(revision: Revision) -> Presentation:
    """For keys of what is kept. An authored game has none."""
    return (revision.is_community and presented_manifest(revision).presentation) or NOTHING_SAID


class SystemPresentations:
    """For rosters from other builders. One query serves any number of them, so make one for each request."""

    @cached_property
    def _games(self) -> dict[str, Game]:
        games = Game.objects.exclude(system_id="").select_related("current").defer("current__content")
        return {game.system_id: game for game in games}

    def __call__(self, system_id: str) -> Presentation:
        if not system_id:
            return NOTHING_SAID
        game = self._games.get(system_id)
        if game is None or game.current is None:
            return layered(NOTHING_SAID, bundled_for(system_id), USUAL_THEME, NOTHING_SAID)
        game.current.game = game
        return presentation_of(game.current)
