"""Writes each stored household and case a history that folds to what its columns say.

It works backwards from the columns, through the renewals, answers and last import on record.
It imports no rule, so that it does the same under every later version.
"""

from collections import defaultdict
from datetime import date, timedelta
from decimal import Decimal

from django.db import migrations
from django.utils import timezone

HOUSEHOLD = (
    *("site_id", "code", "first_name", "last_name", "phone", "email", "language", "address"),
    *("city", "state", "zip", "county", "size", "text_consent", "caseworker_id", "notes"),
)
CASE = (
    *("program", "member", "case_number", "starts", "ends", "ends_estimated", "ends_replaced"),
    *("ends_told_on", "monthly_benefit", "flag", "flag_reviewed", "notes", "expansion_adult"),
    *("work_exemption", "lost_status_on", "pipp_reverify_on", "closed_on", "cycle"),
    *("known_since", "spent_forms"),
)
PERIOD = (
    "cycle",
    "starts",
    "ends",
    "outcome",
    "reason",
    "decided_on",
    "filed_on",
    "on_time",
    "next_ends",
    "monthly_benefit",
)
PROGRAMS = {"snap": "SNAP", "medicaid": "Medicaid", "liheap": "LIHEAP"}
FILED = ("filed", "send", "filed_themselves")
ANSWERED_BY = {"interim": ("interim",), "shutoff": ("shutoff",)}
LATE_DAYS, APPEAL_DAYS = {"snap": 30, "medicaid": 90}, {"snap": 90, "medicaid": 90}
MONTH = timedelta(30)


def plain(value):
    if isinstance(value, Decimal):
        return f"{value:.2f}"
    return value.isoformat() if isinstance(value, date) else value


def spell(day):
    return f"{day:%a %b} {day.day}, {day.year}"


def day_of(answer, key="on"):
    typed = answer.values.get(key)
    return date.fromisoformat(typed) if typed else timezone.localdate(answer.answered_at)


def incomes(rows):
    return sorted([earner, source, plain(Decimal(monthly))] for earner, source, monthly in rows)


class History:
    """One record's entries, found newest first."""

    def __init__(self, Entry, row, values, set_by):
        self.Entry, self.row, self.values, self.set_by = Entry, row, values, set_by
        self.found = []

    def add(self, kind, source, claims, actor="An earlier version", at=None, **more):
        household = getattr(self.row, "household_id", self.row.pk)
        case = self.row.pk if hasattr(self.row, "household_id") else None
        more = {"subject": self.row.pk, "household_id": household, "enrollment_id": case, **more}
        entry = self.Entry(
            kind=kind, source=source, claims=claims, actor=actor, at=at or timezone.now(), **more
        )
        self.found.append(entry)
        return entry

    def state(self, claims, source="sheet", **more):
        """What a person or a letter set is marked so, and a sheet will not overwrite it."""
        for name in sorted(claims.keys() & self.set_by.keys()):
            by, actor, at = self.set_by.pop(name)
            self.add("stated", by, {name: claims[name]}, actor, at, run_id=more.get("run_id"))
        if claims:
            self.add("stated", source, claims, **more)

    def go_back(self, changed, kind, source, **more):
        """`changed` holds each field's value before and after one act."""
        since = {
            name: self.values[name]
            for name, (_, new) in changed.items()
            if self.values[name] != new
        }
        self.state(since)
        entry = self.add(kind, source, {name: new for name, (_, new) in changed.items()}, **more)
        self.values |= {name: old for name, (old, _) in changed.items()}
        return entry

    def go_back_to(self, before, run):
        changed = {k: x for k, x in self.values.items() if k in before and before[k] != x}
        self.state(changed, run_id=run.pk, actor=run.by, at=run.imported_at)
        self.values |= {name: before[name] for name in changed}

    def begin(self, by_hand, run):
        claims = {
            name: x
            for name, x in self.values.items()
            if x not in ("", None, []) or name in self.set_by
        }
        self.state(
            claims, "person" if by_hand else "sheet", data={"added": True}, run_id=run and run.pk
        )
        return self.found[::-1]


