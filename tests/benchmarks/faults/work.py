"""Setting the office to work, and seeing which work a process has in hand."""

import time

from cases.models import Message
from nightdesk.models import Job

NIGHT, RESUME, SENDING = "night", "resume", "sending"
CARDS = 4


def in_hand():
    """Each claim, with its kind of work and its latest sign of life."""
    jobs = Job.objects.filter(finished_at=None, state=Job.State.RUNNING)
    claims = {
        token: (NIGHT if night else RESUME, lease)
        for token, night, lease in jobs.values_list("token", "night", "lease_until")
    }
    leaving = Message.objects.filter(state=Message.State.SENDING).values_list("pk", "due_at")
    return claims | {pk: (SENDING, claim) for pk, claim in leaving}


class Work:
    """Started on entry, which returns at a random point of it. Exit waits for its requests."""

    def __init__(self, staff, kind, longest_skip, at_once=False):
        self.staff, self.kind, self.longest_skip = staff, kind, longest_skip
        # On a quick machine the work can be over before the delay is.
        self.delay = 0 if at_once else staff.chance.uniform(0, 0.05 if kind == RESUME else 0.2)
        if kind == NIGHT:
            staff.enrol_wave()
        self.cards = staff.open_cards(CARDS) if kind != NIGHT else []

    def __enter__(self):
        staff, sending = self.staff, self.kind == SENDING
        self.earlier = set(in_hand())
        self.requests = [
            staff.click(card, "send" if sending and "send" in card.choices else None)
            for card in self.cards
        ] or [staff.start_night()]
        if sending:
            staff.rig.switches.skip(self.longest_skip)  # texts wait ten minutes for an undo
        deadline = time.monotonic() + 10
        while not self.claims() and time.monotonic() < deadline:
            time.sleep(0.02)
        time.sleep(self.delay)
        return self

    def __exit__(self, *_):
        for request in self.requests:
            request.result()

    def claims(self):
        """Those of this kind made since it began, so never one that an earlier fault left."""
        return {
            (claim, state)
            for claim, state in in_hand().items()
            if claim not in self.earlier and state[0] == self.kind
        }
