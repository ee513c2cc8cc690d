"""Acts on work rules, changes and applications, and the households in which they are common."""

from datetime import timedelta
from decimal import Decimal
from functools import partial

from cases.decisions import menu, undoing
from cases.imports import undo
from cases.ledger import (
    applying,
    casefile,
    happenings,
    offers,
    people,
    roster,
    standing,
    work_records,
)
from cases.ledger.happenings import Arrival, Departure, Details, Pay, Win
from cases.models import Household, Notice
from cases.office import screenings
from cases.papers import letters, storing
from cases.papers.letter_details import NoticeDetails
from cases.rules.days import in_month
from nightdesk import queueing
from tests.cases.imports.files import load


def _born(office, age):
    """They reach that age within weeks."""
    day = office.day(1, 50)
    return in_month(day, -12 * age, day.day)


def give_ages(office):
    """To the head, and to those whom the sheet's Medicaid cases name."""
    for home in Household.objects.order_by("pk"):
        changes = [
            people.Change(x.person.key, {"birth_date": _born(office, office.pick(ages))})
            for x in roster.current(home).residents
            if (ages := [40, 58, 60, 65] if x.person.relationship else [14, 19, 19, 30, 65])
        ]
        people.save(home, changes, actor=office.dana, now=office.now)


def _someone(office, row=None):
    home = (row or office.a_case()).household
    return home, office.pick(roster.current(home).residents).person


def matter_letter(office):
    row = office.a_case()
    dated, due = office.day(-office.pick([0, 5, 100]), 0), office.pick([None, office.day(1, 25)])
    details = NoticeDetails(row.program, dated, "overpayment", due, amount=Decimal(640))
    if row.program == "snap" and office.maybe(0.75):
        said = {
            "person": office.pick(["", _someone(office, row)[1].name, "Dee Vega"]),
            "months_used": office.pick([None, 0, 2, 3]),
            "ends": office.pick([None, None, in_month(office.today, 0)]),
        }
        details = NoticeDetails("snap", dated, "time_limit", due, **said)
    office.say(row.household.code, details)
    before = list(Notice.objects.values_list("pk", flat=True))
    how = {"actor": office.dana, "now": office.now, "ask": office.maybe(0.3)}
    found = letters.add_notice(row.household, details, **how)
    is_new = all(x.pk not in before for x in found)
    return is_new and (lambda: letters.remove_notice(found[0], actor=office.dana, now=office.now))


def _record(office, **said):
    home, person = _someone(office)
    office.say(home.pk, person.name, said)
    who = office.pick([office.dana, office.volunteer]) if "hours" in said else office.dana
    office.now_or_later(
        lambda: work_records.save(home, person.key, actor=who, now=office.now, **said)
    )


def log_hours(office):
    months = [in_month(office.today, -x, 1) for x in range(5) if office.maybe()]
    _record(office, hours={month: office.pick([0, 40, 79, 80, 140, None]) for month in months})


def screener(office):
    ticked = office.chance.sample(work_records.QUESTIONS, office.pick([0, 1, 1]))
    due = {"pregnancy_ends": office.day(-370, -330)} if office.maybe(0.2) else {}
    _record(office, exemptions=ticked, values=due)


def agency_count(office):
    _record(office, counted=office.pick(range(4)))


def stubs_with_hours(office):
    home, person = _someone(office)
    gross, hours = office.pick([(400, 40), (900, 90), (3100, 160)])
    shown = (Decimal(gross), "monthly", office.pick(["", person.name]), Decimal(hours))
    details = storing.Details("pay_stub", office.day(-40, 0), "", *shown)
    office.say(home.pk, details)
    storing.file_under(home, office.a_file(), details, actor=office.dana, now=office.now)
    standing.reassess([home.pk], office.now, rework=True)


def something_changed(office):
    home, person = _someone(office)
    pay = Decimal(office.pick([0, 1200, 2400, 6000, 6000]))
    baby = {"first_name": office.pick(["Eva", "Fay"]), "birth_date": office.today - timedelta(2)}
    what = office.pick(
        [
            *(Pay(pay), Pay(pay), Pay(pay, person.key, hours=office.pick([None, 30, 160]))),
            *(Arrival(baby), Departure(office.pick(["", person.key]))),
            Details({"address": f"{office.pick(range(9))} Other Road"}),
            Details({"state": office.pick(["OH", "MS", "MI"])}),
            Details({"shelter_cost": Decimal(office.pick([0, 950]))}),
            Win(Decimal(office.pick([100, 4750]))),
        ]
    )
    on = office.day(-office.pick([0, 60]), 0)

    def save():
        office.say(home.pk, what, on)
        if not Household.objects.filter(pk=home.pk).exists():
            return None
        entry = happenings.record(home, what, on, actor=office.someone(), now=office.now)
        return lambda: happenings.take_back(home, entry.pk, actor=office.dana, now=office.now)

    return office.now_or_later(save)


def take_a_change_back(office):
    home = office.a_case().household
    if entry := happenings.last(home):
        happenings.take_back(home, entry.pk, actor=office.dana, now=office.now)


def report_or_dismiss(office, row=None):
    queueing.settle()
    row = row or office.a_case()
    case, choice = casefile.load_one(row.pk, office.today), office.pick(offers.OF_A_CHANGE)
    if not offers.worth_reporting(case):
        return None
    seen = case.version

    def click():
        office.say(row.pk, choice)
        answer = menu.act(row.pk, choice, actor=office.dana, now=office.now, seen=seen)
        queueing.settle()
        return lambda: undoing.undo(answer.pk, actor=office.dana, now=office.now)

    return office.now_or_later(click)


def move_and_decide(office):
    """An address is always worth reporting."""
    row, moved = office.a_case(), Details({"address": f"{len(office.story)} New Street"})
    happenings.record(row.household, moved, office.today, actor=office.dana, now=office.now)
    report_or_dismiss(office, row)


def start_applying(office):
    """For a new program, on a closed case, or twice."""
    row = office.a_case()
    if not row.closed_on and office.maybe(0.25):
        menu.act(row.pk, "close", actor=office.dana, now=office.now)
        row.refresh_from_db()
    program = row.program if row.closed_on else office.pick(["snap", "snap", "medicaid", "liheap"])
    member = row.member or office.pick(["", "Ana"])
    how = {
        "actor": office.volunteer,
        "now": office.now,
        "filed": office.pick([None, office.day(-40, 0)]),
    }
    office.say(row.household.code, program, member, how["filed"])
    screenings.record(row.household, actor=office.volunteer, now=office.now)
    begun = applying.start(row.household, program, member, **how)
    assert begun.lane not in ("quiet", "closed")
    if office.maybe(0.3):
        assert applying.start(row.household, program, member, **how) == begun


def import_an_application(office):
    """The sheet says that it is pending, or gives its approval's date, or both."""
    home, before = office.a_case().household, undo.last_import(office.dana.site)
    status = office.pick(["Pending", f"Applied {office.day(-20, 0)}", ""])
    ends = office.pick(["", "", in_month(office.today, 11)])
    line = f"{home.code},{home.name},{office.pick(['snap', 'liheap'])},{status},{ends}"
    office.say(line)
    load(f"id,name,program,status,ends\n{line}", office.dana)
    run = undo.last_import(office.dana.site)
    return run != before and partial(undo.undo_import, run, actor=office.dana, now=office.now)
