import pytest

from catalog.artwork.icons import icon_path
from catalog.rules.figures import countable_columns, figures_of
from catalog.rules.force import Force, ForceUnit, Pick, Profile, Stat

pytestmark = pytest.mark.database_free


def stat_line(name, **stats):
    return Profile(name, tuple(Stat(column, value) for column, value in stats.items()))


SQUAD = ForceUnit(
    "Lancers",
    figures=3,
    picks=(Pick("Lancer Captain", is_model=True), Pick("Lancer with pistol", 2, is_model=True)),
    profiles=(stat_line("Lancer Captain", W="3", Nerve="4", Save="3+"), stat_line("Lancer", W="2", Nerve="1")),
)
ARMY = Force("", "", "", "", (SQUAD,), datasheets=True)


def boxes(figures):
    return [(figure.name, [track.boxes for track in figure.tracks]) for figure in figures]


def test_each_member_of_a_squad_has_the_wounds_of_its_own_stat_line():
    trooper = ("Lancer with pistol", [("2", "1")])
    assert boxes(figures_of(SQUAD, ARMY)) == [("Lancer Captain", [("3", "2", "1")]), trooper, trooper]


@pytest.mark.parametrize(
    "picks",
    [
        (Pick("Hound", 2, is_model=True),),
        (Pick("2x Hound", is_model=True),),
        (Pick("Two Hound", is_model=True),),
        (Pick("Wagon", picks=(Pick("Hound", 2, is_model=True),), is_model=True),),
    ],
)
def test_what_a_model_brings_along_has_its_own_wounds(picks):
    wagon = ForceUnit("Wagon", figures=3, picks=picks, profiles=(stat_line("Wagon", W="3"), stat_line("Hound", W="1")))
    assert boxes(figures_of(wagon, ARMY)) == [("Wagon", [("3", "2", "1")]), ("Hound", [("1",)]), ("Hound", [("1",)])]


def test_any_column_of_whole_numbers_can_count_wounds():
    assert countable_columns(ARMY) == ["W", "Nerve"]
    assert [len(figure.tracks[0].boxes) for figure in figures_of(SQUAD, ARMY, "nerve")] == [4, 1, 1]
    assert boxes(figures_of(SQUAD, ARMY, "Save"))[0] == ("Lancer Captain", [])


def test_an_icon_that_the_set_lacks_draws_nothing():
    assert icon_path("tank").startswith("M") and icon_path("../tank") == ""


def test_followers_have_their_own_wounds_wherever_their_stat_line_stands():
    picks = (Pick("Reeve", is_model=True), Pick("Levy (spear)", is_model=True), Pick("Dog", is_model=True))
    tables = (stat_line("Spear", Reach="2"), stat_line("Levy", Wounds="1"))
    band = ForceUnit("Reeve", figures=3, picks=picks, profiles=(stat_line("The Reeve", Wounds="3"),), weapons=tables)
    assert [len(figure.tracks[0].boxes) for figure in figures_of(band, ARMY)] == [3, 1, 3]


def test_a_passenger_with_no_wounds_does_not_take_its_vehicles():
    lines = (stat_line("Cart", Hull="4"), stat_line("Driver", Skill="3"))
    cart = ForceUnit("Cart", figures=2, picks=(Pick("Driver", is_model=True),), profiles=lines)
    assert boxes(figures_of(cart, ARMY)) == [("Cart", [("4", "3", "2", "1")]), ("Driver", [])]
