"""Decoding a picture in bounded memory, for storing and reading alike."""

from PIL import ExifTags, Image

from cases.lib.refusal import Refusal
from cases.papers.limits import MAX_LOSSLESS_PIXELS, MAX_PIXELS

TOO_LARGE = f"has more than {MAX_PIXELS // 10**6} megapixels. Take it again at a lower setting."
_FROM_CAMERAS = ("JPEG", "MPO", "HEIF", "AVIF")
_STRIP = 1_000_000  # pixels
_CENTIMETRES = 3
_TURNS = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}


def check_size(file: Image.Image) -> None:
    """Before it is decoded. The refusal follows the file's name."""
    count, small = file.width * file.height, file.mode in ("1", "L", "P")
    if count > MAX_PIXELS:
        raise Refusal(TOO_LARGE)
    if count > MAX_LOSSLESS_PIXELS and file.format not in _FROM_CAMERAS and not small:
        raise Refusal(
            f"is a colour {file.format} of more than {MAX_LOSSLESS_PIXELS // 10**6} megapixels. "
            "Save it as a JPEG, or scan it at 300 dots per inch."
        )


def inches(file: Image.Image) -> tuple[float, float]:
    """Its size on paper, since a fax's dots are not square. Ask before a TIFF is decoded."""
    tags, name = getattr(file, "tag_v2", {}), ExifTags.Base
    across, down = (float(tags.get(tag, 0)) for tag in (name.XResolution, name.YResolution))
    if not (0 < across <= 5 * down and 0 < down <= 5 * across):
        across = down = 1
    if tags.get(name.Orientation) in (5, 6, 7, 8):  # Pillow gives its size as it will be turned
        across, down = down, across
    unit = 2.54 if tags.get(name.ResolutionUnit) == _CENTIMETRES else 1
    return file.width / across / unit, file.height / down / unit


def upright(file: Image.Image, size: tuple[int, int], resample: Image.Resampling) -> Image.Image:
    """Grey or RGB, at this size before it is turned. It closes the file, to free its pixels."""
    file.load()
    # Not exif_transpose: it also rewrites the tags, and fails on ones phones get wrong.
    turn = _TURNS.get(file.getexif().get(ExifTags.Base.Orientation, 1))
    narrow = narrowed(file, size[0], resample)
    file.close()
    image = narrow.resize(size, resample)
    return image if turn is None else image.transpose(turn)


def narrowed(file: Image.Image, width: int, resample: Image.Resampling) -> Image.Image:
    """A strip at a time, since every conversion makes a copy."""
    rows = max(1, _STRIP // file.width)
    narrow = Image.new(_on_white(file.crop((0, 0, 1, 1))).mode, (width, file.height))
    for top in range(0, file.height, rows):
        strip = _on_white(file.crop((0, top, file.width, min(top + rows, file.height))))
        narrow.paste(strip.resize((width, strip.height), resample), (0, top))
    return narrow


def _on_white(image: Image.Image) -> Image.Image:
    """Eight-bit grey or RGB, with anything transparent shown as paper."""
    if image.mode.startswith("I"):
        return image.convert("I").point(lambda level: level / 257).convert("L")
    if image.has_transparency_data:
        paper = Image.new("RGB", image.size, "white")
        image = image.convert("RGBA")
        paper.paste(image, mask=image)
        return paper
    mode = "L" if image.mode in ("1", "L") else "RGB"
    return image if image.mode == mode else image.convert(mode)
