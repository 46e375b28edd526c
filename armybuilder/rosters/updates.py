"""What a roster would be under another revision of its game or of a pack, as sentences for its owner."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from django.utils.translation import gettext, pgettext

from armybuilder.exchange.lists import own_list
from armybuilder.rosters.event_locks import is_held, is_held_to_its_pack
from armybuilder.rosters.ledgers import with_ledger
from armybuilder.rosters.models import Roster
from armybuilder.rosters.operations import follow_pack_silently, follow_silently
from armybuilder.rosters.packs import use_in, use_of, with_use
from catalog.house.reference_cards import cards_of_roster
from catalog.models import Revision
from catalog.packs import newest_for
from catalog.playtests import testable_by
from catalog.registry import rules_of
from catalog.rules.choices import Choices, choices_from_json
from catalog.rules.force import Force, ForceUnit
from catalog.rules.house_lines import PackUse
from catalog.rules.names import times
from catalog.rules.numbers import grouped
from catalog.rules.protocol import Rules
from catalog.rules.reference_cards import ReferenceCard


@dataclass(frozen=True)
class Update:
    """With a `pack`, the revision is that pack's. `others` are those that wait besides."""

    revision: Revision
    changes: tuple[str, ...]
    after: Force
    pack: PackUse | None = None
    others: tuple["Update", ...] = ()

    @property
    def with_others(self) -> tuple["Update", ...]:
        return self, *self.others

    @property
    def outcome(self) -> str:
        """Where the roster would stand. It follows a colon, or is given a capital and a full stop."""
        after = self.after
        if after.left is not None and after.left < 0:
            return gettext("you would be %(points)s over") % {"points": grouped(-after.left)}
        if after.has_house_rules:
            legal = gettext("you would be legal with house rules at %(size)s")
            not_legal = gettext("you would not be legal at %(size)s, with house rules")
        else:
            legal, not_legal = gettext("you would be legal at %(size)s"), gettext("you would not be legal at %(size)s")
        return (legal if after.legal else not_legal) % {"size": after.size}

    @property
    def headline(self) -> str:
        first, count = self.changes[0], len(self.changes)
        if count > 1:
            first = gettext("%(change)s (the first of %(count)s changes)") % {"change": first, "count": count}
        # Translators: both blanks are whole sentences, as in “Pikeman 13 → 15: you would be 5 over”.
        return gettext("%(change)s: %(outcome)s") % {"change": first, "outcome": self.outcome}


def _force_of(roster: Roster, revision: Revision, choices: Choices) -> Force:
    return with_ledger(roster, own_list(revision, choices)).force


def compare(roster: Roster, revision: Revision) -> Update:
    assert roster.revision
    choices = choices_from_json(roster.choices)
    old, new = rules_of(roster.revision), rules_of(revision)
    before, after = _force_of(roster, roster.revision, choices), _force_of(roster, revision, choices)
    of_cards = _card_changes(cards_of_roster(old, choices, before), cards_of_roster(new, choices, after))
    return _update(revision, before, after, [*_term_changes(old, new, choices, before, after), *of_cards])


def compare_pack(roster: Roster, revision: Revision) -> Update:
    """`revision` is of a pack that the roster has on."""
    assert roster.revision
    choices, rules = choices_from_json(roster.choices), rules_of(roster.revision)
    now = use_in(choices, revision.game.slug)
    use = replace(use_of(revision), earlier=now.earlier if now else 0)
    moved = with_use(choices, use)
    before, after = _force_of(roster, roster.revision, choices), _force_of(roster, roster.revision, moved)
    of_cards = _card_changes(cards_of_roster(rules, choices, before), cards_of_roster(rules, moved, after))
    return replace(_update(revision, before, after, of_cards), pack=use)


def _update(revision: Revision, before: Force, after: Force, others: Iterable[str]) -> Update:
    changes = [*_unit_changes(before, after), *others]
    if not changes and before.findings != after.findings:
        changes.append(gettext("The rules that this roster is checked against have changed"))
    if not changes and replace(before, revision=after.revision, game_title=after.game_title) != after:
        changes.append(gettext("Details on the cards have changed"))
    return Update(revision, tuple(dict.fromkeys(changes)), after)


def newest_revision_id(roster: Roster) -> int | None:
    """None while the game is a draft, unless the roster is one of its editors'. A play-test follows held edits."""
    if roster.revision is None:
        return None
    game = roster.revision.game
    if roster.revision.is_playtest and game.hold_edits and roster.owner and game in testable_by(roster.owner):
        return game.playtests().values_list("pk", flat=True).first()
    if game.current_id != roster.revision_id and is_held(roster):
        return roster.revision_id
    # Asking for the owner costs a query, which only a draft needs.
    return game.current_id if not game.draft or game.is_visible_to(roster.owner) else None


def _next_revision(roster: Roster) -> Update | None:
    newest_id = newest_revision_id(roster)
    if newest_id is None or newest_id == roster.revision_id:
        return None
    return compare(roster, Revision.objects.select_related("game").defer("content").get(pk=newest_id))


def newest_of_pack(roster: Roster, use: PackUse) -> Revision | None:
    """None if the roster is at the newest that it may have."""
    now = roster.pack_revisions().get(use.slug)
    # The rest costs queries, which a pack that has not moved on does not need.
    if now is None or now.pk == now.game.current_id or is_held_to_its_pack(roster, use):
        return None
    return newest_for(roster.owner, now)


def _newer_packs(roster: Roster) -> Iterator[Revision]:
    return filter(None, (newest_of_pack(roster, use) for use in roster.packs))


