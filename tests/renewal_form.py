"""A made-up agency's form with every kind of box."""

import io
from functools import cache

from pypdf import PdfReader
from reportlab.pdfgen.canvas import Canvas

CONSENT = "I agree that the agency may check my tax records"


class _Sheet:
    def __init__(self):
        self.canvas = Canvas(None, (612, 792), invariant=True)
        self.canvas.setFontSize(9)
        self.form, self.y = self.canvas.acroForm, 780

    def line(self, words=""):
        self.y -= 26
        self.say(30, words)

    def say(self, x, words):
        self.canvas.drawString(x, self.y + 3, words)

    def text(self, name, x, width, most=0, **options):
        self.form.textfield(
            name=name, x=x, y=self.y, width=width, height=16, maxlen=most, **options
        )

    def tick(self, name, x, caption, **options):
        self.form.checkbox(name=name, x=x, y=self.y, size=12, fieldFlags="", **options)
        self.say(x + 15, caption)

    def radios(self, name, x, **captions):
        for at, (value, caption) in enumerate(captions.items()):
            self.form.radio(name=name, value=value, x=x + 60 * at, y=self.y, size=12)
            self.say(x + 60 * at + 15, caption)

    def menu(self, name, x, **labels):
        options = [(label, value) for value, label in labels.items()]
        self.form.choice(
            name=name, value=options[0][1], options=options, x=x, y=self.y, width=90, height=16
        )


@cache
def blank(instruction="List the others who live with you."):
    sheet = _Sheet()
    sheet.line("I am applying for")
    sheet.tick("Box1", 130, "SNAP", checked=True)
    sheet.tick("Box2", 200, "Medicaid")
    sheet.line("Your name")
    sheet.text("Text1", 130, 150, most=20)
    sheet.line("State")
    sheet.menu("State", 130, s26="Michigan", s39="Ohio")
    sheet.line("Phone")
    for at in range(10):
        sheet.text(f"Text2{at}", 130 + 14 * at, 13)
    sheet.line("Date of birth")
    sheet.text("Text3", 130, 160, most=8, fieldFlags="comb")
    sheet.line("Social Security number")
    sheet.text("Text4", 130, 100)
    sheet.line("Are you homeless?")
    sheet.radios("Group1", 130, Choice1="Yes", Choice2="No")
    sheet.line("Is anyone pregnant?")
    sheet.tick("Box3", 130, "Yes")
    sheet.tick("Box4", 190, "No")
    sheet.line(instruction)
    for row in (1, 2):
        sheet.line()
        sheet.text(f"NameRow{row}", 30, 140)
        sheet.menu(
            f"RelationshipRow{row}", 180, R0="Choose", R1="Husband or wife", R2="Son or daughter"
        )
        for at, part in enumerate(("Month", "Day", "Year")):
            sheet.text(f"DOB {part}Row{row}", 280 + 40 * at, 36)
    sheet.line("Jobs")
    sheet.line()
    sheet.text("EmployerRow1", 30, 140)
    sheet.text("Gross payRow1", 180, 60)
    sheet.radios("How oftenRow1", 260, A="Weekly", B="Every 2 weeks")
    sheet.line("Monthly rent")
    sheet.text("Text5", 130, 60)
    sheet.line()
    sheet.tick("Box5", 30, CONSENT, checked=True)
    sheet.line("Signature")
    sheet.text("Text6", 130, 150)
    sheet.canvas.showPage()
    return sheet.canvas.getpdfdata()


def values(pdf):
    """What each field stores, less the empty ones."""
    held = {name: x.get("/V") for name, x in PdfReader(io.BytesIO(pdf)).get_fields().items()}
    return {name: value for name, value in held.items() if value and value != "/Off"}
