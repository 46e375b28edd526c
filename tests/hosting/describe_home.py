"""Prints what the home in ARMYBUILDER_HOME holds, as players and authors would find it."""

import hashlib
import json
import os

import django

os.environ["DJANGO_SETTINGS_MODULE"] = "armybuilder.settings"
django.setup()

from armybuilder.accounts.models import User  # noqa: E402
from armybuilder.rosters.access import army_of  # noqa: E402
from armybuilder.rosters.models import Roster  # noqa: E402
from catalog.models import Game, Picture, Unit  # noqa: E402
from catalog.revisions import ruleset_of  # noqa: E402
from tests.helpers import PASSWORD  # noqa: E402


def describe(roster):
    force = army_of(roster).force
    units = [[unit.count, unit.title, unit.loadout, unit.note, len(unit.rules)] for unit in force.units]
    facts = [force.title, force.game_title, force.revision, force.mission, force.size, force.verdict]
    kept = [str(roster.owner or "guest"), bool(roster.share_token), bool(roster.deleted_at), roster.steps.count()]
    return {"facts": facts, "kept": kept, "units": units}


home = {
    "rosters": [describe(roster) for roster in Roster.objects.order_by("pk")],
    "first revisions": {game.slug: len(ruleset_of(game.revisions.get(number=1)).units) for game in Game.objects.all()},
    "editors": list(Game.objects.exclude(editors=None).values_list("slug", "editors__username")),
    "passwords": [user.check_password(PASSWORD) for user in User.objects.all()],
    "pictures": [hashlib.sha256(picture.data).hexdigest() == picture.hash for picture in Picture.objects.all()],
    "edited cost": int(Unit.objects.get(game__slug="starcraft-tmc", key="marine").cost),
}
print(json.dumps(home, indent=1, ensure_ascii=False))
