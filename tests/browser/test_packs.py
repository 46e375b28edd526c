"""From no account to a friend's printed card, for a pack of a community game."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.exchange.salt_marsh import DRIFTERS, load_salt_marsh
from tests.helpers import PASSWORD
from tests.pdfs import text_of

pytestmark = pytest.mark.database_free


def test_a_player_makes_a_pack_and_a_guest_prints_its_unit(visit):
    load_salt_marsh()
    author = visit(1280)
    author.goto("/workshop/")
    author.get_by_role("link", name="Create an account").click()
    for name, value in {"username": "ann", "password1": PASSWORD, "password2": PASSWORD}.items():
        author.locator(f"[name={name}]").fill(value)
    author.get_by_role("button", name="Sign up").click()

    author.get_by_role("link", name="New pack").click()
    author.get_by_label("Title of the pack").fill("Bog Beasts")
    author.get_by_label("For which game").select_option(label="Salt Marsh")
    author.get_by_role("button", name="Make the pack").click()
    author.get_by_label("For which faction").select_option(label=DRIFTERS)
    author.get_by_role("button", name="Make the pack").click()
    workshop = author.url

    author.get_by_role("link", name="Add a unit").click()
    for name, value in {"name": "Bog Troll", "cost": "35", "stat_m": "7", "stat_w": "4"}.items():
        author.locator(f"[name={name}]").fill(value)
    author.get_by_label("Troops", exact=True).check()
    expect(author.locator("#preview")).to_contain_text("It fits one poker card.")
    author.locator("[name=_save]").first.click()
    expect(author.locator(".messagelist .success")).to_be_visible()
    author.goto(workshop)
    author.get_by_role("button", name="Share it by link").click()

    friend = visit()
    friend.goto(author.get_by_label("Link for players").input_value())
    expect(friend.locator("main")).to_contain_text("The game’s other rules do not count them")
    friend.get_by_role("button", name="Eel Drifters").click()
    troops = friend.locator("#offers details", has_text="Troops")
    troops.get_by_role("button", name="Add Bog Troll").click()
    expect(friend.locator("#total")).to_contain_text("35 pts")
    expect(friend.locator("#total")).to_contain_text("with house rules")
    friend.get_by_role("link", name="Print").click()
    with friend.expect_download() as waiting:
        friend.get_by_role("button", name="Download PDF").click()
    text = text_of(Path(waiting.value.path()).read_bytes())
    assert all(part in text for part in ("BogTroll", "FromBogBeasts", "SaltMarsh"))
