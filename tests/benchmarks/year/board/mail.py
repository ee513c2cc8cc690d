"""Papers on their way through the mail pile: scanned, read, then checked against the paper."""

from decimal import Decimal

from django.utils import timezone

from cases.lib import storage
from cases.models import Proposal
from cases.papers.letter_details import NoticeDetails
from cases.papers.letters import add_notice
from cases.papers.mailroom import checking, queue, receiving
from cases.papers.reading import reader
from cases.papers.storing import Details
from nightdesk import queueing
from tests.benchmarks.year.world import papers


def of_letter(letter):
    kind, benefit = letter.kind, letter.benefit
    says = {
        "renewal": {"due": letter.due, "ends": letter.ends},
        "interview": {"interview_on": letter.due},
        "proofs": {"due": letter.due, "asks": (letter.asks,)},
        "time_limit": {"due": letter.due, "person": benefit.home.name, "months_used": 2},
        "approval": {"starts": letter.starts, "ends": letter.ends},
    }.get(kind, {"due": letter.due})
    return NoticeDetails(benefit.program, letter.dated, kind, case_number=benefit.number, **says)


def of_paper(need, benefit, today):
    income = benefit.home.income(today)
    if need in ("income", "pay_stub"):
        if not income:
            return Details("no_income_statement", today)
        return Details("pay_stub", today, gross=Decimal(income), frequency="monthly")
    if need == "signed_form":
        return Details(need, today, benefit.program, plain=False)
    return Details(need, today, hours=Decimal(90) if need == "work_hours" else None)


def read_what_is_due():
    """As a worker does, but without starting a process for each paper."""
    while proposal := queue.claim(timezone.now()):
        data = storage.read(proposal.document.file, proposal.document.sha256, "this paper")
        reading = reader.read(data, "paper", said_kind=proposal.said_kind)
        queue.record(proposal, reading, timezone.now())


class Mail:
    def __init__(self, actor, time, note):
        self.note = note
        self.actor, self.time, self.known, self.misread = actor, time, set(), 0

    def take_letter(self, letter, household):
        if letter not in self.known:
            self.known.add(letter)
            self.time.spend("paper", "letter")
            document = self._scan(papers.letter_text(letter))
            self.check(document, household, of_letter(letter))
            self.note(letter, timezone.localdate())

    def type_letter(self, letter, household):
        """One that she has only been told of."""
        self.known.add(letter)
        self.time.spend("paper", "letter typed in")
        add_notice(household, of_letter(letter), actor=self.actor, now=timezone.now())
        queueing.settle()

    def take_paper(self, details, benefit, household):
        self.time.spend("paper", "proof or form")
        text = papers.paper_text(details.kind, benefit, details.dated)
        self.check(self._scan(text, household), household, details)

    def _scan(self, text, household=None):
        who = {"site": self.actor.site, "household": household, "actor": self.actor}
        return receiving.receive(text.encode(), "scan.txt", now=timezone.now(), **who)

    def check(self, document, household, details):
        """She has the paper before her, so she corrects whatever was misread."""
        read_what_is_due()
        proposal = Proposal.objects.select_related("document").get(document=document)
        if isinstance(details, NoticeDetails):
            self.misread += proposal.reading.notice_kind != details.kind
        now = timezone.now()
        checking.confirm(proposal, household, details, actor=self.actor, now=now, sure=True)
        queueing.settle()
