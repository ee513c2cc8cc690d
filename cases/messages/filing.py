"""Filing by email: the `send` click queues the packet that was approved, once."""

from datetime import datetime

from cases.ledger.casefile import Case
from cases.lib.phones import national
from cases.messages.outbox.queue import enqueue
from cases.models import Decision, Message


def after_click(click: Decision, case: Case, now: datetime) -> None:
    """It waits for no undo: a laptop that is shut next would leave a filed packet unsent."""
    row, household, packet = case.enrollment, case.enrollment.household, click.packet
    site, duty = household.site, case.verdict.obligation
    assert packet is not None
    what = f"{case.facts.program_name} {duty.title if duty else 'papers'}"
    lines = [
        f"Attached: {what} for {household.name}, {packet.pages} pages.",
        f"Case number: {row.case_number}" if row.case_number else "",
        "Please reply to confirm that it arrived.",
        f"{click.answered_by}, {site.name}",
        national(site.phone),
    ]
    enqueue(
        "email",
        case.agency.filing_email if case.agency else "",
        f"{what} from {site.name}",
        "\n".join(filter(None, lines)),
        key=f"filing:{click.pk}:{packet.sha256[:16]}",
        site=site,
        now=now,
        household=household,
        purpose=Message.Purpose.FILING,
        decision=click,
        packet=packet,
    )
