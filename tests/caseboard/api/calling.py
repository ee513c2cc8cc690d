"""Calling the API as a program does."""

import json
from urllib.parse import quote

from django.apps import apps
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.utils import timezone

from caseboard.api import tokens
from caseboard.demo import papers
from cases.ledger.actors import Actor

ROSA = {"household_id": "A/1 x", "first_name": "Rosa", "last_name": "Vega", "phone": "+16145550104"}
SNAP = {"program": "snap", "ends": "2027-01-31"}


class Caller:
    def __init__(self, user, name="CRM"):
        self.secret = tokens.make(user, name, actor=Actor.operator(), now=timezone.now())
        headers = {"Authorization": f"Bearer {self.secret}"}
        self.client = Client(enforce_csrf_checks=True, headers=headers)

    def send(self, method, path, body=None, key=None):
        path = path if path.startswith("/") else f"/api/v1/{path}"
        headers = {"Idempotency-Key": key} if key else {}
        if body and "file" in body:
            form = body | {"file": SimpleUploadedFile("paper.pdf", body["file"])}
            return self.client.post(path, form, headers=headers)
        text = "" if body is None else json.dumps(body, default=str)
        return self.client.generic(method.upper(), path, text, "application/json", headers=headers)

    def post(self, path, body, key=None):
        return self.send("post", path, body, key)

    def get(self, path, **query):
        response = self.client.get(path if path.startswith("/") else f"/api/v1/{path}", query)
        assert response.status_code == 200, response.content
        return response.json()

    def household(self, code=ROSA["household_id"]):
        return self.get(f"households/{quote(code)}")

    def save(self, **fields):
        response = self.post("households", ROSA | fields)
        assert response.status_code < 300, response.content
        return response.json()


def a_paper(words="Rosa Vega"):
    return papers.benefit_letter(words, timezone.localdate(), 1)


def every_table(but=()):
    tables = (x for x in apps.get_models() if x.__name__ not in but)
    return {x.__name__: list(x._base_manager.order_by("pk").values_list()) for x in tables}
