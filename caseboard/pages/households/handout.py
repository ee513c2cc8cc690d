"""What the sheet that a household takes home says about each of its cases."""

from dataclasses import dataclass, field
from datetime import date

from cases.ledger.casefile import Case
from cases.messages import owed
from cases.models import Household
from cases.packets.translating import MACHINE_MADE
from cases.rules import cost_proofs
from cases.rules.money import dollars
from cases.rules.names import NEEDS
from cases.rules.proofs import Proof
from cases.rules.words import say
from cases.rules.work import hours

# Gaps whose own words suit the household too.
_NEWS = {*owed.BEYOND_PAPERS, "dropped", "interim_missed"}


@dataclass(frozen=True)
class Part:
    title: str
    due: date | None
    news: list[str]
    papers: list[tuple[str, str, bool]]  # its name, a note, and whether we have it
    optional: list[tuple[str, str]] = field(default_factory=list)  # its name, and its worth

    @property
    def heading(self) -> str:
        if self.due is None:
            return self.title
        return say("{case}: by {day:weekday}", case=self.title, day=self.due)


def fixed_words(household: Household, today: date) -> dict[str, str]:
    name = f"\N{FIRST STRONG ISOLATE}{household.name}\N{POP DIRECTIONAL ISOLATE}"
    return {
        "title": say("What to bring"),
        "for": say("For {name}, {day:long}.", name=name, day=today),
        "optional": say(
            "These can raise your benefit. Bring them if you can, but do not wait for them. "
            "The agency decides the amount."
        ),
        "of_changes": say("To show what has changed"),
        "machine_made": MACHINE_MADE,
        "nothing": say(
            "Nothing is needed now. Bring in any letter from the agency as soon as it comes."
        ),
    }


def parts(cases: list[Case]) -> list[Part]:
    found = [
        Part(
            _title(case),
            owed.due_on(case)
            if any(x.obligation or (x.matter and not x.wait) for x in case.verdict.each)
            else None,
            _news(case),
            [_paper(proof) for each in case.verdict.each for proof in each.proofs],
            _optional(case),
        )
        for case in cases
        if not case.enrollment.closed_on
    ]
    return [part for part in found if part.news or part.papers or part.due or part.optional]


def _title(case: Case) -> str:
    program, member = case.facts.program_name, case.enrollment.member
    return say("{program} for {name}", program=program, name=member) if member else program


def _news(case: Case) -> list[str]:
    news = [gap.text for gap in case.verdict.period.gaps if gap.kind in _NEWS]
    if "interview_missed" in case.verdict.period.gap_kinds:
        news.append(say("The interview was missed. Call the agency today and ask for another"))
    for found in (x.matter for x in case.verdict.each if x.matter and not x.matter.request):
        news += [found.gap.text] if not found.filing else []
        if found.gap.kind == "time_limit":
            news.append(
                say(
                    "Bring proof of {hours} hours a month of work, training or volunteering, "
                    "or of any reason why that cannot be done",
                    hours=hours.needed(case.facts),
                )
            )
    if day := owed.interview_on(case):
        news.append(say("Your interview is on {day}", day=day))
    return news


def _paper(proof: Proof) -> tuple[str, str, bool]:
    if proof.gap is None:
        return proof.label, say("We have this."), True
    if proof.need == "other":
        return say("What the agency's letter asks for"), "", False
    # A bare "No signed form" would only repeat the name.
    repeats = proof.gap.text.casefold() == f"no {proof.label}".casefold()
    return proof.label, "" if repeats else proof.gap.text, False


def _optional(case: Case) -> list[tuple[str, str]]:
    return [
        (
            say(NEEDS[x.need]),
            say("Worth about {amount} a month.", amount=dollars(x.worth)) if x.worth else "",
        )
        for x in cost_proofs.to_follow(case.facts, case.verdict.period, case.today)
    ]
