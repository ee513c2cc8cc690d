"""A mapping as a file, for another office that has the same form. It holds no household's data."""

import hashlib
import json
from collections.abc import Mapping, Sequence
from typing import Any

from cases.lib.pdf.shaping import tidy
from cases.lib.refusal import Refusal
from cases.packets.agency_forms import contents
from cases.packets.form_facts import Field

MAX_BYTES = 500_000
_KIND, _EDITION = "caseboard_mapping", 1
_ASK_AGAIN = "Ask the other office to download it again."


def fingerprint(boxes: Sequence[Field]) -> str:
    """The same for every copy of one edition of a form, whatever saved it."""
    own = sorted((x.name, x.type, x.page, [value for value, _ in x.options]) for x in boxes)
    return hashlib.sha256(json.dumps(own).encode()).hexdigest()


def write(form_name: str, boxes: Sequence[Field], mapping: Mapping[str, str]) -> bytes:
    usable = {box.name: str(content) for box, content in contents.usable(boxes, mapping)}
    held = {_KIND: _EDITION, "form": form_name, "fields": fingerprint(boxes), "boxes": usable}
    return json.dumps(held, indent=1).encode() + b"\n"


def read(data: bytes, file_name: str, boxes: Sequence[Field]) -> dict[str, str]:
    """The file's mapping, if it is whole and was made for a form with these boxes."""
    held = _parse(data, file_name)
    if held["fields"] != fingerprint(boxes):
        raise Refusal(
            f"{file_name} is for “{_short(held['form'])}”, whose boxes are not this form's. "
            "Add the same edition of the blank form that the other office uses."
        )
    known = {box.name: box for box in boxes}
    for name, stored in held["boxes"].items():
        if not (isinstance(stored, str) and contents.for_box(stored, known.get(name))):
            raise Refusal(
                f"{file_name} puts “{_short(stored)}” in the box “{_short(name)}”, which "
                f"Caseboard cannot do. {_ASK_AGAIN}"
            )
    return dict(held["boxes"])


def _parse(data: bytes, file_name: str) -> dict[str, Any]:
    if len(data) > MAX_BYTES:
        raise Refusal(f"{file_name} is over {MAX_BYTES // 1000} KB, so it is not a mapping file.")
    not_ours = f"{file_name} is not a mapping file, or is damaged. {_ASK_AGAIN}"
    try:
        held = json.loads(data)
    except (ValueError, RecursionError) as error:
        raise Refusal(not_ours) from error
    if not isinstance(held, dict) or not isinstance(held.get(_KIND), int):
        raise Refusal(not_ours)
    if held[_KIND] > _EDITION:
        raise Refusal(f"{file_name} was made by a newer Caseboard. Upgrade this one to load it.")
    shapes = {"form": str, "fields": str, "boxes": dict}
    if not all(isinstance(held.get(key), shape) and held[key] for key, shape in shapes.items()):
        raise Refusal(not_ours)
    return held


def _short(said: object) -> str:
    return tidy(str(said))[:80]
