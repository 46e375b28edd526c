"""Another part of the site, such as an event, may hold a roster to the revision and limit that it was given."""

from django.dispatch import Signal

from armybuilder.rosters.models import Roster
from catalog.rules.house_lines import PackUse

# Each is sent with a `roster`. A receiver that holds it answers True.
asking_to_stay, asking_to_keep_limit = Signal(), Signal()
asking_to_keep_pack = Signal()  # with the roster's `use` of a pack too


def is_held(roster: Roster) -> bool:
    return any(answer for _, answer in asking_to_stay.send(Roster, roster=roster))


def is_held_to_its_limit(roster: Roster) -> bool:
    return any(answer for _, answer in asking_to_keep_limit.send(Roster, roster=roster))


def is_held_to_its_pack(roster: Roster, use: PackUse) -> bool:
    """Whether it must stay at that revision of the pack."""
    return any(answer for _, answer in asking_to_keep_pack.send(Roster, roster=roster, use=use))
