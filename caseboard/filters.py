"""Template filters, available in every template. Dates are spelled here and nowhere else."""

from collections.abc import Mapping
from datetime import date, datetime
from decimal import Decimal

from django import template
from django.utils import timezone
from django.utils.text import capfirst

from caseboard.pages import sites
from caseboard.pages.authority.panels import line_for
from caseboard.pages.buttons import Button, lay_out, on_line
from caseboard.pages.explain import wording
from cases.ledger.roster import Resident
from cases.lib.install_hints import install_command
from cases.lib.languages import language_code, language_name
from cases.lib.phones import national
from cases.models import User
from cases.models.people import FLAGS
from cases.office.board import Card
from cases.office.entry.paper_fields import SIGNED_FOR, WHOSE_FORM
from cases.packets import translating
from cases.rules import money
from cases.rules.names import DOCUMENT_KINDS, FREQUENCIES

register = template.Library()
register.filter("phone", national)
register.filter("buttons", on_line)
register.filter("authority", line_for)
register.filter("site_name", sites.name_of)
register.filter("sites_offered", lambda request: sites.offered(request).items())
register.filter("as_read_by", wording.as_read_by)
register.filter("whom_to_tell", wording.whom_to_tell)
register.simple_tag(install_command)


@register.filter
def day(value: date | None) -> str:
    """Fri Jan 15, with the year if it could be mistaken."""
    if not value:
        return ""
    if isinstance(value, datetime):
        value = timezone.localdate(value)
    far = abs((value - timezone.localdate()).days) > 120
    return f"{value:%a %b} {value.day}" + (f", {value.year}" if far else "")


@register.filter
def relative(value: date | None) -> str:
    if not value:
        return ""
    ahead = (value - timezone.localdate()).days
    near = {0: "today", 1: "tomorrow", -1: "yesterday"}
    return near.get(ahead) or (f"in {ahead} days" if ahead > 0 else f"{-ahead} days ago")


@register.filter
def when(value: date | None) -> str:
    """Fri Jan 15 - in 3 days."""
    return f"{day(value)} - {relative(value)}" if value else ""


@register.filter
def moment(value: datetime | None) -> str:
    if not value:
        return ""
    local = timezone.localtime(value)
    on = "today" if local.date() == timezone.localdate() else day(local)
    return f"{on} at {local.hour % 12 or 12}:{local:%M} {'am' if local.hour < 12 else 'pm'}"


@register.filter
def dollars(amount: Decimal | int | None) -> str:
    return "" if amount is None else money.dollars(amount)


@register.filter
def at_least(user: User, role: str) -> bool:
    return user.is_authenticated and user.is_at_least(role)


@register.filter
def language(code: str) -> str:
    return language_name(language_code(code))


@register.filter
def about(resident: Resident) -> str:
    """Child, student, on Medicaid."""
    person = resident.person
    flags = [name.replace("_", " ") for name in FLAGS if getattr(person, name)]
    flags += ["not applying"] * (not person.applying)
    flags += [
        "applying for Medicaid" if x.applying_since else "on Medicaid" for x in resident.cases[:1]
    ]
    return capfirst(", ".join(filter(None, [person.get_relationship_display(), *flags])))


@register.filter
def is_past(value: date | None) -> bool:
    return value is not None and value < timezone.localdate()


@register.simple_tag
def buttons(card: Card) -> dict[str, list[Button]]:
    shown, menu = lay_out(card)
    return {"shown": shown, "menu": menu}


@register.simple_tag
def paper_names() -> dict[str, Mapping[str, str]]:
    return {
        "kinds": DOCUMENT_KINDS,
        "frequencies": FREQUENCIES,
        "programs": SIGNED_FOR,
        "whose_form": WHOSE_FORM,
    }


@register.simple_tag(takes_context=True)
def with_query(context: template.RequestContext, key: str, value: object) -> str:
    """This page's address with one parameter changed, where the parameter's name is a variable."""
    query = context.request.GET.copy()
    query[key] = str(value)
    return f"?{query.urlencode()}"


@register.filter
def translated(text: str, language: str) -> str:
    return translating.translated(language, text)
