"""Everything that a box can be filled with. None and "" leave it blank: nobody has said."""

from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass, field
from datetime import date
from decimal import Decimal
from operator import attrgetter

from django.utils.translation import gettext_noop as _

from cases.interview import questions
from cases.packets.agency_forms import rows
from cases.packets.agency_forms.rows import EARNED, Row
from cases.packets.form_facts import FACTS
from cases.rules.answers import Member, postal_address
from cases.rules.names import FREQUENCIES, INCOME_SOURCES, PROGRAMS, RELATIONSHIPS
from cases.rules.someone import age_on

Value = str | bool | int | Decimal | date | tuple[str, ...] | None
YES_NO = {"yes": _("Yes"), "no": _("No")}
_UNEARNED = {key: label for key, label in INCOME_SOURCES.items() if key not in EARNED}
_WEEKS_A_MONTH = 52 / 12


@dataclass(frozen=True)
class Fact:
    label: str
    read: Callable[[Row], Value]
    type: str = "text"  # as in `interview.questions`
    options: Mapping[str, str] = field(default_factory=dict)


def _yes_no(label: str, read: Callable[[Row], bool | None]) -> Fact:
    return Fact(label, read, "yes_no", YES_NO)


def _asked(among: Iterable[questions.Question], holder: str) -> dict[str, Fact]:
    return {
        x.key: Fact(
            x.label,
            attrgetter(f"{holder}.{x.key}"),
            x.type,
            YES_NO if x.type == "yes_no" else x.options,
        )
        for x in among
    }


def _heading(name: str) -> Fact:
    kind = name if name in ("phone", "state", "zip") else "text"
    return Fact(FACTS[name], lambda row: row.heading[name], kind)


def _town(row: Row) -> str:
    return postal_address("", row.said.city, row.said.state, row.said.zip)


def _listed(parts: Iterable[str]) -> str:
    return ", ".join(filter(None, parts))


def _anyone(row: Row, answers: Collection[bool | None]) -> bool | None:
    """No only when it is no for everyone, and everyone is listed."""
    return any(answers) or (None if None in answers or not answers or row.said.unnamed else False)


def _of_anyone(flag: str, anyone: str, who: str) -> dict[str, Fact]:
    def having(row: Row) -> list[Member]:
        return [x for x in row.said.people if getattr(x, flag)]

    return {
        f"anyone_{flag}": _yes_no(
            anyone, lambda x: _anyone(x, [getattr(one, flag) for one in x.said.people])
        ),
        f"who_{flag}": Fact(who, lambda x: _listed(one.name for one in having(x))),
    }


def _elderly_or_disabled(row: Row) -> bool | None:
    def is_either(one: Member) -> bool | None:
        if one.disabled or not one.birth_date:
            return one.disabled or None
        return age_on(one.birth_date, row.today) >= 60 or one.disabled

    return _anyone(row, [is_either(one) for one in row.said.people])


def _sources(row: Row) -> set[str]:
    return {x.source for x in (row.member.incomes if row.member else row.said.pays) if x.monthly}


def _receives(row: Row, sources: Collection[str]) -> bool | None:
    """No only when the income is known, and none that is unsorted or unowned could be this."""
    if not _sources(row).isdisjoint(sources):
        return True
    unowned = {x.source for x in row.said.incomes if x.monthly}
    could_be = "" in _sources(row) | unowned or not unowned.isdisjoint(sources)
    return None if could_be or not row.said.pays else False


def _weekly_hours(row: Row) -> int | None:
    return None if row.who.work_hours is None else round(row.who.work_hours / _WEEKS_A_MONTH)


def _hours_of_the_job(row: Row) -> int | None:
    """The record has a person's hours in all, which are a job's only if it is their one job."""
    return (
        _weekly_hours(row)
        if [x for x in row.who.incomes if x.source in EARNED] == [row.pay]
        else None
    )


def _age(row: Row) -> int | None:
    return age_on(row.who.birth_date, row.today) if row.who.birth_date else None


def _spouse(row: Row) -> str:
    """Relationships are to the applicant, so no other marriage is on record."""
    theirs = {"self": "spouse", "spouse": "self"}.get(row.who.relationship)
    return next((x.name for x in row.said.people if x.relationship == theirs), "")


def _utilities(**answers: bool) -> Callable[[Row], bool | None]:
    return lambda row: answers.get(row.said.utilities)


def _amount(row: Row) -> Decimal | None:
    amount: Decimal | None = getattr(row.said, row.cost)
    return amount


