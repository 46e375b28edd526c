"""Released names reach today's code through the import hook, and the project itself uses none of them."""

import ast
import pickle
import subprocess
import sys
from importlib import import_module
from pkgutil import resolve_name

import pytest

from catalog.released.moves import MODULES, NAMES
from tests.helpers import ROOT

pytestmark = pytest.mark.database_free


def old_names_in(source):
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names if alias.name in MODULES)
        elif isinstance(node, ast.ImportFrom):
            for alias in node.names:
                whole = f"{node.module}.{alias.name}"
                if node.module in MODULES or whole in MODULES or alias.name in NAMES.get(node.module, ()):
                    yield whole


def test_an_old_module_is_the_new_one_so_that_a_patch_reaches_both():
    packages = {old.rpartition(".")[0] for old in MODULES}
    modules = {old: new for old, new in MODULES.items() if old not in packages}
    assert [old for old, new in modules.items() if import_module(old) is not import_module(new)] == []
    assert [new for new in modules.values() if import_module(new).__spec__.name != new] == []


def test_an_old_name_is_the_very_thing_that_it_became():
    for module, names in NAMES.items():
        for old, new in names.items():
            assert getattr(import_module(module), old) is resolve_name(new)


def test_a_name_that_never_was_is_still_an_error():
    with pytest.raises(ImportError):
        import_module("catalog.battlescribe.nothing")
    assert not hasattr(import_module("catalog.rules.ruleset"), "Nothing")


def test_what_was_pickled_under_an_old_name_loads():
    assert pickle.loads(b"ccatalog.rules.ruleset\nEntry\n.").__name__ == "Pickable"


@pytest.mark.parametrize("module", ["catalog.battlescribe.books", "armybuilder.printing.paper.ganging"])
def test_an_old_path_may_be_a_programs_first_import(module):
    subprocess.run([sys.executable, "-c", f"import {module}"], check=True, cwd=ROOT)


def test_what_needed_no_django_still_needs_none():
    pure = ("catalog.rules", "catalog.engines", "catalog.rosterfile", "catalog.lists")
    names = [f"{module}:{name}" for module in NAMES if module.startswith(pure) for name in NAMES[module]]
    program = "import pkgutil, sys; list(map(pkgutil.resolve_name, sys.argv[1:])); sys.exit('django' in sys.modules)"
    subprocess.run([sys.executable, "-c", program, *names], check=True, cwd=ROOT)


def test_old_names_are_told_from_new():
    source = "import catalog.opening; from catalog import fronts, registry; from catalog.registry import current_rules"
    assert list(old_names_in(source)) == ["catalog.opening", "catalog.fronts", "catalog.registry.current_rules"]


def test_the_project_uses_no_old_name():
    files = [
        path for folder in ("armybuilder", "catalog", "scripts", "tests") for path in (ROOT / folder).rglob("*.py")
    ]
    ours = [path for path in files if not {"migrations", "node_modules"} & set(path.parts)]
    assert [(path.name, name) for path in ours for name in old_names_in(path.read_text())] == []
