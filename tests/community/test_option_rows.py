"""An open line's options in a community game: wrappers, hints, allowances, the search, and usual sizes."""

import pytest

from armybuilder.rosters.edits import RosterDraft
from armybuilder.rosters.option_search import search_options
from armybuilder.rosters.taps import edit_for
from catalog.pages.gists import gists, texts
from catalog.rules.choices import Choices
from catalog.rules.force import Profile, Stat
from catalog.rules.squad_sizes import usual_sizes
from tests.community import builders as b
from tests.community.river_levies import FILES, weapon
from tests.community.rosters import rules_with


class Line:
    """One unit, open in the builder."""

    def __init__(self, key, *parts):
        rules = rules_with(*parts) if parts else rules_with(system=b.system_of(FILES.values()))
        self.draft = RosterDraft(None, rules.start(Choices(faction="side" if parts else "ferrymen")), 9, 0, rules)
        self.tap(f"add {key}")
        self.number = self.draft.choices.selections[-1].line

    def tap(self, value):
        edit_for(value)(self.draft)
        return self

    def press(self, *names):
        for row in map(self.row, names):
            self.tap(f"option {self.number} {row.path} {-1 if row.count else 1}")
        return self

    @property
    def opened(self):
        return self.draft.rules.look(self.draft.choices).open_unit(self.number)

    @property
    def unit(self):
        return self.draft.rules.evaluate(self.draft.choices).unit_on(self.number)

    def row(self, name):
        return next(row for row in rows_in(self.opened.groups) if row.name == name)

    def sizes(self):
        """Each is checked against what a tap on it brings."""
        before, found = self.draft.choices, []
        for size in self.opened.sizes:
            self.tap(f"amount {self.number} {size.path} any {size.count}")
            assert (self.unit.figures, self.unit.cost) == (size.models, size.cost)
            found.append((size.models, size.cost))
            self.draft.choices = before
        return found


def rows_in(groups):
    return [each for group in groups for row in group.all_rows for each in (row, *rows_in(row.groups))]


@pytest.fixture
def reeve():
    return Line("river-reeve")


def test_a_lone_model_shows_its_options_as_the_units_and_hints_are_followed(reeve):
    arms, items = reeve.opened.groups
    blades = items.groups[0]
    assert (arms.counter.name, arms.is_long, items.counter.name, blades.is_long) == ("Arms", False, "Magic Items", True)
    assert (blades.groups[0].is_flat, blades.groups[0].is_one_of) == (True, True)


def test_gear_brings_its_wrapper_and_the_last_takes_it_away(reeve):
    before, anchor = reeve.draft.choices, reeve.row("Tidecutter").anchor
    reeve.press("Tidecutter", "Lesser Charm 1")
    assert (reeve.unit.cost, reeve.row("Tidecutter").anchor) == (95, anchor)
    assert [each.label for each in reeve.draft.choices.selections[-1].options[0].options] == ["Magic Items"]
    assert reeve.press("Tidecutter").unit.cost == 65
    stale = reeve.row("Heronstone").path
    assert reeve.press("Lesser Charm 1").draft.choices == before
    assert reeve.tap(f"option {reeve.number} {stale} 1").unit.cost == 85


def test_an_entry_that_is_something_in_itself_stays_a_box():
    def holder(name, *parts):
        return b.entry(name, b.most(1), b.entry(f"{name} Gem", b.cost(1), b.most(1)), *parts)

    gun = b.entry("Gun", b.cost(20), *b.exactly(1))
    parts = holder("Bag"), holder("Horse", b.cost(5)), holder("Oath", b.rule("Sworn", "Text.")), b.entry("Kit", gun)
    line = Line("boss", b.unit("Boss", *parts))
    assert [row.name for row in rows_in(line.opened.groups)] == ["Horse", "Oath", "Kit", "Bag Gem"]
    assert line.row("Kit").costs == (("pts", 20),) and line.press("Kit").unit.cost == 20


def test_a_keyword_that_is_only_for_counting_hides_no_gear_and_still_counts():
    extras = b.entry("Extras", b.most(1), b.tagged("rationed", hidden=True), b.entry("Drill", b.cost(1), b.most(1)))
    line = Line("boss", b.unit("Boss", extras), b.category("Rationed", b.most(0, "roster", deep=True)))
    assert [row.name for row in rows_in(line.opened.groups)] == ["Drill"]
    assert not line.draft.rules.evaluate(line.draft.choices).findings
    (finding,) = line.press("Drill").draft.rules.evaluate(line.draft.choices).findings
    assert "Rationed" in finding.message


def test_a_lore_shows_its_spells_before_it_is_chosen():
    spell = b.entry("Mist", *b.exactly(1), b.rule("Thick Mist", "Nobody sees."))
    line = Line("seer", b.unit("Seer", b.entry("Fog Lore", b.most(1), b.group("Spells", spell))))
    assert [rule.text for rule in line.row("Fog Lore").rules] == ["Nobody sees."]


def test_a_wrapper_that_holds_itself_comes_to_an_end():
    box = b.entry("Box", b.most(1), b.entry("Coin", b.cost(1)), b.link("box"))
    assert len(rows_in(Line("boss", b.unit("Boss", b.link("box")), b.shared(box)).opened.groups)) == 4


