"""A list's text goes in; its `House rules:` block comes out apart from the rest, so no engine's reader sees it."""

import re

from django.utils.translation import gettext

from armybuilder.exchange.house.telling import CANNOT_HOLD
from catalog.lists.text_layout import TextLine, lines_of
from catalog.rules.errors import InputError
from catalog.rules.house_lines import MOST_IN_A_ROSTER
from catalog.rules.numbers import with_thousands
from catalog.rules.sentences import TOO_MANY_HOUSE_RULES

_HEADING = re.compile(r"[#* ]*house rules\** ?[:：]\**", re.IGNORECASE)
LABELLED = re.compile(r"(?:[-*•◦>] )*\**(?P<label>[^:：*]{1,70}?)\** ?[:：](?:\*\*)?(?P<value>.*)")
OPENING = re.compile(r"pack|changed|own unit|from \S+|total with house rules", re.IGNORECASE)
_OUR_MARKDOWN = re.compile(r" · (?:Legal|Not legal,) with house rules$")
_LONGEST_BLOCK = 5 * MOST_IN_A_ROSTER  # with room for labels, notes and packs' units


def without_our_warning(text: str) -> tuple[str, list[int]]:
    """With the lines blanked on which an export of ours says that it left house rules out, and their numbers."""
    spaced = text.replace("\xa0", " ")
    if CANNOT_HOLD not in spaced:
        return text, []
    lines = dict(enumerate(text.split("\n"), 1))
    numbers = [n for n, line in enumerate(spaced.split("\n"), 1) if line.lstrip("> \t").startswith(CANNOT_HOLD)]
    return "\n".join((lines | dict.fromkeys(numbers, "")).values()), numbers


def take_out(text: str) -> tuple[str, list[TextLine]]:
    """The text less its block, and the block's lines. A heading with no house rule below it is only talk."""
    if not re.search(r"house\s+rules", text, re.IGNORECASE):
        return text, []
    lines = [line for line in lines_of(text) if line.text]
    if any(_OUR_MARKDOWN.search(line.text) for line in lines[:3]):
        problem = gettext("Markdown with house rules is only a summary. Paste the list’s text, or use its JSON.")
        raise InputError(problem)
    block = next((lines[place:] for place, line in enumerate(lines) if _HEADING.fullmatch(line.text)), [])
    labelled = filter(None, (LABELLED.match(line.text) for line in block[1:]))
    if not any(OPENING.fullmatch(found["label"]) for found in labelled):
        return text, []
    if sum(len(line.text) for line in block) > _LONGEST_BLOCK:
        raise InputError(TOO_MANY_HOUSE_RULES(most=with_thousands(MOST_IN_A_ROSTER)))
    return "\n".join(text.split("\n")[: block[0].number - 1]), block
