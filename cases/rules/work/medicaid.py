"""Medicaid's work rule: who is an expansion adult, and who of them is exempt."""

from dataclasses import dataclass
from datetime import date, timedelta

from cases.rules import days
from cases.rules.estimates import medicaid_screen
from cases.rules.estimates.home import Home
from cases.rules.facts import Facts
from cases.rules.figures import Figures
from cases.rules.matters.matter import Request
from cases.rules.pack import Pack
from cases.rules.someone import Someone
from cases.rules.words import say
from cases.rules.work import grounds
from cases.rules.work.grounds import GROUNDS

_PARENTS = ("self", "spouse", "partner", "")


@dataclass(frozen=True)
class Exemption:
    reason: str  # a sentence, with no full stop
    source: str
    proof: str = ""

    @property
    def request(self) -> Request:
        words = (
            say("I ask you to record an exemption from the work requirement."),
            say("The reason: {reason}. See {source}.", reason=self.reason, source=self.source),
            say(
                "Please check your own records for it first. If you need more proof, tell me what."
            ),
        )
        return Request(say("Exemption request"), words)


def after_pregnancy(who: Someone, pack: Pack) -> date | None:
    """The last day of the coverage that a pregnancy brings."""
    if who.pregnancy_ends is None:
        return None
    months = pack.on("medicaid.postpartum_months", who.pregnancy_ends).value
    # Its last day is the first of the twelve months, or of the 60 days where a state has no more.
    eve = who.pregnancy_ends - days.DAY
    return days.month_end(eve + timedelta(60)) if months == 2 else days.in_month(eve, months)


def is_kept_by_pregnancy(who: Someone, day: date, pack: Pack) -> bool:
    last = after_pregnancy(who, pack)
    begun = who.pregnancy_ends is not None and who.pregnancy_ends <= day
    return bool(who.on(day).pregnant or (begun and last and day <= last))


def is_expansion_adult(home: Home, who: Someone | None, pack: Pack) -> bool | None:
    """By the record alone. None where it cannot tell."""
    expanded = pack.find("medicaid.expansion", home.on)
    if not (expanded and expanded.value):
        return False
    if who is None:
        return None
    if is_kept_by_pregnancy(who, home.on, pack):
        return False
    return medicaid_screen.only_as_an_adult(home, who.member, Figures(pack, home.on))


def ground(facts: Facts, today: date) -> str:
    if (who := facts.whose) is None:
        return ""
    member, everyone, pack = who.on(today), facts.members_on(today), facts.pack
    ages, young = pack["medicaid.ages"].value, pack["snap.time_limit"].value["child_under_age"]
    shown = {
        "age": member.is_under(ages["child_under"]) or member.has_reached(ages["adult_under"]),
        "child": member.relationship in _PARENTS and any(x.is_under(young) for x in everyone),
        "postpartum": is_kept_by_pregnancy(who, today, pack) and not member.pregnant,
        # Claimed only for someone whom the screener has shown to have no way out of SNAP's rules.
        "snap": facts.has_snap
        and member.applying
        and member.excused_by is not None
        and not grounds.from_time_limit(member, everyone, pack),
    }
    found = grounds.of_anyone(member) - grounds.outgrown(everyone, pack) | {
        key for key, yes in shown.items() if yes
    }
    return grounds.first(found, "medicaid")


def exemption(facts: Facts, today: date) -> Exemption | None:
    """The one that was given for this case, or else the one that the record shows."""
    program, given = facts.program, facts.work_exemption
    name = facts.whose.name if facts.whose else say("The person that your letter is about")
    if key := grounds.named(given, program) if given else ground(facts, today):
        found = GROUNDS[key]
        return Exemption(found.of(name), found.source(program), found.proof)
    rule = facts.pack["snap.time_limit" if program == "snap" else "medicaid.work"]
    return Exemption(given.rstrip("."), rule.source) if given else None
