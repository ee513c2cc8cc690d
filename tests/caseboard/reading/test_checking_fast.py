from dataclasses import replace
from datetime import date
from decimal import Decimal

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from cases.lib.readings import Found
from cases.models import Notice, Proposal
from tests.browser import no_axe_violations, sign_in
from tests.caseboard.commands.test_daily_commands import run
from tests.caseboard.reading.test_mail_pages import address, confirm
from tests.caseboard.reading.test_typing_letters_and_hours import CLAIM, TIME_LIMIT, mailed
from tests.cases.papers.mailroom import post
from tests.cases.papers.mailroom.post import letter, read, stub
from tests.cases.papers.reading.papers import lines, pdf
from tests.cast import enrol, lane

APPROVAL = """Notice of Approval

Your SNAP renewal is approved.
Your certification period is February 1, 2027 through January 31, 2028.
Your monthly benefit is $455.00."""
APPROVED = (date(2027, 2, 1), date(2028, 1, 31), Decimal(455))
VAGUE = """Our van visits on January 11, 2027.
A good day to keep in mind is January 19.
The lobby is painted on January 22, 2027.
Classes begin January 25, 2027.
A fair is held February 2, 2027."""


@pytest.fixture(autouse=True)
def _quick(monkeypatch):
    post.read_in_this_process(monkeypatch)


@pytest.fixture
def renewing(now, dana):
    return enrol(case_number="4410927")


def period(row):
    row.refresh_from_db()
    return row.starts, row.ends, row.monthly_benefit


def test_confirming_an_approval_is_the_renewals_outcome(signed_in, renewing, dana):
    confirm(signed_in, mailed(APPROVAL, renewing, dana))
    assert (period(renewing), lane(renewing), renewing.renewals.count()) == (APPROVED, "quiet", 1)
    assert "SNAP is approved through" in signed_in.get(reverse("mail")).text


@pytest.mark.parametrize("way", ["form", "command"])
def test_a_typed_approval_gives_the_same(signed_in, renewing, way):
    typed = {"program": "snap", "kind": "approval", "dated": "2027-01-04", "benefit": "$455"}
    typed |= {"starts": "2027-02-01", "ends": "2028-01-31"}
    if way == "form":
        signed_in.post(reverse("add_letter", args=[renewing.household_id]), typed)
    else:
        run("add_notice", "HL-004", *(f"--{name}={value}" for name, value in typed.items()))
    assert period(renewing) == APPROVED


def test_an_approval_that_ends_in_a_month_offers_its_last_day(signed_in, renewing, dana):
    paper = mailed("Your SNAP renewal is approved through January 2028.", renewing, dana)
    rows = {row["field"].name: row for row in signed_in.get(address(paper)).context["rows"]}
    first = rows["ends"]["offers"][0]
    assert (first.value, first.before) == ("2028-01-31", "The end of January 2028")
    assert "needs the new last covered day" in confirm(signed_in, paper).text


def test_a_likely_list_of_proofs_is_ticked_and_flagged(signed_in, rosa, dana):
    paper = read(letter(), dana)
    unsure = paper.reading.values | {"likely_proofs": Found(["identity"], [])}
    Proposal.objects.update(result=replace(paper.reading, values=unsure).to_json())
    page = signed_in.get(address(paper))
    assert page.context["form"].initial["asks"] == ["identity"] and "may be wrong" in page.text


@pytest.mark.parametrize(
    ("text", "title"), [(TIME_LIMIT, "Time-limit letter"), (CLAIM, "Overpayment letter")]
)
def test_a_matters_letter_is_called_by_its_kind(signed_in, rosa, dana, text, title):
    paper = mailed(text, rosa, dana)
    assert f"<b>{title}</b>" in signed_in.get(reverse("mail")).text
    assert f"Check the {title.lower()}" in signed_in.get(address(paper)).text


def test_from_the_board_a_households_papers_come_one_after_another(signed_in, rosa, minh, dana):
    read(stub(gross="1,700.00"), dana, minh.household)
    first, second = (read(data, dana, rosa.household) for data in (letter(), stub()))
    assert confirm(signed_in, first, "?back=board").url == f"{address(second)}?back=board"
    assert signed_in.post(address(second, "set_aside") + "?back=board").url == reverse("board")


def test_from_mail_a_paper_that_is_read_and_in_nobodys_hands_comes_first(signed_in, rosa, dana):
    unread, opened, free, own, first = (
        read(stub(gross=f"1,70{n}.00"), dana, rosa.household if n > 2 else None) for n in range(5)
    )
    Proposal.objects.filter(pk=unread.pk).update(state="due")
    signed_in.get(address(opened))
    order = [first, own, free, opened, unread]
    led_to = [signed_in.post(address(paper, "set_aside")).url for paper in order]
    assert led_to == [*map(address, order[1:]), reverse("mail")]


def test_the_one_household_that_fits_by_name_is_chosen(signed_in, minh, dana):
    def chosen(to):
        return signed_in.get(address(read(letter(to=to), dana))).context["household"]

    assert chosen("Minh Nguyen") == minh.household and chosen("480 W Orchard Lane") is None
    enrol("HL-010", home={"first_name": "Minh", "last_name": "Nguyen"})
    assert chosen("Dear Minh Nguyen") is None
    assert chosen("Minh Nguyen\n480 W Orchard Lane") == minh.household


def test_pages_of_two_households_cannot_be_overruled(signed_in, rosa, minh, dana):
    pages = [post.LETTER.format(to=f"Case number: {x.case_number}", body="") for x in (rosa, minh)]
    paper = read(pdf(*map(lines, pages), size=11), dana, rosa.household, uncut=True)
    page = confirm(signed_in, paper, overruled="on").text
    assert "Cut the paper" in page and 'name="overruled"' not in page


def test_a_blank_is_filled_and_the_pile_confirmed_from_the_keyboard(browser_page, rosa, dana):
    page, vague = browser_page, read(letter(VAGUE), dana)
    read(stub(), dana, rosa.household)
    sign_in(page)
    page.goto(address(vague))
    due = page.locator(".for-due").get_by_role("group")
    interview = page.locator(".for-interview_on").get_by_role("group")
    expect(due.get_by_role("button")).to_have_text(
        [
            "Our van visits on Mon Jan 11, 2027",
            "day to keep in mind is Tue Jan 19, 2027",
            "The lobby is painted on Fri Jan 22, 2027",
            "3 more",
        ]
    )
    expect(interview).to_be_hidden()
    no_axe_violations(page)
    for key in ("Tab", "Tab", "Enter"):
        page.keyboard.press(key)
    expect(page.get_by_label("Due date", exact=True)).to_have_value("2027-01-19")
    page.get_by_label("Kind of letter").select_option("interview")
    expect(interview.get_by_role("button", name="Jan 22")).to_be_visible()
    expect(interview.get_by_role("button", name="Jan 19")).to_be_hidden()
    page.get_by_label("Kind of letter").select_option("renewal")
    page.get_by_role("button", name="Confirm").click()

    expect(page.get_by_role("heading", name="Check the pay stub")).to_be_visible()
    expect(page.get_by_role("button", name="Confirm")).to_be_focused()
    expect(page.locator(".offers:visible")).to_have_count(0)
    page.keyboard.press("Enter")
    expect(page.get_by_text("Every paper has been checked")).to_be_visible()
    assert Notice.objects.get().due == date(2027, 1, 19)
