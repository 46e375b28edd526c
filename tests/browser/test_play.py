"""Play mode in a real browser, with and without a connection.

The worker takes a very slow site for no connection, so other pages are opened before it starts.
"""

import json
from hashlib import sha256
from io import BytesIO

import pytest
from django.utils import timezone
from PIL import Image
from playwright.sync_api import expect

from armybuilder.accounts.models import User
from armybuilder.hosting import static
from armybuilder.play import installing
from armybuilder.rosters.models import Photo, Roster
from catalog.models import Faction, Game, Picture, Unit
from catalog.revisions import publish
from tests.browser.accessibility import SMALL_TARGETS, serious_findings, show_as
from tests.browser.signing_in import sign_in
from tests.events.club import Club
from tests.exchange.samples import as_xml, roster, selection
from tests.helpers import PASSWORD, SC, change_unit, imported, listing, stored

pytestmark = pytest.mark.database_free
TEAM = listing(SC, "Name: Raiders", "Scenario: Annihilation", "3x Marine", "Ghost")
KEPT = "caches.open('play').then((cache) => cache.keys()).then((keys) => keys.map((request) => request.url))"


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def tap(page, *names):
    for name in names:
        button(page, name).click()


def count(page, name):
    return page.get_by_role("textbox", name=name, exact=True)


def post(page, path, **fields):
    token = next(cookie["value"] for cookie in page.context.cookies() if cookie["name"] == "csrftoken")
    return page.request.post(path, form=fields, headers={"X-CSRFToken": token}, max_redirects=0)


def build(page, text=TEAM):
    """Returns the builder's address."""
    return post(page, "/import/", text=text).headers["location"].partition("?")[0]


def wait_until_kept(page, part, is_kept=True):
    """The worker keeps and drops things in the background."""
    for _ in range(600):
        if any(part in url for url in page.evaluate(KEPT)) == is_kept:
            return
        page.wait_for_timeout(100)
    pytest.fail(f"{part} is {'not' if is_kept else 'still'} on the device")


def play(page, text=TEAM, ready=True):
    builder = build(page, text)
    page.goto(f"{builder}play/")
    expect(page.locator("#dock")).to_be_visible()
    if ready:
        expect(page.locator("#kept")).to_contain_text("Ready to play with no connection")
    return builder


def shared_swarm(client):
    path = imported(client, SC, "Name: Swarm", "Scenario: Annihilation", "2x Zergling")
    client.post(f"{path}share/", {"shared": "yes"})
    return path, f"/shared/{stored(path).share_token}/"


def test_two_turns_then_no_connection_and_nothing_is_lost(visit, client):
    page = visit()
    builder = build(page)
    before = Roster.objects.values().get()
    page.goto(shared_swarm(client)[1])
    page.get_by_role("link", name="Play against this with my roster").click()
    page.get_by_role("link", name="Raiders").click()
    tap(page, "Down: Zergling 2", "My army")
    expect(page.locator("#kept")).to_contain_text("Ready to play with no connection")
    wait_until_kept(page, "/against/")

    tap(page, "Marine 1 HP: less", "Acted: Marine 1", "Next turn")
    expect(button(page, "Acted: Marine 1")).to_have_attribute("aria-pressed", "false")
    tap(page, "Marine 2 HP: less", "Marine 2 HP: less", "Next turn", "Acted: Ghost 4", "Mark Ghost 4")
    page.get_by_label("Name a marker").fill("<i>Dazed")
    tap(page, "Add", "Close")

    page.context.set_offline(True)
    page.reload()
    expect(page.locator("#standing")).to_have_text("Turn 3 of 4 2 to act 50 v 12 pts standing")
    expect(page.locator("#table")).to_have_attribute("data-source", "device")
    expect(count(page, "Marine 1 HP")).to_have_value("10")
    expect(page.get_by_role("group", name="Ghost 4")).to_contain_text("<i>Dazed")
    tap(page, "Marine 1 HP: less", "Odds")
    page.get_by_label("Attacker").select_option(label="1–2 Zergling (5)")
    page.get_by_label("Target").select_option(label="4 Ghost (18)")
    expect(page.locator("#rolls")).to_have_text("In the open 13+ on D20 · 40%In cover 18+ on D20 · 15%")
    tap(page, "Scores", "New game", "New game")
    expect(page.locator("#toast")).to_have_text("New game. Undo brings the last one back.")
    expect(page.locator("#standing")).to_have_text("Turn 1 of 4 4 to act 63 v 24 pts standing")
    tap(page, "Undo")

    for path in (builder, "/?installed"):
        page.goto(path)
        expect(page.get_by_text("This page needs a connection")).to_be_visible()
    page.get_by_role("link", name="Raiders").click()
    expect(page.locator("#standing")).to_have_text("Turn 3 of 4 1 to act 37 v 12 pts standing")
    assert Roster.objects.values().get(pk=before["id"]) == before

    Roster.objects.update(deleted_at=timezone.now())
    page.context.set_offline(False)
    page.evaluate("dispatchEvent(new Event('online'))")
    expect(page.get_by_text("This roster is deleted")).to_be_visible()
    assert not [url for url in page.evaluate(KEPT) if builder in url]


