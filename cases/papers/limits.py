"""How much one file may cost, to store or to read."""

MAX_BYTES = 25 * 2**20
MAX_PAGES = 100
MAX_READ_PAGES = 30
# A scan holds many papers: a day's post is 100 sheets, with their backs.
MAX_SCAN_BYTES = 100 * 2**20
MAX_SCAN_PAGES = 200
MAX_PIXELS = 80_000_000
# A JPEG is decoded at a fraction of its size, and a PNG or TIFF whole, at four bytes a pixel.
MAX_LOSSLESS_PIXELS = 36_000_000  # a letter page at 600 dots per inch
MAX_TEXT_BYTES = 300_000
MAX_PAGE_CHARACTERS = 20_000
MAX_OCR_PAGES = 12
MAX_OCR_LINES = 600
MAX_SECONDS = 90.0  # No further page is begun after this.
BATCH_SECONDS = 20.0  # The same for a scan's pages, so that its progress shows.
HARD_SECONDS = 180.0  # The reading process is ended after this.
# Pictures are shrunk to this many pixels on their long side before anything looks at them.
WORKING_SIDE = 2200
