"""The pantry's own spreadsheet. The front desk keeps up phones and incomes, but no dates."""

import csv
import io

from tests.benchmarks.year.world import places


def export(homes, today):
    rows = [_row(benefit, today) for home in homes for benefit in home.benefits]
    out = io.StringIO()
    writer = csv.DictWriter(out, rows[0])
    writer.writeheader()
    writer.writerows(rows)
    return out.getvalue().encode()


def _row(benefit, today):
    home, (starts, ends) = benefit.home, benefit.first_period
    phone, income = home.as_the_desk_knows(today)
    return {
        "household_id": home.code,
        "first_name": home.first,
        "last_name": home.last,
        "phone": phone,
        "language": home.language,
        "address": home.address,
        "city": "Columbus",
        "state": "OH",
        "zip": "43215",
        "county": home.county_as_typed,
        "caseworker": places.caseworker(home, today),
        "household_size": home.size,
        "monthly_income": income,
        "text_consent": home.consent,
        "program": benefit.program,
        "case_number": benefit.number,
        "starts": starts,
        "ends": ends,
        "monthly_benefit": 300 if benefit.program == "snap" else "",
        "expansion_adult": "yes" * benefit.expansion,
    }
