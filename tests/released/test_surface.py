"""Every function, class, route and flag of each release still works."""

import inspect
from importlib import import_module
from pathlib import Path

import pytest

from tests.released import surface


def fault(kind, module, name, *parts):
    try:
        thing = getattr(import_module(module), name)
    except (ImportError, AttributeError) as error:
        return str(error)
    if kind == "class":
        declared = getattr(thing, "__annotations__", ())
        return [x for x in parts if x not in dir(thing) and x not in declared]
    signature = inspect.signature(thing)
    for given in (parts, [x for x in parts if not x.endswith("?")]):
        ordered = [x.rstrip("?") for x in given if "=" not in x]
        named = {x.rstrip("=?"): None for x in given if "=" in x}
        try:
            bound = signature.bind(*ordered, **named)
        except TypeError as error:
            return str(error)
        if any(bound.arguments.get(x, x) != x or x not in signature.parameters for x in ordered):
            return "its arguments were renamed or reordered"
    return ""


@pytest.mark.parametrize(
    "release", sorted(Path(__file__).parent.glob("*.txt")), ids=lambda x: x.stem
)
def test_nothing_that_was_released_is_broken(release):
    pytest.importorskip("rapidocr", reason="needs the ocr extra")
    offered, broken = surface.routes() | surface.flags(), {}
    for line in release.read_text("utf-8").splitlines():
        if line.startswith(("route", "flag")):
            broken[line] = line not in offered
        else:
            broken[line] = fault(*line.split())
    assert {line: why for line, why in broken.items() if why} == {}


def test_an_old_path_is_the_same_module_and_a_split_one_shares_its_names(monkeypatch):
    assert import_module("cases.intake.merging") is import_module("cases.imports.merging")
    monkeypatch.setattr("cases.households.LONGEST_NOTE", 7)
    assert import_module("cases.messages.notes").LONGEST_NOTE == 7
    with pytest.raises(ImportError):
        import_module("cases.intake.never_released")
