"""What each date in a letter is for, judged by the clause or the label that it belongs to."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import timedelta

from cases.lib.page_layout import Page
from cases.lib.readings import Caution
from cases.papers.reading import date_cues as cues
from cases.papers.reading.clauses import clause_at
from cases.papers.reading.date_settings import Setting, settings
from cases.papers.reading.labels import tidy
from cases.papers.reading.mentions import CLOCK, Mention

DUE, ENDS, STARTS, INTERVIEW = "due_date", "coverage_ends", "coverage_starts", "interview_date"
OTHER = "other"  # Known to be none of these: the agency's own day, a hearing's, one called off.
UNCLEAR = "unclear"
UNRELATED = "unrelated"  # Nothing says what it is for, and its clause sets no task.


@dataclass(frozen=True)
class Dated:
    mention: Mention
    role: str  # A value's key, OTHER, UNCLEAR or UNRELATED.
    note: Caution | None = None
    is_past: bool = False  # It is told in the past tense.
    is_new: bool = False  # It replaces another.


def dated(page: Page, is_approval: bool = False) -> Iterator[Dated]:
    """Any period in an approval is taken for the one that it grants."""
    for ways in settings(page):
        found = [_role(at, is_approval) for at in ways]
        unclear = [one for one in found if one.role == UNCLEAR]
        yield next((x for x in found if x.role not in (UNCLEAR, UNRELATED)), (unclear or found)[-1])


def _role(at: Setting, is_approval: bool) -> Dated:
    if at.span:
        return Dated(at.mention, _in_span(at, is_approval))
    if cues.NO_EVENT.search(at.lead) or _is_called_off(at) or _is_an_appeal(at):
        return Dated(at.mention, OTHER)
    if moved := _moved(at):
        return Dated(at.mention, moved, is_new=True)
    if _is_an_end(at, is_approval):
        return _last_day(at)
    is_past = at.clause.past or bool(cues.WAS_OWED.search(at.clause.text.strip()))
    return Dated(at.mention, _deadline(at) or _meeting(at) or _event(at), is_past=is_past)


def _in_span(at: Setting, is_approval: bool) -> str:
    about = f"{at.sentence} {at.lead}"
    is_coverage = is_approval or cues.COVERED_SPAN.search(about)
    if re.search(r"season|income|stubs|temporada", about):
        return OTHER
    if not is_coverage:
        is_theirs = at.mention is at.span[1] and at.clause.actor == "household"
        return DUE if is_theirs and cues.TIME_TO_FILE.search(about) else OTHER
    return STARTS if at.mention is at.span[0] else ENDS


def _moved(at: Setting) -> str | None:
    """What was moved to this day, if anything was."""
    is_changed = re.search(cues.CHANGE, at.said) or at.after.startswith(" instead")
    is_to = re.search(rf"\b(?:to|for|until|al|el|hasta){cues.FILLER}", at.lead)
    is_now = at.lead.endswith("is now") and re.search(r"deadline|due|interview|appoint", at.said)
    if not ((is_changed and is_to) or is_now or re.search(r"\blets (?:say|make it)", at.lead)):
        return None
    if cues.MEETING.search(at.sentence) or (at.after_meeting and CLOCK.search(at.after[:25])):
        return INTERVIEW
    return None if cues.COVERED_SPAN.search(at.said) or cues.DECIDES.search(at.said) else DUE


def _is_called_off(at: Setting) -> bool:
    been = r"(?:(?:at|a las) [\d apm]+ )?(?:(?:has|have) been|was|were|is|fue|ha sido|se) "
    moved_from = re.search(rf"{cues.CHANGE}(?: \w+){{0,5}} (?:from|del){cues.FILLER}", at.lead)
    undone = re.match(
        rf"{been}(?:{cues.CHANGE}|cancel)|(?:\w+ ){{0,4}}no longer (?:appl|stand|hold|matter)"
        r"|(?:is|was) (?:wrong|incorrect|a (?:mistake|misprint)|an error|out of date)",
        tidy(at.after),
    )
    return bool(cues.FORMER.search(at.lead) or moved_from or undone)


def _is_an_appeal(at: Setting) -> bool:
    if cues.APPEAL.search(at.said) and not cues.THROUGH.search(at.lead):
        return True
    is_a_limit = cues.BY.search(at.lead) or cues.DEADLINE.search(at.lead)
    if not at.after_appeal or (cues.STOPS.search(at.lead) and not is_a_limit):
        return False
    own_task = r"\b(?:form|renew\w*|proofs?|agreement|report|pay|papers|interview|formulario)\b"
    asks = r"\b(?:ask|request|file|deadline|keep|continue|pid\w+|pedir\w*|solicit\w+|peticion)"
    is_about_it = cues.APPEAL.search(at.sentence) or re.search(asks, at.sentence)
    return bool(is_about_it and not re.search(own_task, at.said))


def _is_an_end(at: Setting, is_approval: bool) -> bool:
    """Coverage runs through this day, or stops on it."""
    lead = at.lead
    if _is_of_something_else(lead) or cues.DEADLINE.search(lead):
        return False
    if cues.THROUGH.search(lead):
        runs = cues.RUNS_ON.search(near := " ".join(lead.split()[-5:])) and not cues.TASK.search(
            near
        )
        is_coverage = is_approval or runs or cues.COVERAGE.search(at.said)
        return bool(is_coverage) and not cues.TIME_TO_ACT.search(lead)
    if cues.BY.search(lead) and not re.search(r"(?:end|expire)s? by$", lead):
        return False
    stop = max((match.end() for match in cues.STOPS.finditer(lead)), default=0)
    if not stop:
        # "Starting April 1, ..." says what happens only after the date.
        is_fronted = (cues.FROM.search(lead) or lead == "after") and len(lead.split()) < 4
        is_denied = lead == "after" and re.search(r"\b(?:will not|wont|no longer)\b", at.sentence)
        stops = cues.STOPS.search(at.sentence) or is_denied
        return bool(is_fronted and stops and cues.COVERAGE.search(at.sentence))
    if cues.MEETING.search(lead, stop) or cues.SHUT_OFF.search(lead):
        return False
    # "Fecha de vencimiento" is also "due date", and benefits seldom end in mid-month.
    if lead == "fecha de vencimiento" and at.mention.day and at.mention.day.day < 28:
        return False
    is_coverage = cues.COVERAGE.search(f"{lead} {at.sentence}") or cues.END_LABEL.fullmatch(lead)
    return bool(is_coverage) and len(lead[stop:].split()) < 10


def _is_of_something_else(lead: str) -> bool:
    """It is a lease, a job or a season that ends, and no benefit is named after it."""
    near = " ".join(lead.split()[-6:])
    other = max((match.end() for match in cues.NOT_COVERAGE.finditer(near)), default=0)
    return bool(other) and not re.search(
        r"(?<!ment) (?:benefits|coverage|case)\b", near[other - 4 :]
    )


def _last_day(at: Setting) -> Dated:
    mention, day = at.mention, at.mention.day
    if day and day.day == 1 and (cues.FROM.search(at.lead) or re.search(r"\bclos|\bstop", at.lead)):
        note = Caution("day_before", "This is the day before the notice says benefits stop.")
        return Dated(replace(mention, day=day - timedelta(1)), ENDS, note)
    # "Effective the 15th" may be the last day with benefits, or the first without.
    if day and cues.FROM.search(at.lead) and (day + timedelta(1)).day != 1:
        return Dated(mention, UNCLEAR)
    return Dated(mention, ENDS, is_past=at.clause.past)


def _deadline(at: Setting) -> str | None:
    """Whose deadline it is follows from who acts in the clause."""
    lead, said = at.lead, at.said
    is_named = cues.DEADLINE.search(lead)
    is_late_after = lead.endswith("after") and cues.LATE.search(at.sentence)
    if not (is_named or is_late_after or cues.BY.search(lead) or cues.OR_SOONER.match(at.after)):
        is_owed = at.is_label and re.search(cues.OWED, lead) and not cues.MEETING.search(lead)
        return DUE if is_owed or cues.SHUT_OFF.search(lead) else None
    if cues.SET_FOR.search(lead):
        return None
    if cues.SOMEONE_ELSE.search(said):
        return OTHER
    if cues.OPENS.search(lead) and not at.clause.supposed:
        opens = re.search(r"\b(?:apply|open|begin|start|solicitar) (?:until|before|hasta)", lead)
        return OTHER if opens else UNCLEAR
    if at.clause.actor == "other" or cues.OUR_OWN.search(said) or cues.THEIR_WORK.search(said):
        return OTHER
    if at.clause.actor == "agency" and not cues.TELLS_THEM.search(said):
        wants, decides = (
            max((match.end() for match in verbs.finditer(said)), default=0)
            for verbs in (cues.WANTS, cues.DECIDES)
        )
        is_its_own = decides or re.search(
            r"\b(?:will|ll|until|expect|hope|plan|aim)\b|re(?:mos)?\b", said
        )
        return DUE if wants > decides else OTHER if is_its_own else UNCLEAR
    if cues.DELIVERED.search(said):
        return (
            UNCLEAR
            if re.search(
                r"\b(?:must|needs?|return|send|late|(?:reach|to) (?:me|us)|be made|dara)\b", said
            )
            else OTHER
        )
    is_an_order = at.clause.is_order or re.search(r"\b(?:please|kindly|favor|you to)\b", said)
    is_a_task = cues.TASK.search(said if len(said.split()) > 5 else f"{said} {at.sentence}")
    return DUE if is_named or is_an_order or is_a_task else UNCLEAR


def _meeting(at: Setting) -> str | None:
    if re.search(r"thank|completed|gracias|notice date|letter date|mail\w* date|print", at.lead):
        return None
    has_hour = CLOCK.search(at.after[:30]) or CLOCK.search(at.lead[-25:])
    is_a_slot = has_hour or (at.is_label and cues.JUST_DATE.fullmatch(at.lead))
    is_named = cues.MEETING.search(at.said)
    meets = cues.MEETS.search(at.said) or (
        cues.MEETING.search(at.after) and len(at.lead.split()) < 3
    )
    if is_named or (has_hour and meets) or (at.after_meeting and (is_a_slot or meets)):
        return INTERVIEW
    return None


def _event(at: Setting) -> str:
    """Neither a deadline nor an interview: a start, or something that the agency does."""
    is_first_day = re.match(r",? (?:is )?(?:your|the) first day", at.after)
    if is_first_day or (
        cues.BEGINS.search(at.lead) and not cues.NOT_COVERAGE.search(" ".join(at.lead.split()[-4:]))
    ):
        return STARTS
    whole = tidy(clause_at(at.mention.run.folded, at.mention.start).text)
    is_known = cues.DELIVERED.search(at.said) or cues.NOT_COVERAGE.search(at.lead)
    is_asked = at.clause.actor == "agency" and cues.WANTS.search(at.said)
    if is_asked or cues.UNLESS_SENT.search(at.sentence):
        return OTHER if cues.DECIDES.search(at.said) else UNCLEAR
    if (is_known and not cues.TASK.search(at.lead[-12:])) or cues.OUR_OWN.search(at.said):
        return OTHER
    if at.clause.actor != "household":
        may_ask = cues.DEADLINE.search(whole)
    else:
        may_ask = cues.TASK.search(whole) or cues.A_DAY.search(whole)
    return UNCLEAR if may_ask or (at.is_label and at.clause.actor != "agency") else UNRELATED
