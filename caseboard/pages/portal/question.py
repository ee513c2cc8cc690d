"""What the question at the top of a household's page shows."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from caseboard.pages.portal.words import TAPS, TOLD
from cases.ledger.casefile import Case
from cases.messages import ways_to_renew
from cases.messages.portal import answers
from cases.messages.voice import Voice
from cases.rules.believing import FARTHEST_INTERVIEW
from cases.rules.said import SENT


def shown(cases: Sequence[Case], voice: Voice) -> dict[str, Any] | None:
    asked = answers.asked_about(cases)
    if not asked:
        return None
    offered = answers.offered(cases)
    return {
        "applying": all(case.facts.first_application for case in asked),
        "told": _told(asked, voice),
        "taps": [
            {"said": said, "text": TAPS[said], "programs": _programs(about)}
            for said, about in offered.items()
        ],
        "seen": answers.version(cases),
        "today": asked[0].today,
        "last_day": asked[0].today + FARTHEST_INTERVIEW,
        "ways": _ways(offered.get(SENT, [])),
    }


def _ways(unsent: Sequence[Case]) -> ways_to_renew.Ways:
    """A message drops these once they have said anything. The page waits until it is sent."""
    unsaid = (x.with_verdict(replace(x.verdict.period, words=())) for x in unsent)
    return ways_to_renew.ways([x for x in unsaid if ways_to_renew.ways([x]).question])


def _programs(cases: Sequence[Case]) -> dict[str, str]:
    return {case.facts.program: case.facts.program_name for case in cases}


def _told(cases: Sequence[Case], voice: Voice) -> list[dict[str, Any]]:
    """A line for each thing said about each program, however many members it covers."""
    lines: dict[tuple[str, str], list[int]] = {}
    for case in cases:
        for word in case.verdict.period.words:
            text = str(TOLD[word.said]) % {"date": word.on and voice.date(word.on)}
            lines.setdefault((text, case.facts.program_name), []).append(word.id)
    return [{"text": text, "program": name, "ids": ids} for (text, name), ids in lines.items()]
