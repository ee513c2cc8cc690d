from datetime import date, timedelta

import pytest
from django.db import transaction
from django.utils import timezone

from cases.decisions import permissions
from cases.decisions.undoing import undo
from cases.lib.refusal import Refusal
from cases.models import AuditEntry, Decision, Enrollment, Filing, Permission, Role, Site, User
from cases.rules.kinds import CHOICES, KINDS
from nightdesk import nights, queueing
from tests.cast import asked, case, click, complete, enrol, lane, paper, run_night


@pytest.fixture
def allow(dana, now):
    def grant(kind="signature_missing", scope=None, actor=dana):
        return permissions.grant(scope or dana.site, kind, "ask_household", actor=actor, now=now)

    return grant


def test_the_gate_answers_from_it_and_records_whose_it_was(allow, now):
    row, permission = enrol(), allow()
    foretold = nights.dry_run(now)

    report = run_night()

    for told in (report, foretold):
        assert [told[x] for x in ("worked", "escalated", "handled", "asked")] == [1, 1, 1, 0]
    decision = permission.decisions.get()
    assert (decision.state, decision.answered_by) == ("applied", "Dana's standing permission")
    assert decision.session.resumed_at
    assert AuditEntry.objects.get(action="permitted").payload["granted_by"] == "Dana"
    assert (lane(row), case(row).verdict.gap_kinds[0]) == ("waiting", "signature_missing")


def test_it_covers_only_its_kind_its_household_and_its_office(allow, outsider):
    theirs, neighbour, elsewhere = enrol("A"), enrol("B"), enrol("C", site=outsider.site)
    paper(elsewhere.household, "signed_form")
    allow(scope=theirs.household), allow("income_missing")
    run_night()
    assert [lane(x) for x in (theirs, neighbour, elsewhere)] == ["waiting", *["needs_you"] * 2]


def test_none_can_file_close_change_income_or_stand_for_a_signature(dana, now):
    for kind in KINDS:
        for choice in set(CHOICES) - {"ask_household"}:
            with pytest.raises(Refusal, match="needs a person"):
                permissions.grant(dana.site, kind, choice, actor=dana, now=now)
    assert not CHOICES["ask_household"].stores


def test_one_written_straight_into_the_database_is_not_obeyed(allow):
    unsigned, ready = enrol("A"), complete(enrol("B"))
    Permission.objects.filter(pk=allow().pk).update(choice="filed_themselves")
    Permission.objects.filter(pk=allow("income_stale").pk).update(
        kind="file_packet", choice="filed"
    )
    run_night()
    assert (lane(unsigned), lane(ready), Filing.objects.count()) == ("needs_you", "ready", 0)


def test_a_revoked_one_is_not_used(allow, luis, now):
    row = enrol()
    permissions.revoke(allow().pk, actor=luis, now=now)
    run_night()
    assert (lane(row), AuditEntry.objects.get(action="revoked").actor) == ("needs_you", "Luis")


@pytest.mark.parametrize("change", [{"is_active": False}, {"role": Role.VOLUNTEER}])
def test_it_lapses_with_its_giver_and_another_can_give_it_again(allow, dana, luis, change):
    row, first = enrol("A"), allow()
    assert allow() == first
    User.objects.filter(pk=dana.user.pk).update(**change)
    run_night()
    assert lane(row) == "needs_you"
    allow(actor=luis), enrol("B")
    assert run_night()["handled"] == 1


def test_another_pantry_can_neither_give_nor_revoke_one(allow, outsider, now):
    with pytest.raises(Refusal, match="another pantry"):
        allow(scope=enrol().household, actor=outsider)
    with pytest.raises(Refusal, match="no standing permission"):
        permissions.revoke(allow().pk, actor=outsider, now=now)
    assert Permission.objects.get().revoked_at is None


def test_a_person_decides_when_the_deadline_is_close(allow, time_machine):
    row = enrol()
    allow()
    time_machine.shift(timedelta(days=5))
    run_night()
    assert lane(row) == "needs_you"


def test_a_household_that_does_not_answer_comes_back_to_a_person(allow, time_machine):
    row = enrol(program="liheap", ends=date(2027, 1, 20))
    allow()
    assert run_night()["handled"] == 1
    time_machine.shift(timedelta(days=7))
    assert (run_night()["handled"], lane(row)) == (0, "needs_you")


def test_it_does_not_overrule_an_undo_or_work_it_now(allow, dana, now):
    undone, resumed = enrol("A"), enrol("B")
    allow()
    run_night()
    undo(undone.decisions.get().pk, actor=dana, now=now)
    click(resumed, "resume", dana)
    assert [lane(undone), lane(resumed)] == ["needs_you"] * 2


def test_one_asking_covers_two_programs(allow):
    rows = [enrol(), enrol(program="liheap", ends=date(2027, 1, 19))]
    permission = allow()
    run_night()
    assert ([lane(row) for row in rows], permission.decisions.count()) == (["waiting"] * 2, 1)


@pytest.mark.parametrize("other", [("liheap", date(2027, 1, 8)), ("medicaid", None)])
def test_it_never_hides_another_program_that_needs_a_person(allow, other):
    rows = [enrol(), enrol("HL-004", *other)]
    allow()
    run_night()
    assert [lane(row) for row in rows] == ["needs_you"] * 2


def work_a_month(time_machine, dana, *, always):
    """Dana answers each morning, and households bring what was asked for two days later."""
    start, questions = timezone.now(), 0
    rows = [enrol(f"L{n}", "liheap", date(2027, 1, 19) + timedelta(3 * n)) for n in range(6)]
    rows += [enrol(f"S{n}", ends=date(2027, 1 + n // 2, 31 - n // 2 * 3)) for n in range(4)]
    for row in rows[::2]:
        paper(row.household, "signed_form")
    for day in range(31):
        time_machine.move_to(start + timedelta(day))
        now = timezone.now()
        two_days_ago = timezone.localdate() - timedelta(2)
        for ask in Decision.objects.filter(choice="ask_household", answered_at__date=two_days_ago):
            complete(ask.enrollment)
        run_night()
        for row in Enrollment.objects.filter(lane__in=["needs_you", "ready"]):
            decision = asked(row)
            if "ask_household" not in decision.choices:
                click(row, "filed" if decision.packet else "keep_waiting", dana)
                continue
            questions += 1
            if always:
                permissions.answer_always(
                    decision.pk, "ask_household", whole_office=True, actor=dana, now=now
                )
                queueing.settle()
            else:
                click(row, "ask_household", dana)
    time_machine.move_to(start)
    filings = Filing.objects.values_list("enrollment__household__code", "filed_on", "filed_by")
    return questions, sorted(filings)


def test_a_month_asks_fewer_questions_with_permissions_and_files_the_same(time_machine, dana):
    Site.first()
    with transaction.atomic():
        questions, filings = work_a_month(time_machine, dana, always=False)
        transaction.set_rollback(True)

    fewer, same_filings = work_a_month(time_machine, dana, always=True)

    assert (questions, fewer) == (10, 3)
    assert same_filings == filings and len(filings) == 10
