import pytest

from tests.cases.papers.reading.papers import notice

BOTH = ["income", "shelter_cost"]


def cautions(reading):
    return [(warning.code, warning.key) for warning in reading.warnings]


@pytest.mark.parametrize(
    "body",
    [
        "Could you send your pay stubs and your rent receipt?",
        "Don't forget to include your pay stubs and lease.",
        "Send proof of your wages, such as stubs, and proof of your rent, such as a gas bill.",
        "Send pay stubs and your lease, but not your ID.",
        "I don't need your ID, just your pay stubs and your lease.",
        "I don't need anything except your pay stubs and your lease.",
        "Your ID and the gas bill are in the file, so all I need is your pay stubs and lease.",
        "I need your pay stubs and lease. The day care receipts are not necessary.",
        "I need your pay stubs and lease. Later I might ask for a utility bill.",
        "Two things are missing. One is your pay stubs. The other is your lease.",
        "We have not received your pay stubs or your lease. Please send them.",
        "I can't finish until I have your pay stubs and lease.",
        "Attach proof of these: money from a job; your rent; and your savings.",
        "Do I need to send my ID?\nNo. Send pay stubs and a lease.",
        "Already received:\n- Photo ID\n\nStill needed:\n- Pay stubs\n- Lease",
        "Send these:\n- Pay stubs\n- Lease\n\nYou may also send:\n- Medical bills",
        "Still needed\n- Pay stubs\n- Lease\n\nReceived, thank you\n- Photo ID",
        "Received\n- Photo ID\n\nNot yet received\n- Pay stubs\n- Lease",
        "Your to-do list\n- Rent\n- Pay stubs",
        "[X] Income   [ ] Identity   [X] Rent",
        "Income: needed\nIdentity: on file\nRent: needed",
        "Have  Need\n[x]   [ ]   Photo ID\n[ ]   [x]   Wages\n[ ]   [x]   Rent",
        "VERIFICATION NEEDED\nEARNED INCOME - ANA LEE - 30 DAYS\nSHELTER EXPENSE - THIS MONTH",
        "Send these:\n- Your rent went up. Send the new statement.\n- Pay stubs",
        "Proof of your wages and rent is due with the form.",
        "Send pay stubs and your lease, even if nothing has changed.",
        "Send these:\n1. Pay statements for June\n2. Lease\n3. Other - see comments below",
        "We need proof of the things checked below.\n[x] Wages\n[x] Rent",
        "Send these:\n- Wages\n- Rent\n\nChanges you must report:\n- Work hours below 20",
        "Verification of    Please return\nWork               Stubs\nHome               Lease",
        "Item          Needed   Received\nPay stubs       X\nPhoto ID                  X\n"
        "Lease           X",
        "Item          Received\nPay stubs     No\nPhoto ID      Yes\nLease         No",
        "Ingresos: se necesita\nIdentidad: ya verificada\nRenta: falta",
        "Send pay stubs and your lease. If you do not send utility bills, we cannot deduct them.",
        "Mándeme sus talones de pago y el recibo de la renta. No hace falta su identificación.",
    ],
)
def test_it_lists_what_is_asked_for_and_nothing_that_is_set_aside(body):
    values = notice(body).plain()
    assert (values.get("proofs"), values.get("likely_proofs")) == (BOTH, None)


@pytest.mark.parametrize(
    "body",
    [
        "If your income has changed, attach pay stubs.",
        "Attach proof of any changes, such as pay stubs or a new lease.",
        "Your pay stubs, lease and ID all arrived safely.",
        "No pay stubs, ID or other papers are being requested.",
        "Documents you may need:\n- Pay stubs\n- Lease",
        "You must report:\n- A change in income\n- A new address",
        "Have ready:\n□ Proof of income\n■ Nothing further",
        "Your application is denied because you did not send proof of income.",
    ],
)
def test_a_paper_that_is_only_mentioned_is_not_asked_for(body):
    assert notice(body).plain()["proofs"] == []


