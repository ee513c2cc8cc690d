"""Papers: storing and reading them, the mail pile, and recording letters."""
