"""The words on the agency's letters, and on what a household hands in."""

PROGRAMS = {"snap": "SNAP", "medicaid": "Medicaid", "liheap": "HEAP"}
PROOFS = {
    "shelter_cost": "Rent or mortgage: current lease or rent receipt",
    "address": "Proof of address: mail showing where you live",
    "identity": "Identity: driver's license or state ID card",
    "work_hours": "Proof of work hours",
}
LETTERS = {
    "renewal": "NOTICE OF EXPIRATION\nIt is time to renew. Your {program} benefits end on {ends}.\n"
    "Sign the renewal form and return it by {due}.",
    "interim": "INTERIM REPORT\nYour {program} interim report is due.\n"
    "Sign the interim report and return it by {due}.",
    "interview": "NOTICE OF INTERVIEW APPOINTMENT\n"
    "Your {program} telephone interview is scheduled for {due} at 9:30 AM.",
    "missed_interview": "NOTICE OF MISSED INTERVIEW\nYou missed your {program} interview.\n"
    "You must call us and complete the interview by {due}.",
    "proofs": "VERIFICATION REQUEST\nWe need proof to finish your {program} renewal.\n"
    "Please provide the marked items no later than {due}.\n[X] {proof}",
    "work": "MEDICAID WORK REQUIREMENT: NOTICE OF NONCOMPLIANCE\n"
    "We could not confirm 80 hours of community engagement.\n"
    "Send proof of work hours by {due}.",
    "time_limit": "SNAP TIME LIMIT NOTICE\nThese rules apply to: {name}.\n"
    "You have used 2 of your 3 countable months under the ABAWD time limit.\n"
    "Send proof of work hours by {due}.",
    "approval": "NOTICE OF APPROVAL\nWe approved your {program} renewal.\n"
    "Your certification period is {starts} through {ends}.",
    "denial": "NOTICE OF DENIAL\nWe denied your {program} benefits, because {reason}.\n"
    "You may ask for a state hearing.",
}
REASONS = {"paperwork": "you did not finish your renewal", "income": "your income is too high"}
HANDED_IN = {
    "pay_stub": "Alder Foods\nEarnings statement\nEmployee: {name}\nPay date: {day}\n"
    "Pay frequency: Monthly\nGross pay: ${income:,.2f}",
    "no_income_statement": "Statement of no income\nI, {name}, have no income.\nSigned {day}",
    "signed_form": "{program} renewal form\nName: {name}\nSignature: {name}\nDate signed: {day}",
    "utility_bill": "Sample Valley Electric\nYour electric bill\nCustomer: {name}\n"
    "Bill date: {day}\nAmount due: $94.10",
}


def _spell(day):
    return f"{day:%m/%d/%Y}" if day else ""


def letter_text(letter):
    benefit, home = letter.benefit, letter.benefit.home
    body = LETTERS[letter.kind].format(
        program=PROGRAMS[benefit.program],
        name=home.name,
        proof=PROOFS.get(letter.asks),
        reason=REASONS.get(letter.asks),
        **{key: _spell(getattr(letter, key)) for key in ("due", "starts", "ends")},
    )
    return (
        "SAMPLE COUNTY DEPARTMENT OF JOB AND FAMILY SERVICES\n\n"
        f"Notice Date: {_spell(letter.dated)}\nCase Number: {benefit.number}\n\n"
        f"{home.name}\n{home.address}\nColumbus, OH 43215\n\n{body}\n"
    )


def paper_text(kind, benefit, today):
    home, other = benefit.home, f"{PROOFS.get(kind, kind)}\nName: {{name}}\nDate: {{day}}"
    return HANDED_IN.get(kind, other).format(
        name=home.name,
        day=_spell(today),
        income=home.income(today),
        program=PROGRAMS[benefit.program],
    )
