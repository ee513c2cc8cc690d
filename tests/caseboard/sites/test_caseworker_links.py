import pytest

from cases.models import Caseworker, User
from nightdesk import digest_readers
from tests.cases.imports.files import load
from tests.pages import form_on, forms, words

SHEET = "id,name,caseworker,program,ends\n7,Rosa Vega,{},snap,1/31/2027\n"


def invite(client, username, first="Ana", last="Ruiz", **more):
    typed = {"username": username, "first_name": first, "last_name": last, "role": "caseworker"}
    client.post("/people/invite/", form_on(client.get("/people/invite/"), "role") | typed | more)
    return User.objects.get(username=username)


def links():
    return dict(Caseworker.objects.values_list("name", "user__username"))


@pytest.mark.parametrize("import_first", [True, False])
def test_either_may_come_first(client, director, import_first):
    steps = [lambda: load(SHEET.format("ANA RUIZ")), lambda: invite(client, "ana", "ana ")]
    for step in steps if import_first else reversed(steps):
        step()
    assert links() == {"ANA RUIZ": "ana"}
    assert load(SHEET.format("Ana  Ruiz")).households_updated == 0


def test_the_first_account_is_linked_by_the_first_import(director):
    load(SHEET.format("iris bell"))
    assert links() == {"iris bell": "iris"}


@pytest.mark.parametrize("import_first", [True, False])
@pytest.mark.parametrize(
    ("names", "linked"),
    [
        (["Ana"], "Ana"),
        (["Ana", "Ana Ruiz"], "Ana Ruiz"),
        (["Ana", "Ana Li"], ""),
        (["Ana Li"], ""),
    ],
)
def test_a_first_name_will_do_if_nobody_shares_it(client, director, import_first, names, linked):
    rows = "".join(f"{n},Minh Tran{n},{name},,\n" for n, name in enumerate(names, 8))
    steps = [lambda: load(SHEET.format("") + rows), lambda: invite(client, "ana")]
    for step in steps if import_first else reversed(steps):
        step()
    assert links() == {name: "ana" if name == linked else None for name in names}


def test_it_never_guesses_between_namesakes_or_across_sites(client, director, north):
    invite(client, "ana"), invite(client, "ana2"), invite(client, "bo", "Bo", site=north.pk)
    load(SHEET.format("Ana Ruiz") + "8,Minh Tran,Bo Ruiz,,\n")
    assert links() == {"Ana Ruiz": None, "Bo Ruiz": None}


def test_the_persons_page_shows_and_changes_the_link(client, director, north):
    ana = invite(client, "ana")
    url = f"/people/{ana.pk}/"
    stale = form_on(client.get(url), "caseload")
    load(SHEET.format("Ana Ruiz") + "8,Minh Tran,A.R.,,\n")
    client.post(url, stale | {"email": "ana@example.org"})
    assert forms(client.get(url), "[name=caseload] [selected]")[0].text == "Ana Ruiz, Harbor"

    def save(**typed):
        return client.post(url, form_on(client.get(url), "caseload") | typed)

    short = Caseworker.objects.get(name="A.R.").pk
    save(caseload=short)
    assert links() == {"A.R.": "ana", "Ana Ruiz": None}
    save(site=north.pk)
    assert "which Ana Ruiz cannot see" in words(save(caseload=short))
    save(caseload="new")
    assert north.caseworkers.get().user == ana
    save(caseload="nobody")
    load(SHEET.format("Ana Ruiz"))
    assert not Caseworker.objects.exclude(user=None)


def test_someone_with_no_cases_can_cover(client, director, harbor, now):
    load(SHEET.format("Dana") + "8,Minh Tran,,snap,1/31/2027\n")
    ana = invite(client, "ana", email="ana@example.org")
    invite(client, "val", "Val", role="volunteer")
    url = f"/plan/caseworkers/{Caseworker.objects.get().pk}/"
    offered = {x.text: x["value"] for x in forms(client.get(url), "[name=cover] option")}
    assert not [name for name in offered if "Val" in name]
    away = {"do": "away", "cover": offered["Ana Ruiz (signs in as ana)"]}
    client.post(url, away | {"until": "2026-01-15"})
    assert links() == {"Dana": None}
    client.post(url, away | {"until": "2027-01-15"})
    ana.refresh_from_db()
    client.force_login(ana)
    assert [x.name for x in client.get("/").context["covering_for"]] == ["Dana"]
    assert "Rosa Vega" in words(client.get("/", {"caseworker": ana.caseworker.pk}))
    client.post(url, {"do": "back"})
    assert client.get("/plan/").context["worker"] is None
    [reader] = digest_readers.by_email(harbor, now.date())
    assert reader.enrollments.count() == 2
