import pytest
from django.urls import reverse

from caseboard import first_account
from cases.decisions import automatic, together
from cases.models import Decision, Permission, Role, Site, User
from nightdesk import queueing
from tests.cast import asked, click, complete, enrol, lane, paper, run_night

TOGETHER = "/together/signature_missing/"


@pytest.fixture
def rows():
    made = [enrol(code, home={"first_name": f"<b>{code}</b>"}) for code in "ABC"]
    run_night()
    return made


def ticked(rows, choice="ask_household"):
    return {"choice": choice, "decision": [asked(row).pk for row in rows]}


@pytest.mark.parametrize("scope", ["household", "office"])
def test_always_answers_the_card_and_is_listed_until_revoked(signed_in, rows, scope):
    assert "Always do this" not in signed_in.get("/").text

    signed_in.post(reverse("always", args=[asked(rows[0]).pk]), {"scope": scope})

    permission = Permission.objects.get()
    assert permission.household == (rows[0].household if scope == "household" else None)
    assert [lane(row) for row in rows] == ["waiting", "needs_you", "needs_you"]
    listing = signed_in.get(reverse("permissions")).text
    assert "In force" in listing and "<b>A" not in listing
    after = signed_in.post(reverse("revoke_permission", args=[permission.pk]), follow=True).text
    assert "In force" not in after and "by Dana" in after


def test_a_card_says_whose_permission_answered_it(signed_in, rows):
    signed_in.post(reverse("always", args=[asked(rows[0]).pk]), {"scope": "office"})
    row = enrol("D")
    run_night()
    assert (
        "By Dana&#x27;s standing permission"
        in signed_in.get(reverse("card_more", args=[row.pk])).text
    )


def test_always_is_not_taken_on_a_filing(signed_in):
    row = complete(enrol())
    run_night()
    assert signed_in.post(reverse("always", args=[asked(row).pk])).status_code == 400
    assert (lane(row), Permission.objects.count()) == ("ready", 0)


def test_always_on_a_card_that_has_changed_gives_no_permission(signed_in, rows):
    address = reverse("always", args=[asked(rows[0]).pk])
    paper(rows[0].household, "signed_form")
    assert "has changed" in signed_in.post(address, headers={"HX-Request": "true"}).text
    assert not Permission.objects.exists()


def test_like_cards_are_answered_together_and_one_that_changed_is_named(signed_in, rows, luis):
    assert "3 cases share a question" in signed_in.get("/").text
    assert signed_in.get(reverse("together")).text.count('name="decision"') == 3
    form = ticked(rows[:2])
    click(rows[1], "sign_at_next_visit", luis)

    page = signed_in.post(TOGETHER, form, follow=True).text

    assert "the household: 1 card." in page
    assert "already answered or changed: &lt;b&gt;B" in page
    assert [row.decisions.get().choice for row in rows] == [
        "ask_household",
        "sign_at_next_visit",
        "",
    ]


def test_a_household_with_two_like_cards_is_asked_once(dana, now):
    rows = [enrol(), enrol(program="liheap", ends=now.date().replace(day=19))]
    run_night()
    ids = [asked(row).pk for row in rows]
    together.answer_all(ids, "signature_missing", "ask_household", actor=dana, now=now)
    queueing.settle()
    assert [lane(row) for row in rows] == ["waiting"] * 2
    assert Decision.objects.filter(choice="ask_household", parent=None).count() == 1


@pytest.mark.parametrize(
    ("change", "said"),
    [
        ({"choice": "filed_themselves"}, "one card at a time"),
        ({"choice": "nonsense"}, "one card at a time"),
        ({"decision": ["x", "9" * 30]}, "Tick at least one"),
        ({"decision": range(1, 200)}, "at most 100"),
    ],
)
def test_a_bad_form_answers_nothing(signed_in, rows, change, said):
    assert said in signed_in.post(TOGETHER, ticked(rows) | change, follow=True).text
    assert all(asked(row) for row in rows)


def test_another_pantry_and_a_volunteer_can_do_none_of_it(client, rows, outsider, luis):
    always = reverse("always", args=[asked(rows[0]).pk])
    client.force_login(outsider.user)
    assert "Vega" not in client.post(TOGETHER, ticked(rows), follow=True).text
    assert client.post(always).status_code == 404

    User.objects.filter(pk=luis.user.pk).update(role=Role.VOLUNTEER)
    client.force_login(luis.user)
    assert {client.post(url, ticked(rows)).status_code for url in (always, TOGETHER)} == {403}
    assert all(asked(row) for row in rows)


def test_the_board_tells_whoever_runs_it_that_the_provider_failed_until_it_mends(signed_in, script):
    enrol()
    script("Hello!", fallback="local")
    run_night()
    assert "local model" not in signed_in.get("/").text
    User.objects.update(role=Role.ADMINISTRATOR)
    assert "The local model worked 1 case instead" in signed_in.get("/").text
    run_night()
    assert "local model" not in signed_in.get("/").text


def test_the_board_offers_automatic_asking_to_a_supervisor_until_one_chooses(signed_in, rows):
    address, offer = reverse("automatic_asking"), "ask households automatically"
    assert offer not in signed_in.get("/").text
    assert signed_in.post(address, {"choice": "on"}).status_code == 403
    User.objects.update(role=Role.SUPERVISOR)
    assert offer in signed_in.get("/").text
    no = {"choice": "off", "from": "board"}
    assert offer not in signed_in.post(address, no, follow=True).text

    page = signed_in.post(address, {"choice": "on"}, follow=True).text
    assert "It answered 3 open questions" in page and "Turn it off" in page
    assert "turned on meanwhile" in signed_in.post(address, no, follow=True).text


def test_one_is_given_on_its_page_for_a_household_or_the_office(signed_in):
    row, form = enrol("A"), {"kind": "signature_missing"}
    assert "No household here" in signed_in.post("/permissions/", form | {"household": "Z"}).text
    for code in ("A", ""):
        signed_in.post("/permissions/", form | {"household": code})
    assert [x.household for x in Permission.objects.all()] == [row.household, None]


@pytest.mark.parametrize("ticked", [{}, {"automatic": "on"}])
def test_the_first_account_chooses_whether_asking_is_automatic(client, db, ticked):
    passwords = dict.fromkeys(["password1", "password2"], "pantry-door-7")
    form = {"code": first_account.code(), "username": "dana", **passwords}
    assert client.post(reverse("setup"), form | ticked).status_code == 302
    assert automatic.is_on(Site.first()) == bool(ticked)
