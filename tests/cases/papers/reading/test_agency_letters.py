import pytest

from cases.papers.reading.reader import read
from tests.cases.papers.reading.papers import notice


def letter(text):
    return read(f"County Human Services\nCase number: 4410927\n\n{text}".encode(), "letter.txt")


@pytest.mark.parametrize(
    ("text", "program", "purpose"),
    [
        ("Time to renew your MassHealth\nYou may also apply for SNAP.", "medicaid", "renewal"),
        ("FoodShare Six-Month Report", "snap", "interim"),
        ("Appointment Notice\nYour food stamps interview is set.", "snap", "interview"),
        ("Notice of Missed Interview\nCalFresh recertification", "snap", "missed_interview"),
        ("SNAP Work Requirements", "snap", "time_limit"),
        ("Medicaid Work Requirements", "medicaid", "work"),
        ("Your LIHEAP application has been denied.", "liheap", "denial"),
        ("Your Medicaid renewal is approved.", "medicaid", "approval"),
        ("Request for Information\nProgram: [ ] SNAP  [X] Medicaid", "medicaid", "proofs"),
        ("Renew your SNAP and your Medicaid", None, "renewal"),
        ("Aviso de renovación de Medi-Cal", "medicaid", "renewal"),
        ("Disconnection Notice\nHEAP may help you pay.", "liheap", "shutoff"),
    ],
)
def test_it_tells_the_program_and_the_purpose(text, program, purpose):
    reading = letter(text)
    assert (reading.plain().get("program"), reading.notice_kind) == (program, purpose)


@pytest.mark.parametrize(
    ("body", "proofs"),
    [
        ("Send the checked items:\n☒ Pay stubs\n☐ Lease\n☑ Photo ID", ["identity", "income"]),
        ("Send the checked items:\n☐ Pay stubs\n☐ Lease", None),
        ("Send the checked items:\nPay stubs\nLease", None),
        ("Send proof of address, such as a lease or a utility bill.", ["address"]),
        ("Send a lease or utility bill to prove your address.", ["address"]),
        (
            "Please send proof of income, rent and child care.",
            ["child_care_cost", "income", "shelter_cost"],
        ),
        (
            "We need:\n1. Proof of residence\n     - lease\n     - utility bill\n2. Wages",
            ["address", "income"],
        ),
        (
            "What we need\n\nProof needed      Examples\n"
            "Residence         Lease, utility bill\nIncome            Pay stubs",
            ["address", "income"],
        ),
        ("Send proof of where you live.\nExamples of proof:\n- Lease\n- Gas bill", ["address"]),
        (
            "Proof             Needed?\nPay stubs         Yes\nLease             No\n"
            "Photo ID          Yes",
            ["identity", "income"],
        ),
        ("You do not need to send pay stubs.", []),
        ("You must report a change in income or address.", []),
        ("Mail the documents to the address above.", []),
        ("Traiga lo siguiente:\n• Identificación\n• Recibo de renta", ["identity", "shelter_cost"]),
    ],
)
def test_only_what_is_asked_for_is_a_proof(body, proofs):
    assert notice(body).plain().get("proofs") == proofs


@pytest.mark.parametrize(
    ("body", "reason"),
    [
        ("Pay a $25 processing fee to keep your benefits.", "a fee"),
        ("Buy two gift cards and call us with the numbers.", "gift cards"),
        ("Your card is locked. Reply with your EBT card number and PIN.", "PIN"),
        ("To avoid fraud, confirm your EBT PIN today.", "PIN"),
        ("Envíe el número de su tarjeta EBT y su PIN.", "PIN"),
    ],
)
def test_a_demand_no_agency_makes_is_a_likely_scam(body, reason):
    assert reason in notice(body).scam


@pytest.mark.parametrize(
    "body",
    [
        "Never share your EBT PIN with anyone.",
        "Do not give your EBT card or PIN to anyone.",
        "We will never ask you to pay a fee or buy gift cards.",
        "There is no application fee.",
        "Call the number on your EBT card to change your PIN.",
        "If someone asks you to send your EBT PIN, it is a scam.",
        "Nunca comparta el PIN de su tarjeta EBT.",
    ],
)
def test_a_real_notices_warning_is_no_scam(body):
    assert notice(body).scam is None


def test_it_finds_case_numbers_beside_and_under_their_labels():
    text = (
        "Case #: 00417-B\nClient ID      Phone\n99120034       614-555-0100\nIn case 2027 is late"
    )
    assert read(text.encode(), "a.txt").case_numbers == ["00417-B", "99120034"]
