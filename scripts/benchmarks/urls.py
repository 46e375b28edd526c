import gc
import secrets

from django.http import HttpRequest, HttpResponse
from django.template import Context, Template
from django.urls import path
from django.utils import timezone

from armybuilder import urls
from armybuilder.hosting.models import RateCount
from catalog.datasets.open_factions import manifest_of
from catalog.revisions import current_revision, find_game

_PAGE = Template("<ul>{% for row in rows %}<li>{{ row.key }} <b>{{ row.count }}</b></li>{% endfor %}</ul>")


def bare(request: HttpRequest) -> HttpResponse:
    """Inserts a row and renders twenty."""
    RateCount.objects.create(key=secrets.token_hex(8), expires_at=timezone.now())
    return HttpResponse(_PAGE.render(Context({"rows": RateCount.objects.all()[:20]})))


def collect(request: HttpRequest) -> HttpResponse:
    return HttpResponse(str(gc.collect()))


def factions_by_size(request: HttpRequest, slug: str) -> HttpResponse:
    factions = manifest_of(current_revision(find_game(slug))).factions
    return HttpResponse(" ".join(each.id for each in sorted(factions, key=lambda each: -each.units)))


urlpatterns = [
    *urls.urlpatterns,
    path("bare/", bare),
    path("collect/", collect),
    path("factions-by-size/<slug>/", factions_by_size),
]
