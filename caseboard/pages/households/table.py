"""Every household, as a table to sort and print."""

from django.db.models import F, Min, Q, QuerySet
from django.db.models.functions import Lower
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.http import require_GET

from caseboard.pages.board.filters import Filters
from caseboard.pages.paging import paged
from cases.ledger import catching_up, households
from cases.models import Household

PAGE = 200  # a small pantry prints its whole list at once
COLUMNS: dict[str, tuple[str, F | Lower]] = {
    "name": ("Name", Lower("last_name")),
    "id": ("Id", F("code")),
    "site": ("Site", Lower("site__name")),
    "phone": ("Phone", F("phone")),
    "caseworker": ("Caseworker", Lower("caseworker__name")),
    "due": ("Programs and next deadline", F("due")),
    "contact": ("Last contact", F("last_contact")),
}


def chosen(filters: Filters) -> QuerySet[Household]:
    catching_up.catch_up_briefly(timezone.now())
    rows = households.search(Household.objects.visible_to(filters.actor), filters.search)
    if filters.site:
        rows = rows.filter(site=filters.site)
    if filters.program:
        rows = rows.filter(pk__in=filters.enrollments().order_by().values("household"))
    if filters.caseworker:
        rows = rows.filter(caseworker=filters.caseworker)
    return rows


@require_GET
def table(request: HttpRequest) -> HttpResponse:
    filters = Filters(request)
    rows = chosen(filters)
    sort = request.GET.get("sort", "name")
    key, backwards = sort.removeprefix("-"), sort.startswith("-")
    shown = {name: x for name, x in COLUMNS.items() if filters.sites or name != "site"}
    key = key if key in shown else "name"
    if key == "due":
        still_open = Q(enrollments__closed_on=None)
        rows = rows.annotate(due=Min("enrollments__act_by", filter=still_open))
    column = COLUMNS[key][1]
    order = column.desc(nulls_last=True) if backwards else column.asc(nulls_last=True)
    rows = rows.order_by(order, "first_name", "pk").select_related("caseworker")
    headings = [
        {
            "label": label,
            "sort": f"-{name}" if name == key and not backwards else name,
            "order": name == key and ("descending" if backwards else "ascending"),
        }
        for name, (label, _) in shown.items()
    ]
    page = paged(request, rows.prefetch_related("enrollments"), PAGE)
    context = {"page": page, "filters": filters, "headings": headings}
    return render(request, "households/table.html", context)
