"""How large a request's body may be on each route, and bodies that arrive in chunks with no stated length."""

from collections.abc import Callable, Iterable, Iterator
from tempfile import SpooledTemporaryFile
from typing import Any, TypeVar

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.urls import Resolver404, URLPattern, URLResolver, get_resolver, resolve
from django.utils.translation import gettext

from armybuilder.hosting.errors import explain
from catalog.rules.errors import MAX_UPLOAD_BYTES

_ViewT = TypeVar("_ViewT", bound=Callable[..., Any])
_ROOM_FOR_THE_FORM = 2**20
_PIECE_BYTES = 2**16


def takes_files_up_to(size: int) -> Callable[[_ViewT], _ViewT]:
    """Lets a view take larger files than the rest. `catalog` cannot import this, and sets `max_upload_bytes` itself."""

    def mark(view: _ViewT) -> _ViewT:
        view.max_upload_bytes = size  # type: ignore[attr-defined]
        return view

    return mark


def _file_limit(view: object) -> int:
    return getattr(view, "max_upload_bytes", MAX_UPLOAD_BYTES)


def _body_limit(view: object) -> int:
    own = _file_limit(view) + _ROOM_FOR_THE_FORM if hasattr(view, "max_upload_bytes") else 0
    return max(own, settings.DATA_UPLOAD_MAX_MEMORY_SIZE or 0)


def _views(patterns: Iterable[URLPattern | URLResolver]) -> Iterator[object]:
    for pattern in patterns:
        if isinstance(pattern, URLResolver):
            yield from _views(pattern.url_patterns)
        else:
            yield pattern.callback


def largest_body() -> int:
    return max(map(_body_limit, _views(get_resolver().url_patterns)))


def _view_at(path: str) -> object:
    try:
        return resolve(path).func
    except Resolver404:
        return None


def size_advice(path: str) -> str:
    return gettext("A file can be at most %(size)s MB.") % {"size": _file_limit(_view_at(path)) >> 20}


def refuse_unusable_body(request: HttpRequest) -> HttpResponse | None:
    is_chunked = "chunked" in request.META.get("HTTP_TRANSFER_ENCODING", "").lower()
    if is_chunked and request.META.get("wsgi.input_terminated"):
        try:
            _gather_chunks(request, _body_limit(_view_at(request.path_info)))
        except OSError:
            advice = gettext("The upload broke off. Send it again.")
            return explain(request, 400, gettext("That did not arrive whole"), advice)
    length = str(request.META.get("CONTENT_LENGTH", ""))
    if length.isdecimal() and (len(length) > 12 or int(length) > _body_limit(_view_at(request.path_info))):
        return explain(request, 413, gettext("That is too large"), size_advice(request.path_info))
    return None


def _gather_chunks(request: HttpRequest, limit: int) -> None:
    """gunicorn passes them on with no length, which Django takes for an empty body. Stops just past the limit."""
    body = SpooledTemporaryFile(settings.FILE_UPLOAD_MAX_MEMORY_SIZE)  # noqa: SIM115 (it lives as long as the request)
    while body.tell() <= limit and (piece := request.META["wsgi.input"].read(_PIECE_BYTES)):
        body.write(piece)
    request.META["CONTENT_LENGTH"] = str(body.tell())
    body.seek(0)
    request._stream = body  # type: ignore[assignment]
