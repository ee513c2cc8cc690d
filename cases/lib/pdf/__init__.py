"""Drawing PDFs, in any script."""
