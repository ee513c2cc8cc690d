"""What a file is, judged by its content, and its pages as pictures."""

import io
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Literal

from PIL import Image

from cases.lib.install_hints import install_command
from cases.lib.refusal import Refusal
from cases.papers import pixels
from cases.papers.limits import MAX_SCAN_BYTES, MAX_SCAN_PAGES, WORKING_SIDE

with suppress(ImportError):
    import pillow_heif

    pillow_heif.register_heif_opener()

_SIGNATURES = (b"\xff\xd8\xff", b"\x89PNG", b"II*\0", b"MM\0*", b"GIF87a", b"GIF89a", b"RIFF")
_FORMATS = ("JPEG", "PNG", "TIFF", "GIF", "WEBP", "BMP", "HEIF", "AVIF")


def file_type(data: bytes) -> Literal["pdf", "picture", "text"]:
    if not data:
        raise Refusal("This file is empty. Choose the file again.")
    check_size(data)
    bitmap = data[:2] == b"BM" and data[6:10] == bytes(4)
    if data.startswith(_SIGNATURES) or data[4:8] == b"ftyp" or bitmap:
        return "picture"
    return "pdf" if b"%PDF-" in data[:1024] else "text"


def check_size(data: bytes, most: int = MAX_SCAN_BYTES) -> None:
    if len(data) > most:
        raise Refusal(f"This file is over {most // 2**20} MB. Send a smaller copy.")


def check_page_count(count: int, most: int = MAX_SCAN_PAGES) -> None:
    if count > most:
        raise Refusal(f"This file has more than {most} pages. Split it, and add each part.")


def check_page_number(number: int, count: int) -> None:
    if not 1 <= number <= count:
        raise Refusal(f"There is no page {number}: the file has {count}.")


@contextmanager
def _opened(data: bytes) -> Iterator[Image.Image]:
    Image.init()
    try:
        with Image.open(io.BytesIO(data), formats=[f for f in _FORMATS if f in Image.OPEN]) as file:
            yield file
    except Image.DecompressionBombError:
        raise Refusal(f"This picture {pixels.TOO_LARGE}") from None
    except (OSError, SyntaxError, ValueError, EOFError, TypeError):
        if data[4:8] == b"ftyp" and "HEIF" not in Image.OPEN:
            raise Refusal(
                "This is an iPhone (HEIC) photo. Save it as a JPEG, or turn HEIC on with: "
                + install_command("heic")
            ) from None
        raise Refusal("This picture is damaged or cut short. Take or scan it again.") from None


def _frames(file: Image.Image) -> int:
    # The further frames of a phone's JPEG or HEIC are previews and depth maps, not pages.
    count: int = getattr(file, "n_frames", 1) if file.format == "TIFF" else 1
    check_page_count(count)
    return count


def picture_count(data: bytes) -> int:
    with _opened(data) as file:
        return _frames(file)


def picture(data: bytes, number: int = 1, side: int = WORKING_SIDE) -> Image.Image:
    """One page of a picture file, on white, turned as its EXIF tag says."""
    with _opened(data) as file:
        check_page_number(number, _frames(file))
        if number > 1:
            file.seek(number - 1)
        try:
            pixels.check_size(file)
        except Refusal as reason:
            raise Refusal(f"This picture {reason}") from None
        file.draft("RGB", (side * 3 // 4, side * 3 // 4))
        across, down = pixels.inches(file)
        scale = min(max(file.width / across, file.height / down), side / max(across, down))
        size = max(1, round(across * scale)), max(1, round(down * scale))
        return pixels.upright(file, size, Image.Resampling.BICUBIC).convert("RGB")


def turned(image: Image.Image, turns: int) -> Image.Image:
    """The image after this many quarter turns clockwise."""
    return image.rotate(-90 * (turns % 4), expand=True)
