"""Measuring a PDF: where its cards are, and where each character falls, in millimetres from the top left."""

import unicodedata
from dataclasses import dataclass
from io import BytesIO
from itertools import pairwise

import pdfplumber

from armybuilder.printing.output import pdf_of
from armybuilder.printing.paper.job import Options
from armybuilder.printing.plan import plan
from armybuilder.printing.subjects import roster_subject

MM = 25.4 / 72


def printed(kind, army, **options):
    return pdf_of(plan(kind, roster_subject(army), Options(**options)))


def squeezed(text):
    return "".join(unicodedata.normalize("NFKC", text).split())


@dataclass
class Piece:
    page: int
    box: tuple
    chars: list

    @property
    def size(self):
        return round(self.box[2] - self.box[0], 1), round(self.box[3] - self.box[1], 1)

    @property
    def text(self):
        return squeezed("".join(char["text"] for char in self.chars))


def box_of(thing):
    return tuple(thing[side] * MM for side in ("x0", "top", "x1", "bottom"))


def ink_of(char):
    """From the height of a capital to the baseline: the part of a character's box that always holds ink."""
    left, top, right, bottom = box_of(char)
    return left, top + (bottom - top) * 0.08, right, bottom - (bottom - top) * 0.27


def inside(inner, outer, margin=0.0):
    (left, top, right, bottom), slack = outer, margin - 0.06
    return (
        left + slack <= inner[0]
        and top + slack <= inner[1]
        and inner[2] <= right - slack
        and inner[3] <= bottom - slack
    )


def pages_of(pdf):
    with pdfplumber.open(BytesIO(pdf)) as opened:
        return [Piece(n, (0, 0, page.width * MM, page.height * MM), page.chars) for n, page in enumerate(opened.pages)]


def text_of(pdf):
    return "".join(page.text for page in pages_of(pdf))


def cards_of(pdf):
    """Each card, found by its cutting line. Any character on no card must be the ruler's."""
    found = []
    with pdfplumber.open(BytesIO(pdf)) as opened:
        for number, page in enumerate(opened.pages):
            boxes = [box_of(r) for r in page.rects if r["stroke"] and not r["fill"] and r["linewidth"] < 0.4]
            pieces, stray = [Piece(number, box, []) for box in boxes], []
            for char in page.chars:
                home = next((piece for piece in pieces if inside(ink_of(char), piece.box)), None)
                (home.chars if home else stray).append(char)
            assert Piece(number, (), stray).text == "50mmatactualsize"
            assert all(inside(box, (0, 0, page.width * MM, page.height * MM), 6) for box in boxes)
            found += pieces
    return found


def assert_legible(piece, margin):
    """Every character is `margin` inside the piece, and on top of no other."""
    marks = sorted((ink_of(char), char["text"]) for char in piece.chars if char["text"].strip() and char["upright"])
    for box, text in marks:
        assert inside(box, piece.box, margin), f"“{text}” at {box} is outside {piece.box}: {piece.text[:60]}"
    for index, (a, text) in enumerate(marks):
        for later in range(index + 1, len(marks)):
            b, other = marks[later]
            if b[0] >= a[2]:
                break
            across, down = min(a[2], b[2]) - b[0], min(a[3], b[3]) - max(a[1], b[1])
            # Kerning tucks a letter a little under its neighbour.
            assert down < 0.15 or across < 0.6 * min(a[2] - a[0], b[2] - b[0]), f"“{text}” overlaps “{other}” at {a}"


def in_order(needle, haystack):
    """Whether the characters all come in order, with perhaps a header or footer between them."""
    remaining = iter(haystack)
    return all(char in remaining for char in squeezed(needle))


def steps(values):
    return {round(b - a, 1) for a, b in pairwise(sorted(set(values)))}
