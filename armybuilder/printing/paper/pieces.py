"""A Job cut into pieces that are laid out apart. Each holds only what its look depends on, so that jobs share them."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace

from django.utils import translation

from armybuilder.printing.paper.cards.faces import Format, sized_for, suitable_format
from armybuilder.printing.paper.job import Card, Deck, Job, Options
from armybuilder.printing.paper.sheets.plans import DrawnSheet, Footer, Sheet, Unscaled
from catalog.rules.game_parts import Faction
from catalog.rules.translating import get_language


@dataclass(frozen=True)
class CardPiece:
    card: Card
    format: Format
    ink_saver: bool
    language: str = field(default_factory=get_language)
    effort = 1


@dataclass(frozen=True)
class Trimmings:
    """What a deck needs beside its cards: the caption, the figures to stamp, the ruler and the backs."""

    job: Job
    format: Format
    backs: tuple[Faction, ...]
    effort = 2


@dataclass(frozen=True)
class SheetPiece:
    job: Job
    sheet: Sheet | Footer

    @property
    def effort(self) -> int:
        """About how many cards take as long."""
        return 1 if isinstance(self.sheet, Footer | DrawnSheet) else 4


Piece = CardPiece | Trimmings | SheetPiece


@dataclass(frozen=True)
class Work:
    """Asks a worker to lay out the `missing` pieces, and then to put any `job` together. Keys are places in the job."""

    missing: Mapping[int, Piece]
    kept: Mapping[int, bytes] = field(default_factory=dict)
    job: Job | None = None
    as_pictures: bool = False  # a zip of its cards, in place of a PDF
    language: str = field(default_factory=get_language)


def backs_of(job: Job, deck: Deck) -> tuple[Faction, ...]:
    return tuple(dict.fromkeys(card.unit.faction for card in deck.cards)) if job.options.backs else ()


def deck_pieces(job: Job, deck: Deck) -> Iterator[Piece]:
    options = replace(job.options, size=deck.size or job.options.size)
    fmt, ink_saver = suitable_format(deck.cards, options, job.caption), options.ink_saver
    bare = Job("", job.game_title, job.edition, Faction(), Options(ink_saver=ink_saver, theme=job.options.theme), ())
    yield Trimmings(bare, fmt, backs_of(job, deck))
    sharers = {index: numbers for (index, _), numbers in zip(deck.copies, deck.numbers, strict=False)}
    for index, card in enumerate(deck.cards):
        yield CardPiece(sized_for(card, fmt, sharers.get(index, ())), fmt, ink_saver)


def pieces_of(job: Job) -> list[Piece]:
    """Those of each part in turn, and last the footer if any part is a sheet. Each holds the job's language."""
    with translation.override(job.language):
        return _pieces_of(job)


def _pieces_of(job: Job) -> list[Piece]:
    options = Options(job.options.paper, ink_saver=job.options.ink_saver, theme=job.options.theme)
    on_cards = {card.unit.picture for part in job.parts if isinstance(part, Deck) for card in part.cards}
    emblems = tuple(picture for picture in job.pictures if picture[0] not in on_cards)
    bare = replace(job, title="", options=options, parts=(), pictures=emblems)
    pieces: list[Piece] = []
    for part in job.parts:
        pieces += deck_pieces(job, part) if isinstance(part, Deck) else [SheetPiece(bare, part)]
    if any(isinstance(piece, SheetPiece) for piece in pieces):
        footer = Footer(has_ruler=not all(isinstance(part, Unscaled) for part in job.parts))
        pieces.append(SheetPiece(Job("", job.game_title, job.edition, Faction(), Options(options.paper), ()), footer))
    return pieces


def shared_out(missing: Mapping[int, Piece], hands: int) -> list[dict[int, Piece]]:
    """Shares of about equal effort, the largest first, and none empty."""
    shares: list[dict[int, Piece]] = [{} for _ in range(hands)]
    efforts = [0] * hands
    for place in sorted(missing, key=lambda place: -missing[place].effort):
        least_busy = efforts.index(min(efforts))
        shares[least_busy][place] = missing[place]
        efforts[least_busy] += missing[place].effort
    return [share for share in shares if share]
