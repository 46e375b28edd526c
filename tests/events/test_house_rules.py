"""What an event takes of house rules: none, the packs that it names, or any."""

from dataclasses import replace
from decimal import Decimal

import pytest
from django.http import HttpRequest
from django.test import Client
from django.utils import timezone
from lxml import html

from armybuilder.accounts.guests import guest_of
from armybuilder.events import operations, terms
from armybuilder.events.models import Entry
from armybuilder.exchange.exports import as_text
from armybuilder.rosters.access import Keeper, army_of
from armybuilder.rosters.creating import create_roster
from catalog.house.keys import pack_key
from catalog.models import Game, Option
from catalog.revisions import publish
from catalog.rules.choices import Selection, choices_from_json, numbered
from catalog.rules.errors import InputError
from catalog.rules.house_lines import HouseLine, OwnUnit
from tests.events.club import Club, fields
from tests.helpers import SC, SST, army, change_unit, force_at, form_values, stored, words
from tests.house.packs import make_pack, use_of, with_house, with_own_unit
from tests.pdfs import text_of

pytestmark = pytest.mark.django_db


def a_pack(game=SC, **more):
    return make_pack(Game.objects.get(slug=game), "Beasts", {"HP": "4"}, {"Dmg": "2"}, **more)


def naming(*packs):
    return {"house_rules": "packs", "packs": "\r\n".join(f"https://club.test/packs/{each.slug}/" for each in packs)}


def player(*, changed=False, own=False, pack=None, cards_of=None, options=()):
    """A guest with a Marine, and what else is asked for. `roster` is its path."""
    found = army(SC, "Marine")
    packs = tuple(use_of(each) for each in (pack, cards_of) if each)
    choices = replace(found.choices, selections=numbered(found.choices.selections), packs=packs)
    if changed:
        choices = with_house(choices, 1, HouseLine(price=Decimal(1)))
    if own:
        choices = with_own_unit(choices, HouseLine(price=Decimal(7), unit=OwnUnit("Gull")))
    if pack:
        troll = Selection(pack_key(pack.slug, "bog-troll"), line=50, label="Bog Troll", options=options)
        choices = replace(choices, selections=(*choices.selections, troll))
    client, request = Client(), HttpRequest()
    client.keeper = Keeper(guest=guest_of(request))
    client.cookies.load(request.COOKIES)
    client.roster = create_roster(keeper=client.keeper, revision=found.revision, choices=choices).get_absolute_url()
    return client


def submit(club, client):
    return club.submit(client, client.roster, "Ada")


def copy_for(club, client):
    return client.post(club.submit_path(client.roster).replace("submit", "adapt")).url.partition("?")[0]


def packs_at(path):
    return choices_from_json(stored(path).choices).packs


@pytest.mark.database_free
def test_an_event_refuses_each_house_line_by_name_and_offers_a_copy_without_them():
    club, ada = Club(), player(changed=True, own=True, pack=a_pack())
    page = words(submit(club, ada))
    assert "Marine is changed by a house rule, which this event does not allow." in page
    assert "Gull is a player’s own unit" in page
    assert "Bog Troll is from a pack that this event does not use." in page
    roster = stored(ada.roster)
    with pytest.raises(InputError, match="Gull"):
        snapshot = terms.snapshot_of(club.event, roster)
        operations.submit(club.event, keeper=ada.keeper, roster=roster, snapshot=snapshot, player="Ada")
    assert not Entry.objects.exists()
    copy = copy_for(club, ada)
    assert (force_at(copy).units, packs_at(copy)) == (army(SC, "Marine").force.units, ())
    club.submit(ada, copy, "Ada")
    submit(club, ada)  # nor does it replace that one
    assert [row[3] for row in club.table()] == ["Legal"]


@pytest.mark.database_free
def test_a_named_pack_is_taken_at_its_pinned_revision_and_nothing_else_is():
    pack, other = a_pack(), a_pack(slug="other-x1")
    club, pinned = Club(**naming(pack)), use_of(pack)
    change_unit("bog-troll", pack.slug, cost=60)
    pack.refresh_from_db()
    club.edit(title="Renamed", **naming(pack))
    for refused in (player(changed=True), player(own=True), player(pack=other)):
        assert "does not take" in words(submit(club, refused))
    submit(club, player(pack=pack, cards_of=other))
    entry = Entry.objects.get()
    assert choices_from_json(entry.choices).packs == (pinned,)
    assert entry.outcome["total"] == army(SC, "Marine").force.total + 30
    assert "All legal, 1 with house rules" in words(club.organiser.get(club.path))
    assert "Legal with house rules" in club.organiser.get(f"{club.path}entries.csv").text
    assert html.fromstring(Client().get(club.path).text).xpath(f"//a[contains(@href, '{pack.slug}')]")