def edited(timeline, what, values):
    """The fields whose present value a person typed."""
    set_by = {}
    for entry in timeline:
        if entry.action == "edited" and entry.payload["text"].startswith(f"Changed {what}:"):
            for name, (_, new) in entry.payload.get("changes", {}).items():
                if name == "caseworker" or str(new) in (
                    str(values.get(name)),
                    str(values.get(name)).removesuffix(".00"),
                ):
                    set_by[f"{name}_id" if name == "caseworker" else name] = (
                        "person",
                        entry.actor,
                        entry.at,
                    )
    return set_by


def of_household(Entry, home, timeline, step, income_rows, answers, merged):
    values = {name: plain(getattr(home, name)) for name in HOUSEHOLD}
    values["incomes"] = incomes((x.earner, x.source, x.monthly) for x in income_rows)
    set_by = edited(timeline, "household", values)
    added = (f"Added {x.earner or 'Household income'}" for x in income_rows)
    about_income = ("Changed income", "Removed income", *added)
    for entry in timeline:
        text = entry.payload["text"]
        if entry.action == "consent":
            set_by["text_consent"] = ("person", entry.actor, entry.at)
        elif entry.action == "edited" and text.startswith(about_income):
            set_by["incomes"] = ("person", entry.actor, entry.at)
        elif entry.action == "imported" and "monthly income from" in text:
            set_by.pop("incomes", None)
    history = History(Entry, home, values, set_by)
    taken = [a for a in answers if "incomes" in a.before]
    if taken and incomes(taken[-1].covers["income"]) == values["incomes"]:
        last = taken[-1]
        changed = {"incomes": (incomes(last.before["incomes"]), values["incomes"])}
        history.go_back(
            changed,
            "stated",
            "person",
            actor=last.answered_by,
            at=last.answered_at,
            decision_id=last.pk,
        )
    if step and not step.created:
        before = dict(step.before.get("household", {}))
        before |= {"incomes": incomes(step.before["incomes"])} if "incomes" in step.before else {}
        history.go_back_to(before, step.run)
    for old in merged:  # so that an old row of theirs is known for old
        history.add("stated", "merge", old.details, subject=0)
    imported = any(
        x.action == "imported" and x.payload["text"].startswith("Imported") for x in timeline
    )
    return history.begin(not imported, step.run if step and step.created else None)


