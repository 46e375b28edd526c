"""The `house_rules` of a list's JSON: its packs, and the units that are not the game's own.

A change to one of the game's units is in that unit's `changes`. Units refer to each other by position, counted from 1
through the game's units and on through these.
"""

import re
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from django.utils.translation import gettext

from armybuilder.exchange.house import packs
from armybuilder.exchange.house.placing import Placing, lines_after, of_pack
from catalog.house.attaching import house_joins
from catalog.house.keys import OWN_UNIT, games_own, is_house_key, pack_of
from catalog.house.rules import HouseRules
from catalog.lists.json_fields import Item, names_in, read_each, text_in, whole_in
from catalog.playtests import GameScope
from catalog.rules.choices import Choices, Selection
from catalog.rules.errors import MAX_NAME_LENGTH, InputError
from catalog.rules.line_changes import changes_from_json, changes_to_json
from catalog.rules.protocol import Rules

KEY = "house_rules"


def write(rules: Rules, choices: Choices) -> dict[str, Any]:
    added = [each for each in choices.selections if is_house_key(each.key)]
    games = rules.as_seen(games_own(choices)).selections
    places = {each.line: place for place, each in enumerate((*games, *added), 1)}
    forces = {force.line: place for place, force in enumerate(choices.forces, 1)}
    force, joins = rules.evaluate(choices), house_joins(choices)
    after = lines_after(force)
    units = []
    for chosen in added:
        slug, key = pack_of(chosen.key)
        leaders = [places[each.line] for each in games if joins.get(each.line) == chosen.line]
        about = {
            "force": forces.get(chosen.force),
            "before": places.get(after.get(chosen.line, 0)),
            "joins": places.get(chosen.joins),
            "led_by": leaders,
        }
        own = {"pack": slug, "name": chosen.label, **_written(replace(chosen, key=key))} if slug else _own(chosen)
        units.append(own | {name: value for name, value in about.items() if value})
    return {"packs": packs_in(choices), "units": units}


def packs_in(choices: Choices) -> list[dict[str, Any]]:
    return [{"pack": use.slug, "title": use.title, "revision": use.revision} for use in choices.packs]


def _own(chosen: Selection) -> dict[str, Any]:
    names = {name: value for name in ("nickname", "note") if (value := getattr(chosen, name))}
    return {"count": chosen.count, **names, **({"changes": changes_to_json(chosen.changes)} if chosen.changes else {})}


def _written(chosen: Selection) -> dict[str, Any]:
    """By key alone, so that a line whose pack is gone is written whole."""
    return {"key": chosen.key, "size": chosen.size, **_own(chosen), "options": list(map(_written, chosen.options))}


def read(data: Any, rules: HouseRules, choices: Choices, reach: GameScope) -> tuple[Choices, list[str]]:
    """With a remark for each pack that has moved on, or is refused. A refused one's units are kept, as a fault."""
    if not isinstance(data, Mapping) or data.keys() - {"packs", "units"}:
        raise InputError(gettext("“house_rules” must be an object with “packs” and “units”."))
    named = read_each(data.get("packs") or [], "pack", 1, lambda item: (text_in(item, "pack"), item.get("revision")))
    revisions = dict(named)
    packs.refuse_too_many(len(revisions))
    uses, remarks = [], []
    for slug, revision in revisions.items():
        try:
            uses.append(packs.pack_named(slug, rules.slug, reach))
        except InputError as error:
            remarks.append(str(error))
            continue
        if re.fullmatch(r"\d{1,9}", str(revision)) and str(revision) != str(uses[-1].revision):
            moved = gettext(
                "The list was written with revision %(old)s of the pack %(pack)s, and now has revision %(new)s. "
                "Its prices and stats may differ."
            )
            remarks.append(moved % {"pack": uses[-1].title, "old": revision, "new": uses[-1].revision})
    reader = _Reader(rules, replace(choices, packs=tuple(uses)))
    items = data.get("units") or []
    read_each(items, "house unit", 1, reader.add)
    read_each(items, "house unit", 1, reader.link)
    return reader.placing.choices(), remarks


class _Reader:
    def __init__(self, rules: HouseRules, choices: Choices) -> None:
        self.placing, self._choices = Placing(choices), choices
        self._packs, self._has_attachments = rules.packs(choices), rules.has_datasheets
        self._exchanges = {use.slug: packs.exchange_for(use) for use in choices.packs}
        self._unlinked: list[int] = []

    def add(self, item: Item) -> None:
        changes, slug = changes_from_json(item.get("changes") or {}), text_in(item, "pack")
        if bool(slug) == bool(changes.house and changes.house.unit):
            raise InputError(gettext("It needs either a “pack”, or a “unit” in the “house” of its “changes”."))
        chosen = self._pack_unit(slug, item) if slug else Selection(OWN_UNIT, whole_in(item, "count", 1))
        nickname, note = names_in(item)
        line = self.placing.add(replace(chosen, nickname=nickname, note=note, changes=changes))
        if forces := self._choices.forces:
            self.placing.change(line, force=forces[whole_in(item, "force", 1, len(forces)) - 1].line)
        self._unlinked.append(line)

    def _pack_unit(self, slug: str, item: Item) -> Selection:
        pack, exchange, key = self._packs.get(slug), self._exchanges.get(slug), text_in(item, "key")
        if pack and exchange and not key:
            (chosen,) = exchange.read_json(Choices(), {"units": [item]}).selections
        elif key and ":" not in slug and len(slug) <= 100:
            usual = pack and item.get("options") is None and pack.usual(key)
            chosen = replace(usual, count=whole_in(item, "count", 1)) if usual else _as_given(item, 1)
        else:
            raise InputError(gettext("It needs the short name of its “pack”, and its own “key” in that."))
        return of_pack(chosen, slug, (pack and pack.name_of(chosen)) or text_in(item, "name")[:MAX_NAME_LENGTH])

    def link(self, item: Item) -> None:
        line, lines = self._unlinked.pop(0), [0, *self.placing.lines]
        games = len(self._choices.selections)
        self.placing.before[line] = lines[whole_in(item, "before", 0, games)]
        leaders = item.get("led_by") or []
        if not isinstance(leaders, list):
            raise InputError(gettext("“led_by” must be a list of positions."))
        if self._has_attachments:
            host = lines[whole_in(item, "joins", 0, len(lines) - 1)]
            self.placing.change(line, joins=0 if host == line else host)
            for leader in leaders:
                if place := whole_in({"led_by": leader}, "led_by", 0, games):
                    self.placing.change(lines[place], joins=line)


def _as_given(item: Item, depth: int) -> Selection:
    """The pack's engine skips what its revision lacks, as it does for a stored roster."""
    options = read_each(item.get("options") or [], "option", depth + 1, lambda each: _as_given(each, depth + 1))
    key = text_in(item, "key")
    if not 0 < len(key) <= 200:
        raise InputError(gettext("It needs a “key” of at most 200 characters."))
    return Selection(key, whole_in(item, "count", 1), whole_in(item, "size", 1), options=tuple(options))
