"""A case's periods, from its renewals, its answers and the last import."""

from datetime import date
from typing import Any
from uuid import UUID

from cases.migrations._backfill.history import History, Row, Values, day_of, edited, plain, spell
from cases.migrations._backfill.piles import FILED, MONTH, Item, Pile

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


class Case:
    def __init__(
        self,
        Entry: Any,
        row: Row,
        timeline: list[Row],
        step: Row,
        rows: list[list[Row]],
        alone: bool,
        today: date,
    ) -> None:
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
        self.kept: list[tuple[Row, Row]] = []  # each renewal, with its entry

    def pile(self, cycle: int, but: Row = None) -> Pile:
        own = (
            [x for x in rows if x.cycle == cycle and x != but]
            for rows in (self.letters, self.answers, self.nudges)
        )
        return Pile(self.row, list(own), self.today)

    def entries(self) -> list[Row]:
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
            # It corrected the date. Without it, the earliest date ruled out is the safe one.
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

    def period(self, renewal: Row) -> Values:
        return {"period": {name: plain(getattr(renewal, name)) for name in PERIOD}}

    def by(self, answer: Row) -> Values:
        return {"actor": answer.answered_by, "at": answer.answered_at, "decision_id": answer.pk}

    def end(self, cycle: int, run: Row) -> None:
        row, history = self.row, self.history
        renewal: Row = self.renewals.get(cycle)
        if cycle == row.cycle and not row.closed_on:
            return  # A renewal row here is of a closing that was taken back.
        answer: Row = next(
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
        more: Values = {"names": names, "data": self.period(renewal) if renewal else {}}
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

    def letter_of(self, renewal: Row) -> UUID | None:
        """Removing that letter takes the renewal back."""
        by_letter = self.source(renewal) == "letter" and renewal.next_ends == self.row.ends
        return self.gave_the_end if by_letter and renewal.cycle == self.row.cycle - 1 else None

    def source(self, renewal: Row) -> str:
        if renewal.reason.startswith("From "):
            return "sheet"
        return "letter" if "letter" in renewal.reason else "person"

    def moved(self, renewal: Row) -> Values:
        starts = (plain(renewal.starts), self.history.values["starts"])
        return {"starts": starts, "ends": (plain(renewal.ends), plain(renewal.next_ends))}

    def was_guessed(self, renewal: Row, answer: Row, pile: Pile) -> bool:
        """From a jump in the date, or from an approval that may have been another member's."""
        if answer or not renewal.reason:
            return answer is not None and answer.choice == "enter_date"
        approval = f"{self.title}: approved through {spell(renewal.next_ends)}"
        if not any(x.payload["text"] == approval for x in self.timeline):
            return True
        return not self.alone and any(pile.denial())

    def ask(self, renewal: Row, doubtful: list[Item], run: Row) -> bool:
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
        text = f"The last covered day was moved from {spell(renewal.ends)} to {spell(row.ends)}"
        text += f". Still open: {'; '.join(still)}"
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
