"""A presentation's YAML, read and written, and the bundled ones."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from armybuilder.printing.paper.job import SIZES
from armybuilder.printing.print_options import PARTS
from catalog.presentations.bundled import bundled_folder, bundled_for
from catalog.presentations.form import PresentationFile
from catalog.presentations.layers import differences, merged
from catalog.presentations.names import GameNames, unfitting
from catalog.presentations.reading import read_presentation
from catalog.presentations.writing import write_presentation
from catalog.rules.errors import InputError
from catalog.rules.presentation import Presentation, plain_name
from catalog.rules.printouts import CARD_SIZES, PACK_PARTS
from tests.presentations.presenting import file_of, said

pytestmark = pytest.mark.database_free


def test_every_bundled_file_reads_and_has_a_system_of_its_own():
    paths = sorted(bundled_folder().iterdir())
    files = [read_presentation(path.read_bytes()) for path in paths]
    assert files and {path.suffix for path in paths} == {".yaml"}
    assert len({file.system for file in files}) == len(files)
    assert all(file.game for file in files)


def test_a_bundled_file_is_read_with_no_guess_at_its_encoding(settings, tmp_path, monkeypatch):
    data = file_of("categories: {Élite: hidden}")
    expected = read_presentation(data)
    settings.FIXTURE_DIRS = [tmp_path]
    bundled_folder().mkdir()
    (bundled_folder() / "game.yaml").write_bytes(data)
    monkeypatch.delattr("chardet.detect")
    assert bundled_for(expected.system) == expected.presentation


def test_a_presentation_knows_the_sizes_and_parts_of_a_print():
    assert set(CARD_SIZES) == set(SIZES) and {*PACK_PARTS, "reference-cards"} == set(PARTS)


def test_rows_keep_their_order_whether_or_not_they_are_grouped():
    found = said("categories:\n  Zeal: keyword\n  hidden: [Tag*, '*Note']\n  Awe: Setting\n  Odd: none")
    rows = (("Zeal", "keyword"), ("Tag*", "hidden"), ("*Note", "hidden"), ("Awe", "setting"), ("Odd", ""))
    assert found.categories == rows


def test_tabs_and_no_break_spaces_are_spaces():
    assert said("style:\xa0team\nentries:\n\tPony:\tmount") == said("style: team\nentries: {Pony: mount}")


def test_a_name_is_text_whatever_it_looks_like():
    found = said("categories:\n  No: hidden\n  010: hidden\n  keyword: [null, 1.50, 2024-01-01, ~]")
    assert [name for name, _ in found.categories] == ["No", "010", "null", "1.50", "2024-01-01", "~"]


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("colums: {}", "Line 3, colums: There is no such field. Did you mean columns?"),
        ("profiles:\n  Unit: stat", "Line 4, profiles: “stat” is not known here. Did you mean stats?"),
        ("columns:\n  wound: [W]", "columns: “wound”"),
        ("icons:\n  Tank: no-such-icon", "icons: There is no icon"),
        ("theme: gothic", "theme: “gothic”"),
        ("card_size: huge", "card_size: “huge”"),
        ("style: [army]", "style: One name"),
        ("parts: [cards, dice]", "parts: “dice”"),
        ("parts: []", "parts: A pack needs"),
        ("leaders: Hero", "leaders: Write a list"),
        ("entries: [Horse]", "entries: Write a line"),
        ("entries:\n  Horse:", "entries: “Horse” needs one value"),
        ("columns:\n  wounds:\n    - Unit: W", "columns: One name"),
        ("badges:\n  Ward: A very long label", "badges: A badge's label"),
        ("scores: [a, b, c, d, e, f, g, h, i]", "scores: There can be 8"),
        ("text_layout: scroll", "text_layout: “scroll”"),
        ("theme: plain\ntheme: fantasy", "Line 4, theme: This field is given twice"),
        ("entries:\n  Horse: mount\n  crew: [horse]", "Line 5, entries: “horse” is given twice"),
        (f"entries:\n  gear: [{', '.join(map(str, range(2001)))}]", "entries: It holds at most 2000"),
        (f"entries:\n  {'x' * 201}: gear", "entries: A name has 1 to 200"),
        ("entries:\n  *Horse: mount", "Line 4 cannot be read"),
        ("entries:\n  !Big Horse: mount", "Line 4 cannot be read"),
        ("columns:\n  Unit: W: wounds", "Put a name in quotes"),
        ("entries: " + "[" * 20, "nests too deep"),
        ("#" * 200_000, "at most 200 kB"),
    ],
    ids=lambda value: value[:24],
)
def test_a_malformed_field_is_named(body, words):
    with pytest.raises(InputError) as refusal:
        read_presentation(file_of(body))
    assert words in str(refusal.value)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "not a presentation"),
        ("- model: catalog.game", "not a presentation"),
        ("system: s", "format is missing"),
        ("format: 2\nnew: field", "format must be 1"),
        ("format: 1", "system is missing"),
    ],
)
def test_another_kind_of_file_is_refused(text, words):
    with pytest.raises(InputError, match=words):
        read_presentation(text.encode())


_NAMES = st.text("aN0 :*#,[]'\"-&!é", min_size=1, max_size=5).map(lambda name: " ".join(name.split())).filter(bool)
_ROWS = st.lists(
    st.tuples(_NAMES | st.sampled_from(["hidden", "no", "none"]), st.sampled_from(["hidden", "keyword", ""])),
    unique_by=lambda row: plain_name(row[0]),
).map(tuple)


@given(_ROWS, _ROWS)
def test_an_export_imports_to_the_same(own, below):
    edits, bundled = Presentation(categories=own, theme="fantasy"), Presentation(categories=below, style="army")
    exported = PresentationFile("010", merged(edits, bundled), "A: game")
    assert read_presentation(write_presentation(exported).encode()) == exported
    again = differences(exported.presentation, bundled)
    assert merged(again, bundled) == exported.presentation
    assert len(again.categories) <= len(own) and not again.style


def test_names_that_fit_nothing_are_listed():
    names = GameNames({"Unit": ("M", "W")}, ("Hero",), ("War Horse",), ("Ward 4+",))
    found = said(
        "profiles: {unit: stats, Gun: weapon}\ncolumns: {'Unit: W': wounds, M: plain, 'Unit: T': plain}\n"
        "badges: {Ward*: Ward}\nentries: {'* horse': mount, '*pony': mount}\nleaders: [Hero, Lord]"
    )
    missing = [("profiles", "Gun"), ("columns", "Unit: T"), ("entries", "*pony"), ("leaders", "Lord")]
    assert list(unfitting(found, names)) == missing
