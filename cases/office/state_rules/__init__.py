"""A state's rules in plain words, and an office's corrections to them."""
