"""What the server gives play mode, and to whom."""

import json
from decimal import Decimal
from io import BytesIO

import pytest
from django.test import Client
from lxml import html
from PIL import Image

from armybuilder.accounts.models import User
from armybuilder.play import table
from armybuilder.play.armies import Army, army_data, lines_of
from armybuilder.rosters.models import Roster
from catalog.models import Game, Scenario, Token
from catalog.revisions import publish
from catalog.rules.force import Force, ForceUnit, Pick, Profile, Stat
from catalog.rules.presentation import Presentation
from tests.community import loading, small_game
from tests.exchange.samples import as_xml, roster
from tests.helpers import ANTS, GRUNT, PASSWORD, SC, SST, TI, army, imported, stored, words
from tests.play.pages import data_at, shared
from tests.printing.armies import stars

pytestmark = pytest.mark.django_db


def tracks(line):
    return [(track["id"], track["top"], track["step"]) for track in line["figures"][0]["tracks"]]


@pytest.mark.database_free
def test_a_scenario_gives_its_stats_turns_and_scores(client):
    path = imported(client, SC, "Scenario: Annihilation", "3x Marine", "Ghost")
    data = data_at(client, path)
    assert [(line["numbers"], line["cost"]) for line in data["army"]["lines"]] == [([1, 2, 3], 13), ([4], 24)]
    assert tracks(data["army"]["lines"][0]) == [("wounds", 20, 10)]
    assert data["turns"] == 4 and data["scores"][0] == {"name": "Points left", "counts": "points"}
    assert "DM 40 was 20" in words(client.get(f"{path}play/"))
    assert data_at(client, imported(client, ANTS, "MechaAnt"))["scores"][0] == {"name": "Games won", "counts": ""}


@pytest.mark.database_free
def test_only_wounds_fell_a_figure(client):
    [trooper] = data_at(client, imported(client, SST, "Trooper"))["army"]["lines"]
    assert tracks(trooper) == [("Morita Ammo#1", 20, 1), ("Pistol Ammo#1", 30, 1)]
    [spider] = data_at(client, imported(client, ANTS, "CyberSpider"))["army"]["lines"]
    assert tracks(spider) == [("wounds", 4, 1)]
    assert spider["figures"][0]["tracks"][0]["mark"] == {"at": 2, "label": "One attack a round"}


@pytest.mark.database_free
def test_a_datasheet_counts_every_wound_and_a_member_keeps_its_id():
    def figures(*picks):
        profile = Profile("Titan", (Stat("T", "9"), Stat("W", "100")))
        unit = ForceUnit("Titans", figures=sum(pick.count for pick in picks), picks=picks, profiles=(profile,))
        force = Force("", "", "", "", (unit,), checked=False)
        return army_data(Army("id", 0, force, None, lines_of(force)))["lines"][0]["figures"]

    before = figures(Pick("Titan", 2, is_model=True))
    assert (before[0]["tracks"][0]["step"], before[0]["columns"]) == (1, {"T": 9, "W": 100})
    assert figures(Pick("Prime", is_model=True), Pick("Titan", 2, is_model=True))[1:] == before


@pytest.mark.database_free
def test_points_spent_on_no_unit_are_named():
    def uncounted(*units):
        # A file may state a total that its units do not add up to.
        force = Force("", "", "", "", units, currency="gold", total=Decimal(500), checked=False)
        return army_data(Army("id", 0, force, None, lines_of(force)))["uncounted"]

    guards = ForceUnit("Guard", count=3, cost=Decimal(20))
    assert uncounted(guards) == ""
    assert uncounted(guards, ForceUnit("Night March", count=2, cost=Decimal("7.5"), is_unit=False)) == "15 gold"


@pytest.mark.database_free
def test_markers_are_the_games_status_tokens_for_this_scenario(client):
    Token.objects.filter(game__slug=SC).update(is_status=False)
    game = Game.objects.get(slug=SC)
    invasion = Scenario.objects.get(game=game, key="invasion")
    Token.objects.create(game=game, key="dazed", name="Dazed", is_status=True, icon="star")
    Token.objects.create(game=game, key="dug-in", name="Dug in", is_status=True, scenario=invasion)
    Token.objects.filter(game=game, name="Activated").update(is_status=True)
    publish(game)
    [marker] = data_at(client, imported(client, SC, "Marine"))["markers"]
    assert marker["name"] == "Dazed" and marker["icon"].startswith("M")
    invading = data_at(client, imported(client, SC, "Scenario: Invasion", "Side: Attacker", "Marine"))
    assert {marker["name"] for marker in invading["markers"]} == {"Dazed", "Dug in"}


@pytest.mark.database_free
def test_rolls_are_looked_up_for_any_pair():
    source = army(SC, "Marine")
    odds = table.rolls_between(source, Army("id", 0, source.force, source.ruleset, lines_of(source.force)))
    zergling = next(target for target in odds["targets"] if target["id"] == "game/zergling")
    rolls = odds["rolls"][odds["attackers"][0]["value"]][zergling["value"]]
    assert rolls == [{"needs": 7, "chance": "70%"}, {"needs": 11, "chance": "50%"}]


def test_every_kind_of_roster_plays_in_one_tap_and_is_left_unchanged(client):
    game = loading.load_game(small_game.FILES).slug
    paths = [imported(client, game, "Faction: Wardens", "Warden Squad"), imported(client, GRUNT, "Warrior Unit")]
    paths += [imported(client, TI, "Starbase"), client.post("/import/", {"text": as_xml(roster()).decode()}).url]
    for path in (path.partition("?")[0] for path in paths):
        for page in (path, "/rosters/"):
            assert f'href="{path}play/"' in client.get(page).text
        before = list(Roster.objects.order_by("pk").values())
        lines = data_at(client, path)["army"]["lines"]
        assert lines and len({line["id"] for line in lines}) == len(lines)
        assert client.post(f"{path}play/").status_code == 405
        assert list(Roster.objects.order_by("pk").values()) == before


