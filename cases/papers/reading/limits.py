"""How much one file may cost."""

MAX_BYTES = 30 * 1024 * 1024
MAX_PAGES = 100
MAX_READ_PAGES = 30
MAX_PIXELS = 64_000_000
MAX_TEXT_BYTES = 300_000
MAX_PAGE_CHARACTERS = 20_000
MAX_OCR_PAGES = 12
MAX_OCR_LINES = 600
MAX_SECONDS = 90.0  # No further page is begun after this.
HARD_SECONDS = 180.0  # The reading process is ended after this.
# Pictures are shrunk to this many pixels on their long side before anything looks at them.
WORKING_SIDE = 2200
