"""The household's page: what is due, sending papers, and asking for a call."""

from functools import partial
from typing import Any

from django.http import HttpResponse
from django.shortcuts import redirect

from caseboard.pages.portal import question, unlocking
from caseboard.pages.portal.visit import Visit, by_link
from caseboard.pages.portal.words import DONE, FAULTS, POOR
from cases.interview import progress as interviews
from cases.interview import proofs
from cases.ledger import standing, work_records
from cases.messages.owed import BEYOND_PAPERS, needs, owed_on
from cases.messages.portal import calls, reporting, signing, uploads
from cases.packets import translating
from cases.packets.agency_forms import prefill
from cases.papers.limits import MAX_BYTES
from cases.rules.names import NEEDS, PROGRAMS

_TO_TALK_OVER = {*BEYOND_PAPERS, "time_limit", "overpayment", "aging_out"}


@by_link
def home(visit: Visit) -> HttpResponse:
    return page(visit, done=DONE.get(visit.request.GET.get("done", "")))


@by_link
def papers_that_help(visit: Visit) -> HttpResponse:
    """Their list says what the household pays, so the page shows it only after the second fact."""
    back = redirect(f"{visit.link.get_absolute_url()}#helpful")
    return unlocking.guard(visit, lambda: back, opened="the papers that can help")


@by_link
def send(visit: Visit, need: str) -> HttpResponse:
    if visit.request.method != "POST" or need not in NEEDS:
        return redirect(visit.link)
    chosen = visit.request.FILES.getlist("photos")
    if 1 <= len(chosen) <= uploads.AT_ONCE:
        files = [(file.name or "", file.read(MAX_BYTES + 1)) for file in chosen]
        keep_poor = "anyway" in visit.request.POST
        kept, faults = uploads.send(visit.link, need, files, visit.now, keep_poor=keep_poor)
    else:
        kept, faults = 0, [("", "at_once" if chosen else "none")]
    if not faults:
        return after(visit, "sent")
    return page(
        visit,
        400,
        faults=[(name, FAULTS[code]) for name, code in faults],
        some_kept=kept > 0,
        send_all_again=not kept and len(chosen) > max(1, len(faults)),
        retry=need,
        may_insist=any(code in POOR for _, code in faults),
    )


@by_link
def call(visit: Visit) -> HttpResponse:
    if visit.request.method != "POST":
        return redirect(visit.link)
    if calls.ask_for_call(visit.link, visit.request.POST.get("note", ""), visit.now):
        return after(visit, "call")
    return page(visit, 429, faults=[("", FAULTS["calls"])])


def after(visit: Visit, done: str) -> HttpResponse:
    return redirect(f"{visit.link.get_absolute_url()}?done={done}")


def page(visit: Visit, status: int = 200, **context: Any) -> HttpResponse:
    household = visit.link.household
    cases = standing.household_cases(household.pk, visit.now)
    progress = interviews.of(household, visit.now, cases)
    as_answered = proofs.as_answered(cases, progress)
    owed = owed_on(as_answered, visit.voice)
    # Whether their pay has changed is one of the things that they have just told us.
    items = [x for x in owed.items if not (progress.statement and x.need == "income_news")]
    waiting, forms = uploads.being_checked(household), signing.unsigned(cases)
    theirs = partial(translating.translated, translating.language_of(visit.voice.language))
    gaps = (gap for case in as_answered for gap in case.verdict.period.gaps)
    whose = dict.fromkeys(gap.text for gap in gaps if gap.need in ("income", "pay_stub"))
    asked_for = {uploads.kind_of(item.need) for item in items}
    in_trouble = {
        case.facts.program_name
        for case in cases
        if not case.enrollment.closed_on
        and any(x.denial or _TO_TALK_OVER & set(x.gap_kinds) for x in case.verdict.each)
    }
    return visit.show(
        "home",
        status,
        first_name=household.first_name,
        asking=question.shown(cases, visit.voice),
        has_phone=bool(household.phone),
        owed=owed,
        must=reporting.must_report(cases, visit.voice),
        applying=any(x.facts.first_application for x in cases if needs(x)),
        logs_hours=bool(work_records.covered(household, cases)),
        in_trouble=sorted(in_trouble),
        items=[(item, waiting[uploads.kind_of(item.need)]) for item in items],
        helpful=[
            (x.need, visit.voice.say(f"need_{x.need}"), x.worth, waiting[x.need])
            for x in proofs.helpful(progress)
            if x.need not in asked_for
        ],
        about_income=[theirs(text) for text in whose],
        is_unlocked=unlocking.is_unlocked(visit),
        to_check=bool(progress.cases and (progress.to_answer or progress.news)),
        signs_here=any(map(signing.allowed, forms.values())),
        forms=[
            (
                p,
                forms[p].facts.program_name,
                signing.allowed(forms[p]),
                theirs(prefill.form_we_lack(forms[p])),
            )
            for p in PROGRAMS
            if p in forms
        ],
        interviews=[visit.voice.date(day) for day in owed.interviews],
        letter_is_owed=any(item.need == "notice" for item in owed.items),
        letters_waiting=waiting["notice"],
        **context,
    )
