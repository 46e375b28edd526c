from argparse import ArgumentParser
from typing import Any

from armybuilder.hosting.models import Job
from armybuilder.management import base
from armybuilder.management.jobs import JobCommand
from catalog.datasets.loading import plan_updating, survey_source
from catalog.datasets.report import report
from catalog.datasets.survey import Survey
from catalog.models import Game
from catalog.models.game import GITHUB
from catalog.rules.errors import InputError


class Command(JobCommand):
    job = Job.UPDATE
    help = "Fetch again the community games that came from GitHub, and print what changes."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("game", nargs="?", help="only this one")
        parser.add_argument("--dry-run", action="store_true")
        meaning = "refuse an update that removes over half of a game's units, as is wise when nobody is watching"
        parser.add_argument("--cautious", action="store_true", help=meaning)

    def is_recorded(self, options: dict[str, Any]) -> bool:
        """One game's success must not hide another's failure."""
        return super().is_recorded(options) and options["game"] is None

    def run(self, **options: Any) -> None:
        games = _games(options["game"])
        if not games:
            self.stdout.write("No game here came from GitHub.")
        problems: list[str] = []
        for source in dict.fromkeys(game.source for game in games):
            try:
                found = survey_source(source)[0]
            except InputError as error:
                problems += [f"Nothing from {source.removeprefix(GITHUB)} was updated.", *error.problems]
                continue
            for game in games:
                if game.source == source:
                    problems += self._update(game, found, dry_run=options["dry_run"], is_cautious=options["cautious"])
        if problems:
            raise InputError(*problems)

    def _update(self, game: Game, found: Survey, *, dry_run: bool, is_cautious: bool) -> tuple[str, ...]:
        """Returns what went wrong, since one game's trouble must not hold up the rest."""
        try:
            plan = plan_updating(found, game.source, game)
            if is_cautious and any(each.caution for each in plan.games):
                raise InputError(
                    f"{game} was left as it is, since its update removes over half of its units. "
                    "To see what changes and take it, choose “Update from GitHub” in the admin."
                )
            if not dry_run:
                plan.apply()
        except InputError as error:
            return error.problems
        for line in report(plan, dry_run=dry_run, lists_factions=False):
            self.stdout.write(line)
        return ()


def _games(name: str | None) -> list[Game]:
    if name is None:
        return list(Game.objects.filter(source__startswith=GITHUB))
    game = base.any_game(name)
    if not game.is_from_github:
        how = " Update it with import_catalogues." if game.is_community else ""
        raise InputError(f"{game} did not come from GitHub.{how}")
    return [game]
