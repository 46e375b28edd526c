"""Small armies shaped as a community game's are, with what their presentation says of each part."""

from decimal import Decimal

from armybuilder.printing.paper.job import Options
from armybuilder.printing.plan import plan
from armybuilder.printing.subjects import Subject
from catalog.rules.force import Force, ForceUnit, Pick, Profile, Stat
from catalog.rules.game_parts import Rule
from catalog.rules.presentation import Presentation

_COLUMN_USES = {"W": "wounds", "Luck": "track", "Traits": "keywords", "Notes": "text", "Skills": "text"}


def line(name, use, heading="Model", **stats):
    own = tuple(Stat(column, value, use=_COLUMN_USES.get(column, "")) for column, value in stats.items())
    return Profile(name, own, heading, use)


SLING = line("Sling", "weapon", "Missiles", Range='18"', Aim="4+", Harm="1", Traits="Lobbed")
PIKE = line("Pike", "weapon", "Blades", Skill="3+", Harm="2", Notes="It strikes from the second rank as well. " * 3)
BASE = line("Base", "detail", "Base", Size="25x25")


def pikes(number, models=10, wounds="1", **changes):
    usual = {
        "figures": models,
        "cost": Decimal(60),
        "role": "Foot",
        "picks": (Pick("Pikeman", models, (Pick("Pike"), Pick("Sling")), is_model=True),),
        "profiles": (line("Pikeman", "stats", M='4"', W=wounds),),
        "weapons": (BASE, SLING, PIKE),
        "rules": (Rule("Lobbed", "It needs no line of sight."), Rule("Steady", "It never runs.")),
        "icon": "spearman",
    }
    return ForceUnit(**{"name": "Pikes", **usual, **changes}, line=number)


def reeve(number, **changes):
    lines = (line("Reeve", "stats", M='5"', W="3", Luck="2"),)
    return ForceUnit("Reeve", cost=Decimal(45), profiles=lines, badges=(Stat("Ward", "5+"),), line=number, **changes)


def host(*units, **said):
    return Force("Host", "fen", "Fen", "1", units, currency="pts", datasheets=True, presentation=Presentation(**said))


def job_for(kind, force, **options):
    return plan(kind, Subject((force,)), Options(**options))


def stars(number):
    """Two players who are hired together, on a line that is named for the list that they come from."""
    pair = Pick("Hob & Nob", picks=(Pick("Hob", is_model=True), Pick("Nob", is_model=True)))
    lines = (line("Hob", "stats", M="5", Skills="Shove"), line("Nob", "stats", M="7", Skills="Duck"))
    return ForceUnit("Hirelings", figures=2, cost=Decimal(250), picks=(pair,), profiles=lines, line=number)
