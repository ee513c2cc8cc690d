"""Each person's jobs and benefits, as they are paid."""

from dataclasses import asdict, replace
from decimal import Decimal
from typing import Any

from django.utils.translation import gettext as _

from cases.interview.questions import OF_A_PAY, Question
from cases.lib.values import MOST_MONEY
from cases.office.interview.topic_form import Group, TopicForm
from cases.rules.answers import INCOMES, Pay, of_person
from cases.rules.money import convert

EVERYONE = "all"
NOTHING = Pay("", Decimal(0), Decimal(0))


class IncomeTopic(TopicForm):
    def lay_out(self) -> list[Group]:
        said = self.said
        self.rows: dict[str, list[Pay | None]] = {x.key: [*x.incomes, None] for x in said.people}
        titles = {x.key: x.name for x in said.people}
        if said.incomes or not said.pays:
            self.rows[EVERYONE] = [*said.incomes] or [None]
            titles[EVERYONE] = _("Or the whole household, in one figure")
        return [
            Group(
                titles[key],
                [self.row(f"{key}-{n}-", self._asked(key, x), x) for n, x in enumerate(pays)],
            )
            for key, pays in self.rows.items()
        ]

    def _asked(self, key: str, pay: Pay | None) -> list[Question]:
        is_total = key == EVERYONE and not (pay and pay.source)
        return [x for x in OF_A_PAY if not is_total or x.key in ("gross", "frequency")]

    def clean(self) -> None:
        if self.errors:
            return
        for key, pays in self.rows.items():
            for n, pay in enumerate(pays):
                self._check(f"{key}-{n}-", self._asked(key, pay), pay)
        given = {} if self.errors else {key: self._after(key) or () for key in self.rows}
        if any(not pay.source for pay in given.pop(EVERYONE, ())) and any(given.values()):
            self.add_error(None, _("Give each person's income, or one figure for all. Not both."))

    def _check(self, prefix: str, asked: list[Question], pay: Pay | None) -> None:
        """An amount with no “how often” could be a week's or a month's."""
        if not self.typed(prefix, asked, pay):
            return
        given = {x.key: self.cleaned_data[prefix + x.key] for x in asked}
        needed = ("source", "frequency") if given["gross"] else () if pay else ("gross",)
        for name in (x for x in needed if given.get(x, True) in (None, "")):
            self.add_error(prefix + name, "This is needed.")
        if given["frequency"] and self._monthly(given["gross"], given["frequency"]) >= MOST_MONEY:
            self.add_error(f"{prefix}gross", "That is too large.")

    def _monthly(self, gross: Decimal | None, frequency: str) -> Decimal:
        if not gross or frequency == "monthly":
            return gross or Decimal(0)
        return convert([gross], frequency, self.progress.cases[0].facts.pack).monthly

    def _after(self, key: str) -> list[Pay] | None:
        """None if none of these rows was touched. An income of nothing has stopped."""
        found, touched = [], False
        for n, pay in enumerate(self.rows[key]):
            if typed := self.typed(f"{key}-{n}-", self._asked(key, pay), pay):
                pay, touched = replace(pay or NOTHING, **typed), True
                pay = replace(pay, monthly=self._monthly(pay.gross, pay.frequency))
            found += [pay] if pay and pay.monthly else []
        return found if touched else None

    def changes(self) -> dict[str, Any]:
        said = self.said
        new = {key: pays for key in self.rows if (pays := self._after(key)) is not None}
        if not new:
            return {}
        own = [pay for x in said.people for pay in new.get(x.key, x.incomes)]
        # People's own incomes replace a figure for the household, which would count them twice.
        sources = {""} | {pay.source for pay in own} - {
            pay.source for x in said.people for pay in x.incomes
        }
        kept = [pay for pay in said.incomes if not (own and pay.source in sources)]
        shared = new.pop(EVERYONE, kept)
        found = {of_person(key, INCOMES): pays for key, pays in new.items()}
        found[INCOMES] = shared if shared or own else [NOTHING]
        return {name: [asdict(pay) for pay in pays] for name, pays in found.items()}
