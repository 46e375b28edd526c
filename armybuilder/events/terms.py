"""An event's terms, and any roster as it stands under them. What the player set for themselves counts for nothing."""

import hashlib
import json
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from django.utils.translation import gettext

from armybuilder.battles.inviting import faction_starts
from armybuilder.events import bans, house_rules
from armybuilder.events import sentences as say
from armybuilder.events.fixed_setup import has_events_setup, less_vain_advice, with_events_setup
from armybuilder.events.models import Entry, Event
from armybuilder.exchange.lists import ArmyList, read_list
from armybuilder.rosters.access import army_of
from armybuilder.rosters.imported_lines import rebuilt_choices
from armybuilder.rosters.models import Roster
from catalog.playtests import GameScope
from catalog.registry import rules_of
from catalog.rules.choices import Choices, choices_from_json
from catalog.rules.errors import InputError
from catalog.rules.force import Finding, Force, ForceUnit
from catalog.rules.messages import Message, with_codes, with_messages
from catalog.rules.numbers import as_json, price
from catalog.rules.protocol import Rules, scenarios_in
from catalog.rules.sentences import RAISE_THE_LIMIT, any_of, in_turn
from catalog.rules.starts import Start
from catalog.rules.terms import Scenario

_BOXES_A_LINE = 8


@dataclass(frozen=True)
class Submission:
    """`left_out` names the choices that the event's revision would skip without a word."""

    choices: Choices
    left_out: tuple[str, ...] = ()
    is_resized: bool = False  # whether the event's size of battle has replaced the roster's
    has_new_setup: bool = False  # the same of a set-up choice that the event fixes


def scenario_of(event: Event) -> Scenario | None:
    return scenarios_in(rules_of(event.revision)).get(event.scenario)


def sides_of(event: Event) -> dict[str, str]:
    scenario = scenario_of(event)
    return {side.key: side.name for side in scenario.sides} if scenario else {}


def limit_in_words(event: Event) -> str:
    """Nothing where the game has no points."""
    rules, limits = rules_of(event.revision), {}
    for key, name in (sides_of(event) or {"": ""}).items():
        if limit := rules.terms(Choices(scenario=event.scenario, side=key, limit=event.limit)).limit:
            limits[name] = price(limit, rules.currency)
    if len(set(limits.values())) == 1:
        return limits.popitem()[1]
    # Translators: the limit of one side of a scenario, as in “100 pts as Attacker”.
    as_side = gettext("%(limit)s as %(side)s")
    return str(any_of([as_side % {"limit": limit, "side": side} for side, limit in limits.items()]))


def game_of(event: Event) -> str:
    return rules_of(event.revision).title


def terms_in_words(event: Event) -> str:
    """The scenario and the limit. Nothing where the game's title says it all."""
    scenario = scenario_of(event)
    parts = [scenario.name if scenario else "", limit_in_words(event)]
    return " · ".join(part for part in parts if part not in ("", game_of(event)))


def starts_for(event: Event) -> list[Start]:
    rules, scenario = rules_of(event.revision), scenario_of(event)
    return rules.scenarios.starts(scenario) if rules.scenarios and scenario else faction_starts(rules)


def on_terms(event: Event, choices: Choices) -> Choices:
    return with_events_setup(event, _on_limits(event, choices))


def _on_limits(event: Event, choices: Choices) -> Choices:
    """The size of battle is the one that the limit calls for. Limits in further currencies are a new roster's."""
    side = choices.side if choices.side in sides_of(event) else ""
    rules, usual = rules_of(event.revision), Choices()
    if choices.forces:
        with suppress(InputError):  # a faction that the revision lacks, which is a finding of its own
            usual = rules.start(Choices(faction=choices.faction))
    terms = replace(choices, scenario=event.scenario, side=side, limit=event.limit, limits=usual.limits)
    return rules.sized(house_rules.with_events_packs(event, replace(terms, limit_set_aside=None, rivals=())))


