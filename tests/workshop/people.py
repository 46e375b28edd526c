"""Players and their own games, for tests."""

from django.test import Client

from armybuilder.accounts.models import User


def player(name):
    """A signed-in client, with its account as `user`."""
    client = Client()
    client.user = User.objects.create(username=name)
    client.force_login(client.user, "django.contrib.auth.backends.ModelBackend")
    return client
