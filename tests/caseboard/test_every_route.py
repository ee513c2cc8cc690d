"""Walks every route as every role. The routes and models are found, so new ones are walked too."""

import io
import re
import zipfile

import pypdf
import pytest
from django.contrib import admin
from django.contrib.admindocs.views import extract_views_from_urlpatterns, simplify_regex
from django.contrib.messages import ERROR, get_messages
from django.test import Client
from django.urls import get_resolver

from cases.admin.base import Scoping
from cases.models import AuditEntry, Role, User
from cases.office.retention import holdings
from tests.whole_office import make_site, number_rows_from, our_models

THEIRS, MINE = 7001, 9001
SECRET = "Zebulon"
OPEN_TO_ANYONE = ("/healthz", "/sign-in/", "/setup/", "/password/", "/h/", "/twilio/", "/calendar/")
# A night shows each site only its own cases; a progress bar shows only the asker's own import.
NOT_ONE_SITES = ("/nights/", "/import/<int:pk>/progress/")
BLANK = ("/forms/",)  # an agency's empty form is nobody's paper
# Tables with no site: they hold no household's data, or are reached only through a scoped row.
NO_SITE = {"Chain", "SharedFile", "Night", "Pulse", "ColumnMapping", "ImportStep", "MergedCode"}
NO_SITE |= {"DistinctPair", "FeedClock", "OptOut", "Poll", "WatchedFolder", "Setting"}
# What a form might call a row that it is handed.
NAMES = [
    "household",
    "enrollment",
    "decision",
    "document",
    "packet",
    "site",
    "caseworker",
    "ids",
    "pk",
    "keep",
    "other",
]


def routes():
    for view, pattern, *_ in extract_views_from_urlpatterns(get_resolver().url_patterns):
        path = simplify_regex(pattern)
        if not path.endswith(("sign-out/", "logout/", "<url>", "<path:object_id>/")):
            yield path, view


def address(path, pk):
    words = {"lane": "needs_you", "app_label": "cases", "kind": "no_income_statement"}
    words |= {"state": "OH", "rule": "snap.interim"}
    return re.sub(r"<(?:\w+:)?(\w+)>", lambda found: words.get(found[1], str(pk)), path)


def takes_a_row(path):
    return re.search(r"<int:|object_id>", path) and not path.startswith(NOT_ONE_SITES)


def text_of(response):
    body = response.getvalue()
    if body.startswith(b"%PDF"):
        return " ".join(page.extract_text() for page in pypdf.PdfReader(io.BytesIO(body)).pages)
    if body.startswith(b"PK"):
        with zipfile.ZipFile(io.BytesIO(body)) as zipped:
            body = b"".join(map(zipped.read, zipped.namelist()))
    return body.decode(errors="replace") + str(response.headers)


@pytest.fixture
def sites(db, now):
    """Another pantry, whose first row in every table is 7001, and ours, with 9001."""
    number_rows_from(THEIRS)
    theirs = make_site(SECRET).household
    number_rows_from(MINE)
    return theirs, make_site("Quill").household


def client_for(role, site):
    client = Client(raise_request_exception=False)
    client.force_login(User.objects.create_user(role, role=role, site=site))
    return client


def held(household):
    return [list(rows.values()) for rows in holdings.rows(household)]


def test_only_the_pages_meant_for_strangers_open_without_sign_in(db, client):
    for path, view in routes():
        if not getattr(view, "login_required", True):
            assert path.startswith(OPEN_TO_ANYONE), path
            continue
        response = client.get(address(path, 1), follow=False)
        if response.status_code != 404:
            assert response.url.startswith(("/sign-in/", "/admin/login/")), path
    assert client.get("/admin/login/").url.startswith("/sign-in/")


def test_every_model_names_the_way_to_its_site(db):
    assert {table.__name__ for table in our_models() if not hasattr(table, "SITE")} <= NO_SITE
    for table in our_models():
        if hasattr(table, "SITE"):
            assert not table.objects.filter(**{table.SITE: 0}).exists()
    assert [page for page in admin.site._registry.values() if not isinstance(page, Scoping)] == []