@pytest.mark.database_free
def test_an_option_that_the_pinned_revision_lacks_is_not_lost_in_silence():
    pack = a_pack()
    club = Club(**naming(pack))
    Option.objects.create(game=pack, name="Log", cost=9, group=Option.objects.get(game=pack).group)
    publish(pack)
    pack.refresh_from_db()
    submit(club, player(pack=pack, options=(Selection("log"),)))
    [[*_, verdict, findings]] = club.table()
    assert verdict == "Not legal, with house rules"
    assert "Log" in findings


@pytest.mark.database_free
@pytest.mark.parametrize("allowed", ["none", "any"])
def test_a_private_pack_goes_with_no_entry(allowed):
    club, secret = Club(house_rules=allowed), a_pack(draft=True)
    ada = player(pack=secret)
    assert "Bog Troll is from a pack that" in words(submit(club, ada))
    assert not Entry.objects.exists()
    assert packs_at(copy_for(club, ada)) == ()
    submit(club, player(cards_of=secret))
    assert "packs" not in Entry.objects.get().choices


def test_new_terms_check_entries_again():
    pack = a_pack()
    club = Club(house_rules="any")
    submit(club, player(changed=True, pack=pack))
    assert club.table()[0][3] == "Legal with house rules"
    club.edit(**naming(pack))
    [[*_, verdict, findings]] = club.table()
    assert (verdict, "Marine is changed" in findings) == ("Not legal, with house rules", True)
    assert "Bog Troll is from" not in findings
    club.edit()
    assert "Bog Troll is from a pack" in club.table()[0][4]
    assert club.event.packs == []


def test_a_roster_for_the_event_has_its_packs_and_is_held_to_them():
    club, ada, pack = Club(), Client(), a_pack()
    start = {"start": terms.starts_for(club.event)[0].value}
    early = ada.post(f"{club.path}start/", start).url
    club.edit(**naming(pack))
    late = ada.post(f"{club.path}start/", start).url
    assert packs_at(early) == packs_at(late) == (use_of(pack),)
    pinned, outsider = use_of(pack), player(cards_of=pack)
    change_unit("bog-troll", pack.slug, cost=60)
    assert ada.get(late).status_code == outsider.get(outsider.roster).status_code == 200
    assert [packs_at(path)[0].revision for path in (late, outsider.roster)] == [pinned.revision, pinned.revision + 1]


@pytest.mark.database_free
def test_entries_outlast_a_withdrawn_pack_which_nobody_new_is_given():
    pack = a_pack()
    club, bo = Club(**naming(pack)), Client()
    submit(club, player(pack=pack))
    Game.objects.filter(pk=pack.pk).update(withdrawn_at=timezone.now())
    form = form_values(club.organiser.get(f"{club.path}edit/"), "title")
    assert club.organiser.post(f"{club.path}edit/", {**form, "limit": "90"}).status_code == 302
    club.switch("publish")
    path = Entry.objects.get().get_absolute_url()
    assert club.table()[0][3] == "Legal with house rules"
    assert all("Bog Troll" in words(bo.get(path + page)) for page in ("", "play/"))
    assert "BogTroll" in text_of(bo.get(f"{path}list.pdf").content)
    assert pack.slug not in bo.get(club.path).text
    assert packs_at(bo.post(f"{path}copy/").url) == ()
    assert packs_at(bo.post(f"{club.path}start/", {"start": terms.starts_for(club.event)[0].value}).url) == ()


@pytest.mark.database_free
def test_a_link_must_be_that_of_an_open_pack_for_the_game():
    club = Club()
    for links, said in (
        (naming(a_pack(slug="secret-x1", draft=True))["packs"], "No pack is open at"),
        (f"/games/{SC}/", "No pack is open at"),
        (naming(a_pack(SST))["packs"], "is for another game"),
        ("", "Paste the link of at least one pack."),
        (" ".join(map(str, range(50))), "An event names at most"),
    ):
        assert said in words(club.organiser.post(f"{club.path}edit/", fields(house_rules="packs", packs=links)))
    assert (club.event.house_rules, club.event.terms_version) == ("none", 0)


@pytest.mark.database_free
def test_a_pasted_list_is_held_to_the_same_terms():
    pack = a_pack()
    club, text = Club(**naming(pack)), as_text(army_of(stored(player(changed=True, pack=pack).roster)))
    page = Client().post(f"{club.path}import/", {"text": text}, follow=True)
    assert "Marine is changed by a house rule" in words(page)
    assert "Bog Troll is from" not in words(page)
    assert not html.fromstring(page.text).xpath("//input[@name='player']")
