"""Lets a club's own pages call the API from a browser. It uses no cookie, so any origin may."""

from django.http import HttpRequest, HttpResponse

from armybuilder.hosting.errors import explain
from armybuilder.hosting.middleware import View


def allow_any_origin(get_response: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponse:
        if not request.path.startswith("/api/v1/"):
            return get_response(request)
        response = HttpResponse(status=204) if request.method == "OPTIONS" else get_response(request)
        if response.status_code == 405:
            allowed = response["Allow"]
            response = explain(request, 405, f"This route takes {allowed}.")
            response["Allow"] = allowed
        response["Access-Control-Allow-Origin"] = "*"
        response["Access-Control-Allow-Headers"] = "Content-Type"
        return response

    return middleware
