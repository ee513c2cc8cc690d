"""How often a sequence picks each act, and which acts it may undo."""

from tests.cases.ledger.stateful import (
    acts,
    cost_acts,
    filing_acts,
    household_acts,
    interview_acts,
    matter_acts,
    people_sheets,
)

ACTS = {
    acts.press: 14,
    acts.days_pass: 7,
    acts.letter: 7,
    acts.import_again: 4,
    acts.papers: 2,
    cost_acts.add_a_receipt: 0.7,
    cost_acts.hold_a_paper_back: 0.7,
    acts.stale_page: 3,
    acts.undo_answer: 1,
    acts.undo_import: 1,
    acts.remove_letter: 1,
    acts.merge: 1.5,
    people_sheets.import_people: 1.5,
    people_sheets.import_a_row_per_person: 1,
    household_acts.people_page: 2,
    household_acts.advice: 1.5,
    interview_acts.interview: 3,
    acts.keep_apart: 0.5,
    acts.reconsider: 0.5,
    acts.rename_in_the_sheet: 1.5,
    acts.reply: 1,
    acts.text_comes: 1,
    acts.agree_to_texts: 0.7,
    acts.change_number: 0.5,
    acts.loose_end: 0.5,
    acts.edit_by_script: 1,
    acts.edit_on_a_page: 1,
    acts.unchecked_letter: 0.4,
    acts.correct_a_rule: 1,
    acts.take_a_correction_back: 0.4,
    filing_acts.plain_report: 1,
    filing_acts.file_online: 1,
    filing_acts.number_a_filing: 0.5,
    filing_acts.authorize: 1,
    filing_acts.end_an_authority: 0.5,
}
MATTER_ACTS = {
    matter_acts.matter_letter: 3,
    matter_acts.log_hours: 2,
    matter_acts.screener: 1,
    matter_acts.agency_count: 0.7,
    matter_acts.stubs_with_hours: 1,
    matter_acts.something_changed: 4,
    matter_acts.move_and_decide: 1.5,
    matter_acts.take_a_change_back: 0.5,
    matter_acts.report_or_dismiss: 1.5,
    matter_acts.start_applying: 1.5,
    matter_acts.import_an_application: 1,
}
# Every act can come in either kind of sequence. Only the odds differ.
ON_RENEWALS = ACTS | {act: odds / 3 for act, odds in MATTER_ACTS.items()}
ON_MATTERS = {act: odds / 4 for act, odds in ACTS.items()} | MATTER_ACTS
ON_MATTERS |= {acts.press_on: 20, acts.file_it: 6, acts.wait_it_out: 3}

UNDOABLE = (
    filing_acts.authorize,
    filing_acts.end_an_authority,
    acts.press,
    acts.press_on,
    acts.letter,
    cost_acts.hold_a_paper_back,
    acts.import_again,
    acts.rename_in_the_sheet,
    matter_acts.matter_letter,
    matter_acts.something_changed,
    matter_acts.report_or_dismiss,
    matter_acts.import_an_application,
    people_sheets.import_people,
    people_sheets.import_a_row_per_person,
)
