"""The board's queries, planning, reports and retention."""
