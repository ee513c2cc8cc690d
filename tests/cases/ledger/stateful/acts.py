"""Every way in. An act that can be undone returns the function that undoes it."""

from dataclasses import replace
from datetime import timedelta
from decimal import Decimal
from functools import partial

from django.urls import reverse

from cases.decisions import menu, undoing
from cases.imports import drafts, duplicates, merging, undo
from cases.ledger import catching_up, edits, shelf, standing
from cases.ledger.doubts import Unsure
from cases.messages import bad_numbers, chases, consent, replies
from cases.messages.outbox.texts import Incoming
from cases.models import Decision, Enrollment, Entry, Household, ImportRun, Notice, RuleCorrection
from cases.office import board
from cases.office.state_rules import correcting, listing
from cases.papers import letters, storing
from cases.papers.letter_details import NoticeDetails
from cases.rules.days import in_month
from cases.rules.kinds import CHOICES, KINDS
from cases.rules.names import LETTER_KINDS
from nightdesk import queueing
from tests.cast import run_night
from tests.pages import form_on

CORRECTIONS = (
    ("snap.interim", {"month": "6"}),
    ("snap.interim", {"month": "5", "day": "10"}),
    ("snap.interim", {"applies": "No"}),
    ("snap.interim_late", {"value": "Not after benefits stop"}),
    ("snap.request_days", {"value": "30"}),
    ("liheap.season", {"opens": "11/1", "closes": "1/20"}),
    ("medicaid.name", {"value": "Buckeye Care"}),
)

TO_FILE = ("filed", "file_now", "exempt", "appeal", "ask_review", "filed_themselves")
ONWARD = {
    *("filed", "filed_themselves", "file_now", "never_arrived", "works_hours", "appeal"),
    *("exempt", "good_cause", "share_lost", "ask_review", "approved", "denied"),
    *(x for kind in ("change", "request", "appeal") for x in KINDS[f"{kind}_pending"].choices),
}


def import_again(office):
    row = office.pick(office.sheet)
    if office.maybe(0.7):
        row["ends"], row["starts"] = office.another_end(row["ends"]), ""
    if office.maybe(0.3):
        cells = {"phone": f"61455501{office.pick(range(10, 99))}", "income": office.pick([0, 1500])}
        for each in (x for x in office.sheet if x["id"] == row["id"]):
            each.update(cells)
    before = undo.last_import(office.dana.site)
    office.import_sheet(overwrite=office.maybe(0.1))
    return undo.last_import(office.dana.site) != before and (lambda: undo_import(office))


def undo_import(office):
    run = undo.last_import(office.dana.site)
    if run != ImportRun.objects.earliest("pk"):  # the office keeps its caseload
        undo.undo_import(run, actor=office.dana, now=office.now)


def _any_two(office):
    homes = list(Household.objects.order_by("pk"))
    both = office.chance.sample(homes, 2) if len(homes) > 1 else []
    office.say([home.pk for home in both])
    return both


def merge(office):
    if both := _any_two(office):
        merging.merge(*(home.pk for home in both), actor=office.dana, now=office.now)


def keep_apart(office):
    if both := _any_two(office):
        duplicates.keep_apart(*both, actor=office.someone())
        assert len(duplicates.kept_apart(office.dana)) > 0


def reconsider(office):
    if pair := duplicates.kept_apart(office.dana).first():
        duplicates.reconsider(pair.other, pair.one, actor=office.someone())
        assert pair not in duplicates.kept_apart(office.dana)


def rename_in_the_sheet(office):
    """Respelled, renumbered or given to another family. The preview is answered, or is not."""
    code, before = office.pick(office.sheet)["id"], undo.last_import(office.dana.site)
    changes = [{"name": "Roza Vega"}, {"name": "Bea Vega", "phone": "6145550177"}]
    change = office.pick([*changes, {"id": f"{code}2"}])
    for row in (x for x in office.sheet if x["id"] == code):
        row.update(change)
    run = drafts.upload(office.sheet_as_csv().encode(), "a.csv", actor=office.dana, now=office.now)
    questions = drafts.preview(run, actor=office.dana, now=office.now).questions
    picked = [office.pick(question.options) for question in questions if office.maybe(0.7)]
    office.say(code, change, [option.name for option in picked])

    def confirm():
        answers = [option.key for option in picked]
        drafts.confirm(run, skip_bad_rows=False, actor=office.dana, now=office.now, answers=answers)
        return undo.last_import(office.dana.site) != before and (lambda: undo_import(office))

    return office.now_or_later(confirm)


def edit_by_script(office):
    row = office.a_case()
    row.ends = office.another_end(row.ends)
    office.say(row.pk, row.ends)
    edits.save(row, ["ends"], actor=office.someone(), now=office.now)


