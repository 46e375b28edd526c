"""The cards' typeface for the site's pages, cut down to the letters that a page needs."""

from functools import cache
from io import BytesIO

from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.cache import cache_control
from fontTools import subset
from fontTools.ttLib import TTFont

from armybuilder.printing.paper.fonts import FONT_FILES

_LATIN = "20-7e,a0-17f,218-21b"
_CYRILLIC = "400-45f,490-491"
_SIGNS = "2013-2014,2018-201e,2022,2026,2032-2033,20ac,2116,2192,2212"


@cache
def _subset(weight: str) -> bytes:
    subsetter = subset.Subsetter(subset.Options(layout_features=["kern", "tnum"], hinting=False, name_IDs=["*"]))
    subsetter.populate(unicodes=subset.parse_unicodes(f"{_LATIN},{_CYRILLIC},{_SIGNS}"))
    out = BytesIO()
    with TTFont(FONT_FILES[weight], lazy=True, recalcTimestamp=False) as font:
        subsetter.subset(font)
        font.flavor = "woff2"
        font.save(out)
    return out.getvalue()


@cache_control(public=True, max_age=30 * 24 * 3600)
def typeface(request: HttpRequest, weight: str) -> HttpResponse:
    if weight.title() not in FONT_FILES:
        raise Http404
    return HttpResponse(_subset(weight.title()), content_type="font/woff2")
