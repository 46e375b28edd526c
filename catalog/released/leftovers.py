"""The catalog's functions and classes that only programs written against an earlier release use."""

from collections.abc import Mapping

from catalog.content.kind import ruleset_of
from catalog.engines.authored.rules import AuthoredRules
from catalog.engines.authored.ruleset import Ruleset
from catalog.models import Game, Revision
from catalog.pages.browsing import Listing, list_offers
from catalog.revisions import current_revision
from catalog.rules.choices import Choices
from catalog.spreadsheets.layout import _AROUND_STATS


def list_units(ruleset: Ruleset, asked: Mapping[str, str], choices: Choices, faction: str = "") -> Listing:
    return list_offers(AuthoredRules(ruleset).look(choices), asked, faction)


def current_ruleset(game: Game) -> Ruleset:
    return ruleset_of(current_revision(game))


def is_community(revision: Revision) -> bool:
    return revision.is_community


def own_fields(table: str) -> tuple[str, ...]:
    before, after = _AROUND_STATS[table]
    return (*before, *after)