def edit_on_a_page(office):
    row, client = office.a_case(), office.browser()
    page = "admin:cases_enrollment_change" if office.maybe(0.3) else "edit_enrollment"
    url = reverse(page, args=[row.pk])
    fields = form_on(client.get(url), "ends")
    change = office.pick(
        [
            {"ends": office.another_end(row.ends), "why": office.pick(["correction", "renewal"])},
            {"closed_on": "" if row.closed_on else office.today},
            {"notes": "Called"},
        ]
    )

    def save():
        office.say(page, row.pk, change)
        stored = Enrollment.objects.filter(pk=row.pk).values_list("ends", "closed_on")
        before = stored.first()
        assert client.post(url, fields | change).status_code in (200, 302, 404)
        assert before == (row.ends, row.closed_on) or stored.first() == before

    office.now_or_later(save)


def letter(office):
    row = office.a_case()
    kinds = [x for x in LETTER_KINDS if x != "shutoff" or row.program == "liheap"]
    kind, soon = office.pick([*kinds, "approval", "renewal", "denial"]), office.day(1, 25)
    details = NoticeDetails(
        row.program,
        office.day(-office.pick([0, 5, 60]), 0),
        kind,
        due=soon if kind == "shutoff" or (kind != "interview" and office.maybe()) else None,
        asks=office.pick([(), (), ("income",)]),
        interview_on=office.pick([soon, office.day(40, 300)]) if kind == "interview" else None,
        ends=office.another_end(row.ends) if kind == "approval" or office.maybe(0.2) else None,
        members=(row.member,) if row.member and office.maybe() else (),
    )
    if kind == "approval" and details.dated.day % 2:
        follows = row.ends and details.ends and row.ends < details.ends
        details = replace(
            details,
            starts=row.ends + timedelta(1) if follows else None,
            benefit=None if row.program == "medicaid" else Decimal(200 + details.dated.day),
        )
    if office.maybe(0.05):
        details = NoticeDetails("medicaid", office.today, due=soon)
    who = office.volunteer if office.maybe(0.2) else office.dana
    office.say(row.household.code, who.name, details)
    known = list(Notice.objects.values_list("letter", flat=True))
    how = {"enrol": True, "ask": office.maybe(0.3)}
    asking = letters.add_notice(row.household, details, actor=who, now=office.now, **how)
    added = Notice.objects.exclude(letter__in=known).first()
    if added and not any(x.letter in known for x in asking):  # else part of it was on record
        return lambda: letters.remove_notice(added, actor=office.dana, now=office.now)
    return None


def remove_letter(office):
    if notice := office.pick([None, *Notice.objects.order_by("pk")]):
        office.say(notice.pk, notice.kind)
        letters.remove_notice(notice, actor=office.dana, now=office.now)


def unchecked_letter(office):
    row, document = office.a_case(), office.a_file()
    document.household, document.kind, document.confirmed = row.household, "notice", False
    document.save()
    letters.raise_unchecked(document, row.program, None, actor=office.dana, now=office.now)
    standing.reassess([row.household_id], office.now)


def reply(office):
    replies.raise_card(office.a_case().household, "They wrote: “We moved”", office.now)


def text_comes(office):
    home = office.a_case().household
    body = office.pick(["STOP", "Please stop texting", "START", "wrong number", "Who is this?"])
    office.say(home.phone, body)
    owns_it = bad_numbers.owners(home.phone).filter(pk=home.pk).exists()
    replies.take(Incoming(f"SM{len(office.story)}", home.phone, body, office.now), office.now)
    if owns_it and body not in ("START", "Who is this?"):
        home.refresh_from_db()
        assert consent.barred(home, home.phone) and not home.text_consent
        assert not chases.live().filter(enrollment__household=home, reached=True).exists()


def agree_to_texts(office):
    consent.record(office.a_case().household, texts=True, actor=office.someone(), now=office.now)


def change_number(office):
    home = office.a_case().household
    old, home.phone = home.phone, f"+161455502{office.pick(range(10, 99))}"
    office.say(home.pk, home.phone)
    edits.save(home, ["phone"], actor=office.someone(), now=office.now)
    home.refresh_from_db()
    assert old == home.phone or not home.text_consent


def papers(office):
    home = office.a_case().household
    pay = {"gross": Decimal(office.pick([900, 900, 1500])), "frequency": "monthly"}
    for kind in ("signed_form", "pay_stub", "utility_bill"):
        details = storing.Details(kind, office.today, **(pay if kind == "pay_stub" else {}))
        storing.file_under(home, office.a_file(), details, actor=office.dana, now=office.now)
    standing.reassess([home.pk], office.now, rework=True)


