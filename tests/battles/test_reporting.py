"""Reports, confirmations and disputes, and which reports are of one battle."""

from datetime import timedelta
from decimal import Decimal

import pytest
from django.db.models import F
from django.utils import timezone

from armybuilder.battles import locking, participants, reporting
from armybuilder.battles.models import Battle, Side
from armybuilder.battles.outcomes import Outcome, head_to_head, recorded, stamp_of
from armybuilder.battles.signals import battle_changed
from catalog.rules.errors import Conflict, InputError
from tests.battles.league import League

pytestmark = pytest.mark.django_db


@pytest.fixture
def league():
    return League("Wren", "Rook", "Lark")


@pytest.fixture
def log():
    lines = []

    def hear(message, **kwargs):
        lines.append(message)

    battle_changed.connect(hear)
    yield lines
    battle_changed.disconnect(hear)


def ago(**span):
    return timezone.now() - timedelta(**span)


def hours_pass(hours):
    span = timedelta(hours=hours)
    Battle.objects.update(played_at=F("played_at") - span, changed_at=F("changed_at") - span)
    Side.objects.update(ended_at=F("ended_at") - span)


def states():
    return list(Battle.objects.order_by("pk").values_list("state", flat=True))


def test_each_change_is_told_once(league, log):
    wren, rook, _ = league.players
    for _ in range(2):
        battle = league.report(wren, rook, "win", 12, 7, key="one")
    for _ in range(2):
        reporting.dispute(battle, own=rook, outcomes=head_to_head(rook, wren, "draw"))
    for _ in range(2):
        reporting.confirm(battle, own=wren)
    for _ in range(2):
        reporting.correct(battle, outcomes=head_to_head(rook, wren, "win", Decimal("9.5")))
    for _ in range(2):
        reporting.void(battle)
    assert log == [
        "Wren reported a battle: Wren beat Rook, 12 to 7.",
        "Rook disputes a battle, and says: Wren drew with Rook.",
        "Wren confirmed a battle: Wren drew with Rook.",
        "The organiser set a battle’s result: Rook won with a score of 9.5 and Wren lost.",
        "The organiser voided the battle between Wren and Rook.",
    ]
    assert states() == ["void"] and set(league.points().values()) == {0}


@pytest.mark.parametrize(
    ("second", "state", "points"),
    [
        (("loss", 7, 12), "confirmed", 3),
        (("loss",), "confirmed", 3),
        (("loss", 8, 12), "disputed", 0),
        (("win",), "disputed", 0),
    ],
)
def test_two_reports_are_one_battle(league, second, state, points):
    wren, rook, _ = league.players
    league.report(wren, rook, "win", 12, 7)
    assert league.points()["Wren"] == 3
    battle = league.report(rook, wren, *second)
    assert states() == [state] and league.points()["Wren"] == points
    assert recorded(battle) == [["win", "12"], ["loss", "7"]]


def test_only_the_result_that_was_seen_is_confirmed(league):
    wren, rook, _ = league.players
    battle = league.report(wren, rook, "draw")
    seen = stamp_of(recorded(battle))
    league.report(wren, rook, "win", battle=battle)
    with pytest.raises(Conflict, match="result changed"):
        reporting.confirm(battle, own=rook, seen=seen)
    assert states() == ["reported"]


def test_a_settled_battle_is_the_organisers_alone(league):
    wren, rook, _ = league.players
    battle = league.play(wren, rook)
    assert recorded(league.report(rook, wren, "win", battle=battle)) == [["win", None], ["loss", None]]
    with pytest.raises(Conflict, match="only the organiser"):
        reporting.dispute(battle, own=rook, outcomes=head_to_head(rook, wren, "win"))
    with pytest.raises(Conflict, match="Ask the organiser"):
        reporting.retract(battle, own=wren)


@pytest.mark.parametrize("late", [("loss", 7, 12), ("loss", 8, 12)])
@pytest.mark.parametrize("settler", ["opponent", "organiser", "void"])
def test_a_phones_late_report_joins_the_battle_that_was_settled_meanwhile(league, late, settler):
    wren, rook, _ = league.players
    battle = league.report(wren, rook, "win", 12, 7)
    hours_pass(1)
    if settler == "opponent":
        reporting.confirm(battle, own=rook)
    elif settler == "organiser":
        reporting.correct(battle, outcomes=head_to_head(wren, rook, "win", Decimal(12), Decimal(7)))
    else:
        reporting.void(battle)
    hours_pass(20)
    joined = league.report(rook, wren, *late, key="phone", played_at=ago(hours=20, minutes=55), fallen={"3": 2})
    assert joined == battle and states() == ["void" if settler == "void" else "confirmed"]
    assert list(Side.objects.values_list("score", "fallen")) == [(12, {}), (7, {"3": 2})]


