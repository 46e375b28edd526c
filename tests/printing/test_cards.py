from collections import Counter
from dataclasses import replace
from io import BytesIO
from itertools import product

import pdfplumber
import pikepdf
import pypdfium2
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from armybuilder.exchange.lists import ArmyList
from armybuilder.printing.output import pdf_of
from armybuilder.printing.paper.job import SIZES, Options
from armybuilder.printing.plan import plan
from armybuilder.printing.subjects import roster_subject
from catalog.artwork.colours import luminance
from catalog.artwork.pictures import make_picture
from catalog.rules.choices import Choices
from catalog.rules.errors import InputError
from catalog.rules.force import Profile, Stat
from catalog.rules.game_parts import Rule
from catalog.rules.themes import THEMES
from tests.helpers import GAMES, SC, SST, army, bundled, change_unit, png
from tests.pdfs import (
    MM,
    assert_legible,
    box_of,
    cards_of,
    in_order,
    pages_of,
    printed,
    runs_through,
    squeezed,
    text_of,
)
from tests.printing.subjects import units_of
from tests.sixth_game import SIXTH

pytestmark = [pytest.mark.django_db, pytest.mark.database_free]
DIMENSIONS = {"poker": (63, 88), "tarot": (70, 120), "index": (127, 76.2)}
PAPERS = {"a4": (210, 297), "letter": (215.9, 279.4)}


def texts_of(unit):
    profiles = (*unit.profiles, *unit.weapons)
    stats = [text for profile in profiles for stat in profile.stats for text in (stat.value, stat.usual)]
    # A sentence that is alone in its profile needs no label.
    stats += [s.name for p in profiles for s in p.stats if len(p.stats) > 1 or len(s.value.split()) < 3]
    return [unit.name, *stats, *(p.name for p in profiles), *(text for r in unit.rules for text in (r.name, r.text))]


def with_units(*units):
    return ArmyList(replace(army(SC, "Marine").force, units=units))


def check_deck(subject, size, paper, theme=""):
    cards = cards_of(pdf_of(plan("cards", subject, Options(paper, size, theme=theme))))
    units = [unit for force in subject.forces for unit in force.units]
    assert len(cards) == len(units)
    for card in cards:
        assert card.size == DIMENSIONS.get(size, (round(PAPERS[paper][0] - 24, 1), card.size[1]))
        assert_legible(card, 3)
        assert min(char["size"] for char in card.chars) > 6.95
        assert squeezed(f"{subject.force.game_title} · revision 1") in card.text
    for unit in units:
        assert any(all(squeezed(text) in card.text for text in texts_of(unit)) for card in cards), unit.name


