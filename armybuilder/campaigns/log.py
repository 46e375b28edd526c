"""A campaign's entries go in; they come out as its pages show them: in batches, each with its sums."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

from django.db.models import QuerySet

from armybuilder.campaigns.ledger.effects import Amounts, effects_from_json
from armybuilder.campaigns.ledger.reversing import can_be_reversed
from armybuilder.campaigns.ledger.terms import Terms
from armybuilder.campaigns.models import LogEntry
from catalog.rules.numbers import grouped

_LATEST = 8


@dataclass(frozen=True)
class ShownEntry:
    entry: LogEntry
    sums: list[tuple[str, bool]]  # each in words, and whether it is a gain
    is_reversed: bool
    can_be_reversed: bool


Batch = list[ShownEntry]  # made at one moment for one roster, in the order that they were made


def sums_in_words(amounts: Amounts, terms: Terms) -> list[tuple[str, bool]]:
    signed = (("+" if amount > 0 else "−", amount, terms.name_of(name)) for name, amount in amounts.items())
    return [(f"{sign}{grouped(abs(amount))} {name}".strip(), amount > 0) for sign, amount, name in signed]


def newest_first(entries: QuerySet[LogEntry]) -> QuerySet[LogEntry]:
    loaded = entries.select_related("warband__participant").defer("warband__seen", "warband__printed")
    return loaded.order_by("-pk")


def batches_of(entries: Sequence[LogEntry], terms: Terms) -> list[Batch]:
    reversals = LogEntry.objects.filter(warband__in={each.warband_id for each in entries}, effects__has_key="reverses")
    struck = {(warband, effects["reverses"]) for warband, effects in reversals.values_list("warband", "effects")}

    def shown(entry: LogEntry) -> ShownEntry:
        effects, is_reversed = effects_from_json(entry.effects), (entry.warband_id, entry.number) in struck
        is_open = not is_reversed and can_be_reversed(entry.number or 0, effects)
        return ShownEntry(entry, sums_in_words(effects.funds, terms), is_reversed, is_open)

    batches = groupby(entries, key=lambda entry: (entry.warband_id, entry.made_at))
    return [[shown(entry) for entry in reversed(list(batch))] for _, batch in batches]


def latest_in(entries: QuerySet[LogEntry], terms: Terms) -> list[Batch]:
    return batches_of(list(newest_first(entries)[:_LATEST]), terms)
