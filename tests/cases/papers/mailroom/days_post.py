"""A morning's post for three households: six papers on twelve sides."""

from datetime import date

from django.utils import timezone

from cases.models import Proposal, Scan
from cases.papers.mailroom import page_acts, scans
from tests.cases.papers.mailroom.post import arrive, read_all
from tests.cases.papers.reading.papers import lines, pdf
from tests.cast import enrol

PEOPLE = {
    "Vega": ("Rosa", "12 Sample Street", "4410927"),
    "Tran": ("Minh", "480 Orchard Lane", "7700112"),
    "Okafor": ("Ada", "96 Quarry Road", "8823451"),
}
BLANK = []


def households(ends=date(2027, 1, 31)):
    return [
        enrol(
            f"HL-{family}",
            ends=ends,
            home={"first_name": given, "last_name": family, "address": street},
            case_number=number,
        )
        for family, (given, street, number) in PEOPLE.items()
    ]


def _to(family):
    given, street, _ = PEOPLE[family]
    return f"{given} {family}\n{street}\nColumbus, OH 43215"


def letter(family, due="January 15, 2027", of=1):
    return lines(
        f"Alder County Human Services\nNotice date: January 4, 2027\n"
        f"Case number: {PEOPLE[family][2]}\n\n{_to(family)}\n\n"
        f"It is time to renew your SNAP benefits\n\nReturn the renewal form by {due}.\n\n"
        f"Page 1 of {of}"
    )


def rights():
    return lines(
        "Your rights\nIf you disagree with a decision, you may ask for a state hearing.\n"
        "A friend or a lawyer may speak for you, and legal aid is free.\n\nPage 2 of 2"
    )


def stub(family, paid="01/05/2027", gross="1,800.00"):
    return lines(
        f"Juniper Freight LLC\nEarnings Statement\nEmployee: {_to(family)}\n\nPay date: {paid}\n"
        f"Pay frequency: Monthly\nGross pay: ${gross}\nFederal income tax: $120.00\n"
        "Net pay: $820.00"
    )


def bill(family):
    return lines(
        f"Hollow Creek Power\nElectric Bill\n{_to(family)}\n\nBill date: 12/16/2026\n"
        "Service period: 11/14/2026 - 12/14/2026\nUsage: 640 kWh\nAmount due: $96.40\n"
        "Due date: 01/06/2027"
    )


def scan(*pages):
    return pdf(*pages, size=11, invariant=True)


def whole_post():
    return scan(
        *(letter("Vega", of=2), rights()),
        *(stub("Tran", gross="2,150.00"), BLANK),
        *(bill("Okafor"), BLANK),
        *(stub("Vega"), BLANK),
        *(letter("Tran", "January 20, 2027"), BLANK),
        *(stub("Okafor", gross="940.00"), BLANK),
    )


def cut(actor, *pages, household=None, **options):
    arrive(scan(*pages) if pages else whole_post(), actor, household, **options)
    read_all()
    return Scan.objects.get()


def spots(found):
    return {x.page.number: x for x in page_acts.spots(list(scans.pages_of(found)))}


def press(found, act, number, actor):
    seen = spots(found)[number].offers[act]
    return page_acts.do(found, act, number, seen, actor=actor, now=timezone.now())


def layout(found):
    papers = {tuple(x.number for x in s.paper) for s in spots(found).values() if s.paper}
    return sorted(map(list, papers))


def paper_at(found, number):
    return Proposal.objects.get(document__scan_pages__in=found.pages.filter(number=number))
