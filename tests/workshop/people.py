"""Players and their own games, for tests."""

from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from armybuilder.accounts.models import User
from armybuilder.workshop import operations
from catalog.content.importer import import_content
from tests.helpers import form_values, tap
from tests.sixth_game import add, sixth_game

EDIT = "/workshop/edit/catalog/"


def player(name):
    """A signed-in client, with its account as `user`."""
    client = Client()
    client.user = User.objects.create(username=name)
    client.force_login(client.user, "django.contrib.auth.backends.ModelBackend")
    return client


def full_content(title):
    """The sixth game, with a row in every table that has a page."""
    content = sixth_game()
    content["game"][0].update(title=title, scenario_dice="D2")
    content["scenario"][0].update(roll_from=1, roll_to=2)
    add(content, "side", "Raiders", scenario="night-march")
    add(content, "token", "Smoke", size="25")
    add(content, "referencecard", "Ambush", text="Spring out.")
    return content


def fill_with(game, content):
    content["game"][0].update(slug=game.slug, extends=game.extends)
    import_content(content, author=game.owner.username)
    game.refresh_from_db()
    return game


def own_game(client, title="Quagmire", is_open=False, extends=""):
    game = fill_with(operations.create_game(owner=client.user, title=title, extends=extends), full_content(title))
    if is_open:
        operations.set_open(game, is_open=True)
        game.refresh_from_db()
    return game


def row(game, model, key):
    return model.objects.get(game=game, key=key)


def page_of(thing, page="change"):
    return f"{EDIT}{thing._meta.model_name}/{thing.pk}/{page}/"


def upload(client, path, data):
    """Goes through both steps, if the first is accepted."""
    shown = client.post(path, {"file": SimpleUploadedFile("file", data)})
    return client.post(path, form_values(shown, "agreed")) if 'name="agreed"' in shown.text else shown


def act(client, game, do):
    response = client.post(f"/workshop/games/{game.slug}/", {"do": do})
    game.refresh_from_db()
    return response


def roster_of(client, game, *taps):
    path = client.post(f"/games/{game.slug}/start/", {"start": "watch"}).url
    for each in taps:
        tap(client, path, each)
    return path