class Pile:
    """The letters, answers and nudges that one old period hid."""

    def __init__(self, row, letters, answers, nudges, today):
        self.row, self.today = row, today
        self.letters, self.answers, self.nudges = letters, answers, nudges

    def names(self, but=()):
        kept = {(table, pk) for *_, own in but for table, keys in own.items() for pk in keys}
        names = {
            table: [x.pk for x in getattr(self, table) if (table, x.pk) not in kept]
            for table in ("letters", "answers", "nudges")
        }
        return {table: keys for table, keys in names.items() if keys}

    def _dealt_with(self, letter, *choices):
        about = ANSWERED_BY.get(letter.kind, ("form", "proofs"))
        return any(
            (
                a.choice in choices
                or (not choices and a.choice in FILED and a.obligation.startswith(about))
                or a.choice == "reapply"
            )
            and (
                letter.pk in a.covers.get("letters", ())
                or (letter.kind in ("interim", "interview") and day_of(a) >= letter.dated)
            )
            for a in self.answers
        )

    def lasting(self):
        """Each item is its words, its last remedy and the rows that make it up."""
        read = {
            pk for a in self.answers if a.choice == "noted" for pk in a.covers.get("nudges", ())
        }
        for nudge in self.nudges:
            if nudge.from_household and nudge.pk not in read:
                yield "a message from the household", date.max, {"nudges": [nudge.pk]}
        for letter in self.letters:
            settled = any(
                a.choice == "shutoff_settled" and letter.pk in a.covers.get("letters", ())
                for a in self.answers
            )
            if not letter.confirmed:
                yield "a letter that nobody has checked", date.max, {"letters": [letter.pk]}
            elif letter.kind == "shutoff" and not settled:
                own = {
                    "letters": [letter.pk],
                    "answers": [a.pk for a in self.answers if a.obligation.startswith("shutoff")],
                }
                yield (
                    f"the shut-off notice of {spell(letter.dated)}",
                    (letter.due or letter.dated) + MONTH,
                    own,
                )

    def from_the_agency(self, ends):
        def remedy(day):
            renewing = ends and day + MONTH >= ends - timedelta(45)
            return max(
                day + MONTH,
                ends + timedelta(LATE_DAYS.get(self.row.program, 0)) if renewing else day,
            )

        for letter in (
            x for x in self.letters if x.confirmed and x.kind not in ("denial", "shutoff")
        ):
            if not self._dealt_with(letter, *["interview_done"] * ("interview" in letter.kind)):
                day = letter.due or letter.interview_on or letter.dated + timedelta(10)
                yield f"the letter of {spell(letter.dated)}", remedy(day), {"letters": [letter.pk]}
        interviews = [a for a in self.answers if a.choice.startswith(("interview_", "reapply"))]
        if interviews and interviews[-1].choice in ("interview_scheduled", "interview_missed"):
            last = interviews[-1]
            yield "the interview", remedy(day_of(last, "interview_on")), {"answers": [last.pk]}
        sent = [
            a
            for a in self.answers
            if a.choice in FILED and a.obligation.startswith(("form", "proofs"))
        ]
        if sent and sent[-1].covers.get("outstanding"):
            yield (
                "the proofs that were to follow",
                remedy(day_of(sent[-1])),
                {"answers": [sent[-1].pk]},
            )
        yield from self.denial(ends)

    def denial(self, ends):
        """Choosing to rescue it or to apply again settles it only once something is filed."""
        filed = max((a.pk for a in self.answers if a.choice in FILED), default=0)
        over = [
            a
            for a in self.answers
            if a.choice in ("hearing_won", "hearing_lost")
            or (a.choice in ("rescue", "reapply") and a.pk < filed)
        ]
        since, seen = (
            max((a.pk for a in over), default=0),
            {pk for a in over for pk in a.covers.get("letters", ())},
        )
        answers = [
            a
            for a in self.answers
            if a.pk > since
            and (a.choice in ("denied", "request_hearing") or a.obligation.startswith("hearing"))
        ]
        letters = [
            x for x in self.letters if x.confirmed and x.kind == "denial" and x.pk not in seen
        ]
        mailed = [
            *(x.dated for x in letters),
            *(day_of(a, "mailed") for a in answers if a.choice == "denied"),
        ]
        if mailed:
            last = max(mailed) + timedelta(APPEAL_DAYS.get(self.row.program, 30))
            last += timedelta({5: 2, 6: 1}.get(last.weekday(), 0))
            appealed = any(a.choice in FILED for a in answers)
            own = {"letters": [x.pk for x in letters], "answers": [a.pk for a in answers]}
            yield (
                f"the denial of {spell(max(mailed))}",
                last + (3 * MONTH if appealed else timedelta()),
                own,
            )

    def settle(self, history, unsettled):
        """Returns what to name. What is unsettled stays open, or is shelved if it is too late."""
        if past := [item for item in unsettled if item[1] < self.today]:
            names = defaultdict(list)
            for *_, own in past:
                for table, keys in own.items():
                    names[table] += keys
            lines = [f"Nothing settled {text}, and it is too late to act on" for text, *_ in past]
            history.add("shelved", "desk", {}, names=dict(names), data={"lines": lines})
        return self.names(but=unsettled)


