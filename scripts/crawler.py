"""A crawler that reads no robots.txt, runs no script, and follows every link and picture within one site."""

from collections.abc import Callable, Iterator
from html.parser import HTMLParser
from urllib.parse import urldefrag, urljoin, urlsplit


class _Links(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.found: list[str] = []

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.found += [value for name, value in attrs if name in ("href", "src") and value]


def links_in(page: str, path: str) -> list[str]:
    parser = _Links()
    parser.feed(page)
    addresses = (urldefrag(urljoin(path, link)).url for link in parser.found)
    return [address for address in addresses if not urlsplit(address).netloc and not urlsplit(address).scheme]


def crawl(fetch: Callable[[str], str], follows: Callable[[str], bool]) -> Iterator[str]:
    """Each path as it is fetched, nearest the home page first. `fetch` gives a page's HTML, and else nothing."""
    waiting, seen = ["/"], {"/"}
    for path in waiting:
        for link in links_in(fetch(path), path):
            if link not in seen:
                seen.add(link)
                if follows(link):
                    waiting.append(link)
        yield path
