import re
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from tests.helpers import ANTS, GRUNT, SC, SST, TI, codes, force_at, form_values, imported, stored, tap, words
from tests.sixth_game import SIXTH

pytestmark = pytest.mark.django_db


def lines(path):
    return [(unit.count, unit.title, unit.loadout) for unit in force_at(path).units]


def details(client, path, page=None, **changes):
    return client.post(f"{path}details/", {**form_values(page or client.get(path), "notes"), **changes})


def test_adding_and_removing(client):
    path = client.post(f"/games/{SC}/start/", {"start": "terran//"}).url
    for value in ("add marine", "add ghost", "add marine", "add medivac", "take medivac", "up 2", "more 2", "fewer 1"):
        answer = tap(client, path, value).json()
    assert lines(path) == [(2, "Ghost", ""), (1, "Marine", "")]
    assert (answer["left"], answer["detail"]) == (39, "Removed Marine. 61 / 100 pts. Legal.")


def test_options_sizes_and_splitting(client, sixth):
    path = imported(client, SST, "3x Trooper")
    for value in ("split 1", "option 1 railgun 1", "option 1 pistol.0 -1"):
        tap(client, path, value)
    assert lines(path) == [(1, "Trooper", "Railgun"), (2, "Trooper", "Morita, Pistol")]
    path = imported(client, GRUNT, "Warrior Unit")
    tap(client, path, "grow 1")
    assert force_at(path).models == 7
    path = imported(client, SIXTH, "Squad")
    for value in ("option 1 guard.0/rifle 1", "option 1 guard 1", "option 1 sergeant.0/boots 1"):
        tap(client, path, value)
    assert lines(path) == [(1, "Squad", "4 figures, Sergeant [Pike, Boots], Guard [Pike], 2× Guard [Rifle]")]
    assert 'value="option 1 guard.0/rifle.0 -1"' in client.get(f"{path}?open=1").text


def test_a_tap_on_an_option_lands_on_that_option_or_on_none(client, sixth):
    path = imported(client, SIXTH, "Squad: Guard [Pike], 2x Guard [Rifle], Guard [Sword]")
    assert [tap(client, path, "option 1 guard.0 -1").status_code for _ in range(2)] == [200, 409]
    for value in ("option 1 guard.2/rifle 1", "option 1 guard 1"):
        tap(client, path, value)
    assert lines(path)[0][2] == "5 figures, Sergeant [Pike], Guard [Pike], 3× Guard [Rifle]"
    assert tap(client, path, "option 1 guard.0 -1").status_code == 409
    tap(client, path, "option 1 guard.2/sword 1")
    assert lines(path)[0][2] == "5 figures, Sergeant [Pike], Guard [Pike], Guard [Sword], 2× Guard [Rifle]"


def test_a_set_force_is_one_tap_and_never_overwrites_a_list(client):
    path = client.post(f"/games/{ANTS}/start/", {"start": "/mechaants-vs-cyberspider/ants"}).url
    assert force_at(path).models == 4
    details(client, path, mission="mechaants-vs-cyberspider/spider")
    assert (lines(path), force_at(path).legal) == ([(1, "CyberSpider", "")], True)
    path = imported(client, SST, "Trooper: Flamer")
    details(client, path, mission="meltdown/")
    assert (force_at(path).models, codes(force_at(path))) == (1, ["not-the-set-force"])
    tap(client, path, "set-force")
    assert (force_at(path).models, force_at(path).legal) == (8, True)


def test_names_outlive_a_set_force(client):
    path = imported(client, SST, "Scenario: Deathmatch")
    client.post(f"{path}lines/1/", {"nickname": "Rico"})
    details(client, path, mission="assassination/")
    assert (force_at(path).legal, lines(path)[0][1]) == (True, "Team Leader “Rico”")
    path = imported(client, SST, "Scenario: Under Siege", 'Trooper "Odd": no Pistol', 'Trooper "Eye": Railgun')
    tap(client, path, "set-force")
    named = {title: gear for _, title, gear in lines(path) if "“" in title}
    assert (force_at(path).legal, len(named), named["Trooper “Eye”"]) == (True, 2, "Railgun, Pistol")


