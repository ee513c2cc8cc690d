"""The date and amount of a bill, a benefit letter or a receipt."""

import re
from dataclasses import replace
from datetime import date

from cases.lib.page_layout import Page, Run
from cases.lib.readings import Found, Reading
from cases.papers.reading.labels import (
    Labelled,
    labelled_amounts,
    labelled_dates,
    named,
    tidy,
    wrapped_amounts,
    wrapped_dates,
)
from cases.papers.reading.mentions import CLOCK, Mention, agreed, amounts, next_such_day

_DATED = (
    r"\b(?:notice|letter|mail|mailing|mailed|issue|issued|print|determination|receipt) ?date$"
    r"|\bdate (?:of (?:this |the )?(?:notice|letter|request|mailing|issue)|mailed|sent|issued"
    r"|printed)$|^(?:enviad|emitid)[oa](?: el)?$"
    r"|^(?:mailed|sent|issued|printed|posted)(?: on)?$|^todays date$|^notice (?:mailed|sent)$"
    r"|\bfecha del? (?:la |este |esta )?(?:aviso|notificacion|carta|envio|emision|correo)$"
)
_CLAIMED = (
    r"date|due|\bby\b|birth|dob|period|\bend|effective|deadline|interview|fecha|through|until"
    r"|last day"
)
_BILLED = (
    r"\b(?:bill|billing|statement|invoice) ?(?:date|issued|prepared|mailed)(?: on)?$"
    r"|\bdate (?:of (?:bill|billing|statement|invoice)|billed|prepared)$"
    r"|\b(?:billed|prepared|issued)(?: on)?$"
    r"|\bfecha del? (?:la )?(?:factura|facturacion|estado de cuenta)$"
)
_BILL_DUE = (
    r"\bdue(?: date| by| on| on or before)?$|\bdate due$"
    r"|\bpay(?:ment|able)?(?: \w+)? (?:by|before)$"
    r"|\b(?:draft|auto ?pay|withdrawal) date$|\bif paid (?:by|on or before)$"
    r"|\bvencimiento$|\bfecha limite|\bpag(?:ue|ar) antes del?$|\bvence(?: el)?$"
)
# The last day before a bill is late is its due date.
_LATE_AFTER = r"^(?:delinquent|past due|late|penalty(?: applies| added)?) after$"
_PAY_BY = r"\b(?:pay|due|owe|pague)\b.{0,12}\$[\d,.]+ (?:by|on|before|antes del?) $"
_NOT_THIS_BILL = (
    r"previous|prior|last|past due|overdue|unpaid|next|after|late|anterior|proxim|despues"
    r"|if paid(?! (?:on time|by|on or before))"
)
_TOTAL_DUE = (
    r"\btotal (?:\w+ ){0,2}(?:due|owed|owe|to pay)\b|\btotal (?:a pagar|adeudado)|pay this amount"
    r"|\b(?:altogether|in all|in total) you owe"
)
_AMOUNT_DUE = (
    r"\b(?:amount|balance|payment) (?:now )?due\b|please pay$|you owe|if paid on time"
    r"|\bamount (?:to pay|owed|to be (?:drafted|withdrawn|debited))|^due now$"
    r"|^your (?:balance|bill|total)(?: of)?$|(?:monto|importe|cantidad) (?:a pagar|adeudad)"
)
_BALANCE = (
    r"^(?:new|account|current|total) balance$|^(?:invoice |bill )?total$|^saldo (?:total|actual)$"
)
_ON_A_PLAN = re.compile(r"\b(?:budget|payment|installment|level\w*) (?:plan|bill)|\bpipp\b")
_PAID = (
    r"\bmonthly (?:rent|payment|fee)|\brent(?: amount| paid)?(?: is| of)?$|amount (?:paid|received)"
    r"|renta mensual"
)
_BENEFIT = r"benefit|amount|payment|entitlement|award|rate|pension|beneficio|monto|pago|cantidad"
_MONTHLY = r"month|mensual|\bal mes\b|\bpor mes\b|cada mes"
_NOT_MONTHLY = r"week|seman|annual|year|maximum|maxim|one time|lump|back pay|retroactive|total"
_NOT_THE_BENEFIT = (
    r"(?<!before any )(?<!before )deduct|premium|withh|\bnet\b|overpa|previous|prior|\bold\b"
    r"|\bwas\b"
    r"|limit|\bearn|income of|prima|increase (?:by|of)|(?:more|less) than"
)


