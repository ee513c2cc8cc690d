"""A state's values as one office follows them today, each with where it came from."""

import hashlib
from dataclasses import dataclass
from datetime import date
from typing import Any

from django.conf import settings
from django.db.models import Count

from cases.ledger.office_rules import pack_for
from cases.models import RuleCorrection, Site
from cases.office.state_rules.catalogue import GROUPS, Group
from cases.office.state_rules.topics import Topic
from cases.rules import pack
from cases.rules.pack import Rule

WHOSE = {"state": "The state's", "federal": "Federal", "office": "Your office's"}
STATUSES = {
    "checked": "Read in the rule's own text.",
    "second-hand": "Second-hand: confirm with the agency.",
    "unchecked": "Not checked: confirm with the agency.",
}


@dataclass(frozen=True)
class Row:
    topic: Topic
    rule: Rule | None  # in force today, or else the first to come
    packed: tuple[Rule, ...]  # the pack's own, whatever the office has corrected
    corrections: list[RuleCorrection]
    today: date

    @property
    def value(self) -> Any:
        return self.rule.value if self.rule else None

    @property
    def lines(self) -> list[str]:
        return self.topic.lines(self.value) if self.rule else [self.topic.unknown]

    @property
    def whose(self) -> str:
        return WHOSE[self.rule.origin] if self.rule else ""

    @property
    def status(self) -> str:
        return STATUSES.get(self.rule.status, "") if self.rule else ""

    @property
    def stale(self) -> bool:
        return self.rule is not None and self.rule.is_stale(self.today)

    @property
    def to_come(self) -> bool:
        return self.rule is not None and self.rule.since > self.today

    @property
    def pack_says(self) -> list[list[Any]]:
        return [[str(rule.since), rule.value] for rule in self.packed]

    @property
    def pack_lines(self) -> list[str]:
        return self.topic.lines(self.packed[-1].value) if self.packed else [self.topic.unknown]

    @property
    def pack_changed(self) -> bool:
        latest = max(self.corrections, key=lambda x: x.pk, default=None)
        return latest is not None and latest.pack_said != self.pack_says

    @property
    def history(self) -> list[tuple[RuleCorrection, str]]:
        return [(x, "; ".join(self.topic.lines(x.value))) for x in self.corrections]

    @property
    def version(self) -> str:
        """A correction names this, so that one from a stale page is refused."""
        seen = ([x.pk for x in self.corrections], self.pack_says)
        return hashlib.sha256(repr(seen).encode()).hexdigest()[:16]


@dataclass(frozen=True)
class Section:
    group: Group
    rows: list[Row]

    @property
    def stale(self) -> int:
        return sum(row.stale for row in self.rows)

    @property
    def is_open(self) -> bool:
        return not self.group.folded or any(row.corrections for row in self.rows)


def states_of(site: Site) -> list[str]:
    """Those that it has households or corrections in, the commonest first."""
    counted = site.households.values_list("state").annotate(n=Count("pk")).order_by("-n", "state")
    lived_in = [(state or settings.CASEBOARD_STATE).upper() for state, _ in counted]
    corrected = site.rule_corrections.values_list("state", flat=True)
    found = dict.fromkeys([*lived_in, settings.CASEBOARD_STATE.upper(), *corrected])
    return [state for state in found if state in pack.STATES]


def rows(site: Site, state: str, today: date) -> dict[str, Row]:
    own, packed = pack_for(site, state), pack.load(state)
    corrections = list(site.rule_corrections.filter(state=state))
    return {
        topic.key: Row(
            topic,
            own.on(topic.key, today) if own.rules.get(topic.key) else None,
            packed.rules.get(topic.key, ()),
            [x for x in corrections if x.rule == topic.key],
            today,
        )
        for group in GROUPS
        for topic in group.topics
        if topic.everywhere or own.rules.get(topic.key)
    }


def correctable(site: Site, state: str, key: str, today: date) -> Row | None:
    row = rows(site, state, today).get(key) if state in pack.STATES else None
    return None if row is None or row.topic.fixed else row


def sections(site: Site, state: str, today: date) -> list[Section]:
    found = rows(site, state, today)
    return [Section(x, [found[y.key] for y in x.topics if y.key in found]) for x in GROUPS]
