"""A pantry that uses Caseboard on the made-up households: its caseworker clears the board daily."""

from collections import Counter
from datetime import timedelta
from decimal import Decimal

from django.utils import timezone

from cases.decisions import menu, permissions
from cases.ledger import casefile
from cases.messages import chases, contacts, owed
from cases.models import Decision, EarlyStart, Enrollment, Income, Message
from cases.models.households import AT_RISK
from cases.papers.letter_details import NoticeDetails
from cases.papers.letters import add_notice
from cases.rules.kinds import AGENCY_KINDS, KINDS, PROOF_KINDS
from nightdesk import queueing
from tests import cast
from tests.benchmarks.year_replay_world import month_end

# Before answering one of these, she looks the case up with the agency.
LOOKED_UP = (
    *AGENCY_KINDS,
    *("ex_parte", "dropped", "lapsed", "interim_missed", "interim_lapsed", "interview_missed"),
)
ALWAYS = {
    "income_changed": "use_new_income",
    "hold_over": "resume",
    "ex_parte": "needs_form",
    "restoration_pending": "restored",
    "report_pending": "accepted",
    "renewal_unconfirmed": "confirm_renewal",
    "unusual": "it_is_right",
    **dict.fromkeys(("dropped", "interim_missed", "denied_fixable"), "rescue"),
    **dict.fromkeys(("lapsed", "interim_lapsed", "denial_final"), "close"),
    **dict.fromkeys(("call_household", "message_failed"), "noted"),
}
NOT_THE_RENEWAL = ("interim", "pipp", "shutoff")

NOT_ITS_QUESTIONS = ("shutoff_pending", "restoration_pending", "report_pending")


