"""The figures for a director or a grant report. Reads only."""