_OWN = _asked(questions.OF_THE_HOUSEHOLD, "said")
_INCOME = {
    "employed": _yes_no(_("Has a job"), lambda x: _receives(x, {"wages"})),
    "self_employed": _yes_no(_("Is self-employed"), lambda x: _receives(x, {"self_employment"})),
    "working": _yes_no(_("Has a job or is self-employed"), lambda x: _receives(x, EARNED)),
    "has_unearned": _yes_no(_("Has other income"), lambda x: _receives(x, _UNEARNED)),
    "unearned_kinds": Fact(
        _("Kinds of other income"),
        lambda x: tuple(sorted(_sources(x) & {*_UNEARNED})),
        "choice",
        _UNEARNED,
    ),
}
_HOUSEHOLD = {
    **{name: _heading(name) for name in FACTS},
    "monthly_income": Fact(
        _("Monthly income, by the pay stubs"), lambda x: x.heading["monthly_income"]
    ),
    "total_income": Fact(
        _("Monthly income, as stated"), attrgetter("said.monthly_income"), "money"
    ),
    "city_state_zip": Fact(_("City, state and ZIP code"), _town),
    "full_address": Fact(_("Whole address"), lambda x: _listed([x.said.address, _town(x)])),
    "program": Fact(_("Program applied for"), attrgetter("program"), "choice", PROGRAMS),
    "homeless": _OWN["homeless"],
    "lives_with_others": _yes_no(
        _("Other people live here"),
        lambda x: len(x.said.people) > 1 or (x.said.size > 1 if x.said.size else None),
    ),
    **_of_anyone("pregnant", _("Anyone is pregnant"), _("Who is pregnant")),
    "due_date": Fact(
        _("Due date"),
        lambda x: _listed(
            f"{one.pregnancy_ends:%m/%d/%Y}"
            for one in x.said.people
            if one.pregnant and one.pregnancy_ends
        ),
    ),
    **_of_anyone(
        "disabled", _("Anyone gets a disability benefit"), _("Who gets a disability benefit")
    ),
    **_of_anyone("student", _("Anyone is a student"), _("Who is a student")),
    **_of_anyone("tribal_member", _("Anyone is a tribal member"), _("Who is a tribal member")),
    "anyone_elderly_or_disabled": _yes_no(
        _("Anyone is 60 or older, or disabled"), _elderly_or_disabled
    ),
    **_INCOME,
    "shelter_cost": _OWN["shelter_cost"],
    "liquid_assets": _OWN["liquid_assets"],
    "has_liquid_assets": _yes_no(
        _("Has cash or savings"),
        lambda x: None if x.said.liquid_assets is None else x.said.liquid_assets > 0,
    ),
    "utilities": _OWN["utilities"],
    "pays_utilities": _yes_no(
        _("Pays for utilities"), _utilities(heating=True, two_or_more=True, none=False)
    ),
    "pays_heating": _yes_no(
        _("Pays for heating or cooling"),
        _utilities(heating=True, two_or_more=False, phone=False, none=False),
    ),
    "pays_phone": _yes_no(_("Pays for a phone"), _utilities(phone=True, none=False)),
}
_PERSON = {
    "name": Fact(_("Name"), attrgetter("who.name")),
    **_asked(questions.OF_A_PERSON, "who"),
    "relationship": Fact(
        _("Relationship"),
        attrgetter("who.relationship"),
        "choice",
        RELATIONSHIPS | {"self": _("Self")},
    ),
    "weekly_hours": Fact(_("Hours of work, a week"), _weekly_hours, "number"),
    "age": Fact(_("Age"), _age, "number"),
    "under_21": _yes_no(_("Is under 21"), lambda x: None if (age := _age(x)) is None else age < 21),
    "lives_here": _yes_no(_("Lives here"), lambda row: True),
    "applying": _yes_no(_("Applying for benefits"), attrgetter("who.applying")),
    "program": Fact(
        _("Program applied for"), lambda x: x.program if x.who.applying else "", "choice", PROGRAMS
    ),
    "married": _yes_no(_("Married"), lambda x: bool(_spouse(x)) or None),
    "marital_status": Fact(_("Marital status"), lambda x: "Married" if _spouse(x) else ""),
    "spouse": Fact(_("Spouse's name"), _spouse),
    "due_date": Fact(
        _("Due date"), lambda x: x.who.pregnancy_ends if x.who.pregnant else None, "date"
    ),
    **{
        flag: _yes_no(questions.EXEMPTIONS[flag], attrgetter(f"who.{flag}"))
        for flag in ("student", "tribal_member", "unfit_for_work")
    },
    **_INCOME,
    "total_income": Fact(
        _("Monthly income"),
        lambda x: sum(pay.monthly for pay in x.who.incomes) or None,
        "money",
    ),
}
_PAY = {
    "name": Fact(_("Name"), attrgetter("who.name")),
    **_asked(questions.OF_A_PAY, "pay"),
    "monthly": Fact(_("Amount, a month"), attrgetter("pay.monthly"), "money"),
    "weekly_hours": Fact(_("Hours of work, a week"), _hours_of_the_job, "number"),
}
_COST = {
    "amount": Fact(_("Amount, a month"), lambda x: _amount(x) or None, "money"),
    "paid": _yes_no(_("Pays it"), lambda x: None if (paid := _amount(x)) is None else paid > 0),
    "kind": Fact(_("Kind of cost"), lambda x: x.cost if _amount(x) else "", "choice", rows.COSTS),
    "frequency": Fact(
        _("How often"), lambda x: "monthly" if _amount(x) else "", "choice", FREQUENCIES
    ),
}


def about(subject: str) -> Mapping[str, Fact]:
    """The facts of one of `rows.SUBJECTS`."""
    if subject in rows.INCOMES:
        return _PAY
    return {rows.HOUSEHOLD: _HOUSEHOLD, rows.PERSON: _PERSON}.get(subject, _COST)


def chosen(value: Value) -> tuple[str, ...]:
    """An answer as keys of its fact's options."""
    if isinstance(value, bool):
        return ("yes" if value else "no",)
    return value if isinstance(value, tuple) else (str(value),) if value else ()
