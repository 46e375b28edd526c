"""Remarks on how a list was read, as a notice on the page that follows."""

import json
import zlib
from collections.abc import Iterable

from django.contrib import messages
from django.http import HttpRequest
from django.utils.translation import ngettext

from catalog.rules.force import Force
from catalog.rules.numbers import grouped

REMARKS = messages.INFO + 1  # the level of a message that has a remark on each line
_MOST = 60
# Messages travel compressed in a cookie of 2 KB, and one that does not fit is dropped whole.
_MOST_BYTES = 1_200


def total_first(remarks: Iterable[str], force: Force) -> list[str]:
    """A remark on the total is known by its figure."""
    total = grouped(force.total or 0)
    return sorted(remarks, key=lambda remark: total not in (word.rstrip(".,") for word in str(remark).split()))


def tell_remarks(request: HttpRequest, remarks: Iterable[str]) -> None:
    lines = [" ".join(str(remark).split()) for remark in remarks]
    shown = lines[:_MOST]
    while len(zlib.compress(json.dumps(shown).encode())) > _MOST_BYTES:
        shown.pop()
    if more := len(lines) - len(shown):
        rest = ngettext("There is %(count)d more remark.", "There are %(count)d more remarks.", more)
        shown.append(rest % {"count": more})
    messages.add_message(request, REMARKS, "\n".join(shown))
