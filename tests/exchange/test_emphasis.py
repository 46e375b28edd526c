import pytest

from catalog.rosterfile.fields import prose

pytestmark = pytest.mark.database_free


@pytest.mark.parametrize(
    ("written", "shown"),
    [
        ("Its *Long Pike* hits **^^Riders^^** *twice.*", "Its Long Pike hits Riders twice."),
        ("***Fog:*** Nobody shoots.", "Fog: Nobody shoots."),
        ("Pike* or Bow*\n* Once a game", None),
        ("*Once a game. See Pike**", None),
        ("2*3*4, or *2*", None),
    ],
)
def test_marks_of_emphasis_go_and_footnotes_stay(written, shown):
    assert prose({"text": written}, "text") == (shown or written)
