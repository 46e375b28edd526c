"""A community game's regiment in Play, on a phone."""

import json
from hashlib import sha256

import pytest
from playwright.sync_api import expect

from tests.browser.accessibility import SMALL_TARGETS, serious_findings, show_as
from tests.community.loading import load_game
from tests.community.small_game import FILES, SYSTEM
from tests.exchange.samples import as_xml, profile, roster, selection
from tests.helpers import imported, stored
from tests.play.pages import shared
from tests.presentations.presenting import bundle, edit

pytestmark = pytest.mark.database_free


def test_a_regiment_from_a_game_that_release_2_stored(visit, settings, tmp_path):
    bundle(settings, tmp_path, "style: regiments")
    body = profile("Pikeman", "Unit", W="1", **{f"Stat {n}": '12"' for n in range(12)})
    rules = [
        {"name": "Brace", "description": "Counts as Steady when charged."},
        {"name": "Steady", "description": "Never **flees**."},
    ]
    pikemen = selection("Pikeman", "model", 30, 90, profiles=[body, {**body, "name": "Drummer"}])
    tree = {**roster(), "gameSystemId": SYSTEM}
    tree["forces"] = [{"name": "Host", "selections": [selection("Pikes", "unit", selections=[pikemen], rules=rules)]}]
    page = visit(service_workers="block")
    token = next(cookie["value"] for cookie in page.context.cookies() if cookie["name"] == "csrftoken")
    sent = page.request.post("/import/", form={"text": as_xml(tree).decode()}, headers={"X-CSRFToken": token})
    path = f"/rosters/{sent.url.split('/')[4]}/"
    unit = f"mine/{sha256(stored(path).public_id.encode()).hexdigest()[:12]}/0.0"
    game = {"format": 1, "facts": {f"{unit}/#{n}/down": True for n in range(51, 61)}}
    page.evaluate("([key, text]) => localStorage.setItem(key, text)", [f"play:{path}play/", json.dumps(game)])
    show_as(page, 390, "light")
    page.goto(f"{path}play/")

    def button(name):
        return page.get_by_role("button", name=name, exact=True)

    expect(page.locator("#recounted")).to_be_visible()
    button("Pikeman: 25 of 30 standing").click()
    button("Take 5 from Pikes 1").click()
    left = page.get_by_role("textbox", name="Pikes 1 models")
    expect(left).to_have_value("19")
    left.fill("15")
    expect(page.locator(".tag")).to_have_text("Half strength")
    assert page.locator(".copy").bounding_box()["height"] < 170
    button("Undo").click()
    expect(left).to_have_value("19")
    assert button("Redo").bounding_box()["y"] > page.locator("#dock").bounding_box()["y"]
    assert page.evaluate(SMALL_TARGETS) == []

    page.locator(".unit-head").click()
    assert page.evaluate("document.documentElement.scrollWidth") == 390 and serious_findings(page) == []
    button("Steady").click()
    expect(page.get_by_role("dialog", name="Steady")).to_contain_text("Never flees.")


def test_a_unit_that_an_edit_has_shrunk_by_its_fallen_is_named(visit, client):
    path = imported(client, load_game(FILES).slug, "Faction: Wardens", "Warden Squad").partition("?")[0]
    page = visit(service_workers="block")
    page.goto(f"/shared/{shared(client, path)}/play/")
    expect(page.locator("#dock")).to_be_visible()
    expect(page.locator("#shrunk")).to_be_hidden()
    key = f"play:{page.evaluate('location.pathname')}"
    game = json.loads(page.evaluate("key => localStorage.getItem(key)", key))
    (army,) = game["armies"].values()
    army["version"] -= 1
    game["facts"][f"{army['units'][0]['id']}/Warden#28/down"] = True
    page.evaluate("([key, text]) => localStorage.setItem(key, text)", [key, json.dumps(game)])
    page.reload()
    expect(page.locator("#shrunk")).to_contain_text("Warden Squad 1 now has fewer models")


def test_an_opponents_army_follows_its_games_presentation(visit, client):
    game = load_game(FILES)
    edit(game, "style: skirmish")
    token = shared(client, imported(client, game.slug, "Faction: Wardens", "Warden Squad").partition("?")[0])
    page = visit(service_workers="block")
    page.goto(f"/shared/{token}/play/#against={token}")
    expect(page.locator("#opponent .kind").first).to_be_visible()
    edit(game, "style: regiments")
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(page.locator("#opponent .rank").first).to_be_visible()
    expect(page.get_by_text("Your opponent has changed their list.")).to_have_count(0)
