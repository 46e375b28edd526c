"""A set-up choice that the organiser makes for everybody."""

from dataclasses import replace

import pytest
from lxml import html

from catalog.registry import rules_of
from catalog.rules.choices import Choices, Selection
from catalog.rules.protocol import Ids
from catalog.rules.setup_choices import SetupAnswer, SetupChoice
from tests.community import builders as b
from tests.community.loading import load_game
from tests.events.club import Club, fields
from tests.helpers import force_at, words
from tests.rosters.live_page import LivePage

pytestmark = [pytest.mark.django_db, pytest.mark.database_free]
SEASON, RELICS = "Mood · Season", "Mood · Relics"


def _only_with(wanted, name):
    without = b.modifier("set", "hidden", "true", b.when("lessThan", 1, wanted, "roster", deep=True))
    return b.model(name, b.cost(5), without, id=f"{wanted}-{name}")


def _mood(prefix):
    """Each faction has its own ids for it. A Drake is not offered in winter."""
    seasons = (b.entry(name, id=f"{prefix}-{name}") for name in ("Summer", "Winter"))
    season = b.group("Season", *b.exactly(1), *seasons, id=f"{prefix}-season", default=f"{prefix}-Summer")
    relics = b.entry("Relics", b.most(1), id=f"{prefix}-relics")
    bribe = b.entry("Bribe", b.most(1), b.cost(5), id=f"{prefix}-bribe")
    in_winter = b.modifier("set", "hidden", "true", b.when("atLeast", 1, f"{prefix}-Winter", "roster", deep=True))
    drake = b.model("Drake", b.cost(50), in_winter, id=f"{prefix}-drake")
    needy = (_only_with(f"{prefix}-relics", "Shrine"), _only_with(f"{prefix}-Summer", "Gnat"))
    return b.entry("Mood", *b.exactly(1, "roster"), season, relics, bribe, id=f"{prefix}-mood"), drake, *needy


@pytest.fixture
def game():
    """Only Eels have a Creed, and they have no Mood."""
    sizes = b.group("Size", *b.exactly(1), b.entry("Raid (400 points)"), b.entry("War (900 points)"))
    creed = b.entry("Creed", *b.exactly(1, "roster"), b.entry("Zeal", b.most(1)))
    scale = b.entry("Scale", *b.exactly(1, "roster"), sizes)
    return load_game(
        {
            "Pond.gst": b.system_file("Pond", b.currency("pts"), b.force("Army"), scale),
            "Ducks.cat": b.catalogue_file("Ducks", "pond", *_mood("d")),
            "Eels.cat": b.catalogue_file("Eels", "pond", creed, b.model("Elver", b.cost(10))),
            "Geese.cat": b.catalogue_file("Geese", "pond", *_mood("g")),
        }
    )


def mood_of(force):
    return sorted(pick.name for unit in force.units if unit.name == "Mood" for pick in unit.picks)


def fix(club, answers):
    page = html.fromstring(club.organiser.get(f"{club.path}edit/").text)
    names = {select.label.text_content().strip(): select.name for select in page.xpath("//details//select")}
    typed = {names[label]: answer for label, answer in answers.items()}
    return club.organiser.post(f"{club.path}edit/", fields(limit="300", **typed))


def test_what_most_factions_share_is_offered_less_sizes_and_purchases(game):
    assert set(rules_of(game.current).setup_choices()) == {
        SetupChoice("Mood", "Season", ("Summer", "Winter")),
        SetupChoice("Mood", "Relics"),
    }


def test_an_answer_goes_by_names_and_holds_even_if_its_line_was_removed(game):
    rules = rules_of(game.current)
    answers = [SetupAnswer("Mood", "Season", "Winter"), SetupAnswer("Mood", "Relics", True)]
    for faction in ("ducks", "geese"):
        begun = rules.start(Choices(faction=faction))
        fixed = rules.with_setup(begun, answers, Ids())
        assert mood_of(rules.evaluate(fixed)) == ["Relics", "Winter"]
        assert rules.with_setup(fixed, answers, Ids()) == fixed
        off = rules.with_setup(fixed, [SetupAnswer("Mood", "Relics", False)], Ids())
        assert mood_of(rules.evaluate(off)) == ["Winter"]
    house_line = Selection("house:gone:unit", line=begun.forces[0].line + 1, force=begun.forces[0].line)
    restored = rules.with_setup(replace(begun, selections=(house_line,)), answers, Ids())
    assert mood_of(rules.evaluate(restored)) == ["Relics", "Winter"]
    assert len({line.line for line in restored.selections}) == 2
    eels = rules.start(Choices(faction="eels"))
    assert rules.with_setup(eels, answers, Ids()) == eels


def test_entries_are_checked_with_it_and_rosters_follow(game, client):
    club = Club(game.slug, limit="300")
    wren = club.enter("Wren", "Faction: Geese", "Drake")
    club.enter("Pike", "Faction: Eels", "Elver")
    begun = client.post(f"{club.path}start/", {"start": "ducks"}).url
    LivePage(client, begun).tap("add d-drake")
    club.submit(client, begun, "Ann")
    assert [row[3] for row in club.table()] == ["Legal"] * 3
    fix(club, {SEASON: "Winter", RELICS: "on"})
    assert [row[3] for row in club.table()] == ["Not legal", "Legal", "Not legal"]
    assert mood_of(force_at(begun)) == ["Relics", "Winter"]
    page = words(client.get(club.path))
    assert "Mood · Season Winter" in page and "Mood · Relics On" in page and "edited the roster" not in page
    assert mood_of(force_at(client.post(f"{club.path}start/", {"start": "geese"}).url)) == ["Relics", "Winter"]

    # Wren's roster has a limit of its own, so it stays, and is told what the event replaces.
    assert mood_of(force_at(wren.roster)) == ["Summer"]
    assert "Mood · Season Winter" in words(wren.get(club.submit_path(wren.roster)))

    club.edit(limit="300", title="Thaw Cup")  # from a page that has no such fields
    assert len(club.event.fixed_setup) == 2
    assert "Select a valid choice" in words(fix(club, {SEASON: "Spring"}))
    fix(club, {SEASON: "", RELICS: ""})
    assert [row[3] for row in club.table()] == ["Legal"] * 3 and club.event.fixed_setup == []


@pytest.mark.parametrize(("unit", "wanted"), [("Shrine", "Relics"), ("Gnat", "Summer")])
def test_a_player_is_not_told_to_pick_what_the_event_rules_out(game, unit, wanted):
    club = Club(game.slug, limit="300")
    club.enter("Wren", "Faction: Geese", "Mood: Relics", unit)
    fix(club, {SEASON: "Winter", RELICS: "off"})
    assert club.table()[0][4] == f"{unit} needs “{wanted}”, which this event’s set-up rules out. Remove {unit}."
