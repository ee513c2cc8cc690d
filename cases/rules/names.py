"""The names that scripts rely on, each with the words that people read."""

PROGRAMS = {"snap": "SNAP", "medicaid": "Medicaid", "liheap": "LIHEAP"}

DOCUMENT_KINDS = {
    "pay_stub": "Pay stub",
    "benefit_letter": "Benefit letter",
    "no_income_statement": "No-income statement",
    "signed_form": "Signed form",
    "representative_designation": "Representative designation",
    "release": "Release of information",
    "identity": "Proof of identity",
    "address": "Proof of address",
    "utility_bill": "Utility bill",
    "shelter_cost": "Proof of rent or mortgage",
    "medical_cost": "Proof of medical costs",
    "child_care_cost": "Proof of child care costs",
    "child_support_paid": "Proof of child support paid",
    "work_hours": "Proof of work hours",
    "exemption": "Proof of exemption or good cause",
    "notice": "Agency letter",
    "other": "Other paper",
}

# Each proof of a cost, and the field of the budget's `Costs` that it proves.
COST_PROOFS = {
    "shelter_cost": "shelter",
    "utility_bill": "utilities",
    "child_care_cost": "dependent_care",
    "medical_cost": "medical",
    "child_support_paid": "child_support_paid",
}

# What a notice can ask for.
NEEDS = {"income": "Proof of income", **{k: x for k, x in DOCUMENT_KINDS.items() if k != "release"}}

FREQUENCIES = {
    "weekly": "Weekly",
    "biweekly": "Every two weeks",
    "semimonthly": "Twice a month",
    "monthly": "Monthly",
}

INCOME_SOURCES = {
    "wages": "Wages",
    "self_employment": "Self-employment",
    "social_security": "Social Security",
    "ssi": "SSI",
    "unemployment": "Unemployment",
    "pension": "Pension",
    "child_support": "Child support",
    "benefits": "Benefits or pension",
    "other": "Other",
}

RELATIONSHIPS = {
    "self": "Head of household",
    "spouse": "Spouse",
    "partner": "Partner",
    "child": "Child",
    "parent": "Parent",
    "grandchild": "Grandchild",
    "sibling": "Brother or sister",
    "other": "Other",
}

# Which of them the household pays for, apart from its rent.
UTILITIES = {
    "heating": "Heating or cooling",
    "two_or_more": "Two or more others",
    "phone": "Only a phone",
    "none": "None",
}

NOTICE_KINDS = {
    "renewal": "Renewal letter",
    "proofs": "Request for proofs",
    "interim": "Interim report",
    "interview": "Interview appointment",
    "missed_interview": "Missed interview",
    "work": "Medicaid work notice",
    "shutoff": "Utility shut-off notice",
    "denial": "Denial or termination",
}

# Each raises a matter of its own, and says nothing of the renewal.
MATTER_LETTERS = {"time_limit": "Time-limit letter", "overpayment": "Overpayment letter"}

# An approval asks for nothing: it settles what came before it.
LETTER_KINDS = {**NOTICE_KINDS, **MATTER_LETTERS, "approval": "Approval"}

DEADLINE_KINDS = {
    "file_on_time": "File by",
    "interview": "Interview",
    "interim_report": "Interim report due",
    "proofs_due": "Proofs due",
    "coverage_ends": "Coverage ends",
    "last_chance": "Last chance",
    "season_closes": "Season closes",
    "shutoff": "Shut-off",
    "pipp_reverify": "PIPP income proof due",
    "keep_benefits": "Appeal to keep benefits",
    "request_hearing": "Last day to appeal",
    "agency_decision": "Agency must decide",
    "letter_unchecked": "Letter seems due",
    "apply_by": "Apply by",
    "expedited": "Expedited SNAP due",
    "report_change": "Change report due",
    "work_answer": "Work rule answer due",
    "month_counts": "Time-limit month ends",
    "share_stops": "Their share stops",
    "ages_out": "Coverage may end",
    "repayment": "Repayment answer due",
}

# Paid once for the season, though the column is `monthly_benefit`.
SEASONAL = frozenset({"liheap"})


def benefit_period(program: str) -> str:
    return "a season" if program in SEASONAL else "a month"


def capital(text: str) -> str:
    """Unlike `str.capitalize`, it leaves "SAR 7" as it is."""
    return text[:1].upper() + text[1:]
