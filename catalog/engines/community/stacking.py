"""When the copies of a unit share one line of a roster."""

from dataclasses import replace

from catalog.engines.community.nodes import Node
from catalog.rules.choices import Choices, is_alike


def can_stack(line: Node) -> bool:
    return not line.option.minds_position and not line.option.associations


def stands_in_stacks(line: Node) -> bool:
    """A single model does. A squad keeps a line of its own, to be sized and joined by itself."""
    return line.option.type != "unit" and can_stack(line)


def joined_to_twin(choices: Choices, line: int) -> Choices:
    """With that line's copies on one just like it. One that a leader has joined stands for one unit, and takes none."""
    new = next((each for each in choices.selections if each.line == line), None)
    old = [each for each in choices.selections if each is not new]
    hosts = {each.joins for each in old}
    twins = (each for each in old if new and each.force == new.force and is_alike(each, new))
    twin = next((each for each in twins if each.line not in hosts), None)
    if not new or not twin:
        return choices
    lines = (replace(each, count=each.count + new.count) if each is twin else each for each in old)
    return replace(choices, selections=tuple(lines))
