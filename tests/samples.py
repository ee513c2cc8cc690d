"""Awkward files, made on demand. Each function returns bytes, except the two that look at a PDF."""

import io
from contextlib import closing

import pypdfium2 as pdfium
from PIL import ExifTags, Image
from pypdf import PdfReader, PdfWriter
from pypdf.generic import RectangleObject
from reportlab.pdfgen.canvas import Canvas

from cases.lib.pdf.pdfium_lock import PDFIUM


def page_texts(data):
    return [page.extract_text() for page in PdfReader(io.BytesIO(data)).pages]


def page_image(data, index, scale=1):
    with PDFIUM, closing(pdfium.PdfDocument(data)) as document:
        document.init_forms()
        with closing(document[index].render(scale=scale)) as bitmap:
            return bitmap.to_pil().convert("RGB")


def pdf(text="Sample page", pages=1):
    canvas = Canvas(None, (612, 792), invariant=True)
    for number in range(1, pages + 1):
        canvas.drawString(72, 700, f"{text} {number}")
        canvas.showPage()
    return canvas.getpdfdata()


def edited(data, change):
    """The PDF after `change(writer)`."""
    writer = PdfWriter(clone_from=io.BytesIO(data))
    change(writer)
    saved = io.BytesIO()
    writer.write(saved)
    return saved.getvalue()


def locked_pdf(algorithm="AES-256"):
    return edited(pdf(), lambda writer: writer.encrypt("secret", algorithm=algorithm))


def owner_password_pdf(algorithm="AES-256"):
    return edited(pdf(), lambda writer: writer.encrypt("", "owner", algorithm=algorithm))


def truncated_pdf():
    return pdf(pages=3)[:-700]


def pageless_pdf():
    return edited(pdf(), lambda writer: writer.remove_page(0))


def turned_pdf(degrees=90):
    """A red page with a blue corner, shown turned, and a green rim outside its crop box."""
    canvas = Canvas(None, (612, 792), invariant=True)
    for colour, box in (
        ("lime", (0, 0, 612, 792)),
        ("red", (50, 80, 500, 650)),
        ("blue", (50, 530, 200, 200)),
    ):
        canvas.setFillColor(colour)
        canvas.rect(*box, stroke=0, fill=1)

    def turn(writer):
        writer.pages[0].rotate(degrees).cropbox = RectangleObject((52, 82, 548, 728))

    return edited(canvas.getpdfdata(), turn)


def scanned_pdf():
    saved = io.BytesIO()
    Image.open(io.BytesIO(heavy_photo())).save(saved, "PDF", quality=90, resolution=200)
    return saved.getvalue()


def fillable_form():
    """Its boxes have meaningless names, so only the printed labels say what they are for."""
    canvas = Canvas(None, (612, 792), invariant=True)
    labels = ["Your name", "Street address", "City", "ZIP code", "Employer phone", "Date of birth"]
    for number, label in enumerate([*labels, "Signature"], 1):
        canvas.drawString(72, 746 - 50 * number, label)
        canvas.acroForm.textfield(
            name=f"Text{number}", x=170, y=740 - 50 * number, width=200, height=20
        )
    canvas.drawString(400, 396, "Date")
    canvas.acroForm.textfield(name="Text8", x=435, y=390, width=90, height=20)
    canvas.acroForm.textfield(
        name="Text9", tooltip="Case number", x=400, y=740, width=120, height=20
    )
    canvas.drawString(98, 306, "I certify that this is true")
    canvas.acroForm.checkbox(name="Box1", x=72, y=300)
    canvas.showPage()
    return canvas.getpdfdata()


def encoded(image, kind, **options):
    saved = io.BytesIO()
    image.save(saved, kind, **options)
    return saved.getvalue()


def marked_image():
    """Upright, it is tall and red with a blue top left corner."""
    image = Image.new("RGB", (300, 400), "red")
    image.paste("blue", (0, 0, 120, 120))
    return image


def photo():
    return encoded(marked_image(), "JPEG")


def sideways_photo():
    """Upright only by its EXIF tag, and it says where it was taken."""
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    exif[ExifTags.IFD.GPSInfo] = {ExifTags.GPS.GPSLatitude: (39.0, 57.0, 40.0)}
    return encoded(marked_image().rotate(90, expand=True), "JPEG", exif=exif)


def heic_photo():
    import pillow_heif

    saved = io.BytesIO()
    pillow_heif.from_pillow(marked_image()).save(saved)
    return saved.getvalue()


def heavy_photo():
    """Grainy, so it compresses badly: about 2 MB."""
    return encoded(Image.effect_noise((1700, 2200), 30), "JPEG", quality=88)
