"""A pay stub's gross for the period, told apart from the year's, the hours and the net."""

import re
from decimal import Decimal
from itertools import groupby, pairwise

from cases.lib.page_layout import Page
from cases.lib.readings import Found
from cases.papers.reading.labels import Labelled, labelled_amounts, tidy
from cases.papers.reading.mentions import Mention, agreed

_GROSS = r"\bgross|\bgrs\b|\bbrut[oa]s?\b"
_TOTAL = (
    r"\btot(?:al)? (?:current )?(?:earn(?:ings|ed)?|pay|wages|compensation)\b"
    r"|\b(?:earnings|wages) (?:sub)?totals?\b|\b(?:pay|earnings) before (?:taxes|deductions)"
    r"|\btotal (?:de )?(?:ingresos|percepciones|devengado|ganancias)|total hours (?:and )?earnings"
)
_YEAR_TO_DATE = r"ytd|\by t d\b|year|to date|acumulad|\bano\b|annual|anual|\b[qm]td\b|cumulative"
_YEAR_SECTION = r"(?:year to date|ytd)(?: \w+)?$|acumulad|(?:this year|\d{4}) so far$"
_NOT_GROSS = (
    r"taxable|\bfed|\bfit\b|fica|medicare|\bnet\b|adjusted|gross up|imputed"
    r"|(?<!before )(?:deduc|\btax)"
)
_WAGES = r"\b(?:reg|regular|salary|hourly|base|straight time|sueldo|salario)\b"
_NOT_MONEY = r"\b(?:hours|hrs|rate|units|qty|horas|tarifa|tasa)$"
_CURRENT = r"current|\bcurr?\b|this (?:pay )?(?:period|check)|actual|este periodo"


def gross_pay(page: Page) -> Found | None:
    figures = labelled_amounts(page)
    nets = [
        net.amount
        for net in _this_period(figures, r"\bnet\b|\bnet[oa]\b|take home", "$^", [])
        if net.amount and net.amount > 0
    ]
    totals = [
        figure
        for figure in figures
        if re.fullmatch(r"(?:sub)?totals?|", tidy(figure.beside))
        and _closes_earnings(figure, figures)
    ]
    summary = [figure for figure in figures if re.search(_CURRENT, figure.beside)]
    tiers = (
        # A summary's "Current" row outranks a column of earnings that is also headed "Gross".
        _this_period([f for f in summary if _is_summary_row(f)], _GROSS, _NOT_GROSS, nets),
        _this_period(figures, _GROSS, _NOT_GROSS, nets),
        _this_period(figures, _TOTAL, _NOT_GROSS, nets),
        _this_period(summary, r"^(?:earnings|wages)$", _NOT_GROSS, nets),
        _this_period(figures, r"^(?:current )?earnings$", _NOT_GROSS, nets) if nets else [],
        _current_cell(totals, nets) if nets else [],
    )
    return agreed(*([m for m in tier if _fits(m.amount or Decimal(0), nets)] for tier in tiers))


def _is_summary_row(figure: Labelled) -> bool:
    return bool(re.fullmatch(rf"(?:{_CURRENT})(?: totals?)?", tidy(figure.beside)))


def _closes_earnings(total: Labelled, figures: list[Labelled]) -> bool:
    """A bare "Total", or a sum with no name, is the gross if the wages over it add up to it."""
    rows = [
        figure
        for figure in figures
        if figure.row < total.row
        and figure.column == total.column
        and figure.mention.words.overlap(total.mention.words) > 0
    ]
    wages = any(re.search(_WAGES, row.beside) or _is_hours_by_rate(row, figures) for row in rows)
    return wages and sum(row.mention.amount or 0 for row in rows) == total.mention.amount


def _is_hours_by_rate(pay: Labelled, figures: list[Labelled]) -> bool:
    """A row may be named for the job. Its arithmetic still shows that it is wages."""
    row = [f for f in figures[: figures.index(pay) + 1] if f.row == pay.row]
    *left, paid = (figure.mention.amount or Decimal(0) for figure in row)
    return any(a > 1 and b > 1 and abs(a * b - paid) < Decimal("0.02") for a, b in pairwise(left))


def _fits(gross: Decimal, nets: list[Decimal]) -> bool:
    """Hours, a rate or a year's total is far from the net pay."""
    return gross > 0 and (not nets or min(nets) * Decimal("0.8") <= gross <= _ceiling(nets))


def _ceiling(nets: list[Decimal]) -> Decimal:
    return max(net for net in nets if net <= 20 * min(nets)) * 4


def _this_period(
    figures: list[Labelled], pattern: str, but: str, nets: list[Decimal]
) -> list[Mention]:
    """The amounts with this name, by row or by column, that are not for the year."""

    def names(label: str) -> bool:
        label = tidy(label)
        return bool(re.search(pattern, label)) and not re.search(f"{but}|{_YEAR_TO_DATE}", label)

    found = []
    for (_, label), row in groupby(figures, lambda figure: (figure.row, figure.beside)):
        cells = list(row)
        if names(label) and not _under_year_heading(cells):
            found += _current_cell(cells, nets)
        elif not re.search(_YEAR_TO_DATE, tidy(label)):
            own_row = not label or re.search(_CURRENT, label)
            found += [
                cell.mention
                for cell in cells
                if not cell.before or own_row
                if names(cell.column if re.search(_CURRENT, label) else cell.above)
                and (own_row or not cell.adjacent or not _is_line_item(label))
            ]
    return found


def _is_line_item(label: str) -> bool:
    return bool(re.search(r"tax|reg|overtime|salary|hourly|medicare|security|net|deduc|:$", label))


def _under_year_heading(cells: list[Labelled]) -> bool:
    in_section = re.match(_YEAR_SECTION, cells[0].section)
    return len(cells) == 1 and bool(in_section or re.search(_YEAR_TO_DATE, tidy(cells[0].column)))


def _current_cell(cells: list[Labelled], nets: list[Decimal]) -> list[Mention]:
    money = [cell for cell in cells if cell.before or not re.search(_NOT_MONEY, tidy(cell.column))]
    current = [cell for cell in money if not re.search(_YEAR_TO_DATE, tidy(cell.column))]
    if len(current) > 1 and (headed := [c for c in current if re.search(_CURRENT, c.column)]):
        current = headed
    if signed := [cell for cell in current if "$" in cell.mention.words.text]:
        current = signed
    if len(current) > 1:
        current = [cell for cell in current if _fits(cell.mention.amount or Decimal(0), nets)]
    mentions = [cell.mention for cell in current]
    # Of two figures under no telling heading, the year's is the larger.
    if len(mentions) == 2 and len(cells) < 4:
        return [min(mentions, key=lambda mention: mention.amount or 0)]
    return mentions[:1] if len(mentions) <= 2 else []
