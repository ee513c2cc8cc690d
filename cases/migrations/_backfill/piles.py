"""Which of the things that an old period hid were never settled, and until when each mattered."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import date, timedelta

from cases.migrations._backfill.history import History, Row, day_of, spell

Item = tuple[str, date, dict[str, list[int]]]  # its words, its last remedy, and its rows
FILED = ("filed", "send", "filed_themselves")
ANSWERED_BY = {"interim": ("interim",), "shutoff": ("shutoff",)}
LATE_DAYS = {"snap": 30, "medicaid": 90}
APPEAL_DAYS = {"snap": 90, "medicaid": 90}
MONTH = timedelta(30)


class Pile:
    """The letters, answers and nudges that one old period hid."""

    def __init__(self, row: Row, rows: list[list[Row]], today: date) -> None:
        self.row, self.today = row, today
        self.letters, self.answers, self.nudges = rows

    def names(self, but: list[Item]) -> dict[str, list[int]]:
        kept = {(table, pk) for *_, own in but for table, keys in own.items() for pk in keys}
        names = {
            table: [x.pk for x in getattr(self, table) if (table, x.pk) not in kept]
            for table in ("letters", "answers", "nudges")
        }
        return {table: keys for table, keys in names.items() if keys}

    def _dealt_with(self, letter: Row, *choices: str) -> bool:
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

    def lasting(self) -> Iterator[Item]:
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

    def from_the_agency(self, ends: date | None) -> Iterator[Item]:
        def remedy(day: date) -> date:
            if ends is None or day + MONTH < ends - timedelta(45):
                return day + MONTH
            return max(day + MONTH, ends + timedelta(LATE_DAYS.get(self.row.program, 0)))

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
        yield from self.denial()

    def denial(self) -> Iterator[Item]:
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

    def settle(self, history: History, unsettled: list[Item]) -> dict[str, list[int]]:
        """Returns what to name. What is unsettled stays open, or is shelved if it is too late."""
        if past := [item for item in unsettled if item[1] < self.today]:
            names: dict[str, list[int]] = defaultdict(list)
            for *_, own in past:
                for table, keys in own.items():
                    names[table] += keys
            lines = [f"Nothing settled {text}, and it is too late to act on" for text, *_ in past]
            history.add("shelved", "desk", {}, names=dict(names), data={"lines": lines})
        return self.names(but=unsettled)
