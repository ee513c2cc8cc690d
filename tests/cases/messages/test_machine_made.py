"""What must hold of every shipped translation. Nothing here shows that one is good."""

import io
import re
from pathlib import Path

import pytest
from django.conf import settings
from django.utils.translation.template import templatize
from pypdf import PdfReader

from caseboard.pages.portal import words
from caseboard.pages.portal.their_language import TRANSLATED, name_of
from cases.ledger.actors import Actor
from cases.lib import sms
from cases.lib.pdf import fonts
from cases.lib.pdf.shaping import shape, tidy, wrap
from cases.messages import machine_made, samples, wording
from cases.messages.letters import print_letters
from cases.messages.phrases import PHRASES
from cases.messages.voice import BLANK, once_on
from cases.models import Site, Wording
from tests import cast

ENGLISH = machine_made.phrases("en")
ON_LATER_SCREENS = ("wrong", "name", "agree", "changed", "fix", "empty")
each_language = pytest.mark.parametrize("language", machine_made.LANGUAGES)


def strings_in(template):
    source = Path(settings.RESOURCES, "templates", template).read_text(encoding="utf-8")
    calls = re.findall(r"""\bn?gettext\((?:u?'[^']+', )?u?(['"])(.+?)\1[,)]""", templatize(source))
    found = {text for _, text in calls}
    for other in re.findall(r'{% (?:include|extends) "(.+?)"', source):
        found |= strings_in(other)
    return found


def test_each_phrase_was_translated_from_todays_english():
    of_messages = {name: text for name, text in ENGLISH.items() if not name.startswith("page_")}
    assert of_messages == PHRASES | machine_made.EXTRA


def test_each_string_of_the_first_screen_is_translated():
    shown = {text for name in TRANSLATED for text in strings_in(f"portal/{name}.html")}
    faults = [text for name, text in words.FAULTS.items() if name not in ON_LATER_SCREENS]
    shown |= set(map(str, [*words.DONE.values(), *words.TAPS.values(), *words.TOLD.values()]))
    shown |= set(map(str, faults))
    assert {text for text in shown if not name_of(text)} == set()
    unused = set(machine_made.page_names().values()) - set(map(name_of, shown))
    assert unused == {"page_only_english", "page_back"}  # which head the later screens


@each_language
def test_it_has_every_phrase_with_the_same_blanks_and_figures(language):
    for name, english in ENGLISH.items():
        text = machine_made.phrases(language)[name]
        assert text != english and wording.check(name, text) == text
        assert sorted(BLANK.findall(text)) == sorted(BLANK.findall(english)), name
        assert all(x in text for x in re.findall(r"\d+|\b(?:STOP|YES|NO|EBT)\b", english)), name


@each_language
def test_every_letter_prints_with_no_font_on_the_computer(language, monkeypatch):
    monkeypatch.setattr(fonts, "_folders", tuple)
    letters = tidy(" ".join(set("".join(machine_made.phrases(language).values()))))
    assert not [x.text for x in shape(letters, False) if x.missing]


@each_language
def test_a_text_with_every_paper_in_it_fits_and_keeps_its_end(language, db, now, settings):
    settings.CASEBOARD_URL = "https://pantry.example"
    voice = once_on(Wording(language=language))
    first = samples.messages(Site.first(), voice, now)["The last reminder"]
    needs = [f"- {text}" for name, text in voice.phrases.items() if name.startswith("need_")]
    text = voice.as_text("\n".join([*needs * 6, first.replace("\n- ", "\n")]))
    assert 1450 < sms.length(text) <= 1600 and f"- {voice.say('need_other')}\n" in text
    assert "https://pantry.example/h/" in text and voice.say("by_machine") in text
    assert text.endswith(voice.say("stop"))


@pytest.mark.parametrize("language", ["so", "ht"])
def test_somali_and_creole_texts_keep_to_the_cheap_alphabet(language):
    assert set("".join(machine_made.phrases(language)[name] for name in PHRASES)) <= sms.ALPHABET


@pytest.mark.parametrize(
    ("text", "parts"),
    [
        ("è" * 160, 1),
        ("è" * 161, 2),
        ("[" * 81, 2),
        ("न" * 70, 1),
        ("न" * 71, 2),
        ("a" * 134 + "中", 3),
        ("😀" * 36, 2),
    ],
    ids=range(7),
)
def test_parts_are_counted_as_a_carrier_bills_them(text, parts):
    assert sms.parts(text) == parts


@pytest.mark.parametrize(
    "latin", ["(614) 555-0100", "+1 614", "https://a.example/h/x2/", "4 Dock St", "Hope (East)"]
)
def test_latin_stays_in_one_piece_in_an_arabic_line(latin):
    drawn = "".join(x.text for x in shape(f"إلى {latin}، ثم.", False, rtl=True))
    assert drawn == f".مث ،{latin} ىلإ"


def test_a_chinese_line_is_filled_and_starts_with_no_stop():
    lines = list(wrap("Hope 为了保留，请在15日办好。我们需要。", 65, 10))
    assert lines == ["Hope 为了保", "留，请在15日", "办好。我们需", "要。"]


def test_a_letter_is_marked_and_has_its_english_beneath(db, now):
    home = cast.enrol(home={"language": "vi"}).household

    def printed():
        data = print_letters([home], actor=Actor.operator(), now=now)
        return PdfReader(io.BytesIO(data)).pages[0].extract_text()

    assert "Xin" not in printed() and "machine" not in printed()
    wording.turn_on(home.site, "vi", actor=Actor.operator(), now=now)
    theirs, english = printed().split("A machine translated this letter")
    assert "ngày 15 tháng 1" in theirs and "Bản dịch máy" in theirs and "January 15" in english


def test_correcting_the_request_does_not_stop_the_first_text_from_asking(db, now):
    voice = once_on(Wording(language="ht", phrases={"ask": "{office}: Alo. Nou bezwen:"}))
    assert "Eske ou renouvle" in samples.messages(Site.first(), voice, now)["The first text"]
