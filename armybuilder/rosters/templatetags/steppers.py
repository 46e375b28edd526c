"""The one control for a count: −, a number that can be typed over, and +."""

from typing import Any

from django import template
from django.utils.translation import gettext

from catalog.rules.protocol import anchor_of

register = template.Library()


@register.inclusion_tag("rosters/stepper.html")
def stepper(kind: str, *target: object, count: int | str, name: str = "", anchor: str = "") -> dict[str, Any]:
    """`kind` and `target` begin a typed number's value, as `taps.py` reads it. `count` may be a tally, such as 1/3.

    Give an `anchor` where the target changes with the count, so that the field stays the same field.
    """
    where = " ".join(str(part) for part in target if part)
    fewer, more = gettext("One fewer %(name)s"), gettext("One more %(name)s")
    label = gettext("Number of %(name)s")
    match kind:
        case "copies":
            down, up = f"fewer {where}", f"more {where}"
        case "amount":
            down, up = f"option {where} -1", f"option {where} 1"
        case "have":
            down, up = f"take {where}", f"add {where}"
            fewer, more = gettext("Remove %(name)s"), gettext("Add %(name)s")
        case _:
            down, up = f"shrink {where}", f"grow {where}"
            fewer, more, label = gettext("One figure fewer"), gettext("One figure more"), gettext("Number of figures")
    number, slash, most = str(count).partition("/")
    return {
        "id": f"count-{anchor or anchor_of(kind, where)}",
        "field": f"{kind} {where} {number}",
        "number": number,
        "most": slash + most,
        "down": down,
        "up": up,
        "fewer": fewer % {"name": name},
        "more": more % {"name": name},
        "label": label % {"name": name},
        "is_offer": kind == "have",
        "has_none": kind == "amount" and number == "0",
    }
