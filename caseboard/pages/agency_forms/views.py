"""The office's agency forms."""

from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.text import slugify
from django.views.decorators.http import require_POST

from caseboard.pages import sites
from caseboard.pages.access import actor, needs, visible
from caseboard.pages.agency_forms.box_menus import BoxMenus
from caseboard.pages.agency_forms.downloads import download
from caseboard.pages.agency_forms.forms import Line, MappingForm, NewForm, numbered
from cases.lib.refusal import Refusal
from cases.models import AgencyForm, Role
from cases.packets.agency_forms import library, mapping_file, pictures, prefill
from cases.papers.limits import MAX_BYTES


@needs(Role.CASEWORKER)
def agency_forms(request: HttpRequest) -> HttpResponse:
    form = NewForm(request.POST, request.FILES) if request.method == "POST" else NewForm()
    sites.add_field(form, request, "Only its households get this form.")
    if form.is_valid():
        details: dict[str, Any] = {**form.cleaned_data, "site": sites.chosen_or_own(request)}
        file = details.pop("file")
        data = file.read(MAX_BYTES + 1)
        try:
            added = library.add(
                data, file.name, **details, actor=actor(request), now=timezone.now()
            )
        except Refusal as refusal:
            form.add_error("file", str(refusal))
        else:
            return redirect(added)
    held = AgencyForm.objects.visible_to(actor(request)).defer("boxes")
    return render(request, "agency_forms/list.html", {"form": form, "held": held})


@needs(Role.CASEWORKER)
def map_boxes(request: HttpRequest, pk: int) -> HttpResponse:
    blank = visible(request, AgencyForm, pk)
    if request.method != "POST":
        return _mapping_page(request, blank, blank.mapping)
    seen = request.POST.get("seen", "")
    if not seen:  # a page of an earlier release, whose boxes had other numbers
        return _mapping_page(request, blank, blank.mapping, "Not saved. That page was out of date.")
    mapping = MappingForm(library.boxes(blank), {}, request.POST).mapping()
    try:
        library.save_mapping(blank, mapping, actor=actor(request), now=timezone.now(), seen=seen)
    except library.Stale as stale:
        return _mapping_page(request, blank, mapping, f"Not saved. {stale}", is_stale=True)
    except Refusal as refusal:
        return _mapping_page(request, blank, mapping, f"Not saved. {refusal}")
    messages.success(request, f"Saved. {blank.name} is in use.")
    return redirect(blank)


def _mapping_page(
    request: HttpRequest, blank: AgencyForm, mapping: dict[str, str], fault: str = "", **more: Any
) -> HttpResponse:
    boxes = library.boxes(blank)
    context = {
        "blank": blank,
        "pages": MappingForm(boxes, mapping).pages(),
        "mapped": len(mapping),
        "seen": library.version(blank),
        "fault": fault,
        "already_filled": [box for box in boxes if box.value and not box.is_tick],
        "already_ticked": [box for box in boxes if box.ticked and box.name not in mapping],
    }
    return render(request, "agency_forms/map.html", context | more)


@needs(Role.CASEWORKER)
def one_box(request: HttpRequest, pk: int, number: int) -> HttpResponse:
    """A box's line, with or without its menus. Nothing is saved until the whole page is."""
    blank = visible(request, AgencyForm, pk)
    if not (box := numbered(library.boxes(blank)).get(number)):
        raise Http404
    menus = BoxMenus(box, request.GET)
    context = {
        "blank": blank,
        "line": Line(number, box, menus.content),
        "menus": [] if "done" in request.GET else menus.shown,
        "takes_focus": "done" in request.GET or "about" not in request.GET,
    }
    return render(request, "agency_forms/box.html", context)


@needs(Role.CASEWORKER)
def mapping_to_share(request: HttpRequest, pk: int) -> HttpResponse:
    blank = visible(request, AgencyForm, pk)
    if not blank.mapped_at:
        raise Refusal("Check this form's boxes and save them before you share them.")
    data = mapping_file.write(blank.name, library.boxes(blank), blank.mapping)
    return download(data, f"{slugify(blank.name) or 'form'}-mapping.json", attachment=True)


@needs(Role.CASEWORKER)
def load_mapping(request: HttpRequest, pk: int) -> HttpResponse:
    """Shows a file's mapping, for a person to check and save."""
    blank = visible(request, AgencyForm, pk)
    if not (file := request.FILES.get("file")):
        return redirect(blank)
    data, name = file.read(mapping_file.MAX_BYTES + 1), str(file.name)
    try:
        mapping = mapping_file.read(data, name, library.boxes(blank))
    except Refusal as refusal:
        return _mapping_page(request, blank, blank.mapping, f"Not loaded. {refusal}")
    return _mapping_page(request, blank, mapping, loaded=name)


@needs(Role.CASEWORKER)
def page_picture(request: HttpRequest, pk: int, page: int) -> HttpResponse:
    blank = visible(request, AgencyForm, pk)
    if not 1 <= page <= blank.pages:
        raise Http404
    boxes = {n: box for n, box in numbered(library.boxes(blank)).items() if box.page == page}
    return HttpResponse(pictures.numbered_page(blank, page, boxes), content_type="image/png")


@needs(Role.CASEWORKER)
def sample(request: HttpRequest, pk: int) -> HttpResponse:
    blank = visible(request, AgencyForm, pk)
    return download(prefill.sample_of(blank, timezone.localdate()), "sample.pdf")


@require_POST
@needs(Role.CASEWORKER)
def remove(request: HttpRequest, pk: int) -> HttpResponse:
    blank = visible(request, AgencyForm, pk)
    library.remove(blank, actor=actor(request), now=timezone.now())
    messages.success(request, f"Removed {blank.name}.")
    return redirect("agency_forms")
