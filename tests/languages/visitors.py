"""People in the midst of things, each with the pages that they would start from. Their games have few words."""

from django.test import Client

from catalog import models as m
from catalog.house.keys import pack_key
from tests.campaigns.club import Club as CampaignClub
from tests.community import loading, small_game
from tests.events.club import Club, signed_in
from tests.helpers import change_unit, imported, stored, tap
from tests.house.pack_rosters import turn_on
from tests.house.packs import make_pack
from tests.sixth_game import SIXTH


def _shared(client, path):
    client.post(f"{path}share/", {"shared": "yes"})
    assert stored(path).share_token
    return f"/shared/{stored(path).share_token}/"


def _with_every_printout(path):
    kinds = ("cards", "roster", "summary", "tokens")
    return [path, f"{path}?tab=list&open=1", *(f"{path}print/download.pdf?kind={kind}" for kind in kinds)]


def player_of_an_authored_game():
    """Over their limit, with a pack, under a revision that has been replaced."""
    client, pack = signed_in("wren"), make_pack(m.Game.objects.get(slug=SIXTH), "Beasts", {"Pace": "4"}, {"Reach": "2"})
    path = imported(client, SIXTH, "Scenario: Night March", "Limit: 30", "Squad", "2x Warden", "2x Mortar", "Mob")
    turn_on(client, path, pack.slug)
    tap(client, path, f"add {pack_key(pack.slug, 'bog-troll')}")
    other = imported(client, SIXTH, "Squad")
    change_unit("warden", SIXTH, cost=11)
    client.post("/rosters/folders/", {"name": "Fen"})
    printouts = [f"{path}print/download.pdf?kind={kind}" for kind in ("mission", "reference")]
    game = [f"/games/{SIXTH}/", f"/packs/{pack.slug}/", f"/games/{SIXTH}/compare/?unit=squad&unit=mob"]
    others = ["/rosters/", "/account/", "/workshop/", "/events/", "/campaigns/", "/offline/", "/nowhere/"]
    comparison = f"{path}compare/?with={other.split('/')[2]}"
    yield client, [*_with_every_printout(path), *printouts, *game, comparison, f"{other}fill/", *others]
    yield Client(), [_shared(client, path), "/account/sign-in/"]


def player_of_a_community_game():
    client, game = Client(), f"/games/{loading.load_game(small_game.FILES).slug}/"
    path = client.post(f"{game}start/", {"start": "wardens"}).url.partition("?")[0]
    for key in ("warden-captain", "warden-squad"):
        assert tap(client, path, f"add {key}").status_code == 200
    yield client, [*_with_every_printout(path), f"{path}?tab=list&open={stored(path).lines_made}", game]


def people_at_an_event():
    """In the first round, which has a dispute, a report that waits and a bye."""
    club = Club(SIXTH, limit="50")
    players = {name: club.enter(name, "Squad", "2x Warden") for name in ("Wren", "Rook", "Crow", "Jay", "Kite")}
    club.pair()
    battles = [battle for battle in club.event.competition.battles.with_sides() if len(battle.all_sides) == 2]
    disputed, waiting = ([str(side) for side in battle.all_sides] for battle in battles)
    for names in (disputed, disputed[::-1], waiting):
        club.report(*names)
    yield club.organiser, [club.path, "/events/", f"/events/new/{SIXTH}/"]
    yield players[waiting[1]], [club.path]
    yield Client(), [club.path]


def people_in_a_campaign():
    """After a battle, with a hire that is not paid for."""
    club = CampaignClub(title="Fen")
    crows, rooks = club.founded("Crows"), club.founded("Rooks")
    after = crows.beat(rooks)
    assert crows.fill_in(after, gained__="30").status_code == 302
    crows.hire("squire", "Bow")
    yield crows.client, [crows.path, crows.builder, f"{crows.path}trade/", after, "/campaigns/"]
    yield club.arbitrator, [club.path]
    yield Client(), [club.path]


VISITORS = (player_of_an_authored_game, player_of_a_community_game, people_at_an_event, people_in_a_campaign)
