"""A deck printed one card to a page goes in; a zip comes out, with a PNG of each card cut to its edge."""

import re
import zipfile
from collections.abc import Iterator, Sequence
from contextlib import closing
from io import BytesIO
from itertools import groupby

import pikepdf
import pypdfium2

from armybuilder.printing.paper.cards.positions import BLEED_MM
from armybuilder.printing.paper.fonts import MM_PER_PT
from armybuilder.printing.paper.job import Card, Deck

_DOTS_PER_INCH = 300
_MOST_PIXELS_ACROSS = 1600  # which only a datasheet would pass
_LONGEST_NAME = 50


def archive_of(deck: Deck, pages: pikepdf.Pdf, *, has_backs: bool) -> bytes:
    """With backs, each faction's comes once."""
    sides = 2 if has_backs else 1
    cards = [int(page.Card) for page in pages.pages[::sides]]
    files = {name: front * sides for front, name in enumerate(_names(deck, cards))}
    for front, card in enumerate(cards if has_backs else ()):
        files.setdefault(f"back-{_stem(deck.cards[card].unit.faction.name)}.png", front * sides + 1)
    pdf, out = BytesIO(), BytesIO()
    pages.save(pdf)
    with closing(pypdfium2.PdfDocument(pdf.getvalue())) as document, zipfile.ZipFile(out, "w") as archive:
        for name, page in files.items():
            archive.writestr(zipfile.ZipInfo(name), _picture(document, page))
    return out.getvalue()


def _names(deck: Deck, cards: Sequence[int]) -> Iterator[str]:
    """Numbered, so that they sort as the deck does, and namesakes differ."""
    digits = max(2, len(str(len(deck.cards))))
    for number, (card, pages) in enumerate(groupby(cards), 1):
        count = len(list(pages))
        for part in range(1, count + 1):
            ending = f"-{part}-of-{count}" if count > 1 else ""
            yield f"{number:0{digits}}-{_title(deck.cards[card])}{ending}.png"


def _title(card: Card) -> str:
    return _stem(f"{card.unit.name} {card.unit.nickname}")


def _stem(text: str) -> str:
    return "-".join(re.findall(r"[^\W_]+", text))[:_LONGEST_NAME].strip("-") or "card"


def _picture(document: pypdfium2.PdfDocument, number: int) -> bytes:
    bleed, out = BLEED_MM / MM_PER_PT, BytesIO()
    with closing(document[number]) as page:
        scale = min(_DOTS_PER_INCH / 72, _MOST_PIXELS_ACROSS / (page.get_width() - 2 * bleed))
        page.render(scale=scale, crop=(bleed,) * 4).to_pil().save(out, "PNG", dpi=(scale * 72,) * 2)
    return out.getvalue()
