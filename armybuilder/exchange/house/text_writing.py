"""A roster's house rules as the block of labelled lines that ends its text."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from armybuilder.exchange.house import notation
from armybuilder.exchange.house.notation import escaped, row
from armybuilder.exchange.house.packs import exchange_for
from armybuilder.exchange.house.placing import lines_after
from catalog.house.attaching import house_joins
from catalog.house.keys import OWN_UNIT, is_house_key, pack_of
from catalog.lists.protocol import WrittenLine
from catalog.rules.choices import Choices, Selection
from catalog.rules.house_lines import HouseLine, OwnUnit
from catalog.rules.numbers import show
from catalog.rules.protocol import Rules


def house_block(rules: Rules, choices: Choices, written: Sequence[WrittenLine]) -> list[str]:
    """`written` are the lines of the game's own units, in whose order namesakes are numbered."""
    return list(_Writer(rules, choices, written).lines())


class _Writer:
    def __init__(self, rules: Rules, choices: Choices, written: Sequence[WrittenLine]) -> None:
        self._choices, self._force = choices, rules.evaluate(choices)
        self._units = {unit.line: unit for unit in self._force.units if unit.line}
        chosen = {each.line: each for each in choices.selections}
        self._games = [chosen[each.line] for each in written if each.line in self._units]
        self._added = [each for each in choices.selections if is_house_key(each.key)]
        in_order = (each.line for each in (*self._games, *self._added))
        self._names = notation.references([self._units[line] for line in in_order if line in self._units])
        self._after, self._joins = lines_after(self._force), house_joins(choices)
        self._packs = {use.slug: exchange_for(use) for use in choices.packs}

    def lines(self) -> Iterator[str]:
        yield notation.HEADING
        yield from (f"Pack: {use.slug} # {use.title}".removesuffix(" # ") for use in self._choices.packs)
        for chosen in self._games:
            if chosen.changes.house or chosen.line in self._joins:
                yield f"Changed: {self._names[chosen.line]}"
                yield from self._below(chosen)
        for chosen in self._added:
            if chosen.line not in self._units:
                yield f"# Left out, since its pack no longer has it: {chosen.label}"
                continue
            yield from self._own_unit(chosen) if chosen.key == OWN_UNIT else self._pack_unit(chosen)
            yield from self._below(chosen)
        if self._force.total is not None:
            yield from ("", f"Total with house rules: {show(self._force.total)} {self._force.currency}".strip())

    def _own_unit(self, chosen: Selection) -> Iterator[str]:
        assert chosen.changes.house and chosen.changes.house.unit
        unit: OwnUnit = chosen.changes.house.unit
        is_counted = chosen.count > 1 or notation.COUNTED.fullmatch(unit.name)
        yield f"Own unit: {chosen.count}x {unit.name}" if is_counted else f"Own unit: {unit.name}"
        facts = {
            "Nickname": chosen.nickname,
            "Note": chosen.note,
            "Heading": unit.heading,
            "Models": unit.models if unit.models > 1 else "",
            "Keywords": " | ".join(map(escaped, unit.keywords)),
        }
        yield from (f"  {label}: {value}" for label, value in facts.items() if value)
        for each in unit.profiles:
            yield f"  Stats: {row(each.name, each.kind, each.stats)}"
            if each.models:
                yield f"  Models with these stats: {each.models}"

    def _pack_unit(self, chosen: Selection) -> Iterator[str]:
        slug, key = pack_of(chosen.key)
        exchange = self._packs[slug]
        assert exchange, "a line whose pack is gone has no unit"
        (written,) = exchange.write_lines(Choices(selections=(replace(chosen, key=key),)))
        yield f"From {slug}: {written.text}" if len(self._packs) > 1 else f"From pack: {written.text}"

    def _below(self, chosen: Selection) -> Iterator[str]:
        if is_house_key(chosen.key) and len(self._force.forces) > 1:
            yield f"  In force: {self._units[chosen.line].detachment}"
        for label, other in (("Before", self._after.get(chosen.line)), ("Joins", self._joins.get(chosen.line))):
            if other and other in self._names:
                yield f"  {label}: {self._names[other]}"
        for name, correction in chosen.changes.corrections.items() if is_house_key(chosen.key) else ():
            yield f"  Corrected {name}: {correction.value} instead of {correction.usual}"
        house = chosen.changes.house or HouseLine()
        stats = () if house.unit else house.stats  # an own unit has no usual figures to change
        if house.price is not None:
            yield f"  Price: {show(house.price)}"
        yield from (f"  Stat: {row(each.profile, each.kind, [(each.column, each.value)])}" for each in stats)
        yield from (f"  Weapon: {row(each.name, each.kind, each.stats)}" for each in house.weapons)
        for rule in house.rules:
            yield f"  Rule: {escaped(rule.name, '|')}" + (f" | {escaped(rule.text, '|')}" if rule.text else "")