def test_two_tabs_play_one_game_and_edits_keep_what_remains(visit):
    page = visit(1280, service_workers="block")
    builder = play(page, TEAM + "Reaper\n", ready=False)
    other, asked = page.context.new_page(), []
    other.goto(page.url)
    page.on("request", lambda request: request.resource_type in ("fetch", "xhr", "document") and asked.append(request))
    tap(page, "Marine 2 HP: less", "Down: Marine 3", "Down: Reaper 5")
    expect(button(other, "Down: Reaper 5")).to_have_attribute("aria-pressed", "true")
    count(other, "Ghost 4 HP").fill("35")
    other.keyboard.press("Enter")
    expect(count(page, "Ghost 4 HP")).to_have_value("35")
    assert asked == []
    other.close()

    def edit(*taps):
        for each in taps:
            assert post(page, f"{builder}edit/", do=each).status < 400

    def wounds():
        page.reload()
        expect(page.locator("#dock")).to_be_visible()
        return page.locator("#mine input").evaluate_all("(inputs) => inputs.map((input) => +input.value)")

    def undo_edit():
        assert post(page, f"{builder}edit/", do="undo", version=stored(builder).version).status < 400

    edit("fewer 1", "remove 3", "remove 2")
    assert wounds() == [20, 10]
    undo_edit()
    assert wounds() == [20, 10, 35]
    edit("split 1")
    assert wounds() == [20, 10, 35]
    undo_edit()
    assert wounds() == [20, 10, 35] and page.locator("#mine .unit").count() == 2
    edit("split 1")
    assert wounds() == [20, 10, 35]
    edit("more 1")
    assert wounds() == [20, 20, 10, 35]
    expect(page.locator("#standing")).to_contain_text("63 pts standing")

    change_unit("ghost", stats=Unit.objects.get(key="ghost").stats | {"hp": "70"})
    post(page, f"{builder}revisions/2/")
    assert wounds() == [20, 20, 10, 55]

    # Undo passes over the Marine that left, and reaches the one that moved to a line of its own.
    tap(page, "Undo", "Undo", "Undo")
    assert wounds() == [20, 20, 20, 70]


def test_a_squad_of_another_builders_roster(visit):
    page = visit(service_workers="block")
    page.add_init_script("delete Map.groupBy; delete Object.groupBy")  # as in Safari 16.4
    tree = roster()
    tree["forces"][0]["selections"].append(selection("Night March", "upgrade", cost=15))
    play(page, as_xml(tree).decode(), ready=False)
    squad = "Archers “The Reeds” 1"
    tap(page, "Archer 1.2: 2 of 2", f"{squad} W: less", f"{squad} W: less")
    expect(button(page, "Archer 1.2: down")).to_be_visible()
    expect(button(page, "Archer 1.5: 1 of 2")).to_be_visible()
    tap(page, f"Down: {squad}")
    expect(page.locator("#standing")).to_contain_text("60 gold standing")
    tap(page, "Undo", "Ogre 2 W: less", "Scores", "My Score: more")
    expect(page.get_by_role("row", name="Models left")).to_contain_text("5")
    expect(page.locator("#uncounted")).to_contain_text("no model on the table: 15 gold of yours.")
    expect(count(page, "My Score")).to_have_value("1")
    page.get_by_label("Count wounds by").select_option("A")
    tap(page, "My army")
    expect(count(page, "Ogre 2 A")).to_have_value("3")

    show_as(page, 320, "dark")
    for name in ("Opponent", "Scores", "My army", f"Mark {squad}"):
        button(page, name).press("Enter")
        assert page.evaluate(SMALL_TARGETS) == [] and page.evaluate("document.documentElement.scrollWidth") == 320
    assert serious_findings(page) == []
    page.keyboard.press("Escape")
    expect(button(page, f"Mark {squad}")).to_be_focused()
    show_as(page, 1280, "light")
    assert serious_findings(page) == []


