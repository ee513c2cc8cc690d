"""Spreadsheets in and out, matching, and merging."""
