"""What the front of a packet says of the case: its heading, people, costs and remarks."""

from dataclasses import replace
from functools import partial

from django.utils import translation

from cases.interview import questions, wording
from cases.ledger import answers_on_record
from cases.ledger.casefile import Case
from cases.lib.phones import national
from cases.packets.form_heading import members, on_one_letter
from cases.packets.spec import Rows, Section
from cases.rules import answers, cost_proofs
from cases.rules.money import dollars
from cases.rules.words import joined, say


def heading(case: Case) -> Rows:
    row, upcoming = case.enrollment, case.verdict.next
    home = row.household
    due = upcoming and say("{what}: {day}", what=upcoming.label, day=upcoming.legal_date)
    ends = row.ends and say("{day}", day=row.ends)
    lines = {
        say("Household"): home.name,
        say("For"): members(case, on_one_letter(case)),
        say("Case number"): row.case_number or say("Not on record"),
        say("Program"): case.facts.program_name,
        say("Deadline"): due,
        say("Last covered day"): say("{what} (estimate)", what=ends)
        if ends and row.ends_estimated
        else ends,
        say("Address"): home.postal_address,
        say("Phone"): national(home.phone),
        say("Household size"): str(home.size or ""),
        say("Where to file"): case.where_to_file,
    }
    return tuple((label, value) for label, value in lines.items() if value)


def household(case: Case, language: str) -> tuple[Section, ...]:
    """A form tells the agency how things stand. A hearing or a later proof does not."""
    owed, home = case.verdict.obligation, case.home
    if home is None or owed is None or owed.signed_from is None:
        return ()
    # A name that only an income gives is not a list of who lives there.
    listed = any(x.person.pk for x in home.roster.residents)
    has_costs = cost_proofs.go_with(case.facts, owed) and cost_proofs.any_known(case.facts.home)
    if not (listed or has_costs):
        return ()
    said = answers.read(answers_on_record.values(home.roster))
    rows = partial(_rows, replace(said, size=None), case.facts.program, language)
    more = say("{count} more, not listed by name.", count=said.unnamed) if said.unnamed else ""
    return (
        Section(say("People"), rows(questions.PEOPLE) if listed else (), note=more),
        Section(say("Costs"), rows(questions.COSTS) if has_costs else (), of_amounts=True),
    )


def _rows(said: answers.Answers, program: str, language: str, topic: str) -> Rows:
    """In the interview's words, so that the cover and the signed statement agree."""
    each = []
    for code in filter(None, ["en", language]):
        with translation.override(code):
            each.append(wording.section(said, topic, [program]).lines)
    return tuple(
        (
            " / ".join(dict.fromkeys(x.label for x in same)),
            "\n".join(dict.fromkeys(x.value for x in same)),
        )
        for same in zip(*each, strict=True)
        if same[0].value
    )


def remarks(case: Case) -> list[str]:
    verdict, found = case.verdict, []
    if verdict.news.get("expedited"):
        found.append(_expedited(case))
    if verdict.changes:
        changes = joined(verdict.changes)
        found.append(say("Changed since the last report: {changes}.", changes=changes))
    if owed := [proof.label for proof in verdict.proofs if proof.gap]:
        found.append(
            say(
                "Filed now to hold the date. Outstanding, to follow: {proofs:lower}.",
                proofs=joined(owed, ", "),
            )
        )
    return found


def _expedited(case: Case) -> str:
    home = case.enrollment.household
    has = {
        say("income"): home.monthly_income,
        say("cash"): home.liquid_assets,
        say("rent"): home.shelter_cost,
    }
    each = (joined([name, dollars(x)], " ") for name, x in has.items() if x is not None)
    return say(
        "This household appears to qualify for expedited service, under {rule}. "
        "This month: {figures}.",
        rule=case.facts.pack["snap.expedited"].source,
        figures=joined(each, ", "),
    )
