"""Drafting packets, and filling agencies' forms."""