def test_an_opponents_link_is_checked_and_can_be_withdrawn(visit, client):
    page, hosts = visit(service_workers="block"), set()
    page.context.on("request", lambda request: hosts.add(request.url.split("/")[2]))
    builder = play(page, listing(SC, "Scenario: Standard Game", "Ghost"), ready=False)
    expect(page.locator("#standing")).to_contain_text("1 unit · 24 pts")
    theirs, link = shared_swarm(client)
    tap(page, "Opponent")
    refusals = {"hello": "not a link", builder: "private address", f"https://other.test/shared/{'x' * 22}/": "no such"}
    for text, said in {**refusals, f" My list: {page.url.partition('/rosters')[0]}{link} ": "Swarm"}.items():
        page.get_by_label("Link to their roster").fill(text)
        tap(page, "Open")
        expect(page.locator("#theirs")).to_contain_text(said)
    assert hosts == {page.url.split("/")[2]}
    expect(page.locator("#standing")).to_contain_text("1 v 2 units · 24 v 24 pts")

    tap(page, "Down: Zergling 1")
    client.post(f"{theirs}edit/", {"do": "more 1"})
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(button(page, "Down: Zergling 3")).to_be_visible()
    expect(button(page, "Down: Zergling 1")).to_have_attribute("aria-pressed", "true")

    client.post(f"{theirs}share/", {"shared": "no"})
    page.reload()
    expect(page.locator("#theirs")).to_contain_text("no longer shared")


def test_a_new_release_and_then_a_connection_that_hangs(visit, monkeypatch):
    page, held = visit(), []
    play(page)
    tap(page, "Marine 1 HP: less")
    page.evaluate("navigator.serviceWorker.oncontrollerchange = () => { document.title = 'Renewed' }; null")
    monkeypatch.setattr(static, "_version", lambda name: "?v=next")
    monkeypatch.setattr(installing, "release", lambda: "next")
    page.evaluate("navigator.serviceWorker.ready.then((registration) => { registration.update() })")
    expect(page).to_have_title("Renewed")
    assert {url.partition("?")[2] for url in page.evaluate(KEPT) if "/static/" in url} == {"v=next"}
    page.context.route("**/play/", lambda route: held.append(route))
    page.reload()
    expect(page.locator("#table")).to_have_attribute("data-source", "device")
    expect(count(page, "Marine 1 HP")).to_have_value("10")
    assert held


def test_signing_out_takes_the_rosters_off_the_device(visit):
    page = visit()
    sign_in(page)
    other = page.context.new_page()
    other.goto("/account/")
    play(page)
    tap(other, "Sign out")
    for tab in (other, page):
        expect(tab.get_by_role("link", name="Sign in")).to_be_visible()
    page.close()
    assert other.evaluate("Object.values(localStorage).join('')") == "" and other.evaluate(KEPT) == []

    # Over plain http a browser ignores the header, and the cookie alone does it.
    other.evaluate("localStorage['play:/rosters/1/play/'] = '{}'; document.cookie = 'signed_out=yes; path=/'")
    other.evaluate("caches.open('play').then((cache) => cache.put('/rosters/1/play/', new Response()))")
    other.reload()
    assert other.evaluate("[localStorage.length, document.cookie.includes('signed_out')]") == [0, False]
    wait_until_kept(other, "/rosters/", is_kept=False)


def test_the_next_player_to_sign_in_does_not_get_the_last_ones_rosters(visit):
    page = visit()
    other = page.context.new_page()
    other.goto("/account/sign-in/")
    play(page)
    User.objects.create_user("bea", password=PASSWORD)
    page.context.clear_cookies(name="guest")
    other.locator("[name=username]").fill("bea")
    other.locator("[name=password]").fill(PASSWORD)
    tap(other, "Sign in")
    wait_until_kept(page, "/rosters/", is_kept=False)