class Office:
    def __init__(self, homes, actor, automatic):
        self.actor, self.automatic = actor, automatic
        self.rows, self.benefit_of, self.home_of = {}, {}, {}
        self.clicks, self.counts, self.asked_early = Counter(), Counter(), set()
        self.spent, self.cost_of_each = Counter(), []  # clicks on the renewal itself
        for home in homes:
            self._enrol(home)
        if automatic:
            EarlyStart.objects.create(site=actor.site)
            for kind in (k for k, spec in KINDS.items() if spec.household_owes):
                permissions.grant(
                    actor.site, kind, "ask_household", actor=actor, now=timezone.now()
                )

    def _enrol(self, home):
        details = {"phone": f"+1614555{int(home.code[2:]):04}", "text_consent": home.texts}
        for benefit in home.benefits:
            self.rows[benefit] = [
                cast.enrol(
                    home.code,
                    benefit.program,
                    benefit.ends,
                    home=details,
                    member=member,
                    starts=month_end(benefit.ends, -benefit.months) + timedelta(1),
                    expansion_adult=benefit.expansion,
                    pipp_reverify_on=benefit.pipp,
                )
                for member in benefit.members
            ]
            self.benefit_of |= {row.pk: benefit for row in self.rows[benefit]}
        home.household = self.rows[home.benefits[0]][0].household
        self.home_of[home.household.pk] = home
        Income.objects.create(household=home.household, monthly=home.income)

    def click(self, row, choice, **values):
        answer = cast.click(row, choice, self.actor, **values)
        self.clicks["call" if answer.kind == "call_household" else choice] += 1
        if not (answer.obligation.startswith(NOT_THE_RENEWAL) or answer.kind in NOT_ITS_QUESTIONS):
            self.spent[self.benefit_of[row.pk]] += 1

    def catch_up_with(self, benefit, today):
        """Records what has happened, as the household or the agency tells it."""
        rows, told = self.rows[benefit], self.clicks.total() + self.counts["letters"]
        if benefit.closed:
            return False
        if benefit.approved:
            for row in rows:
                row.refresh_from_db()
                if row.ends < benefit.ends:
                    choice = "renewed" if "renewed" in self._choices(row) else "already_renewed"
                    self.click(row, choice, ends=str(benefit.ends), everyone="yes")
            self.cost_of_each.append(self.spent.pop(benefit, 0))
            benefit.now_on_record()
        for task in (x for x in benefit.tasks if x.untold):
            for row in rows:
                verdict = cast.case(row).verdict
                early = verdict.coming_up and task.kind == "form"
                if early or verdict.obligation_key.startswith(task.kind):
                    self.click(row, "filed_themselves")
                    task.untold = False
        for task in (x for x in benefit.tasks if x.letter and x.mailed <= today):
            members = benefit.members if benefit.program == "medicaid" else ()
            details = NoticeDetails(benefit.program, task.mailed, members=members, **task.letter)
            add_notice(benefit.home.household, details, actor=self.actor, now=timezone.now())
            self.counts["letters"] += 1
            task.letter = None
            for due in task.dues:
                due.known = True
            queueing.settle()
        return self.clicks.total() + self.counts["letters"] > told

    def _choices(self, row):
        return menu.offered(cast.case(row))

    def receive(self, home, today):
        """A household drops off its mail or, if it was asked, brings what is needed too."""
        for benefit in home.benefits:
            self.catch_up_with(benefit, today)
        if home.answers_on != today:
            return
        home.answers_on = None
        contacts.heard_from(home.household, "Came in", timezone.now())
        for benefit in (x for x in home.benefits if not x.closed):
            if task := benefit.open_task("reschedule"):
                benefit.finish(task, today)
                benefit.set_interview(today - timedelta(1))
                self.catch_up_with(benefit, today)
            for need in owed.needs(cast.case(self.rows[benefit][0])):
                forgot = need != "signed_form" and home.chance.random() > home.pace.answers + 0.3
                if not forgot and need not in ("notice", "income_news", "new_interview"):
                    self._add_paper(home, benefit, need)
        queueing.settle()

    def _add_paper(self, home, benefit, need):
        details = {"program": benefit.program} if need == "signed_form" else {}
        if need == "income" and home.income:
            raised = home.chance.random() < 0.15
            home.income += 200 * raised
            need, details = "pay_stub", {"gross": Decimal(home.income)}
        kind = "no_income_statement" if need == "income" else need
        cast.paper(home.household, kind, 0, rework=True, **details)
        self.counts["papers"] += 1

    def clear_the_board(self, today):
        for _ in range(500):
            asked = Decision.objects.filter(state="open").select_related("enrollment").first()
            if asked is None:
                break
            benefit = self.benefit_of[asked.enrollment_id]
            if not (asked.kind in LOOKED_UP and self.catch_up_with(benefit, today)):
                self._answer(asked, benefit, today)
        else:
            raise AssertionError(f"The board does not clear on {today}: {asked.question}")
        if not self.automatic:
            self._ask_about_letters()

    def _ask_about_letters(self):
        for row in Enrollment.objects.filter(coming_up=True).only("cycle").order_by("pk"):
            if (key := (self.benefit_of[row.pk], row.cycle)) not in self.asked_early:
                self.asked_early.add(key)
                if not row.chases.filter(cycle=row.cycle, round="renewal").exists():
                    self.click(row, "ask_about_letter")

    def _answer(self, asked, benefit, today):
        row = asked.enrollment
        choice = self._choose(asked, benefit, today)
        if asked.kind == "call_household":
            benefit.home.is_asked(today)
        if choice == "filed":
            kind = asked.obligation.partition(":")[0].replace("hearing", "denial")
            if (task := benefit.open_task(kind)) and (kind != "proofs" or task.dues[0].known):
                benefit.finish(task, today)
        self.click(row, choice, everyone="yes")
        if choice == "close" and not benefit.closed:
            benefit.closed = True
            self.counts["closed"] += 1

    def _choose(self, asked, benefit, today):
        kind, row = asked.kind, asked.enrollment
        if kind == "failed":
            raise AssertionError(asked.question)
        if kind.startswith("interim") and not benefit.open_task("interim"):
            return "filed_themselves"
        if kind in ALWAYS:
            return ALWAYS[kind]
        if kind == "file_packet":
            return "filed"
        if kind in PROOF_KINDS and asked.obligation.startswith(("form", "interim")):
            return "file_now" if (row.act_by - today).days <= 2 else "ask_household"
        if kind == "denied":
            return benefit.home.chance.choice(["request_hearing", "close"])
        if kind == "hearing_pending" and benefit.hearing and benefit.hearing[0] <= today:
            return "hearing_lost"
        if kind == "shutoff_pending":
            return "shutoff_settled"
        if kind.startswith("interview") and kind != "interview_missed":
            if benefit.open_task("reschedule"):
                return "interview_missed"
            return "keep_waiting" if benefit.open_task("interview") else "interview_done"
        return "keep_waiting" if kind in AGENCY_KINDS else "ask_household"

    def make_calls(self, today):
        """Those whom no text can reach are called twice a week, until someone picks up."""
        if today.weekday() not in (1, 3):
            return
        listed = chases.live().exclude(call="").values_list("enrollment__household", flat=True)
        for home in (self.home_of[pk] for pk in sorted(set(listed))):
            outcome = "spoke" if home.is_asked(today) else "no_answer"
            contacts.log_contact(home.household, outcome, actor=self.actor, now=timezone.now())
            self.counts["calls"] += 1
        queueing.settle()

    def texts_arrive(self, since, today):
        sent = Message.objects.filter(channel="sms", sent_at__gte=since).order_by("pk")
        for household in sent.values_list("household", flat=True):
            self.home_of[household].is_asked(today)
            self.counts["texts"] += 1

    def out_of_sight(self, dues, today):
        """Of these (benefit, due) pairs, those in Quiet or without that very date on the card."""
        ids = [row.pk for benefit, _ in dues for row in self.rows[benefit]]
        shown = {
            (case.enrollment.pk, due.legal_date)
            for case in casefile.load(
                Enrollment.objects.filter(pk__in=ids, lane__in=AT_RISK), today
            )
            for due in case.verdict.deadlines
        }
        return [
            (benefit, due)
            for benefit, due in dues
            if any((row.pk, due.day) not in shown for row in self.rows[benefit])
        ]
