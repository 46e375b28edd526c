"""Where cards go on paper, in millimetres from the top left."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from armybuilder.printing.paper.cards.faces import SHEET_MARGIN_MM, Format
from armybuilder.printing.paper.job import PAPERS_MM, Options

BLEED_MM = 3.0
_UNPRINTABLE_MM = 6.0
_DATASHEET_GAP_MM = 4.0


@dataclass(frozen=True)
class Box:
    x: float
    y: float
    width: float
    height: float

    @property
    def right(self) -> float:
        return self.x + self.width

    @property
    def bottom(self) -> float:
        return self.y + self.height

    @property
    def centre(self) -> tuple[float, float]:
        return self.x + self.width / 2, self.y + self.height / 2

    def square(self, side: float) -> "Box":
        """In its middle."""
        x, y = self.centre
        return Box(x - side / 2, y - side / 2, side, side)

    def grown(self, by: float) -> "Box":
        return Box(self.x - by, self.y - by, self.width + 2 * by, self.height + 2 * by)


@dataclass(frozen=True)
class PaperPage:
    """`slots` pairs each card's place in the print order with its box."""

    width: float
    height: float
    slots: tuple[tuple[int, Box], ...]

    def reverse(self) -> "PaperPage":
        """The other side of the sheet, turned on its long edge."""
        slots = tuple((n, Box(self.width - b.x - b.width, b.y, b.width, b.height)) for n, b in self.slots)
        return PaperPage(self.width, self.height, slots)


def arrange(
    heights: Sequence[float], fmt: Format, options: Options, continuing: Collection[int] = ()
) -> list[PaperPage]:
    """`continuing` has the places of the cards that carry on from the one before."""
    if options.print_shop:
        boxes = (Box(BLEED_MM, BLEED_MM, fmt.width, height) for height in heights)
        return [PaperPage(b.width + 2 * BLEED_MM, b.height + 2 * BLEED_MM, ((n, b),)) for n, b in enumerate(boxes)]
    width, height = PAPERS_MM[options.paper]
    pages = _stacked(heights, fmt, continuing) if fmt.size == "sheet" else _gridded(len(heights), fmt, width, height)
    return [PaperPage(width, height, tuple(slots)) for slots in pages]


def _gridded(count: int, fmt: Format, width: float, height: float) -> list[list[tuple[int, Box]]]:
    across, down = int((width - 2 * _UNPRINTABLE_MM) // fmt.width), int((height - 2 * _UNPRINTABLE_MM) // fmt.height)
    left, top = (width - across * fmt.width) / 2, (height - down * fmt.height) / 2
    grid = [
        Box(left + column * fmt.width, top + row * fmt.height, fmt.width, fmt.height)
        for row in range(down)
        for column in range(across)
    ]
    return [list(zip(range(first, count), grid, strict=False)) for first in range(0, count, len(grid))]


def _stacked(heights: Sequence[float], fmt: Format, continuing: Collection[int]) -> list[list[tuple[int, Box]]]:
    """Each datasheet goes on the first page with room for it, and a continuation never before its start."""
    pages: list[list[int]] = []

    def fit_together(numbers: Sequence[int]) -> bool:
        return sum(heights[number] + _DATASHEET_GAP_MM for number in numbers) <= fmt.height + _DATASHEET_GAP_MM + 0.1

    page = 0
    for number in range(len(heights)):
        allowed = range(page if number in continuing else 0, len(pages))
        page = next((n for n in allowed if fit_together([*pages[n], number])), len(pages))
        if page == len(pages):
            pages.append([])
        pages[page].append(number)
    # The end of a long glossary leaves room that may save the page before its start. The first page stays first.
    if len(heights) - 1 in continuing:
        whole = (
            each for each in reversed(pages[1:-1]) if not any(n in continuing or n + 1 in continuing for n in each)
        )
        if (last := next(whole, None)) and fit_together([*pages[-1], *last]):
            pages[-1] += last
            pages.remove(last)
    return [_placed(numbers, heights, fmt) for numbers in pages]


def _placed(numbers: Sequence[int], heights: Sequence[float], fmt: Format) -> list[tuple[int, Box]]:
    slots, top = [], SHEET_MARGIN_MM
    for number in numbers:
        slots.append((number, Box(SHEET_MARGIN_MM, top, fmt.width, heights[number])))
        top += heights[number] + _DATASHEET_GAP_MM
    return slots
