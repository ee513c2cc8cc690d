"""The timeline that people read, as hash chains."""
