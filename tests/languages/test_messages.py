"""A Message: its English, its values, its JSON, and the templates that the source defines."""

import ast
import json
import pickle
from decimal import Decimal
from importlib import import_module

import pytest
from django.utils import translation

from catalog.engines.authored.evaluate import evaluate
from catalog.rules import sentences as say
from catalog.rules.force import Finding
from catalog.rules.messages import TEMPLATES, MessageTemplate, english, from_json, pgettext_lazy, to_json
from tests.helpers import ROOT, SC, bundled, choose
from tests.languages import pseudo

pytestmark = pytest.mark.database_free
MARKERS = ("pgettext_lazy(", "npgettext_lazy(")


def nested():
    names = say.all_of(["100% Ant", say.copies(2, "Bee"), say.MODELS(count=2)])
    return say.OVER_LIMIT(over=names, limit=Decimal("12500.50"))


@pytest.fixture(scope="module")
def sources():
    """Each module that may make a message, with its syntax tree."""
    found = []
    for path in (path for package in ("armybuilder", "catalog") for path in (ROOT / package).rglob("*.py")):
        text = path.read_text()
        if "catalog.rules.messages" in text or "sentences" in text or "refuse." in text or ".refusals" in text:
            name = ".".join(path.relative_to(ROOT).with_suffix("").parts)
            found.append((import_module(name), ast.parse(text)))
    return found


def calls_in(tree):
    return (node for node in ast.walk(tree) if isinstance(node, ast.Call))


def templates_called(module, callee):
    if isinstance(callee, ast.IfExp):
        return templates_called(module, callee.body) + templates_called(module, callee.orelse)
    if isinstance(callee, ast.Call) and f"{ast.unparse(callee.func)}(" in MARKERS:  # defined where it is used
        return [TEMPLATES[callee.args[0].value]]
    thing = module
    for name in ast.unparse(callee).split("."):
        thing = vars(thing).get(name) if type(thing) is type(module) else None
    return [thing] if isinstance(thing, MessageTemplate) else []


def test_each_code_is_defined_once_in_words_that_makemessages_can_read(sources):
    marked = [
        call
        for module, tree in sources
        for call in calls_in(tree)
        if f"{ast.unparse(call.func)}(" in MARKERS and module.__name__ != "catalog.rules.messages"
    ]
    found = sorted([ast.literal_eval(argument) for argument in call.args] for call in marked)
    assert found == sorted(list(filter(None, [each.code, each.singular, each.plural])) for each in TEMPLATES.values())
    with pytest.raises(ValueError, match="Two messages have the code empty"):
        pgettext_lazy("empty", "Other words.")


def test_every_template_is_used_and_given_just_its_blanks(sources):
    used = set()
    for module, tree in sources:
        for call in calls_in(tree):
            for template in templates_called(module, call.func):
                assert {each.arg for each in call.keywords} == template.blanks, (module.__name__, call.lineno)
                used.add(template.code)
        for node in ast.walk(tree):  # those that are picked from one table are called alike
            choices = node.values if isinstance(node, ast.Dict) else []
            alike = [template for each in choices for template in templates_called(module, each)]
            assert len({template.blanks for template in alike}) <= 1, (module.__name__, node.lineno)
            used.update(template.code for template in alike)
    assert sorted(set(TEMPLATES) - used) == []
    for template in TEMPLATES.values():
        for number in (1, 2):
            assert "%(" not in template(**dict.fromkeys(template.blanks, number))


def test_it_is_english_to_a_program_and_translated_when_shown(tmp_path):
    message, plain = nested(), "100% Ant, 2× Bee and 2 models over the limit of 12,500.5."
    with pseudo.offered(tmp_path), translation.override(pseudo.CODE):
        assert (
            str(message) == f"{message}" == "‹‹100% Ant, ‹2× Bee› and ‹2 models (dual)›› over the limit of 12,500.5.›"
        )
        assert [nested(), english(message), json.loads(json.dumps(message))] == [plain] * 3
    assert str(message) == plain


def test_a_translation_with_a_wrong_blank_gives_way_to_english(tmp_path):
    with pseudo.offered(tmp_path, {"models": "", "over-limit": "%(ovre)s"}), translation.override(pseudo.CODE):
        assert str(nested()) == english(nested())


@pytest.mark.parametrize(("count", "said"), [(0, "0 models"), (1, "1 model"), (Decimal("1.5"), "1.5 models")])
def test_plurals(count, said):
    assert say.MODELS(count=count) == said


def test_it_comes_back_from_json_and_from_another_process():
    message = nested()
    for again in from_json(json.loads(json.dumps(to_json(message))), ""), pickle.loads(pickle.dumps(message)):
        assert (again, again.code, again.values) == (message, "over-limit", message.values)
        assert again.values["over"].values["last"].values == {"count": 2}


@pytest.mark.parametrize(
    "data",
    [
        None,
        "text",
        {"code": "gone", "values": {}},
        {"code": "models", "values": {"number": 2}},
        {"code": "models", "values": {"count": "many"}},
        {"code": "empty", "values": {"more": 1}},
        {"code": "add-some", "values": {"gap": {"code": "gone", "values": {}}}},
        {"code": "add-some", "values": {"gap": {"amount": "x"}}},
    ],
)
def test_what_is_no_longer_understood_shows_as_it_was_stored(data):
    assert from_json(data, "As stored") == "As stored"


def test_a_finding_has_codes_and_values():
    (finding,) = evaluate(bundled(SC), choose(bundled(SC), "2x Marine", limit=Decimal(1))).findings
    assert [each.code for each in finding.sentences] == ["over-limit", "raise-the-limit"]
    assert (finding.values["limit"], finding.values["over"].values["currency"]) == (1, "pts")
    plain = Finding(finding.code, english(finding.message))
    assert (plain, plain.sentences, plain.values) == (finding, [], {})
