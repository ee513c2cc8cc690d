"""Handing messages to carriers."""
