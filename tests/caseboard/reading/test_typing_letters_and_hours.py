from datetime import date
from decimal import Decimal

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError
from django.urls import reverse
from playwright.sync_api import expect

from cases.models import Document
from cases.papers.letter_details import NoticeDetails
from tests.browser import no_axe_violations, sign_in
from tests.caseboard.commands.test_daily_commands import run
from tests.caseboard.reading.test_mail_pages import address, confirm
from tests.cases.papers.mailroom import post
from tests.cases.papers.mailroom.post import read, stub, stub_page
from tests.cases.papers.reading.papers import lines, pdf

HEAD = "Alder County Human Services\nNotice date: January 4, 2027\nCase number: 4410927\n\n"
TIME_LIMIT = """SNAP Time Limit Notice

Mateo Vega has used 2 of 3 months.
SNAP for Mateo Vega will end on January 31, 2027."""
CLAIM = """SNAP Overpayment Notice

You were overpaid $395.00.
Return the repayment agreement by February 3, 2027."""
DATED = date(2027, 1, 4)
HIS = {"person": "Mateo Vega", "months_used": 2, "ends": date(2027, 1, 31)}
TYPED = {"program": "snap", "dated": DATED}
COMMAND = ("add_notice", "HL-004", "--program", "snap", "--dated", DATED)


@pytest.fixture(autouse=True)
def _quick(monkeypatch):
    post.read_in_this_process(monkeypatch)


@pytest.fixture
def recorded(monkeypatch):
    """The details that each way in hands over to be recorded."""
    calls = []

    def record(household, details, **options):
        calls.append(details)
        return [details.kind]

    for module in (
        "cases.papers.mailroom.checking",
        "caseboard.management.commands.add_notice",
        "cases.papers.letters",  # last, or a first import of the others would keep the fake
    ):
        monkeypatch.setattr(f"{module}.add_notice", record)
    return calls


def mailed(text, rosa, dana):
    return read(pdf(lines(HEAD + text), size=11), dana, rosa.household)


def stub_with_hours():
    return pdf([*stub_page(), (60, 220, "Hours worked: 86.5")])


def test_a_time_limit_letter_is_confirmed_as_one_persons(signed_in, rosa, dana, recorded):
    paper = mailed(TIME_LIMIT, rosa, dana)
    assert "Confirming changes that" not in signed_in.get(address(paper)).text
    confirm(signed_in, paper, amount="left over")
    assert recorded == [NoticeDetails("snap", DATED, "time_limit", case_number="4410927", **HIS)]


def test_a_letter_about_two_people_is_checked_for_each(signed_in, rosa, dana, recorded):
    paper = mailed(f"{TIME_LIMIT}\nRosa Vega has used 1 of 3 months.", rosa, dana)
    following = signed_in.get(confirm(signed_in, paper, person="Rosa Vega").url)
    assert following.context["form"].initial["letter"] == "time_limit"


def test_an_overpayment_is_marked_once_and_is_not_pay(signed_in, rosa, dana, recorded):
    paper = mailed(CLAIM, rosa, dana)
    marked = [x["field"].name for x in signed_in.get(address(paper)).context["rows"] if x["marks"]]
    assert marked == ["program", "dated", "amount", "due"]
    confirm(signed_in, paper, person="Left Over")
    [details] = recorded
    assert (details.amount, details.due, details.person) == (395, date(2027, 2, 3), "")


@pytest.mark.parametrize(
    ("kind", "kept"),
    [
        ("time_limit", {"person": "Mateo Vega", "months_used": 0}),
        ("overpayment", {"amount": Decimal(1395)}),
        ("renewal", {}),
    ],
)
def test_a_typed_letter_keeps_only_its_own_fields(signed_in, rosa, recorded, kind, kept):
    typed = TYPED | {"kind": kind, "person": " Mateo Vega", "months_used": "0", "amount": "$1,395"}
    signed_in.post(reverse("add_letter", args=[rosa.household.pk]), typed)
    assert recorded == [NoticeDetails("snap", DATED, kind, **kept)]


