"""A CRM's writes."""

from cases.imports.sync import saving, versions
from cases.imports.sync.sent import Sent
from cases.models import Entry

PEOPLE = (
    {"first_name": "Rosa", "last_name": "Vega", "relationship": "self"},
    {"first_name": "Ana", "last_name": "Vega", "birth_date": "2015-05-06"},
    {"first_name": "Ben", "incomes": [{"income_source": "wages", "monthly_income": "400"}]},
)


def sync(office):
    """Now or from an old reading, and then again, which must change nothing."""
    row = office.a_case()
    home = row.household
    case = {"program": row.program, "member": row.member, "ends": office.another_end(row.ends)}
    name = {"first_name": home.first_name, "last_name": home.last_name}
    item = Sent(
        office.pick([home.code, home.code, *(x.code for x in home.merged_codes.all()), "crm/1"]),
        home.site,
        name
        | office.pick([{}, {"phone": "6145550166"}, {"monthly_income": "1500"}, {"notes": ""}]),
        [case],
        office.chance.sample(PEOPLE, office.pick([0, 0, 2])),
        versions.of([home.pk])[home.pk] if office.maybe(0.3) else "",
    )

    def send():
        office.say(item, saving.save([item], actor=office.dana, now=office.now))
        written = Entry.objects.count()
        saving.save([item], actor=office.dana, now=office.now)
        assert Entry.objects.count() == written

    office.now_or_later(send)
