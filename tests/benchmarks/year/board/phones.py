"""Households' phones: Caseboard's texts, their replies, and their own page."""

from collections import Counter

from django.utils import timezone

from cases.interview import progress
from cases.messages import replies
from cases.messages.outbox import delivery
from cases.messages.outbox.texts import Incoming
from cases.messages.portal import answers, links, signing, uploads
from cases.models import Message
from tests.benchmarks.year.world import papers, texting

NO_REMINDER = (Message.Purpose.THANKS, Message.Purpose.HELP)


def _link(household):
    return links.live(timezone.now()).filter(household=household).last()


class Phones:
    def __init__(self, homes):
        self.homes, self.texts, self.replies = homes, Counter(), 0
        self.answered, self.last_said = set(), {}

    def deliver(self, today):
        sent = Message.objects.filter(channel="sms", state=Message.State.SENT)
        for message in sent.select_related("household").order_by("pk"):
            delivery.report(message, message.receipt, "delivered", None, timezone.now())
            self.texts[message.purpose] += 1
            if message.purpose not in NO_REMINDER:
                self._read(message, today)

    def _read(self, message, today):
        household, now = message.household, timezone.now()
        home, link = self.homes[household.code], _link(household)
        about = {*message.chases.values_list("enrollment__program", flat=True)}
        has_link = link is not None and link.token in message.body
        answer = texting.read(home, message.to, about, today, link=has_link, answered=self.answered)
        if answer is None:
            return
        self.replies += 1
        self.last_said[home] = answer.means
        if answer.tap:
            programs = [answer.means.benefit.program]
            answers.say(link, answer.tap, answer.on, programs, "", now)
        else:
            replies.take(Incoming(f"SM{self.replies}", message.to, answer.body, now), now)

    def sign(self, household, home):
        """Returns the programs whose forms their page let them sign."""
        now = timezone.now()
        offered = signing.offers(progress.of(household, now)) if _link(household) else []
        if signed := {x.program for x in offered if x.allowed}:
            signing.sign(household, "", home.name, signing.shown(offered), now)
        return signed

    def upload(self, household, benefit, details):
        """Returns the paper, or None if their link has gone or they sent it already."""
        text, link = papers.paper_text(details.kind, benefit, details.dated), _link(household)
        files = [("photo.txt", text.encode())]
        kept = link and uploads.send(link, details.kind, files, timezone.now())[0]
        return household.documents.latest("pk") if kept else None
