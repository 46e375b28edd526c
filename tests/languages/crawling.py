"""Follows a visitor's links, and opens each kind of page and PDF once."""

from collections import deque
from urllib.parse import parse_qsl, urljoin, urlsplit

from django.urls import is_valid_path
from lxml import html

_IN_ENGLISH = ("/admin/", "/workshop/edit/", "/api/", "/static/")
_PICKS_A_VIEW = ("tab", "kind", "show", "do")


def _kind_of(address):
    query = {(name, value if name in _PICKS_A_VIEW else "") for name, value in parse_qsl(address.query)}
    return getattr(is_valid_path(address.path), "route", None), frozenset(query)


def crawl(client, *starts):
    """Gives each address with its answer. The starts are all opened, though they be of one kind."""
    waiting, seen = deque(starts), {_kind_of(urlsplit(path)) for path in starts}
    while waiting:
        answer = client.get(path := waiting.popleft(), follow=True)
        assert answer.status_code < 500, path
        if answer["Content-Type"] == "application/pdf":
            yield path, answer
        elif answer["Content-Type"].startswith("text/html"):
            yield path, answer
            for link in html.fromstring(answer.text).xpath("//a/@href"):
                address = urlsplit(urljoin(answer.request["PATH_INFO"], link))
                if not (address.scheme or address.path.startswith(_IN_ENGLISH) or _kind_of(address) in seen):
                    seen.add(_kind_of(address))
                    waiting.append(address._replace(fragment="").geturl())
