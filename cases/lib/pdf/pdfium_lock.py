"""PDFium is not thread-safe, even across documents: hold this from opening one to closing it."""

import threading

PDFIUM = threading.RLock()
