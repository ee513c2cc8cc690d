"""A client that knows only where the OpenAPI description is. It imports nothing of Caseboard's."""

from datetime import date, timedelta
from itertools import islice

from jsonschema import Draft202012Validator

DESCRIPTION = "/api/v1/openapi.json"
GIVEN = ("Ana", "Luis", "Minh", "Zoë", "Amina", "Ray", "Dolores")
FAMILY = ("Vega", "Tran", "O'Neil", "Haddad", "Okafor", "van Kirk", "Nguyễn", "Null", "Lee")


def caseload(count, today):
    """As a CRM holds it: with ids of its own making, and a field that Caseboard has no use for."""
    for n in range(count):
        name = {"first_name": GIVEN[n % 7], "last_name": FAMILY[n % 9]}
        ends = (today.replace(day=1) + timedelta(32 * (1 + n % 11))).replace(day=1) - timedelta(1)
        cases = [{"program": "snap", "ends": str(ends), "monthly_benefit": f"{200 + n % 300}.50"}]
        cases += [{"program": "medicaid", "member": "Kit Doe", "ends": str(ends)}] * (n % 4 == 0)
        pay = [{"income_source": "wages", "monthly_income": f"{900 + n}.00"}]
        people = [name | {"relationship": "self", "birth_date": "1988-03-04", "incomes": pay}]
        people += [{"first_name": "Kit", "last_name": "Doe", "birth_date": str(date(2019, 5, 6))}]
        yield name | {
            "household_id": f"crm/{n:04} A",
            "phone": f"+1614555{n:04}",
            "text_consent": ("yes", "no", "")[n % 3],
            "household_size": 2 + n % 4,
            "caseworker": ("Dana", "Pat Ruiz")[n % 2],
            "donor_tier": "gold",
            "enrollments": cases,
            "people": people,
        }


class Crm:
    def __init__(self, send):
        """`send(method, path, body)` gives the JSON of a reply, and raises if it is a refusal."""
        self.send = send
        self.described = send("get", DESCRIPTION, None)
        self.operations = [
            (method, path, operation)
            for path, methods in self.described["paths"].items()
            for method, operation in methods.items()
        ]

    def _schema(self, schema):
        name = schema.get("$ref", "").rpartition("/")[2]
        return self.described["components"]["schemas"][name] if name else schema

    def _json(self, part):
        return self._schema(part.get("content", {}).get("application/json", {}).get("schema", {}))

    def _lists_of_households(self, part):
        for name, field in self._json(part).get("properties", {}).items():
            each = self._schema(field.get("items", {}))
            if {"household_id", "enrollments"} <= each.get("properties", {}).keys():
                yield name, field

    def _fitted(self, value, schema):
        """Without the fields that the description does not name."""
        schema = self._schema(schema)
        if isinstance(value, list):
            return [self._fitted(each, schema["items"]) for each in value]
        if isinstance(value, dict):
            known = schema["properties"]
            return {k: self._fitted(x, known[k]) for k, x in value.items() if k in known}
        return value

    def _check(self, value, schema):
        Draft202012Validator(schema | {"components": self.described["components"]}).validate(value)

    def push(self, households):
        """Returns what each was answered."""
        method, path, name, field = next(
            (method, path, *found)
            for method, path, operation in self.operations
            for found in self._lists_of_households(operation.get("requestBody", {}))
        )
        told, rest = [], iter(households)
        while batch := self._fitted([*islice(rest, field["maxItems"])], field):
            self._check(batch[:2], field)
            told += self.send(method, path, {name: batch})["items"]
        return told

    def pull(self, since=None):
        """Returns the households, and what to pass next time."""
        method, path, operation, name, field = next(
            (method, path, operation, *found)
            for method, path, operation in self.operations
            for found in self._lists_of_households(operation["responses"].get("200", {}))
        )
        asks = {x["name"]: x["schema"] for x in operation["parameters"]}
        path += f"?limit={asks['limit']['maximum'] // 2}"
        path += f"&{next(x for x in asks if 'since' in x)}={since}" if since else ""
        found = []
        while path:
            page = self.send(method, path, None)
            self._check(page[name][:2], field)
            found, path = found + page[name], page["next"]
        return found, page["next_since"]