def letter_date(page: Page, labels: str = _DATED) -> Found | None:
    """The date that a letter gives itself: by a label, or alone in its heading."""
    days = labelled_dates(page)
    greeting = next(
        (cell.top for cell in page.cells if re.match(r"dear |estimad|to whom", cell.folded)), None
    )
    heading = [
        day
        for day in days
        if day.mention.has_year
        and day.row < 22
        and (greeting is None or day.mention.run.top < greeting)
    ]
    # A line that begins with "dated" is the middle of a sentence.
    plain = [
        x for x in heading if not (_is_an_event(x, page) or x.mention.run.text.startswith("dated"))
    ]
    bare = [day.mention for day in heading if _stands_alone(day, page)]
    # "The $402 issued on July 8" is a sentence, and no label.
    days = [day for day in days if not amounts(day.mention.run) or labels is not _DATED]
    return agreed(
        named(days, labels, "next|last|previous|prior"),
        named(days, _DATED, "next|last|previous|prior"),
        named(plain, r"^(?:date|dated|fecha)$"),
        bare,
    )


def _is_an_event(day: Labelled, page: Page) -> bool:
    """A row in a table of appointments, or a day with its hour under it: not the letter's own."""
    under = [cell.folded for row in page.rows[day.row + 1 : day.row + 2] for cell in row]
    if day.row > 5 and any(re.match(r"(?:time|hora):", text) for text in under):
        return True
    return not tidy(day.beside) and bool(CLOCK.search(day.after) or len(day.after.split()) > 2)


def _stands_alone(day: Labelled, page: Page) -> bool:
    mention = day.mention
    # A dateline may have its town or weekday before it, and the hour of printing after.
    before, after = mention.run.folded[: mention.start], mention.run.folded[mention.end :]
    if not re.fullmatch(r"(?:(?:[a-z.]+ ){0,2}[a-z.]+, ){0,2}(?:a )?", before):
        return False
    if len(after) > 1 and not CLOCK.fullmatch(after.strip(" .")):
        return False
    if day.is_named(_CLAIMED) or day.beside.endswith(":") or day.above.endswith(":"):
        return False
    return any(sentence.words == mention.run.words for sentence in page.sentences)


def read_bill(pages: list[Page], reading: Reading) -> None:
    days = [day for page in pages for day in labelled_dates(page)]
    figures = [figure for page in pages for figure in labelled_amounts(page)]
    reading.put("bill_date", letter_date(pages[0], _BILLED))
    # In "Amount due by May 3: $80.00" the date stands between the label and its amount.
    due_by = [
        day.mention.run
        for day in days
        if any(re.search(f"{_TOTAL_DUE}|{_AMOUNT_DUE}", name) for name in day.names)
        and not day.is_named(_NOT_THIS_BILL)
    ]
    after_date = [f.mention for f in figures if any(_follows(f, label) for label in due_by)]
    after_amount = [
        day.mention
        for day in days
        if day.mention.has_year
        and re.search(_PAY_BY, day.mention.run.folded[: day.mention.start])
        and not re.search(_NOT_THIS_BILL, day.mention.run.folded[: day.mention.start])
    ]
    wrapped = [day for page in pages for day in wrapped_dates(page)]
    due = agreed(
        named(days, _BILL_DUE, _NOT_THIS_BILL),
        after_amount,
        named(wrapped, _BILL_DUE, _NOT_THIS_BILL),
        named(days, _LATE_AFTER),
        named(_given_years(days + wrapped, reading), _BILL_DUE, _NOT_THIS_BILL),
    )
    reading.put("due_date", due)
    tiers = [named(figures, label, _NOT_THIS_BILL) for label in (_TOTAL_DUE, _AMOUNT_DUE, _BALANCE)]
    in_text = named(
        [figure for page in pages for figure in wrapped_amounts(page)],
        f"(?:{_TOTAL_DUE}|{_AMOUNT_DUE})$",
        _NOT_THIS_BILL,
    )
    # On a plan, the balance is more than this month's bill.
    on_a_plan = any(_ON_A_PLAN.search(cell.folded) for page in pages for cell in page.cells)
    balance = [] if on_a_plan else tiers[2]
    reading.put("amount", _positive(agreed(tiers[0], tiers[1], after_date, in_text, balance)))


