"""The proofs met so far in a letter: those asked for, and those whose standing is in doubt."""

from dataclasses import dataclass, field

from cases.lib.readings import Place
from cases.papers.reading.proof_words import UNCLEAR, Item


@dataclass
class Tally:
    is_decided: bool  # A decision names papers mostly as its reasons.
    asked: dict[str, Place] = field(default_factory=dict)
    doubted: dict[str, Place] = field(default_factory=dict)
    passing: dict[str, Place] = field(default_factory=dict)  # In a sentence that asks for nothing.
    count: int = 0
    promised: int = 0  # "I need three things."
    has_list: bool = False
    ticks_unclear: bool = False

    def ask(self, items: list[Item]) -> None:
        self.count += len(items)
        for item in items:
            kept = self.asked if item.is_sure and item.kind != UNCLEAR else self.doubted
            kept.setdefault(item.kind, Place.of(item.words))

    def doubt(self, items: list[Item]) -> None:
        for item in [] if self.is_decided else items:
            self.doubted.setdefault(item.kind, Place.of(item.words))

    def note(self, items: list[Item]) -> None:
        for item in [] if self.is_decided else items:
            self.passing.setdefault(item.kind, Place.of(item.words))

    @property
    def unsure(self) -> dict[str, Place]:
        """Beside a list of what is wanted, the rest of the letter only explains."""
        named = self.doubted if self.has_list else self.passing | self.doubted
        return {kind: place for kind, place in named.items() if kind not in self.asked}
