"""One unit's real printed card as a picture, for its author."""

from collections.abc import Mapping
from io import BytesIO

from PIL import Image

from armybuilder.printing import output
from armybuilder.printing.paper.job import Card, Deck, Job, Options
from armybuilder.printing.plan_units import as_printed
from catalog.registry import Ruleset, rules_for
from catalog.rules.choices import Choices

_WIDTH = 640
_MOST_SHOWN = 3


def card_preview(ruleset: Ruleset, key: str, pictures: Mapping[str, bytes]) -> tuple[bytes, int]:
    """A PNG of the poker card with its first continuations below it, and how many cards it takes."""
    unit = rules_for(ruleset).look(Choices()).offers([key])[0].unit
    deck = Deck((as_printed(Card(unit, ruleset.currency)),), ((0, ""),))
    options, edition = Options(size="poker", print_shop=True, theme=ruleset.theme), f"revision {ruleset.revision}"
    pdf = output.pdf_of(Job(unit.name, ruleset.title, edition, unit.faction, options, (deck,), tuple(pictures.items())))
    count, out = output.page_count(pdf), BytesIO()
    cards = [Image.open(BytesIO(output.picture_of(pdf, page, _WIDTH))) for page in range(min(count, _MOST_SHOWN))]
    column = Image.new("RGBA", (cards[0].width, (cards[0].height + 12) * len(cards) - 12))
    for place, card in enumerate(cards):
        column.paste(card, (0, place * (card.height + 12)))
    column.save(out, "PNG", compress_level=3)
    return out.getvalue(), count
