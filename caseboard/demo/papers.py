"""Made-up one-page papers for the demo and the tests. Each says on its face that it is a sample."""

import io
from collections.abc import Sequence
from contextlib import closing
from datetime import date, timedelta
from decimal import Decimal

import pypdfium2 as pdfium
from PIL import Image, ImageOps

from cases.lib.pdf.flow import LEFT, RIGHT, SOFT, WIDTH, Cell, Flow
from cases.lib.pdf.pdfium_lock import PDFIUM
from cases.lib.pdf.pen import Pen
from cases.rules.days import long_date

_CENT = Decimal("0.01")
_PERIODS = {  # printed name, days, hours
    "weekly": ("Weekly", 7, 28),
    "biweekly": ("Biweekly", 14, 56),
    "semimonthly": ("Semimonthly", 15, 60),
    "monthly": ("Monthly", 30, 120),
}
_DEDUCTIONS = (
    ("Federal income tax", "0.04"),
    ("Social Security", "0.062"),
    ("Medicare", "0.0145"),
    ("City income tax", "0.025"),
)
_AGENCY = "Sample County Benefits Office"


def pay_stub(name: str, employer: str, pay_date: date, gross: Decimal, frequency: str) -> bytes:
    label, days, hours = _PERIODS[frequency]
    end = pay_date - timedelta(days=5)
    start = end - timedelta(days=days - 1)
    paid = (pay_date.timetuple().tm_yday - 1) // days + 1
    flow = _letterhead(employer, "Earnings statement")
    flow.facts(
        [
            ("Employee", name),
            ("Pay date", f"{pay_date:%m/%d/%Y}"),
            ("Pay period", f"{start:%m/%d/%Y} - {end:%m/%d/%Y}"),
            ("Pay frequency", label),
        ]
    )

    def row(*texts: str, bold: bool = False) -> None:
        flow.ruled_row(
            Cell(texts[0], WIDTH - 320, bold=bold),
            *(Cell(text, 80, bold=bold, right=True) for text in texts[1:]),
        )

    def total(text: str, amount: Decimal, bold: bool = False) -> None:
        row(text, "", "", _money(amount), _money(amount * paid), bold=bold)

    flow.gap(22)
    row("Earnings", "Hours", "Rate", "Current", "Year to date", bold=True)
    row("Regular", f"{hours:.2f}", _money(gross / hours), _money(gross), _money(gross * paid))
    total("Gross pay", gross, bold=True)
    flow.gap(22)
    row("Deductions", "", "", "Current", "Year to date", bold=True)
    net = gross
    for deduction, rate in _DEDUCTIONS:
        net -= (amount := (gross * Decimal(rate)).quantize(_CENT))
        total(deduction, amount)
    total("Net pay", net, bold=True)
    _say(flow, "Paid by direct deposit. This is not a check.")
    return _finish(flow, "Sample pay stub")


def signed_form(
    name: str,
    address: str,
    program_label: str,
    case_number: str,
    signed_on: date,
    applying: bool = False,
) -> bytes:
    flow = _letterhead(_AGENCY, f"{program_label} {'application' if applying else 'renewal form'}")
    flow.facts([("Name", name), ("Address", address), ("Case number", case_number)])
    flow.gap(22)
    renewing = (
        ("Do you want to keep getting this benefit?", "Yes"),
        ("Have you moved since your last review?", "No"),
        ("Has anyone joined or left your household?", "No"),
    )
    for question, answer in [("Do you want to apply?", "Yes")] if applying else renewing:
        flow.ruled_row(Cell(question, WIDTH - 60), Cell(answer, 60, bold=True, right=True))
    _say(flow, "The answers on this form are true and complete, as far as I know.")

    def signature(pen: Pen, y: float) -> None:
        pen.canvas.saveState()
        pen.canvas.translate(LEFT + 6, y + 18)
        pen.canvas.skew(1.5, 18)
        pen.text(0, 0, name, 17, grey=0.15)
        pen.canvas.restoreState()
        pen.text(RIGHT - 144, y + 18, f"{signed_on:%m/%d/%Y}", 11)
        for left, right, caption in ((LEFT, 380, "Signature"), (RIGHT - 150, RIGHT, "Date signed")):
            pen.rule(left, y + 12, right, grey=0)
            pen.text(left, y, caption, 9, grey=SOFT)

    flow.block(64, signature)
    return _finish(flow, "Sample signed form")


