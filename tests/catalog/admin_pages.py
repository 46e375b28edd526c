"""Using the admin's pages, as a browser with no script does."""

from catalog import models as m
from tests.helpers import SC, form_values

IMPORT = "/admin/catalog/game/import/"


def page_of(model, key, game=SC):
    row = model.objects.get(slug=key) if model is m.Game else model.objects.get(game__slug=game, key=key)
    return f"/admin/catalog/{model._meta.model_name}/{row.pk}/change/"


def tool(name, game=SC):
    return f"/admin/catalog/game/{m.Game.objects.get(slug=game).pk}/{name}"


def save(client, url, page=None, **changes):
    return client.post(url, {**form_values(page or client.get(url), "_game"), **changes})


def confirm(client, url, page=None, **more):
    return client.post(url, {**form_values(page or client.get(url), "agreed"), **more})


def revisions(game=SC):
    return m.Revision.objects.filter(game__slug=game).count()
