"""Edits that turn a pack on or off for a roster, or move it to another revision. `catalog.packs` says who may."""

from dataclasses import dataclass, replace

from armybuilder.rosters import sentences as say
from armybuilder.rosters.edits import Edit, RosterDraft
from armybuilder.rosters.models import Roster
from catalog.house.keys import lines_of_pack, without_pack
from catalog.models import Revision
from catalog.models.game import PLAYTESTS_ABOVE
from catalog.pack_revisions import revisions_in_use
from catalog.packs import MOST_PACKS, earlier_for, is_on_trial
from catalog.registry import kind_of
from catalog.rules.choices import Choices
from catalog.rules.errors import Conflict, InputError
from catalog.rules.house_lines import PackUse


@dataclass(frozen=True)
class PackOn:
    """`revision` is None for a pack that is gone. `is_open` says that its link still leads the player to it."""

    use: PackUse
    revision: Revision | None
    is_open: bool
    earlier: Revision | None


def packs_on(roster: Roster) -> list[PackOn]:
    found = []
    for use in roster.packs:
        revision = roster.pack_revisions().get(use.slug)
        is_open = revision is not None and revision.game.is_visible_to(roster.owner)
        found.append(PackOn(use, revision, is_open, earlier_for(roster.owner, use)))
    return found


def use_of(revision: Revision) -> PackUse:
    return PackUse(revision.game.slug, revision.number, kind_of(revision).rules(revision).title)


def use_in(choices: Choices, slug: str) -> PackUse | None:
    return next((use for use in choices.packs if use.slug == slug), None)


def with_use(choices: Choices, use: PackUse) -> Choices:
    """In the place of the revision of that pack which the choices have."""
    return replace(choices, packs=tuple(use if each.slug == use.slug else each for each in choices.packs))


def turning_on(revision: Revision) -> Edit:
    """A pack that is on already stays at its revision, if it still opens: a roster is shown a change first."""
    use = use_of(revision)

    def edit(draft: RosterDraft) -> str:
        if revision.game.extends != draft.rules.slug:
            raise InputError(say.PACK_OF_ANOTHER_GAME(pack=use.title, game=draft.rules.title))
        if (now := use_in(draft.choices, use.slug)) is None:
            if len(draft.choices.packs) >= MOST_PACKS:
                raise InputError(say.TOO_MANY_PACKS(most=MOST_PACKS))
            draft.choices = replace(draft.choices, packs=(*draft.choices.packs, use))
        elif now != use and (revision.is_playtest or not revisions_in_use([now])):
            return moving_to(revision)(draft)
        else:
            return say.PACK_IS_ON(pack=now.title)
        return say.TURNED_ON(pack=use.title)

    return edit


def turning_off(slug: str) -> Edit:
    def edit(draft: RosterDraft) -> str:
        if (use := use_in(draft.choices, slug)) is None:
            return say.PACK_IS_OFF()
        count = sum(each.count for each in lines_of_pack(draft.choices, slug))
        draft.choices = without_pack(draft.choices, slug)
        return say.TURNED_OFF_WITH_UNITS(pack=use.title, count=count) if count else say.TURNED_OFF(pack=use.title)

    return edit


def moving_to(revision: Revision) -> Edit:
    """The lines stay whole, so going back restores whatever the other revision lacked."""
    use = use_of(revision)

    def edit(draft: RosterDraft) -> str:
        if (now := use_in(draft.choices, use.slug)) is None:
            raise Conflict(say.PACK_IS_OFF())
        if now.revision != use.revision:
            is_going_back = use.revision == now.earlier and revision.pk != revision.game.current_id
            draft.choices = with_use(draft.choices, replace(use, earlier=0 if is_going_back else now.revision))
        if revision.is_playtest:
            return say.PACK_TO_PLAYTEST(pack=use.title, number=use.revision - PLAYTESTS_ABOVE)
        return say.PACK_TO_REVISION(pack=use.title, number=use.revision)

    return edit


def for_another_player(choices: Choices) -> Choices:
    """Less the packs, and their lines, that are not open to whoever has their link."""
    revisions = revisions_in_use(choices.packs)
    for use in choices.packs:
        revision = revisions.get(use.slug)
        if revision and revision.game.is_open and not is_on_trial(revision):
            choices = with_use(choices, replace(use, earlier=0))
        else:
            choices = without_pack(choices, use.slug)
    return choices
