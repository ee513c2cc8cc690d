"""Jinja draws the card, which a page repeats, several times faster than Django's engine does.

Every other template is Django's. Each kind can include the other, and shares its context.
"""

from typing import Any

from django.template import Context, Library, defaultfilters, engines
from django.utils.safestring import SafeString
from jinja2 import Environment, pass_context
from jinja2.runtime import Context as JinjaContext

from caseboard import filters
from caseboard.pages.addresses import address

register = Library()


def environment(**options: Any) -> Environment:
    made = Environment(**options, trim_blocks=True, lstrip_blocks=True)
    made.filters.update(
        filters.register.filters,
        pluralize=defaultfilters.pluralize,
        truncatechars=defaultfilters.truncatechars,
    )
    made.globals.update(url=address, include_django=include_django)
    return made


@register.simple_tag(takes_context=True)
def include_jinja(context: Context, name: str, **more: object) -> SafeString:
    known = {str(key): value for key, value in context.flatten().items()}
    return SafeString(engines["jinja2"].get_template(name).render(known | more))


@pass_context
def include_django(context: JinjaContext, name: str, **more: object) -> str:
    return engines["django"].get_template(name).render(context.get_all() | more)
