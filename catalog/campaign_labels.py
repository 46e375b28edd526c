"""The check on the names of a campaign's resources or tallies, whether an author or a presentation gives them."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from catalog.rules.campaign_terms import LONGEST_LABEL, MOST_RESOURCES, MOST_TALLIES
from catalog.rules.errors import InputError
from catalog.rules.presentation import plain_name

MOST_LABELS = {"resources": MOST_RESOURCES, "tallies": MOST_TALLIES}


def check_labels(field: str, names: Sequence[str]) -> None:
    if len(names) > MOST_LABELS[field]:
        raise InputError(_("It holds at most %(most)d names.") % {"most": MOST_LABELS[field]})
    seen = set()
    for name in names:
        check_label(name)
        if "," in name or ";" in name:
            message = _("“%(name)s” reads as several names. Put semicolons between them, or commas in a YAML list.")
            raise InputError(message % {"name": name})
        if plain_name(name) in seen:
            raise InputError(_("“%(name)s” is given twice.") % {"name": name})
        seen.add(plain_name(name))


def check_label(name: str) -> None:
    if len(name) > LONGEST_LABEL:
        message = _("“%(name)s” is longer than %(most)d characters.")
        raise InputError(message % {"name": name[: 2 * LONGEST_LABEL], "most": LONGEST_LABEL})
