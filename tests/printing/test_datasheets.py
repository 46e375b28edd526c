"""A community game's cards: one anatomy for a deck, its glossary, joined units and ranks of boxes."""

from collections import Counter
from dataclasses import replace
from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from armybuilder.exchange.lists import ArmyList
from armybuilder.printing.paper.cards.faces import card_format
from armybuilder.printing.paper.cards.positions import arrange
from armybuilder.printing.paper.job import SIZES, Options
from armybuilder.printing.plan import plan
from armybuilder.printing.subjects import roster_subject
from catalog.rules.force import Force, ForceUnit, Pick, Profile, Stat
from catalog.rules.game_parts import Rule
from catalog.rules.presentation import Presentation
from tests.pdfs import MM, assert_legible, cards_of, printed, squeezed

pytestmark = [pytest.mark.django_db, pytest.mark.database_free]
USES = {"W": "wounds", "Luck": "track", "Traits": "keywords", "Text": "text", "Notes": "text"}


def row(use, heading, name, *, is_core=False, **stats):
    cells = tuple(Stat(column, value, use=USES.get(column, "")) for column, value in stats.items())
    return Profile(name, cells, heading, use, is_core)


def lengthy(word):
    return f"It {word} " + "and so on " * 12


SLING = row("weapon", "Ranged", "Sling", Range="12", Hurt="1", Traits="Quiet, Quick 2")
PIKE = row("weapon", "Melee", "Pike", Range="Melee", Hurt="2", Traits="-")
LEADS = row("ability", "Abilities", "Leader", Text="He may lead these: Pikes. " + lengthy("leads"))
CORE = (Rule("Quick X", lengthy("hurries"), is_core=True), Rule("Leader", lengthy("attaches"), is_core=True))
PIKES = ForceUnit(
    "Pikes",
    figures=12,
    cost=Decimal(12000),
    picks=(Pick("Ensign", is_model=True), Pick("Pikeman", 11, is_model=True)),
    profiles=(row("stats", "Unit", "Pikeman", Pace="4", W="1"), row("stats", "Unit", "Ensign", Pace="5", W="1")),
    weapons=(PIKE, row("detail", "Base", "Base", Base="25x25")),
    other_costs=(("Renown", Decimal(5)),),
    line=1,
)
REEVE = ForceUnit(
    "Reeve",
    cost=Decimal(500),
    picks=(Pick("Lucky Boot"),),
    profiles=(row("stats", "Unit", "Reeve", Pace="6", W="3", Luck="2"),),
    weapons=(SLING, LEADS, row("rule", "Charms", "Lucky Boot", is_core=True, Text=lengthy("kicks"))),
    rules=CORE,
    badges=(Stat("Ward", "4+"),),
    line=2,
)
HOST = Force("", "", "Pike and Shot", "1", (PIKES, REEVE), currency="pts", datasheets=True)


def cards(*units, size="sheet", style="", **options):
    force = replace(HOST, units=units or HOST.units, presentation=Presentation(style=style))
    found = cards_of(printed("cards", ArmyList(force), size=size, **options))
    for card in found:
        assert_legible(card, 3)
    return found


def at(card, text, after=""):
    """Where on its card the text begins, across and down."""
    chars = [char for char in card.chars for _ in squeezed(char["text"])]
    char = chars[card.text.index(squeezed(text), card.text.index(squeezed(after)))]
    return char["x0"] * MM - card.box[0], char["bottom"] * MM - card.box[1]


def is_in_line(one, other):
    return one[0] < other[0] and abs(one[1] - other[1]) < 1.5


@pytest.mark.parametrize("size", SIZES)
def test_stat_lines_are_named_in_front_under_one_row_of_labels(size):
    pikes, reeve, *_ = cards(size=size)
    assert pikes.text.count("Pace") == 1 and "↑" not in pikes.text
    assert is_in_line(at(pikes, "Pikeman"), at(pikes, "4", after="Pace"))
    assert is_in_line(at(pikes, "Ensign"), at(pikes, "5", after="Ensign"))
    assert is_in_line(at(reeve, "Pace"), at(reeve, "Ward")) and "Ward4+" in reeve.text


def test_details_and_further_currencies_are_one_line_and_costs_are_grouped():
    pikes = cards()[0]
    assert "Base:25x25·Renown:5" in pikes.text and "Cost" not in pikes.text
    assert pikes.text.startswith("Pikes12,000pts")


def test_a_figure_with_a_name_is_a_stat_on_every_card():
    tanks = [
        ForceUnit(name, profiles=(row("stats", "Vehicle", name, Armour=armour, Seats="2"),))
        for name, armour in (("Tortoise", "Super-heavy Tank 11+"), ("Hare", "Car 6+"))
    ]
    for card in cards(*tanks, size="poker"):
        assert is_in_line(at(card, "Armour"), at(card, "Seats")) and "Armour:" not in card.text


@pytest.mark.parametrize(("size", "is_beside"), [("sheet", True), ("poker", False)])
def test_a_weapons_keywords_have_one_place(size, is_beside):
    reeve = cards(size=size)[1]
    assert "[Quiet,Quick2]" in reeve.text and "Traits" not in reeve.text
    assert is_in_line(at(reeve, "Sling"), at(reeve, "[Quiet")) == is_beside


