"""One page of folded sections. Each is saved, tried or removed by itself."""

from typing import Any

from django.conf import settings
from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import FileResponse, Http404, HttpRequest, HttpResponse
from django.http.request import split_domain_port
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.http import require_POST, require_safe

from caseboard.backup import nightly, passphrase, saving
from caseboard.configuring import saved
from caseboard.pages.access import actor, needs, visible
from caseboard.pages.settings import address, folders, mailing, model, place, texting
from caseboard.pages.settings.sections import Section
from caseboard.pages.settings.sites import SiteForm
from cases.ledger.actors import Actor
from cases.ledger.audit import log
from cases.lib.refusal import Refusal
from cases.messages.outbox.send_errors import NotSent, Unknown
from cases.models import Role, Site
from nightdesk import hosting

SECTIONS: dict[str, type[Section]] = {
    section.key: section
    for section in (
        *(place.Place, texting.Texting, mailing.Mailing, model.Model),
        *(address.Address, folders.Backups, folders.Watching),
    )
}
# A carrier's refusal names a setting as the environment does.
IN_WORDS = {
    "TWILIO_ACCOUNT_SID": "the Account SID",
    "TWILIO_AUTH_TOKEN": "the auth token",
    "TWILIO_FROM": "the sending number",
    ", CASEBOARD_FROM_EMAIL": "'s address",
    "Check EMAIL_URL": "Check the user name and password",
    "that EMAIL_URL asks for": "that Caseboard needs",
    "EMAIL_URL": "the user name or password",
    " or the usual AWS credentials": "",
    **{f": set {name}": ". Paste one under Key" for name in hosting.KEYS.values()},
    "CASEBOARD_MODEL": "the model name",
    "AWS_REGION": "the region",
}


def _runs_it_all(who: Actor) -> bool:
    """These settings, and a backup, are every site's."""
    return who.all_sites or Site.objects.count() == 1


def _refuse_others(request: HttpRequest) -> None:
    if not _runs_it_all(actor(request)):
        raise PermissionDenied("This needs an administrator who sees every site.")
    if settings.CASEBOARD_DEMO:
        raise Refusal("The demo sends nothing and keeps no settings.")


def _back(key: str | None) -> HttpResponse:
    return redirect(f"{reverse('settings')}?open={key}")


def _show(request: HttpRequest, sent: Any = None) -> HttpResponse:
    """`sent` is a form with a problem, shown in place of its blank self."""
    who = actor(request)
    sites = [SiteForm(site=site) for site in Site.objects.visible_to(who).order_by("pk")]
    forms: dict[str, list[Any]] = {
        "sites": [*sites, SiteForm()] if who.all_sites else sites,
        "sections": [kind(actor=who) for kind in SECTIONS.values() if _runs_it_all(who)],
    }
    context: dict[str, Any] = {
        name: [sent if sent and sent.prefix == form.prefix else form for form in group]
        for name, group in forms.items()
    }
    context["open"] = sent.prefix if sent else request.GET.get("open")
    context["paused"] = _runs_it_all(who) and saved.read().paused
    return render(request, "settings/page.html", context)


@require_safe
@needs(Role.ADMINISTRATOR)
def page(request: HttpRequest) -> HttpResponse:
    return _show(request)


@require_POST
@needs(Role.ADMINISTRATOR)
def section(request: HttpRequest, key: str) -> HttpResponse:
    if key not in SECTIONS:
        raise Http404
    _refuse_others(request)
    host, _ = split_domain_port(request.get_host())
    form, now = SECTIONS[key](request.POST, actor=actor(request), host=host), timezone.now()
    act = request.POST.get("do")
    if act != "remove" and not form.is_valid():
        return _show(request, form)
    try:
        form.remove(now) if act == "remove" else form.save(now)
    except Refusal as refusal:
        messages.error(request, f"Not saved. {refusal}")
        return _back(key)
    if act == "test" and form.test_does:
        _try(request, form)
    else:
        messages.success(request, f"{form.title}: {'removed' if act == 'remove' else 'saved'}.")
    return _back(key)


def _try(request: HttpRequest, form: Section) -> None:
    now = timezone.now()
    log.record(None, "settings", f"Tested {form.title.lower()}", actor=form.actor, now=now)
    try:
        messages.success(request, f"Saved. {form.test(now)}")
    except (Refusal, NotSent, Unknown) as error:
        reason = str(error).rstrip(".")
        for name, words in IN_WORDS.items():
            reason = reason.replace(name, words)
        reason = reason.replace("the", "The", 1) if reason.startswith("the ") else reason
        messages.error(request, f"Saved, but the test failed. {reason}.")


@require_POST
@needs(Role.ADMINISTRATOR)
def site(request: HttpRequest, pk: int | None = None) -> HttpResponse:
    who = actor(request)
    if pk is None and not who.all_sites:
        raise PermissionDenied("This needs an administrator who sees every site.")
    form = SiteForm(request.POST, site=None if pk is None else visible(request, Site, pk))
    if not form.is_valid():
        return _show(request, form)
    try:
        messages.success(request, f"{form.keep(actor=who, now=timezone.now())}: saved.")
    except Refusal as refusal:
        messages.error(request, f"Not saved. {refusal}")
        return _back(form.prefix)
    if settings.CASEBOARD_WATCH_DIR and "name" in form.changed_data and Site.objects.count() > 1:
        text = "Each site has a folder of its name in the watched folder. Point its CRM there."
        messages.warning(request, text)
    return redirect("settings")


@require_POST
@needs(Role.ADMINISTRATOR)
def download(request: HttpRequest) -> FileResponse:
    _refuse_others(request)
    now = timezone.now()
    name = f"caseboard-{timezone.localdate(now)}{nightly.suffix()}"
    file = saving.for_download(name, passphrase.chosen(), actor=actor(request), now=now)
    return FileResponse(file, as_attachment=True, filename=name)


@require_POST
@needs(Role.ADMINISTRATOR)
def resume(request: HttpRequest) -> HttpResponse:
    _refuse_others(request)
    if saved.resume():
        text = "Turned on the settings that came with a backup"
        log.record(None, "settings", text, actor=actor(request), now=timezone.now())
    saved.refresh()
    messages.success(request, "The restored settings are on. Send a test of each.")
    return redirect("settings")


@require_POST
@needs(Role.ADMINISTRATOR)
def hide_list(request: HttpRequest) -> HttpResponse:
    _refuse_others(request)
    saved.write({saved.LIST_WHAT_IS_LEFT: ""})
    saved.refresh()
    return redirect("board")
