"""Re-encodes a photo once, upright and with no location. Refusals follow the file's name."""

import io

from PIL import ExifTags, Image

from cases.lib.pdf.photos import within
from cases.lib.refusal import Refusal

MAX_PIXELS = 80_000_000
STORED_PIXELS = 2550 * 3300  # a letter page at 300 dots per inch
_TOO_LARGE = f"has more than {MAX_PIXELS // 10**6} megapixels. Take it again at a lower setting."
_HEIC_BRANDS = (b"heic", b"heix", b"heim", b"heis", b"hevc", b"hevx", b"mif1", b"msf1")
_TURNS = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}


def is_photo(data: bytes) -> bool:
    return data.startswith((b"\xff\xd8\xff", b"\x89PNG\r\n\x1a\n")) or _is_heic(data)


def _is_heic(data: bytes) -> bool:
    return data[4:8] == b"ftyp" and data[8:12] in _HEIC_BRANDS


def upright_jpeg(data: bytes) -> bytes:
    formats = [_heic_format()] if _is_heic(data) else ["JPEG", "PNG"]
    try:
        with Image.open(io.BytesIO(data), formats=formats) as opened:
            if opened.width * opened.height > MAX_PIXELS:
                raise Refusal(_TOO_LARGE)
            size = within(opened.size, STORED_PIXELS)
            opened.draft(None, size)
            image = _on_white(opened).resize(size, Image.Resampling.LANCZOS)
            # Not exif_transpose: it also rewrites the tags, and fails on ones phones get wrong.
            turn = _TURNS.get(opened.getexif().get(ExifTags.Base.Orientation, 1))
    except Image.DecompressionBombError as error:
        raise Refusal(_TOO_LARGE) from error
    except (OSError, ValueError, SyntaxError, EOFError, RuntimeError) as error:
        raise Refusal("is a damaged photo. Take or send it again.") from error
    if turn is not None:
        image = image.transpose(turn)
    image.info.clear()
    jpeg = io.BytesIO()
    image.save(jpeg, "JPEG", quality=85)
    return jpeg.getvalue()


def _heic_format() -> str:
    try:
        import pillow_heif
    except ImportError:
        raise Refusal(
            "is an iPhone (HEIC) photo. Send it as a JPEG: on the phone choose Settings, Camera, "
            "Formats, Most Compatible. Or install Caseboard's heic extra to accept these."
        ) from None
    pillow_heif.register_heif_opener()
    return "HEIF"


def _on_white(image: Image.Image) -> Image.Image:
    """Eight-bit grey or RGB, with anything transparent shown as paper."""
    if image.mode.startswith("I"):
        return image.point(lambda level: level / 257).convert("L")
    if image.has_transparency_data:
        paper = Image.new("RGB", image.size, "white")
        image = image.convert("RGBA")
        paper.paste(image, mask=image)
        return paper
    mode = "L" if image.mode in ("1", "L") else "RGB"
    return image if image.mode == mode else image.convert(mode)
