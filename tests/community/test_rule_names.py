"""The data's hints on how texts refer to a rule."""

import json

import pytest

from tests.community import builders as b
from tests.community.rosters import built, rules_with

pytestmark = pytest.mark.database_free
RULES = '<rules><rule id="a" name="Swift"><alias>Fast</alias><alias>Fleet</alias></rule>'
RULES += '<rule id="b" name="Shy" noindex="true"/></rules>'


def as_xml(data):
    return data.replace(b"<rules />", RULES.encode())


def as_json(data):
    tree = json.loads(b.as_json(data))
    swift, shy = {"id": "a", "name": "Swift", "alias": ["Fast", "Fleet"]}, {"id": "b", "name": "Shy", "noindex": True}
    tree["catalogue"]["selectionEntries"][0]["rules"] = [swift, shy]
    return json.dumps(tree).encode()


@pytest.mark.parametrize("with_rules", [as_xml, as_json])
def test_a_rule_has_its_other_names_and_may_ask_not_to_be_linked(with_rules):
    runner = b.model("Runner")
    runner.append(b.element("rules"))
    files = [b.system_file("Game", b.force("Army")), with_rules(b.catalogue_file("Side", "game", runner))]
    (unit,) = built(rules_with(system=b.system_of(files)), "runner").units
    hints = {rule.name: (rule.aliases, rule.is_linked) for rule in unit.rules}
    assert hints == {"Swift": (("Fast", "Fleet"), True), "Shy": ((), False)}
