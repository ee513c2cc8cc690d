import pytest
from django.urls import reverse

from cases.imports import duplicates
from cases.models import DistinctPair, Household
from tests.cases.imports.files import exported, load
from tests.cast import enrol
from tests.pages import fields_of, forms

pytestmark = pytest.mark.usefixtures("db", "now")


def two(second):
    data = f"id,name,program,ends\n1,Rosa Vega,snap,1/31/27\n2,{second},medicaid,3/31/27"
    load(data)
    return data, *Household.objects.order_by("code")


def follow(client, page, label):
    [link] = [x for x in forms(page, "a") if label in x.text]
    return client.get(link["href"])


def press(client, page, label):
    [form] = [x for x in forms(page) if label in x.text]
    return client.post(form["action"], fields_of(form), follow=True)


def test_any_two_households_can_be_merged_from_a_households_page(signed_in, dana):
    data, rosa, _ = two("Minh Tran")
    assert duplicates.likely(dana) == []
    search = follow(
        signed_in, signed_in.get(f"{rosa.get_absolute_url()}?show=details"), "Merge with another"
    )
    both = follow(signed_in, signed_in.get(search.request["PATH_INFO"], {"q": "tran"}), "Compare")
    done = press(signed_in, both, "Merge, and keep 1")
    assert done.request["PATH_INFO"] == rosa.get_absolute_url()
    assert "no longer on file" in press(signed_in, both, "Merge, and keep 2").text
    load(data)
    kept = [(row["first_name"], row["program"]) for row in exported()]
    assert kept == [("Rosa", "medicaid"), ("Rosa", "snap")]


def test_the_search_offers_neither_the_household_itself_nor_another_sites(signed_in, outsider):
    _, rosa, other = two("Rosa Vega")
    enrol(site=outsider.site)
    page = signed_in.get(reverse("merge_household", args=[rosa.pk]), {"q": "vega"})
    assert list(page.context["page"]) == [other]
    itself = signed_in.post(reverse("import_merge", args=[rosa.pk, rosa.pk]), follow=True)
    assert "two different households" in itself.text


def test_they_are_two_households_can_be_taken_back(signed_in, dana):
    two("Rosa Vega")
    listed = signed_in.get(reverse("import_duplicates"))
    press(signed_in, listed, "They are two households")
    apart = press(signed_in, listed, "They are two households")
    assert (duplicates.likely(dana), DistinctPair.objects.count()) == ([], 1)
    for _ in range(2):
        assert "Merge, and keep 2" in press(signed_in, apart, "Take that back").text
    assert len(duplicates.likely(dana)) == 1


def test_a_pair_kept_apart_is_not_listed_for_another_site_or_once_merged(signed_in, dana, outsider):
    _, rosa, other = two("Rosa Vega")
    duplicates.keep_apart(rosa, other, actor=dana)
    assert [len(duplicates.kept_apart(who)) for who in (dana, outsider)] == [1, 0]
    page = signed_in.post(reverse("import_merge", args=[rosa.pk, other.pk]), follow=True)
    assert ("Take that back" in page.text, Household.objects.count()) == (False, 1)