def _given_years(days: list[Labelled], reading: Reading) -> list[Labelled]:
    """The dates printed without a year that fall within two months after the bill's own."""
    if "bill_date" not in reading.values:
        return []
    billed = date.fromisoformat(str(reading.values["bill_date"].value))
    return [
        replace(day, mention=replace(day.mention, day=full, has_year=True))
        for day in days
        if day.mention.day and not day.mention.has_year
        if (full := next_such_day(day.mention.day, billed)) and (full - billed).days <= 62
    ]


def _follows(figure: Labelled, label: Run) -> bool:
    own = figure.mention.run
    if own.page != label.page:
        return False
    if abs(own.top - label.top) < own.height / 2:
        return figure.beside in label.folded and bool(figure.beside)
    return not figure.before and own.overlap(label) > 0 and abs(own.top - label.bottom) < own.height


def read_cost(pages: list[Page], reading: Reading) -> None:
    figures = [figure for page in pages for figure in labelled_amounts(page)]
    reading.put("dated", letter_date(pages[0], _BILLED))
    tiers = (named(figures, label, _NOT_THIS_BILL) for label in (_PAID, _TOTAL_DUE, _AMOUNT_DUE))
    reading.put("amount", _positive(agreed(*tiers)))


def read_benefit_letter(pages: list[Page], reading: Reading) -> None:
    """The amount is the month's, before deductions. A weekly one comes with its frequency."""
    reading.put("dated", letter_date(pages[0]))
    figures = [figure for page in pages for figure in labelled_amounts(page)]
    described = [(f.mention, name) for f in figures for name in f.names if len(name.split()) < 7]
    described += [pair for page in pages for pair in _in_sentences(page)]
    offers = [
        (mention, words)
        for mention, words in described
        if re.search(f"{_BENEFIT}|receive|\\bget\\b|recibir", words)
        and not re.search(_NOT_THE_BENEFIT, words)
        and mention.amount
    ]
    monthly = [
        (m, w) for m, w in offers if re.search(_MONTHLY, w) and not re.search("week|maxim", w)
    ]
    gross = [m for m, words in monthly if re.search(r"gross|before (?:any )?deduc|brut", words)]
    other_unit = any(
        re.search(r"week|seman|annual", page_cell.folded) for page_cell in pages[0].cells
    )
    plain = [m for m, w in offers if not other_unit and not re.search(_NOT_MONTHLY, w)]
    reading.put("amount", _positive(agreed(gross, [m for m, _ in monthly], plain)))
    if "amount" not in reading.values and (
        weekly := [m for m, w in offers if re.search(r"weekly|(?:per|a|each) week|semana", w)]
    ):
        by_name = [m for m, w in offers if re.search(r"weekly benefit (?:amount|rate)(?: is)?$", w)]
        reading.put("amount", _positive(agreed(by_name, weekly)))
        if "amount" in reading.values:
            reading.put("frequency", Found("weekly", reading.values["amount"].places))


def _in_sentences(page: Page) -> list[tuple[Mention, str]]:
    """Each amount in running text, with the words that lead up to it and the few after."""
    pairs: list[tuple[Mention, str]] = []
    for sentence in page.sentences:
        read_to = 0
        mentions = amounts(sentence)
        reach = 3 if len(mentions) > 1 else 10
        for mention in mentions:
            after = " ".join(sentence.folded[mention.end :].split()[:reach]).split("$")[0]
            before = sentence.folded[read_to : mention.start]
            if read_to and before == " to " and " from to" in pairs[-1][1]:
                before = pairs.pop()[1]  # In "from $994 to $1,021" the second is the new amount.
            pairs.append((mention, tidy(f"{before} {after}")))
            read_to = mention.end
    return pairs


def _positive(found: Found | None) -> Found | None:
    return None if found and str(found.value).startswith("-") else found
