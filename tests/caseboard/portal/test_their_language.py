import pytest

from cases.ledger.actors import Actor
from cases.messages import wording
from cases.models import Household, Site, Wording
from tests.caseboard.portal import phone

ENGLISH = '<html lang="en" dir="ltr">'


@pytest.fixture
def arabic(page, now):
    Household.objects.update(language="ar")
    wording.turn_on(Site.first(), "ar", actor=Actor.operator(), now=now)
    return page


def test_while_it_is_off_the_page_is_in_english(client, page):
    Household.objects.update(language="ar")
    shown = client.get(page).text
    assert ENGLISH in shown and "Hello, Rosa" in shown and 'lang="ar"' not in shown


def test_the_first_screen_is_theirs_and_english_is_one_tap_away(client, arabic):
    shown = client.get(arabic).text
    assert '<html lang="ar" dir="rtl">' in shown and "هذه الصفحة مترجمة آلياً" in shown
    assert "<b>الجمعة 15 يناير/كانون الثاني</b>" in shown and f"{arabic}?lang=en" in shown
    client.get(f"{arabic}?lang=en")
    shown = client.get(arabic).text
    assert ENGLISH in shown and "Friday, January 15" in shown and f"{arabic}?lang=ar" in shown
    client.get(f"{arabic}?lang=ar")
    assert "مرحباً Rosa" in client.get(arabic).text


def test_a_later_screen_says_that_it_is_english_and_offers_a_call(client, arabic):
    shown = client.get(f"{arabic}changed/").text
    assert ENGLISH in shown and "Go back" in shown and "هذه الصفحة بالإنجليزية فقط" in shown
    assert f'<form method="post" action="{arabic}call/">' in shown
    assert "شكراً. سنتصل بك." in client.post(f"{arabic}call/", follow=True).text


def test_an_offices_correction_is_shown_and_stays_text(client, arabic):
    Wording.objects.update(phrases={"page_hello": "<i>100%s</i> {first_name}"})
    response = client.get(arabic)
    assert "<i>" not in response.text and "‹i›100％s‹/i› Rosa" in phone.words(response)