def test_core_rules_are_in_the_glossary_and_a_units_own_on_its_card():
    _, reeve, mayor, glossary = cards(PIKES, REEVE, replace(REEVE, name="Mayor", weapons=(LEADS,), picks=()))
    assert "Hemayleadthese" in reeve.text and "Hemayleadthese" in mayor.text and "Itkicks" in reeve.text
    assert "Rules:LeaderRanged" in reeve.text  # its weapon names the other
    assert "Rules:QuickX,Leader" in mayor.text
    assert "Itattaches" not in reeve.text and "Leader:Itattaches" in glossary.text and "Ithurries" in glossary.text
    assert "Itleads" not in glossary.text and "Itkicks" not in glossary.text


def test_a_hero_keeps_his_rules_in_a_game_whose_every_file_is_core():
    hero = ForceUnit("Hero", profiles=(row("stats", "Unit", "Hero", is_core=True, Text="Quick 2"),), rules=CORE)
    card, glossary = cards(hero)
    assert "Itattaches" in card.text and "Ithurries" in glossary.text


def test_a_decks_cells_stand_alike_whatever_each_holds():
    kinds = [row("stats", "Unit", "Folk", Kind=kind, A="1", B="2", C="3", D="4") for kind in ("Foot", "Heavy horsemen")]
    foot, horse = cards(*(ForceUnit("Folk", profiles=(line,)) for line in kinds), size="poker")
    assert at(foot, "A1") == pytest.approx(at(horse, "A1"), abs=0.01)


def test_a_weapons_long_note_is_printed_once_for_all_who_carry_it():
    club = row("weapon", "Melee", "Club", Hurt="1", Notes=lengthy("bruises"))
    first, second, glossary = cards(*(ForceUnit(name, weapons=(club,)) for name in ("Oaf", "Lout")))
    assert all("Club(seeglossary)1" in card.text and "bruises" not in card.text for card in (first, second))
    assert "Club:Itbruises" in glossary.text


def test_markdown_is_shown_and_never_printed():
    marked = (
        "Pick a **^^Marsh Folk^^** *ally* <b>now</b>.\n\n| D6 | Result |\n|---|---|\n| 1-3 | Sinks |\n| 4+ | Swims |"
    )
    (card,) = cards(ForceUnit("Wader", rules=(Rule("Ford", "plain", marked),)))
    assert "Ford:PickaMarshFolkally<b>now</b>.D6Result1-3Sinks4+Swims" in card.text
    assert at(card, "Result")[0] == pytest.approx(at(card, "Swims")[0], abs=0.1)
    assert is_in_line(at(card, "1-3"), at(card, "Sinks"))


def test_other_scripts_stand_in_their_place_among_the_rest():
    (card,) = cards(ForceUnit("Ёж", rules=(Rule("Spines", "It rolls, и катится далеко, and then it stops."),)))
    assert "Itrolls,икатитсядалеко,andthenitstops." in card.text
    assert at(card, "катится")[1] == pytest.approx(at(card, "rolls")[1], abs=0.2)


def test_a_joined_datasheet_has_all_of_both_units():
    together, glossary = cards(PIKES, replace(REEVE, joins=1), joined=True)
    assert together.text.startswith("Pikes+Reeve12,500pts") and together.text.count("Pace") == 1
    assert is_in_line(at(together, "Reeve", after="pts"), at(together, "4+"))
    assert at(together, "Sling(Reeve)")[1] < at(together, "Pike", after="Melee")[1]
    assert all(text in together.text for text in ("Hemayleadthese", "Itkicks", "1.12", "Reeve#2W321"))
    assert "Itattaches" in glossary.text


def test_joining_is_by_choice_and_takes_one_unit_of_a_stack():
    def deck(**options):
        force = replace(HOST, units=(replace(PIKES, count=3), replace(REEVE, joins=1)))
        found = plan("cards", roster_subject(ArmyList(force)), Options(size="sheet", **options)).parts[0]
        return [(found.cards[index].unit.name, stamp) for index, stamp in found.copies if stamp]

    assert deck(joined=False) == [("Pikes", "×3"), ("Reeve", "#4")]
    assert deck(joined=True) == [("Pikes + Reeve", "#1"), ("Pikes", "×2")]
    assert deck(joined=True, only=("Reeve",)) == [("Pikes + Reeve", "#1")]


def test_a_leader_whose_unit_has_gone_keeps_its_own_card():
    assert cards(PIKES, replace(REEVE, joins=9), joined=True)[1].text.startswith("Reeve500")


@pytest.mark.parametrize("size", ["poker", "sheet"])
def test_a_regiments_boxes_stand_in_ranks(size):
    pikes = cards(replace(PIKES, count=2), size=size, style="regiments")[0]
    first, fifth, sixth = (at(pikes, text, after="W#1") for text in ("12345", "5", "678"))
    assert is_in_line(first, fifth) and sixth[0] == pytest.approx(first[0], abs=0.3) and sixth[1] > first[1] + 3
    assert pikes.text.count("678910") == 2 and "1.1" not in pikes.text


