import json

import pytest

from cases.lib.refusal import Refusal
from cases.packets import acroform
from cases.packets.agency_forms import mapping_file
from tests import renewal_form, samples

BOXES = acroform.list_fields(renewal_form.blank())
MAPPING = {"Text1": "full_name", "Group1": "homeless=yes,no"}
FILE = mapping_file.write("Renovación", BOXES, MAPPING)


def changed(**values):
    return json.dumps(json.loads(FILE) | values).encode()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_it_reads_what_it_wrote_however_an_editor_saved_it(encoding):
    assert mapping_file.read(FILE.decode().encode(encoding), "m.json", BOXES) == MAPPING


def test_a_file_for_another_form_is_refused_by_that_forms_name():
    with pytest.raises(Refusal, match="is for “Renovación”"):
        mapping_file.read(FILE, "m.json", acroform.list_fields(samples.fillable_form()))


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        pytest.param(FILE[:-20], "damaged", id="cut short"),
        pytest.param(b"[" * 100_000, "damaged", id="nested"),
        pytest.param(renewal_form.blank(), "not a mapping file", id="the PDF"),
        pytest.param(FILE + b" " * 500_000, "over 500 KB", id="large"),
        pytest.param(changed(boxes=[]), "damaged", id="no boxes"),
        pytest.param(changed(caseboard_mapping=2), "newer Caseboard", id="newer"),
        pytest.param(changed(boxes={"Text6": "full_name"}), "box “Text6”", id="signature"),
        pytest.param(changed(boxes={"Text4": "zip"}), "box “Text4”", id="SSN"),
        pytest.param(changed(boxes={"Box5": "homeless=yes"}), "box “Box5”", id="consent"),
        pytest.param(changed(boxes={"Group1": "homeless=yes"}), "box “Group1”", id="one of two"),
        pytest.param(changed(boxes={"Text1": "person0.name"}), "box “Text1”", id="no such row"),
        pytest.param(changed(boxes={"Text1": 7}), "box “Text1”", id="a number"),
    ],
)
def test_a_wrong_or_damaged_file_is_refused(data, reason):
    with pytest.raises(Refusal, match=f"m.json .*{reason}"):
        mapping_file.read(data, "m.json", BOXES)
