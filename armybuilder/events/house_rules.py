"""Which of a roster's house rules an event takes, and which packs go with an entry. This opens no faction."""

from collections.abc import Iterator
from dataclasses import replace

from armybuilder.events import sentences as say
from armybuilder.events.models import Event, HouseTerms
from catalog.house.keys import OWN_UNIT, is_house_key, lines_of_pack, pack_of
from catalog.house.packs import own_choices
from catalog.models import Game
from catalog.models.game import PLAYTESTS_ABOVE
from catalog.registry import rules_of
from catalog.rules import sentences as shared
from catalog.rules.choices import Choices, Selection
from catalog.rules.force import Finding
from catalog.rules.house_lines import PackUse


def packs_in_use(choices: Choices) -> list[PackUse]:
    """Those that it has a line from. One that gives only cards is no house rule."""
    return [use for use in choices.packs if lines_of_pack(choices, use.slug)]


def with_events_packs(event: Event, choices: Choices) -> Choices:
    """The event's packs, at its revisions. Any other stays only for the sake of its lines.

    One that has been closed since is given to nobody new.
    """
    had, named = {use.slug for use in choices.packs}, {use.slug for use in event.pack_uses}
    pinned = (use for use in event.pack_uses if use.slug in had or use.slug in event.open_packs)
    others = (replace(use, earlier=0) for use in packs_in_use(choices) if use.slug not in named)
    return replace(choices, packs=(*pinned, *others))


def has_revisions_of(event: Event, choices: Choices) -> bool:
    """Whether it has none of the event's packs at another revision."""
    pinned = {use.slug: use.revision for use in event.pack_uses}
    return all(pinned.get(use.slug, use.revision) == use.revision for use in choices.packs)


def skipped_options(event: Event, choices: Choices) -> Iterator[str]:
    """Those that the event's revisions of its packs lack. A unit that they lack is a finding already."""
    rules = rules_of(event.revision)
    pinned = rules.packs(with_events_packs(event, choices))
    for slug, own in rules.packs(choices).items():
        if slug in pinned and pinned[slug].revision != own.revision:
            lines = own_choices(choices, slug)
            units = set(map(own.name_of, lines.selections))
            yield from (name for name in pinned[slug].skipped(lines, written_under=own) if name not in units)


def _is_foreign(event: Event, line: Selection) -> bool:
    """Whether its unit is one that the event does not take at all."""
    if event.house_rules == HouseTerms.ANY or not is_house_key(line.key):
        return False
    return pack_of(line.key)[0] not in (use.slug for use in event.pack_uses)


def _has_refused_changes(event: Event, line: Selection) -> bool:
    return bool(line.changes.house) and event.house_rules != HouseTerms.ANY


def against_the_terms(event: Event, choices: Choices) -> list[Finding]:
    """One for each line that has a house rule which the event does not allow."""
    refused = (line for line in choices.selections if _is_foreign(event, line) or _has_refused_changes(event, line))
    return [Finding("house-rule-refused", _why_refused(event, line), line.key, line=line.line) for line in refused]


def _why_refused(event: Event, line: Selection) -> str:
    name = _title_of(event, line)
    if not _is_foreign(event, line):
        return say.CHANGE_REFUSED(name=name)
    return say.OWN_UNIT_REFUSED(name=name) if line.key == OWN_UNIT else say.PACK_REFUSED(name=name)


def _title_of(event: Event, line: Selection) -> str:
    name = rules_of(event.revision).name_of(line)
    return shared.NICKNAMED(name=name, nickname=line.nickname) if line.nickname else name


def _private_lines(event: Event, choices: Choices) -> list[Selection]:
    """Those from a pack, or from held edits to one, that its author has not opened to others."""
    from_packs = [line for line in choices.selections if pack_of(line.key)[0] and not _is_foreign(event, line)]
    if event.house_rules != HouseTerms.ANY or not from_packs:
        return []
    released = [use.slug for use in choices.packs if use.revision <= PLAYTESTS_ABOVE]
    shown = set(Game.objects.filter(slug__in=released, draft=False, taken_down_at=None).values_list("slug", flat=True))
    return [line for line in from_packs if pack_of(line.key)[0] not in shown]


def refusals(event: Event, choices: Choices) -> list[str]:
    """Why it cannot be submitted, line by line."""
    private = (say.PACK_PRIVATE(name=_title_of(event, line)) for line in _private_lines(event, choices))
    return list(dict.fromkeys([*(finding.message for finding in against_the_terms(event, choices)), *private]))


def less_refused(event: Event, choices: Choices) -> Choices:
    """A changed unit stays, as its game has it. Other refused units go."""
    private = {line.line for line in _private_lines(event, choices)}
    kept = (line for line in choices.selections if not (_is_foreign(event, line) or line.line in private))
    lines = (
        replace(line, changes=replace(line.changes, house=None)) if _has_refused_changes(event, line) else line
        for line in kept
    )
    return with_events_packs(event, replace(choices, selections=tuple(lines)))
