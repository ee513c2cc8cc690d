from datetime import date

import pytest
from django.utils import timezone

from cases.ledger.actors import Actor
from cases.lib.languages import language_code
from cases.lib.refusal import Refusal
from cases.lib.values import parse_language
from cases.messages import wording
from cases.messages.phrases import NEEDED, PHRASES
from cases.messages.voice import voice_of
from cases.models import AuditEntry, Chase, Site, Wording
from tests.post import ask


def turn(language, on=True):
    act = wording.turn_on if on else wording.turn_off
    act(Site.first(), language, actor=Actor.operator(), now=timezone.now())
    return voice_of(Site.first().pk, language_code(language))


def test_an_ask_waits_for_its_language_and_goes_the_day_it_is_turned_on(later, twilio, dana):
    ask(dana, home={"language": "Somali"})
    later()
    assert not twilio.sent and "Somali" in Chase.objects.get().call
    turn("so"), turn("Somali")
    later(), later()
    [text] = twilio.bodies
    assert "Salaan Rosa" in text and "Jimco, 15 Janaayo" in text and "STOP" in text
    assert not Chase.objects.get().call
    assert [x.text for x in AuditEntry.objects.filter(action="wording")] == [
        "Turned on machine-made Somali at Our pantry"
    ]


def test_turning_it_off_makes_a_call_of_a_text_that_has_not_left(later, twilio, dana):
    turn("ne")
    ask(dana, home={"language": "ne"})
    turn("ne", on=False)
    later()
    assert not twilio.sent and "Nepali" in Chase.objects.get().call


def test_only_a_supervisor_turns_on_and_only_what_is_shipped(dana, now):
    with pytest.raises(Refusal, match="supervisor"):
        wording.turn_on(Site.first(), "so", actor=dana, now=now)
    for language in ("en", "es", "Cantonese"):
        with pytest.raises(Refusal, match="no machine-made"):
            turn(language)
    assert not Wording.objects.exists()


def test_an_offices_own_somali_stays_on_with_no_machine_made_word(db):
    own = {name: f"[so] {PHRASES[name]}" for name in NEEDED}
    Wording.objects.create(site=Site.first(), language="so", phrases=own)
    voice = voice_of(Site.first().pk, "so")
    assert voice.understood and voice.phrases == own and not voice.by_machine
    assert turn("so").phrases.items() > own.items()


@pytest.mark.parametrize(
    ("language", "spelled"),
    [
        ("so", "Axad, 3 Oktoobar"),
        ("ne", "आइतबार, अक्टोबर 3 तारिख"),
        ("ar", "الأحد 3 أكتوبر/تشرين الأول"),
        ("vi", "Chủ Nhật, ngày 3 tháng 10"),
        ("zh", "10月3日（星期日）"),
        ("ht", "dimanch 3 oktòb"),
    ],
)
def test_a_date_names_its_weekday_and_month(db, language, spelled):
    assert turn(language).date(date(2027, 10, 3)) == spelled


@pytest.mark.parametrize(
    ("code", "spellings"),
    [
        ("zh", ["Mandarin", "zh-CN", "zh_Hans", "Chinese (Simplified)", "Chinese - Mandarin"]),
        ("yue", ["Cantonese", "Chinese (Cantonese)"]),
        ("zh-hant", ["zh-TW", "zh-HK", "Chinese (Traditional)"]),
        ("ht", ["Kreyòl", "Haitian-Creole", "Creole (Haitian)"]),
        ("crp", ["Creole"]),
        ("kea", ["Creole (Cape Verdean)"]),
        ("so", ["Somali", "SOM", "so-SO"]),
        ("ymm", ["Maay", "Somali (Maay)", "Mai-Mai"]),
    ],
)
def test_a_sheets_name_for_a_language_is_not_taken_for_its_neighbour(code, spellings):
    for spelling in [*spellings, code]:
        assert parse_language(spelling) == language_code(spelling) == code
