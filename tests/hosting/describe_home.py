"""Prints what the home in ARMYBUILDER_HOME holds, as players and authors would find it."""

import hashlib
import json
import os

import django

os.environ["DJANGO_SETTINGS_MODULE"] = "armybuilder.settings"
django.setup()

from armybuilder.accounts.models import User  # noqa: E402
from armybuilder.battles.models import Competition  # noqa: E402
from armybuilder.battles.standings import standings_of  # noqa: E402
from armybuilder.campaigns.overview import stash_of  # noqa: E402
from armybuilder.campaigns.recording import look_at, warbands, with_rosters  # noqa: E402
from armybuilder.club.models import Page, Site  # noqa: E402
from armybuilder.events import terms  # noqa: E402
from armybuilder.events.models import Event  # noqa: E402
from armybuilder.rosters.access import army_of  # noqa: E402
from armybuilder.rosters.models import Photo, Roster  # noqa: E402
from armybuilder.rosters.updates import stats_of  # noqa: E402
from catalog.datasets.presenting import presentation_of  # noqa: E402
from catalog.models import Game, Picture, Unit  # noqa: E402
from catalog.registry import rules_of  # noqa: E402
from catalog.revisions import current_rules  # noqa: E402
from tests.helpers import PASSWORD  # noqa: E402


def describe(roster):
    force = army_of(roster).force
    units = [[unit.count, unit.title, unit.loadout, unit.note, len(unit.rules)] for unit in force.units]
    facts = [force.title, force.game_title, force.revision, force.mission, force.size, force.verdict]
    kept = [str(roster.owner or "guest"), bool(roster.share_token), bool(roster.deleted_at), roster.steps.count()]
    return {"facts": facts, "kept": kept, "units": units}


def describe_event(event):
    entries = []
    for entry in event.entries.order_by("pk"):
        force = terms.checked(event, terms.submitted(entry))
        own = event.participants.get(pk=entry.participant_id)
        assert (own.name, own.owner_id, own.guest) == (entry.player, entry.owner_id, entry.guest)
        entries.append([entry.player, force.size, force.verdict, [unit.title for unit in force.units]])
    return [event.title, str(event.organiser), event.revision.number, event.due, event.is_published, entries]


def describe_competition(competition):
    battles = competition.battles.with_sides().order_by("pk")
    sides = [[[str(side), side.result, str(side.score)] for side in battle.all_sides] for battle in battles]
    places = [[battle.round and battle.round.number, battle.table, battle.state] for battle in battles]
    return [places, sides, [[str(row.participant), str(row.points)] for row in standings_of(competition)]]


def describe_warband(warband):
    look = look_at(warband)
    units = [[unit.number, unit.title, list(unit.record), stats_of(unit)] for unit in look.force.units if unit.is_unit]
    log = [str(entry) for entry in warband.entries.order_by("number")]
    stash = [gear.label for gear in stash_of(look)]
    return [str(warband), look.force.size, len(look.waiting), units, stash, look.books.dead, log]


def describe_presentation(game):
    shown = presentation_of(game.current)
    return [game.slug, shown.funds, shown.tallies, shown.campaign]


def size_of(rules):
    return len(rules.ruleset.units) if rules.ruleset else sorted(faction.name for faction in rules.factions.values())


def look_of(rules):
    return [rules.theme, [faction.name for faction in rules.factions.values() if faction.emblem_picture]]


home = {
    "rosters": [describe(roster) for roster in Roster.objects.order_by("pk")],
    "first revisions": {game.slug: size_of(rules_of(game.revisions.get(number=1))) for game in Game.objects.all()},
    "editors": list(Game.objects.exclude(editors=None).values_list("slug", "editors__username")),
    "passwords": [user.check_password(PASSWORD) for user in User.objects.all()],
    "pictures": [hashlib.sha256(picture.data).hexdigest() == picture.hash for picture in Picture.objects.all()],
    "edited cost": int(Unit.objects.get(game__slug="starcraft-tmc", key="marine").cost),
}
photos = Photo.objects.order_by("pk")
since_release_1 = {
    "events": [describe_event(event) for event in Event.objects.order_by("pk")],
    "photos": [[photo.line, hashlib.sha256(photo.data).hexdigest() == photo.hash] for photo in photos],
    "looks": [look_of(current_rules(game)) for game in Game.objects.filter(slug="ashmarket")],
}
since_release_2 = {
    "competitions": [describe_competition(each) for each in Competition.objects.exclude(battles=None).order_by("pk")],
    "warbands": [describe_warband(warband) for warband in with_rosters(warbands()).order_by("pk")],
    "presentations": [describe_presentation(game) for game in Game.objects.exclude(presentation="")],
    "packs": [[game.title, game.extends] for game in Game.objects.exclude(extends="")],
    "site": [[site.name, site.welcome, site.sign_up] for site in Site.objects.exclude(name="")],
    "pages": [[page.slug, page.titles, page.texts] for page in Page.objects.all()],
}
home.update((name, found) for name, found in {**since_release_1, **since_release_2}.items() if found)
print(json.dumps(home, indent=1, ensure_ascii=False))
