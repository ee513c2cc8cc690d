"""What a case's line on the board says, in one sentence."""

from datetime import date

from cases.rules import reports
from cases.rules.advice import why_coming_up
from cases.rules.facts import Facts
from cases.rules.matters import following, time_limit
from cases.rules.verdict import Verdict
from cases.rules.words import Words


def standing(facts: Facts, verdict: Verdict, today: date) -> str:
    """For a case with no open question. The day on which a wait ends is the line's to add."""
    if verdict.wait:
        return verdict.wait.text.rstrip(".")
    if verdict.at_risk:
        return "At risk, and not worked yet"
    return why_coming_up(facts, today).rstrip(".") if verdict.coming_up else "Nothing is due soon"


def they_say(verdict: Verdict) -> str:
    words = [word for word in verdict.period.words if word.choice and word != verdict.word]
    return words[-1].text if words else ""


def background(verdict: Verdict) -> str:
    """The part of its question that only explains, and that can wait under More."""
    kind = verdict.question.kind if verdict.question else ""
    text = next((gap.text for gap in verdict.gaps if gap.kind == kind), "")
    if isinstance(text, Words) and text.template.startswith("{part0}. "):
        return text.removeprefix(text.values["part0"])
    return ""


def what_is_due(facts: Facts, verdict: Verdict) -> str:
    if verdict.next is None:
        return "Urgent" if verdict.matter and verdict.matter.urgent else ""
    label = "Filing due" if verdict.next.kind == "file_on_time" else verdict.next.label
    return label + " (estimate)" * facts.estimated


def settles_itself(facts: Facts, verdict: Verdict, today: date) -> bool:
    """Whether its wait ends with the filing counted as accepted, and not on the board."""
    question, wait = verdict.question, verdict.wait
    if (found := verdict.matter) and found.filing and wait:
        quiet = following.quiet_on(facts, found.filing) == wait.until
        return quiet and following.settles_itself(facts, found.filing)
    if not (question and wait and question.kind == "report_pending" and wait.on == "agency"):
        return False
    report = reports.pending(facts, today)[0]
    return report.settles_itself and report.quiet_on == wait.until


def lost_shares(facts: Facts, verdict: Verdict, today: date) -> list[str]:
    """Who has lost SNAP to the time limit, where the line is not about that."""
    if verdict.matter or facts.closed or not facts.matter_answers:
        return []
    return [x.name for x in time_limit.followed(facts) if time_limit.standing(facts, x, today).lost]
