"""One table for all that was overdue on arrival."""

from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.defaultfilters import pluralize
from django.utils import timezone

from caseboard.pages.access import actor, needs
from cases.imports import past_dates
from cases.ledger import catching_up
from cases.lib.refusal import Refusal
from cases.models import Role
from cases.models.households import RANK
from cases.office import board

PER_PAGE = 100
_CHOICES = {"close": "close", "sent": "filed_themselves", "unsent": "resume"}


@needs(Role.CASEWORKER)
def table(request: HttpRequest) -> HttpResponse:
    problems = _save(request) if request.method == "POST" else {}
    if request.method == "POST" and not problems:
        return redirect(request.get_full_path())
    catching_up.catch_up_briefly(timezone.now())
    listed = past_dates.to_check(actor(request)).order_by(*RANK).values_list("pk", flat=True)
    page = Paginator(listed, PER_PAGE).get_page(request.GET.get("page"))
    lines: list[dict[str, Any]] = [
        {
            "card": card,
            "row": card.row,
            "typed": request.POST.get(f"ends-{card.row.pk}", ""),
            "problem": problems.pop(card.row.pk, ""),
        }
        for card in board.cards(page, timezone.localdate())
    ]
    context = {
        "page": page,
        "dates": [line for line in lines if not line["row"].unchecked],
        "reports": [line for line in lines if line["row"].unchecked],
        "failed": sum(bool(line["problem"]) for line in lines),
        "gone": len(problems),
    }
    return render(request, "imports/stale.html", context)


def _save(request: HttpRequest) -> dict[int, str]:
    """Each row stands alone, so one slip does not lose the rest. Returns the slips."""
    who, now, posted = actor(request), timezone.now(), request.POST
    problems, saved = {}, 0
    for pk in [int(text) for text in posted.getlist("row") if text.isdecimal() and len(text) < 18]:
        typed, choice = posted.get(f"ends-{pk}", "").strip(), posted.get(f"choice-{pk}", "")
        if not choice and "all_sent" in posted and f"ends-{pk}" not in posted:
            choice = "sent"
        try:
            if typed and choice:
                raise Refusal("Either type a date or close the case, not both.")
            if typed:
                past_dates.correct(pk, typed, actor=who, now=now)
            elif choice in _CHOICES:
                past_dates.answer(pk, _CHOICES[choice], actor=who, now=now)
            else:
                continue
        except Refusal as refusal:
            problems[pk] = str(refusal)
        else:
            saved += 1
    if saved:
        messages.success(request, f"Saved {saved} case{pluralize(saved)}.")
    elif not problems:
        messages.warning(request, "Nothing was saved. Type a date or tick a box first.")
    return problems
