"""The ruler by which a player checks the scale of a print. Its words are longer in some languages."""

from django.utils.translation import gettext

from armybuilder.printing.paper.fonts import width

_BAR_MM, _PT = 50, 7  # as in static/print/base.css


def ruler_width() -> float:
    """With its words, in millimetres."""
    return round(_BAR_MM + width(gettext("50 mm at actual size"), _PT) + 2.5, 1)