def test_the_command_takes_both_letters(rosa, recorded):
    his = ("--person", "Mateo Vega", "--months-used", "2", "--ends", "2027-01-31")
    run(*COMMAND, "--kind", "time_limit", *his)
    run(*COMMAND, "--kind", "overpayment", "--amount", "$395")
    assert recorded == [
        NoticeDetails("snap", DATED, "time_limit", **HIS),
        NoticeDetails("snap", DATED, "overpayment", amount=Decimal(395)),
    ]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--person", "Mateo Vega", "--ends", "2027-01-31"], "--kind time_limit"),
        (["--amount", "395"], "--kind overpayment"),
        (["--kind", "time_limit", "--months-used", "4"], "--months-used: .* 0 to 3"),
    ],
)
def test_the_command_refuses_an_option_that_does_not_fit(rosa, recorded, options, message):
    with pytest.raises(CommandError, match=message):
        run(*COMMAND, *options)
    assert not recorded


def test_hours_that_were_read_outlast_a_correction(signed_in, rosa, dana):
    paper = read(stub_with_hours(), dana, rosa.household)
    confirm(signed_in, paper)
    assert "86.50 hours" in signed_in.get(f"{rosa.household.get_absolute_url()}?show=papers").text
    url = reverse("correct_document", args=[paper.pk])
    assert 'value="86.50"' in signed_in.get(url).text
    for sent, kept in [({}, Decimal("86.5")), ({"hours": "80"}, 80), ({"hours": ""}, None)]:
        signed_in.post(url, {"kind": "pay_stub", "gross": "1700", **sent})
        assert Document.objects.values_list("gross", "hours").get() == (1700, kept)


@pytest.mark.parametrize(
    ("kind", "hours"), [("pay_stub", 37.5), ("work_hours", 37.5), ("exemption", None)]
)
@pytest.mark.parametrize("checked", [True, False])
def test_a_paper_says_whose_it_is_and_any_hours(signed_in, rosa, dana, kind, hours, checked):
    typed = {"kind": kind, "dated": DATED, "hours": "37:30", "earner": "Mateo Vega"}
    if checked:
        confirm(signed_in, read(stub(), dana, rosa.household), **typed)
    else:
        typed["file"] = SimpleUploadedFile("a.pdf", stub())
        signed_in.post(reverse("upload", args=[rosa.household.pk]), typed)
    assert Document.objects.values_list("kind", "hours", "earner").get() == (
        kind,
        hours,
        "Mateo Vega",
    )


def test_a_list_sent_again_with_hours_adds_no_second_stub(rosa, tmp_path):
    (tmp_path / "a.pdf").write_bytes(stub())
    listing = tmp_path / "papers.csv"
    for hours, kept in [("", None), ("72.5 hrs", 72.5), ("", 72.5)]:
        listing.write_text(f"household_id,file,kind,hours\nHL-004,a.pdf,pay_stub,{hours}")
        run("import_documents", listing)
        assert Document.objects.get().hours == kept


def test_the_command_stores_hours_or_says_what_is_wrong(rosa, tmp_path):
    (file := tmp_path / "a.pdf").write_bytes(stub())
    for hours in ("-4", "lots", "900", "1,200"):
        with pytest.raises(CommandError, match="hours"):
            run("add_document", "HL-004", file, "--kind", "work_hours", f"--hours={hours}")
    run("add_document", "HL-004", file, "--kind", "work_hours", "--hours", "0")
    assert Document.objects.get().hours == 0


def test_each_field_shows_only_for_its_kind(browser_page, rosa, dana):
    page, home = browser_page, rosa.household
    paper = mailed(TIME_LIMIT, rosa, dana)
    sign_in(page)

    def shown():
        names = ("person", "months_used", "amount", "hours", "earner")
        return [name for name in names if page.locator(f"[name={name}]").last.is_visible()]

    for url in (address(paper), reverse("add_letter", args=[home.pk])):
        page.goto(url)
        expect(page.locator("datalist#residents")).to_have_count(1)
        for kind, fields in [
            ("renewal", []),
            ("overpayment", ["amount"]),
            ("time_limit", ["person", "months_used"]),
        ]:
            page.get_by_label("Kind of letter").select_option(kind)
            assert shown() == fields
        expect(page.locator("[name=ends]")).to_have_accessible_name(
            "Last covered day of that person"
        )
        no_axe_violations(page)
    for url in (address(paper), f"{home.get_absolute_url()}?show=papers"):
        page.goto(url)
        for kind, fields in [
            ("pay_stub", ["hours", "earner"]),
            ("work_hours", ["hours", "earner"]),
            ("exemption", ["earner"]),
            ("identity", []),
        ]:
            page.get_by_label("What it is").last.select_option(kind)
            assert shown() == fields