def test_a_second_battle_on_one_evening(league):
    wren, rook, _ = league.players
    league.play(wren, rook)
    league.report(wren, rook)  # typed straight after the first
    reporting.confirm(Battle.objects.last(), own=rook)
    hours_pass(1)
    league.report(rook, wren, "loss", key="phone", played_at=ago(minutes=1))
    assert states() == ["confirmed", "confirmed", "reported"]


@pytest.mark.parametrize("order", [(5, 3), (3, 5)])
def test_two_games_on_each_of_two_offline_phones_are_two_battles(league, order):
    wren, rook, _ = league.players
    for hours in (5, 3):
        league.report(wren, rook, key=str(hours), played_at=ago(hours=hours), fallen={"1": hours})
    for hours in order * 2:
        league.report(rook, wren, "loss", key=str(hours), played_at=ago(hours=hours, minutes=2), fallen={"1": hours})
    assert states() == ["confirmed"] * 2
    assert [side.fallen["1"] for side in Side.objects.all()] == [5, 5, 3, 3]


def test_a_phone_does_not_undo_what_its_player_typed_since(league):
    wren, rook, _ = league.players
    league.report(wren, rook, "draw")
    battle = league.report(wren, rook, "win", key="phone", played_at=ago(hours=1), fallen={"1": 1})
    assert states() == ["reported"] and recorded(battle)[0] == ["draw", None] and battle.all_sides[0].fallen


def test_last_weeks_unconfirmed_battle_does_not_swallow_tonights(league):
    wren, rook, _ = league.players
    league.report(wren, rook)
    hours_pass(7 * 24)
    with pytest.raises(reporting.MayBeTheSame):
        league.report(rook, wren, "loss", asks_if_alike=True)
    league.report(rook, wren, "loss", key="phone", played_at=ago(minutes=1))
    assert states() == ["reported"] * 2


def test_what_nobody_else_could_confirm_is_confirmed_at_once(league):
    wren = league.players[0]
    second_roster = league.join("Wren’s other", wren.client)
    phoneless = participants.add(league.competition, name="Tern")
    assert [league.report(wren, other).state for other in (second_roster, phoneless, "A visitor")] == ["confirmed"] * 3


def test_a_battle_of_several_sides_waits_for_every_keeper(league):
    wren, rook, lark = league.players
    told = [Outcome(wren, "win"), Outcome(rook, "loss"), Outcome(lark, "loss"), Outcome("Ogres", "loss")]
    battle = reporting.report(league, own=wren, outcomes=told)
    assert reporting.report(league, own=rook, outcomes=[Outcome("The ogres", "loss"), *told[2::-1]]).state == "reported"
    assert reporting.confirm(battle, own=lark).state == "confirmed" and len(states()) == 1


def test_a_report_fills_the_pairing_unless_the_game_came_before_it():
    league = League("Wren", "Rook")
    (paired,) = league.pair().battles.all()
    assert league.report(*league.players, key="old", played_at=ago(days=2)) != paired
    assert league.report(*league.players) == paired


@pytest.mark.parametrize(
    ("told", "said"),
    [
        (lambda a, b: [Outcome(a, "win")], "at least two"),
        (lambda a, b: [Outcome(a, "win"), *[Outcome("x", "loss")] * 4], "at most 4 sides"),
        (lambda a, b: head_to_head(a, a, "win"), "two sides of one"),
        (lambda a, b: head_to_head(a, " ", "win"), "needs a name"),
        (lambda a, b: head_to_head(a, b, "triumph"), "won, drew or lost"),
        (lambda a, b: [Outcome(a, "win"), Outcome(b, "draw")], "draw alone"),
        (lambda a, b: [Outcome(a, "win"), Outcome(b, "win")], "Not every side"),
        (lambda a, b: head_to_head(a, b, "win", Decimal("NaN")), "A score is"),
        (lambda a, b: head_to_head(a, b, "win", Decimal("1e9")), "A score is"),
        (lambda a, b: head_to_head(a, b, "win", Decimal("0.001")), "A score is"),
        (lambda a, b: head_to_head(b, "x", "win"), "your own battle"),
        (lambda a, b: head_to_head(a, League("Far").players[0], "win"), "take part here"),
    ],
)
@pytest.mark.database_free
def test_a_senseless_report_is_refused(league, told, said):
    with pytest.raises(InputError, match=said):
        reporting.report(league, own=league.players[0], outcomes=told(*league.players[:2]))
    assert states() == []


def test_a_full_competition_takes_no_more_battles(league, monkeypatch):
    wren, rook, lark = league.players
    monkeypatch.setattr(locking, "MAX_BATTLES", 1)
    league.report(wren, rook)
    for more in (lambda: league.report(wren, lark), league.pair):
        with pytest.raises(Conflict, match="no room"):
            more()
    assert league.report(rook, wren, "loss").state == "confirmed" and not league.competition.rounds.exists()