def test_my_limit_comes_back_after_a_scenarios(client):
    path, limits = imported(client, SC, "Limit: 300", "Marine"), []
    for mission in ("invasion/attacker", "invasion/defender", "annihilation/"):
        details(client, path, mission=mission)
        limits.append(force_at(path).limit)
    assert limits == [200, 115, 300]


def test_units_at_their_most_are_marked(client):
    path = imported(client, TI, "Starbase", "3x Scout", "XRD Transporters")
    marked = [unit.key for unit, _, no_room in client.get(path).context["offers"] if no_room]
    assert marked == ["starbase", "xrd-transporters"]
    assert tap(client, path, "add scout").json()["full"] == ["scout", *marked]


def test_a_finding_points_at_its_line(client, sixth):
    path = imported(client, SIXTH, "Limit: 500", "Squad: Guard", "Squad", "Warden", "Squad: Guard", 'Warden "Two"')
    assert [(finding.code, finding.line) for finding in force_at(path).findings] == [
        ("unique", 5),
        ("too-few", 1),
        ("too-few", 4),
    ]
    assert re.findall(r'flagged" id="line-(\d)', client.get(path).text) == ["1", "4", "5"]


def test_an_imported_lists_limit_and_side_can_change(client):
    path = imported(client, SC, "Limit: 100", "8x Marine")
    details(client, path, limit="200")
    assert (force_at(path).size, force_at(path).legal) == ("104 / 200 pts", True)
    details(client, path, mission="invasion/defender")
    assert force_at(path).limit == 115
    refused = details(client, path, limit="-3", name="Kept")
    assert refused.status_code == 400 and 'value="Kept"' in refused.text and "above 0" in refused.text


@pytest.mark.parametrize(("typed", "limit"), [("1,150,000", 1_150_000), ("100 000 000", 10**8), ("100000001", 100)])
def test_a_limit_may_run_to_a_hundred_million(client, typed, limit):
    path = imported(client, SC, "Marine")
    details(client, path, limit=typed)
    assert force_at(path).limit == limit
    assert "Saved." in words(client.get(details(client, path, name="Again").url))
    assert (force_at(path).limit, force_at(path).name) == (limit, "Again")


def test_undo_goes_back_twenty_steps(client):
    path = imported(client, SC)
    for _ in range(25):
        tap(client, path, "add marine")
    statuses = [tap(client, path, "undo", version=stored(path).version).status_code for _ in range(21)]
    assert (statuses, force_at(path).models) == ([200] * 20 + [400], 5)


def test_a_retried_tap_counts_once(client):
    path = imported(client, SC)
    for name in ("a", "a", "b", "a"):
        tap(client, path, "add marine", tap=name)
    assert force_at(path).models == 2


def test_a_stale_tab_loses_nothing(client):
    path = imported(client, SC, "Marine", "Ghost")
    stale_page = client.get(path)
    tap(client, path, "remove 2")
    details(client, path, name="Phone")
    assert details(client, path, stale_page, notes="From the desk").status_code == 302
    assert (force_at(path).name, force_at(path).notes) == ("Phone", "From the desk")
    assert "another device" in tap(client, path, "more 2").json()["detail"]
    assert tap(client, path, "undo", version=0).status_code == 409
    conflict = details(client, path, stale_page, name="Desk")
    assert conflict.status_code == 409 and "Phone" in words(conflict)
    client.post(f"{path}details/", form_values(conflict, "notes"))
    assert (force_at(path).name, force_at(path).notes) == ("Desk", "From the desk")


@pytest.mark.django_db(transaction=True)
def test_simultaneous_taps_all_count(client):
    path = imported(client, SC)

    def device(_):
        own = Client()
        own.cookies.load({"guest": client.cookies["guest"].value})
        statuses = {tap(own, path, "add scv").status_code for _ in range(10)}
        connection.close()
        return statuses

    with ThreadPoolExecutor(4) as threads:
        assert list(threads.map(device, range(4))) == [{200}] * 4
    assert force_at(path).models == 40


def test_a_copy_is_equal_then_independent(client):
    path = imported(client, SST, 'Trooper "Ace": Railgun')
    copy = client.post(f"{path}copy/").url
    assert force_at(copy).units == force_at(path).units
    tap(client, copy, "option 1 flamer 1")
    assert (lines(path)[0][2], lines(copy)[0][2]) == ("Railgun, Pistol", "Flamer, Pistol")


