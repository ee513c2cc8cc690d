"""Sets a fax's or a copier's TIFF as a PDF, page for page. Refusals follow the file's name."""

import io
import struct
from itertools import count

from PIL import ExifTags, Image
from PIL.TiffImagePlugin import TiffImageFile

from cases.lib.pdf import objects
from cases.lib.pdf.pen import LETTER
from cases.lib.pdf.photos import STEPS, shrink, stored, within
from cases.lib.refusal import Refusal
from cases.papers import pixels
from cases.papers.limits import MAX_LOSSLESS_PIXELS
from cases.papers.pdf_files import too_long
from cases.papers.photo_files import STORED_PIXELS

Tag = ExifTags.Base

_DAMAGED = "is a damaged TIFF, or was cut short. Scan or fax it again, or save it as a PDF."
_TOO_FINE = "holds too much detail to store. Scan it at a lower resolution, or split it."
_AROUND_A_PAGE = 1000  # bytes, and more than it takes
_PREVIEW_SIDE = 600  # pixels


def is_tiff(data: bytes) -> bool:
    return data.startswith((b"II*\0", b"MM\0*", b"II+\0"))


def as_pdf(data: bytes, most_bytes: int, most_pages: int) -> tuple[bytes, int]:
    """One page is decoded at a time."""
    pdf = objects.Objects()
    try:
        with TiffImageFile(io.BytesIO(data)) as file:
            frames = _pages(file, len(data), most_pages)
            room = most_bytes - _AROUND_A_PAGE * len(frames)
            for done, frame in enumerate(frames):
                file.seek(frame)
                size = _paper_size(file)
                image = (
                    _bilevel(file)
                    if file.mode == "1"
                    else _jpeg(file, room // (len(frames) - done))
                )
                if (room := room - len(image)) < 0:
                    raise Refusal(_TOO_FINE)
                _add_page(pdf, image, size)
    except (
        OSError,
        ValueError,
        SyntaxError,
        EOFError,
        TypeError,
        LookupError,
        OverflowError,
        struct.error,
    ) as error:
        raise Refusal(_DAMAGED) from error
    return pdf.finish({}), len(frames)


def _pages(file: TiffImageFile, length: int, most_pages: int) -> list[int]:
    """The frames that are pages, all checked before any is decoded."""
    frames, samples = [], 0
    for frame in count():
        file.seek(frame)
        tags = file.tag_v2
        starts = tags.get(Tag.StripOffsets) or tags[Tag.TileOffsets]
        sizes = tags.get(Tag.StripByteCounts) or tags.get(Tag.TileByteCounts, ())
        if any(start + size > length for start, size in zip(starts, sizes, strict=False)):
            raise Refusal(_DAMAGED)
        is_preview = frame and tags.get(Tag.NewSubfileType, 0) & 1
        if not (is_preview and max(file.size) < _PREVIEW_SIDE):
            pixels.check_size(file)
            frames.append(frame)
            samples += file.width * file.height * len(file.getbands())
        if len(frames) > most_pages or frame > 2 * most_pages:
            raise Refusal(too_long(most_pages))
        # Not n_frames, which takes a break in the chain of pages for its end.
        if not tags.next:
            break
    if samples > most_pages * MAX_LOSSLESS_PIXELS:
        raise Refusal(_TOO_FINE)
    return frames


def _paper_size(file: TiffImageFile) -> tuple[float, float]:
    """In points. A page whose resolution makes it no size of paper is as long as a letter."""
    across, down = pixels.inches(file)
    is_paper = 1 <= min(across, down) <= 12.5 and max(across, down) <= 200
    scale = 72 if is_paper else max(LETTER) / max(across, down)
    return max(3, across * scale), max(3, down * scale)


def _bilevel(file: TiffImageFile) -> bytes:
    """Every dot is kept, in a fax's own compression."""
    file.load()
    saved = io.BytesIO()
    file.copy().save(saved, "TIFF", compression="group4", strip_size=2**30)
    with TiffImageFile(io.BytesIO(saved.getvalue())) as fax:
        (start,), (length,) = fax.tag_v2[Tag.StripOffsets], fax.tag_v2[Tag.StripByteCounts]
    coding = b"<</K -1/BlackIs1 true/Columns %d/Rows %d>>" % file.size
    head = _image(file.size, b"/DeviceGray", 1, b"/CCITTFaxDecode") | {b"/DecodeParms": coding}
    return objects.stream(head, saved.getvalue()[start : start + length])


def _jpeg(file: TiffImageFile, room: int) -> bytes:
    """As a photo is stored, or smaller if the page would take more than its share of the file."""
    file.load()
    size = within(file.size, STORED_PIXELS)
    image = pixels.narrowed(file, size[0], Image.Resampling.LANCZOS)
    saved = io.BytesIO()
    image.resize(size, Image.Resampling.LANCZOS).save(saved, "JPEG", quality=85)
    photo = stored(saved.getvalue())
    for quality in STEPS:
        if len(photo.data) > room:
            photo = shrink(saved.getvalue(), quality) or photo
    colours = b"/DeviceGray" if photo.mode == "L" else b"/DeviceRGB"
    return objects.stream(_image(photo.size, colours, 8, b"/DCTDecode"), photo.data)


def _image(size: tuple[int, int], colours: bytes, bits: int, coding: bytes) -> dict[bytes, bytes]:
    return {
        b"/Subtype": b"/Image",
        b"/Width": b"%d" % size[0],
        b"/Height": b"%d" % size[1],
        b"/ColorSpace": colours,
        b"/BitsPerComponent": b"%d" % bits,
        b"/Filter": coding,
    }


def _add_page(pdf: objects.Objects, image: bytes, size: tuple[float, float]) -> None:
    pdf.add_page(
        {
            b"/MediaBox": b"[0 0 %.2f %.2f]" % size,
            b"/Resources": b"<</XObject<</Scan %b>>>>" % pdf.add(image),
            b"/Contents": pdf.add(objects.stream({}, b"q %.2f 0 0 %.2f 0 0 cm /Scan Do Q" % size)),
        }
    )
