"""The tally that she would keep by hand for a funder. It uses nothing of Caseboard's.

Each benefit has a page for its period, which she turns at an approval. An approval or a denial is
the simulated agency's own letter, and is tallied on the day that she first learns of it.
"""

from collections import Counter, defaultdict
from dataclasses import dataclass, field

US, THEM, NOBODY = "The office", "The household", "No filing on record"
PROGRAMS = {"snap": "SNAP", "medicaid": "Medicaid", "liheap": "LIHEAP"}
RENEWAL, AGAIN, REPORT = "Recertifications", "Applied again", "Interim reports"
APPROVED = {RENEWAL: "Renewals approved", AGAIN: "Approved after applying again"}


@dataclass
class Page:
    form: str = RENEWAL
    # Each time that one went in: who sent it, and the line that it added to.
    forms: list = field(default_factory=list)
    reports: list = field(default_factory=list)  # the agency asks for one in a period, at most

    @property
    def sender(self):
        senders = [who for who, _ in self.forms]
        return US if US in senders else THEM if senders else NOBODY


class Notebook:
    def __init__(self, her, site):
        self.her, self.site = her, site
        self.lines, self.pages, self.letters = Counter(), defaultdict(Page), set()
        self.caseworkers = {}

    def _tally(self, what, program, who, today, county, worker):
        line = (what, PROGRAMS[program], who, f"{today:%Y-%m}", county, self.site, worker)
        self.lines[line] += 1
        return line

    def _note(self, what, benefit, who, today):
        home = benefit.home
        worker = self.her if who == US else self.caseworkers[home]
        return self._tally(what, benefit.program, who, today, home.county or "(none)", worker)

    def screened(self, visitor, by, today):
        for program in PROGRAMS:
            self._tally("Screenings", program, US, today, visitor.county or "(none)", by)

    def went_in(self, benefit, who, today, *, report):
        page = self.pages[benefit]
        times = page.reports if report else page.forms
        line = None
        if not times:
            line = self._note(REPORT if report else page.form, benefit, who, today)
        elif who == US and all(earlier != US for earlier, _ in times):
            line = self._note("Sent again by the office", benefit, US, today)
        times.append((who, line))

    def never_arrived(self, benefit, *, report):
        page = self.pages[benefit]
        times = page.reports if report else page.forms
        self.lines[times.pop()[1]] -= 1

    def applies_again(self, benefit):
        self.pages[benefit] = Page(AGAIN)

    def approved(self, letter, today):
        if letter not in self.letters:
            self.letters.add(letter)
            page = self.pages.pop(letter.benefit, Page())
            what = APPROVED[page.form if page.forms else RENEWAL]
            self._note(what, letter.benefit, page.sender, today)

    def denied(self, letter, today):
        page = self.pages[letter.benefit]
        of_an_application = page.form == AGAIN and page.forms
        what = "Applications denied" if of_an_application else "Other denials"
        self._note(what, letter.benefit, page.sender, today)

    def totals(self):
        return +self.lines
