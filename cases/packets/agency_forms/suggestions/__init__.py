"""Guesses what each box of a new form asks for, from its words and its place."""

from cases.packets.agency_forms.suggestions.guessing import for_form

__all__ = ["for_form"]
