"""What households have said, and confirming it together."""
