"""A row of the review page: something in the player's list, beside what became of it."""

from dataclasses import dataclass

from django.utils.translation import gettext


@dataclass(frozen=True)
class Row:
    """`fate` is a class of the page's, and is blank for a line of layout."""

    text: str
    fate: str = ""
    notes: tuple[str, ...] = ()
    number: int = 0

    @property
    def label(self) -> str:
        labels = {
            "read": gettext("Read"),
            "doubtful": gettext("In doubt"),
            "passed-over": gettext("Passed over"),
            "left-out": gettext("Left out"),
            "partly-read": gettext("Read in part"),
            "kept": gettext("Kept"),
            "repriced": gettext("Repriced"),
            "lost": gettext("Lost"),
            "partly-lost": gettext("Partly lost"),
            "added": gettext("New"),
        }
        return labels.get(self.fate, "")
