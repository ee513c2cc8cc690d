"""Why a card is where it is, why an action was taken, and the link that opens one card."""

from typing import cast

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.http import require_safe

from caseboard.pages.access import actor, visible
from caseboard.pages.errors import problem
from caseboard.pages.explain import story, wording
from cases.ledger import catching_up
from cases.lib.refusal import Refusal
from cases.models import AuditEntry, Document, Enrollment, Role, User
from cases.office import board
from cases.rules.advice import limit_of
from nightdesk import digest_links


@require_safe
def why_card(request: HttpRequest, pk: int) -> HttpResponse:
    row = visible(request, Enrollment, pk)
    catching_up.catch_up_briefly(timezone.now(), Enrollment.objects.filter(pk=pk))
    [card] = board.cards([row.pk], timezone.localdate())
    case = card.case
    decision = card.decision or case.last_answer
    on_file = {document.pk: document for document in case.documents}
    facts = case.facts
    user, failed = cast(User, request.user), card.decision and card.decision.kind == "failed"
    context = {
        "failure": failed and not user.is_at_least(Role.ADMINISTRATOR) and wording.failure(user),
        "machinery": _hidden_steps(request),
        "limit": limit_of(facts, case.today),
        "card": card,
        "verdict": case.verdict,
        "window": facts.pack["desk.window_days"],
        "caveat": facts.pack.warning(case.today),
        "proofs": [(x, [on_file[paper.id] for paper in x.papers]) for x in case.verdict.proofs],
        "story": story.of_card(row, decision.pk if decision else None),
    }
    return render(request, "explain/why_card.html", context)


@require_safe
def why_entry(request: HttpRequest, pk: int) -> HttpResponse:
    entry = visible(request, AuditEntry, pk)
    data, household = entry.payload or {}, entry.chain.household
    papers = Document.objects.filter(household=household, pk=data.get("document") or 0)
    context = {
        "entry": entry,
        "line": wording.as_read_by(entry, cast(User, request.user)),
        "machinery": _hidden_steps(request),
        "household": household,
        "intact": story.is_intact(entry),
        "document": papers.first() if household else None,
        "changes": _changes(data.get("changes")),
        "story": story.of_entry(entry),
    }
    return render(request, "explain/why_entry.html", context)


def _hidden_steps(request: HttpRequest) -> tuple[str, ...]:
    return () if actor(request).may(Role.ADMINISTRATOR) else wording.MACHINERY


def _changes(changes: object) -> list[tuple[str, object, object]]:
    pairs = changes.items() if isinstance(changes, dict) else ()
    return [
        (name.replace("_", " "), pair[0], pair[1])
        for name, pair in pairs
        if isinstance(pair, list) and len(pair) == 2
    ]


@require_safe
def follow_link(request: HttpRequest, token: str) -> HttpResponse:
    """The link only names a card. Seeing it and deciding still take a sign-in."""
    try:
        pk = digest_links.enrollment_of(token, timezone.now())
    except Refusal as refusal:
        return problem(request, "This link no longer works", str(refusal), 410)
    row = visible(request, Enrollment, pk)
    return redirect("card", row.lead_id or row.pk)
