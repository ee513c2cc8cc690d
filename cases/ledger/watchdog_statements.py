"""The watchdog's look at plain statements that went in where only the agency's form counts."""

from collections.abc import Iterator

from django.db.models import Q

from cases.models import Decision, Document, Enrollment, Entry, Lane, Packet

MOVES_A_REPORT = {"starts", "ends", "lost_status_on", "state", "program"}
REPLACED_BY = ("filed_themselves", "reapply", "denied")


def among(answers: list[Decision]) -> set[int]:
    """It asks the packet and the papers themselves, and not what the answer noted of them."""
    sent = [
        a
        for a in answers
        if a.choice in ("filed", "send")
        and a.obligation.startswith("interim")
        and "portal" not in a.values
    ]
    packets = Packet.objects.filter(pk__in=[a.packet_id for a in sent if a.packet_id], plain=True)
    papers = Document.objects.filter(pk__in=[pk for a in sent for pk in a.covers.get("forms", ())])
    ours, said = set(packets.values_list("pk", flat=True)), dict(papers.values_list("pk", "plain"))
    found = set()
    for answer in sent:
        signed = {said.get(pk) for pk in answer.covers.get("forms", ())}
        if False not in signed and (True in signed or answer.packet_id in ours):
            found.add(answer.pk)
    return found


def look(row: Enrollment, answers: list[Decision], plain: set[int]) -> Iterator[str]:
    """`answers` are the unsettled ones."""
    last = next((a for a in reversed(answers) if a.pk in plain), None)
    if last is None or row.closed_on:
        return
    others = [a for a in answers if a.pk not in plain]
    if any(_replaces(a, last) for a in others) or _may_have_moved(row, last):
        return
    if row.lane == Lane.QUIET or last == answers[-1]:
        yield "Only a plain statement went in for its interim report"


def _replaces(answer: Decision, plain: Decision) -> bool:
    about_it = answer.pk > plain.pk or answer.obligation == plain.obligation
    return about_it and answer.choice in ("filed", "send", *REPLACED_BY)


def _may_have_moved(row: Enrollment, plain: Decision) -> bool:
    """After new dates, a letter taken back or a corrected rule, no report need be due yet."""
    own = Q(enrollment=row) | Q(enrollment=None)
    since = Entry.objects.filter(own, household=row.household_id, at__gte=plain.answered_at)
    return row.household.site.rule_corrections.filter(made_at__gte=plain.answered_at).exists() or (
        any(
            MOVES_A_REPORT & x.claims.keys() or {"entries", "letters"} & x.names.keys()
            for x in since
        )
    )