def utility_bill(name: str, address: str, dated: date, amount: Decimal) -> bytes:
    delivery = (amount * Decimal("0.42")).quantize(_CENT)
    flow = _letterhead("Sample Valley Electric", "Your electric bill")
    flow.facts(
        [
            ("Customer", name),
            ("Service address", address),
            ("Bill date", long_date(dated)),
            ("Payment due", long_date(dated + timedelta(days=21))),
        ]
    )
    flow.heading("Charges this month")
    for label, charge in (("Electricity supply", amount - delivery), ("Delivery", delivery)):
        flow.ruled_row(Cell(label, WIDTH - 100), Cell(_money(charge), 100, right=True))
    flow.ruled_row(
        Cell("Total amount due", WIDTH - 100, bold=True),
        Cell(_money(amount), 100, bold=True, right=True),
    )
    _say(flow, "Your meter was read this month. Ask us about a plan with level payments.")
    return _finish(flow, "Sample utility bill")


def benefit_letter(name: str, dated: date, amount: Decimal) -> bytes:
    flow = _letterhead("Sample Retirement Benefits Office", "Benefit verification letter")
    flow.facts([("Date", long_date(dated)), ("Beneficiary", name)])
    _say(
        flow,
        f"Dear {name},",
        "You asked for a letter that shows what we pay you. You may give it to anyone who needs "
        "proof of your income.",
        f"Your monthly benefit before any deductions is {_money(amount)}.",
        "We pay it on the third day of each month, and will write to you before it changes.",
    )
    return _finish(flow, "Sample benefit letter")


def notice(
    name: str,
    address: str,
    program_label: str,
    case_number: str,
    dated: date,
    due: date,
    ends: date,
    asks: Sequence[str],
) -> bytes:
    flow = _letterhead(_AGENCY, f"It is time to renew your {program_label} benefits")
    flow.facts(
        [
            ("Notice date", long_date(dated)),
            ("Case number", case_number),
            ("To", f"{name}\n{address}"),
        ]
    )
    _say(
        flow,
        f"Your {program_label} benefits will end on {long_date(ends)} unless you renew.",
        f"Return your signed renewal form by {long_date(due)}.",
    )
    if asks:
        _say(flow, "Please send us proof of the following:", "\n".join(f"•  {ask}" for ask in asks))
    _say(flow, "If you disagree with a decision about your case, you may ask for a hearing.")
    return _finish(flow, "Sample notice")


def as_photo(pdf: bytes) -> bytes:
    """The first page as a JPEG, lying a little askew on a table."""
    with (
        PDFIUM,
        closing(pdfium.PdfDocument(pdf)) as document,
        closing(document[0].render(scale=2, grayscale=True)) as bitmap,
    ):
        page = bitmap.to_pil().rotate(1.2, Image.Resampling.BILINEAR, expand=True, fillcolor=255)
        table = Image.new("1", (bitmap.width, bitmap.height)).rotate(1.2, expand=True, fillcolor=1)
    photo = ImageOps.colorize(page, black=(23, 22, 19), white=(247, 246, 244))
    photo.paste((112, 94, 76), table)
    jpeg = io.BytesIO()
    photo.save(jpeg, "JPEG", quality=80)
    return jpeg.getvalue()


def _letterhead(sender: str, title: str) -> Flow:
    flow = Flow()
    flow.title(sender)
    flow.paragraph(title, 13)
    flow.gap(14)
    flow.rule(2, 0.2)
    return flow


def _say(flow: Flow, *paragraphs: str) -> None:
    flow.gap(8)
    for paragraph in paragraphs:
        flow.gap(9)
        flow.paragraph(paragraph, 11)


def _finish(flow: Flow, title: str) -> bytes:
    pen = Pen(title)
    mark = "SAMPLE. Made up for a demonstration; not a real document."
    flow.draw(pen, lambda page: pen.text(LEFT, 756, mark, 9, bold=True, grey=SOFT))
    return pen.finish()


def _money(amount: Decimal) -> str:
    return f"${amount:,.2f}"
