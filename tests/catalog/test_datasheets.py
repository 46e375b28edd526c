"""A community game's unit, as every page shows it."""

from dataclasses import replace

import pytest
from django.template.loader import render_to_string
from lxml import html

from catalog.pages.marked_text import block_text
from catalog.pages.stat_table import stat_tables
from catalog.rules.force import ForceUnit, Profile, Stat
from catalog.rules.game_parts import Rule

pytestmark = pytest.mark.database_free


def profile(name, heading, use, *more, **figures):
    return Profile(name, (*(Stat(*each) for each in figures.items()), *more), heading, use)


RIDERS = ForceUnit(
    "Riders",
    profiles=(profile("Rider", "Body", "stats", M="4", W="1"), profile("Heron", "Body", "part", M="9", W="-")),
    weapons=(
        profile("Bow", "Ranged", "weapon", Stat("Traits", "Quiet", use="keywords"), Range='18"'),
        profile("Pike", "Melee", "weapon", Stat("Traits", "-", use="keywords"), Stat("Hands", "2", use="remark")),
        profile("Base", "Base", "detail", Base="25x50"),
        profile("Wade", "Abilities", "ability", Stat("Text", "<b>Mud</b> helps", use="text")),
    ),
    rules=(Rule("Swift", "Moves twice.", is_core=True, aliases=("Fast",)), Rule("Shy", "Hides.", is_linked=False)),
    badges=(Stat("Ward", "5+"),),
    keywords=("Cavalry",),
)


def shown(part, unit):
    return html.fragment_fromstring(render_to_string(f"parts/{part}.html", {"unit": unit}), create_parent=True)


def words(element):
    return " ".join(" ".join(element.itertext()).split())


def test_stat_lines_are_named_in_front_with_the_badges_beside_them():
    assert words(shown("unit_stats", RIDERS)) == "M W Rider 4 1 Heron 9 - Ward 5+"
    assert words(shown("unit_stats", replace(RIDERS, profiles=()))) == "Ward 5+"


def test_details_weapons_abilities_rules_and_keywords_come_in_that_order():
    sheet = shown("unit_rules", RIDERS)
    assert words(sheet) == (
        'Base 25x50 Ranged Range Bow 18" Quiet Melee Pike (2) Abilities Wade: <b>Mud</b> helps '
        "Rules Shy: Hides. Swift Swift: Moves twice. Cavalry"
    )
    assert [words(each) for each in sheet.xpath("//summary")] == ["Swift"]
    assert sheet.xpath("//@data-names") == ["Wade", "", "Swift\nFast"]


def test_columns_that_no_phone_could_hold_are_halved_and_none_is_lost():
    line = profile("Tank", "Body", "stats", **{f"Column{n}": f"{n}0cm" for n in range(13)})
    tables = html.fragments_fromstring(stat_tables((line, replace(line, name="Gun"))))
    assert len(tables) > 1
    assert [cell.text for table in tables for cell in table.xpath("tbody/tr[2]/td")] == [f"{n}0cm" for n in range(13)]


def test_markdown_is_shown_and_other_markup_stays_text():
    marked = "**^^<Clan>^^** rolls:\n|D6|Result|\n|--|--|\n|1|<i>Sinks</i>|"
    text = html.fragment_fromstring(block_text("", marked, "<Fog>"), create_parent=True)
    assert text.xpath("p/b/text()") == ["<Fog>"] and text.xpath("p/strong/span[@class='caps']/text()") == ["<Clan>"]
    assert text.xpath("table//td/text()") == ["1", "<i>Sinks</i>"]


def test_a_table_too_wide_for_a_phone_names_each_value():
    marked = "|" + "Characteristic|" * 4 + "\n" + "|--" * 4 + "|\n|1|2|3|4|"
    record = html.fragment_fromstring(block_text("", marked))
    assert record.tag == "p" and words(record).startswith("Characteristic 1 Characteristic 2")
