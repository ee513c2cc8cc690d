"""The proofs met so far in a letter: those asked for, and those whose standing is in doubt."""

import re
from dataclasses import dataclass, field

from cases.lib.readings import Place
from cases.papers.reading.proof_words import UNCLEAR, Item


@dataclass
class Tally:
    is_decided: bool  # A decision names papers mostly as its reasons.
    asked: dict[str, Place] = field(default_factory=dict)
    doubted: dict[str, Place] = field(default_factory=dict)
    passing: dict[str, Place] = field(default_factory=dict)  # In a sentence that asks for nothing.
    topics: dict[str, Place] = field(default_factory=dict)  # Beside a request, but as no paper.
    outright: set[str] = field(default_factory=set)  # Asked for, and not only listed.
    waived: set[str] = field(default_factory=set)
    withdrawn: dict[str, Place] = field(default_factory=dict)  # Asked for, and then waived.
    count: int = 0
    promised: int = 0  # "I need three things."
    has_list: bool = False
    ticks_unclear: bool = False

    def ask(self, items: list[Item], is_guessed: bool = False) -> None:
        self.count += len(items)
        for item in items:
            kept = self.asked if item.is_sure and item.kind != UNCLEAR else self.doubted
            kept.setdefault(item.kind, Place.of(item.words))
            self.withdrawn.pop(item.kind, None)
            if kept is self.asked and not is_guessed:
                self.outright.add(item.kind)

    def doubt(self, items: list[Item], is_requested: bool = False) -> None:
        for item in [] if self.is_decided and not is_requested else items:
            self.doubted.setdefault(item.kind, Place.of(item.words))

    def note(self, items: list[Item]) -> None:
        for item in [] if self.is_decided else items:
            self.passing.setdefault(item.kind, Place.of(item.words))

    def speak_of(self, items: list[Item]) -> None:
        for item in [] if self.is_decided else items:
            if item.kind != UNCLEAR:
                self.topics.setdefault(item.kind, Place.of(item.words))

    def waive(self, items: list[Item]) -> None:
        self.waived |= {item.kind for item in items}
        self.withdraw([item for item in items if item.is_paper and self._is_the_same(item)])

    def _is_the_same(self, item: Item) -> bool:
        """Pay stubs may be wanted and an award letter not, though both prove income."""
        asked = self.asked.get(item.kind)
        return bool(asked and _words(asked.text) & _words(item.words.text))

    def withdraw(self, items: list[Item]) -> None:
        self.withdrawn |= {x.kind: Place.of(x.words) for x in items if x.kind in self.asked}

    @property
    def unsure(self) -> dict[str, Place]:
        """Beside a list of what is wanted, the rest of the letter only explains."""
        topics = {kind: place for kind, place in self.topics.items() if kind not in self.waived}
        named = self.doubted if self.has_list else topics | self.passing | self.doubted
        unasked = {kind: place for kind, place in named.items() if kind not in self.asked}
        if self.outright:  # A bare list beside a request may be of what came in.
            unasked |= {kind: at for kind, at in self.asked.items() if kind not in self.outright}
        return unasked if self.has_list else unasked | self.withdrawn


def _words(text: str) -> set[str]:
    return set(re.findall(r"\w+", text.lower())) - {"your", "the", "of", "de"}
