"""A made-up household: what it does alone, and what a reminder changes."""

from datetime import timedelta

from tests.benchmarks.year import assumptions as a
from tests.benchmarks.year.world.agency import Benefit
from tests.benchmarks.year.world.days import open_day
from tests.benchmarks.year.world.dice import Dice
from tests.benchmarks.year.world.places import Resident

FIRST = "Ana Ben Cora Dev Elsa Femi Gita Hodan Ivan June Kiran Luz Milo Nura Omar".split()  # noqa: SIM905
LAST = "Abara Brandt Castro Dahal Ellis Farah Gurung Hale Ibarra Jama Keane".split()  # noqa: SIM905
WARM_UP = timedelta(100)


class Home(Resident):
    def __init__(self, number, seed):
        self.number, self.code = number, f"Y-{number:04}"
        self.dice = dice = Dice(seed, number)
        super().__init__(dice)
        self.first, self.last = FIRST[number % len(FIRST)], LAST[number % len(LAST)]
        self.name, self.address = f"{self.first} {self.last}", f"{100 + number} Alder Ct"
        self.habits = dice.pick({x: x.share for x in a.HABITS}, "habits")
        self.language = dice.pick(a.LANGUAGES, "language")
        self.consent = dice.pick(a.TEXT_CONSENT, "consent")
        self.would_agree = dice.chance(a.AGREES_TO_TEXTS, "agrees")
        self.uses_page = dice.chance(a.USES_PAGE, "page")
        self.size = dice.pick((1, 2, 3, 4), "size")
        self.phones = [f"+1{area}555{number + 100:04}" for area in (614, 380)]
        self.new_phone_on = self._some_day(a.NUMBER_CHANGES, "phone")
        if dice.chance(a.WRONG_NUMBER_AT_START, "wrong"):
            self.new_phone_on = a.START
        income = dice.pick(a.INCOMES, "income")
        self.incomes = [income, max(0, income + dice.pick(a.RAISES, "raise"))]
        self.new_income_on = self._some_day(a.INCOME_CHANGES, "new income")
        self.benefits = [
            Benefit(self, program, str(5_000_000 + 1009 * number + 100_003 * index))
            for index, program in enumerate(dice.pick(a.PROGRAMS, "programs"))
        ]
        for n in range(WARM_UP.days):  # so that the year opens with renewals under way
            self.live(a.START - WARM_UP + timedelta(n))

    def _some_day(self, odds, event):
        if self.dice.chance(odds, event):
            return a.START + self.dice.days((0, a.DAYS), event, "on")
        return None

    def phone(self, today):
        return self.phones[bool(self.new_phone_on and self.new_phone_on <= today)]

    def income(self, today):
        return self.incomes[bool(self.new_income_on and self.new_income_on <= today)]

    def as_the_desk_knows(self, today):
        """The phone and the income on the pantry's own sheet."""
        then = today - self.dice.days(a.DESK_LEARNS_IN, "desk")
        return self.phone(then), self.income(then)

    def live(self, today):
        for benefit in self.benefits:
            benefit.live(today)

    def open_steps(self, today):
        return [step for benefit in self.benefits for step in benefit.open_steps(today)]

    def soon(self, today, dice, *event):
        return open_day(today + dice.days(self.habits.delay, "delay", *event))

    def is_posted(self, letter, dice):
        if not dice.chance(a.LETTER_LOST, "lost"):
            letter.arrives = letter.dated + timedelta(a.POST_DAYS)
            if dice.chance(self.habits.brings_letter, "brings"):
                letter.shown_on = self.soon(letter.arrives, dice, "brings")

    def meets(self, step):
        """Settles when they would do it with no help: in time, after it has stopped, or never."""
        dice, program, odds = step.dice, step.benefit.program, self.habits.acts_alone
        if step.kind == "interview":
            return
        odds *= a.MEDICAID_FORM if (program, step.kind) == ("medicaid", "renewal") else 1
        odds *= a.REBOOKS_ALONE if step.kind == "missed_interview" else 1
        arrives = step.letter and step.letter.arrives
        if arrives and dice.chance(odds, "alone"):
            step.planned = arrives + dice.days((0, (step.due - arrives).days), "alone on")
            if step.kind == "missed_interview":
                step.planned = self.soon(arrives, dice, "rebooks")
        elif dice.chance(a.RECOVERS_ALONE[program], "recovers"):
            stopped = max(step.stops, step.due)
            step.planned = stopped + dice.days(a.RECOVERS_IN[program], "recovers in")

    def attends(self, interview):
        odds = self.habits.misses_interview
        if any((interview.due - day).days <= a.REMEMBERED_DAYS for _, day in interview.reminders):
            odds *= 1 - a.REMINDER_SAVES_INTERVIEW
        elif not (interview.letter.arrives or interview.reminders):
            return False
        return not interview.dice.chance(odds, "misses")

    def has_it_in_hand(self, step, today):
        return step.planned is not None and today <= step.planned <= step.due

    def needs_help(self, step, today):
        odds = self.habits.needs_help + a.NOT_IN_ENGLISH * (self.language != "en")
        wanted = step.brought or step.dice.chance(odds, "needs help")
        return bool(step.papers and wanted and not self.has_it_in_hand(step, today))

    def is_reminded(self, means, today, link=False):
        """Returns whether they took it in. `means` is a key of TAKEN_IN."""
        if not self.dice.chance(a.TAKEN_IN[means], "takes in", means, today):
            return False
        for step in self.open_steps(today):
            if (means, today) in step.reminders:
                continue
            earlier = sum(by == means for by, _ in step.reminders)
            step.reminders += ((means, today),)
            odds = self.habits.acts_on_reminder + a.TALK_PERSUADES * (means == "talk")
            acts = step.dice.chance(odds * a.WEARS_OFF**earlier, "acts", means, earlier)
            if step.kind == "interview" or self.has_it_in_hand(step, today) or not acts:
                continue
            day = self.soon(today, step.dice, means, earlier)
            if not self.needs_help(step, today):
                step.planned = min(day, step.planned or day)
            elif step.lacks and not step.comes_on:
                step.comes_on, step.by_page = day, link and self.uses_page
        return True

    def is_asked_for_letters(self, today):
        for letter in (x for benefit in self.benefits for x in benefit.letters[-3:]):
            fresh = letter.in_hand(today) and (today - letter.dated).days < 45
            dice = self.dice.about(letter.benefit.program, letter.kind, letter.dated)
            if fresh and not letter.shown_on and dice.chance(a.SENDS_LETTER_IF_ASKED, "sends"):
                letter.shown_on = self.soon(today, dice)

    def letters_shown(self, today):
        return [x for benefit in self.benefits for x in benefit.letters if x.shown_on == today]

    def papers_brought(self, today):
        """Each step that they bring papers for today, with those papers."""
        found = []
        for step in (x for x in self.open_steps(today) if x.comes_on == today):
            papers, step.comes_on = step.lacks, None
            if len(papers) > 1 and not step.brought and step.dice.chance(a.FORGETS_A_PAPER, "one"):
                papers = papers[:-1]
            step.brought += papers
            if step.letter and step.letter.in_hand(today) and not step.letter.shown_on:
                step.letter.shown_on = today
            found.append((step, papers))
        return found