def test_an_extra_track_stands_beside_the_wounds():
    reeve = cards()[1]
    assert is_in_line(at(reeve, "W321"), at(reeve, "Luck21", after="W321"))


def test_a_table_that_continues_repeats_its_labels():
    guns = tuple(row("weapon", "Guns", f"Gun{n}x", Reach="9", Shots="2") for n in range(60))
    parts = cards(ForceUnit("Ark", weapons=guns), size="poker")
    assert len(parts) > 1 and all("GunsReachShots" in part.text for part in parts)
    assert all(f"{gun.name}92" in "".join(part.text for part in parts) for gun in guns)


def text(longest_word, most_words):
    stems = st.text("WMmilЖ8<&•", min_size=1, max_size=4)
    word = st.builds(lambda stem, n: (stem * n)[:n], stems, st.integers(1, longest_word))
    return st.lists(word, min_size=1, max_size=most_words).map(" ".join)


names = st.one_of(text(12, 6), text(80, 1))
values = st.one_of(text(4, 1), text(16, 1), text(20, 6))
stats = st.builds(Stat, text(14, 2), values, use=st.sampled_from(["", "", "text", "keywords", "remark", "badge"]))


def profiles(*uses):
    columns = st.lists(stats, min_size=1, max_size=12).map(tuple)
    return st.lists(st.builds(Profile, names, columns, text(10, 1), st.sampled_from(uses)), max_size=3, unique=True)


@settings(max_examples=20)
@given(
    lines=profiles("stats", "part"),
    others=profiles("weapon", "figures", "ability"),
    rule=st.builds(Rule, names, st.one_of(text(12, 200), text(300, 2))),
    size=st.sampled_from(SIZES),
)
def test_no_letter_is_ever_lost_or_overprinted(lines, others, rule, size):
    found = cards(ForceUnit("Ark", profiles=tuple(lines), weapons=tuple(others), rules=(rule,)), size=size)
    wanted = [rule.name, rule.text, *(each.name for each in (*lines, *others))]
    wanted += (stat.value for each in (*lines, *others) for stat in each.stats)
    assert not Counter(squeezed("".join(wanted))) - Counter("".join(card.text for card in found))


def test_the_last_datasheets_follow_the_glossary_if_that_saves_a_page():
    def pages(heights, continuing=()):
        arranged = arrange(heights, card_format("sheet", "a4", ""), Options(), continuing)
        return [[number for number, _ in page.slots] for page in arranged]

    assert pages([130, 269, 50], continuing={2}) == [[0], [1], [2]]
    assert pages([130, 130, 130, 269, 150], continuing={4}) == [[0, 1], [2], [3], [4]]
    assert pages([130, 130, 130, 269, 50], continuing={4}) == [[0, 1], [3], [4, 2]]


def test_a_crowded_weapon_table_has_one_layout_throughout_its_deck():
    def armed(name, value):
        return ForceUnit(name, weapons=(row("weapon", "Arms", f"{name}gun", **dict.fromkeys("BCDEFGJK", value)),))

    [alone] = cards(armed("Pop", "7"), size="poker")
    assert is_in_line(at(alone, "Popgun"), at(alone, "7"))
    together, _ = cards(armed("Pop", "7"), armed("Big", "D6+9"), size="poker")
    assert not is_in_line(at(together, "Popgun"), at(together, "7"))


def bearer(name, *gear):
    return ForceUnit(name, picks=tuple(Pick(each.name) for each in gear), weapons=gear)


def test_gear_of_one_type_is_read_together():
    coat = row("rule", "Armour", "Coat", is_core=True, Text="Saves on 5+")
    buckler = row("rule", "Armour", "Buckler", is_core=True, Text=lengthy("adds one"))
    oaf, *_ = cards(bearer("Oaf", coat, buckler), bearer("Lout", buckler), bearer("Churl", buckler))
    assert "Saveson5+" in oaf.text and "Itaddsone" in oaf.text


def test_a_very_long_core_rule_is_looked_up_though_it_was_bought():
    flag = row("rule", "Special", "Flag", is_core=True, Text=lengthy("waves") * 9)
    card, glossary = cards(bearer("Ensign", flag))
    assert "Rules:Flag" in card.text and "Itwaves" not in card.text and "Itwaves" in glossary.text


def test_a_weapon_whose_note_is_in_the_glossary_is_not_called_a_rule():
    club = row("weapon", "Melee", "Club", Hurt="1", Notes=lengthy("bruises"))
    oaf, *_ = cards(bearer("Oaf", club), bearer("Lout", club))
    assert "Club" in oaf.text and "Rules:" not in oaf.text


def test_stat_lines_that_have_the_same_text_say_it_once():
    lines = tuple(row("stats", "Unit", name, Pace=pace, Text="Fen folk") for name, pace in (("Oaf", "4"), ("Imp", "5")))
    (card,) = cards(ForceUnit("Mob", profiles=lines))
    assert card.text.count("Fenfolk") == 1 and "Oaf/Imp" in card.text
