"""A game or a revision goes in; its kind, its Rules or its Exchange comes out. The site's one way to an engine."""

from functools import partial

from catalog.content.kind import AuthoredKind
from catalog.datasets.kind import CommunityKind
from catalog.engines.authored.rules import AuthoredRules
from catalog.engines.authored.ruleset import Ruleset as Ruleset
from catalog.house.exchange import HouseExchange
from catalog.house.rules import HouseRules
from catalog.kinds import GameKind
from catalog.lists.protocol import Exchange
from catalog.models import Game, Revision
from catalog.rules.house_lines import PackUse
from catalog.rules.protocol import Rules


def kind_of(game: Game | Revision) -> GameKind:
    return CommunityKind() if game.is_community else AuthoredKind()


def rules_of(revision: Revision) -> HouseRules:
    kind = kind_of(revision)
    return HouseRules(kind.rules(revision), partial(_edition, revision), partial(kind.exchange, revision), _open_pack)


def _edition(revision: Revision) -> tuple[str, str]:
    return revision.content_hash, revision.game.presentation


def _open_pack(use: PackUse) -> Rules | None:
    """Whether the roster may have it was settled when it was turned on."""
    revision = Revision.objects.filter(game__slug=use.slug, number=use.revision).defer("content").first()
    return kind_of(revision).rules(revision) if revision and not revision.is_community else None


def exchange_of(revision: Revision) -> Exchange:
    return HouseExchange(kind_of(revision).exchange(revision))


def rules_for(game: Ruleset | Rules) -> Rules:
    """Released functions and classes take an authored game's Ruleset where they now need its Rules."""
    return AuthoredRules(game) if isinstance(game, Ruleset) else game