def test_a_site_installed_from_any_page_says_that_it_needs_a_connection(visit):
    page = visit()
    page.evaluate("dispatchEvent(new Event('appinstalled')); navigator.serviceWorker.ready.then(() => null)")
    page.context.set_offline(True)
    page.goto("/?installed")
    expect(page.get_by_text("No roster is on this device yet")).to_be_visible()


def test_both_sides_photos_and_an_uploaded_emblem_are_there_with_no_connection(visit, client):
    def picture(width):
        out = BytesIO()
        Image.new("RGB", (width, 40), "teal").save(out, "JPEG")
        return out.getvalue()

    emblem = Picture.objects.create(hash="e" * 64, data=picture(50))
    Faction.objects.filter(game__slug=SC, name="Zerg").update(emblem_picture=emblem)
    publish(Game.objects.get(slug=SC))
    page = visit()
    mine, (theirs, link) = build(page), shared_swarm(client)
    Photo.objects.create(roster=stored(mine), line=2, hash="a" * 64, data=picture(60))
    Photo.objects.create(roster=stored(theirs), line=1, hash="b" * 64, data=picture(70))
    page.goto(f"{mine}play/#against={link.split('/')[2]}")
    for part in (f"{mine}lines/2/", f"{link}lines/1/", "/pictures/"):
        wait_until_kept(page, part)

    page.context.set_offline(True)
    show_as(page, 1280, "light")
    page.reload()
    for place, width in {"#mine-2 img": 60, "#theirs-1 img": 70, "#theirs .banner img": 50}.items():
        expect(page.locator(place)).to_have_js_property("naturalWidth", width)

    client.post(f"{theirs}share/", {"shared": "no"})
    page.context.set_offline(False)
    page.reload()
    wait_until_kept(page, link, is_kept=False)


def test_an_upload_goes_round_the_worker(visit):
    page = visit()
    play(page)
    assert page.goto("/import/").from_service_worker
    file = {"name": "raiders.txt", "mimeType": "text/plain", "buffer": TEAM.encode()}
    with page.expect_response(lambda response: response.request.method == "POST") as upload:
        page.locator("[type=file]").set_input_files(file)
    assert upload.value.status == 302 and not upload.value.from_service_worker


def test_the_page_asks_to_be_kept_for_good_and_says_if_it_is_refused(visit):
    page = visit()
    page.add_init_script("navigator.storage.persist = async () => location.hash === '#granted'")
    play(page)
    expect(page.get_by_text("may clear it after a week")).to_be_visible()
    page.goto(f"{page.url}#granted")
    page.reload()
    expect(page.locator("#kept")).to_contain_text("Ready to play")
    expect(page.get_by_text("may clear it after a week")).to_be_hidden()


def test_undo_and_redo_reach_everything_that_a_player_does(visit, client):
    page = visit(service_workers="block")
    builder = build(page)
    page.goto(f"{builder}play/#against={shared_swarm(client)[1].split('/')[2]}")
    toast = page.locator("#toast")
    tap(page, "Down: Zergling 2", "Remove")
    expect(toast).to_have_text("Removed Swarm. Undo brings it back.")
    page.context.set_offline(True)
    tap(page, "Undo")
    expect(button(page, "Down: Zergling 2")).to_have_attribute("aria-pressed", "true")
    tap(page, "Undo")
    expect(toast).to_have_text("Undone: Opponent’s Zergling 2 is down")
    tap(page, "Redo")
    expect(toast).to_have_text("Redone: Opponent’s Zergling 2 is down")
    expect(button(page, "Down: Zergling 2")).to_have_attribute("aria-pressed", "true")

    tap(page, "Scores")
    for name in ("Relics", "Orders"):
        page.get_by_label("Another score to keep").fill(name)
        tap(page, "Add", f"My {name}: more")
    expect(button(page, "Redo")).to_be_hidden()
    button(page, "Remove Relics").dblclick()
    expect(count(page, "My Relics")).to_be_hidden()
    tap(page, "Undo")
    for name in ("Relics", "Orders"):
        expect(count(page, f"My {name}")).to_have_value("1")
    button(page, "Redo").press("Enter")
    expect(count(page, "My Relics")).to_be_hidden()
    expect(button(page, "Undo")).to_be_focused()