def has_terms_of(event: Event, roster: Roster) -> bool:
    """Whether it has the event's revisions, scenario, limit and set-up. Only a fixed set-up opens its faction."""
    if roster.revision_id != event.revision_id:
        return False
    rules, own = rules_of(event.revision), choices_from_json(roster.choices)
    if not (house_rules.has_revisions_of(event, own) and has_events_setup(event, own)):
        return False
    return rules.terms(own) == rules.terms(replace(own, scenario=event.scenario, limit=event.limit))


def is_as_entered(entry: Entry, roster: Roster) -> bool:
    """Whether the roster has the entry's choices, side and terms."""
    is_unedited = entry.roster_digest == digest_of(roster)
    side = entry.choices["side"] if entry.choices["side"] in sides_of(entry.event) else ""
    return is_unedited and has_terms_of(entry.event, roster) and side == roster.choices["side"]


def is_on_terms(event: Event, roster: Roster, snapshot: Submission) -> bool:
    """Whether its builder shows what the event finds."""
    if roster.revision_id != event.revision_id or snapshot.is_resized or snapshot.has_new_setup:
        return False
    rules, own = rules_of(event.revision), choices_from_json(roster.choices)
    if not house_rules.has_revisions_of(event, own):
        return False
    return rules.terms(own) == rules.terms(snapshot.choices) and own.limits == snapshot.choices.limits


def read_for(event: Event, content: bytes | str, *, lenient: bool = False) -> ArmyList:
    """By the event's revision. A list that only the newest reads whole was written for that, and is taken as such."""
    game = event.revision.game
    try:
        own = read_list(content, game.slug, reach=GameScope(pinned=event.revision), lenient=lenient)
    except InputError:
        if newer := _by_the_newest(event, content, lenient):
            return newer
        raise
    newer = _by_the_newest(event, content, lenient) if own.remarks else None
    return newer if newer and _misfit(newer) < _misfit(own) else own


def _misfit(army: ArmyList) -> tuple[int, int]:
    return sum(len(outcome.doubts) for outcome in army.outcomes), len(army.remarks)


def _by_the_newest(event: Event, content: bytes | str, lenient: bool) -> ArmyList | None:
    game = event.revision.game
    if game.current_id != event.revision_id:
        with suppress(InputError):
            return read_list(content, game.slug, lenient=lenient)
    return None


def preview_of(event: Event, army: ArmyList) -> Force:
    """A list that is not yet a roster, as the event would price and check it."""
    if not army.revision or army.revision.game_id != event.revision.game_id:
        raise _another_game(event, army.force.game_title)
    left_out = _left_out(event, army.choices, rules_of(army.revision))
    return checked(event, Submission(on_terms(event, army.choices), left_out))


def _left_out(event: Event, choices: Choices, written_under: Rules) -> tuple[str, ...]:
    games = rules_of(event.revision).skipped(choices, written_under=written_under)
    return *games, *house_rules.skipped_options(event, choices)


def snapshot_of(event: Event, roster: Roster, side: str = "") -> Submission:
    """With no `side`, the roster's own, if it was built for the event's scenario."""
    if roster.taken_down_at:
        raise InputError(gettext("An administrator took down this roster’s link, so it cannot be shown to others."))
    taken = _own_choices(event, roster) if roster.revision else Submission(_rebuilt(event, roster))
    own_side = taken.choices.side if taken.choices.scenario == event.scenario else ""
    sized = _on_limits(event, replace(taken.choices, side=side or own_side))
    choices = with_events_setup(event, sized)
    return Submission(choices, taken.left_out, sized.selections != taken.choices.selections, choices != sized)


def _another_game(event: Event, title: str) -> InputError:
    played = game_of(event)
    if title == played:
        refusal = gettext("That roster was made with other data for %(game)s than this event’s. Build the list here.")
    else:
        refusal = gettext("That roster is for %(game)s, and this event is played with %(played)s.")
    return InputError(refusal % {"game": str(title), "played": played})