def _typed(office, choice, row):
    values = {
        "ends": office.another_end(row.ends),
        "interview_on": office.pick([office.day(0, 9), office.day(20, 430)]),
        "until": office.day(1, 70),
        "reason": office.pick(["A reason", "Is pregnant", "Is a student at least half time"]),
        "missed_on": office.day(-60, 0),
        "monthly_benefit": 120,
        "on": office.pick([office.today, office.day(-9, 0), in_month(office.today, -12, 1)]),
    }
    wanted = [x.key for x in CHOICES[choice].values if x.required or office.maybe(0.3)]
    return {key: str(values[key]) for key in wanted if key in values}


def _on_record(row):
    answers = row.decisions.filter(state="applied").values_list("pk", flat=True)
    return list(answers), list(Enrollment.objects.filter(pk=row.pk).values("ends", "closed_on"))


def press(office):
    """A button of the card, or something from its menu."""
    queueing.settle()
    [card] = board.cards([office.a_case().pk], office.today)
    asked = card.decision if office.maybe(0.6) else None
    return _press(office, card, asked, asked.choices if asked else card.menu)


def press_on(office):
    """What takes a card further, so that ten steps can reach a filing's outcome."""
    queueing.settle()
    rows = Enrollment.objects.exclude(lane__in=("quiet", "closed")).order_by("pk")
    [card] = board.cards([office.pick(rows or [office.a_case()]).pk], office.today)
    asked = card.decision if office.maybe(0.8) else None
    choices = asked.choices if asked else [x for x in card.menu if x in ONWARD]
    ahead = [x for x in choices if x in ONWARD and office.maybe(0.8)]
    return _press(office, card, asked, ahead or choices)


def file_it(office):
    """Every step up to a matter's filing, and then perhaps the wait for its outcome."""
    for _ in range(4):
        queueing.settle()
        asked = Decision.objects.filter(state="open").order_by("pk").first()
        choice = next((x for x in TO_FILE if asked and x in asked.choices), None)
        if choice is None:
            break
        office.say(asked.kind, choice)
        values = _typed(office, choice, asked.enrollment)
        menu.press(asked.pk, choice, values, actor=office.dana, now=office.now)
    queueing.settle()
    if office.maybe(0.7):
        wait_it_out(office)


def wait_it_out(office):
    days = Enrollment.objects.exclude(follow_up=None).values_list("follow_up", flat=True)
    office.move_to(min(days, default=office.day(1, 30)))
    run_night()


def _press(office, card, asked, choices):
    if not choices:
        return None
    choice, who = office.pick(choices), office.someone()
    if CHOICES[choice].stores == "closure" and office.maybe(0.6):
        choice = choices[0]
    values, seen = _typed(office, choice, card.row), card.case.version
    if card.members and office.maybe():
        values["members"] = str(office.pick([card.row, *card.members]).pk)
    page = {"seen": seen} if office.maybe() else {}  # else a command
    on_record = _on_record(card.row)

    def click():
        office.say(card.row.pk, asked and asked.kind, choice, values)
        give = (
            partial(menu.press, asked.pk, card=card.row.pk)
            if asked
            else partial(menu.act, card.row.pk)
        )
        is_stale = _on_record(card.row) != on_record
        try:
            answer = give(choice, values, actor=who, now=office.now, **page)
        except Unsure as unsure:
            answer = give(choice, values | {"sure": str(unsure)}, actor=who, now=office.now, **page)
        assert asked or not (page and is_stale)
        queueing.settle()
        return lambda: undoing.undo(answer.pk, actor=who, now=office.now)

    return office.now_or_later(click)


def undo_answer(office):
    if last := Decision.objects.filter(state="applied").last():
        undoing.undo(last.pk, actor=office.dana, now=office.now)


def loose_end(office):
    if line := Entry.objects.filter(kind="shelved").last():
        shelf.clear(line.pk, put_back=office.maybe(), actor=office.dana, now=office.now)


def correct_a_rule(office):
    key, typed = office.pick(CORRECTIONS)
    site, since = office.dana.site, office.today - timedelta(office.pick([0, 0, 200]))
    seen = listing.rows(site, "OH", office.today)[key].version
    office.say(key, typed, since)

    def save():
        given = (site, "OH", key, typed, since, "The county said so")
        correcting.correct(*given, actor=office.dana, now=office.now, seen=seen)
        catching_up.catch_up(office.now)

    return office.now_or_later(save)


def take_a_correction_back(office):
    if last := RuleCorrection.objects.last():
        correcting.take_back(last.pk, actor=office.dana, now=office.now)
        catching_up.catch_up(office.now)


def stale_page(office):
    return office.open_pages and office.open_pages.pop(0)()


def days_pass(office):
    office.move_to(office.today + timedelta(office.pick([1, 1, 3, 7, 12, 25, 45])))
    if office.maybe(0.3):
        run_night()
    catching_up.catch_up(office.now)
