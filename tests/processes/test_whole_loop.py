"""A session parked by one process is resumed by a click in another, on both set-ups."""

import json
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from datetime import timedelta
from decimal import Decimal

import pytest
from django.utils import timezone

from caseboard.demo import papers
from tests.office import Office, Postgres, Redis, Visitor, eventually, new_user

COUNT = (
    "import json; from cases.models import Filing; from nightdesk.models import Session; "
    "print(json.dumps([Filing.objects.count(), Session.objects.exclude(resumed_at=None).count()]))"
)


def fill(office, folder):
    today = timezone.localdate()
    rows = [
        f"{code},Rosa,Vega,medicaid,{today + timedelta(days)}"
        for code, days in (("A", 9), ("B", 9), ("C", 200))
    ]
    (folder / "caseload.csv").write_text(
        "\n".join(["household_id,first_name,last_name,program,ends", *rows])
    )
    (folder / "form.pdf").write_bytes(papers.signed_form("Rosa Vega", "", "Medicaid", "7", today))
    (folder / "stub.pdf").write_bytes(
        papers.pay_stub("Rosa Vega", "Market", today, Decimal(900), "monthly")
    )
    (folder / "papers.csv").write_text(
        "household_id,file,kind,dated,gross,frequency\n"
        f"A,form.pdf,signed_form,{today},,\nA,stub.pdf,pay_stub,{today},900,monthly\n"
    )
    office.run_together(
        ["import_caseload", folder / "caseload.csv"],
        ["import_documents", folder / "papers.csv"],
        new_user(),
    )


@pytest.mark.parametrize("scaled", [False, True], ids=["embedded", "redis and postgres"])
def test_a_parked_filing_is_resumed_by_another_process_once(tmp_path, monkeypatch, scaled):
    (here := tmp_path / "started here").mkdir()
    monkeypatch.chdir(here)
    with ExitStack() as stack:
        services = {"REDIS_URL": Redis, "DATABASE_URL": Postgres} if scaled else {}
        urls = {name: stack.enter_context(service()).url for name, service in services.items()}
        office = Office(tmp_path / "home", **urls)
        fill(office, tmp_path)
        report = office.run("night", "--json")
        assert (report["drafted"], report["escalated"], report["quiet"]) == (1, 1, 1)
        [card] = office.run("board", "--json")["lanes"]["ready"]

        server = stack.enter_context(office.running("serve", "--port", 0, *["--web-only"] * scaled))
        if scaled:
            stack.enter_context(office.running("worker", "--concurrency", 2))
        visitor = Visitor(server.stdout.readline())
        visitor.sign_in()
        answer = f"/decisions/{card['decision']['id']}/answer/"
        with ThreadPoolExecutor(3) as pool:
            list(pool.map(lambda _: visitor.post(answer, choice="filed"), range(3)))
        eventually(lambda: "back on" in visitor.get(f"/cards/{card['enrollment']}/"))

        visitor.post("/night/start/")
        eventually(lambda: "The night is running" not in visitor.get("/"))
        counted = office.run_together(["shell", "-v0", "-c", COUNT], ["verify"]).splitlines()[0]
        assert json.loads(counted) == [1, 1]
    assert not list(here.iterdir())