def _own_choices(event: Event, roster: Roster) -> Submission:
    assert roster.revision
    own, choices = rules_of(roster.revision), choices_from_json(roster.choices)
    if roster.revision.game_id != event.revision.game_id:
        raise _another_game(event, own.title)
    # A choice that the roster's own revision skips is unseen by its player, and must not come back here.
    return Submission(own.as_seen(choices), _left_out(event, choices, own))


def _rebuilt(event: Event, roster: Roster) -> Choices:
    army, system_id = army_of(roster), event.revision.game.system_id
    if system_id and not army.system_id:
        raise InputError(
            gettext(
                "That roster’s file does not say which game system it is for, so it cannot be checked. "
                "Import the other builder’s own file, or build the list here."
            )
        )
    if not system_id or army.system_id != system_id:
        raise _another_game(event, army.force.game_title)
    return rebuilt_choices(roster, event.revision)


def checked(event: Event, snapshot: Submission) -> Force:
    force = rules_of(event.revision).evaluate(snapshot.choices)
    lost = (Finding("unknown-choice", say.LEFT_OUT(name=name)) for name in snapshot.left_out)
    refused = *house_rules.against_the_terms(event, snapshot.choices), *bans.findings_in(force, event.forbidden)
    games = (less_vain_advice(event, _for_an_event(finding)) for finding in force.findings)
    return replace(force, findings=(*refused, *lost, *games), scenario_limit=None)


def _for_an_event(finding: Finding) -> Finding:
    """The limit is not the player's to raise, and with no side a list has not met its side's rules."""
    severity = "error" if finding.code == "no-side" else finding.severity
    kept = [each for each in finding.sentences if each.code != RAISE_THE_LIMIT.code]
    return replace(finding, message=in_turn(*kept) if kept else finding.message, severity=severity)


def submitted(entry: Entry) -> Submission:
    """On the event's terms as they are now."""
    left_out = (each if isinstance(each, str) else with_messages(each)["name"] for each in entry.left_out)
    return Submission(on_terms(entry.event, choices_from_json(entry.choices)), tuple(left_out))


def stored_left_out(snapshot: Submission) -> list[str | dict[str, Any]]:
    """A name that has words of ours in it keeps its code."""
    return [with_codes({"name": name}, "name") if isinstance(name, Message) else name for name in snapshot.left_out]


def outcome_of(force: Force) -> dict[str, Any]:
    outcome = {
        "title": force.title,
        "faction": force.faction.name,
        "colour": force.faction.colour,
        "side": force.side,
        "size": force.size,
        "total": as_json(force.total),
        "limit": as_json(force.limit),
        "currency": force.currency,
        "legal": force.legal,
        "verdict": force.verdict,
        "has_house_rules": force.has_house_rules,
        "findings": list(dict.fromkeys(finding.message for finding in force.findings)),
        "units": len(force.units),
        "lines": sum(map(_lines_on_paper, force.units)),
    }
    return with_codes(outcome, "title", "size", "verdict", "findings")


def _lines_on_paper(unit: ForceUnit) -> int:
    boxes = unit.count * (unit.figures + sum(len(track.boxes) for track in unit.tracks))
    return 1 + len(unit.profiles) + len(unit.weapons) + len(unit.rules) + boxes // _BOXES_A_LINE


def digest_of(roster: Roster) -> str:
    """Of all that a submission takes from a roster."""
    parts = [roster.choices.get(name) for name in ("name", "notes", "faction", "side", "selections", "forces")]
    if "packs" in roster.choices:
        parts += ([use.slug, use.revision] for use in house_rules.packs_in_use(choices_from_json(roster.choices)))
    return hashlib.sha256(json.dumps(parts, sort_keys=True).encode()).hexdigest()