def test_who_may_play_and_against_what(client):
    rival, stranger = Client(), Client()
    mine, theirs = imported(client, SC, "Marine"), imported(rival, SC, "Name: <b>Swarm", "2x Zergling")
    token = shared(rival, theirs)
    against = f"{mine}play/against/{token}/"
    answer = client.get(against)
    assert "&lt;b&gt;Swarm" in answer.json()["html"] and stored(theirs).public_id not in answer.text
    assert {target["side"] for target in answer.json()["odds"]["targets"]} == {"mine", "theirs"}
    assert [stranger.get(path).status_code for path in (f"{mine}play/", against)] == [404, 404]
    assert stored(theirs).public_id not in stranger.get(f"/shared/{token}/play/").text
    assert data_at(stranger, f"/shared/{token}/")["title"] == "<b>Swarm"

    rival.post(f"{theirs}share/", {"shared": "no"})
    gone = (against, f"/shared/{token}/play/", f"/shared/{token}/against/")
    assert [client.get(path).status_code for path in gone] == [404] * 3


def test_a_shared_page_offers_my_rosters_with_its_games_first(client):
    rival = Client()
    token = shared(rival, imported(rival, SC, "Zergling"))
    same, other = imported(client, SC, "Marine"), imported(client, ANTS, "MechaAnt")
    assert f'href="/shared/{token}/against/"' in client.get(f"/shared/{token}/").text
    links = html.fromstring(client.get(f"/shared/{token}/against/").text).xpath("//li//a/@href")
    assert links == [f"{path}play/#against={token}" for path in (same, other)]
    answer = client.get(f"{other}play/against/{token}/").json()
    assert "and yours is for MechaAnts" in answer["html"]
    assert {target["side"] for target in answer["odds"]["targets"]} == {"mine", "game"}


@pytest.mark.database_free
def test_the_manifest_names_real_icons(client):
    assert 'rel="manifest" href="/manifest.webmanifest"' in client.get("/").text
    manifest = json.loads(client.get("/manifest.webmanifest").content)
    assert manifest["display"] == "standalone" and "play/installed.js" in client.get(manifest["start_url"]).text
    assert {icon["sizes"] for icon in manifest["icons"]} == {"192x192", "512x512"}
    for icon in manifest["icons"]:
        picture = Image.open(BytesIO(b"".join(client.get(icon["src"]).streaming_content)))
        assert (picture.format, "{}x{}".format(*picture.size)) == ("PNG", icon["sizes"])


@pytest.mark.database_free
@pytest.mark.parametrize("way_out", ["/account/sign-out/", "/admin/logout/", "/account/delete/"])
def test_every_way_of_signing_out_clears_the_device(client, way_out):
    user = User.objects.create_superuser("ann", password=PASSWORD)
    User.objects.create_superuser("bob", password=PASSWORD)
    client.force_login(user, "django.contrib.auth.backends.ModelBackend")
    home = client.get("/")
    assert "Clear-Site-Data" not in home and "play/forget.js" not in home.text
    response = client.post(way_out, {"password": PASSWORD})
    assert response["Clear-Site-Data"] == '"storage"'
    assert "play/forget.js" in client.get(response.url).text


def test_a_character_stands_before_its_unit_and_one_whose_unit_is_gone_stands_alone():
    names = {"Lord": 3, "Bows": 0, "Pikes": 0, "Seer": 9}
    units = tuple(ForceUnit(name, line=n, joins=joins) for n, (name, joins) in enumerate(names.items(), 1))
    force = Force("", "", "", "", units)
    ((_, parties),) = Army("id", 0, force, None, lines_of(force)).party_groups
    assert [[line.unit.name for line in party] for party in parties] == [["Bows"], ["Lord", "Pikes"], ["Seer"]]


def test_a_game_with_no_scenario_offers_its_usual_scores():
    force = Force("", "", "", "", (), presentation=Presentation(scores=("Relics", "Favour")))
    assert [score["name"] for score in table.scores_of(force, None)][:2] == ["Relics", "Favour"]


def side_of(unit, style):
    force = Force("", "", "", "", (unit,), checked=False, presentation=Presentation(style=style))
    return Army("id", 0, force, None, lines_of(force))


def test_only_a_one_piece_regiment_with_no_wounds_counts_its_harm():
    def counted(style, **changes):
        [line] = army_data(side_of(ForceUnit("Pikes", **changes), style))["lines"]
        return [(track["id"], track.get("countsUp")) for track in line["figures"][0]["tracks"]]

    assert counted("regiments") == [("harm", True)]
    assert counted("army") == counted("regiments", figures=5) == []
    assert counted("regiments", profiles=(Profile("Pikes", (Stat("W", "3"),)),)) == [("wounds", None)]


def test_hired_players_go_by_their_own_names():
    [line] = army_data(side_of(stars(1), "team"))["lines"]
    assert (line["title"], [figure["name"] for figure in line["figures"]]) == ("Hob & Nob", ["Hob", "Nob"])


def test_a_remark_follows_its_stat_lines_name():
    own = Profile("Odo", (Stat("Byname", "the Bold", use="remark"), Stat("W", "3")), use="stats")
    [shown] = side_of(ForceUnit("Odo", profiles=(own,)), "army").lines[0].with_remarks.profiles
    assert (shown.name, shown.stats) == ("Odo (the Bold)", (Stat("W", "3"),))
