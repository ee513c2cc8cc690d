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
    """Reads and sets each name in whichever module holds it now."""

    def _home(self, name: str) -> ModuleType | None:
        homes = () if name.startswith("__") else map(import_module, MODULES[self.__name__])
        return next((home for home in homes if hasattr(home, name)), None)

    def __getattr__(self, name: str) -> Any:
        if home := self._home(name):
            return getattr(home, name)
        raise AttributeError(f"module {self.__name__!r} has no attribute {name!r}")

    def __setattr__(self, name: str, value: Any) -> None:
        ModuleType.__setattr__(self._home(name) or self, name, value)


class _Moved(MetaPathFinder, Loader):
    def find_spec(self, fullname: str, *_: Any) -> ModuleSpec | None:  # type: ignore[override]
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
