"""Gives a site three events of 256 players, and prints how to pair each. Run in that site's environment."""

import json
import random
from decimal import Decimal

import django

django.setup()

from django.db import transaction  # noqa: E402
from django.test import Client  # noqa: E402
from django.utils import timezone  # noqa: E402

from armybuilder.accounts.models import User  # noqa: E402
from armybuilder.battles import rounds  # noqa: E402
from armybuilder.battles.models import Participant, Side, State  # noqa: E402
from armybuilder.events.models import MAX_PLAYERS, Event  # noqa: E402
from catalog.revisions import find_game  # noqa: E402
from scripts.benchmarks.measuring import GAME  # noqa: E402

organiser, lot = User.objects.create_user("organiser"), random.Random(1)


@transaction.atomic
def event_before(number: int, system: str) -> dict[str, str]:
    event = Event.objects.create(
        organiser=organiser, title="Open", revision=find_game(GAME).current, deadline=timezone.now(), time_zone="UTC"
    )
    competition = event.competition
    Participant.objects.bulk_create(Participant(competition=competition, name=f"P{n}") for n in range(MAX_PLAYERS))
    for earlier in range(1, number):
        played = rounds.pair_round(competition, number=earlier, system=system, seed=earlier)
        sides = []
        for battle in played.battles.with_sides():
            scores = [Decimal(lot.randint(0, 10)) for _ in battle.all_sides]
            for side, own, theirs in zip(battle.all_sides, scores, scores[::-1], strict=True):
                side.score, side.result = own, "win" if own > theirs else "loss" if own < theirs else "draw"
                sides.append(side)
        Side.objects.bulk_update(sides, ["score", "result"])
        played.battles.update(state=State.CONFIRMED)
    return {"path": event.get_absolute_url(), "number": str(number), "system": system}


client = Client()
client.force_login(organiser, "django.contrib.auth.backends.ModelBackend")
events = [event_before(1, "swiss"), event_before(10, "swiss"), event_before(10, "all")]
print(json.dumps({"session": client.cookies["sessionid"].value, "events": events}))
