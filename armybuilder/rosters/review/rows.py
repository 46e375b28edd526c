"""A row of the review page: something in the player's list, beside what became of it."""

from dataclasses import dataclass

from django.utils.translation import pgettext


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
            "read": pgettext("what became of a line", "Read"),
            "doubtful": pgettext("what became of a line", "In doubt"),
            "passed-over": pgettext("what became of a line", "Passed over"),
            "left-out": pgettext("what became of a line", "Left out"),
            "partly-read": pgettext("what became of a line", "Read in part"),
            "kept": pgettext("what became of a line", "Kept"),
            "repriced": pgettext("what became of a line", "Repriced"),
            "lost": pgettext("what became of a line", "Lost"),
            "partly-lost": pgettext("what became of a line", "Partly lost"),
            "added": pgettext("what became of a line", "New"),
        }
        return labels.get(self.fate, "")
