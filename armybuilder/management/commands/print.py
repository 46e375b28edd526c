from argparse import ArgumentParser
from dataclasses import fields
from pathlib import Path
from typing import Any

from django.utils.translation import gettext

from armybuilder.files import write_whole
from armybuilder.management import base
from armybuilder.printing.output import pdf_of, zip_of
from armybuilder.printing.paper import sentences as say
from armybuilder.printing.paper.job import PAPERS_MM, SIZES, Options
from armybuilder.printing.plan import KINDS, Enemy, enemy_faction, enemy_roster, plan, plan_pictures
from armybuilder.printing.print_options import PARTS
from armybuilder.printing.subjects import Subject, game_subject, roster_subject
from catalog.revisions import current_revision, find_game
from catalog.rules.errors import InputError
from catalog.rules.themes import THEMES

_NARROWING = ("faction", "scenario", "side")


def _subject(command: base.Command, options: dict[str, Any]) -> Subject:
    if not (options["file"] or options["game"]):
        raise InputError("Give either a list's file or --game, to say what to print.")
    if not options["file"]:
        if options["rebuild"]:
            raise InputError("--rebuild goes with another builder's roster, not with --game.")
        return game_subject(current_revision(find_game(options["game"])), {name: options[name] for name in _NARROWING})
    if given := next((name for name in _NARROWING if options[name]), None):
        refusal = gettext("--%(flag)s goes with --game and no file. In a list, write it as a header: “%(header)s: …”.")
        raise InputError(refusal % {"flag": given, "header": given.capitalize()})
    return roster_subject(command.read_as_flagged(base.bytes_at(options["file"]), options))


def _enemy(subject: Subject, name: str) -> Enemy:
    return enemy_roster(subject, base.list_at(name)) if Path(name).is_file() else enemy_faction(subject, name)


class Command(base.Command):
    help = "Print a list, or a game's own units, as a PDF."

    def add_arguments(self, parser: ArgumentParser) -> None:
        # Lets the file come after the flags, which argparse otherwise refuses for an optional positional.
        parser.parse_args = parser.parse_intermixed_args  # type: ignore[method-assign]
        parser.add_argument("kind", choices=KINDS)
        parser.add_argument("file", nargs="?")
        parser.add_argument("-o", "--output", required=True, metavar="OUT.pdf")
        for name in _NARROWING:
            parser.add_argument(f"--{name}")
        base.add_reading_flags(parser, game_help="the game to print; with a file, the game that the list is for")
        base.add_language_flag(parser)
        parser.add_argument("--paper", type=str.lower, choices=PAPERS_MM, default="a4")
        parser.add_argument("--size", type=str.lower, choices=SIZES)
        parser.add_argument("--each", action="store_true", help="a card for each model, not for each kind")
        parser.add_argument("--joined", action="store_true", help="one datasheet for a unit and its leaders")
        parser.add_argument("--unit-tokens", action="store_true", help="one token for each unit, not for each model")
        parser.add_argument("--both-sides", action="store_true", help="the other side's set force too, as in a pack")
        parser.add_argument("--against", metavar="FACTION|FILE", help="the enemy in the odds table")
        parser.add_argument("--ink-saver", action="store_true")
        parser.add_argument("--backs", action="store_true", help="card backs, for duplex on the long edge")
        parser.add_argument("--print-shop", action="store_true", help="one card a page, with 3 mm bleed")
        parser.add_argument("--theme", metavar="NAME", help=f"{', '.join(THEMES)}; the game's own by default")
        parser.add_argument("--only", action="append", metavar="NAME", help="just this unit's cards; may be repeated")
        parser.add_argument("--parts", action="append", metavar="A,B", help=f"of a pack: {','.join(PARTS)}")
        parser.add_argument("--blanks", type=int, metavar="N", help="blank cards to add")
        parser.add_argument("--wounds", metavar="COLUMN", help="the column of a datasheet that gives boxes to tick")
        parser.add_argument("--png", action="store_true", help="with cards: a zip with a picture of each, not a PDF")

    def run(self, **options: Any) -> None:
        out, subject = base.output_path(options["output"]), _subject(self, options)
        if options["file"] and out.resolve() == Path(options["file"]).resolve():
            raise InputError(f"{out} is the list itself. Give the PDF another name.")
        enemy = _enemy(subject, options["against"]) if options["against"] else None
        how = Options(**{field.name: options[field.name] for field in fields(Options) if options[field.name]})
        if options["png"] and (options["kind"] != "cards" or out.suffix.lower() != ".zip"):
            raise InputError("--png makes a zip of cards: print cards … --png -o OUT.zip")
        if options["both_sides"] and options["kind"] != "pack":
            subject = subject.for_both_sides()
        if options["png"]:
            write_whole(out, zip_of(plan_pictures(subject, how)))
        else:
            write_whole(out, pdf_of(plan(options["kind"], subject, how, enemy)))
        if (
            not options["file"]
            and subject.leaves_out_a_side
            and options["kind"] in ("cards", "roster", "summary", "tokens")
        ):
            self.say(gettext("This is for one player. Add --both-sides to print for both."))
        if subject.force.legal is False:
            findings = " ".join(str(finding.message) for finding in subject.force.findings)
            self.say(str(say.PRINTED_BUT_NOT_LEGAL(findings=findings)))
