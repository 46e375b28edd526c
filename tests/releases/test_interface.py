"""A program written against a release keeps working."""

import json
from importlib import import_module

import pytest

from tests.helpers import ROOT
from tests.releases import interface

pytestmark = pytest.mark.database_free


@pytest.fixture(params=sorted((ROOT / "tests" / "data").glob("interface-*.json")), ids=lambda path: path.stem)
def released(request):
    return json.loads(request.param.read_text())


def _parted(arguments):
    """Those that can be given by place, in order; those given by name only; and the catch-alls."""
    by_place, by_name, catch_alls, is_after_star = [], [], set(), False
    for argument in filter(None, arguments.split(", ")):
        if argument.startswith("*"):
            is_after_star = True
            catch_alls |= {"*" * argument.count("*")} if argument != "*" else set()
        elif argument != "/":
            (by_name if is_after_star else by_place).append(argument)
    return by_place, by_name, catch_alls


def takes_old_calls(old, new):
    (old_places, old_names, old_rest), (places, names, rest) = _parted(old), _parted(new)
    was, now = {*old_places, *old_names}, {*places, *names}
    keeps_order = [each.rstrip("=") for each in places[: len(old_places)]] == [each.rstrip("=") for each in old_places]
    keeps_each = all(each in now or f"{each}=" in now for each in was)
    asks_no_more = all(each.endswith("=") or each in was for each in now)
    return keeps_order and keeps_each and asks_no_more and old_rest <= rest


@pytest.mark.parametrize(
    ("new", "is_compatible"),
    [
        ("a, b=, *, c", True),
        ("a=, b=, d=, *, c=, e=", True),
        ("a, b=, c=", True),
        ("a, b, *, c", False),
        ("a, d=, b=, *, c", False),
        ("a, *, b=, c", False),
        ("a, b=, *, c, d", False),
        ("x, b=, *, c", False),
        ("a, b=", False),
    ],
)
def test_what_counts_as_a_break(new, is_compatible):
    assert takes_old_calls("a, b=, *, c", new) is is_compatible


def test_names_and_their_arguments(released):
    broken = []
    for module, names in released["names"].items():
        import_module(module)
        for name, old in names.items():
            try:
                thing = interface.find(module, name)
            except AttributeError:
                broken.append(f"{module}.{name} is gone")
                continue
            if old is not None and not takes_old_calls(old, new := interface.arguments_of(thing) or ""):
                broken.append(f"{module}.{name} took ({old}), and takes ({new})")
    assert broken == []


def test_routes(released):
    assert set(released["routes"]) - set(interface.routes()) == set()


def test_commands_and_their_flags(released):
    now = interface.commands()
    for command, old_flags in released["commands"].items():
        assert old_flags.keys() <= now[command].keys(), command
        for spelling, flag in now[command].items():
            old = old_flags.get(spelling, {**flag, "required": False})
            assert flag["takes_value"] == old["takes_value"], (command, spelling)
            assert old["required"] or not flag["required"], (command, spelling)
            assert not flag["choices"] or (old["choices"] and set(old["choices"]) <= set(flag["choices"]))
