"""A player's events."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render


def mine(request: HttpRequest) -> HttpResponse:
    return render(request, "notice.html", {"title": "Events"})
