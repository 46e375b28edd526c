"""What to print, of what, and how, goes in; a Job comes out. Pages, commands and the API all come through here."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import TypeGuard

from django.utils import translation
from django.utils.translation import gettext, pgettext

from armybuilder.exchange.lists import ArmyList
from armybuilder.printing.languages import in_words
from armybuilder.printing.paper import sentences as say
from armybuilder.printing.paper.cards.faces import suitable_format
from armybuilder.printing.paper.job import Deck, Job, Options
from armybuilder.printing.paper.sheets.plans import Sheet
from armybuilder.printing.plan_game import attacks_in, mission_sheet, odds_sheet, reference_sheet
from armybuilder.printing.plan_house_rules import edition_with_house_rules
from armybuilder.printing.plan_reference_cards import plan_reference_cards
from armybuilder.printing.plan_roster import plan_roster
from armybuilder.printing.plan_summary import plan_summary
from armybuilder.printing.plan_tokens import plan_tokens
from armybuilder.printing.plan_units import every_card, plan_cards, refuse_many_cards
from armybuilder.printing.print_options import PARTS, REFERENCE_CARDS, settled
from armybuilder.printing.subjects import Subject
from catalog.artwork.pictures import pictures_named
from catalog.rules.errors import InputError
from catalog.rules.force import ForceUnit
from catalog.rules.names import NameIndex
from catalog.rules.presentation import ARMY, REGIMENTS
from catalog.rules.protocol import Rules

KINDS: dict[str, str] = {
    "pack": say.EVERYTHING(),
    "cards": say.CARDS(),
    REFERENCE_CARDS: say.REFERENCE_CARDS(),
    "roster": say.ROSTER_SHEET(),
    "summary": say.ARMY_SUMMARY(),
    "mission": say.MISSION_SHEET(),
    "reference": say.RULES_REFERENCE(),
    "tokens": say.TOKENS(),
    "odds": say.ODDS(),
}
MOST_PICTURES = 300
_NEED_A_GAME = ("mission", "reference", "odds")


@dataclass(frozen=True)
class Enemy:
    name: str
    units: tuple[ForceUnit, ...]


def _game_of(subject: Subject) -> Rules:
    if subject.rules is not None:
        return subject.rules
    if not subject.force.checked:
        raise InputError(
            gettext("This roster is from another builder: print it as cards, roster, summary, tokens or pack.")
        )
    refusal = gettext(
        "The data of %(game)s has no scenarios, rules reference or attack roll: "
        "print it as cards, roster, summary, tokens or pack."
    )
    raise InputError(refusal % {"game": subject.force.game_title})


def enemy_faction(subject: Subject, name: str = "") -> Enemy:
    """With no name, every unit of the game."""
    rules = _game_of(subject)
    faction = rules.factions.get(name) or (NameIndex(rules.factions.values()).find(name, "faction") if name else None)
    listed = rules.unit_list
    units = listed.as_they_come(listed.keys_of(faction.key if faction else ""), subject.enemy_terms) if listed else ()
    return Enemy(faction.name if faction else pgettext("follows the word Against", "every unit"), units)


def enemy_roster(subject: Subject, army: ArmyList) -> Enemy:
    if army.force.game != _game_of(subject).slug:
        refusal = gettext("The enemy roster is for %(theirs)s, not for %(ours)s.")
        raise InputError(refusal % {"theirs": army.force.game_title, "ours": subject.force.game_title})
    return Enemy(army.force.title, army.force.units)


def kinds_for(subject: Subject) -> dict[str, str]:
    if subject.has_only_reference_cards:
        return {REFERENCE_CARDS: KINDS[REFERENCE_CARDS]}
    rules = subject.rules
    abilities = {"mission": rules.scenarios, "reference": rules.reference, "odds": rules.attacks} if rules else {}
    kinds = {kind: label for kind, label in KINDS.items() if kind not in _NEED_A_GAME or abilities.get(kind)}
    return {kind: label for kind, label in kinds.items() if kind != REFERENCE_CARDS or subject.reference_cards}


def possible_parts(subject: Subject) -> dict[str, str]:
    lacking = {"roster": subject.is_deck, "mission": not subject.scenarios}
    kinds = kinds_for(subject)
    return {part: kinds[part] for part in PARTS if part in kinds and not lacking.get(part)}


def parts_for(subject: Subject) -> dict[str, str]:
    """What its usual pack holds: what its game names, or else all but the summary. An army needs no tokens."""
    possible, presentation = possible_parts(subject), subject.force.presentation
    named = {part: label for part, label in possible.items() if part in presentation.parts}
    unusual = ("summary", "tokens") if presentation.style in (ARMY, REGIMENTS) else ("summary",)
    if named:
        return {part: label for part, label in possible.items() if part in (*named, REFERENCE_CARDS)}
    return {part: label for part, label in possible.items() if part not in unusual}


def plan(kind: str, subject: Subject, options: Options, enemy: Enemy | None = None) -> Job:
    """In the active language, which should be the one that the subject and the enemy were made in."""
    subject = _in_words(subject)
    force, asked_size = subject.force, options.size
    options = settled(options, kind, subject.forces if subject.all_sides or kind == "pack" else (force,))
    parts = tuple(_pack(subject, options, enemy) if kind == "pack" else _parts(kind, subject, options, enemy))
    parts = tuple(replace(part, size=asked_size) if asked_size and _is_reference(part) else part for part in parts)
    _refuse_many_cards(parts)
    wanted = set(_pictures_in(parts, subject, options))
    photos = {name: data for name, data in subject.photos if name in wanted}
    pictures = sorted((pictures_named(wanted) | photos).items())
    whose = force.scenario if subject.all_sides and (len(subject.forces) > 1 or subject.is_mirrored) else force.title
    if kind == REFERENCE_CARDS and subject.is_deck:
        whose = force.faction.name or force.game_title
    title = _title(kind, whose)
    edition = edition_with_house_rules(subject.edition) if force.has_house_rules else subject.edition
    job = in_words(Job(title, force.game_title, edition, force.faction, options, parts, tuple(pictures)))
    if options.only and not options.size:  # a card that is printed again must match its deck
        size = suitable_format(every_card(force, options.wounds, joined=options.joined), options, job.caption).size
        return replace(job, options=replace(options, size=size))
    return job


def _in_words(subject: Subject) -> Subject:
    return replace(subject, forces=in_words(subject.forces))


def _title(kind: str, name: str) -> str:
    """Of the PDF, and so of its file."""
    forms = {
        "cards": gettext("%(name)s: cards"),
        REFERENCE_CARDS: gettext("%(name)s: reference cards"),
        "roster": gettext("%(name)s: roster sheet"),
        "summary": gettext("%(name)s: army summary"),
        "mission": gettext("%(name)s: mission sheet"),
        "reference": gettext("%(name)s: rules reference"),
        "tokens": gettext("%(name)s: tokens"),
        "odds": gettext("%(name)s: odds"),
    }
    return name if kind == "pack" else forms[kind] % {"name": name}


def _is_reference(part: Deck | Sheet) -> TypeGuard[Deck]:
    return isinstance(part, Deck) and bool(part.size)


def _refuse_many_cards(parts: Sequence[Deck | Sheet]) -> None:
    refuse_many_cards(sum(not card.is_blank for part in parts if isinstance(part, Deck) for card in part.cards))


def deck_size_of(job: Job) -> str:
    """The size at which it prints a whole deck, if it does."""
    deck = next((part for part in job.parts if isinstance(part, Deck) and not _is_reference(part)), None)
    with translation.override(job.language):
        return suitable_format(deck.cards, job.options, job.caption).size if deck and not job.options.only else ""


def plan_pictures(subject: Subject, options: Options) -> Job:
    """Each different card once, with no token's number, alone on its page."""
    job = plan("cards", replace(subject, is_deck=True), replace(options, each=False, print_shop=True))
    count = sum(len(part.cards) for part in job.parts if isinstance(part, Deck))
    if count > MOST_PICTURES:
        refusal = gettext("One zip holds at most %(most)s different cards, and this has %(count)s.")
        raise InputError(refusal % {"most": MOST_PICTURES, "count": count})
    return job