def trespasses(client, path):
    url = address(path, THEIRS)
    handed = dict.fromkeys(NAMES, THEIRS) | {"q": SECRET[:5], "choice": "filed", "text": "a note"}
    asks = [(client.get, url, {})]
    if takes_a_row(path) or not path.startswith("/admin/"):
        asks.append((client.post, url, handed))
    if path.count("<int:") == 2 and "<int:pk>" not in path:  # one of ours with one of theirs
        asks += [(client.post, url.replace(str(THEIRS), str(MINE), 1), {})]
        asks += [(client.post, str(MINE).join(url.rsplit(str(THEIRS), 1)), {})]
    if not takes_a_row(path) and not path.startswith("/admin/"):
        asks.append((client.get, url, handed))
    for ask, url, data in asks:
        response = ask(url, data)
        # The admin sends a stranger to its sign-in, and a missing row to its index.
        refused = response.get("Location", "").partition("?")[0] in ("/admin/", "/admin/login/")
        said = list(get_messages(response.wsgi_request))
        refused |= bool(said) and said[-1].level == ERROR
        if response.status_code >= 500:
            yield f"{ask.__name__} {url} failed: {response.exc_info[1]!r}"
        elif SECRET.lower() in text_of(response).lower():
            yield f"{ask.__name__} {url} shows their data"
        elif response.status_code < 400 and not refused and takes_a_row(path):
            yield f"{ask.__name__} {url} gave {response.status_code}"


def test_no_route_shows_or_changes_another_sites_rows(sites):
    theirs, mine = sites
    before, faults = held(theirs), set()
    for role in Role.values:
        client = client_for(role, mine.site)
        faults |= {fault for path, _ in routes() for fault in trespasses(client, path)}
    assert not faults, "\n".join(sorted(faults))
    assert held(theirs) == before


def test_each_role_opens_what_it_should_and_every_paper_opened_is_audited(sites):
    _, mine = sites
    opened, faults = {}, []
    for role in Role.values:
        client, opened[role] = client_for(role, mine.site), set()
        for path, _ in routes():
            views = AuditEntry.objects.filter(action="viewed").count()
            response = client.get(address(path, MINE))
            if response.status_code >= 500:
                faults.append(f"{role}: {path} failed: {response.exc_info[1]!r}")
            if response.status_code != 200:
                continue
            opened[role].add(path)
            kind, text = response["Content-Type"], text_of(response)
            is_paper = kind.startswith(("image/", "application/pdf")) and not path.startswith(BLANK)
            if is_paper and AuditEntry.objects.filter(action="viewed").count() == views:
                faults.append(f"{path} gave a paper, and the audit does not say so")
            inline = re.search(r"<script(?![^>]*(src=|/json))|<style|<[^>]*\s(style|on\w+)=", text)
            if kind.startswith("text/html") and inline:
                faults.append(f"{path} has inline script or style: {inline[0][:60]}")
    assert not faults, "\n".join(sorted(set(faults)))
    volunteer, caseworker, supervisor, administrator = opened.values()
    assert volunteer < caseworker < supervisor < administrator
    assert {"/", "/households/<int:pk>/", "/documents/<int:pk>/"} <= volunteer
    assert {"/admin/", "/households/<int:pk>/erase/"} <= supervisor - caseworker
    assert {"/rules/", "/rules/<slug:state>/<str:rule>/"} <= supervisor - caseworker
    assert "/people/" in administrator - supervisor


def test_a_volunteer_can_neither_decide_nor_file_by_any_route(sites):
    _, mine = sites
    client = client_for(Role.VOLUNTEER, mine.site)

    def answers():
        kept = ("Decision", "Filing", "Enrollment", "Renewal", "Permission")
        return [list(rows.values()) for rows in holdings.rows(mine) if rows.model.__name__ in kept]

    before = answers()
    for path, _ in routes():
        if not path.startswith("/admin/"):
            for pk, choice in ((MINE, "filed"), (MINE + 1, "ask_household")):
                client.post(address(path, pk), dict.fromkeys(NAMES, pk) | {"choice": choice})
    assert answers() == before
