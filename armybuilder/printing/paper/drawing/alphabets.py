"""Fonts to write with directly: WeasyPrint embeds them for a page that shows each letter once in each face."""

import string
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from io import BytesIO
from itertools import product
from typing import Any

import pikepdf

from armybuilder.printing.paper import renderer
from armybuilder.printing.paper.drawing.marks import BOLD, REGULAR

_USUAL = frozenset(string.ascii_letters + string.digits + string.punctuation + " \xa0×·–—‘’“”…•°†é")
# Our font has these too, and none of them changes shape by its neighbours.
_FURTHER = frozenset(map(chr, [*range(0xA1, 0x17F), *range(0x400, 0x460)])) - set("\xad\u0149©®")
_WRITABLE = _USUAL | _FURTHER


@dataclass(frozen=True)
class Alphabet:
    """For each face and letter, the name of a font on the one page of `pdf`, and the letter's code in it."""

    pdf: bytes
    glyphs: dict[tuple[str, str], tuple[str, str]]


def is_writable(text: str) -> bool:
    return _WRITABLE.issuperset(text)


def alphabet_for(texts: Iterable[str], theme: str) -> Alphabet:
    """Nearly every sheet has only the usual letters, and so takes one that this process has made already."""
    further = (set("".join(texts)) - _USUAL) & _FURTHER
    return _alphabet("".join(sorted(_USUAL | further)), theme)


@lru_cache(maxsize=16)
def _alphabet(letters: str, theme: str) -> Alphabet:
    html = renderer.html_of("alphabet", {"letters": letters})
    pdf = bytes(renderer.lay_out_html(html, "drawn", theme=theme).write_pdf())
    found: list[tuple[str, str]] = []
    with pikepdf.open(BytesIO(pdf)) as opened:
        for instruction in pikepdf.parse_content_stream(opened.pages[0], "Tf TJ"):
            operand: Any = instruction.operands[0]
            if isinstance(operand, pikepdf.Name):
                font = str(operand)
                continue
            codes = b"".join(bytes(part) for part in operand if isinstance(part, pikepdf.String)).hex()
            found += ((font, codes[start : start + 4]) for start in range(0, len(codes), 4))
    return Alphabet(pdf, dict(zip(product((REGULAR, BOLD, theme), letters), found, strict=True)))