def test_turns_keep_their_activations_and_a_number_counts_as_it_is_typed(visit):
    page = visit(service_workers="block")
    play(page, ready=False)
    standing, ghost = page.locator("#standing"), count(page, "Ghost 4 HP")
    tap(page, "Acted: Marine 1", "Acted: Marine 2")
    button(page, "Next turn").dblclick()
    tap(page, "Acted: Ghost 4")
    expect(standing).to_contain_text("Turn 2 of 4 3 to act")
    page.reload()
    tap(page, "Scores", "Back a turn", "My army")
    expect(standing).to_contain_text("Turn 1 of 4 2 to act")
    tap(page, "Next turn")
    expect(standing).to_contain_text("Turn 2 of 4 3 to act")

    ghost.click()
    page.keyboard.type("0")
    expect(standing).to_contain_text("39 pts")
    page.keyboard.type("12.5")
    expect(standing).to_contain_text("63 pts")
    button(page, "Ghost 4 HP: more").dispatch_event("click")  # as on an iPhone, where the field keeps the focus
    expect(ghost).to_have_value("22.5")
    ghost.fill("999")
    ghost.blur()
    expect(ghost).to_have_value("50")
    ghost.fill("7")
    page.reload()
    expect(ghost).to_have_value("7")
    for earlier in ("50", "22.5", "12.5", "50"):
        tap(page, "Undo")
        expect(ghost).to_have_value(earlier)

    page.set_viewport_size({"width": 740, "height": 340})
    dock, army = page.locator("#dock").bounding_box(), page.locator("#mine").bounding_box()
    assert army["x"] + army["width"] <= dock["x"] and army["width"] > 500 and page.evaluate(SMALL_TARGETS) == []
    for name in ("Redo", "Undo", "Next turn", "Scores"):
        expect(button(page, name)).to_be_in_viewport(ratio=1)


def test_a_game_that_release_2_stored_opens_whole(visit, client):
    page, token = visit(service_workers="block"), shared_swarm(client)[1].split("/")[2]
    builder = build(page)
    army = f"mine/{sha256(stored(builder).public_id.encode()).hexdigest()[:12]}"
    wound = f"{army}/1.1/#1/lost/wounds"
    facts = {
        "turns": 2,
        wound: 10,
        f"{army}/2.0/activated": True,
        f"{army}/2.0/marker/Dazed": 2,
        "score/mine/Relics": 3,
    }
    steps = [{"description": "Marine 2: 10 of 20 HP", "earlier": [[wound, 0]]}]
    own = {"markers": ["Dazed"], "scores": ["Relics"], "wounds": "", "opponent": token}
    game = {"format": 1, "facts": facts, "steps": steps, "armies": {}, **own}
    page.evaluate("([key, text]) => localStorage.setItem(key, text)", [f"play:{builder}play/", json.dumps(game)])
    page.goto(f"{builder}play/")
    expect(page.locator("#standing")).to_have_text("Turn 3 of 4 3 to act 63 v 24 pts standing")
    expect(page.get_by_role("group", name="Ghost 4")).to_contain_text("Dazed ×2")
    for name, wounds in (("Undo", "20"), ("Redo", "10")):
        tap(page, name)
        expect(count(page, "Marine 2 HP")).to_have_value(wounds)
    tap(page, "Scores")
    expect(count(page, "My Relics")).to_have_value("3")


def test_two_entries_of_an_event_play_with_no_connection(visit):
    club, page = Club(scenario="annihilation"), visit()
    theirs = club.enter("Rook", "2x Zergling").entry
    post(page, club.submit_path(build(page, listing(SC, "Marine"))), player="Wren")
    club.switch("publish")
    page.goto(theirs)
    page.get_by_role("link", name="Play against this").click()
    tap(page, "Down: Zergling 1")
    wait_until_kept(page, "/against/")
    page.context.set_offline(True)
    page.reload()
    expect(page.locator("#standing")).to_have_text("Turn 1 of 4 1 to act 13 v 12 pts standing")

    club.switch("hide")
    page.context.set_offline(False)
    page.reload()
    wait_until_kept(page, theirs, is_kept=False)
    tap(page, "Opponent")
    page.get_by_label("Link to their roster").fill(theirs)
    tap(page, "Open")
    expect(page.locator("#theirs")).to_contain_text("lists are not published")


def test_large_totals_have_separators(visit):
    change_unit("marine", cost=575_000)
    page = visit(service_workers="block")
    play(page, listing(SC, "2x Marine"), ready=False)
    expect(page.locator("#standing")).to_contain_text("1,150,000 pts")
