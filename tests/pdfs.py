"""Measuring a PDF: where its cards are, and where each character falls, in millimetres from the top left."""

import unicodedata
from bisect import bisect
from collections import defaultdict
from contextlib import closing
from ctypes import c_float, c_int
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from math import hypot

import pypdfium2 as pdfium
from django.utils.translation import gettext
from pypdfium2 import raw

from armybuilder.printing.output import pdf_of
from armybuilder.printing.paper.job import Options
from armybuilder.printing.plan import plan
from armybuilder.printing.subjects import roster_subject

MM = 25.4 / 72
SHORTEST_FOOTER, LEAST_ON_A_PAGE = 15, 1500  # in characters
BAND_MM = 4
LINE_END_HYPHEN = "\x02"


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

    @cached_property
    def text(self):
        return squeezed("".join(char["text"] for char in self.chars))


def box_of(thing):
    return thing["x0"] * MM, thing["top"] * MM, thing["x1"] * MM, thing["bottom"] * MM


def ink_of(char):
    """From the height of a capital to the baseline: the part of a character's box that always holds ink."""
    left, top, right, bottom = box_of(char)
    if char["text"] in ("Q", "q"):  # its tail may sweep under the next letter, in a face of small capitals too
        right = min(right, left + (bottom - top) * 0.8)
    return left, top + (bottom - top) * 0.08, right, bottom - (bottom - top) * 0.27


def inside(inner, outer, margin=0.0):
    (left, top, right, bottom), slack = outer, margin - 0.06
    return (
        left + slack <= inner[0]
        and top + slack <= inner[1]
        and inner[2] <= right - slack
        and inner[3] <= bottom - slack
    )


def _pages(pdf):
    with closing(pdfium.PdfDocument(pdf)) as document:
        yield from document


def _letters(text_page):
    """The index and text of each character that is drawn. pdfium adds spaces and line ends of its own."""
    units = [chr(raw.FPDFText_GetUnicode(text_page.raw, index)) for index in range(text_page.count_chars())]
    for index, letter in enumerate(units):
        if "\ud800" <= letter < "\udc00":  # an emoji comes as two halves
            yield index, (letter + units[index + 1]).encode("utf-16", "surrogatepass").decode("utf-16")
        elif not letter.isspace() and not "\udc00" <= letter <= "\udfff":
            yield index, "-" if letter == LINE_END_HYPHEN else letter


def _chars(page):
    """Each with its box in points: as wide as its advance, and one em high from the foot of a descender."""
    text_page, height, chars = page.get_textpage(), page.get_height(), []
    box, matrix = raw.FS_RECTF(), raw.FS_MATRIX()
    for index, letter in _letters(text_page):
        raw.FPDFText_GetLooseCharBox(text_page.raw, index, box)
        raw.FPDFText_GetMatrix(text_page.raw, index, matrix)
        size = raw.FPDFText_GetFontSize(text_page.raw, index) * hypot(matrix.c, matrix.d)
        upright, bottom = matrix.a * matrix.d > 0 and matrix.b * matrix.c <= 0, height - box.bottom
        place = {"x0": box.left, "x1": box.right, "top": bottom - size, "bottom": bottom}
        is_same_place = chars and place.items() <= chars[-1].items()
        if is_same_place and (chars[-1]["text"].startswith("f") or not letter.isascii()):
            chars[-1]["text"] += letter  # one glyph for several characters
        else:
            chars.append({"text": letter, "size": size, "upright": upright, **place})
    return chars


def _whole(page):
    return 0, 0, page.get_width() * MM, page.get_height() * MM


def _cutting_lines(page):
    """The boxes of the rectangles that are drawn with a hairline, and not filled."""
    fill, stroke, width, x, y = c_int(), c_int(), c_float(), c_float(), c_float()
    for path in page.get_objects([raw.FPDF_PAGEOBJ_PATH], max_depth=1):
        raw.FPDFPath_GetDrawMode(path, fill, stroke)
        raw.FPDFPageObj_GetStrokeWidth(path, width)
        if fill.value or not stroke.value or width.value >= 0.4 or raw.FPDFPath_CountSegments(path) != 5:
            continue
        corners = []
        for index in (0, 2):
            raw.FPDFPathSegment_GetPoint(raw.FPDFPath_GetPathSegment(path, index), x, y)
            across, up = path.get_matrix().on_point(x.value, y.value)
            corners.append((across * MM, (page.get_height() - up) * MM))
        (left, right), (top, bottom) = map(sorted, zip(*corners, strict=True))
        yield left, top, right, bottom


