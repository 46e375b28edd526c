"""Serves the old paths in `moves`. An old module is the new one itself, so classes and patches are shared."""

import sys
from collections.abc import Sequence
from functools import partial
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from pkgutil import resolve_name
from types import ModuleType

from catalog.released.moves import MODULES, NAMES

_OLD_PACKAGES = {old.rpartition(".")[0] for old in MODULES} & MODULES.keys()


class _OldModule(Loader):
    def exec_module(self, module: ModuleType) -> None:
        # An old package stays as this empty one, so that the modules in it are looked up by their old names.
        if module.__name__ not in _OLD_PACKAGES:
            sys.modules[module.__name__] = import_module(MODULES[module.__name__])


class _WithOldNames(SourceFileLoader):
    def exec_module(self, module: ModuleType) -> None:
        vars(module)["__getattr__"] = partial(_old_name, module.__name__)
        super().exec_module(module)


def _old_name(module: str, name: str) -> object:
    if name not in NAMES[module]:
        raise AttributeError(f"module {module!r} has no attribute {name!r}")
    return resolve_name(NAMES[module][name])


class _Finder(MetaPathFinder):
    def find_spec(self, name: str, path: Sequence[str] | None, target: ModuleType | None = None) -> ModuleSpec | None:
        if name in MODULES:
            return ModuleSpec(name, _OldModule(), is_package=name in _OLD_PACKAGES)
        spec = PathFinder.find_spec(name, path) if name in NAMES else None
        if spec and spec.origin:
            spec.loader = _WithOldNames(name, spec.origin)
        return spec


def install() -> None:
    sys.meta_path.insert(0, _Finder())
