from PIL import Image

from cases.lib.pdf import fitting, photos
from tests import samples


def grainy(size):
    return samples.encoded(Image.effect_noise(size, 30), "JPEG", quality=95)


def test_a_photo_is_kept_shrunk_or_given_up():
    photo = grainy((600, 600))
    assert fitting.photo(photo, len(photo)) == [photo]
    assert [len(x) <= 150_000 < len(photo) for x in fitting.photo(photo, 150_000)] == [True]
    assert fitting.photo(photo, 5_000) == []


def test_a_long_scan_is_shrunk_then_split_and_loses_no_page():
    scan = photos.as_pages(grainy((400, 400 + page)) for page in range(5))
    for limit, pages in ((len(scan) - 1, [5]), (110_000, [2, 2, 1]), (5_000, [])):
        parts = fitting.pdf(scan, limit)
        assert [len(samples.page_texts(x)) for x in parts] == pages
        assert all(len(x) <= limit for x in parts)
