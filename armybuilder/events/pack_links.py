"""The links that an organiser pastes go in; the event's packs come out, each at the revision that it stays at."""

from django.conf import settings
from django.urls import reverse
from django.utils.translation import gettext

from armybuilder.events.models import Event
from armybuilder.rosters.packs import use_of
from catalog.models import Game
from catalog.packs import MOST_PACKS, slug_in
from catalog.rules.errors import InputError
from catalog.rules.house_lines import PackUse


def link_of(use: PackUse) -> str:
    return settings.SITE_URL + reverse("rosters:pack", args=[use.slug])


def packs_from(links: str, event: Event) -> list[PackUse]:
    """One that the event names already keeps its revision, even if it has been withdrawn since."""
    pasted = list(dict.fromkeys(links.replace(",", " ").split()))
    if len(pasted) > MOST_PACKS:
        raise InputError(gettext("An event names at most %(most)s packs.") % {"most": MOST_PACKS})
    if not pasted:
        raise InputError(gettext("Paste the link of at least one pack."))
    return list(dict.fromkeys(_pack_at(link, event) for link in pasted))


def _pack_at(link: str, event: Event) -> PackUse:
    """A private pack is answered as one that does not exist."""
    slug = slug_in(link)
    if named := next((use for use in event.pack_uses if use.slug == slug), None):
        return named
    pack = Game.objects.open_by_link().exclude(extends="").filter(slug=slug).first()
    if not (pack and pack.current):
        unknown = gettext("No pack is open at “%(link)s”. Check the link, and that its author has opened it to others.")
        raise InputError(unknown % {"link": link[:100]})
    if pack.extends != event.revision.game.slug:
        raise InputError(gettext("%(pack)s is for another game than this event’s.") % {"pack": pack.title})
    return use_of(pack.current)
