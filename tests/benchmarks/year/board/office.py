"""The days of an office that uses Caseboard, with automatic asking. It needs an empty database."""

import logging
from collections import Counter
from contextlib import ExitStack
from datetime import datetime, time
from functools import partial

import time_machine
from django.test import override_settings
from django.utils import timezone

from cases.decisions import automatic
from cases.imports.importing import import_caseload
from cases.ledger.actors import Actor
from cases.messages import ladder, owed, wording
from cases.messages.outbox import sending
from cases.models import Enrollment, Household, Role, User
from nightdesk import nights, queueing
from tests import carriers
from tests.benchmarks.year import assumptions as a
from tests.benchmarks.year.board import counter, funder, mail, mornings, news, noting, sheet
from tests.benchmarks.year.board.clicks import ANSWERS, CALLS, Clicks, load
from tests.benchmarks.year.board.faults import Faults
from tests.benchmarks.year.board.phones import Phones
from tests.benchmarks.year.notebook import Notebook
from tests.benchmarks.year.office import Office
from tests.benchmarks.year.world import accounts, places
from tests.benchmarks.year.world.days import is_open

IMPORT_CLICKS = 3


def _at(day, hour):
    return datetime.combine(day, time(hour), timezone.get_current_timezone()).timestamp()


class WithCaseboard(Office):
    def __init__(self, homes, time, *, texting):
        super().__init__(homes, time)
        self.texting, self.home_of = texting, {home.code: home for home in homes}
        self.actor = Actor.of(User.objects.create_user("dana", role=Role.SUPERVISOR))
        self.volunteer = Actor.of(User.objects.create_user("val", role=Role.VOLUNTEER))
        self.notebook = Notebook("dana", self.actor.site.name)
        self.clicks = Clicks(self.actor, time, partial(noting.pressed, self))
        self.mail = mail.Mail(self.actor, time, partial(noting.took_letter, self))
        self.phones, self.faults = Phones(self.home_of), Faults()
        self.tray, self.rang, self.looked_up = [], Counter(), set()

    def run(self, days):
        with ExitStack() as stack:
            self.clock = stack.enter_context(time_machine.travel(_at(a.START, 1)))
            logging.getLogger().addHandler(self.faults)
            stack.callback(logging.getLogger().removeHandler, self.faults)
            if self.texting:
                twilio = override_settings(
                    TWILIO_URL=stack.enter_context(carriers.Twilio()).url,
                    TWILIO_ACCOUNT_SID=carriers.ACCOUNT,
                    TWILIO_AUTH_TOKEN=carriers.TOKEN,
                    TWILIO_FROM=carriers.OFFICE,
                    CASEBOARD_URL="https://pantry.example",
                )
                stack.enter_context(twilio)
            self._set_up()
            super().run(days)

    def _set_up(self):
        self._import(a.START)
        found = {x.case_number: x for x in Enrollment.objects.select_related("household")}
        self.rows = {x: found[x.number] for home in self.homes for x in home.benefits}
        self.benefit_of = {row.pk: benefit for benefit, row in self.rows.items()}
        who = {"actor": self.actor, "now": timezone.now()}
        for language in a.LANGUAGES.keys() - {"en", "es"}:
            wording.turn_on(self.actor.site, language, **who)
        automatic.turn_on(self.actor.site, **who)

    def _import(self, today):
        data = sheet.export(self.homes, today)
        report = import_caseload(data, "pantry.csv", actor=self.actor, now=timezone.now())
        assert not report.errors, report.errors
        self.imported = today.month
        self.notebook.caseworkers = {home: places.caseworker(home, today) for home in self.homes}

    def day(self, today):
        if not is_open(today):
            return  # the laptop is off
        self.clock.move_to(_at(today, 7))
        queueing.run_night(nights.start(actor=self.actor, now=timezone.now()))
        ladder.climb(timezone.now())
        queueing.settle()
        self.clock.move_to(_at(today, 9))
        if today.month != self.imported:
            for _ in range(IMPORT_CLICKS):
                self.clicks.count("the month's import")
            self._import(today)
            queueing.settle()
        for home in self.homes:
            with self.faults.noted():
                self._receive(home, today)
        for visitor in places.visitors(self.homes[0].dice, today):
            counter.screen(visitor, self.volunteer)
            self.notebook.screened(visitor, "val", today)
        mornings.work(self, today)
        self.clock.move_to(_at(today, 11))
        ladder.climb(timezone.now())
        sending.send_due(timezone.now())  # replies come by webhook, so there is no polling
        self.phones.deliver(today)
        queueing.settle()
        self.faults.watch(today)

    def _receive(self, home, today):
        brought = home.papers_brought(today)
        if not (brought or home.letters_shown(today)):
            return
        household = Household.objects.get(code=home.code)
        for letter in home.letters_shown(today):
            self.tray.append(partial(self.mail.take_letter, letter, household))
        handed, signed = set(), set()
        for step, papers in brought:
            benefit = step.benefit
            if "signed_form" in papers and step.by_page and benefit.program not in signed:
                signed |= self.phones.sign(household, home)
            # They also bring whatever else Caseboard's list has.
            listed = {*owed.needs(load(self.rows[benefit]))} & {"work_hours", "utility_bill"}
            for need in (*papers, *sorted(listed - {*step.papers})):
                details = mail.of_paper(need, benefit, today)
                if details not in handed and not (
                    need == "signed_form" and benefit.program in signed
                ):
                    handed.add(details)
                    self._hand_in(details, step, household, today)

    def _hand_in(self, details, step, household, today):
        if step.by_page and (document := self.phones.upload(household, step.benefit, details)):
            self.tray.append(partial(self.time.spend, "paper", "proof or form"))
            self.tray.append(partial(self.mail.check, document, household, details))
            return
        if details.kind == "signed_form":
            self.tray.append(partial(self.interview, step, today))
        self.tray.append(partial(self.mail.take_paper, details, step.benefit, household))

    def ask_agency(self, home, today, why):
        """One call a day. What she has filed since, she knows without another."""
        if (home, today) not in self.looked_up:
            self.looked_up.add((home, today))
            self.look_up(home, today, why)
        for account in [accounts.by_the_agency(x, today) for x in home.benefits]:
            news.record(self, self.rows[account.benefit], account, sure=True)

    def figures(self):
        costs = self.clicks.on_completed_renewals()
        ends = dict(Enrollment.objects.filter(closed_on=None).values_list("pk", "ends"))
        return {
            "renewals": len(costs),
            "answers": sum(x[ANSWERS] for x in costs),
            "logging": sum(x[CALLS] for x in costs),
            "texts": self.phones.texts,
            "replies": self.phones.replies,
            "rang": self.rang,
            "misread": self.mail.misread,
            "too late": sum(day > self.benefit_of[pk].ends for pk, day in ends.items() if day),
            "faults": [f"{day} {fault}" for fault, day in self.faults.found.items()],
            "refused": self.faults.refused,
            "funder": funder.compare(self.actor, self.notebook),
        }
