import pytest

from cases.papers.reading.reader import read

BILL = {"kind": "utility_bill", "bill_date": "2027-03-02", "due_date": "2027-03-23"}
AWARD = {"kind": "benefit_letter", "dated": "2027-03-02"}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "Pine Power\nBill date: Mar 2, 2027\nPrevious balance  $70.00\nUsage 512 kWh\n"
            "Amount due by Mar 23, 2027     $88.40\nAmount due after Mar 23, 2027     $92.00\n"
            "Need help? Ask about HEAP.",
            BILL | {"amount": "88.40"},
        ),
        (
            "Town Water\nService address: 4 Elm St\n\nBilling Date    Due Date      Total Due\n"
            "03/02/2027      03/23/2027    $41.07",
            BILL | {"amount": "41.07"},
        ),
        (
            "Factura de luz\nFecha de factura: 2 de marzo de 2027\nTotal a pagar: $63.20\n"
            "Fecha de vencimiento: 23 de marzo de 2027",
            BILL | {"amount": "63.20"},
        ),
        (
            "Water bill\nBill date: 12/20/2026\nAmount due: $41.07\nDue date: Jan 10",
            BILL | {"bill_date": "2026-12-20", "due_date": "2027-01-10", "amount": "41.07"},
        ),
        (
            "Water bill\nBill date: 03/02/2027\nAmount due: $41.07\n\n"
            "Thank you for being a customer. Your payment is due on\nMarch 23, 2027 at noon.",
            BILL | {"amount": "41.07"},
        ),
        (
            "Gas bill\nStatement date 03/02/2027\nDue date 03/23/2027\nAmount due $12.00 CR",
            BILL,
        ),
        (
            "Social Security Administration\nBenefit Verification Letter\nMarch 2, 2027\n\n"
            "Your full monthly benefit before any deductions is $1,204.90.\n"
            "We deduct $185.00 for medical premiums each month.\n"
            "Your regular monthly payment is $1,019.00.\n"
            "Use this letter as proof of income for SNAP or Medicaid.",
            AWARD | {"amount": "1204.90"},
        ),
        (
            "Unemployment Monetary Determination\nDate mailed: 03/02/2027\n"
            "Weekly benefit amount: $312.00\nMaximum benefit amount: $8,112.00",
            AWARD | {"amount": "312.00", "frequency": "weekly"},
        ),
        (
            "Rent Receipt\nDate: 03/02/2027\nTenant: A. Moss\nAmount paid: $750",
            {"kind": "shelter_cost", "dated": "2027-03-02", "amount": "750.00"},
        ),
        ("Apples, flour, two tins of beans. 03/02/2027 $12.40", {"kind": None}),
    ],
)
def test_it_reads_the_date_and_the_amount(text, expected):
    assert read(text.encode(), "letter.txt").plain() == expected
