"""People in spreadsheets: a list of them, or a caseload with a row for each."""
