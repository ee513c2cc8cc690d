import pytest

from tests.cases.papers.reading.papers import notice


@pytest.mark.parametrize(
    ("purpose", "body"),
    [
        ("renewal", "You were approved through March 31. Return the enclosed form by March 15."),
        ("renewal", "Your benefits are ending March 31. Send a new application by March 15."),
        ("renewal", "RE: Reapplying for 2027-2028\n\nWe pay nothing before you are approved."),
        ("proofs", "Thank you for the interview. Please send your lease by March 15."),
        ("proofs", "It looks as though you qualify. Send your gas bill by March 15."),
        ("approval", "You will receive $200 each month. We will send a renewal form in July."),
        ("approval", "Your coverage will continue for another year, through March 31, 2028."),
        ("approval", "Your SNAP is approved. Sign and return the enclosed sheet by March 15."),
        ("denial", "Your case is closed. It ends March 31. Return the renewal form by March 30."),
        ("denial", "Because we never got your renewal form, your SNAP stops on March 31."),
        ("interview", "Your renewal form came in. Your interview is on March 12 at 10 am."),
        ("missed_interview", "Your interview did not take place. Call me by March 15."),
        ("time_limit", "You have to show 80 hours a month. Send your hours by March 15."),
        ("overpayment", "The claim for extra benefits is $615. Sign the agreement by March 15."),
    ],
)
def test_a_letter_is_known_by_what_it_leaves_to_be_done(purpose, body):
    assert notice(body).notice_kind == purpose
