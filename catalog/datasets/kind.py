"""A community game's `GameKind`: its content is a list of its authors' files, and a few settings."""

from collections.abc import Iterable

from catalog.content.diff import Change
from catalog.datasets.content import SETTINGS, about_of, community_content
from catalog.datasets.differences import content_changes
from catalog.datasets.open_factions import system_of
from catalog.datasets.presenting import presented_manifest
from catalog.engines.community.lists.exchange import CommunityExchange
from catalog.engines.community.rules import CommunityRules
from catalog.kinds import Restoring, RevisionContent
from catalog.models import Game, Revision
from catalog.presentations.bundled import bundled_for
from catalog.presentations.campaigns import terms_in
from catalog.presentations.layers import edits_in
from catalog.rules.campaign_terms import CampaignTerms


class CommunityKind:
    has_tables = False

    def rules(self, revision: Revision) -> CommunityRules:
        return CommunityRules(presented_manifest(revision), revision.content_hash, lambda: system_of(revision))

    def exchange(self, revision: Revision) -> CommunityExchange:
        return CommunityExchange(self.rules(revision))

    def campaign_terms(self, game: Game) -> CampaignTerms:
        """None of them is guessed, so the game's files are not read."""
        return terms_in(edits_in(game.presentation).over(bundled_for(game.system_id)))

    def content(self, game: Game) -> RevisionContent:
        return community_content(game)

    def changes(self, old: RevisionContent | None, new: RevisionContent) -> list[Change]:
        return content_changes(old, new) if old else []

    def plan_restore(self, game: Game, now: RevisionContent, old: RevisionContent) -> Restoring:
        settings = {name: about_of(old)[name] for name in SETTINGS}
        # Where to look for updates stays as it is.
        found = content_changes(now, {**old, "about": now["about"] | settings})
        row = Game.objects.filter(pk=game.pk)
        return Restoring(found, lambda: row.update(data_set_id=old["data_set"], **settings))

    def cautions(self, content: RevisionContent) -> Iterable[str]:
        """Those about its files are given as they are loaded."""
        return ()
