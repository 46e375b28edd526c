"""A list's rows and one faction go in; a ListedArmy comes out, and the report has what could not be placed.

Each row is tried as each thing that it might be, by exact names first, and loosely only when none of those fits.
"""

import re
from collections.abc import Sequence
from dataclasses import replace
from decimal import Decimal

from catalog.lists.apps import sentences as say
from catalog.lists.apps import words
from catalog.lists.apps.attaching import Attachments, Group
from catalog.lists.apps.factions import factions_named, factions_stated, name_parts
from catalog.lists.apps.labels import Labels
from catalog.lists.apps.listed import ListBuilder, ListedArmy, ListedForce, ListedPart, ListedUnit
from catalog.lists.apps.mentions import Mention, mentions_in, uncounted
from catalog.lists.apps.report import Report, shortened
from catalog.lists.apps.rows import GAME, Row, our_signature_in
from catalog.lists.apps.titles import take_title
from catalog.lists.apps.unit_rows import UnitRows
from catalog.lists.apps.vocabulary import Vocabulary, key_of, trimmed
from catalog.lists.apps.words import app_words
from catalog.rules.errors import MAX_NAME_LENGTH
from catalog.rules.game_parts import Faction
from catalog.rules.names import times
from catalog.rules.protocol import Rules

_NICKNAME = re.compile(r' "((?:[^"]|"")*)"| “([^“”]*)”')
_SIZE = re.compile(r" ?[(\[](\d{1,4}) (?:models?|figures?)[)\]]", re.IGNORECASE)
_NUMBERED = re.compile(r" #?\d{1,3}$")


