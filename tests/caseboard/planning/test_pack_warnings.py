from datetime import timedelta

from tests.cast import enrol


def test_the_board_warns_once_a_pack_in_use_is_past_its_review(now, client, dana, time_machine):
    enrol()
    for days, warned in ((0, False), (270, True)):
        time_machine.shift(timedelta(days))
        client.force_login(dana.user)
        page = client.get("/").text
        assert ("“Ohio” was due for review" in page) is warned
        assert "“California”" not in page


def test_a_household_under_the_federal_pack_is_told_apart(now, signed_in):
    ohio, territory = enrol("OH"), enrol("PR", home={"state": "PR"})
    for row, federal in ((ohio, False), (territory, True)):
        for page in (f"{row.household.get_absolute_url()}?show=details", f"/cards/{row.pk}/"):
            assert ("federal rules only" in signed_in.get(page).text) is federal
