"""Reading a play page."""

import json

from lxml import html

from tests.helpers import stored


def data_at(client, path):
    return json.loads(html.fromstring(client.get(f"{path}play/").text).get_element_by_id("play-data").text)


def shared(client, path):
    client.post(f"{path}share/", {"shared": "yes"})
    return stored(path).share_token
