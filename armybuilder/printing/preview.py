"""One unit's or reference card's real print as a picture, for its author."""

from collections.abc import Mapping
from dataclasses import replace
from io import BytesIO

from django.http import HttpResponse
from PIL import Image

from armybuilder.printing import output
from armybuilder.printing.paper.job import Card, Deck, Job, Options
from armybuilder.printing.plan import plan
from armybuilder.printing.plan_units import as_printed
from armybuilder.printing.print_options import REFERENCE_CARDS
from armybuilder.printing.subjects import Subject, revision_in_words
from catalog.pack_cards import as_in_its_game
from catalog.presentations.samples import lone_force
from catalog.registry import Ruleset, rules_for
from catalog.rules.choices import Choices
from catalog.rules.force import Force, ForceUnit
from catalog.rules.presentation import NOTHING_SAID
from catalog.rules.reference_cards import ReferenceCard

_WIDTH = 640
_MOST_SHOWN = 3


def card_preview(ruleset: Ruleset, key: str, pictures: Mapping[str, bytes]) -> tuple[bytes, int]:
    """A PNG of the poker card with its first continuations below it, and how many cards it takes."""
    unit = rules_for(ruleset).look(Choices()).offers([key])[0].unit
    return _picture_of(replace(_job(ruleset, unit), pictures=tuple(pictures.items())))


def reference_card_preview(ruleset: Ruleset, card: ReferenceCard) -> tuple[bytes, int]:
    """As `card_preview`. A pack's card has its game's theme."""
    force = Force("", ruleset.slug, ruleset.title, str(ruleset.revision), (), theme=ruleset.theme)
    subject = Subject((as_in_its_game(rules_for(ruleset), force),), is_deck=True, reference_cards=(card,))
    return _picture_of(plan(REFERENCE_CARDS, subject, Options(print_shop=True)))


def as_picture(picture: bytes, cards: int) -> HttpResponse:
    return HttpResponse(picture, content_type="image/png", headers={"X-Cards": str(cards)})


def _picture_of(job: Job) -> tuple[bytes, int]:
    pdf = output.pdf_of(job)
    count, out = output.page_count(pdf), BytesIO()
    cards = [Image.open(BytesIO(output.picture_of(pdf, page, _WIDTH))) for page in range(min(count, _MOST_SHOWN))]
    column = Image.new("RGBA", (cards[0].width, (cards[0].height + 12) * len(cards) - 12))
    for place, card in enumerate(cards):
        column.paste(card, (0, place * (card.height + 12)))
    column.save(out, "PNG", compress_level=3)
    return out.getvalue(), count


def _job(ruleset: Ruleset, unit: ForceUnit) -> Job:
    """A pack's unit is drawn as its game draws its own."""
    rules = rules_for(ruleset)
    force = as_in_its_game(rules, lone_force(rules, unit, NOTHING_SAID))
    (unit,), options = force.units, Options(size="poker", print_shop=True, theme=force.theme)
    if force.has_datasheets:
        return plan("cards", Subject((force,), is_deck=True), replace(options, only=(unit.name,)))
    deck = Deck((as_printed(Card(unit, force.currency)),), ((0, ""),))
    return Job(unit.name, ruleset.title, revision_in_words(str(ruleset.revision)), unit.faction, options, (deck,))
