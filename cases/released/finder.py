"""Answers an import of a released path from the table of moved names."""

import sys
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec
from importlib.util import find_spec
from types import ModuleType
from typing import Any

from cases.released.moved import MODULES, PACKAGES


class _Split(ModuleType):
    """Holds the names of the modules that it became. Setting one sets it there too."""

    def __init__(self, name: str) -> None:
        super().__init__(name)
        for home in map(import_module, reversed(MODULES[name])):
            vars(self).update({k: v for k, v in vars(home).items() if not k.startswith("__")})

    def __setattr__(self, name: str, value: Any) -> None:
        super().__setattr__(name, value)
        for home in map(import_module, MODULES[self.__name__]):
            if not name.startswith("__") and hasattr(home, name):
                setattr(home, name, value)


class _Moved(MetaPathFinder, Loader):
    def find_spec(self, fullname: str, *_: Any) -> ModuleSpec | None:
        if fullname in PACKAGES:
            return ModuleSpec(fullname, self, is_package=True)
        package, _dot, name = fullname.rpartition(".")
        home = MODULES.get(fullname)
        if not home and package in PACKAGES and find_spec(f"{PACKAGES[package]}.{name}"):
            home = f"{PACKAGES[package]}.{name}"
        return ModuleSpec(fullname, self, loader_state=home) if home else None

    def create_module(self, spec: ModuleSpec) -> ModuleType | None:
        return _Split(spec.name) if isinstance(spec.loader_state, tuple) else None

    def exec_module(self, module: ModuleType) -> None:
        if module.__spec__ and isinstance(home := module.__spec__.loader_state, str):
            sys.modules[module.__name__] = import_module(home)


def install() -> None:
    sys.meta_path.append(_Moved())
