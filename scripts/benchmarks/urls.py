import secrets

from django.http import HttpRequest, HttpResponse
from django.template import Context, Template
from django.urls import path
from django.utils import timezone

from armybuilder import urls
from armybuilder.hosting.models import RateCount

_PAGE = Template("<ul>{% for row in rows %}<li>{{ row.key }} <b>{{ row.count }}</b></li>{% endfor %}</ul>")


def bare(request: HttpRequest) -> HttpResponse:
    """Inserts a row and renders twenty."""
    RateCount.objects.create(key=secrets.token_hex(8), expires_at=timezone.now())
    return HttpResponse(_PAGE.render(Context({"rows": RateCount.objects.all()[:20]})))


urlpatterns = [*urls.urlpatterns, path("bare/", bare)]