def test_a_suggestion_is_applied_in_one_tap(client):
    path = imported(client, SC, "3x Marine")
    page = client.get(f"{path}fill/")
    for _, _, value in page.context["suggestions"][:2]:  # the second is tapped on a page that is out of date
        client.post(f"{path}edit/", {**form_values(page, "only_if"), "do": value})
    assert force_at(path).size == "100 / 100 pts"


def test_the_thousandth_model_is_the_last(client):
    path = imported(client, SC, "999x Larva")
    assert [tap(client, path, "add larva").status_code for _ in range(2)] == [200, 400]
    assert force_at(path).models == 1000


@pytest.mark.parametrize(
    "value", ["", "add", "add nobody", "more x", "more 99", "option 1 a/b 1", "limit 0", "fill ?", "roll x"]
)
def test_a_tap_that_makes_no_sense_changes_nothing(client, value):
    path = imported(client, SC, "Marine")
    assert tap(client, path, value).status_code in (400, 409)
    assert stored(path).version == 0


def test_a_deleted_roster_can_be_restored(client):
    path = imported(client, SC, "Name: Gone", "Marine")
    assert "Restore" in words(client.post(f"{path}delete/", follow=True))
    assert client.get(path).status_code == 404 and "Gone" in words(client.get("/rosters/?deleted"))
    assert "Gone" in words(client.post(f"{path}restore/", follow=True))


def test_a_tap_on_a_roster_out_of_reach_is_told_why(boss):
    path = imported(boss, SC, "Marine")
    boss.post(f"{path}delete/")
    assert "has been deleted" in tap(boss, path, "add ghost").json()["detail"]
    boss.logout()
    answers = [tap(boss, each, "add ghost").json() for each in (path, "/rosters/0000000000000000/")]
    assert "sign in again" in answers[0]["detail"] and answers[0] == answers[1]


def test_my_rosters_shows_and_searches(client):
    imported(client, SC, "Name: Ёжики", "8x Marine")
    imported(client, SST, "Trooper")
    found = words(client.get("/rosters/?q=ЁЖ terran"))
    assert "StarCraft Tactical Miniatures Combat · Terran Play 104 / 100 pts Not legal" in found and "SST" not in found


@pytest.mark.parametrize(
    ("query", "names"),
    [
        ("q=siege", ["Siege Tank"]),
        ("q=vehicle&sort=dear", ["Siege Tank", "Hellion", "Thor"]),
        ("faction=*&q=larv", ["Larva"]),
    ],
)
def test_the_catalog_is_searched_and_sorted(client, query, names):
    offers = client.get(imported(client, SC, "Marine") + "?" + query).context["offers"]
    assert [unit.name for unit, _, _ in offers] == names


def test_queries_do_not_grow_with_the_roster(client):
    def queries(count):
        path = imported(client, SC, *(f'Marine "{n}"' for n in range(count)))
        client.post(f"{path}share/", {"shared": "yes"})
        with CaptureQueriesContext(connection) as captured:
            for page in (path, f"{path}print/", f"{path}share/", f"/shared/{stored(path).share_token}/", "/rosters/"):
                assert client.get(page).status_code == 200
            tap(client, path, "add ghost")
        return len(captured)

    assert queries(2) == queries(200)


def test_a_game_with_no_points_shows_none(client):
    path = imported(client, GRUNT, "Control Unit")
    for page in (path, f"{path}?open=1", f"/games/{GRUNT}/", f"/games/{GRUNT}/units/control-unit/"):
        response = client.get(page)
        assert 'class="cost"' not in response.text and 'name="limit"' not in response.text
        assert "pts" not in words(response)


def test_players_text_stays_text(client):
    markup = "<script>x</script>"
    path = imported(client, SC, f"Name: {markup}", f"Notes: {markup}", f'Marine "{markup}" # {markup}')
    client.post(f"{path}share/", {"shared": "yes"})
    for page in (path, f"{path}?open=1", f"{path}share/", f"{path}print/", "/", f"/shared/{stored(path).share_token}/"):
        text = client.get(page).text
        assert markup not in text and "&lt;script&gt;" in text
    assert client.get(f"{path}list.txt")["Content-Disposition"] == 'attachment; filename="script-x-script.txt"'