def every_pair():
    """Any two of game, size, paper and theme meet."""
    for (row, game), (column, size) in product(enumerate(GAMES), enumerate(SIZES)):
        yield game, size, list(PAPERS)[(row + column // 2) % 2], list(THEMES)[(row + column) % 4]


@pytest.mark.parametrize(("game", "size", "paper", "theme"), list(every_pair()))
def test_every_bundled_unit_is_whole_on_one_card(game, size, paper, theme):
    check_deck(units_of(bundled(game), Choices()), size, paper, theme)


@pytest.mark.parametrize(("scenario", "side"), [("shattering-winds", ""), ("invasion", "defender")])
def test_every_unit_still_fits_with_a_scenario(scenario, side):
    check_deck(units_of(bundled(SC), Choices(scenario=scenario, side=side)), "poker", "a4")


@pytest.mark.parametrize("scenario", bundled(SST).scenarios)
def test_every_set_team_fits(scenario):
    check_deck(units_of(bundled(SST), Choices(scenario=scenario)), "poker", "a4")


@pytest.mark.parametrize("paper", PAPERS)
@pytest.mark.parametrize(("count", "pages"), [(9, [9]), (10, [9, 1]), (12, [9, 3])])
def test_nine_poker_cards_to_a_page(paper, count, pages):
    pdf = printed("cards", army(SC, f"{count}x Marine"), each=True, paper=paper)
    cards = cards_of(pdf)
    assert [sum(card.page == page for card in cards) for page in range(len(pages))] == pages
    assert {page.size for page in pages_of(pdf)} == {PAPERS[paper]}
    assert [card.text.rpartition("#")[2] for card in cards] == [str(n + 1) for n in range(count)]


def test_cut_marks_and_a_true_ruler():
    with pdfplumber.open(BytesIO(printed("cards", army(SC, "9x Marine"), each=True))) as pdf:
        lines = [line for line in pdf.pages[0].lines if not any(line["stroking_color"])]
        rects = pdf.pages[0].rects
        assert sorted({round(line["x0"] * MM, 1) for line in lines if not line["width"]}) == [10.5, 73.5, 136.5, 199.5]
        assert sorted({round(line["top"] * MM, 1) for line in lines if not line["height"]}) == [
            16.5,
            104.5,
            192.5,
            280.5,
        ]
        ruler = [box_of(rect) for rect in rects if rect["top"] * MM > 286]
    assert max(box[2] for box in ruler) - min(box[0] for box in ruler) == pytest.approx(50, abs=0.05)


def test_alike_models_share_a_card_and_single_ones_have_tracks():
    many, one = cards_of(printed("cards", army(SST, "3x Trooper", "Trooper: Railgun", "2x Trooper")))
    assert many.text.endswith("×5") and "MoritaAmmo" not in many.text
    assert one.text.endswith("#4") and "RailgunAmmo10987654321" in one.text
    assert "pts" not in many.text


def test_changed_numbers_show_the_usual_ones():
    (card,) = cards_of(printed("cards", army(SC, "Scenario: Annihilation!", "Marine")))
    assert "DM40was20" in card.text and "Alldamageisdoubled" in card.text and "heal10HP" in card.text


def test_two_stat_lines_and_nested_options(sixth):
    squad, mortar = cards_of(printed("cards", army(SIXTH, "Squad: Sergeant [Sword], 4x Guard [Rifle]", "Mortar")))
    assert "Sergeant(Sword),4×Guard(Rifle)" in squad.text
    assert 'MortarPace2"' in mortar.text and 'DuginPace0"NerveD12' in mortar.text


def test_a_long_rule_continues_under_the_same_header():
    marine, medivac = army(SC, "Marine", "Medivac").force.units
    words = [f"w{n}x" for n in range(1500)]
    long = replace(medivac, rules=(Rule("Saga", " ".join(words)),))
    first, *middle, last = cards_of(printed("cards", with_units(marine, long, replace(marine, nickname="Last"))))
    assert "Marine" in first.text and "Last" in last.text
    assert all("Medivac" in card.text and card.text.endswith(f"{n}/{len(middle)}") for n, card in enumerate(middle, 1))
    assert all(word in "".join(card.text for card in middle) for word in words)


@pytest.mark.parametrize("words_before", range(0, 330, 55))
def test_a_table_that_continues_repeats_its_column_labels(words_before):
    marine = army(SC, "Marine").force.units[0]
    guns = tuple(Profile(f"Gun{n}x", (Stat("Reach", "9"), Stat("Shots", "2")), "Weapon") for n in range(30))
    lore = Profile("Marine", (Stat("Lore", "word " * words_before),))
    cards = cards_of(printed("cards", with_units(replace(marine, profiles=(lore,), weapons=guns)), size="poker"))
    assert sum("Gun" in card.text for card in cards) > 1
    assert all(("Gun" in card.text) == ("ReachShots" in card.text) and "Terran" in card.text for card in cards)
    assert all(f"{gun.name}92" in "".join(card.text for card in cards) for gun in guns)


def text(longest_word, most_words):
    word = st.builds(
        lambda stem, n: (stem * n)[:n], st.text("WMmilЖщ8<&", min_size=1, max_size=4), st.integers(1, longest_word)
    )
    return st.lists(word, min_size=1, max_size=most_words).map(" ".join)


names = st.one_of(text(12, 6), text(80, 1), text(30, 12))
stats = st.builds(Stat, text(14, 2), st.one_of(text(4, 1), text(16, 1), text(20, 6)))
profiles = st.lists(
    st.builds(Profile, names, st.lists(stats, min_size=1, max_size=12).map(tuple), text(10, 1)), max_size=3
)
rules = st.lists(st.builds(Rule, names, st.one_of(text(12, 300), text(600, 2))), max_size=3)
sizes, themes = st.sampled_from(SIZES), st.sampled_from(list(THEMES))


@settings(max_examples=40)
@example(name="8" * 33, rules=[], own=[], weapons=[], size="poker", saver=False, theme="fantasy")
@example(
    name="8",
    rules=[],
    own=[],
    weapons=[Profile("8", (Stat("Ж", "8 " * 12),), "8")],
    size="poker",
    saver=False,
    theme="fantasy",
)
@given(name=names, rules=rules, own=profiles, weapons=profiles, size=sizes, saver=st.booleans(), theme=themes)
def test_no_word_is_ever_lost(name, rules, own, weapons, size, saver, theme):
    unit = replace(
        army(SC, "Marine").force.units[0], name=name, rules=tuple(rules), profiles=tuple(own), weapons=tuple(weapons)
    )
    cards = cards_of(printed("cards", with_units(unit), size=size, ink_saver=saver, theme=theme))
    for card in cards:
        assert_legible(card, 3)
    assert [wanted for wanted in texts_of(unit) if not runs_through(wanted, cards)] == []
    prose = squeezed("".join(rule.name + rule.text for rule in set(rules)))
    assert not Counter(prose) - Counter("".join(card.text for card in cards))


def test_a_lost_short_word_is_noticed():
    rule, footer = "It may not move after it fires", "Fen Patrol, page 1 of 2"
    assert in_order(rule, squeezed(f"It may not {footer} move after it fires"))
    assert not in_order(rule, squeezed(f"It may move after it fires. {footer} No other unit moves after it fires"))


def test_markup_and_cyrillic_print_as_text():
    name = '<img src="x"> & </style> Ёж'
    pdf = printed("pack", army(SC, f"Name: {name}", 'Marine "<b>Пётр</b>" # {{ 7 }}'))
    assert all(squeezed(part) in text_of(pdf) for part in (name, "<b>Пётр</b>", "{{ 7 }}"))
    with pikepdf.open(BytesIO(pdf)) as opened:
        descriptors = [o for o in opened.objects if isinstance(o, pikepdf.Dictionary) and "/FontName" in o]
        assert descriptors and all("/FontFile2" in descriptor for descriptor in descriptors)


@pytest.mark.parametrize("theme", THEMES)
@pytest.mark.parametrize("ink_saver", [False, True])
def test_text_holds_up_in_greyscale(sixth, ink_saver, theme):
    for roster in (army(SC, "Scenario: Annihilation!", "Marine", "Zealot", "Drone"), army(SIXTH, "Mortar")):
        pdf = printed("cards", roster, ink_saver=ink_saver, theme=theme)
        grey = pypdfium2.PdfDocument(pdf)[0].render(scale=6, grayscale=True).to_pil().convert("L")
        for char in (char for char in pages_of(pdf)[0].chars if char["text"].isalnum()):
            dark, light = grey.crop([round(char[side] * 6) for side in ("x0", "top", "x1", "bottom")]).getextrema()
            assert (luminance("#" + f"{light:02x}" * 3) + 0.05) / (luminance("#" + f"{dark:02x}" * 3) + 0.05) >= 4.5


@pytest.mark.parametrize("theme", THEMES)
def test_the_ink_saver_saves_ink(theme):
    def ink(**options):
        page = pypdfium2.PdfDocument(printed("cards", army(SC, "9x Marine"), each=True, theme=theme, **options))[0]
        return 255 - page.render(scale=2).to_pil().convert("L").resize((1, 1), 4).getpixel((0, 0))

    assert ink(ink_saver=True) < ink() / 2


def test_backs_mirror_their_fronts():
    with pdfplumber.open(BytesIO(printed("cards", army(SC, "Marine", "Zealot"), backs=True))) as pdf:
        fronts, backs = (
            {r["non_stroking_color"]: box_of(r) for r in page.rects if r["fill"] and round(r["height"] * MM) == 88}
            for page in pdf.pages
        )
    assert len(fronts) == 2
    for colour, (left, top, right, bottom) in fronts.items():
        assert backs[colour] == pytest.approx((210 - right, top, 210 - left, bottom), abs=0.01)


def test_the_print_shop_gets_bleed_and_trim_boxes():
    pdf = printed("cards", army(SC, "2x Marine"), each=True, print_shop=True, backs=True, theme="plain")
    with pikepdf.open(BytesIO(pdf)) as opened:
        boxes = [
            [[round(float(n) * MM, 1) for n in box] for box in (p.MediaBox, p.BleedBox, p.TrimBox)]
            for p in opened.pages
        ]
    assert boxes == [[[0, 0, 69, 94], [0, 0, 69, 94], [3, 3, 66, 91]]] * 4
    assert pypdfium2.PdfDocument(pdf)[0].render().to_pil().getpixel((1, 1))[:3] == (29, 82, 150)


def test_a_picture_gives_way_to_text():
    picture = make_picture(png())
    picture.save()
    for key in ("scv", "banshee"):
        change_unit(key, picture=picture)
    with pdfplumber.open(BytesIO(printed("cards", army(SC, "Scenario: Shattering Winds", "SCV", "Banshee")))) as pdf:
        places = [(image["x0"] * MM < 70, round(image["width"] * MM)) for image in pdf.pages[0].images]
    assert places == [(True, 55), (False, 9)]  # a full card has it in its badge


def test_five_hundred_different_cards_and_no_more():
    lines = [f'Larva "{n}"' for n in range(501)]
    assert len(plan("cards", roster_subject(army(SC, *lines[:500])), Options()).parts[0].cards) == 500
    with pytest.raises(InputError, match="500 different cards"):
        plan("cards", roster_subject(army(SC, *lines)), Options())
