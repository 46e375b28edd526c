"""Another part of the site, such as an event, may hold a roster to the revision and limit that it was given."""

from django.dispatch import Signal

from armybuilder.rosters.models import Roster

# Sent with a `roster`. A receiver that holds it answers True.
asking_to_stay = Signal()


def is_held(roster: Roster) -> bool:
    return any(answer for _, answer in asking_to_stay.send(Roster, roster=roster))
