"""One made-up enrollment's folder, filled through the real services."""

from datetime import date, datetime, timedelta
from decimal import Decimal

from django.utils import timezone

from caseboard.demo import papers
from cases.interview import progress as interviews
from cases.interview import questions
from cases.ledger import standing
from cases.ledger.actors import Actor
from cases.messages.portal import signing
from cases.models import Enrollment
from cases.papers.letter_details import NoticeDetails
from cases.papers.letters import add_notice
from cases.papers.storing import Details, file_under, store_file
from cases.rules.names import PROGRAMS


class Folder:
    """Puts generated papers on one enrollment's file. `in_bulk`, the caller reassesses it."""

    def __init__(self, row: Enrollment, actor: Actor, now: datetime, in_bulk: bool = False) -> None:
        self.row, self.in_bulk = row, in_bulk
        self.home, self.actor, self.now = self.row.household, actor, now
        self.heading = (self.home.name, self.home.postal_address)
        self.case = (PROGRAMS[row.program], self.row.case_number)

    def _ago(self, days_old: int) -> date:
        return timezone.localdate(self.now) - timedelta(days_old)

    def _add(self, data: bytes, details: Details, extension: str = "pdf") -> "Folder":
        name = f"{details.kind}-{details.dated}.{extension}"
        document = store_file(data, name, self.home.site, actor=self.actor, now=self.now)
        file_under(self.home, document, details, actor=self.actor, now=self.now)
        if not self.in_bulk:
            standing.reassess([self.home.pk], self.now)
        return self

    def letter(self) -> "Folder":
        ends, dated, program = self.row.ends, self._ago(12), self.row.program
        assert ends is not None
        due = ends.replace(day=15) if program == "snap" else ends - timedelta(3)
        pdf = papers.notice(*self.heading, *self.case, dated, due, ends, ["Proof of income"])
        scan = store_file(pdf, "renewal-letter.pdf", self.home.site, actor=self.actor, now=self.now)
        details = NoticeDetails(program, dated, due=due)
        add_notice(self.home, details, actor=self.actor, now=self.now, document=scan, rework=False)
        return self

    def signed(self) -> "Folder":
        applying = self.row.applying_since is not None
        pdf = papers.signed_form(*self.heading, *self.case, self._ago(2), applying)
        return self._add(pdf, Details("signed_form", self._ago(2), self.row.program))

    def interviewed(self, **changes: str) -> "Folder":
        """And signed, at the counter."""
        interviews.answer(interviews.of(self.home, self.now), questions.ADDRESS, changes)
        seen = signing.shown(signing.offers(interviews.of(self.home, self.now), self.row.program))
        signing.sign(self.home, self.row.program, self.home.name, seen, self.now, actor=self.actor)
        return self

    def stubs(
        self, employer: str, gross: int, days_old: int, photographed: bool = False
    ) -> "Folder":
        for paid in (self._ago(days_old + 14), self._ago(days_old)):
            pdf = papers.pay_stub(self.home.name, employer, paid, Decimal(gross), "biweekly")
            details = Details("pay_stub", paid, gross=Decimal(gross), frequency="biweekly")
            if photographed:
                self._add(papers.as_photo(pdf), details, "jpg")
            else:
                self._add(pdf, details)
        return self

    def pension(self, monthly: int) -> "Folder":
        dated, amount = self._ago(40), Decimal(monthly)
        details = Details("benefit_letter", dated, gross=amount, frequency="monthly")
        return self._add(papers.benefit_letter(self.home.name, dated, amount), details)

    def bill(self) -> "Folder":
        pdf = papers.utility_bill(*self.heading, self._ago(15), Decimal("142.60"))
        return self._add(pdf, Details("utility_bill", self._ago(15)))