def _pictures_in(parts: Sequence[Deck | Sheet], subject: Subject, options: Options) -> Iterator[str]:
    """Ink saver leaves out the units' pictures, and keeps the emblems."""
    for force in subject.forces:
        yield force.faction.emblem_picture
        yield from (unit.faction.emblem_picture for unit in force.units)
    if not options.ink_saver:
        yield from (card.unit.picture for part in parts if isinstance(part, Deck) for card in part.cards)


def _parts(kind: str, subject: Subject, options: Options, enemy: Enemy | None) -> Iterator[Deck | Sheet]:
    forces = subject.forces if subject.all_sides else subject.forces[:1]
    if kind == "cards":
        yield plan_cards(subject, forces, each=options.each, options=options)
    elif kind == REFERENCE_CARDS:
        yield plan_reference_cards(subject.reference_cards, subject.force.faction)
    elif kind == "roster":
        yield from (plan_roster(subject, force, wounds=options.wounds) for force in forces)
    elif kind == "summary":
        yield from (plan_summary(subject, force) for force in forces)
    elif kind == "tokens":
        yield plan_tokens(subject, forces, for_units=options.unit_tokens)
    elif kind == "odds":
        enemy = enemy or enemy_faction(subject)
        yield odds_sheet(attacks_in(_game_of(subject)).roll, forces, enemy.name, enemy.units)
    else:
        yield from _sheets_of_the_game(kind, subject)


def _sheets_of_the_game(kind: str, subject: Subject) -> Iterator[Sheet]:
    rules = _game_of(subject)
    if kind == "reference" and rules.reference:
        yield reference_sheet(rules, rules.reference)
    elif scenarios := rules.scenarios:
        yield from (mission_sheet(scenarios, each) for each in subject.scenarios or scenarios.by_key.values())
    else:
        raise InputError(gettext("%(game)s has no scenarios, so it has no mission sheet.") % {"game": rules.title})


def _pack(subject: Subject, options: Options, enemy: Enemy | None) -> list[Deck | Sheet]:
    """The usual parts, or the chosen. Where the other side has a set force too, the pack is for both players."""
    whole = _in_words(subject.for_both_sides())
    has_units = any(unit.is_unit for unit in subject.force.units)
    parts: list[Deck | Sheet] = []
    refusals = []
    kinds = options.parts or tuple(parts_for(subject))
    has_every_card = "cards" in kinds and has_units and not options.only
    for kind in kinds:
        if kind == "roster" and has_every_card:
            parts += (plan_roster(whole, force, wounds=options.wounds, stands_alone=False) for force in whole.forces)
            continue
        try:
            parts += _parts(kind, whole, options, enemy)
        except InputError as refusal:
            if kind not in kinds_for(subject) or (kind == "cards" and has_units):
                raise
            refusals.append(refusal)  # there is nothing to print of this kind
    if not parts:
        raise refusals[0]
    return parts
