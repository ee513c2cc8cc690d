import pytest

from cases.papers.reading.reader import read

HEAD = """Alder Valley Electric Cooperative
{title}
Date: 03/03/2027
Service address: 12 Mill Road
Meter number: 88130
"""
CHARGES = """Billing period: 02/01/2027 to 02/28/2027
Usage: 640 kWh
Current charges: $91.20
Total amount due: $191.20
Due date: 03/24/2027
"""


def paper(title, *body):
    return read("\n".join([HEAD.format(title=title), *body]).encode(), "paper.txt")


@pytest.mark.parametrize(
    ("title", "threat"),
    [
        ("DELINQUENT NOTICE", "Last day to pay: 03/15/27\n\nAfter that day we will cut you off."),
        ("Friendly Reminder", "Your power will be turned off on March 15, 2027 unless you pay."),
        ("Electric Bill", "Pay the past due $100.00 by 03/15/2027 to avoid disconnection."),
        ("Electric Bill", "Disconnect date: 03/15/2027"),
        ("Statement", "CUTOFF DATE       03/15/2027"),
        ("Second Notice", "Service is subject to termination on 03/15/2027."),
        ("Urgent", "Your service is scheduled for interruption on March 15, 2027."),
        ("Account Alert", "We may disconnect your service as early as March 15, 2027."),
        ("Your Account", "If the overdue $100.00 is not paid by 3/15/27, service may be stopped."),
        ("Important", "To avoid loss of service, pay $100.00 by March 15, 2027."),
        ("Broken Agreement", "We will discontinue your electric service on March 15, 2027."),
        ("Returned Check", "Pay in cash by March 15, 2027 or your meter will be removed."),
        ("Collections", "Unless $100.00 is paid by 3/15/27, service is subject to disconnection."),
        ("Notice", "Amount overdue: $100.00\nTermination date: 03/15/2027"),
        ("Door Tag", "Service off date: 03/15/2027"),
        ("Notice", "We will have no choice but to end your service on March 15, 2027."),
        ("Notice", "Pay $100.00 by 03/15/2027 to keep your power on."),
        ("Notice", "Past due: $100.00. If unpaid by 3/15/27, we may disconnect you."),
        ("Aviso Final", "Su servicio será suspendido el 15 de marzo de 2027 si no paga."),
        ("Reminder", "Pay $100.00 by March 15, 2027. If you do not, we will shut off your power."),
    ],
)
@pytest.mark.parametrize("charges", ["Past due: $100.00\n", CHARGES], ids=["alone", "on a bill"])
def test_a_threat_with_a_day_is_a_shut_off_notice_whatever_its_title(title, threat, charges):
    reading = paper(title, charges, threat)
    assert (reading.kind, reading.notice_kind) == ("notice", "shutoff")
    assert reading.plain().get("due_date") == "2027-03-15"


@pytest.mark.parametrize(
    "small_print",
    [
        "Service may be disconnected if a bill is not paid within 20 days of its due date.",
        "Accounts unpaid after 03/24/2027 are subject to a late fee and may be disconnected.",
        "Past due accounts will be disconnected. A reconnection fee applies.",
        "Your heat will not be shut off between November 1, 2026 and March 31, 2027.",
        "We do not disconnect homes before April 15, 2027.",
        "Power will be turned off on March 9, 2027 for line maintenance.",
        "Starting April 1, 2027 the disconnection fee is $25.00.",
        "Turn off the lights for Earth Hour on March 27, 2027.",
        "Paper statements for this service will be discontinued on June 1, 2027.",
    ],
)
def test_a_bills_small_print_is_no_threat(small_print):
    reading = paper("Electric Bill", CHARGES, small_print)
    assert (reading.kind, reading.plain()["due_date"]) == ("utility_bill", "2027-03-24")


def test_a_utilitys_pay_stub_is_no_threat():
    stub = "Alder Electric\nEarnings Statement\nCutoff date: 03/01/2027\nPay date: 03/05/2027"
    assert (
        read(f"{stub}\nGross pay: $900.00\nNet pay: $800.00".encode(), "a.txt").kind == "pay_stub"
    )
