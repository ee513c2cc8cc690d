"""One rule as a person meets it: a label, and the fields that its value is made of."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from cases.lib.refusal import Refusal
from cases.office.state_rules.units import Unit

APPLIES = "applies"  # the field that says whether the state has such a rule at all
LEFT_OUT = object()


@dataclass(frozen=True)
class Part:
    path: str  # its keys within the value, with dots between; "" for the whole value
    label: str
    unit: Unit
    blank: Any = None  # what an empty field stores, or LEFT_OUT. None: it is needed
    hint: str = ""

    @property
    def name(self) -> str:
        return self.path.replace(".", "_") or "value"

    def within(self, value: Any) -> Any:
        for key in filter(None, self.path.split(".")):
            value = value.get(key) if isinstance(value, dict) else None
        return value


class Faults(Refusal):
    """What is wrong, by field. The key "" is for the fields taken together."""

    def __init__(self, by_field: dict[str, str]) -> None:
        super().__init__(" ".join(by_field.values()))
        self.by_field = by_field


@dataclass(frozen=True)
class Topic:
    key: str
    label: str
    parts: tuple[Part, ...] | Callable[[Any], tuple[Part, ...]]  # or from the value that it has
    fixed: bool = False  # no office may correct it
    dated: bool = True  # False: it is read without a date, so a correction applies at once
    everywhere: bool = True  # False: it is listed only where a pack has it
    unknown: str = "Not known"
    switch: str = ""  # the question to which "No" stores false
    say: Callable[[Any], str] | None = None
    check: Callable[[Any], dict[str, str]] | None = None

    def parts_of(self, value: Any) -> tuple[Part, ...]:
        return self.parts(value) if callable(self.parts) else self.parts

    def lines(self, value: Any) -> list[str]:
        if self.switch and not value:
            return ["None"]
        if self.say:
            return [self.say(value)]
        held = [(part, part.within(value)) for part in self.parts_of(value)]
        return [
            f"{part.label}: {part.unit.show(x)}" if len(held) > 1 else part.unit.show(x)
            for part, x in held
            if x is not None
        ]

    def write(self, value: Any) -> dict[str, str]:
        """The form, filled in with this value."""
        held = [(part, part.within(value)) for part in self.parts_of(value)]
        typed = {part.name: part.unit.write(x) for part, x in held if x is not None}
        return typed | ({APPLIES: "No" if value is False else "Yes"} if self.switch else {})

    def read(self, typed: Mapping[str, str], present: Any) -> Any:
        """The value to store. `present` is the one that the form was drawn for."""
        if self.switch and typed.get(APPLIES) == "No":
            return False
        whole: dict[str, Any] = {}
        faults = {}
        for part in self.parts_of(present):
            try:
                _put(whole, part, typed.get(part.name, "").strip())
            except Refusal as refusal:
                faults[part.name] = str(refusal)
        value = whole.get("value", {})
        if faults or (faults := self.check(value) if self.check else {}):
            raise Faults(faults)
        return value


def _put(whole: dict[str, Any], part: Part, text: str) -> None:
    if not text and part.blank is None:
        raise Refusal("This is needed.")
    if (value := part.unit.read(text) if text else part.blank) is LEFT_OUT:
        return
    *outer, last = ["value", *filter(None, part.path.split("."))]
    for key in outer:
        whole = whole.setdefault(key, {})
    whole[last] = value


def plain(key: str, label: str, unit: Unit, **options: Any) -> Topic:
    return Topic(key, label, (Part("", label, unit),), **options)
