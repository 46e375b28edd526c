"""An authored unit's options as rows for the builder."""

from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal

from catalog.engines.authored import sentences as say
from catalog.engines.authored.conditions import is_met, option_sentence
from catalog.engines.authored.evaluate import Priced
from catalog.engines.authored.limits import applies_to, limit_sentence, without_room
from catalog.engines.authored.option_prices import Holders, option_price
from catalog.engines.authored.picks import option_step
from catalog.engines.authored.profiles import plain_profile
from catalog.engines.authored.ruleset import Group, Pickable, Ruleset
from catalog.engines.authored.tree import Node
from catalog.rules.choices import Selection
from catalog.rules.counters import Counter
from catalog.rules.protocol import anchor_of
from catalog.rules.sentences import REMOVE_SOME
from catalog.rules.shown_options import OptionGroup, OptionRow


def option_groups(
    ruleset: Ruleset, roster: Priced, unit: Node, entry: Pickable, chosen: Selection, above: str = ""
) -> tuple[OptionGroup, ...]:
    return _groups(ruleset, roster, unit, [(entry, chosen)], above)


def _groups(ruleset: Ruleset, roster: Priced, unit: Node, holders: Holders, above: str) -> tuple[OptionGroup, ...]:
    groups = []
    entry, _ = holders[-1]
    for group in entry.groups:
        rows = tuple(_rows(ruleset, roster, unit, holders, group, above))
        counter = Counter(group.name, sum(row.count for row in rows), group.least, group.most)
        problems = () if counter.is_met else (_advice(counter),)
        rows = tuple(replace(row, is_full=row.is_full or (counter.is_full and group.most != 1)) for row in rows)
        groups.append(OptionGroup(counter, rows, (), problems, anchor_of(above, group.key), group.most == 1))
    return tuple(groups)


def _advice(counter: Counter) -> str:
    if counter.count < counter.least:
        return say.ADD_MORE(count=counter.least - counter.count)
    return REMOVE_SOME(gap=counter.count - (counter.most or 0))


def _obstacles(ruleset: Ruleset, roster: Priced, unit: Node, group: Group, option: Pickable) -> Iterator[str]:
    """The rules, other than the option's own, that one more of it would break."""
    swapped = {*group.options} if group.most == 1 else set()
    for node, _ in unit.walk():
        excluding = [c for c in node.entry.conditions if not c.is_wanted and c.of != "faction"]
        if node.entry not in swapped and (broken := [c for c in excluding if c.target.matches(option)]):
            yield option_sentence(node.entry.name, broken)
    bearers = unit.figures if option.per_figure else 1
    offer = Node(option, option.usual(), [], option.cost * bearers, bearers)
    for limit in roster.limits:
        is_freed = any(node.entry in swapped and limit.target.matches(node.entry) for node, _ in unit.walk())
        if limit.target.is_everything or is_freed or not applies_to(limit, unit):
            continue
        nodes = [replace(unit, selection=replace(unit.selection, count=1))] if limit.within_unit else roster.nodes
        if any(without_room([replace(limit, within_unit=False)], nodes, [offer])):
            yield limit_sentence(limit, ruleset.currency)


def _rows(
    ruleset: Ruleset, roster: Priced, unit: Node, holders: Holders, group: Group, above: str
) -> Iterator[OptionRow]:
    def costs(option: Pickable, pick: Selection) -> tuple[tuple[str, Decimal], ...]:
        cost = option_price(roster, holders, group, option, pick) if ruleset.currency else None
        is_for_each = option.per_figure and (unit.entry.is_squad or unit.figures > 1)
        label = say.A_FIGURE() if is_for_each else ruleset.currency
        return ((label, cost),) if cost else ()

    chosen = holders[-1][1].options
    for option in group.options:
        unmet = [condition for condition in option.conditions if not is_met(condition, unit)]
        obstacle = next(_obstacles(ruleset, roster, unit, group, option), "")
        row = OptionRow(
            name=option.name,
            path=above + option.key,
            most=option.most_count,
            is_full=bool(unmet or obstacle),
            profiles=tuple(map(plain_profile, option.weapons)),
            rules=option.rules,
            anchor=anchor_of(above, option.key),
            remark=option_sentence(option.name, unmet) if unmet else "",
        )
        picked = [pick for pick in chosen if pick.key == option.key]
        for pick in picked:
            path = above + option_step(chosen, pick)
            yield replace(
                row,
                path=path,
                count=pick.count,
                costs=costs(option, pick),
                groups=_groups(ruleset, roster, unit, [*holders, (option, pick)], f"{path}/"),
                anchor=anchor_of(path) if option.groups else row.anchor,
            )
        # Beside re-equipped members there is room for plain ones.
        if not picked or (group.most != 1 and all(pick.loadout.options != option.defaults for pick in picked)):
            yield replace(row, costs=costs(option, option.usual()), remark=row.remark or obstacle)
