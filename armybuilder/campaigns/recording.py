"""Reading a warband's ledger, and writing to it. All is worked out with no lock, and then written at once."""

from collections.abc import Callable
from dataclasses import replace

from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone
from django.utils.translation import gettext

from armybuilder.battles.models import Battle, Participant, Side, State
from armybuilder.campaigns.ledger.books import Books, books_of
from armybuilder.campaigns.ledger.desk import Desk
from armybuilder.campaigns.ledger.effects import Effects, effects_from_json, effects_to_json
from armybuilder.campaigns.ledger.overlay import LedgerLook
from armybuilder.campaigns.models import MAX_LEDGER_ENTRIES, Campaign, LogEntry, Warband
from armybuilder.exchange.lists import ArmyList, own_list
from armybuilder.rosters.edits import RosterDraft
from armybuilder.rosters.operations import write_beyond_undo
from catalog.registry import rules_of
from catalog.rules.choices import choices_from_json
from catalog.rules.errors import Conflict, InputError
from catalog.rules.force import Force
from catalog.rules.messages import Message, english, to_json
from catalog.rules.numbers import show

_TRIES = 5


def warbands() -> QuerySet[Warband]:
    """Each knows whether it `has_fought`."""
    fought = Side.objects.filter(participant=OuterRef("participant")).exclude(result="")
    loaded = Warband.objects.select_related("campaign", "participant").defer("seen", "printed")
    return loaded.annotate(has_fought=Exists(fought.exclude(battle__state=State.VOID)))


def with_rosters(rows: QuerySet[Warband]) -> QuerySet[Warband]:
    return rows.select_related("roster__revision__game").defer("roster__revision__content")


def is_founding(warband: Warband) -> bool:
    return not (warband.has_a_past or vars(warband)["has_fought"])


def history_of(warband: Warband) -> dict[int, Effects]:
    rows = warband.entries.order_by("number").values_list("number", "effects")
    return {number or 0: effects_from_json(effects) for number, effects in rows}


def ledger_look(warband: Warband, army: ArmyList, books: Books | None = None) -> LedgerLook:
    """`army` is its roster with no ledger."""
    rules, books = army.own_rules("a campaign"), books or books_of(history_of(warband))
    terms, address = warband.campaign.terms(rules.currency), warband.get_absolute_url()
    return LedgerLook(army.own_look(), rules, army.choices, terms, books, is_founding(warband), address)


def under_ledger(warband: Warband, army: ArmyList) -> ArmyList:
    look = ledger_look(warband, army)
    return replace(army, force=look.force, look=look)


def look_at(warband: Warband) -> LedgerLook:
    assert warband.roster.revision, "a roster is rebuilt before it joins"
    return ledger_look(warband, own_list(warband.roster.revision, choices_from_json(warband.roster.choices)))


def desk_for(warband: Warband) -> Desk:
    roster = warband.roster
    assert roster.revision, "a roster is rebuilt before it joins"
    rules = rules_of(roster.revision)
    draft = RosterDraft(rules.ruleset, choices_from_json(roster.choices), roster.lines_made, roster.version, rules)
    terms = warband.campaign.terms(rules.currency)
    return Desk(draft, terms, history_of(warband), dict(warband.seen), is_founding(warband))


def shown_of(force: Force) -> dict[str, str]:
    rating = show(force.purse.rating) if force.purse else "0"
    return {
        "faction": force.faction.name,
        "colour": force.faction.colour,
        "emblem": force.faction.emblem,
        "rating": rating,
    }


def record(
    warband: Warband, act: Callable[[Desk], None], *, battle: Battle | None = None, is_arbitrators: bool = False
) -> list[Message]:
    """Returns the sentences of the entries that `act` made. It is run again if another change comes between.

    The entries for a `battle` are made once.
    """
    for _ in range(_TRIES):
        now = with_rosters(warbands()).filter(pk=warband.pk, roster__deleted_at=None).first()
        if now is None:
            raise Conflict(gettext("This roster has been deleted, or has left the campaign. Nothing was entered."))
        if battle and now.entries.filter(battle=battle).exists():
            raise Conflict(gettext("That battle has been entered already, perhaps on another device."))
        desk = desk_for(now)
        desk.note_lines()
        act(desk)
        desk.draft.finish()
        desk.note_lines()
        if write(now, desk, battle=battle, is_arbitrators=is_arbitrators):
            return list(desk.made.values())
    raise Conflict(gettext("The roster keeps changing on another device, so nothing was entered. Try again."))


def write(warband: Warband, desk: Desk, *, battle: Battle | None = None, is_arbitrators: bool = False) -> bool:
    """False if its roster has changed since the desk was set up. Every entry raises the roster's version."""
    if len(desk.history) > MAX_LEDGER_ENTRIES:
        raise InputError(gettext("A roster’s ledger holds at most %(most)s entries.") % {"most": MAX_LEDGER_ENTRIES})
    army = ArmyList(desk.look.force, warband.roster.revision, desk.draft.choices, look=desk.look)
    force, now = ledger_look(warband, army, desk.books).force, timezone.now()
    entries = [
        LogEntry(
            **_worded(message),
            campaign=warband.campaign,
            warband=warband,
            number=number,
            battle=None if desk.history[number].covers is None else battle,
            made_at=now,
            is_arbitrators=is_arbitrators,
            effects=effects_to_json(desk.history[number]),
        )
        for number, message in desk.made.items()
    ]
    with transaction.atomic():
        if not write_beyond_undo(warband.roster, draft=desk.draft):
            return False
        if battle and not Battle.objects.select_for_update(no_key=True).filter(pk=battle.pk).exists():
            raise Conflict(gettext("That battle has just been taken back, so nothing was entered."))
        LogEntry.objects.bulk_create(entries)
        # A battle whose entries are reversed can be entered again.
        warband.entries.filter(number__in=[desk.history[number].reverses for number in desk.made]).update(battle=None)
        Warband.objects.filter(pk=warband.pk).update(seen=desk.seen, shown=shown_of(force))
        if force.name and force.name != warband.participant.name:
            Participant.objects.filter(pk=warband.participant_id).update(name=force.name)
    return True


def _worded(message: Message) -> dict[str, object]:
    return {"english": english(message), "message": to_json(message)}


def announce(campaign: Campaign, message: Message, *, battle: Battle | None = None) -> None:
    """An entry that is in no roster's ledger."""
    LogEntry.objects.create(campaign=campaign, battle=battle, **_worded(message))
