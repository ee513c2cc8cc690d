"""Dates, phones, text, files and PDF drawing. Nothing here knows a model."""
