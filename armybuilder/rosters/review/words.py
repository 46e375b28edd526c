"""Finding the words that a reader doubted in the line that they came from."""

import re

_LONGEST = 200
_BETWEEN = r"[\W_]*"
_WORD_BEFORE = re.compile(r"[^\W\d]\s*\Z")
_COUNT_BEFORE = re.compile(r"\d ?[x×]\s*\Z", re.IGNORECASE)
_WORD_AFTER = re.compile(r"\s*[^\W\d]")


def place_of(words: str, line: str) -> tuple[int, int] | None:
    """Where they start and end, whatever their case, spacing and punctuation."""
    words = words.strip()
    if not 0 < len(words) <= _LONGEST:
        return None
    places = [found.span() for found in re.finditer(_pattern_for(words), line, re.IGNORECASE)]
    return max(places, key=lambda place: _apartness(line, *place), default=None)


def _pattern_for(words: str) -> str:
    """Punctuation at either end belongs to the words, as the last bracket of `Guard (on foot)` does."""
    places = [place for place, char in enumerate(words) if char.isalnum()]
    if not places:
        return re.escape(words)
    letters = _BETWEEN.join(re.escape(words[place]) for place in places)
    opening, closing = words[: places[0]], words[places[-1] + 1 :]
    return f"(?:{re.escape(opening)})?{letters}(?:{re.escape(closing)})?"


def _apartness(line: str, start: int, end: int) -> tuple[bool, int]:
    """In `Bolt pistol, Bolt`, the Bolt that was not understood is the one that stands alone."""
    before, after = _COUNT_BEFORE.sub("", line[max(0, start - 9) : start]), line[end : end + 9]
    is_whole = not before[-1:].isalpha() and not after[:1].isalpha()
    return is_whole, (not _WORD_BEFORE.search(before)) + (not _WORD_AFTER.match(after))
