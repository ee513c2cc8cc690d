"""A site's name, address and phone, which letters and packets carry."""

from datetime import datetime
from typing import Any

from django import forms
from django.db import transaction

from cases.ledger import catching_up
from cases.ledger.actors import Actor
from cases.ledger.audit import log
from cases.lib.refusal import Refusal
from cases.lib.values import split_phone
from cases.models import Site

DETAILS = ("name", "address", "phone")


def check_phone(typed: str) -> None:
    """It is kept as typed, with any extension, since that is how letters print it."""
    try:
        if typed:
            split_phone(typed)
    except Refusal as refusal:
        raise forms.ValidationError(str(refusal)) from None


def _seen(site: Site) -> str:
    return ascii([getattr(site, name) for name in DETAILS])


class SiteForm(forms.ModelForm[Site]):
    seen = forms.CharField(widget=forms.HiddenInput)

    class Meta:
        model = Site
        fields = DETAILS
        help_texts = {"address": "Letters and packets carry this and the phone."}

    def __init__(self, data: Any = None, *, site: Site | None = None) -> None:
        initial = {"seen": _seen(site)} if site else {"seen": "new", "name": ""}
        prefix = f"site-{site.pk if site else 'new'}"
        super().__init__(data, instance=site, prefix=prefix, initial=initial)

    def clean_phone(self) -> str:
        if "phone" in self.changed_data:
            check_phone(self.cleaned_data["phone"])
        return str(self.cleaned_data["phone"])

    def keep(self, *, actor: Actor, now: datetime) -> Site:
        site, is_new = self.instance, self.instance.pk is None
        with transaction.atomic():
            stored = {x.pk: x for x in Site.objects.select_for_update(no_key=True).order_by("pk")}
            old = stored.pop(site.pk, None)
            if old and _seen(old) == _seen(site):
                return site
            if old and _seen(old) != self.cleaned_data["seen"]:
                raise Refusal(f"{old} was changed after you opened this page. Look again.")
            # Sheets, folders and commands name a site.
            if site.name.casefold() in {x.name.casefold() for x in stored.values()}:
                raise Refusal(f"There is a site called {site.name} already.")
            site.save(update_fields=None if is_new else DETAILS)
            catching_up.recheck_site(site, now)
            text = f"Added the site {site}" if is_new else f"Changed the details of {site}"
            log.record(None, "settings", text, actor=actor, now=now)
        return site
