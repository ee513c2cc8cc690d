"""The page that follows an agency's form, with the answers that the form had no room for."""

from collections.abc import Sequence

from django.utils.translation import gettext_noop as _

from cases.lib import bilingual
from cases.lib.pdf.flow import SOFT, WIDTH, Cell, Flow, footer_with
from cases.lib.pdf.pen import Pen
from cases.packets.agency_forms import facts, rows
from cases.packets.agency_forms.facts import Fact
from cases.packets.agency_forms.filling import Filling
from cases.packets.agency_forms.rows import Row
from cases.packets.agency_forms.spelling import spellings
from cases.packets.translating import language_of, page_number

_OF_A_PERSON = ("birth_date", "relationship", "applying", "disabled", "pregnant", "student")
_OF_AN_INCOME = ("source", "employer", "gross", "frequency", "monthly", "weekly_hours")
_LABELS = 250


def render(form_name: str, filling: Filling, home: Row) -> bytes:
    language = language_of(home.said.language)
    page = _Page(language)
    title, name, case = _("Extra page"), home.heading["full_name"], home.heading["case_number"]
    page.flow.title(page.label(title))
    page.flow.paragraph(page.label(_("These answers did not fit on the form."), "\n"))
    page.flow.gap(6)
    for label, value in ((_("Form"), form_name), (_("Name"), name), (_("Case number"), case)):
        page.line(page.label(label), value)
    page.table(_("More people"), filling.people, rows.PERSON, _OF_A_PERSON)
    page.table(_("Income not shown in full on the form"), filling.incomes, "income", _OF_AN_INCOME)
    if filling.costs:
        page.flow.heading(page.label(_("More costs, a month")))
    for row in filling.costs:
        page.line(page.label(rows.COSTS[row.cost]), page.say(facts.about(rows.COST)["amount"], row))
    if filling.leftovers:
        page.flow.heading(page.label(_("Other answers")))
    for left in filling.leftovers:
        whose = left.row.who.name or page.label(rows.COSTS.get(left.row.cost, ""))
        where = f"{page.label(_('Page'))} {left.box.page}"
        label = "\n".join(
            [", ".join(filter(None, [where, whose])), page.label(left.content.fact.label)]
        )
        page.line(label, page.say(left.content.fact, left.row))
    pen, count = Pen(title), len(page.flow.pages)
    foot = " · ".join(filter(None, [page.label(title), name, case]))

    def finish_page(number: int) -> None:
        if count > 1:
            footer_with(pen, foot, page_number(language, number, count))

    page.flow.draw(pen, finish_page)
    return pen.finish()


class _Page:
    def __init__(self, language: str) -> None:
        self.flow, self._language = Flow(), language

    def label(self, english: str, between: str = " / ") -> str:
        return english and bilingual.label(self._language, english, between)

    def say(self, fact: Fact, row: Row) -> str:
        value = fact.read(row)
        if fact.options:
            return ", ".join(self.label(fact.options.get(x, x)) for x in facts.chosen(value))
        return next((f"${x}" if fact.type == "money" else x for x in spellings(fact, value)), "")

    def line(self, label: str, value: str) -> None:
        if value:
            self.flow.ruled_row(Cell(label, _LABELS, grey=SOFT), Cell(value, WIDTH - _LABELS))

    def table(self, heading: str, listed: Sequence[Row], about: str, names: Sequence[str]) -> None:
        if listed:
            self.flow.heading(self.label(heading))
        for row in listed:
            self.flow.keep(60)
            self.flow.ruled_row(Cell(row.who.name or self.label(_("The household")), bold=True))
            for fact in (facts.about(about)[name] for name in names):
                self.line(self.label(fact.label), self.say(fact, row))
