"""The typeface and the stat strip, which every page shares."""

import gzip
from io import BytesIO

import pytest
from fontTools.ttLib import TTFont

from armybuilder.paths import PACKAGE
from catalog.pages.stat_grid import stat_grid
from catalog.rules.force import Profile, Stat

pytestmark = pytest.mark.database_free


@pytest.mark.django_db
def test_the_typeface_has_latin_and_cyrillic_and_leaves_room_for_all_script_and_style(client):
    size = sum(len(gzip.compress(path.read_bytes())) for path in (PACKAGE / "static" / "site").glob("*.*s"))
    for weight in ("regular", "bold"):
        response = client.get(f"/fonts/{weight}.woff2")
        font = TTFont(BytesIO(response.content))
        assert font.flavor == "woff2" and set(map(ord, "Az09éŁőЖяї–×“")) <= set(font.getBestCmap())
        assert "max-age=2592000" in response["Cache-Control"]
        size += len(response.content)
    assert size < 100_000
    assert client.get("/fonts/thin.woff2").status_code == 404


def test_text_leaves_the_strip_and_a_changed_figure_is_marked():
    stats = [Stat("A", "2", usual="1"), Stat("Keywords", "<i>Heavy</i>, Blast"), Stat("S", "4"), Stat("D", "D6+1")]
    strip, _, text = stat_grid(Profile("Gun", (*stats, Stat("Blank", "")))).partition('class="text"')
    assert strip.count('class="stat') == 3 and strip.count("changed") == 1 and "was 1" in strip
    assert "&lt;i&gt;Heavy" in text and "Blank" not in strip + text
