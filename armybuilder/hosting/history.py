"""Pages that answer a post, and that the browser's Back button must still show."""

from django.http import HttpRequest, HttpResponse
from django.utils.cache import patch_cache_control

from armybuilder.hosting.middleware import View


def kept_for_back(response: HttpResponse) -> HttpResponse:
    vars(response)["is_kept_for_back"] = True
    patch_cache_control(response, private=True, no_cache=True)
    return response


def keep_pages_for_back(get_response: View) -> View:
    """Chromium goes back to such a page only from its cache, which `Vary: Cookie` spoils once any cookie changes.

    No other cache keeps the answer to a post. This stands outside the middleware that adds the header.
    """

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if request.method == "POST" and getattr(response, "is_kept_for_back", False):
            del response["Vary"]
        return response

    return middleware
