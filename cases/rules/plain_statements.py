"""What Caseboard's own statement is worth in place of the agency's form.

It holds the date of a renewal or an application. Sent as an interim report, it holds nothing.
"""

from cases.rules import proofs
from cases.rules.facts import Answer, Facts, Paper
from cases.rules.obligations import Obligation
from cases.rules.proofs import Gap, Proof
from cases.rules.words import joined, say

FORM_OWED = "agency_form_owed"


def the_form(facts: Facts) -> str:
    rule = facts.pack.find(f"{facts.program}.interim_name")
    number = rule and rule.value.get("form")
    form = say("the agency's form")
    return say("{form} ({number})", form=form, number=number) if number else form


def worth(facts: Facts, obligation: str) -> str:
    """One line for a packet whose signed paper is plain."""
    if obligation.startswith("interim"):
        return f"A plain statement holds nothing: it must be on {the_form(facts)}."
    return "A plain statement holds the filing date only."


def sent_in_vain(facts: Facts) -> Answer | None:
    """The last one that went in as a report, unless a real report has followed it."""
    sent = [a for a in facts.attempt if a.about == "interim" and (a.files or a.holds_nothing)]
    return sent[-1] if sent and sent[-1].holds_nothing else None


def signature(facts: Facts, fresh: list[Paper], owed: Obligation) -> Proof:
    """A report takes the agency's form first and, once a statement has gone in, nothing else."""
    assert owed.signed_from is not None
    if owed.kind == "interim":
        forms = [x for x in fresh if x.kind == "signed_form" and not x.plain]
        if (real := proofs.signature(facts, forms, owed.signed_from)).papers:
            return real
        if sent := sent_in_vain(facts):
            text = say(
                "The plain statement sent on {day} does not count: the {report} must be on {form}",
                day=sent.on,
                report=say(owed.title),
                form=the_form(facts),
            )
            if any(
                x.plain and x.id > max(sent.papers, default=0) and x.added >= sent.on for x in fresh
            ):
                too = say("The form added since is on file as a plain statement too")
                text = joined([text, too])
            gap = Gap(FORM_OWED, text, "7 CFR 273.12(a)(5)(iii)", "signed_form")
            return Proof("signed_form", gap=gap)
    return proofs.signature(facts, fresh, owed.signed_from)
