"""A finding says where it is, and names only what would really mend it."""

import pytest

from catalog.engines.authored.evaluate import evaluate
from catalog.engines.authored.summaries import roster_rules
from tests.helpers import choose
from tests.rules.fen_raiders import compiled, fen_raiders, only_if
from tests.sixth_game import add, sixth_game, sixth_ruleset

pytestmark = pytest.mark.database_free
CORE = ("Bailiff", "Punters (2 figures)")


def said(game, *lines):
    return [finding.message for finding in evaluate(game, choose(game, *lines)).findings]


def mail_needs(*conditions):
    content = fen_raiders()
    for test, subject in conditions:
        only_if(content, test, for_option="kit-mail", **subject)
    return compiled(content)


@pytest.mark.parametrize(
    ("conditions", "advice"),
    [
        ([("unit-has", {"unit": "fowlers"})], ""),
        ([("unit-lacks", {"unit": "punters"})], ""),
        ([("unit-has", {"keyword": "leaders"})], ""),
        ([("unit-lacks", {"keyword": "crew"})], ""),
        ([("roster-has", {"unit": "lampman"})], ""),
        ([("unit-has", {"option": "kit-spear"}), ("faction-is", {"faction": "wreckers"})], ""),
        ([("unit-has", {"option": "kit-spear"}), ("roster-has", {"unit": "fowlers"})], ", or add Spear and Fowlers"),
        ([("roster-lacks", {"keyword": "paid"})], ". Or remove Bog Giant"),
        (
            [("roster-lacks", {"keyword": "paid"}), ("unit-has", {"option": "kit-spear"})],
            ". Or add Spear, and remove Bog Giant",
        ),
    ],
)
def test_an_option_is_offered_only_a_remedy_that_works(conditions, advice):
    (message,) = said(mail_needs(*conditions), "Bailiff", "Punters: Mail", "Bog Giant")
    assert message.endswith(f". Remove Mail from Punters{advice}.")


def none_of(test, target, **subject):
    content = fen_raiders()
    add(content, "limit", key="none", amount="0", **target)
    only_if(content, test, for_limit="none", **subject)
    return compiled(content)


def test_a_limit_of_none_names_what_would_lift_it():
    game = none_of("roster-lacks", {"unit": "fowlers"}, keyword="paid")
    rule = "Fowlers can be taken only if the roster has the keyword Paid."
    assert said(game, *CORE, "Fowlers") == [f"{rule} Remove Fowlers, or add Bog Giant."]
    assert said(game, *CORE, "Fowlers", "Bog Giant") == []
    assert rule in roster_rules(game)


@pytest.mark.parametrize(
    ("test", "target", "subject", "ending"),
    [
        ("roster-has", {"keyword": "paid"}, {"unit": "punters"}, "such as Bog Giant. Or remove Punters."),
        ("unit-lacks", {"unit": "punters"}, {"option": "kit-spear"}, "Remove Punters, or add Spear."),
        ("faction-is", {"unit": "punters"}, {"faction": "reeves"}, "Remove Punters."),
        ("roster-lacks", {"unit": "punters"}, {"unit": "lampman"}, "Remove Punters."),
    ],
)
def test_a_limit_is_lifted_only_by_what_the_player_can_change(test, target, subject, ending):
    (message,) = said(none_of(test, target, **subject), *CORE, "Bog Giant")
    assert message.endswith(ending)


def test_a_limit_points_at_the_line_that_it_counts():
    game = none_of("unit-lacks", {"unit": "punters"}, option="kit-spear")
    (finding,) = evaluate(game, choose(game, *CORE, "Punters: Spear")).findings
    assert finding.line == 2


def test_a_ratio_does_not_ask_for_another_factions_unit():
    content = fen_raiders()
    add(content, "limit", key="ratio", amount="1", unit="bog-giant", per_unit="lampman")
    (message,) = said(compiled(content), *CORE, "Bog Giant")
    assert message.endswith("remove 1× Bog Giant.")


def test_models_have_gear_and_are_not_made_of_it():
    content = fen_raiders()
    add(content, "limit", key="mail", amount="2", option="kit-mail", of_models=True)
    assert said(compiled(content), "Bailiff", "Punters (3 figures): Mail") == [
        "At most 2 models with Mail. The roster has 3: remove Mail from 1 model."
    ]


@pytest.mark.parametrize(
    ("lines", "start"),
    [
        (["Bailiff", "Punters (2 figures): 2x Maul"], "Punters may take"),
        ([*CORE, 'Punters "Eelers": 2x Maul'], "Punters “Eelers” may take"),
        ([*CORE, "Punters: 2x Maul"], "Punters (1 figure, 2× Maul) may take"),
        ([*CORE, "Punters (6 figures)"], "Punters has 6 figures"),
    ],
)
def test_a_finding_says_which_line_of_that_name(lines, start):
    (message,) = said(compiled(), *lines)
    assert message.startswith(start)


def test_a_limit_within_a_unit_says_which_unit():
    (message,) = said(sixth_ruleset(), "Squad", 'Squad "Red": 5x Guard [Rifle]')
    assert "Squad “Red” has 5" in message


def test_a_member_with_its_units_name_is_not_said_to_be_in_itself():
    content = sixth_game()
    next(row for row in content["option"] if row["key"] == "sergeant")["name"] = "Squad"
    assert said(compiled(content), "Squad: Squad [no Pike]") == ["Squad needs at least 1 from Arms. Add 1."]
