"""Someone is at the counter with a letter: find them, record it, and print what to bring."""

from django.contrib import messages
from django.db.models.functions import Lower
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.http import require_GET, require_POST

from caseboard.pages.access import actor, needs, visible
from caseboard.pages.board.filters import Filters
from caseboard.pages.households import handout, table
from caseboard.pages.households.addresses import address
from caseboard.pages.paging import paged
from cases.interview import progress as interviews
from cases.interview import proofs
from cases.ledger import standing
from cases.lib.refusal import Refusal
from cases.models import Enrollment, Household, Notice, Role
from cases.office.entry.forms import LetterForm
from cases.packets.translating import language_of
from cases.papers import letters, storing
from cases.papers.limits import MAX_BYTES
from cases.rules.names import NEEDS, PROGRAMS
from cases.rules.words import say


@require_GET
def find(request: HttpRequest) -> HttpResponse:
    """Each match, with what she can do for them. With nothing typed, the table."""
    if not request.GET.get("q", "").strip():
        return table.table(request)
    filters = Filters(request)
    found = table.chosen(filters).order_by(Lower("last_name"), "first_name", "pk")
    page = paged(request, found.prefetch_related("enrollments"), 20)
    return render(request, "households/matches.html", {"filters": filters, "page": page})


def _share_letters(row: Enrollment, case: Enrollment) -> bool:
    """Members who are on one card, or who renew together."""
    together = (row.program, row.ends) == (case.program, case.ends) and not row.closed_on
    return together or case.pk in (row.pk, row.lead_id)


def _already_chosen(request: HttpRequest, household: Household) -> dict[str, object]:
    """The case or program that the link names, or else their only program. Never a guess."""
    rows = list(household.enrollments.all())
    if case := next((x for x in rows if str(x.pk) == request.GET.get("case")), None):
        named = [
            x for x in rows if _share_letters(x, case) and (x.member or x.program == "medicaid")
        ]
        return {"program": case.program, "cases": [x.member or household.name for x in named]}
    if (program := request.GET.get("program")) in PROGRAMS:
        return {"program": program}
    programs = {x.program for x in rows if not x.closed_on} or {x.program for x in rows}
    return {"program": programs.pop()} if len(programs) == 1 else {}


def add_letter(request: HttpRequest, pk: int) -> HttpResponse:
    household = visible(request, Household, pk)
    initial = _already_chosen(request, household)
    form = LetterForm(
        request.POST or None, request.FILES or None, initial=initial, household=household
    )
    if form.is_valid():
        who, now, upload = actor(request), timezone.now(), form.cleaned_data["file"]
        try:
            scan = upload and storing.store_file(
                upload.read(MAX_BYTES + 1), upload.name, household.site, actor=who, now=now
            )
            letters.add_notice(
                household,
                form.details(),
                actor=who,
                now=now,
                document=scan,
                enrol=True,
                **form.asking(),
            )
        except Refusal as refusal:
            form.refuse(refusal)
        else:
            messages.success(request, "The letter is recorded.")
            return redirect("what_to_bring", pk)
    context = {"household": household, "form": form, "title": "Record a letter"}
    return render(request, "households/form.html", context)


@require_POST
@needs(Role.CASEWORKER)
def remove_letter(request: HttpRequest, pk: int) -> HttpResponse:
    notice = visible(request, Notice, pk)
    household = notice.enrollment.household
    letters.remove_notice(notice, actor=actor(request), now=timezone.now())
    messages.success(request, f"Removed: {notice}.")
    return redirect(address(household, "papers"))


@require_GET
def what_to_bring(request: HttpRequest, pk: int) -> HttpResponse:
    household = visible(request, Household, pk)
    cases = standing.household_cases(pk, timezone.now())
    progress = interviews.of(household, timezone.now(), cases)
    parts = handout.parts(proofs.as_answered(cases, progress))
    listed = {label for part in parts for label, _ in part.optional}
    of_changes = [say(NEEDS[need]) for need in proofs.of_changes(progress)]
    context = {
        "household": household,
        "parts": parts,
        "of_changes": [label for label in of_changes if label not in listed],
        "words": handout.fixed_words(household, timezone.localdate()),
        "language": language_of(household.language),
    }
    return render(request, "households/bring.html", context)
