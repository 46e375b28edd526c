"""A pack for the space game, and what a player does with one."""

from lxml import html

from catalog import models as m
from catalog.house.keys import pack_key
from catalog.revisions import publish_unless_held
from tests.helpers import SC, imported, tap
from tests.house.packs import make_pack


def space_pack(**fields):
    return make_pack(m.Game.objects.get(slug=SC), "Beasts", {"Life": "4"}, {"Range": "2"}, **fields)


def turn_on(client, path, link, **more):
    return client.post(f"{path}packs/", {"link": link, **more}, follow=True)


def with_troll(client, pack, **more):
    """The path of a roster that has a Marine and the pack's Bog Troll, on line 2."""
    path = imported(client, SC, "Marine")
    turn_on(client, path, pack.slug, **more)
    assert tap(client, path, f"add {pack_key(pack.slug, 'bog-troll')}").status_code == 200
    return path


def change_troll(pack, **values):
    m.Unit.objects.filter(game=pack, key="bog-troll").update(**values)
    publish_unless_held(pack)


def change_pack(pack, **values):
    m.Game.objects.filter(pk=pack.pk).update(**values)
    pack.refresh_from_db()


def offered(client, path, query=""):
    page = html.fromstring(client.get(f"{path}?{query}").text)
    return [row.get("data-key").rpartition(":")[2] for row in page.xpath("//li[@data-key]")]