def test_the_allowance_counts_down_and_dims_what_it_cannot_buy(reeve):
    (allowance,) = reeve.press("Tidecutter").opened.groups[1].allowances
    assert (allowance.left, allowance.most) == (20, 50)
    dimmed = [name for name in ("Heronstone", "Reedsplitter", "Lesser Charm 1") if reeve.row(name).is_full]
    assert dimmed == ["Heronstone"]
    assert reeve.press("Heronstone").opened.groups[1].allowances[0].over == 5


@pytest.mark.parametrize(
    ("query", "names"),
    [
        ("STONE", ["Heronstone"]),
        ("7 lesser", ["Lesser Blade 7", "Lesser Charm 7"]),
        ("magic charms", [*(f"Lesser Charm {number}" for number in range(10)), "Heronstone"]),
        ("glows blade", ["Tidecutter", "Reedsplitter"]),
        ("zebra", []),
    ],
)
def test_one_search_goes_through_every_group(reeve, query, names):
    found = [row.name for row in rows_in(search_options(reeve.opened.groups, query)["groups"])]
    assert found == names


def test_a_line_of_figures_leaves_long_text_for_the_fold_and_keeps_it_text():
    stats = Stat("S", "<4>"), Stat("AP", "-"), Stat("Note", "It is very long, and heavy in the hand.", use="text")
    pike = Profile("Pike", stats, use="weapon")
    assert "<small>S</small> &lt;4&gt;" in gists((pike,), "Pike")
    assert not any(word in gists((pike,), "Pike") for word in ("Pike", "AP", "heavy"))
    assert (texts([pike], []), texts([Profile("Pike", stats[:2], use="weapon")], [])) == ([pike], [])


def test_a_regiment_offers_round_numbers_priced_with_its_gear():
    levy = Line("pike-levy").press("Shield", "Sergeant")
    assert levy.sizes() == [(10, 65), (20, 125), (30, 185), (40, 245)]
    levy.tap(f"more {levy.number}")
    assert levy.sizes()[0] == (10, 65)


def _soldiers(name, *parts):
    return b.model(name, b.profile(name, "Unit", {"M": 6, "W": 1}), *parts)


def test_a_squad_offers_the_most_models_at_each_price_and_follows_the_roster():
    steps = [b.modifier("increment", "pts", 40, b.when("greaterThan", n, "model", "self")) for n in (3, 6)]
    tax = b.modifier("increment", "pts", 1, b.per(1, "drum", "force"), b.when("greaterThan", 6, "model", "self"))
    members = b.group("Men", b.least(3), b.most(12), _soldiers("Chief", *b.exactly(1)), _soldiers("Man", b.least(2)))
    line = Line("band", b.unit("Band", b.cost(40), *steps, tax, members), b.unit("Drum"))
    assert line.sizes() == [(3, 40), (6, 80), (12, 120)]
    assert line.tap("add drum").sizes() == [(3, 40), (6, 80), (12, 121)]


def test_a_size_may_be_had_by_an_option():
    def doubling(bound):
        return b.modifier("increment", bound, 3, b.when("atLeast", 1, "doubled", "parent"))

    bounds = b.least(3, id="fewest"), b.most(3, id="most"), doubling("fewest"), doubling("most")
    gang = b.unit("Gang", _soldiers("Thug", b.cost(5), *bounds), b.entry("Doubled", b.most(1)))
    assert Line("gang", gang).sizes() == Line("gang", gang).press("Doubled").sizes() == [(3, 15), (6, 30)]
    ways = [b.entry(f"Way {n}", _soldiers(f"Guard {n}", b.cost(2), *b.exactly(n))) for n in (10, 20)]
    guard = b.unit("Watch", b.group("Composition", *b.exactly(1), *ways, default="way-10"))
    assert Line("watch", guard).sizes() == [(10, 20), (20, 40)]


def test_a_squads_models_show_what_tells_them_apart():
    def armed(name, arm):
        body = b.profile("Man", "Unit", {"M": 6, "W": 1}, id=name)
        return b.model(name, body, weapon("Knife", 3, b.least(1)), weapon(arm, 4, b.least(1)))

    line = Line("band", b.unit("Band", _soldiers("Chief", b.least(1)), armed("Bowman", "Bow"), armed("Axeman", "Axe")))
    shown = [[profile.name for profile in line.row(name).profiles] for name in ("Bowman", "Axeman")]
    assert shown == [["Knife", "Bow"], ["Axe"]]


def test_a_character_has_no_sizes(reeve):
    assert reeve.opened.sizes == ()


@pytest.mark.parametrize(
    ("least", "most", "usual"),
    [(1, 5, [1, 2, 3, 4, 5]), (5, 10, [5, 10]), (3, None, [3, 6, 9, 12]), (1, 1000, [1, 320, 640, 960, 1000])],
)
def test_sizes_that_are_priced_by_the_model(least, most, usual):
    assert usual_sizes(range(least, (most or 1000) + 1), bool(most), lambda size: size) == usual