@pytest.mark.parametrize(
    ("body", "likely"),
    [
        ("Send your pay stubs and a note from Mrs. Ortiz.", ["income"]),
        ("Send these:\n- Pay stubs\n- Quota share for the boat", ["income"]),
        ("I need three things. Send your pay stubs and your lease.", BOTH),
        ("Send pay stubs, and your lease if it has changed.", BOTH),
        ("Send your pay stubs. The copy of your ID came out dark.", ["identity", "income"]),
        ("Send your pay stubs and never mind the lease.", BOTH),
        ("Send your pay stubs and lease. P.S. Your lease arrived just now.", BOTH),
        ("Your rent went up. Send me a copy, and your pay stubs.", BOTH),
        ("Send your lease so I can confirm where you live.", ["address", "shelter_cost"]),
        ("Ask payroll for a printout of your time cards and send it.", ["income", "work_hours"]),
        ("Nothing is missing apart from your pay stubs.", ["income"]),
        ("If I have your pay stubs by Friday, there will be no gap.", ["income"]),
        ("If you do not send proof of your wages, your case will close.", ["income"]),
        ("Next year we will need your pay stubs again.", ["income"]),
        ("The form tells you to attach pay stubs. Ignore that part.", ["income"]),
        ("Send a lease or a gas bill.", ["shelter_cost", "utility_bill"]),
        ("Your form is complete only when:\n- you have attached pay stubs", ["income"]),
        ("Step 2. Send proof\n  Who: Ana\n  What: Wages", ["income"]),
        ("1. New rent? [ ] Yes [ ] No\n   Either way, attach your lease.", ["shelter_cost"]),
        ("If you work or not, we need proof of your income.", ["income"]),
        ("We will send a decision after you turn in your pay stubs.", ["income"]),
        ("Income this month: $______ (attach stubs)", ["income"]),
        ("Send these:\n- Lease\n\nWithout your pay stubs the form will be returned.", BOTH),
        ("Send these:\n- Photo ID\n  Attach your pay stubs too.", ["identity", "income"]),
        ("Good to go\n- Pay stubs\n\nPlease send your lease.", BOTH),
        ("Still needed\n- Lease\n\nDocuments logged:\n- Pay stubs", BOTH),
        ("Received\n- Photo ID\nFor you to get:\n- Pay stubs", ["income"]),
        ("Thank you for sending your pay stubs by March 20, 2027.", ["income"]),
        ("Thank you, Ana\n- Pay stubs", ["income"]),
        ("Now and then we have to ask for pay stubs.", ["income"]),
        ("You came to drop off your lease, so that is done. Send your pay stubs.", BOTH),
    ],
)
def test_a_list_in_doubt_is_only_offered(body, likely):
    reading = notice(body)
    assert (reading.plain().get("proofs"), reading.plain()["likely_proofs"]) == (None, likely)
    assert cautions(reading) == [("list_unsure", "proofs")]


def test_a_request_for_proof_of_nothing_named_is_no_empty_list():
    assert "proofs" not in notice("Send proof with your renewal.").plain()


def test_something_outside_the_list_is_noted_and_blanks_nothing():
    reading = notice("Send your pay stubs and your bank statements.")
    assert (reading.plain()["proofs"], cautions(reading)) == (["income"], [("asks_more", None)])


@pytest.mark.parametrize(
    ("body", "proof"),
    [
        ("Send proof of the child support that you pay.", "child_support_paid"),
        ("Send proof of child support received.", "income"),
        ("We need proof of residence. Send a lease or a utility bill.", "address"),
        ("Send a heating bill showing your name, address and account number.", "utility_bill"),
        ("Send a statement of the rent your boarder pays you.", "income"),
        ("Send a printout of the child support your ex-husband pays.", "income"),
        ("Send a child care receipt with the provider's address.", "child_care_cost"),
        ("Send an employer statement with its name, address and phone number.", "income"),
        ("We could not verify income. Send one of these: a pay stub or a tax return.", "income"),
        ("RESIDENCE\nSend one of the following:\n- Lease\n- Utility bill", "address"),
        ("Send pay stubs or time sheets showing your hours.", "work_hours"),
    ],
)
def test_a_paper_is_a_proof_of_what_it_is_wanted_for(body, proof):
    assert notice(body).plain()["proofs"] == [proof]


def test_two_proofs_may_share_their_last_word():
    values = notice("Send proof of housing and heating costs.").plain()
    assert values["proofs"] == ["shelter_cost", "utility_bill"]
