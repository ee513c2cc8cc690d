"""What is kept and what may go: clean-up, and one household's export and erasure."""
