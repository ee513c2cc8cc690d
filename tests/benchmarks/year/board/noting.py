"""What she writes in her notebook as she works, by what the line on her screen was about."""

from tests.benchmarks.year.notebook import THEM, US

RENEWED = ("renewed", "approved", "already_renewed", "confirm_renewal", "renewed_by_word")


def pressed(office, case, choice):
    """`case` is the line as she saw it, before the press."""
    book, benefit, today = office.notebook, office.benefit_of[case.enrollment.pk], case.today
    owed = case.verdict.obligation_key or "form"
    if choice in ("filed", "filed_themselves") and owed.startswith(("form", "interim")):
        who, day = (US, today) if choice == "filed" else (THEM, _said_on(case))
        book.went_in(benefit, who, day, report=owed.startswith("interim"))
    elif choice == "never_arrived":
        asked = case.verdict.question.kind if case.verdict.question else ""
        book.never_arrived(benefit, report=asked in ("report_pending", "restoration_pending"))
    elif choice == "reapply":
        book.applies_again(benefit)
    elif choice in RENEWED:
        book.approved(benefit.approvals[-1], today)


def confirmed(office, case, records):
    """`records` is what the list said that confirming the household's word would record."""
    benefit = office.benefit_of[case.enrollment.pk]
    if records.startswith("Renewed"):
        office.notebook.approved(benefit.approvals[-1], case.today)
    elif records.startswith("They filed") and not records.endswith("proofs"):
        office.notebook.went_in(benefit, THEM, _said_on(case), report=not records.endswith("form"))


def _said_on(case):
    """A text that says "I sent it" may be some days old when she reads it."""
    return next((x.day for x in case.verdict.words if x.said == "sent"), case.today)


def took_letter(office, letter, today):
    if letter.kind == "approval":
        office.notebook.approved(letter, today)
    elif letter.kind == "denial":
        office.notebook.denied(letter, today)
