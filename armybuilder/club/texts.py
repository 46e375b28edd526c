"""What a club writes goes in, in each of its languages; the reader's comes out, as HTML that can do no harm."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

from django.conf import settings
from django.http import HttpRequest
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import get_language
from django.utils.translation.trans_real import parse_accept_lang_header
from markdown_it import MarkdownIt

_SAFE_LINK = re.compile(r"https?://|mailto:|tel:|[/#]", re.IGNORECASE)


@dataclass(frozen=True)
class Text:
    language: str
    words: str

    @property
    def html(self) -> SafeString:
        return _formatted(self.words)


def in_readers_language(versions: Sequence[Sequence[str]], request: HttpRequest | None) -> Text | None:
    """Of pairs of a language and a text, the reader's, or else the first."""
    texts = [Text(language, words) for language, words in versions]
    theirs = (text for wanted in _languages_of(request) for text in texts if _root(text.language) == _root(wanted))
    return next(theirs, texts[0] if texts else None)


def _languages_of(request: HttpRequest | None) -> Iterator[str]:
    """A club may write in a language that the site does not speak, so the browser's wishes count beside the page's."""
    accepted = parse_accept_lang_header(request.headers.get("Accept-Language", "")) if request else ()
    if request and settings.LANGUAGE_COOKIE_NAME in request.COOKIES:
        yield get_language()
    yield from (language for language, _ in accepted)
    if not accepted:
        yield get_language()


def _root(language: str) -> str:
    return language.partition("-")[0]


class _Markdown(MarkdownIt):
    def normalizeLink(self, url: str) -> str:
        """People leave out the `mailto:` and the `https://`."""
        assert self.linkify
        found = None if _SAFE_LINK.match(url) else self.linkify.match(url)
        if found and found[0].raw == url:
            url = found[0].url
        return super().normalizeLink(url)

    def validateLink(self, url: str) -> bool:
        return bool(_SAFE_LINK.match(url))


@lru_cache(64)
def _formatted(source: str) -> SafeString:
    """Markdown with no HTML and no pictures. A line ends where it was ended, as an address needs."""
    markdown = _Markdown("commonmark", {"html": False, "breaks": True, "linkify": True})
    markdown.enable(["table", "linkify"]).disable("image")
    tokens = markdown.parse(source)
    for token in tokens:
        token.attrs.pop("style", None)  # a column's alignment, which the content policy would refuse
        if token.tag == "h1":  # the page has its own
            token.tag = "h2"
    html: str = markdown.renderer.render(tokens, markdown.options, {})
    return mark_safe(html)
