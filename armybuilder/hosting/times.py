"""A moment goes in; how long ago it was, or how soon it comes, comes out in words."""

from datetime import datetime, timedelta
from typing import Any

from django.utils import timezone
from django.utils.timesince import timesince, timeuntil
from django.utils.translation import gettext, npgettext_lazy

# Django's own words stand alone, and in German those take another ending after “in” or “vor”.
_SPANS: dict[str, Any] = {
    "year": npgettext_lazy("in “In …” and “… ago”", "%(num)d year", "%(num)d years", "num"),
    "month": npgettext_lazy("in “In …” and “… ago”", "%(num)d month", "%(num)d months", "num"),
    "week": npgettext_lazy("in “In …” and “… ago”", "%(num)d week", "%(num)d weeks", "num"),
    "day": npgettext_lazy("in “In …” and “… ago”", "%(num)d day", "%(num)d days", "num"),
    "hour": npgettext_lazy("in “In …” and “… ago”", "%(num)d hour", "%(num)d hours", "num"),
    "minute": npgettext_lazy("in “In …” and “… ago”", "%(num)d minute", "%(num)d minutes", "num"),
}


def ago(moment: datetime) -> str:
    if timezone.now() - moment < timedelta(minutes=1):
        return gettext("a moment ago")
    return gettext("%(time)s ago") % {"time": timesince(moment, time_strings=_SPANS, depth=1)}


def from_now(moment: datetime) -> str:
    # Translators: as in “In 3 days, 2 hours.”
    return gettext("In %(time)s.") % {"time": timeuntil(moment, time_strings=_SPANS)}
