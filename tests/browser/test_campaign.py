"""Three warbands play two battles each, in a browser, and their treasuries match sums done by hand."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.accessibility import assert_usable
from tests.campaigns import ruin_raiders

pytestmark = pytest.mark.database_free


class Warband:
    def __init__(self, page, link, name, *units):
        """Each unit is its name, and then its gear."""
        self.page, self.link, self.name = page, link, name
        page.goto(link)
        self.follow("Join with a roster")
        page.get_by_label("Your name").fill(f"Player of {name}")
        page.get_by_label("Your roster’s name").fill(name)
        self.press("Sellswords")
        page.wait_for_url("/rosters/*/")
        for unit, *gear in units:
            self.press(f"Add {unit}")
            if gear:
                self.follow(f"Options for {unit}")
                self.pick(*gear)
                page.get_by_role("link", name="Units", exact=True).click()
        self.pay()
        self.path = page.url

    def press(self, name, within=None):
        (within or self.page).get_by_role("button", name=name).first.click()

    def follow(self, name):
        self.page.get_by_role("link", name=name).first.click()

    def pick(self, *gear):
        for name in gear:
            total = self.page.locator("#total .sum").inner_text()
            self.page.locator(
                f".editor button[value$=' 1']:is([aria-label*={name}], :has-text('{name}'))"
            ).first.click()
            expect(self.page.locator("#total .sum")).not_to_have_text(total)

    def pay(self, **prices):
        self.page.get_by_role("link", name="Pay", exact=True).click()
        for name, price in prices.items():
            self.page.get_by_label(f"{name}: gc").fill(price)
        self.press("Pay, and enter it all")
        expect(self.page.get_by_role("heading", name=self.name)).to_be_visible()

    def open(self, link=""):
        self.page.goto(self.path)
        if link:
            self.follow(link)

    def report(self, result, other):
        self.open("Report a battle")
        self.page.locator("[name=who1]").select_option(label=other.name)
        self.page.get_by_role("radio", name=result).check()
        self.press("Send the result")

    def confirm(self):
        self.page.goto(self.link)
        self.press("Confirm")

    def unit(self, name):
        return self.page.get_by_role("region", name=name)

    def collect(self, income):
        self.page.get_by_label("gc gained").fill(income)
        self.press("Enter it all")
        expect(self.page.get_by_role("heading", name=self.name)).to_be_visible()

    def has(self, funds, rating):
        self.open()
        expect(self.page.locator("#funds dd")).to_have_text(f"{funds} gc")
        expect(self.page.locator("#rating dd")).to_have_text(str(rating))


def test_three_warbands_play_two_battles_each(visit):
    ruin_raiders.load()
    page = visit()
    page.get_by_role("link", name="Campaigns").click()
    page.get_by_role("link", name="Make a campaign").click()
    page.get_by_role("link", name="Ruin Raiders").click()
    page.get_by_label("Name of the campaign").fill("Ash Road")
    page.get_by_role("button", name="Make the campaign").click()
    link = page.get_by_label("Link to this campaign").input_value()
    crows = Warband(page, link, "Crows", ("Captain", "Sword"), ("Squire", "Bow"))
    rats = Warband(visit(), link, "Rats", ("Captain", "Bow"), ("Squire", "Sword"))
    owls = Warband(visit(), link, "Owls", ("Captain",), ("Thugs", "Sword"))

    # The first battle is played and reported in Play, where the Crows' squire goes down. He dies of it.
    crows.page.goto(rats.path)
    crows.follow("Play against this")
    expect(page.locator("#opponent")).to_contain_text("Rats")
    page.get_by_role("button", name="My army").click()
    page.locator("#mine").get_by_role("article", name="Squire").get_by_role("button", name="Down").click()
    page.get_by_role("button", name="Scores").click()
    page.get_by_role("radio", name="Won").check()
    crows.press("Send the result")
    crows.follow("After the battle")
    expect(page.locator(".fate").first).to_contain_text(re.compile("Squire.*Went down", re.S), use_inner_text=True)
    crows.press("+1 Experience for all")
    crows.unit("Squire").get_by_label("State").select_option("dead")
    crows.unit("Squire").get_by_label("The gear goes to the stash").check()
    assert_usable(page, 320, "light")
    crows.collect("65")
    rats.confirm()
    captain = rats.unit("Captain")
    captain.get_by_text("Add an injury").click()
    captain.get_by_label("From the game").first.select_option("Scar")
    captain.get_by_label("Stat changed").first.select_option(label="Fight: 3+ → 4+")
    captain.get_by_label("State").select_option("recovering")
    rats.collect("30")
    rats.has(200 - 75 - 30 + 30, rating=5)

    # The Crows sell the dead man's bow, and the Owls buy one above its price.
    crows.open("Hand out or sell")
    assert_usable(page, 320, "dark")
    page.get_by_label("Its price, in gc").fill("9")
    crows.press("Sell")
    owls.open("Captain")
    owls.follow("Buy more")
    owls.page.wait_for_url("/rosters/**")
    owls.pick("Bow")
    owls.pay(Bow="22")

    rats.open("Play")
    expect(rats.page.locator("#mine")).not_to_contain_text("Captain")
    rats.report("Drew", owls)
    rats.page.get_by_label("gc paid out").fill("4")
    rats.collect("40")
    owls.confirm()
    owls.collect("35")
    owls.report("Won", crows)
    owls.collect("50")
    crows.confirm()
    crows.collect("20")

    crows.has(200 - 70 - 35 + 65 + 9 + 20, rating=6)
    rats.has(200 - 75 - 30 + 30 + 40 - 4, rating=10)
    owls.has(200 - 60 - 35 - 22 + 35 + 50, rating=10)
    expect(rats.page.get_by_role("link", name="Captain")).to_contain_text(re.compile(r"Fight\s*4\+"))
    owls.page.goto(f"{link}log/")
    for told in (
        "Squire died.",
        "Captain suffered an injury: Scar",
        "Sold Bow. +9 gc",
        "Bought Bow for Captain. −22 gc",
    ):
        expect(owls.page.locator(".log")).to_contain_text(told)
    for address in (link, crows.path, f"{crows.path}log/"):
        page.goto(address)
        assert_usable(page, 320, "light")
