"""Entries such as "Equipment", which are nothing in themselves and only hold gear.

A player never ticks one: it comes with the first pick from it, and goes with the last.
"""

from catalog.engines.community.bounds import offered, span_of, walk_options
from catalog.engines.community.documents import is_set
from catalog.engines.community.nodes import SELECTION, Node
from catalog.engines.community.options import Option


def is_bare(option: Option) -> bool:
    """Whether having it means nothing but what is in it. A keyword that its link hides is only for counting."""
    has_keywords = any(each.link is None or not is_set(each.link, "hidden") for each in option.categories)
    has_own = option.infos or has_keywords or option.priced_in or option.relative_modifiers
    return option.type == "upgrade" and bool(option.members) and not has_own and "category" not in option.modifiers


def is_wrapper(node: Node) -> bool:
    """One that brings something with it, or asks for a choice, is a bundle, and is picked like any option."""
    if node.parent is None or node.parent.kind != SELECTION or node.count > 1 or not is_bare(node.option):
        return False
    empty = offered(node.parent, node.place) if node.count else node
    shown = (each for each, is_out in walk_options(empty) if not is_out)
    return not any(span_of(each)[0] > 0 or each.option.starts_with or _has_default(each.option) for each in shown)


def _has_default(option: Option) -> bool:
    return option.attribute("defaultAmount") not in ("", "0")
