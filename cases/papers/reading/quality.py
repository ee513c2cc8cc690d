"""A quick look at a photo, so that a bad one is retaken while the paper is still in hand."""

from PIL import Image, ImageChops, ImageFilter

from cases.papers.reading.files import file_type, picture

_SIDE = 1200
PROBLEMS = {
    "small": "This photo is too small to read. Send it at full size.",
    "dark": "This photo is too dark to read. Take it again in better light.",
    "blank": "This photo looks blank. Check that it shows the printed side, in focus.",
    "blurry": "This photo is too blurry to read. Hold the phone still and take it again.",
}


def photo_problem(data: bytes) -> str | None:
    """What is wrong with a photo, as a key of PROBLEMS; None for a usable one, a PDF or text."""
    if file_type(data) != "picture":
        return None
    gray = picture(data, side=_SIDE).convert("L")
    if max(gray.size) < 600 or min(gray.size) < 200:
        return "small"
    if _brightest(gray, 0.02) < 55:
        return "dark"
    # Print is what is darker than the paper around it; a page's edge or a shadow is not.
    small = gray.reduce(3)
    paper = small.filter(ImageFilter.MaxFilter(5)).filter(ImageFilter.MinFilter(5))
    ink = ImageChops.subtract(paper, small)
    if _brightest(ink, 0.0005) < 12:
        return "blank"
    # Blurring a sharp picture a little changes it much; one already blurred hardly changes.
    steady = gray.filter(ImageFilter.GaussianBlur(0.6))
    fine, coarse = (
        _brightest(ImageChops.subtract(gray.filter(ImageFilter.GaussianBlur(r)), steady), 0.001)
        for r in (1.4, 6)
    )
    if fine < 0.27 * coarse:
        return "blurry"
    return None


def _brightest(gray: Image.Image, share: float) -> int:
    """The level that this share of the pixels reach."""
    left = share * gray.width * gray.height
    for level, count in reversed(list(enumerate(gray.histogram()))):
        left -= count
        if left <= 0:
            return level
    return 0
