"""A Spanish-speaking household's packet and sheet leave no label in English alone."""

import re
from datetime import date

import pytest
from bs4 import BeautifulSoup

from cases.packets.translating import language_of, side_by_side, stacked, translated
from cases.papers import letters
from cases.papers.letter_details import NoticeDetails
from cases.rules.words import joined, say
from tests import cast
from tests.cases.packets import family
from tests.cases.packets.labels import BLANK, every_label

LABELS = every_label()


def test_every_label_has_spanish_with_the_same_blanks():
    spanish = {label: translated("es", say(label)) for label in LABELS}
    assert len(spanish) > 300
    assert [label for label, text in spanish.items() if text == label] == []
    blanks = {x: (sorted(BLANK.findall(x)), sorted(BLANK.findall(y))) for x, y in spanish.items()}
    assert [label for label, (ours, theirs) in blanks.items() if ours != theirs] == []


def test_what_a_person_typed_is_never_translated_or_filled_in():
    step = joined(["Pay stub {0}", say("Pay stub")], ": ")
    assert side_by_side("es", step) == "Pay stub {0}: Pay stub / Talón de pago"
    assert stacked("es", "Pay stub") == "Pay stub"


@pytest.mark.parametrize(
    ("spoken", "code"), [("Spanish", "es"), ("es-MX", "es"), ("", ""), ("fr", ""), ("../x", "")]
)
def test_only_a_language_with_a_catalogue_is_printed(spoken, code):
    assert language_of(spoken) == code


def english_in(text):
    """The labels with no blanks that appear in it."""
    fixed = (x for x in LABELS if "{" not in x)
    return [x for x in fixed if re.search(rf"(?<!\w){re.escape(x)}(?!\w)", text)]


def test_each_label_of_the_packet_is_followed_by_its_spanish(db, now):
    row = family.enrol(language="es")
    cast.paper(row.household, "shelter_cost")
    *front, form = family.pages(family.drafted(row))[:3]
    text = " ".join(front)
    printed = [x for x in english_in(text) if x[0].isupper()]
    assert len(printed) > 30
    assert [x for x in printed if translated("es", say(x)) not in text] == []
    for part in (
        "Renovación de SNAP",
        "15 de enero de 2027",
        "hecha por una máquina",
        "Al mes (cada mes",
    ):
        assert part in text
    assert "Signed form / Formulario firmado, 01/05/2027" in form
    assert "Página 3 de 6" in form


def test_a_request_gives_each_paragraph_in_both(db, now, dana):
    row = cast.enrol(home={"language": "es"})
    letter = NoticeDetails("snap", date(2027, 1, 4), "overpayment", amount=300)
    cast.complete(row)
    letters.add_notice(row.household, letter, actor=dana, now=now)
    cast.run_night()
    cast.click(row, "filed_themselves", dana)
    cast.run_night()
    cast.click(row, "appeal", dana, reason="I told them {in} May")
    cover, request = family.pages(family.drafted(row))
    assert "Solicitud de audiencia de SNAP" in cover
    assert "I ask for a hearing about the decision of January 4, 2027" in request
    assert "la decisión del 4 de enero de 2027 sobre un pago en exceso" in request
    assert "No estoy de acuerdo porque: I told them {in} May" in request


def test_what_to_bring_is_wholly_in_spanish(signed_in, now, dana):
    row = family.enrol(language="es", signed=False)
    cast.enrol(program="medicaid", ends=date(2026, 12, 31), member="Ana Vega")
    cast.enrol(program="liheap", ends=date(2027, 1, 15))
    cast.paper(row.household, "utility_bill", days_old=120)
    for letter in (
        NoticeDetails("snap", date(2027, 1, 4), "time_limit", months_used=2, person="Luis Vega"),
        NoticeDetails("snap", date(2027, 1, 4), "overpayment", amount=300),
        NoticeDetails("snap", date(2027, 1, 4), "interview", interview_on=date(2027, 1, 14)),
    ):
        letters.add_notice(row.household, letter, actor=dana, now=now)
    page = signed_in.get(f"/households/{row.household_id}/bring/")
    sheet = BeautifulSoup(page.text, "html.parser").select_one('.handout [lang="es"]')
    text = " ".join(sheet.get_text(" ").split())
    for part in (
        "Qué traer",
        "a más tardar el viernes 15 de enero",
        "es del 10 de septiembre de 2026",
        "un pago en exceso de $300",
        "Medicaid terminó el 31 de diciembre de 2026",
        "unos $156 al mes",
    ):
        assert part in text
    assert english_in(text) == []
    assert not re.search(r"\b(the|of|on|is|by|for|Jan|January|Fri)\b", text)
