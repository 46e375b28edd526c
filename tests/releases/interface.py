"""What a program can rely on, as plain data: names with their arguments, routes, and commands' flags.

To pin a release, run this module on its commit: `python -m tests.releases.interface > tests/data/interface-N.json`.
"""

import ast
import inspect
import json
import os
from importlib import import_module
from pathlib import Path
from types import MethodType

import django
from django.core.management import get_commands, load_command_class
from django.urls import URLResolver, get_resolver

ROOT = Path(__file__).parent.parent.parent
PACKAGES = ("armybuilder", "catalog")


def _has_nearer_init(cls):
    nearest = next(vars(base) for base in cls.__mro__ if vars(base).keys() & {"__new__", "__init__"})
    return "__new__" not in nearest


def arguments_of(thing):
    """Written as in a definition, less annotations and the values of defaults: `a, b=, *, c`."""
    if hasattr(thing, "model_rebuild"):  # pydantic completes a forward reference only on first use
        thing.model_rebuild()
    try:
        signature = inspect.signature(thing)
    except (TypeError, ValueError):
        return None
    # Python 3.11.2 gives an inherited catch-all __new__, where later versions give the nearer __init__.
    if inspect.isclass(thing) and str(signature) == "(*args, **kwargs)" and _has_nearer_init(thing):
        signature = inspect.signature(MethodType(thing.__init__, thing))
    bare = [
        each.replace(annotation=each.empty, default=each.empty if each.default is each.empty else ...)
        for each in signature.parameters.values()
    ]
    return str(inspect.Signature(bare))[1:-1].replace("Ellipsis", "")


def find(module, name):
    thing = import_module(module)
    for part in name.split("."):
        # A dataclass's field with no default is no attribute of the class.
        fields = getattr(thing, "__dataclass_fields__", {})
        is_declared = part in fields or part in getattr(thing, "__annotations__", {})
        thing = getattr(thing, part, None) if is_declared else getattr(thing, part)
    return thing


def _defined_in(body):
    for statement in body:
        if isinstance(statement, ast.FunctionDef | ast.ClassDef):
            yield statement.name, statement
        elif isinstance(statement, ast.Assign | ast.AnnAssign):
            targets = statement.targets if isinstance(statement, ast.Assign) else [statement.target]
            for target in targets:
                for each in getattr(target, "elts", [target]):
                    if isinstance(each, ast.Name):
                        yield each.id, statement


def _public_names(module, body, prefix=""):
    for name, statement in _defined_in(body):
        if name.startswith("_"):
            continue
        is_called = isinstance(statement, ast.FunctionDef | ast.ClassDef)
        try:
            thing = find(module, prefix + name)
        except AttributeError:  # Django takes forms' fields and models' Meta off their classes
            continue
        yield prefix + name, arguments_of(thing) if is_called and callable(thing) else None
        if isinstance(statement, ast.ClassDef):
            yield from _public_names(module, statement.body, f"{prefix}{name}.")


def names():
    found = {}
    for path in sorted(path for package in PACKAGES for path in (ROOT / package).rglob("*.py")):
        if "migrations" in path.parts or path.name == "__main__.py":
            continue
        module = ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__")
        exported = dict.fromkeys(getattr(import_module(module), "__all__", ()))
        found[module] = {**exported, **dict(_public_names(module, ast.parse(path.read_text()).body))}
    return found


def routes(patterns=None, above="", namespace=""):
    found = []
    for each in get_resolver().url_patterns if patterns is None else patterns:
        if isinstance(each, URLResolver):
            inner = f"{namespace}{each.namespace}:" if each.namespace else namespace
            found += routes(each.url_patterns, above + str(each.pattern), inner)
        else:
            found.append(f"/{above}{each.pattern} {namespace}{each.name or ''}".strip())
    return found


def commands():
    found = {}
    for name, app in sorted(get_commands().items()):
        if app in PACKAGES:
            found[name] = _flags(load_command_class(app, name).create_parser("armybuilder", name))
    return found


def _flags(parser):
    flags, places = {}, 0
    for action in parser._actions:
        places += not action.option_strings
        for spelling in action.option_strings or [f"argument {places}"]:
            choices = sorted(map(str, action.choices or ()))
            flags[spelling] = {"required": action.required, "takes_value": action.nargs != 0, "choices": choices}
    return flags


if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    print(json.dumps({"names": names(), "routes": routes(), "commands": commands()}, indent=1))