class Walk:
    def __init__(self, rules: Rules, builder: ListBuilder, faction: Faction, rows: Sequence[Row]) -> None:
        self.report, self.army, self.attachments = Report(), ListedArmy(faction.key), Attachments()
        self._rules, self._builder = rules, builder
        self._outer_faction = faction  # of the outermost force, to which a heading returns
        self._use(faction)
        self._open: UnitRows | None = None
        self._is_in_unknown_unit = self._has_units = False
        self._heading = ""
        self._group: Group | None = None
        self._labels = Labels(self.army, self.attachments, self.report, has_scenarios=bool(rules.scenarios))
        left = take_title(rows, faction, self._lexicon, self.army, self.report)
        left = self._less_what_follows_our_signature(left)
        for row, following in zip(left, [*left[1:], None], strict=False):
            self._take(row, following)
        self._labels.apply_summaries(builder.lexicon(faction.key))

    def _less_what_follows_our_signature(self, rows: list[Row]) -> list[Row]:
        signature = our_signature_in(rows)
        end = rows.index(signature) if signature else len(rows)
        for row in rows[end + 1 :]:
            self.report.pass_over(row.number, row.text)
        return rows[:end]

    def _use(self, faction: Faction) -> None:
        self._faction, self._lexicon = faction, self._builder.lexicon(faction.key)
        own = [self._rules.title, faction.name, *faction.other_names, *map(trimmed, faction.name.split(" - "))]
        self._own_names = Vocabulary.of(own)

    def _take(self, row: Row, following: Row | None) -> None:
        if self._take_label(row) or self._take_apps_own(row):
            return
        if self._faction != self._outer_faction and self._is_of_outer_faction_only(row):
            self._end_inner_force(row.number)
        if self._is_below_unit(row):
            self._take_parts(row)
        elif not (self._take_force(row) or self._take_unit(row) or self._take_heading(row) or self._take_settings(row)):
            self._take_unknown(row, following)

    def _is_of_outer_faction_only(self, row: Row) -> bool:
        name = key_of(uncounted(row.head)[0])
        outer = self._builder.lexicon(self._outer_faction.key)
        return bool(row.price) and name in outer.units and name not in self._lexicon.units

    def _take_label(self, row: Row) -> bool:
        if not self._has_units and factions_stated([row], self._rules) == [self._faction]:
            self.report.read(row.number, self._faction.name)
            return True
        unit = self._open.unit if self._open else None
        return self._labels.take(row, unit, self._group, has_units=self._has_units)

    def _take_apps_own(self, row: Row) -> bool:
        if row.kind == words.GROUP:
            self._start_heading(row, Group(is_declared=True))
        is_a_part = row.kind == words.FACT and self._open and self._open.knows_start_of(row.text)
        is_a_part = is_a_part and not row.value_of(GAME)
        return row.kind in (words.SIGNATURE, words.FACT, words.GROUP) and not is_a_part

    def _is_below_unit(self, row: Row) -> bool:
        """A name that is both a unit's and a model's is a unit's if its row looks like that of the unit above."""
        if not self._open or self._open.unit.exact or row.is_framed or not self._open.knows_start_of(row.text):
            return False
        first = next(mentions_in(row.head, self._lexicon.units), None)
        if not first or not first.key:
            return bool(row.bullet) or not self._is_heading(row)
        if row.bullet != self._open.unit.bullet and (row.bullet or not row.price):
            return True
        return bool(row.price.is_extra if row.price else first.count or self._open.unit.price is not None)

    def _take_parts(self, row: Row) -> None:
        assert self._open
        self._open.take(row.number, row.text)
        self._open.unit.price_of_parts += row.price.amount if row.price else 0

    def _take_force(self, row: Row) -> bool:
        head, nickname = _less_nickname(row.head)
        name, _, bracketed = head.removesuffix(")").partition(" (")
        factions = factions_named([replace(row, text=bracketed)], self._rules.factions) if bracketed else []
        key = self._force_called(name if factions else head, is_sure=row.is_framed or not row.price)
        last = self.army.entries[-1] if self.army.entries else None
        is_below_a_heading = isinstance(last, ListedForce) and not last.key and not row.bullet
        if not key or row.tail or (key in self._lexicon.units and not (is_below_a_heading or row.is_framed)):
            return False
        force = self._start_force(row.number, key, factions[0] if factions else None)
        force.nickname, force.price = nickname, row.price.amount if row.price else None
        if self.army.total is None and row.is_framed and not self._has_units:
            self.army.total, self.army.total_number = force.price, row.number
        return True

    def _force_called(self, text: str, *, is_sure: bool) -> str:
        """Only a row that is surely no unit's may be a letter off."""
        forces, plain = self._lexicon.forces, _NUMBERED.sub("", text.replace("’", "'").removesuffix(":"))
        for prefix in app_words().force_prefixes:
            plain = re.sub(f"^{re.escape(prefix)} ", "", plain, flags=re.IGNORECASE)
        exact = next((key for key in (key_of(text), key_of(plain)) if key in forces), "")
        is_a_unit = key_of(text) in self._lexicon.units
        return exact or (forces.misspelt(plain) if is_sure and not is_a_unit else "")

    def _start_force(self, number: int, key: str, faction: Faction | None = None) -> ListedForce:
        name = self._lexicon.forces.spellings[key].strip()
        outer = self._builder.lexicon(self._outer_faction.key)
        faction = faction or self._rules.factions.get(outer.faction_of(key)) or self._outer_faction
        if outer.is_outermost(key):
            self._outer_faction = faction
        force = ListedForce(number, key, name, faction.key)
        self.army.entries.append(force)
        self.report.read(number, name)
        self._open, self._group, self._heading, self._is_in_unknown_unit = None, None, "", False
        self._use(faction)
        return force

    def _take_unit(self, row: Row, *, loosely: bool = False) -> bool:
        if row.is_framed and self._is_heading(row):
            return False
        head, nickname = _less_nickname(row.head)
        size = _SIZE.search(head)
        head = _SIZE.sub("", head)
        first = self._loose_unit(head) if loosely else next(mentions_in(head, self._lexicon.units), None)
        if not first or not first.key:
            return False
        is_setting = self._lexicon.is_setting(first.key)
        unit = self._setting_line(row.number, first.key) if is_setting and not first.count else None
        unit = unit or self._start_unit(row, first)
        unit.count, unit.nickname = int(size[1]) if size else first.count, nickname
        self._open = self._rows_of(unit)
        self._open.take(row.number, head[first.end :], is_own_row=True, brackets_count=not is_setting)
        self._open.take(row.number, row.tail, is_own_row=True)
        self._note_price(unit, row)
        self._is_in_unknown_unit = False
        self._has_units |= not is_setting
        if self._group and not is_setting:
            self._group.units.append(unit)
        return True

    def _loose_unit(self, head: str) -> Mention | None:
        """Apps put the faction's name before a unit's, or leave out a word of it."""
        units, (name, count) = self._lexicon.units, uncounted(head)
        faction_words = " ".join(name_parts(self._faction)).split()
        longer = units.lengthened(name) or units.lengthened(name, ignoring=faction_words)
        key = units.misspelt(name) or (longer[0] if len({units.spellings[each] for each in longer}) == 1 else "")
        is_loose = bool(set(key.split()).symmetric_difference(key_of(name).split()).difference(faction_words))
        return Mention(key, name, count, len(head), is_loose) if key else None

    def _start_unit(self, row: Row, first: Mention) -> ListedUnit:
        unit = ListedUnit(row.number, first.key, first.words, bullet=row.bullet, heading=self._heading)
        unit.is_loose, unit.tag = first.is_loose, row.tag
        self.army.entries.append(unit)
        self.report.read(row.number, times(first.count or 1, self._lexicon.units.spellings[first.key].strip()))
        return unit

    def _rows_of(self, unit: ListedUnit) -> UnitRows:
        name = self._lexicon.units.spellings[unit.key].strip()
        return UnitRows(unit, name, self._lexicon.parts_of(unit.key), self.report)

    def _note_price(self, unit: ListedUnit, row: Row) -> None:
        """The points in `Strike Force (2000 points)` are part of its name, and so are no price."""
        if not row.price:
            return
        spellings = self._lexicon.parts_of(unit.key).names.spellings
        names = " ".join(spellings[part.key] for part in unit.parts).replace(",", "")
        if unit.is_setting and re.search(rf"\b{int(row.price.amount)}\b", names):
            self.army.limit = self.army.limit or row.price.amount
        else:
            unit.price = (unit.price or Decimal(0)) + row.price.amount

    def _setting_line(self, number: int, key: str) -> ListedUnit:
        """Several rows may choose on one line of settings, within one force."""
        for entry in reversed(self.army.entries):
            if isinstance(entry, ListedUnit) and entry.key == key and not entry.exact:
                return entry
            if isinstance(entry, ListedForce) and entry.key:
                break
        unit = ListedUnit(number, key, self._lexicon.units.spellings[key].strip(), is_setting=True)
        self.army.entries.append(unit)
        self.report.read(number, "")
        return unit

    def _is_heading(self, row: Row) -> bool:
        return row.kind == words.HEADING or key_of(row.head) in self._lexicon.headings

    def _take_heading(self, row: Row) -> bool:
        is_unknown_unit = row.price and not row.is_framed and row.kind != words.HEADING and not row.head.isupper()
        if is_heading := bool(row.is_framed or (self._is_heading(row) and not row.tail and not is_unknown_unit)):
            self._start_heading(row)
        return is_heading

    def _start_heading(self, row: Row, group: Group | None = None) -> None:
        self._open, self._group, self._heading, self._is_in_unknown_unit = None, group, row.head, False
        self.attachments.groups += [group] if group else []
        if not row.is_framed and not group:
            self._end_inner_force(row.number)

    def _end_inner_force(self, number: int) -> None:
        self.army.entries.append(ListedForce(number))
        self._use(self._outer_faction)

    def _take_settings(self, row: Row) -> bool:
        """A row such as `Herons | Night Watch`, which names the faction, a kind of force, or settings."""
        lexicon = self._lexicon
        if row.bullet and self._has_units:
            return False
        known = Vocabulary({**lexicon.settings.spellings, **lexicon.forces.spellings, **self._own_names.spellings})
        mentions = list(mentions_in(row.text, known, None if self._has_units else lambda words: ""))
        if mentions and not any(mention.key for mention in mentions):
            return False
        chosen_on = None
        for mention in mentions:
            if mention.key in self._own_names:
                self.report.read(row.number, self._own_names.spellings[mention.key])
            elif mention.key in lexicon.settings:
                chosen_on = self._choose(row.number, mention)
            elif mention.key:
                self._start_force(row.number, mention.key)
            elif not mention.is_bracketed:
                self._doubt_setting(row.number, mention.words)
        if chosen_on:
            self._note_price(chosen_on, row)
        return True

    def _choose(self, number: int, mention: Mention) -> ListedUnit:
        unit = self._setting_line(number, self._lexicon.holder_of(mention.key))
        unit.parts.append(ListedPart(number, mention.key, mention.words, mention.count, mention.is_loose))
        self.report.read(number, self._lexicon.settings.spellings[mention.key].strip())
        return unit

    def _doubt_setting(self, number: int, text: str) -> None:
        problem = say.NO_SUCH_SETTING(faction=self._faction.name, words=shortened(text))
        self.report.doubt(number, problem, text, self._lexicon.settings.nearest(text))

    def _take_unknown(self, row: Row, following: Row | None) -> None:
        is_like_a_part = not row.price or row.price.is_extra
        if self._open:
            is_like_a_part |= (
                bool(row.bullet) and row.bullet != self._open.unit.bullet and not self._loose_unit(row.head)
            )
        has_a_mark = bool(row.bullet or row.text[0].isdecimal() or row.label[0] or row.text[0] == "[")
        if self._is_in_unknown_unit and is_like_a_part and has_a_mark:
            return
        if self._open and is_like_a_part and (has_a_mark or self._open.knows_start_of(row.text, loosely=True)):
            self._take_parts(row)
        elif row.price:
            if not self._take_unit(row, loosely=True):
                self._doubt_unit(row)
        elif self._open and following and following.bullet and self._is_below_unit(following):
            self.report.pass_over(row.number, row.text)  # as where a long list was sent in two parts
        elif self._is_players_heading(row, following):
            self._start_heading(row, Group(is_declared=False))
        elif self._has_units and not self._is_talk(row):
            if not (self._lexicon.units.misspelt(row.head) and self._take_unit(row, loosely=True)):
                self._doubt_unit(row)
        elif not self._has_units and self.army.name and row.number > self.army.total_number and not self._is_talk(row):
            self._doubt_setting(row.number, row.text.rpartition(": ")[2])
        else:
            self.report.pass_over(row.number, row.text)

    def _is_players_heading(self, row: Row, following: Row | None) -> bool:
        """A name of the player's own, by itself above a unit."""
        is_above_a_unit = following and following.stands_apart and following.price and not following.bullet
        return bool(row.stands_apart and is_above_a_unit and not self._lexicon.units.misspelt(row.head))

    def _is_talk(self, row: Row) -> bool:
        """A name has a capital, and does not end as a sentence does."""
        return row.text.endswith(("!", "?", ".")) or not row.text[0].isupper()

    def _doubt_unit(self, row: Row) -> None:
        name, _ = uncounted(_SIZE.sub("", _less_nickname(row.head)[0]))
        if row.price and not row.tail and ", " in name and row.text[0].isdecimal():
            name = name.partition(", ")[0]  # its options follow
        problem = say.NO_SUCH_UNIT(faction=self._faction.name, words=shortened(name))
        self.report.doubt(row.number, problem, name, self._lexicon.units.nearest(name))
        self._open, self._is_in_unknown_unit = None, True


def _less_nickname(text: str) -> tuple[str, str]:
    found = _NICKNAME.search(text)
    if not found:
        return text, ""
    nickname = found[2] if found[1] is None else found[1].replace('""', '"')
    return text[: found.start()] + text[found.end() :], nickname.strip()[:MAX_NAME_LENGTH]
