"""A game or a revision goes in; its kind, its Rules or its Exchange comes out. The site's one way to an engine."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from threading import Lock

from cachetools import LRUCache, cached

from catalog.content.kind import AuthoredKind, ruleset_of
from catalog.datasets.kind import CommunityKind
from catalog.engines.authored.rules import AuthoredRules
from catalog.engines.authored.ruleset import Ruleset as Ruleset
from catalog.house.exchange import HouseExchange
from catalog.house.rules import HouseRules
from catalog.kinds import GameKind
from catalog.lists.protocol import Exchange
from catalog.models import Game, Revision
from catalog.pack_revisions import revisions_in_use
from catalog.rules.house_lines import PackUse
from catalog.rules.protocol import Rules


def kind_of(game: Game | Revision) -> GameKind:
    return CommunityKind() if game.is_community else AuthoredKind()


def rules_of(revision: Revision) -> HouseRules:
    kind = kind_of(revision)
    game, exchange = kind.rules(revision), partial(kind.exchange, revision)
    return HouseRules(game, partial(_edition, revision), exchange, partial(_open_packs, game.currency))


def _edition(revision: Revision) -> tuple[str, str]:
    return revision.content_hash, revision.game.presentation


def _open_packs(currency: str, uses: Sequence[PackUse]) -> dict[str, Rules]:
    """Whether the roster may have them was settled when each was turned on."""
    return {slug: AuthoredRules(_priced_in(currency, revision)) for slug, revision in revisions_in_use(uses).items()}


@cached(LRUCache(64), key=lambda currency, revision: (currency, revision.content_hash, revision.number), lock=Lock())
def _priced_in(currency: str, revision: Revision) -> Ruleset:
    """A pack's costs are in its game's currency, whatever it calls its own, and the roster's limit is the only one."""
    return replace(ruleset_of(revision), currency=currency, sizes=())


def exchange_of(revision: Revision) -> Exchange:
    return HouseExchange(kind_of(revision).exchange(revision))


def rules_for(game: Ruleset | Rules) -> Rules:
    """Released functions and classes take an authored game's Ruleset where they now need its Rules."""
    return AuthoredRules(game) if isinstance(game, Ruleset) else game