def pages_of(pdf):
    return [Piece(number, _whole(page), _chars(page)) for number, page in enumerate(_pages(pdf))]


def text_of(pdf):
    return squeezed("".join(letter for page in _pages(pdf) for _, letter in _letters(page.get_textpage())))


def cards_of(pdf):
    """Each card, found by its cutting line. Any character on no card must be the ruler's."""
    found = []
    for number, page in enumerate(_pages(pdf)):
        pieces, stray = [Piece(number, box, []) for box in _cutting_lines(page)], []
        for char in _chars(page):
            ink = ink_of(char)
            home = next((piece for piece in pieces if inside(ink, piece.box)), None)
            (home.chars if home else stray).append(char)
        assert Piece(number, (), stray).text == squeezed(gettext("50 mm at actual size"))
        assert all(inside(piece.box, _whole(page), 6) for piece in pieces)
        found += pieces
    return found


def assert_legible(piece, margin):
    """Every character is `margin` inside the piece, and on top of no other."""
    marks = sorted((ink_of(char), char["text"]) for char in piece.chars if char["text"].strip() and char["upright"])
    for box, text in marks:
        assert inside(box, piece.box, margin), f"“{text}” at {box} is outside {piece.box}: {piece.text[:60]}"
    bands = defaultdict(list)  # two that overlap share a band of the page, so no others need comparing
    for box, text in marks:
        for band in range(int(box[1] // BAND_MM), int(box[3] // BAND_MM) + 1):
            bands[band].append((box, text))
    for band in bands.values():
        _assert_apart(band)


def _assert_apart(marks):
    for index, (a, text) in enumerate(marks):
        for later in range(index + 1, len(marks)):
            b, other = marks[later]
            if b[0] >= a[2]:
                break
            across, down = min(a[2], b[2]) - b[0], min(a[3], b[3]) - max(a[1], b[1])
            # Kerning tucks a letter a little under its neighbour.
            assert down < 0.15 or across < 0.6 * min(a[2] - a[0], b[2] - b[0]), f"“{text}” overlaps “{other}” at {a}"


def _words_on(piece):
    """Each run of letters, with whether the next character that is drawn starts a lower line."""
    word = ""
    for char, following in pairwise([*piece.chars, None]):
        word += char["text"] if char["text"].isalpha() else ""
        is_letter_next = bool(following) and following["text"].isalpha()
        drop = following["bottom"] - char["bottom"] if is_letter_next else 0
        runs_on = is_letter_next and abs(drop) < 1 and abs(following["x0"] - char["x1"]) < char["size"] / 8
        if word and not runs_on:
            yield word, drop > char["size"] / 2
            word = ""


def split_words(piece, vocabulary):
    """Those of these words that run from one line onto the next, where they cannot be two words."""
    found, parts = [], []
    for word, ends_line in _words_on(piece):
        parts.append(word)
        endings = (parts[start:] for start in range(len(parts) - 1))
        found += ("".join(each) for each in endings if "".join(each) in vocabulary and not vocabulary.issuperset(each))
        parts = parts[-2:] if ends_line else []
    return found


def _longest_start(text, within):
    """How many of the text's first characters come together somewhere in `within`."""
    return bisect(range(1, len(text) + 1), False, key=lambda length: text[:length] not in within)


def in_order(needle, haystack):
    """Whether the text is there unbroken, but for a footer and a header at most once in a page's worth of it."""
    rest = squeezed(needle)
    for _ in range(2 + len(rest) // LEAST_ON_A_PAGE):
        length = _longest_start(rest, haystack)
        if length == len(rest):
            return True
        end = haystack.index(rest[:length]) + length
        if not length:
            return False
        rest, haystack = rest[length:], haystack[end + SHORTEST_FOOTER :]
    return False


def runs_through(needle, pieces):
    """Whether the text is unbroken on one piece, or breaks only from each piece to the next."""
    for first in range(len(pieces)):
        rest = squeezed(needle)
        for piece in pieces[first:]:
            length = _longest_start(rest, piece.text)
            rest = rest[length:]
            if not rest:
                return True
            if not length:
                break
    return False


def steps(values):
    return {round(b - a, 1) for a, b in pairwise(sorted(set(values)))}
