"""A reference card's text as HTML, for any page that shows one."""

from functools import lru_cache
from itertools import groupby

from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from catalog.pages.marked_text import block_text, inline_text, joined
from catalog.rules.reference_cards import ReferenceCard


@lru_cache(maxsize=1024)
def card_text(card: ReferenceCard) -> SafeString:
    parts = []
    for is_list, passages in groupby(card.passages, key=lambda each: each.is_item):
        if is_list:
            items = format_html_join("", "<li>{}</li>", ((inline_text(each.text, each.text),) for each in passages))
            parts.append(format_html("<ul>{}</ul>", items))
        else:
            parts += (block_text(each.text, each.text, each.label and f"{each.label}:") for each in passages)
    return joined(parts)