class Case:
    def __init__(self, Entry, row, timeline, step, rows, alone, today):
        self.row, self.timeline, self.step, self.today, self.alone = (
            row,
            timeline,
            step,
            today,
            alone,
        )
        self.letters, self.answers, self.nudges, renewals = rows
        self.title = PROGRAMS[row.program] + (f" for {row.member}" if row.member else "")
        values = {name: plain(getattr(row, name)) for name in CASE}
        set_by = edited(timeline, self.title, values)
        if row.ends_told_on or row.ends_replaced:
            set_by.setdefault("ends", ("letter" if row.ends_told_on else "person", "someone", None))
        self.history = History(Entry, row, values, set_by)
        self.renewals = {x.cycle: x for x in renewals}
        moving = (
            x.letter
            for x in self.letters
            if x.cycle == row.cycle and row.ends and x.moved_end_to == row.ends
        )
        self.gave_the_end = next(moving, None)
        self.kept = []  # each renewal, with its entry

    def pile(self, cycle, but=None):
        own = (
            [x for x in rows if x.cycle == cycle and x != but]
            for rows in (self.letters, self.answers, self.nudges)
        )
        return Pile(self.row, *own, self.today)

    def entries(self):
        row, history, step = self.row, self.history, self.step
        old = [
            a.pk
            for a in self.answers
            if a.cycle == row.cycle and a.choice in FILED and day_of(a) + MONTH <= self.today
        ]
        if old:  # Nobody followed these, and their time is past.
            history.add("settled", "desk", {}, names={"reports": old})
        before = step.before.get("enrollments", {}).get(str(row.pk)) if step else None
        for renewal in (x for x in self.renewals.values() if x.cycle > row.cycle):
            self.kept.append(
                (renewal, history.add("stated", "desk", {}, data=self.period(renewal)))
            )
        last = self.renewals.get(row.cycle - 1)
        if self.gave_the_end and not (last and self.letter_of(last)):
            # It corrected the date. Without it, the earliest date that it ruled out is the safe one.
            earlier = {"ends": min(row.ends_replaced, default=None), "ends_told_on": None}
            changed = {name: (old, history.values[name]) for name, old in earlier.items()}
            history.go_back(changed, "stated", "letter", letter=self.gave_the_end)
        for cycle in range(row.cycle, 0, -1):
            self.end(cycle, step.run if before and before["cycle"] == cycle else None)
            if before and before["cycle"] == cycle:
                history.go_back_to(before, step.run)
            for a in reversed(self.answers):
                if a.cycle == cycle and a.before.get("fields") and "renewal" not in a.before:
                    history.go_back(a.before["fields"], "stated", "person", **self.by(a))
        by_hand = any(x.payload["text"] == f"Added {self.title}" for x in self.timeline)
        new = step and (step.created or row.pk in step.before.get("added", ()))
        return history.begin(by_hand, step.run if new else None)

    def period(self, renewal):
        return {"period": {name: plain(getattr(renewal, name)) for name in PERIOD}}

    def by(self, answer):
        return {"actor": answer.answered_by, "at": answer.answered_at, "decision_id": answer.pk}

    def end(self, cycle, run):
        row, history, renewal = self.row, self.history, self.renewals.get(cycle)
        if cycle == row.cycle and not row.closed_on:
            return  # A renewal row here is of a closing that was taken back.
        answer = next(
            (a for a in self.answers if renewal and a.before.get("renewal") == renewal.pk), None
        )
        pile = self.pile(cycle, but=answer if cycle >= row.cycle - 1 else None)
        renewed = renewal is not None and renewal.outcome == "renewed"
        guessed = (
            self.was_guessed(renewal, answer, pile)
            if renewed
            else not (renewal or cycle == row.cycle)
        )
        doubtful = (
            list(pile.from_the_agency(renewal.ends if renewal else row.ends)) if guessed else []
        )
        if renewed and self.ask(renewal, doubtful, run):
            return
        names = pile.settle(history, [*pile.lasting(), *doubtful])
        more = {"names": names, "data": self.period(renewal) if renewal else {}}
        if answer:
            changed, source, more = answer.before["fields"], "person", more | self.by(answer)
        elif renewed:
            changed, source = self.moved(renewal), self.source(renewal)
            changed["cycle"], more["run_id"] = (cycle, cycle + 1), run and run.pk
            more["letter"] = self.letter_of(renewal)
        elif renewal or cycle == row.cycle:
            changed, source = (
                {"closed_on": (None, plain(renewal.decided_on if renewal else row.closed_on))},
                "person",
            )
        else:
            history.add("settled", "merge", {}, names=names)
            return
        entry = history.go_back(changed, "renewed" if renewed else "closed", source, **more)
        self.kept += [(renewal, entry)] if renewal else []

    def letter_of(self, renewal):
        """Removing that letter takes the renewal back."""
        by_letter = self.source(renewal) == "letter" and renewal.next_ends == self.row.ends
        return self.gave_the_end if by_letter and renewal.cycle == self.row.cycle - 1 else None

    def source(self, renewal):
        return (
            "sheet"
            if renewal.reason.startswith("From ")
            else "letter"
            if "letter" in renewal.reason
            else "person"
        )

    def moved(self, renewal):
        starts = (plain(renewal.starts), self.history.values["starts"])
        return {"starts": starts, "ends": (plain(renewal.ends), plain(renewal.next_ends))}

    def was_guessed(self, renewal, answer, pile):
        """From a jump in the date, or from an approval that may have been another member's."""
        if answer or not renewal.reason:
            return answer is not None and answer.choice == "enter_date"
        approval = f"{self.title}: approved through {spell(renewal.next_ends)}"
        if not any(x.payload["text"] == approval for x in self.timeline):
            return True
        return not self.alone and any(pile.denial(renewal.ends))

    def ask(self, renewal, doubtful, run):
        """The last guess becomes a question, if it hid something and nothing is built on it."""
        row, history = self.row, self.history
        still = [text for text, remedy, _ in doubtful if remedy >= self.today]
        since = self.pile(row.cycle)
        if (
            not still
            or row.closed_on
            or renewal.cycle != row.cycle - 1
            or renewal.next_ends != row.ends
            or since.answers
        ):
            return False
        text = f"The last covered day was moved from {spell(renewal.ends)} to {spell(row.ends)}. Still open: {'; '.join(still)}"
        data = {
            "question": "renewal_unconfirmed",
            "text": text,
            "ends": plain(row.ends),
            "about_end": True,
        }
        history.go_back(
            self.moved(renewal),
            "doubted",
            self.source(renewal),
            data=data,
            letter=self.letter_of(renewal),
            run_id=run and run.pk,
        )
        return True


