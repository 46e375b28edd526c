"""The packs that a list names. A stored pack is trusted, so this is where a list's reader earns one."""

from django.utils.translation import gettext

from catalog import packs
from catalog.lists.protocol import Exchange
from catalog.playtests import GameScope
from catalog.registry import exchange_of, rules_of
from catalog.revisions import current_revision
from catalog.rules.errors import InputError
from catalog.rules.house_lines import PackUse


def pack_named(slug: str, game: str, reach: GameScope) -> PackUse:
    """At its current revision. One that is private, withdrawn or another game's is refused as one that never was."""
    pack = packs.pack_named(slug[:100], reach.user)
    if pack is None or pack.extends != game:
        problem = gettext("There is no pack “%(name)s” for this game here. Ask its author for its link.")
        raise InputError(problem % {"name": slug[:100]})
    revision = current_revision(pack)
    return PackUse(pack.slug, revision.number, rules_of(revision).title)


def refuse_too_many(count: int) -> None:
    if count > packs.MOST_PACKS:
        raise InputError(gettext("A list names at most %(most)s packs.") % {"most": packs.MOST_PACKS})


def exchange_for(use: PackUse) -> Exchange | None:
    """None for a pack that is gone."""
    revision = packs.revisions_in_use([use]).get(use.slug)
    return exchange_of(revision) if revision else None
