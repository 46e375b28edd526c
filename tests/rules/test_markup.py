import pytest

from catalog.rules.markup import LONGEST_READ, Paragraph, Run, Table, blocks_of

pytestmark = pytest.mark.database_free


def runs(marked):
    (paragraph,) = blocks_of("", marked)
    return paragraph.runs


@pytest.mark.parametrize("keyword", ["**^^Heron^^**", "^^**Heron**^^", "^^**Heron^^**", "**^^Heron**^^"])
def test_bold_small_caps_are_read_however_their_marks_nest(keyword):
    assert runs(f"A {keyword}s wades.") == (Run("A "), Run("Heron", bold=True, small_caps=True), Run("s wades."))


def test_italics_may_lie_inside_bold():
    assert runs("***Gale*:** blows") == (Run("Gale", bold=True, italic=True), Run(":", bold=True), Run(" blows"))


@pytest.mark.parametrize(
    "text",
    [
        'Blast 2"*, Poison*, Beam*\n* Only once.',
        "2*3*4 and 5**",
        "<script>alert(1)</script> <Clan> &amp; `code` [here](http://example.com) ![a](b.png) A\\T",
        "Pick one:\n- Wade\n- Fly\n1. Then\n>> strike",
    ],
)
def test_footnotes_lists_and_other_markup_stay_as_typed(text):
    assert blocks_of("", text)[0].text == text


def test_paragraphs_and_headings():
    expected = (Paragraph((Run("Fog", bold=True),)), Paragraph((Run("One"),)), Paragraph((Run("Two"),)))
    assert blocks_of("", "# Fog\nOne\n\nTwo") == expected


def test_a_table_with_a_blank_head_takes_a_first_row_of_names_as_its_head():
    lead, table = blocks_of("", "Roll:\n|||\n|:--|:--|\n|D6|Result|\n|1-2|**Sinks**|")
    assert lead.text == "Roll:"
    assert [cell.text for cell in table.head] == ["D6", "Result"]
    assert table.rows == ((Paragraph((Run("1-2"),)), Paragraph((Run("Sinks", bold=True),))),)


def test_a_first_row_of_figures_is_no_head():
    (table,) = blocks_of("", "|||\n|:--|:--|\n|Win|3|\n|Loss|0|")
    assert isinstance(table, Table)
    assert (table.head, table.text) == ((), "Win | 3\nLoss | 0")


def test_a_row_wider_than_its_table_loses_no_word():
    table, after = blocks_of("", "|D6|Result|\n|--|--|\n|1|Sinks|Drowns|\nRoll again.")
    assert (table.text, after.text) == ("D6 | Result | \n1 | Sinks | Drowns", "Roll again.")
    assert "Drowns" in blocks_of("", "D6|Result\n--|--\n1|Sinks|Drowns")[0].text


def test_bold_may_lie_inside_italics():
    assert [(run.text, run.bold) for run in runs("***Note:** a **b** c.*") if run.italic] == [
        *(("Note:", True), (" a ", False), ("b", True), (" c.", False))
    ]


def test_a_plain_text_and_an_overlong_one_are_not_read():
    assert [block.text for block in blocks_of("**One**\n\nTwo")] == ["**One**", "Two"]
    assert blocks_of("plain", "*a " * LONGEST_READ) == (Paragraph((Run("plain"),)),)


def test_a_table_is_found_in_a_text_with_no_other_markdown_unless_it_is_vast():
    assert isinstance(blocks_of("|D6|Result|\n|:--|:--|\n|1|Sinks|")[0], Table)
    assert isinstance(blocks_of("|a" * 100 + "\n" + "|--" * 100 + "\nx" * 100)[0], Paragraph)
