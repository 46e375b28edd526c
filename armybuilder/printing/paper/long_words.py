"""Line breaks in words far too long to be words, which WeasyPrint would measure anew, whole, for every line."""

import re

_LETTERS = 500
_MARKUP = re.compile(r"(<style>.*?</style>|<[^>]*>)", re.DOTALL)
# An entity is one letter. From Thai on come the scripts that put no spaces between words, and break without help.
_LETTER = r"(?:&#?\w+;|[^\s&\u0e00-\U0010ffff])"
_RUN = re.compile(rf"{_LETTER}{{1,{_LETTERS}}}(?=({_LETTER})?)")
_LONG_TEXT = re.compile(rf"(?<![^\s<>])[^\s<>]{{{_LETTERS}}}")


def broken_up(html: str) -> str:
    """A soft break would not do: WeasyPrint is slower still with those."""
    if not _LONG_TEXT.search(html):
        return html
    parts = _MARKUP.split(html)
    parts[::2] = (_RUN.sub(lambda run: run[0] + ("<br>" if run[1] else ""), text) for text in parts[::2])
    return "".join(parts)
