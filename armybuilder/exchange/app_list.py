"""Another app's text and the games that it may be for go in; the game that fits it, and its reading, come out."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from catalog.lists.apps.factions import factions_named, factions_stated, pieces_of
from catalog.lists.apps.listed import ListBuilder
from catalog.lists.apps.reading import FACTIONS_TRIED, AppReading, likeliest_faction, read_as, unit_rows, units_known
from catalog.lists.apps.rows import Row, our_signature_in
from catalog.lists.apps.vocabulary import key_of
from catalog.lists.apps.words import KnownGame
from catalog.models import Revision
from catalog.registry import exchange_of, rules_of
from catalog.rules.game_parts import Faction
from catalog.rules.protocol import Rules

_GAMES_READ = 4
_TITLE_ROWS = 8


@dataclass(frozen=True)
class _Game:
    revision: Revision
    rules: Rules
    builder: ListBuilder
    is_named: bool
    is_suggested: bool


@dataclass(frozen=True)
class _Fit:
    game: _Game
    faction: Faction
    units_known: int


@dataclass(frozen=True)
class AppList:
    revision: Revision
    rules: Rules
    reading: AppReading
    rank: tuple[int, ...]


def best_readings(
    rows: Sequence[Row], revisions: Iterable[Revision], suggested: KnownGame | None, *, is_told: bool
) -> list[AppList]:
    """None if no game has its units, and several if they fit alike. A game that we are `is_told` needs no proof."""
    games = list(_games(rows, revisions, suggested))
    fits = _fits_of_ours(rows, games, is_told=is_told) or _fits(rows, games, suggested, is_told=is_told)
    lists = [_read(rows, fit, suggested) for fit in fits]
    return [each for each in lists if each.rank == max(other.rank for other in lists)]


def _fits_of_ours(rows: Sequence[Row], games: Sequence[_Game], *, is_told: bool) -> list[_Fit]:
    """A list that we wrote names its game, and is read just as it was when it was checked."""
    if not (signature := our_signature_in(rows)):
        return []
    title = key_of(signature.text.partition("(")[2])
    named = [game for game in games if is_told or key_of(game.rules.title) == title][:_GAMES_READ]
    return [_Fit(game, likeliest_faction(rows, game.rules, game.builder), 0) for game in named]


def _fits(rows: Sequence[Row], games: Sequence[_Game], suggested: KnownGame | None, *, is_told: bool) -> list[_Fit]:
    sample = unit_rows(rows)
    named = [
        _fit(game, faction, sample)
        for game in games
        for faction in factions_stated(rows, game.rules) or factions_named(rows, game.rules.factions)[:FACTIONS_TRIED]
    ]
    fits = [fit for fit in named if fit.game.is_named or _is_enough(fit, sample)]
    for some in ([each for each in games if each.is_named or each.is_suggested], games):
        fits = fits or [fit for fit in _by_units(some, sample) if fit.game.is_named or _is_enough(fit, sample)]
    fits = fits or [fit for fit in named if is_told or fit.game.is_suggested or not suggested]
    if is_told and not fits:
        fits = [fit for fit in _by_units(games, sample) if fit.units_known]
    return _finalists(fits)


def _games(rows: Sequence[Row], revisions: Iterable[Revision], suggested: KnownGame | None) -> Iterator[_Game]:
    at_the_ends = [*rows[:_TITLE_ROWS], *rows[-2:]]
    names = {key for row in at_the_ends for key in (key_of(row.text[:200]), *pieces_of(row))}
    for revision in revisions:
        rules, builder = rules_of(revision), exchange_of(revision).list_builder()
        is_suggested = bool(suggested and revision.game.system_id in suggested.systems)
        yield _Game(revision, rules, builder, key_of(rules.title) in names, is_suggested)


def _fit(game: _Game, faction: Faction, sample: Sequence[Row]) -> _Fit:
    return _Fit(game, faction, units_known(sample, game.builder.unit_keys(faction.key)))


def _is_enough(fit: _Fit, sample: Sequence[Row]) -> bool:
    """Its title is among the rows, and an app may spell many names in its own way."""
    return fit.units_known >= max(1, (len(sample) - 1) / 3)


def _by_units(games: Iterable[_Game], sample: Sequence[Row]) -> Iterator[_Fit]:
    """Of factions that share their units, the one with the shortest name is the parent of the rest."""
    for game in games:
        factions = sorted(game.rules.factions.values(), key=lambda faction: len(faction.name))
        yield from (_fit(game, faction, sample) for faction in factions or [Faction()])


def _finalists(fits: Sequence[_Fit]) -> list[_Fit]:
    """Each game's best, unless another game knows far more of the units. Of equals, the first."""
    best: dict[Revision, _Fit] = {}
    for fit in sorted(fits, key=lambda fit: (not fit.game.is_named, -fit.units_known)):
        best.setdefault(fit.game.revision, fit)
    most = max((fit.units_known for fit in fits), default=0)
    return [fit for fit in best.values() if fit.game.is_named or fit.units_known * 4 >= most * 3][:_GAMES_READ]


def _read(rows: Sequence[Row], fit: _Fit, suggested: KnownGame | None) -> AppList:
    game = fit.game
    reading = read_as(rows, game.rules, game.builder, fit.faction, exchange_of(game.revision))
    is_that_edition = bool(suggested and game.revision.game.system_id == suggested.systems[0])
    rank = game.is_named, -reading.doubtful, is_that_edition, -reading.repriced
    return AppList(game.revision, game.rules, reading, rank)
