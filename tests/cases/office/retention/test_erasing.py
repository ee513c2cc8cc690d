import io
import json
import zipfile
from pathlib import Path

import pytest
from django.core.management import call_command
from django.db import models

from caseboard.backup import tables
from cases.ledger import roster, work_records
from cases.ledger.actors import Actor
from cases.lib import storage
from cases.lib.refusal import Refusal
from cases.models import AuditEntry, Chain, Document, Errand, Household, Person, Reply, Role
from cases.office.retention import holdings
from cases.office.retention.erasing import erase
from tests import cast
from tests.whole_office import make_site, our_models


@pytest.fixture
def supervisor(dana):
    dana.user.role = Role.SUPERVISOR
    dana.user.save()
    return dana


def test_every_row_that_points_to_a_households_rows_goes_with_it():
    held = holdings.ways_to_household()
    outliving = {
        table.__name__
        for table in our_models()
        for field in table._meta.concrete_fields
        if field.related_model in held and table not in held
    }
    assert outliving == {"Chain", "Scan"}  # a scan may hold other households' pages


def test_nothing_of_the_household_is_left_and_the_audit_verifies(db, now):
    kept = make_site("Quill").household
    gone = make_site("Zebulon").household
    theirs = {rows.model: list(rows.values()) for rows in holdings.rows(kept)}
    files = {name for rows in holdings.rows(gone) for name in storage.names_of(rows)}
    erase(gone, actor=Actor.operator(), now=now)

    for table in [*holdings.ways_to_household(), AuditEntry]:
        assert b"Zebulon" not in b"".join(tables.dump(table)), table
    assert len(files) >= 3
    assert not any(storage.default_storage.exists(name) for name in files)
    assert {rows.model: list(rows.values()) for rows in holdings.rows(kept)} == theirs
    call_command("verify")


def test_the_name_is_gone_from_every_table_and_from_the_database_file(
    transactional_db, now, supervisor, settings
):
    tables.connection.cursor().execute("PRAGMA secure_delete=ON")  # as the product's settings do
    row = cast.complete(cast.enrol(home={"last_name": "Xanthopoulos"}))
    cast.run_night()
    cast.click(row, "filed", supervisor)
    erase(row.household, actor=supervisor, now=now)
    database = Path(tables.connection.settings_dict["NAME"])
    for path in database.parent.glob(f"{database.name}*"):
        assert b"xanthopoulos" not in path.read_bytes().lower(), path
    assert [path for path in settings.MEDIA_ROOT.rglob("*") if path.is_file()] == []


def test_a_scan_shared_with_another_household_stays(now, supervisor):
    paper = cast.paper(cast.enrol("A").household, "pay_stub")
    other = cast.paper(cast.enrol("B").household, "pay_stub")
    Document.objects.filter(pk=other.pk).update(file=paper.file.name, sha256=paper.sha256)
    erase(paper.household, actor=supervisor, now=now)
    call_command("verify")


def test_the_chain_of_a_household_merged_into_it_is_emptied_too(now, supervisor):
    kept, merged = cast.complete(cast.enrol("A")), cast.complete(cast.enrol("B"))
    Chain.objects.filter(household=merged.household).update(household=kept.household)
    erase(kept.household, actor=supervisor, now=now)
    texts = {entry.text for entry in AuditEntry.objects.exclude(chain="office")}
    assert texts == {"Erased", "Erased this household"}
    call_command("verify")


def test_only_that_sites_supervisor_may_erase(now, luis, outsider):
    household = cast.enrol().household
    outsider.user.role = Role.ADMINISTRATOR
    for actor in (luis, outsider):
        with pytest.raises(Refusal, match=r"supervisor role|another site"):
            erase(household, actor=actor, now=now)
    assert Household.objects.exists()


def test_the_page_erases_only_once_the_id_is_typed(now, supervisor, signed_in):
    household = cast.enrol().household
    url = f"/households/{household.pk}/erase/"
    assert "At risk now: SNAP" in signed_in.get(url).text
    assert "Nothing was erased" in signed_in.post(url, {"code": "HL-005"}).text
    assert signed_in.post(url, {"code": " hl-004"}).status_code == 302
    assert not Household.objects.exists()


def test_the_export_holds_every_table_and_file_of_one_household(now, supervisor, signed_in):
    make_site("Quill")
    household = make_site("Zebulon").household
    supervisor.user.all_sites = True
    supervisor.user.save()
    response = signed_in.post(f"/households/{household.pk}/export/")
    zipped = zipfile.ZipFile(io.BytesIO(response.getvalue()))
    text = zipped.read("records.json").decode()
    records = json.loads(text)
    for table in holdings.ways_to_household():
        assert records[table._meta.label_lower] or table._meta.auto_created, table
        for field in table._meta.concrete_fields:
            if isinstance(field, models.FileField):
                for row in records[table._meta.label_lower]:
                    assert not row[field.name] or zipped.read(row[field.name])
    assert "Quill" not in text
    assert '"token"' not in text
    timeline = zipped.read("timeline.txt").decode()
    assert "Zebulon called" in timeline
    assert "Dana: Exported everything held" in timeline


def test_hours_applications_and_errands_are_exported_and_erased(now, supervisor, signed_in):
    household = cast.enrol(ends=None, applying_since=now.date(), applied_on=now.date()).household
    head = roster.current(household).head.person
    work_records.save(household, head.key, actor=supervisor, now=now, hours={now.date(): 85})
    Errand.objects.create(household=household, kind="hours", text="Ask Rosa")
    response = signed_in.post(f"/households/{household.pk}/export/")
    records = json.loads(zipfile.ZipFile(io.BytesIO(response.getvalue())).read("records.json"))
    assert records["cases.enrollment"][0]["applied_on"] == "2027-01-08"
    assert records["cases.person"][0]["hours"] == {"2027-01": 85}
    assert "Ask Rosa" in [row["text"] for row in records["cases.errand"]]
    erase(household, actor=supervisor, now=now)
    assert not (Errand.objects.exists() or Person.objects.exists())


def test_texts_from_its_number_that_belong_to_nobody_yet_are_emptied(now, supervisor):
    household = cast.enrol().household
    text = {"site": household.site, "body": "This is Rosa", "received_at": now, "in_tray": True}
    Reply.objects.create(sid="theirs", phone=household.phone, **text)
    Reply.objects.create(sid="another", phone="+16145550199", **text)
    erase(household, actor=supervisor, now=now)
    assert dict(Reply.objects.values_list("sid", "body")) == {
        "theirs": "",
        "another": "This is Rosa",
    }


def test_an_unread_text_stays_at_another_site_that_has_the_number(now, supervisor, outsider):
    household = cast.enrol().household
    cast.enrol(site=outsider.site)
    text = {"phone": household.phone, "body": "We moved", "in_tray": True}
    Reply.objects.create(site=outsider.site, sid="SM1", received_at=now, **text)
    erase(household, actor=supervisor, now=now)
    assert Reply.objects.filter(**text).exists()