def grouped(rows, key):
    found = defaultdict(list)
    for row in rows:
        found[key(row)].append(row)
    return found


def mark_nudges(Nudge, Decision):
    Nudge.objects.filter(kind="household_replied").update(from_household=True)
    asked = Nudge.objects.filter(kind="call_household").exclude(text__startswith="Still needed")
    asked.update(from_household=True)
    for nudge in Nudge.objects.filter(text__startswith="The packet "):
        sent = Decision.objects.filter(
            enrollment=nudge.enrollment_id, cycle=nudge.cycle, choice="send", state="applied"
        )
        nudge.filing = sent.last()
        nudge.save(update_fields=["filing"])


def backfill(apps, schema_editor):
    def table(name):
        return apps.get_model("cases", name)

    Entry, Enrollment, Renewal, today = (
        table("Entry"),
        table("Enrollment"),
        table("Renewal"),
        timezone.localdate(),
    )
    mark_nudges(table("Nudge"), table("Decision"))
    everyone = list(table("Household").objects.order_by("pk").values_list("pk", flat=True))
    for start in range(0, len(everyone), 400):
        ids = everyone[start : start + 400]
        audit = table("AuditEntry").objects.filter(
            chain__household__in=ids, action__in=("edited", "imported", "notice", "consent")
        )
        timelines = grouped(
            (x for x in audit.select_related("chain").order_by("pk") if x.payload),
            lambda x: x.chain.household_id,
        )
        steps = {
            x.household_id: x
            for x in table("ImportStep")
            .objects.filter(household__in=ids)
            .select_related("run")
            .defer("run__data")
        }
        cases, earned, merged = (
            grouped(
                table(name).objects.filter(household__in=ids).order_by("pk"),
                lambda x: x.household_id,
            )
            for name in ("Enrollment", "Income", "MergedCode")
        )
        own = [
            grouped(
                table(name).objects.filter(enrollment__household__in=ids, **only).order_by("pk"),
                lambda x: x.enrollment_id,
            )
            for name, only in (
                ("Notice", {}),
                ("Decision", {"state": "applied"}),
                ("Nudge", {}),
                ("Renewal", {}),
            )
        ]
        found, kept = [], []
        for home in table("Household").objects.filter(pk__in=ids):
            timeline, step, rows = timelines[home.pk], steps.get(home.pk), cases[home.pk]
            answers = sorted(
                (a for row in rows for a in own[1][row.pk] if not a.parent_id), key=lambda a: a.pk
            )
            found += of_household(
                Entry, home, timeline, step, earned[home.pk], answers, merged[home.pk]
            )
            for row in rows:
                alone = sum(x.program == row.program for x in rows) == 1
                case = Case(Entry, row, timeline, step, [x[row.pk] for x in own], alone, today)
                found += case.entries()
                kept += case.kept
        Entry.objects.bulk_create(found, batch_size=500)
        for renewal, entry in kept:
            renewal.entry = entry
        Renewal.objects.bulk_update([renewal for renewal, _ in kept], ["entry"], batch_size=200)
    # Those that are now a question, and closings that were taken back.
    Renewal.objects.filter(entry=None).delete()
    table("ImportStep").objects.all().delete()
    Enrollment.objects.update(recheck_on=today)


class Migration(migrations.Migration):
    dependencies = [("cases", "0002_ledger")]
    operations = [migrations.RunPython(backfill)]
