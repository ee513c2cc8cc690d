from datetime import date

from django.urls import reverse

from caseboard.pages.said.panels import ON_THE_BOARD
from cases.decisions import confirming
from cases.messages.their_word import hear
from cases.models import Filing
from cases.office.board_json import board_json
from cases.rules import said
from tests.cast import click, enrol


def sent(now, row):
    hear(row.household, said.SENT, via="page", now=now)
    return row


def post(client, **data):
    return client.post(reverse("said"), data, follow=True).content.decode()


def test_one_word_about_two_programs_has_a_box_for_each(now, signed_in, dana):
    snap, _ = enrol(), sent(now, enrol(program="liheap", ends=date(2027, 1, 29)))
    board = signed_in.get("/")
    [[first, second]] = board.context["words"]
    assert "taken for 2 cases" in board.content.decode()
    assert f'value="{second.id}" checked' in board.content.decode()
    after = post(signed_in, word=[first.id], shown=[first.id, second.id])
    assert "Confirmed 1." in after and f'name="word" value="{second.id}">' in after
    assert Filing.objects.get().enrollment == snap
    assert "Its reminders go on" in post(signed_in, word=[second.id], not_right=second.id)
    assert (Filing.objects.count(), confirming.waiting(dana)) == (1, [])


def test_the_rest_are_counted_and_a_click_away(now, signed_in):
    for n in range(ON_THE_BOARD + 1):
        sent(now, enrol(f"HL-1{n}"))
    assert "1 more household" in signed_in.get("/").content.decode()
    assert len(signed_in.get(reverse("said")).context["words"]) == ON_THE_BOARD + 1


def test_a_stale_or_empty_form_saves_nothing_and_says_why(now, signed_in, dana, luis):
    row = sent(now, enrol())
    [word] = confirming.waiting(dana)
    assert "Tick at least one" in post(signed_in, word=["x"])
    click(row, "filed_themselves", luis)
    assert "Rosa Vega, SNAP was left alone" in post(signed_in, word=[word.id])
    assert Filing.objects.count() == 1


def test_another_site_neither_sees_nor_confirms_it(now, client, dana, outsider):
    sent(now, enrol())
    client.force_login(outsider.user)
    assert "Rosa" not in client.get(reverse("said")).content.decode()
    assert "Nothing was saved" in post(client, word=[confirming.waiting(dana)[0].id])


def test_scripts_read_it_as_their_word(now, dana):
    sent(now, enrol())
    [card] = board_json(dana, now)["lanes"]["waiting"]
    assert (card["said"], card["filed"]) == (
        [{"word": "sent", "day": now.date(), "on": None}],
        None,
    )