def has_newer_data(roster: Roster) -> bool:
    """Whether or not it would change the roster. This opens no faction."""
    return newest_revision_id(roster) not in (None, roster.revision_id) or any(_newer_packs(roster))


def _next_updates(roster: Roster) -> Iterator[Update]:
    if update := _next_revision(roster):
        yield update
    for revision in _newer_packs(roster):
        yield compare_pack(roster, revision)


def pending_update(roster: Roster) -> Update | None:
    """The newest revision of its game or of a pack, if it would change this roster."""
    return next((update for update in _next_updates(roster) if update.changes), None)


def catch_up(roster: Roster) -> Update | None:
    """For its keeper's pages: moves to a newer revision that changes nothing, or gives the one that would."""
    waiting = []
    for update in _next_updates(roster):
        if update.changes:
            waiting.append(update)
        elif update.pack:
            follow_pack_silently(roster, choices=with_use(choices_from_json(roster.choices), update.pack))
        else:
            follow_silently(roster, revision=update.revision)
    return replace(waiting[0], others=tuple(waiting[1:])) if waiting else None


def _unit_changes(before: Force, after: Force) -> Iterator[str]:
    old, new = ({unit.line: unit for unit in force.units if unit.line} for force in (before, after))
    for line, unit in old.items():
        if line not in new:
            leaves = gettext("%(unit)s is not in that revision, and would leave the roster")
            yield leaves % {"unit": times(unit.count, unit.title)}
        elif new[line] != unit:
            untold = gettext("%(unit)s: details on its card change") % {"unit": unit.name}
            yield from list(_differences(unit, new[line])) or [untold]
    for unit in (unit for line, unit in new.items() if line not in old):
        yield gettext("%(unit)s would come back") % {"unit": times(unit.count, unit.title)}


def _by_wording(cards: Iterable[ReferenceCard]) -> dict[tuple[str, ...], str]:
    """Their names, by all that is printed on each."""
    return {(card.name, card.cost, card.kind, card.text): card.name for card in cards}


def _card_changes(before: Iterable[ReferenceCard], after: Iterable[ReferenceCard]) -> Iterator[str]:
    old, new = map(_by_wording, (before, after))
    old_names, new_names = set(old.values()), set(new.values())
    for name in (name for card, name in old.items() if card not in new):
        if name in new_names:
            yield gettext("The reference card %(name)s changes") % {"name": name}
        else:
            yield gettext("The reference card %(name)s would leave the roster") % {"name": name}
    for name in (name for name in new.values() if name not in old_names):
        yield gettext("The roster would gain the reference card %(name)s") % {"name": name}


def stats_of(unit: ForceUnit) -> dict[str, str]:
    return {
        stat.name if profile.name == unit.name else f"{profile.name} {stat.name}": stat.value
        for profile in (*unit.profiles, *unit.weapons)
        for stat in profile.stats
    }


def _from_and_to(old: str, new: str) -> dict[str, str]:
    nothing = pgettext("no value, as in 3 → none", "none")
    return {"old": old or nothing, "new": new or nothing}


def _differences(old: ForceUnit, new: ForceUnit) -> Iterator[str]:
    if old.cost != new.cost:
        yield f"{old.name} {grouped(old.cost or 0)} → {grouped(new.cost or 0)}"
    if old.name != new.name:
        yield gettext("%(unit)s would be called %(name)s") % {"unit": old.name, "name": new.name}
    yield from _other_facts(old, new)
    yield from _other_rules(old, new)


def _other_facts(old: ForceUnit, new: ForceUnit) -> Iterator[str]:
    for sentence, was, now in (
        (gettext("%(unit)s: faction %(old)s → %(new)s"), old.faction.name, new.faction.name),
        (gettext("%(unit)s: options %(old)s → %(new)s"), old.loadout, new.loadout),
        (gettext("%(unit)s: keywords %(old)s → %(new)s"), ", ".join(old.keywords), ", ".join(new.keywords)),
    ):
        if was != now:
            yield sentence % {"unit": old.name, **_from_and_to(was, now)}
    before, after = stats_of(old), stats_of(new)
    for stat in {**before, **after}:
        if before.get(stat) != after.get(stat):
            values = _from_and_to(before.get(stat, ""), after.get(stat, ""))
            yield f"{old.name}: {stat} {values['old']} → {values['new']}"


def _other_rules(old: ForceUnit, new: ForceUnit) -> Iterator[str]:
    was, now = ({rule.name: rule.text for rule in unit.rules} for unit in (old, new))
    for name in (name for name in was if name not in now):
        yield gettext("%(unit)s would lose %(rule)s") % {"unit": old.name, "rule": name}
    for name in (name for name in now if name not in was):
        yield gettext("%(unit)s would gain %(rule)s") % {"unit": old.name, "rule": name}
    for name in (name for name in now if was.get(name, now[name]) != now[name]):
        yield gettext("%(rule)s would read “%(text)s”") % {"rule": name, "text": now[name]}


def _term_changes(old: Rules, new: Rules, choices: Choices, before: Force, after: Force) -> Iterator[str]:
    if before.total != after.total and not any(_unit_changes(before, after)):
        yield gettext("Total %(old)s → %(new)s") % _from_and_to(grouped(before.total or 0), grouped(after.total or 0))
    if before.limit != after.limit:
        was, now = (grouped(limit) if limit else "" for limit in (before.limit, after.limit))
        yield gettext("Limit %(old)s → %(new)s") % _from_and_to(was, now)
    if before.mission != after.mission:
        yield gettext("Scenario %(old)s → %(new)s") % _from_and_to(before.mission, after.mission)
    elif old.terms(choices).scenario != new.terms(choices).scenario:
        yield gettext("The mission sheet for %(scenario)s has changed") % {"scenario": before.scenario}
