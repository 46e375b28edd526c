"""Models, forces and leaders in other builders' rosters."""

import pytest

from armybuilder.exchange import exports
from armybuilder.exchange.lists import read_list
from tests.exchange.samples import as_json, as_xml, profile, selection
from tests.helpers import words
from tests.pdfs import cards_of, printed, squeezed, text_of

pytestmark = [pytest.mark.django_db, pytest.mark.database_free]


def body(name, kind, number=1, *inside, line="", **more):
    stats = profile(line or name, "Body", M="5", A="1", W="2")
    return selection(name, kind, number, profiles=[stats], selections=list(inside), **more)


def weapon(name, kind="upgrade", number=1):
    return selection(name, kind, number, profiles=[profile(name, "Weapon", Range="6", Shots="1", Power="3")])


def squad(*members):
    return selection("Band", "unit", cost=9, selections=list(members))


def file_of(*tops, **force):
    return {"gameSystemName": "Mudlark", "forces": [{"name": "Host", "selections": list(tops), **force}]}


@pytest.mark.parametrize(
    ("top", "figures"),
    [
        (squad(body("Elder", "upgrade"), body("Slinger", "upgrade", 4)), 5),
        (squad(body("Slinger", "upgrade", 3), body("Cart", "model")), 4),
        (squad(body("Slinger", "upgrade", 4, body("Dirk", "upgrade", 4, line="Slinger"))), 4),
        (squad(selection("Slinger", "model", 4), body("Dirk", "upgrade", 4, line="Slinger")), 4),
        (squad(body("Slinger", "model", 4, weapon("Sling", "model", 4))), 4),
        (body("Slingers", "model", 1, body("Slinger", "model", 5)), 5),
        (body("Hounds", "unit", 1, selection("10 Hounds", "upgrade")), 10),
        (body("Barge", "model", 1, body("Two Otters", "upgrade", line="Otter")), 3),
        (selection("Muster", "unit"), 0),
    ],
)
def test_a_model_is_told_by_its_stat_line_and_place(top, figures):
    assert read_list(as_xml(file_of(body("Chief", "model", cost=5), top))).force.units[1].figures == figures


def test_the_order_of_gear_makes_no_other_card():
    gear = [weapon("Net"), weapon("Hook")]
    army = read_list(as_xml(file_of(*(squad(body("Eeler", "model", 1, *each)) for each in (gear, gear[::-1])))))
    (card,) = cards_of(printed("cards", army))
    assert "×2" in card.text


@pytest.mark.parametrize("write", [as_xml, as_json])
def test_forces_notes_and_leaders_reach_the_page_and_the_sheet(client, write):
    chief = body("Chief", "model", id="c", associations=[{"to": "second"}])
    inner = {"name": "Wing", "selections": [body("Slinger", "unit")]}
    tops = chief, body("Slinger", "unit"), body("Slinger", "unit", id="second")
    tree = file_of(*tops, customName="Old <Herons>", customNotes="Wade in last.", forces=[inner, inner])
    data = write({**tree, "customNotes": "Pack the tape."})
    army = read_list(exports.as_json(read_list(data)).encode())
    assert [(force.name, force.depth) for force in army.force.forces[1:]] == [
        ("Wing (1 of 2)", 1),
        ("Wing (2 of 2)", 1),
    ]
    page = words(client.post("/import/", {"text": data.decode()}, follow=True))
    sheet = text_of(printed("roster", army))
    for text in ("Pack the tape.", "Host “Old <Herons>”", "Wade in last.", "Attached to Slinger #3", "Led by Chief"):
        assert text in page and squeezed(text) in sheet
    assert sheet.index("LedbyChief") < sheet.index("Wing(1of2)") < sheet.index("#4") < sheet.index("Wing(2of2)")
