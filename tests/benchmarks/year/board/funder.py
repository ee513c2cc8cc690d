"""The funder's workbook, read back and set against her notebook."""

import io
from collections import Counter

import openpyxl
from django.utils import timezone

from cases.office.reports import exports


def workbook_totals(actor):
    data = b"".join(exports.activity_file("xlsx", actor=actor, now=timezone.now()))
    sheet = openpyxl.load_workbook(io.BytesIO(data))["By all four"]
    headings, *lines = sheet.iter_rows(min_row=3, values_only=True)
    cells = (
        (what, line, n) for line in lines for what, n in zip(headings[6:], line[6:], strict=True)
    )
    return +Counter({(what, *line[:6]): n for what, line, n in cells})


def compare(actor, notebook):
    theirs, hers = workbook_totals(actor), notebook.totals()
    summed = {"workbook": Counter(), "notebook": Counter()}
    for totals, into in zip((theirs, hers), summed.values(), strict=True):
        for (what, _, whose, *_), n in totals.items():
            into[f"{what}: {whose.lower()}"] += n
    cells = sorted(theirs.keys() | hers.keys())
    wrong = (x for x in cells if theirs[x] != hers[x])
    return summed | {
        "cells": len(cells),
        "differences": [f"{', '.join(x)}: workbook {theirs[x]}, notebook {hers[x]}" for x in wrong],
    }
