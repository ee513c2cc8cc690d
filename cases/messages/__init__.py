"""Asking households, the outbox, replies, and the household's link."""
