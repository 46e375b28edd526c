"""A roster's packs go in; the revisions that it names come out, each with what a tap needs of its pack.

The SQL is written out because having the ORM write it took a third of a tap. Other fields load when asked for.
"""

from collections.abc import Sequence

from catalog.models import Game, Revision
from catalog.rules.house_lines import PackUse

_SQL = """
    SELECT revision.id, revision.game_id, revision.number, revision.content_hash, revision.is_draft,
        revision.data_set_id, pack.slug AS pack_slug, pack.draft AS pack_draft, pack.current_id AS pack_current_id
    FROM catalog_revision revision JOIN catalog_game pack ON pack.id = revision.game_id
    WHERE revision.data_set_id IS NULL AND ({})
"""


def revisions_in_use(uses: Sequence[PackUse]) -> dict[str, Revision]:
    """By slug. One that is gone is left out."""
    if not uses:
        return {}
    wanted = " OR ".join(["(pack.slug = %s AND revision.number = %s)"] * len(uses))
    found = {}
    for revision in Revision.objects.raw(_SQL.format(wanted), [v for use in uses for v in (use.slug, use.revision)]):
        slug, draft, current_id = (vars(revision).pop(f"pack_{name}") for name in ("slug", "draft", "current_id"))
        values = [revision.game_id, slug, bool(draft), current_id]
        revision.game = Game.from_db(revision._state.db, ["id", "slug", "draft", "current_id"], values)
        found[slug] = revision
    return found
