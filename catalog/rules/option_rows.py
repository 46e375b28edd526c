"""An authored unit's options as rows for the builder."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from catalog.rules.choices import Selection
from catalog.rules.conditions import is_met, option_sentence
from catalog.rules.picks import option_step
from catalog.rules.profiles import plain_profile
from catalog.rules.protocol import Counter, OptionGroup, OptionRow, anchor_of
from catalog.rules.ruleset import Entry, Group, Ruleset
from catalog.rules.tree import Node


def option_groups(
    ruleset: Ruleset, unit: Node, entry: Entry, chosen: Selection, above: str = ""
) -> tuple[OptionGroup, ...]:
    groups = []
    for group in entry.groups:
        rows = tuple(_rows(ruleset, unit, chosen.options, group, above))
        counter = Counter(group.name, sum(row.count for row in rows), group.least, group.most)
        problems = () if counter.is_met else (_advice(counter),)
        rows = tuple(replace(row, is_full=row.is_full or counter.is_full) for row in rows)
        groups.append(OptionGroup(counter, rows, (), problems, anchor_of(above, group.key), group.most == 1))
    return tuple(groups)


def _advice(counter: Counter) -> str:
    if counter.count < counter.least:
        return f"Add {counter.least - counter.count} more."
    return f"Remove {counter.count - (counter.most or 0)}."


def _rows(ruleset: Ruleset, unit: Node, chosen: Sequence[Selection], group: Group, above: str) -> Iterator[OptionRow]:
    for option in group.options:
        unmet = [condition for condition in option.conditions if not is_met(condition, unit)]
        label = "a figure" if option.per_figure and (unit.entry.is_squad or unit.figures > 1) else ruleset.currency
        row = OptionRow(
            name=option.name,
            path=above + option.key,
            costs=((label, option.cost),) if option.cost and ruleset.currency else (),
            most=option.most_count,
            is_full=bool(unmet),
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
                groups=option_groups(ruleset, unit, option, pick, f"{path}/"),
                anchor=anchor_of(path) if option.groups else row.anchor,
            )
        # Beside re-equipped members there is room for plain ones.
        if not picked or (group.most != 1 and all(pick.loadout.options != option.defaults for pick in picked)):
            yield row
