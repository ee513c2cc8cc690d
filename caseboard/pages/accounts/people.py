"""An administrator's pages: who has an account, and what each may do."""

from typing import Any

from django import forms
from django.conf import settings
from django.contrib import messages
from django.db import transaction
from django.db.models import Exists, OuterRef, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.views.decorators.http import require_POST
from django_otp.plugins.otp_totp.models import TOTPDevice

from caseboard.accounts import codes, links, lockout, people
from caseboard.pages.access import actor, needs
from cases.ledger import caseworkers
from cases.ledger.actors import Actor
from cases.lib.refusal import Refusal
from cases.models import Caseworker, Role, Site, User
from cases.models.office import name_key

ROLES = (
    "A volunteer adds papers and notes. A caseworker also decides and files. A supervisor also "
    "sets the desk's rules, and exports or erases a household. An administrator also manages "
    "accounts and Settings."
)
NOBODY, NEW = "nobody", "new"


class PersonForm(forms.ModelForm[User]):
    # Compared with what the page showed, so that Save undoes no link that an import made since.
    caseload = forms.ChoiceField(
        label="Caseworker on the caseload",
        required=False,
        show_hidden_initial=True,
        help_text="Whose households are their week, and their morning message.",
    )

    class Meta:
        model = User
        fields = ("first_name", "last_name", "username", "email", *people.POWERS)
        labels = {"is_active": "May sign in", "email": "Email"}
        help_texts = {"username": "What they type to sign in.", "is_active": "", "role": ROLES}

    def __init__(self, *args: Any, by: Actor, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["site"].required = True
        if not self.instance.pk:
            del self.fields["is_active"]
        if not (several := by.all_sites and Site.objects.count() > 1):
            del self.fields["site"], self.fields["all_sites"]
        self._offer_caseloads(by, several)

    def _offer_caseloads(self, by: Actor, several: bool) -> None:
        free = Caseworker.objects.visible_to(by).filter(Q(user=None) | Q(user=self.instance.pk))
        self.workers = {str(x.pk): x for x in free.select_related("site")}
        named = [(pk, f"{x}, {x.site}" if several else x.name) for pk, x in self.workers.items()]
        own = caseworkers.of(self.instance)
        first = [("", "None yet")] if self.instance.pk else [("", "The one of this name, if any")]
        choices = [*first * (own is None), *named, (NEW, "A new one, in their name")]
        choices += [(NOBODY, "None")] * (own is not None or not self.instance.pk)
        field = self.fields["caseload"]
        field.choices, field.initial = choices, str(own.pk) if own else ""  # type: ignore[attr-defined]

    def clean_username(self) -> str:
        name: str = self.cleaned_data["username"]
        others = User.objects.exclude(pk=self.instance.pk).values_list("username", flat=True)
        if name != self.instance.username and name_key(name) in map(name_key, others):
            raise forms.ValidationError("Someone has that username already. Choose another.")
        return name


def _person(request: HttpRequest, pk: int) -> User:
    return get_object_or_404(people.managed_by(actor(request)), pk=pk)


@transaction.atomic
def _save(form: PersonForm, by: Actor) -> None:
    user, now, picked = form.instance, timezone.now(), form.cleaned_data["caseload"]
    people.save(user, [name for name in form.changed_data if name != "caseload"], actor=by, now=now)
    if picked and "caseload" in form.changed_data:
        people.set_caseload(user, form.workers.get(picked), actor=by, now=now, new=picked == NEW)


def _saved(request: HttpRequest, form: PersonForm) -> bool:
    if form.is_valid():
        try:
            _save(form, actor(request))
        except Refusal as refusal:
            form.add_error(None, str(refusal))
    return form.is_valid()


def _show_link(request: HttpRequest, person: User) -> HttpResponse:
    here = request.build_absolute_uri("/")
    link = people.new_link(person, here, actor=actor(request), now=timezone.now())
    mailed = links.mail(person, link)
    failed = settings.CASEBOARD_MAIL and person.email and not mailed
    context = {"person": person, "link": link, "mailed": mailed, "failed": failed}
    context["caseload"] = caseworkers.of(person)
    return render(request, "accounts/link.html", context)


@needs(Role.ADMINISTRATOR)
def everyone(request: HttpRequest) -> HttpResponse:
    who = actor(request)
    apps = TOTPDevice.objects.filter(user=OuterRef("pk"), confirmed=True)
    rows = (
        people.managed_by(who).select_related("site", "caseworker").annotate(has_app=Exists(apps))
    )
    sites = Site.objects.visible_to(who)
    context = {
        "people": rows.order_by("-is_active", "site__name", "username"),
        "locked": lockout.locked_names(),
        "several_sites": sites.count() > 1,
        "required": not sites.filter(requires_code=False).exists(),
    }
    return render(request, "accounts/people.html", context)


@needs(Role.ADMINISTRATOR)
def invite(request: HttpRequest) -> HttpResponse:
    who = actor(request)
    form = PersonForm(request.POST or None, instance=User(site=who.site), by=who)
    if _saved(request, form):
        return _show_link(request, form.instance)
    return render(request, "accounts/person.html", {"form": form})


@needs(Role.ADMINISTRATOR)
def person(request: HttpRequest, pk: int) -> HttpResponse:
    row = _person(request, pk)
    context = {"name": str(row), "person": row, "app": codes.app_of(row)}
    form = PersonForm(request.POST or None, instance=row, by=actor(request))
    if _saved(request, form):
        messages.success(request, f"Saved {row}.")
        return redirect("people")
    return render(request, "accounts/person.html", context | {"form": form})


@needs(Role.ADMINISTRATOR)
@require_POST
def new_link(request: HttpRequest, pk: int) -> HttpResponse:
    return _show_link(request, _person(request, pk))


@needs(Role.ADMINISTRATOR)
@require_POST
def lost_phone(request: HttpRequest, pk: int) -> HttpResponse:
    row = _person(request, pk)
    codes.remove_app(row, actor=actor(request), now=timezone.now())
    messages.success(
        request, f"{row} is signed out everywhere, and can sign in with a password alone."
    )
    return redirect("people")


@needs(Role.ADMINISTRATOR)
@require_POST
def require_codes(request: HttpRequest) -> HttpResponse:
    if (wanted := request.POST.get("required")) not in ("yes", "no"):
        raise Refusal("Nothing was changed. Use the button on the People page.")
    codes.require(wanted == "yes", actor=actor(request), now=timezone.now())
    return redirect("people")
